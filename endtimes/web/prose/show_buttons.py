"""A markdown-it plugin that puts a button on each quotation and picture, to show the players that alone.

A keeper's entry is rendered with a `Source` in `env["source"]`. Any other text gets no buttons.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Any

from django.utils.html import format_html

from campaigns.journal.secret_passages import has_secrets
from campaigns.journal.showing import SHOW
from endtimes.web.prose.secret_passages import STAND_IN
from endtimes.web.reversing import url
from sheets.fields import Json
from sheets.secret_labels import has_label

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


def _escaped(words: str) -> str:
    """Showing cuts secrets once more, and must not take a revealed `Secret:` for one."""
    return words.replace(":", "\\:") if has_label(words) else words


def _words(inline: Any) -> str:
    words = (child for child in inline.children if child.type not in ("image", "html_inline"))
    line = "".join("\n" if child.type.endswith("break") else child.content for child in words)
    line = re.sub(" +", " ", COMMENT.sub("", line)).strip()
    return line if has_secrets(f"{inline.content}\n") else _escaped(line)


def _paragraphs(tokens: list[Any], end: int) -> Iterator[str]:
    """The quotation that closes at `end`, as plain text. A callout's title is the keeper's label, and is left out."""
    start = next(index for index in reversed(range(end)) if tokens[index].level == tokens[end].level)
    numbers: list[Iterator[int]] = []  # for each numbered list that is open
    cells: list[str] = []
    marker = ""
    for before, token in pairwise(tokens[start:end]):
        match token.type:
            case "ordered_list_open":
                numbers.append(count(int(token.attrs.get("start", 1))))
            case "ordered_list_close":
                numbers.pop()
            case "list_item_open":
                marker = f"{next(numbers[-1])}{token.markup} " if token.info else "• "
            case "list_item_close":
                marker = ""
            case "fence" | "code_block":
                yield _escaped(token.content.rstrip())
            case "inline" if before.tag in ("th", "td"):
                cells.append(_words(token))
            case "tr_close":
                yield " · ".join(cell or "–" for cell in cells)
                cells = []
            case "inline" if before.attrGet("class") != "callout-title" and (words := _words(token)):
                yield marker + words
                marker = ""


def show_buttons_plugin(markdown: Any) -> None:
    """Use it after the rule for pictures has been set."""
    image = markdown.renderer.rules["image"]

    def quotation(renderer: Any, tokens: list[Any], index: int, options: Any, env: dict[str, Any]) -> str:
        close = str(renderer.renderToken(tokens, index, options, env))
        if not env.get("source"):
            return close
        words = "\n\n".join(filter(None, _paragraphs(tokens, index)))
        return env["source"].buttons("quotation", {"quotation": words}) + close if words else close

    def picture(renderer: Any, tokens: list[Any], index: int, options: Any, env: dict[str, Any]) -> str:
        html, place, source = str(image(tokens, index, options, env)), tokens[index].attrGet("src"), env.get("source")
        if not (source and place in env["pictures"]):
            return html
        buttons = source.buttons("picture", {"entry": source.entry, "picture": source.pictures[int(place) - 1]})
        return f'<span class="showable">{html}{buttons}</span>'

    markdown.add_render_rule("blockquote_close", quotation)
    markdown.add_render_rule("image", picture)
