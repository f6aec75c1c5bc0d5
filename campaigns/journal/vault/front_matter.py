"""A file's front matter. Each property is read by itself, so that one broken line spoils no other."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import yaml

from sheets.formats.node import storable

T = TypeVar("T")
BLOCK = re.compile(r"\A\s*+---[ \t]*\n(?P<lines>(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
PROPERTY = re.compile(r"^(?P<key>[\w-]+)[ \t]*:(?P<value>.*\n(?:(?:[ \t\]].*|-.*)?\n)*)", re.M)
QUOTED_ITEM = re.compile(r'  - (".*")')
LONGEST_PARSED = 5000  # characters: the YAML parser is slow


class FrontMatter:
    def __init__(self, text: str) -> None:
        self.text, self.block = text, BLOCK.match(text)
        self.lines = self.block["lines"] if self.block else ""
        self.found = {each["key"].lower(): each for each in PROPERTY.finditer(self.lines)}
        self.taken: set[str] = set()

    def values(self, key: str) -> list[str]:
        return [storable(each) for each in _strings(self.found[key]["value"])] if key in self.found else []

    def take(self, *keys: str) -> list[str]:
        """The values of these properties, which then leave the text."""
        self.taken |= self.found.keys() & keys
        return [value for key in keys for value in self.values(key)]

    def take_if(self, keys: Iterable[str], meaning: Callable[[str], T | None]) -> T | None:
        """The first value that has a meaning. Properties that have none stay in the text."""
        for key in keys:
            for value in self.values(key):
                if (meant := meaning(value)) is not None:
                    self.taken.add(key)
                    return meant
        return None

    def is_list(self, key: str) -> bool:
        return key in self.found and self.found[key]["value"].lstrip().startswith(("[", "-"))

    def rest(self) -> str:
        """The text without the properties that were taken."""
        if not (self.block and self.taken):
            return self.text
        left = PROPERTY.sub(lambda each: "" if each["key"].lower() in self.taken else each[0], self.lines)
        return f"---\n{left}---\n" * bool(left.strip()) + self.text[self.block.end() :]


def _strings(source: str) -> list[str]:
    """Every value as it was typed: YAML's dates, numbers and booleans would spoil a tag such as `1920` or `no`."""
    lines = source.strip("\n").split("\n")
    try:
        if all(items := [QUOTED_ITEM.fullmatch(line) for line in lines]):  # as `written` has them, of any length
            return [json.loads(item[1]) for item in items if item]
        if len(source) <= LONGEST_PARSED and not re.search(r"(?m)(?:^[ \t-]*|[\[,][ \t]*)#", source):  # `#tag`
            value = yaml.load(f"key: {source}", yaml.BaseLoader)["key"]
            return [each for each in map(_scalar, value if isinstance(value, list) else [value]) if each]
    except (yaml.YAMLError, ValueError, RecursionError):
        pass
    pieces = (piece.strip(" \t-[]\"'") for line in lines for piece in line.split(","))
    return [piece for piece in pieces if piece]


def _scalar(value: Any) -> str:
    """YAML reads an unquoted `[[Link]]` as lists."""
    for _ in range(2):
        value = value[0] if isinstance(value, list) and value else value
    return value if isinstance(value, str) and value not in ("null", "~") else ""


def written(properties: dict[str, str | list[str]]) -> str:
    """The lines of a block. A JSON string is also a YAML one."""

    def quoted(value: str) -> str:
        return json.dumps(value, ensure_ascii=not value.isprintable())

    def line(key: str, value: str | list[str]) -> str:
        if isinstance(value, list):
            return f"{key}:\n" + "".join(f"  - {quoted(each)}\n" for each in value)
        return f"{key}: {value if re.fullmatch('note|place|clue|handout|[-0-9]+T[0-9:]+', value) else quoted(value)}\n"

    return "".join(line(key, value) for key, value in properties.items() if value)
