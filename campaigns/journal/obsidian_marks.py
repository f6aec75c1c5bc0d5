"""Obsidian's small marks, which would be read out as they were typed: `==highlights==`, tags, `^ids`, `^[asides]`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from campaigns.journal.hidden_html import TAG, elements, gap

BREAK = re.compile(r"<br ?/?>", re.I)
BLOCK_ID = re.compile(r"(?:^| )\^(?=[0-9-]*[a-z])[a-z0-9-]{2,40}$", re.I | re.M)
ASIDE = re.compile(r" ?\^\[")  # a footnote within its line, which stays there in its brackets
MARK = re.compile(r"((?<!=)==(?!=)|</?[a-zA-Z]+(?:[ /][^<>]{0,500})?>)")


def read_marks(state: Any) -> None:
    """Runs while an escaped character is still a token of its own, so that `\\==` stays text."""
    marked = []
    for block in state.tokens:
        if block.children and (last := block.children[-1]).type == "text":
            last.content = BLOCK_ID.sub("", last.content)
        if block.children and (MARK.search(block.content) or ASIDE.search(block.content)):
            block.children = [piece for token in block.children for piece in _split(token)]
            _pair_highlights(block.children)
            if not any(elements(block.content)):  # their tags say why they are secrets
                marked.append(block)
    _drop_paired_tags([token for block in marked for token in block.children if token.type == "text"])
    for block in marked:
        block.children = _without_blank_ends(block.children)


def _split(token: Any) -> Iterator[Any]:
    if token.type != "text":
        yield token
        return
    for piece in filter(None, MARK.split(ASIDE.sub(" [", token.content))):
        is_break = BREAK.fullmatch(piece)
        yield token.copy(type="hardbreak", tag="br", content="") if is_break else token.copy(content=piece)


def _pair_highlights(tokens: list[Any]) -> None:
    """As with emphasis, no space may stand just inside a mark, and both are within the same link or emphasis."""
    openings: list[Any] = [None]  # one for each depth
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        if token.nesting:
            openings = [*openings, None] if token.nesting > 0 else openings[:-1]
        elif token.type != "text" or token.content != "==":
            continue
        elif openings[-1] and before and not before.content[-1:].isspace():
            for each, kind, nesting in ((openings[-1], "mark_open", 1), (token, "mark_close", -1)):
                each.type, each.tag, each.nesting, each.content = kind, "mark", nesting, ""
            openings[-1] = None
        elif after and not after.content[:1].isspace():
            openings[-1] = token


def _drop_paired_tags(texts: list[Any]) -> None:
    """`<u>words</u>` is its words. A lone tag may be meant as text."""
    unclosed = defaultdict(list)
    for token in texts:
        if not (tag := TAG.fullmatch(token.content)):
            continue
        name = tag[2].lower()
        if not tag[1]:
            unclosed[name].append(token)
        elif unclosed[name]:
            unclosed[name].pop().content = token.content = gap(tag)


def _without_blank_ends(tokens: list[Any]) -> list[Any]:
    """A tag that had a line to itself leaves no empty line."""
    filled = [at for at, each in enumerate(tokens) if each.type not in ("text", "softbreak") or each.content.strip()]
    return tokens[filled[0] : filled[-1] + 1] if filled else []
