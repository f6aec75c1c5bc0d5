"""Where a text's blocks and code lie, by offset. It is parsed only when that is asked."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from campaigns.journal import markdown

if TYPE_CHECKING:
    from markdown_it.token import Token

BACKTICKS = re.compile(r"(?<!`)`++(?![ \t]*$)", re.M)  # nothing may be put after those that close a fence
OFFSET = re.compile("\ue001([0-9]+);")


class SourceText:
    def __init__(self, text: str) -> None:
        self.text = text
        self._by_line: dict[str, dict[int, Token]] = {}

    @cached_property
    def tokens(self) -> list["Token"]:
        """Tokens have lines but no offsets. So code is given its own, as its first characters."""
        text = self.text.replace("\ue001", "?")
        return markdown.parsed(BACKTICKS.sub(lambda found: f"{found[0]}\ue001{found.end()};", text))

    @cached_property
    def line_starts(self) -> list[int]:
        starts = accumulate(len(line) + 1 for line in self.text.split("\n"))
        return [0, *(min(start, len(self.text)) for start in starts)]

    @cached_property
    def _code(self) -> set[int]:
        offsets: set[int] = set()
        for code in markdown.inline(self.tokens):
            if code.type == "code_inline" and (start := OFFSET.match(code.content)):
                closing = re.compile(f"(?<!`){code.markup}(?!`)").search(self.text, int(start[1]))
                offsets.update(range(int(start[1]), closing.start() if closing else 0))
        return offsets

    def _line(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset) - 1

    def line_around(self, offset: int) -> tuple[int, int]:
        return self.line_starts[self._line(offset)], self.line_starts[self._line(offset) + 1]

    def span(self, token: "Token") -> tuple[int, int]:
        assert token.map
        return self.line_starts[token.map[0]], self.line_starts[token.map[1]]

    def around(self, offset: int, *kinds: str) -> tuple[int, int] | None:
        """The innermost block that has this line, of the first of these kinds that has it."""
        for kind in kinds:
            if kind not in self._by_line:
                blocks = (each for each in self.tokens if each.type.removesuffix("_open") == kind)
                self._by_line[kind] = {line: each for each in blocks if each.map for line in range(*each.map)}
            if block := self._by_line[kind].get(self._line(offset)):
                return self.span(block)
        return None

    def in_code(self, offset: int) -> bool:
        return offset in self._code or bool(self.around(offset, "fence"))

    def outside_code(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        return [found for found in pattern.finditer(self.text) if not self.in_code(found.start())]
