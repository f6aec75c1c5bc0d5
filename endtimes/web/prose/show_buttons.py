"""A markdown-it plugin that puts a button on each quotation and picture, to show the players that alone.

A keeper's entry is rendered with a `Source` in `env["source"]`. Any other text gets no buttons.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.html import format_html

from campaigns.journal.showing import SHOW
from endtimes.web.prose.secret_passages import STAND_IN
from endtimes.web.reversing import url
from sheets.fields import Json

BUTTONS = (
    '<span class="show-buttons" hx-vals="{1}" hx-target="#dialog-content">'
    '<button type="button" class="button" hx-post="{0}" aria-label="Show everyone this {2}">Show</button>'
    '<button type="button" class="button" hx-get="{0}" aria-label="Choose who sees this {2}">⋯</button></span>'
)
COMMENT = re.compile(f"{STAND_IN}[0-9]+{STAND_IN}")


@dataclass(frozen=True)
class Source:
    campaign: int
    entry: int
    pictures: tuple[int, ...]  # their ids, in the entry's order

    def buttons(self, what: str, inputs: Json) -> str:
        return format_html(BUTTONS, url("table-act", self.campaign, SHOW), json.dumps(inputs), what)


def _paragraphs(tokens: list[Any], end: int) -> Iterator[str]:
    """The plain words of the quotation that closes at `end`, last first. A callout's title is the keeper's label."""
    index = end - 1
    while tokens[index].level > tokens[end].level:
        if tokens[index].type == "inline" and tokens[index - 1].attrGet("class") != "callout-title":
            words = (child for child in tokens[index].children if child.type not in ("image", "html_inline"))
            line = "".join("\n" if child.type.endswith("break") else child.content for child in words)
            yield re.sub(" +", " ", COMMENT.sub("", line)).strip()
        index -= 1


def show_buttons_plugin(markdown: Any) -> None:
    """Use it after the rule for pictures has been set."""
    image = markdown.renderer.rules["image"]

    def quotation(renderer: Any, tokens: list[Any], index: int, options: Any, env: dict[str, Any]) -> str:
        close = str(renderer.renderToken(tokens, index, options, env))
        if not env.get("source"):
            return close
        words = "\n\n".join(reversed([each for each in _paragraphs(tokens, index) if each]))
        return env["source"].buttons("quotation", {"quotation": words}) + close if words else close

    def picture(renderer: Any, tokens: list[Any], index: int, options: Any, env: dict[str, Any]) -> str:
        html, place, source = str(image(tokens, index, options, env)), tokens[index].attrGet("src"), env.get("source")
        if not (source and place in env["pictures"]):
            return html
        buttons = source.buttons("picture", {"entry": source.entry, "picture": source.pictures[int(place) - 1]})
        return f'<span class="showable">{html}{buttons}</span>'

    markdown.add_render_rule("blockquote_close", quotation)
    markdown.add_render_rule("image", picture)
