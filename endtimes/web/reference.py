"""Serves docs/rules as pages. URLs keep the .md names, so the same links work here and in the repository."""

from functools import cache
from itertools import pairwise

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markupsafe import Markup

from campaigns.journal.markdown import parsed
from endtimes.web.markdown import rendered


@cache
def chapter(name: str) -> tuple[str, Markup]:
    """Its title and its HTML."""
    path = settings.ASSETS / "docs" / "rules" / f"{name}.md"
    if not path.is_file():
        raise Http404
    tokens = parsed(path.read_text("utf-8"))
    for token, content in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(content.content))
    return tokens[1].content, rendered(tokens, {})


@login_not_required
@require_safe
def page(request: HttpRequest, name: str = "README") -> HttpResponse:
    title, html = chapter(name)
    return render(request, "reference.html", {"title": title, "html": html, "contents": name == "README"})
