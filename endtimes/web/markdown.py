"""Rendering Markdown. Raw HTML is escaped, and a journal entry can show only its own pictures."""

from functools import cache, lru_cache
from typing import Any

from django.urls import reverse
from django.utils.html import escape, format_html
from markupsafe import Markup

from campaigns.journal.journal_access import pictures_for, text_for
from campaigns.journal.markdown import TooIntricate, parsed
from campaigns.models import JournalEntry
from campaigns.visibility.viewer import Viewer

AS_TYPED = Markup('<p class="quiet">This is shown without formatting, because {}.</p><p class="as-typed">{}</p>')


def _image(renderer: Any, tokens: Any, index: int, options: Any, env: dict[str, Any]) -> str:
    """`![A map](2)` is the entry's second picture. Outside pictures are refused: their host would learn who reads."""
    place, caption = tokens[index].attrGet("src"), tokens[index].content
    if place == "0":  # a removed picture: drop its caption too, or it would seem to be the next one's
        return ""
    if place not in env["pictures"]:
        return escape(caption)
    env["placed"].add(place)
    return format_html('<img src="{}" alt="{}">', env["pictures"][place], caption)


def _cell(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """The parser aligns a column with a style, which the content security policy blocks."""
    cell = tokens[index]
    side = cell.attrs.get("style", "").removeprefix("text-align:")
    return f'<{cell.tag} class="align-{side}">' if side else f"<{cell.tag}>"


def _front_matter(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    return format_html('<pre class="front-matter">{}</pre>', tokens[index].content)


def _checkbox(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """A task's box is the only HTML among the tokens. The plugin gives it no name for a screen reader."""
    return str(tokens[index].content.replace("<input ", '<input aria-label="Done" '))


@cache
def _markdown(breaks: bool) -> Any:
    from markdown_it import MarkdownIt  # only when a page needs it, to keep the server small

    markdown = MarkdownIt("js-default", {"breaks": breaks})
    for kind, rule in {"image": _image, "th_open": _cell, "td_open": _cell}.items():
        markdown.add_render_rule(kind, rule)
    markdown.add_render_rule("front_matter", _front_matter)
    markdown.add_render_rule("html_inline", _checkbox)
    return markdown


def rendered(tokens: list[Any], env: dict[str, Any], *, breaks: bool = False) -> Markup:
    markdown = _markdown(breaks)
    return Markup(markdown.renderer.render(tokens, markdown.options, env))


def illustrated(viewer: Viewer, entry: JournalEntry) -> Markup:
    """Render a journal entry. Pictures that its text does not refer to are added at the end."""
    addresses = tuple(reverse("picture", args=[entry.pk, picture]) for picture in pictures_for(viewer, entry))
    return _illustrated(text_for(viewer, entry), addresses)


@lru_cache(maxsize=16)  # an open entry is drawn again for each reader at each event
def _illustrated(text: str, addresses: tuple[str, ...]) -> Markup:
    pictures = {str(place): address for place, address in enumerate(addresses, 1)}
    env: dict[str, Any] = {"pictures": pictures, "placed": set()}
    try:
        html = rendered(parsed(text), env, breaks=True)
    except TooIntricate as cause:
        html = AS_TYPED.format(cause, text)
    rest = "\n\n".join(f"![Picture {place}]({place})" for place in pictures if place not in env["placed"])
    return html + rendered(parsed(rest), env)
