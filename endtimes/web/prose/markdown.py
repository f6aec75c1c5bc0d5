"""Rendering Markdown. Raw HTML is escaped, and a journal entry can show only its own pictures."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote

from django.urls import reverse
from django.utils.html import escape, format_html
from markupsafe import Markup

from campaigns.journal import links, texts
from campaigns.journal.embeds import numbered
from campaigns.journal.journal_access import may_edit, pictures_for, player_who_edits, text_for
from campaigns.journal.link_syntax import WrittenLink, folded, rewritten, without_size
from campaigns.journal.links import Targets
from campaigns.journal.markdown import TooIntricate, parsed
from campaigns.journal.secret_passages import passages, tidied
from campaigns.models import GameSession, JournalEntry
from campaigns.visibility.viewer import Viewer
from endtimes.web.prose.rolling_text import Rolls, rolling_text_plugin
from endtimes.web.prose.secret_passages import Frames, framed
from endtimes.web.prose.show_buttons import Source, show_buttons_plugin
from endtimes.web.rulesets import rolls_for

WITHHELD = Markup('<p class="secret-label">Its secrets cannot be marked. Share shows what other readers get.</p>')
DOWNLOAD = Markup('<p><a class="button" href="{}" download>Download the PDF</a></p>')
AS_TYPED = Markup('<p class="quiet">This is shown without formatting, because {}.</p><p class="as-typed">{}</p>')
FIRST_HEADING = re.compile(r"<h1>([^<]*)</h1>\n")
DRAWN_LINK = re.compile(r"\[([^\[\]]*)\]\((/\w+/\d+/(?:#[^\s()]*)?)\)")  # as `Links.as_markdown` writes it
FOOTNOTE_PARTS = {
    "footnote_ref": "<sup>{number}</sup>",
    "footnote_reference_open": '<div class="footnote"><sup>{number}</sup> ',
    "footnote_reference_close": "</div>\n",
}
PAGES = {"entry": "entry", "character": "sheet"}


@dataclass(frozen=True)
class Links:
    """Where a text's links lead for one viewer. The others are drawn as their words."""

    pages: tuple[tuple[str, str, str], ...] = ()  # each link's path, and its target's address and title
    to_headings: bool = False  # not for a mere reader, because the heading may be a secret

    @classmethod
    def to(cls, leading: Targets, *, to_headings: bool = False) -> "Links":
        pages = ((path, reverse(PAGES[to.type], args=[to.id]), to.title) for path, to in leading.items())
        return cls(tuple(pages), to_headings)

    def as_markdown(self, text: str) -> str:
        pages = {path: (address, title) for path, address, title in self.pages}

        def drawn(link: WrittenLink) -> str:
            if link.path not in pages:
                return link.words
            heading = quote(link.heading, safe="").replace("-", "%2D") if self.to_headings else ""
            address, title = pages[link.path]
            return f"[{link.leading_to(title).words}]({address}{heading and '#:~:text=' + heading})"

        return rewritten(text, drawn)


NO_LINKS = Links()


def _image(renderer: Any, tokens: Any, index: int, options: Any, env: dict[str, Any]) -> str:
    """`![A map](2)` is the entry's second picture. Outside pictures are refused: their host would learn who reads."""
    place, (caption, width) = tokens[index].attrGet("src"), without_size(tokens[index].content)
    if place == "0":  # a removed picture: drop its caption too, or it would seem to be the next one's
        return ""
    if place not in env["pictures"]:
        return escape(caption)
    env["placed"].add(place)
    sized = format_html(' width="{}"', width) if width else ""
    return format_html('<img src="{}" alt="{}"{}>', env["pictures"][place], caption or f"Picture {place}", sized)


def _cell(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """The parser aligns a column with a style, which the content security policy blocks."""
    cell = tokens[index]
    side = cell.attrs.get("style", "").removeprefix("text-align:")
    return f'<{cell.tag} class="align-{side}">' if side else f"<{cell.tag}>"


def _front_matter(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """As typed, but for its links."""
    linked = DRAWN_LINK.sub(r'<a href="\2">\1</a>', escape(tokens[index].content))
    return f'<pre class="front-matter">{linked}</pre>'


def _checkbox(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """A task's box is the only HTML among the tokens. The plugin gives it no name for a screen reader."""
    return str(tokens[index].content.replace("<input ", '<input aria-label="Done" '))


def _footnote(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """Its mark, its beginning or its end."""
    return FOOTNOTE_PARTS[tokens[index].type].format_map(tokens[index].meta)


@cache
def _markdown(breaks: bool) -> Any:
    from markdown_it import MarkdownIt  # only when a page needs it, to keep the server small

    markdown = MarkdownIt("js-default", {"breaks": breaks})
    for kind, rule in {"image": _image, "th_open": _cell, "td_open": _cell}.items():
        markdown.add_render_rule(kind, rule)
    for kind in FOOTNOTE_PARTS:
        markdown.add_render_rule(kind, _footnote)
    markdown.add_render_rule("front_matter", _front_matter)
    markdown.add_render_rule("html_inline", _checkbox)
    return markdown.use(rolling_text_plugin).use(show_buttons_plugin)


def rendered(tokens: list[Any], env: dict[str, Any], *, breaks: bool = False) -> Markup:
    markdown = _markdown(breaks)
    return Markup(markdown.renderer.render(tokens, markdown.options, env))


def illustrated(viewer: Viewer, entry: JournalEntry, leading: Targets) -> Markup:
    """Render a journal entry. Pictures that its text does not refer to are added at the end."""
    frames = _frames(viewer, entry) if may_edit(viewer, entry) and entry.text != entry.public_text else None
    pictures = _addresses(entry, pictures_for(viewer, entry))
    names = entry.file_names if may_edit(viewer, entry) else ()
    source = Source(entry.campaign_id, entry.pk, tuple(entry.pictures)) if viewer.is_keeper else None
    pages = Links.to(leading, to_headings=may_edit(viewer, entry))
    html = _illustrated(text_for(viewer, entry), pictures, frames, pages, names, rolls_for(viewer), source)
    return _under_its_title(entry, html)


def _under_its_title(entry: JournalEntry, html: Markup) -> Markup:
    """Many files begin with their own name as a heading, which every page has already."""
    if (first := FIRST_HEADING.search(html)) and folded(Markup(first[1]).unescape()) == folded(entry.title):
        html = html[: first.start()] + html[first.end() :] or html
    return (DOWNLOAD.format(reverse("pdf", args=[entry.pk])) if entry.pdf else Markup()) + html


def as_players_read(entry: JournalEntry, leading: Targets) -> Markup:
    html = _illustrated(entry.public_text, _addresses(entry, entry.public_pictures), None, Links.to(leading))
    return _under_its_title(entry, html)


def formatted(text: str, leading: Targets, frames: Frames | None = None, rolls: Rolls | None = None) -> Markup:
    """Render a text that has no pictures. Give `frames` for its editors, and others the text without its secrets."""
    return _illustrated(text, (), frames, Links.to(leading, to_headings=bool(frames)), rolls=rolls)


def told_before(viewer: Viewer, session: GameSession, *, with_secrets: bool) -> Markup:
    """A game session's "Previously"."""
    leading = links.by_field(viewer, session)["previously"]
    if with_secrets:
        return formatted(session.previously, leading, Frames())
    return formatted(texts.public(session, "previously"), leading)


def _addresses(entry: JournalEntry, pictures: list[int]) -> tuple[str, ...]:
    return tuple(reverse("picture", args=[entry.pk, picture]) for picture in pictures)


def secrets_warning(viewer: Viewer, entry: JournalEntry) -> str:
    author = player_who_edits(viewer, entry)
    return f"{author} wrote this entry, and will read any secret that you put in it." if author else ""


def _frames(viewer: Viewer, entry: JournalEntry) -> Frames:
    author = player_who_edits(viewer, entry)
    label = f"Secret, but {author} wrote this entry and will read it" if author else "Secret"
    return Frames(reverse("table-act", args=[entry.campaign_id, "reveal-secret"]), ("entry", entry.pk), label)


@lru_cache(maxsize=48)  # an open entry is drawn again for each reader at each event
def _illustrated(
    text: str,
    addresses: tuple[str, ...],
    frames: Frames | None,
    pages: Links = NO_LINKS,
    names: tuple[str, ...] = (),
    rolls: Rolls | None = None,
    source: Source | None = None,
) -> Markup:
    pictures = {str(place): address for place, address in enumerate(addresses, 1)}
    env: dict[str, Any] = {"pictures": pictures, "placed": set(), "rolls": rolls, "source": source}
    shared: dict[str, Any] = {}

    def draw(part: str) -> Markup:
        return rendered(parsed(pages.as_markdown(numbered(part, names, keep_missing=True)), shared), env, breaks=True)

    try:
        if frames:
            whole = tidied(text)
            parsed(whole, shared)  # so that each part knows the addresses that the others name
            html = framed(whole, passages(whole), draw, frames)
        else:
            html = draw(text)
    except TooIntricate as cause:
        html = (WITHHELD if frames else Markup()) + AS_TYPED.format(cause, NO_LINKS.as_markdown(text))
    rest = "\n\n".join(f"![Picture {place}]({place})" for place in pictures if place not in env["placed"])
    return html + rendered(parsed(rest), env)
