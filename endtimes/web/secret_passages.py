"""Drawing a text for those who may edit it, with each secret passage in a frame of its own."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent

from markupsafe import Markup

from campaigns.journal.secret_passages import Passage

BLOCK = Markup('<section class="secret-passage"><div class="row secret-head">{}{}</div>{}</section>')
IN_A_LINE = Markup('<span class="secret-passage">{} {} {}</span>')
LABEL = Markup('<span class="secret-label">{}</span>')
BUTTON = Markup(
    '<button id="reveal-{2}" class="button quiet" hx-post="{0}" '  # the id keeps the focus from passing to the next
    """hx-vals='{{"entry": {1}, "passage": "{2}"}}'>Reveal</button>"""
)
STAND_IN = "\ue000"  # of private use. Two of them, around its number, keep a comment's place while its line is drawn.
TAG_OR_STAND_IN = re.compile(f"<[^>]*>|{STAND_IN}([0-9]+){STAND_IN}")


@dataclass(frozen=True)
class Frames:
    entry: int = 0  # none for a text that is no entry, whose passages have no button to reveal them
    reveal_url: str = ""
    label: str = "Secret"

    def around(self, passage: Passage, html: Markup, *, in_a_line: bool = False) -> Markup:
        label, revealable = LABEL.format(self.label), self.entry and passage.revealed is not None
        button = BUTTON.format(self.reveal_url, self.entry, passage.key) if revealable else ""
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
        if passage.kind == "comment":
            source = source.removeprefix("%%").removesuffix("%%")
        if passage.kind == "comment" and "\n" not in source:
            open_text += f"{STAND_IN}{passage.start}{STAND_IN}"
            comments[str(passage.start)] = frames.around(passage, part(source), in_a_line=True)
        else:
            html = draw(source) if passage.kind == "front matter" else part(source)
            parts += [part(open_text), frames.around(passage, html)]
            open_text = ""
    parts.append(part(open_text + text[position:].replace(STAND_IN, "")))
    whole = TAG_OR_STAND_IN.sub(lambda found: comments.pop(found[1], found[0]), "".join(parts))
    return Markup(whole) + Markup().join(comments.values())  # those that were in an address or a caption come last
