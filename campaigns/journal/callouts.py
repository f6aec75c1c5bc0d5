"""Obsidian's callouts: `> [!warning] A title`. markdown-it's own alerts have five kinds, and no titles."""

import re
from typing import Any

from markdown_it.token import Token

MARK = re.compile(r"\[!([\w-]{1,40})\][-+]?[ \t]*(.*)\n?")


def find_callouts(state: Any) -> None:
    """Runs between the block and the inline rules. It makes a callout's first line a paragraph of its own."""
    tokens: list[Token] = []
    for token in state.tokens:
        opens_quotation = [each.type for each in tokens[-2:]] == ["blockquote_open", "paragraph_open"]
        if opens_quotation and (mark := MARK.match(token.content)):
            tokens[-2].attrSet("class", "callout")
            title, rest = mark[2] or mark[1].capitalize(), token.content[mark.end() :]
            token.content = rest or title
            if is_titled := not (rest and title == "Secret"):  # its frame says that already
                tokens[-1].attrSet("class", "callout-title")
            if rest and is_titled:
                tokens.append(token.copy(content=title, children=[]))
                tokens += [Token("paragraph_close", "p", -1, block=True), Token("paragraph_open", "p", 1, block=True)]
        tokens.append(token)
    state.tokens[:] = tokens
