"""Parsing Markdown, in a time that is in proportion to its length.

The parser alone makes no such promise: it pads a table's short rows, copies a named address to each of its uses, and
reads on to the end from every bracket or quotation that might still be closed. So its work is counted as it goes.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from campaigns.journal import footnotes
from campaigns.journal.definitions import definition
from campaigns.journal.obsidian_marks import read_marks
from campaigns.journal.wikilinks import wikilinks_plugin

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

SPARE_STEPS = 20_000  # besides one for each character
DEEPEST = 32  # a quotation is one level, and a list two
CHARACTERS_A_STEP = 10  # of a link's address and title
PLACES = range(1, 21)  # the numbers that an entry's pictures can have
FOOTNOTE_LABEL = re.compile(r"\[\^([^\] \n]*)")  # as far as the plugin reads in search of its end
MAYBE_PICTURE = re.compile(r"\][(:][\s>]*<?([1-9][0-9]?)(?![^\s>)])")


class TooIntricate(Exception):
    """The text is too costly to parse. The message is the reason, worded to follow “because”."""


@dataclass
class _Budget:
    steps: int
    line: int = 0
    tokens: int = 0

    def spend(self, steps: int, cause: str) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooIntricate(cause)


def _count_block(state: Any, line: int, *_: Any) -> bool:
    """A rule that matches nothing. It is tried wherever a block might start or end, and so at each row of a table."""
    budget = state.env["budget"]
    if state.level >= DEEPEST - 2:  # the parser would drop what lies deeper
        raise TooIntricate("its lists or quotations are nested too deeply")
    steps = 1 + abs(line - budget.line) + len(state.tokens) - budget.tokens
    budget.line, budget.tokens = line, len(state.tokens)
    in_table = state.parentType == "table"
    budget.spend(steps, "its tables have too many cells" if in_table else "it has too many short or unfinished blocks")
    return False


def _count_inline(state: Any, *_: Any) -> bool:
    label = FOOTNOTE_LABEL.match(state.src, state.pos)
    state.env["budget"].spend(
        1 + state.level + (len(label[1]) if label else 0), "it has too many brackets or other marks"
    )
    return False


def _counting_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # only when it is needed, to keep the server small
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin

    markdown = MarkdownIt("js-default", {"maxNesting": DEEPEST, "store_labels": True}).use(front_matter_plugin)
    markdown.use(footnote_plugin, inline=False, move_to_end=False)
    markdown.block.ruler.before(
        "table", "count", _count_block, {"alt": ["paragraph", "reference", "blockquote", "list"]}
    )
    markdown.block.ruler.at("reference", definition)
    markdown.inline.ruler.before("text", "count", _count_inline)
    return markdown


@cache
def _parser() -> "MarkdownIt":
    from mdit_py_plugins.tasklists import tasklists_plugin

    from campaigns.journal.callouts import find_callouts

    markdown = _counting_parser().use(tasklists_plugin)
    markdown.core.ruler.after("block", "callouts", find_callouts)
    markdown.core.ruler.before("text_join", "obsidian_marks", read_marks)
    markdown.core.ruler.push("footnote_numbers", footnotes.number)
    return markdown


@cache
def _link_parser() -> "MarkdownIt":
    return _counting_parser().use(wikilinks_plugin)


def _same_length(text: str) -> str:
    """The parser would shorten these line ends, and every offset after them would be wrong."""
    return text.replace("\r\n", " \n")


def link_tokens(text: str) -> list["Token"]:
    """See `wikilinks_plugin`. Raises `TooIntricate`."""
    return _link_parser().parse(_same_length(text), {"budget": _Budget(len(text) + SPARE_STEPS)})


def link_tokens_as_prose(text: str) -> list["Token"]:
    """For a text whose blocks are not known. It is read straight through, which needs no budget."""
    return _link_parser().parseInline(_same_length(text), {"budget": _Budget(sys.maxsize)})


def parsed(text: str, env: dict[str, Any] | None = None) -> list["Token"]:
    """Raises `TooIntricate`. Parts of one text share an `env`, which holds its named addresses and its spare steps."""
    env = {} if env is None else env
    budget = env["budget"] = _Budget(len(text) + (env["budget"].steps if "budget" in env else SPARE_STEPS))
    tokens = _parser().parse(text, env)
    addresses = sum(len(str(value)) for token in inline(tokens) for value in token.attrs.values())
    budget.spend(addresses // CHARACTERS_A_STEP, "its links repeat too long an address")
    return tokens


def inline(tokens: list["Token"]) -> Iterator["Token"]:
    return (child for token in tokens for child in token.children or [])


def pictures_in(text: str) -> set[str]:
    """The addresses of the pictures that it places. Raises `TooIntricate`."""
    return {str(token.attrs["src"]) for token in inline(parsed(text)) if token.type == "image"}


def renumbered(text: str, before: list[int], after: list[int]) -> str:
    """For an entry whose pictures change. The caption of one that goes gets the number 0, which shows no picture."""
    # Tokens have no offsets. So replace each candidate number with its offset, and parse to see which are images.
    marked = MAYBE_PICTURE.sub(lambda found: found[0].removesuffix(found[1]) + f"at-{found.start()}", text)
    try:
        offsets = {token.attrs["src"] for token in inline(parsed(marked)) if token.type == "image"}
    except TooIntricate:
        offsets = {f"at-{found.start()}" for found in MAYBE_PICTURE.finditer(text)}

    def moved(found: re.Match[str]) -> str:
        if f"at-{found.start()}" not in offsets:
            return found[0]
        return found[0].removesuffix(found[1]) + str(_new_place(int(found[1]), before, after))

    return MAYBE_PICTURE.sub(moved, text)


def _new_place(place: int, before: list[int], after: list[int]) -> int:
    if place > len(before):  # it refers to a picture that has not been added yet
        return place + len(after) - len(before)
    return after.index(before[place - 1]) + 1 if before[place - 1] in after else 0
