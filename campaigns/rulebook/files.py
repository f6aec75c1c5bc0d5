"""A rulebook as one TOML file, for people to edit and pass on."""

import json
import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

from rest_framework.exceptions import ValidationError

from campaigns.visibility import rulebook
from campaigns.visibility.viewer import Viewer
from rules.core.house_rules import changed
from rules.core.rulebook import FIGURES, Row, whole_row
from sheets.fields import Json

MOST_KB = 1000
LONGEST_LINE = 110  # a longer list is written one item a line
ALWAYS_WRITTEN = ("default", "damage", "group", "formula", "loss")
KNOWN_BY_ID = ("spells", "tomes", "tables")  # by sheets or by rules, as are the lists that every sheet has
HEADING = (
    "A rulebook for Endtimes. Edit it, and bring it in under Rulebook, which first shows what would change.",
    "To rename a row that has an id, change its name and keep the id. A new row needs no id.",
)

Path = tuple[str | int, ...]


def written(viewer: Viewer) -> str:
    import tomlkit  # here, because it is slow to load and few requests need it
    from tomlkit.items import Array

    seen = rulebook.as_json(viewer)
    with_ids = (*viewer.campaign.world.ruleset.rulebook_rules.on_sheets, *KNOWN_BY_ID)
    document = tomlkit.document()
    for line in HEADING:
        document.add(tomlkit.comment(line))
    document.add(tomlkit.nl())
    document.add("preset", seen.pop("preset"))
    if viewer.is_keeper:  # a player's file lacks the keeper's lists, and must not remove them where it comes in
        document.add(
            tomlkit.comment("A complete file removes the rows that it lacks. Any other only adds and changes.")
        )
        document.add("complete", tomlkit.item(True))
    for part in sorted(seen, key=lambda part: part not in FIGURES):
        if part in FIGURES:
            document.add(part, seen[part])
        elif seen[part]:
            rows = tomlkit.item([_shortened(part, row, with_id=part in with_ids) for row in seen[part]])
            for value in (value for row in rows for value in row.values() if isinstance(value, Array)):
                value.multiline(len(str(value)) > LONGEST_LINE)
            document.add(part, rows)
    return re.sub(r"\n+(\[\[?\w+\]\]?\n)", r"\n\n\1", tomlkit.dumps(document))


def _shortened(part: str, row: Row, *, with_id: bool) -> Row:
    """Without the fields that are as they would be if left out."""
    telling: Row = {key: row[key] for key in ("name", "holds", "damage") if key in row}
    implied = whole_row(part, telling) | {"name": "", "holds": 0}
    kept = {*changed(implied, row), *ALWAYS_WRITTEN} - (set() if with_id else {"id"})
    return {key: row[key] for key in sorted(row, key=lambda key: key != "name") if key in kept}


def decoded(content: bytes) -> str:
    if len(content) > MOST_KB * 1000:
        raise _refused(f"A rulebook's file is at most {MOST_KB:,} kB.")
    try:
        return re.sub(r"\r\n?", "\n", content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise _refused("This is not UTF-8 text. Save the file as UTF-8.", line) from None


@contextmanager
def read(content: bytes) -> Iterator[Json]:
    """Gives the edit that a file holds. If that edit is refused in the block, the refusal gets the file's line."""
    text = decoded(content)
    try:
        edit = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else text.rstrip().count("\n") + 1
        quoted = text.split("\n")[line - 1].strip()[:80]
        raise _refused(f"“{quoted}” is not TOML that can be read. {cause}.", line) from None
    except (RecursionError, ValueError):  # lists within lists, or a number of thousands of digits
        raise _refused("This is not TOML that can be read.") from None
    if not edit.keys() - {"preset", "complete"}:
        raise _refused("There is nothing in this file.")
    try:
        _require_each_name_once(edit)
        yield edit
    except ValidationError as refusal:
        path, cause = next(_faults(refusal.detail))
        path = _within(edit, path)
        raise _refused(_naming(edit, path) + cause, _line_of(text, path) if path else None) from None


def _refused(cause: str, line: int | None = None) -> ValidationError:
    error = ValidationError({"detail": f"Line {line}: {cause}" if line else cause})
    if line:
        cast(Json, error.detail)["line"] = line  # afterwards, or DRF would turn it into text
    return error


def _require_each_name_once(edit: Json) -> None:
    """The second would silently change the first."""
    for part, rows in edit.items():
        seen = set()
        for place, row in enumerate(rows if isinstance(rows, list) else []):
            if isinstance(row, dict) and (name := str(row.get("name", "")).casefold()):
                if name in seen:
                    raise ValidationError({part: {place: {"name": "It is in this file twice."}}})
                seen.add(name)


def _faults(detail: Any, path: Path = ()) -> Iterator[tuple[Path, str]]:
    if isinstance(detail, str):
        yield path, detail
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        is_message = isinstance(detail, list) and isinstance(inner, str)
        yield from _faults(inner, path if is_message else (*path, key))


def _within(value: Any, path: Path) -> Path:
    """As much of the path as the document has."""
    for depth, key in enumerate(path):
        if key not in (value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()):
            return path[:depth]
        value = value[key]
    return path


def _naming(edit: Json, path: Path) -> str:
    """Such as `skills, “Climb”, default: `."""
    words, value = [], edit
    for key in path:
        value = value[key]  # type: ignore[index]
        if isinstance(key, str):
            words.append(key[:40])
        elif isinstance(value, dict) and "name" in value:
            words.append(f"“{str(value['name'])[:100]}”")
    return f"{', '.join(words)}: " if words else ""


def _line_of(text: str, path: Path) -> int:
    """No TOML reader says where a value stood. So find the shortest beginning of the file that holds it."""
    lines = text.split("\n")

    def holds_it(count: int) -> bool:
        for closing in "", "]", '"""', "'''", "]}]", '"""}]':  # it may end within a list or a text
            with suppress(tomllib.TOMLDecodeError):
                return _within(tomllib.loads("\n".join([*lines[:count], closing])), path) == path
        return True

    return bisect_left(range(len(lines)), True, key=holds_it)
