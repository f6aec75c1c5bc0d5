"""Serves docs/rules as pages. URLs keep the .md names, so the same links work here and in the repository."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markupsafe import Markup

from campaigns.journal.markdown import parsed
from campaigns.visibility.viewer import Viewer
from endtimes.web.prose.markdown import rendered
from endtimes.web.rulesets import pages_of

# It names a game or an optional rule, and marks its table row, its paragraph, or all that its heading covers.
MARK = re.compile(r" <!-- ([a-z-]+) -->")


def _blocks(text: str, left_out: frozenset[str]) -> Iterator[str]:
    """The paragraphs, headings and tables, without what is marked for a rule that is left out."""

    def is_played(part: str) -> bool:
        return left_out.isdisjoint(MARK.findall(part))

    skipped_level = 0
    for block in text.split("\n\n"):
        level = len(block) - len(block.lstrip("#"))
        if skipped_level and not 0 < level <= skipped_level:
            continue
        skipped_level = 0 if is_played(block) else level
        if block.startswith("|"):
            block = "\n".join(filter(is_played, block.splitlines()))
        if is_played(block):
            yield MARK.sub("", block)


@lru_cache(maxsize=64)
def chapter(name: str, left_out: frozenset[str]) -> tuple[str, Markup]:
    """Its title and its HTML."""
    path = settings.ASSETS / "docs" / "rules" / f"{name}.md"
    if not path.is_file():
        raise Http404
    tokens = parsed("\n\n".join(_blocks(path.read_text("utf-8"), left_out)))
    for token, content in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(content.content))
    return tokens[1].content, rendered(tokens, {})


@login_not_required
@require_safe
def page(request: HttpRequest, name: str = "README") -> HttpResponse:
    title, html = chapter(name, frozenset())
    return render(request, "reference.html", {"title": title, "html": html, "contents": name == "README"})


@require_safe
def for_campaign(request: HttpRequest, id: int, name: str = "README") -> HttpResponse:
    viewer = Viewer.of(request.user, pk=id)
    title, html = chapter(name, viewer.campaign.world.left_out | pages_of(viewer.campaign).rules_left_out)
    html = Markup(viewer.campaign.worded(str(html)))
    context = {"title": title, "html": html, "contents": name == "README", "viewer": viewer}
    return render(request, "reference.html", context)
