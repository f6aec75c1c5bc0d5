"""A character's description and notes, as one viewer's pages show them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from campaigns.journal import links, texts
from campaigns.journal.prose import FIELDS, has_markup
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from endtimes.web.prose.markdown import formatted
from endtimes.web.prose.secret_passages import Frames
from endtimes.web.prose.task_lists import tickable
from endtimes.web.reversing import url
from endtimes.web.rulesets import rolls_for

PLAIN, FORMATTED = Markup('<p class="prose">{}</p>'), Markup('<div class="long-text">{}</div>')
MAYBE_A_ROLL = re.compile(r"(?i)[0-9] ?/|d[0-9%]|[×x*] ?[0-9]|\+|\b(?:loss|roll|check|test)")


@dataclass(frozen=True)
class Text:
    html: Markup  # empty if nothing is written
    is_plain: bool
    warning: str


def warning(viewer: Viewer, seat: Seat, field: str) -> str:
    player = texts.who_else_edits(viewer, seat, field)
    return f"{player} can edit this text, and will read any secret that you put in it." if player else ""


def _frames(viewer: Viewer, seat: Seat, field: str) -> Frames:
    player = texts.who_else_edits(viewer, seat, field)
    label = f"Secret, but {player} will read it" if player else "Secret"
    if not texts.has_mere_readers(field):
        return Frames(label=label)
    return Frames(url("act", seat.pk, "reveal-passage"), ("field", field), label)


@lru_cache(maxsize=32)  # a sheet's texts are drawn again at each of its rolls
def _is_plain(text: str) -> bool:
    return not (has_markup(text) or MAYBE_A_ROLL.search(text))


def drawn(viewer: Viewer, seat: Seat) -> dict[str, Text]:
    """By field, those that the viewer may read. A text with no markup needs neither the parser nor a query."""
    found, leading = {}, links.by_field(viewer, seat)
    for field, text in texts.of(seat).items():
        if not texts.may_read(viewer, seat, field):
            continue
        if not (editing := texts.may_edit(viewer, seat, field)) and has_markup(text):
            text = texts.public(seat, field)  # first, or the way it is drawn would show that there was a secret
        if is_plain := _is_plain(text):
            html = PLAIN.format(text) if text else Markup()
        elif editing:
            html = formatted(text, leading[field], _frames(viewer, seat, field), rolls_for(viewer))
            html = FORMATTED.format(tickable(html, text) if field in FIELDS else html)
        else:
            html = formatted(text, leading[field], rolls=rolls_for(viewer))
            html = html and FORMATTED.format(html)
        found[field] = Text(html, is_plain, warning(viewer, seat, field))
    return found


def printed(text: str) -> Markup:
    """Of a text that has been cut for its viewer already."""
    return formatted(text, {}, Frames()) if has_markup(text) else PLAIN.format(text.replace("\n\n", "\n"))
