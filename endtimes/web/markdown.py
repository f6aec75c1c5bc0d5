"""A journal entry as HTML. Markup in it stays text, and it can show no picture but its own."""

from functools import cache
from typing import Any

from django.urls import reverse
from django.utils.html import escape, format_html
from markupsafe import Markup

from campaigns.models import Note


def _image(renderer: Any, tokens: Any, index: int, options: Any, env: dict[str, Any]) -> str:
    """`![A map](2)` is the entry's second picture. Any other address would tell a stranger who is reading."""
    place, caption = tokens[index].attrGet("src"), tokens[index].content
    if place not in env["pictures"]:
        return escape(caption)
    env["placed"].add(place)
    return format_html('<img src="{}" alt="{}">', env["pictures"][place], caption)


@cache
def parser(**options: bool) -> Any:
    from markdown_it import MarkdownIt  # only when a page needs it, to keep the server small

    markdown = MarkdownIt("js-default", options)
    markdown.add_render_rule("image", _image)
    return markdown


def illustrated(note: Note) -> Markup:
    """Pictures that the text does not place follow it."""
    pictures = {str(n): reverse("picture", args=[note.pk, picture]) for n, picture in enumerate(note.pictures, 1)}
    env: dict[str, Any] = {"pictures": pictures, "placed": set()}
    html = parser(breaks=True).render(note.text, env)
    rest = "\n\n".join(f"![Picture {place}]({place})" for place in pictures if place not in env["placed"])
    return Markup(html + parser(breaks=True).render(rest, env))
