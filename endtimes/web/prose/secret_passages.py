"""Drawing a text for those who may edit it, with each secret passage in a frame of its own."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent, shorten

from markupsafe import Markup

from campaigns.journal.secret_marks import Passage, without_marks

BLOCK = Markup('<section class="secret-passage"><div class="row secret-head">{}{}</div>{}</section>')
IN_A_LINE = Markup('<span class="secret-passage">{} {} {}</span>')
LABEL = Markup('<span class="secret-label">{}</span>')
# The id keeps the focus from passing to the next.
BUTTON = Markup('<button id="reveal-{}" class="button quiet" hx-post="{}" hx-vals="{}">Reveal</button>')
STAND_IN = "\ue000"  # of private use. Two of them, around its number, keep a comment's place while its line is drawn.
TAG_OR_STAND_IN = re.compile(f"<[^>]*>|{STAND_IN}([0-9]+){STAND_IN}")


@dataclass(frozen=True)
class Frames:
    reveal_url: str = ""  # none for a text whose passages have no button to reveal them
    text: tuple[str, int | str] = ("", "")  # the input that tells that action which text it is, and its value
    label: str = "Secret"

    def around(self, passage: Passage, html: Markup, *, in_a_line: bool = False) -> Markup:
        where = (
            f" in part ({', '.join(shorten(part, 30, placeholder='…') for part in passage.parts)})"
            if passage.kept
            else ""
        )
        label, button = LABEL.format(self.label + where), Markup()
        if self.reveal_url and passage.revealed is not None:
            button = BUTTON.format(passage.key, self.reveal_url, json.dumps(dict([self.text], passage=passage.key)))
        if in_a_line and html.startswith("<p>") and html.count("\n") == 1:
            return IN_A_LINE.format(label, html.removeprefix("<p>").removesuffix("</p>\n"), button)
        return BLOCK.format(label, button, html)


def framed(text: str, passages: list[Passage], draw: Callable[[str], Markup], frames: Frames) -> Markup:
    """The text is drawn in parts, since a passage can begin in one block and end in another."""
    parts, open_text, position = [], "", 0
    comments: dict[str, Markup] = {}

    def part(source: str) -> Markup:
        return draw("\n" + dedent(source))  # after a blank line, a rule does not start front matter

    for passage in passages:
        open_text += text[position : passage.start].replace(STAND_IN, "")
        source, position = text[passage.start : passage.end], passage.end
        if passage.kind == "in a line":
            source = without_marks(source)
        if passage.kind == "in a line" and "\n" not in source:
            open_text += f"{STAND_IN}{passage.start}{STAND_IN}"
            comments[str(passage.start)] = frames.around(passage, part(source), in_a_line=True)
        else:
            html = draw(source) if passage.kind == "front matter" else part(source)
            parts += [part(open_text), frames.around(passage, html)]
            open_text = ""
    parts.append(part(open_text + text[position:].replace(STAND_IN, "")))
    whole = TAG_OR_STAND_IN.sub(lambda found: comments.pop(found[1], found[0]), "".join(parts))
    return Markup(whole) + Markup().join(comments.values())  # those that were in an address or a caption come last
