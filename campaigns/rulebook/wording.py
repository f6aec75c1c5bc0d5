"""How a change of the rulebook reads, in the log and in a preview."""

from collections.abc import Iterator
from typing import Any

from campaigns.engine.edits import LONGEST_QUOTED, quoted
from campaigns.rulebook.serializers import ThresholdsSerializer
from campaigns.rulebook.texts import TEXTS
from campaigns.visibility.rulebook import PUBLIC
from rules.core.house_rules import changed
from rules.core.play import Hearer, Step
from rules.core.rulebook import FIGURES, LISTS, Contents

NOUNS = {part: part.removesuffix("s") for part in LISTS} | {"abilities": "ability", "rolls": "saved roll"}
THRESHOLDS = {name: str(field.label) for name, field in ThresholdsSerializer().fields.items()}  # as their form asks
MOST_LOGGED = 40  # a file can change every row


def steps(before: Contents, after: Contents) -> Iterator[Step]:
    for part in LISTS | FIGURES:
        hearer: Hearer = "table" if part in PUBLIC else "keeper"
        old, new = before[part], after[part]
        found = _fields(part.capitalize(), old, new) if part in FIGURES else _rows(part, old, new)
        yield from (Step(f"edit.{key}", args, None, hearer) for key, args in found)


def for_the_log(found: list[Step]) -> list[Step]:
    if more := found[MOST_LOGGED:]:
        return [
            *found[:MOST_LOGGED],
            Step("edit.set", {"label": "Further changes", "after": len(more)}, None, "keeper"),
        ]
    return found


def _rows(part: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[str, dict[str, str]]]:
    for id, row in (new | old).items():
        label = f"{NOUNS[part].capitalize()} “{row['name']}”"
        if id in old and id in new:
            yield from _fields(label, row, new[id])
        else:
            yield "removed" if id in old else "added", {"label": label}


def _fields(of: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[str, dict[str, str]]]:
    for name, value in changed(old, new).items():
        label = THRESHOLDS.get(name) or f"{of}, {name.replace('_', ' ')}"
        before, after = quoted(old.get(name)), quoted(value)
        may_be_secret = name in TEXTS.values()
        if before and after and max(len(before), len(after)) <= LONGEST_QUOTED and not may_be_secret:
            yield "changed", {"label": label, "before": before, "after": after}
        else:
            yield "rewritten", {"label": label}
