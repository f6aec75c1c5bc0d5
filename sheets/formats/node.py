"""A wrapper for a value in imported JSON. Accessors return the type asked for, or refuse with the JSON path."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from unicodedata import normalize

from rules.core.refusal import Refusal
from sheets.formats.reading import LONGEST_LIST, LONGEST_WORDS, MOST_BYTES

UNSTORABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
BLANK = ("", "-", "–", "—", "none", "n/a", "null")
NUMBER = re.compile(r"([+-]?\d{1,9})(?:\.\d+)? ?%?")


def storable(text: str) -> str:
    """JSON can spell a NUL or half of a surrogate pair, which a database cannot hold."""
    return UNSTORABLE.sub("\ufffd", normalize("NFC", "\n".join(text.splitlines())))


@dataclass
class Node:
    value: Any
    path: str = "$"

    def refuse(self, wanted: str) -> Refusal:
        return Refusal(f"{'The file' if self.path == '$' else self.path} should be {wanted}.")

    @cached_property
    def _keys(self) -> dict[str, str]:
        if isinstance(self.value, dict):
            return {key.lower(): key for key in self.value}
        if self.value in (None, "", []):
            return {}
        raise self.refuse("an object")

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key.lower() in self._keys

    def __getitem__(self, path: str) -> "Node":
        """By a dotted path, in any letter case. What is missing is null."""
        key, _, rest = path.partition(".")
        found = self._keys.get(key.lower())
        child = Node(None if found is None else self.value[found], f"{self.path}.{key}")
        return child[rest] if rest else child

    def rows(self) -> list["Node"]:
        """The list's items. A single value that is not in a list counts as a list of one."""
        if isinstance(self.value, list):
            if len(self.value) > LONGEST_LIST:
                raise self.refuse(f"a list of at most {LONGEST_LIST:,}")
            return [Node(row, f"{self.path}[{index}]") for index, row in enumerate(self.value)]
        return [self] if self.value else []

    def others(self, *known: str) -> Iterator[tuple[str, "Node"]]:
        for key in [key for lowered, key in self._keys.items() if lowered not in map(str.lower, known)]:
            name = storable(key[:60])
            yield name, Node(self.value[key], f"{self.path}.{name}")

    def text(self, most: int = LONGEST_WORDS) -> str:
        if isinstance(self.value, dict | list | bool) and self.value:
            raise self.refuse("text")
        text = storable(str(self.value)).strip() if self.value or type(self.value) is int else ""
        if len(text) > most:
            raise self.refuse(f"at most {most:,} letters long")
        return "" if text.lower() in BLANK else text

    def long_text(self) -> str:
        return self.text(MOST_BYTES)

    def is_number(self) -> bool:
        return bool(NUMBER.fullmatch(self.text()))

    def number(self) -> int | None:
        if match := NUMBER.fullmatch(text := self.text()):
            return int(match[1])
        if text:
            raise self.refuse("a number of at most nine digits")
        return None

    def flag(self) -> bool:
        return self.value in (True, "true", "True", "TRUE")

    def flat(self) -> str:
        """The whole value as text, however it is nested."""
        if isinstance(self.value, dict):
            return ", ".join(f"{key} {text}" for key, node in self.others() if (text := node.flat()))
        if isinstance(self.value, list):
            return "; ".join(filter(None, (row.flat() for row in self.rows())))
        return "yes" if self.value is True else self.long_text() if self.value else ""
