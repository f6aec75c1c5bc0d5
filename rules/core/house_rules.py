"""What a campaign has changed in its preset, which is all that it stores of its rulebook.

The keys are `skills.climb` for a row and `thresholds.fumble_from` for a figure. They are not nested, so that changes to
two rows never share a path, and each can be undone alone. A preset's row holds only the fields that differ.
"""

from functools import lru_cache
from typing import Any

import msgspec

from rules.core.rulebook import FIGURES, LISTS, Contents, Rulebook, from_contents, preset, whole_row

HouseRules = dict[str, Any]
NONE = "{}"
REMOVED = {"remove": True}
UNSET = "unset"  # lists the fields that a row has emptied, since to an undo a null is a key that is not there


@lru_cache(maxsize=64)
def stored_rulebook(preset_name: str, house_rules: str) -> Rulebook:
    """From the JSON as it is stored, so that a request for an unchanged rulebook decodes nothing."""
    return applied(preset(preset_name), msgspec.json.decode(house_rules))


def encoded(house_rules: HouseRules) -> str:
    return msgspec.json.encode(house_rules, order="sorted").decode()


def applied(base: Rulebook, house_rules: HouseRules) -> Rulebook:
    if not house_rules:
        return base
    contents = {part: dict(values) for part, values in base.contents.items()}
    for key, change in sorted(house_rules.items()):
        part, _, id = key.partition(".")
        if part in FIGURES:
            contents[part][id] = change
        elif change == REMOVED:
            contents[part].pop(id, None)
        else:
            contents[part][id] = whole_row(
                part, contents[part].get(id, {}) | change | dict.fromkeys(change.get(UNSET, ()))
            )
    contents["skills"] = dict(sorted(contents["skills"].items(), key=lambda item: item[1]["name"].casefold()))
    return from_contents(contents, base.preset)


def between(base: Rulebook, contents: Contents) -> HouseRules:
    """The house rules that make `contents` of a preset."""
    found: HouseRules = {}
    for part in FIGURES:
        found |= {f"{part}.{name}": value for name, value in changed(base.contents[part], contents[part]).items()}
    for part in LISTS:
        old, new = base.contents[part], contents[part]
        found |= {f"{part}.{id}": REMOVED for id in old if id not in new}
        found |= {
            f"{part}.{id}": _as_stored(changed(old.get(id, {}), row)) for id, row in new.items() if row != old.get(id)
        }
    return found


def _as_stored(fields: dict[str, Any]) -> dict[str, Any]:
    unset = [name for name, value in fields.items() if value is None]
    return {name: value for name, value in fields.items() if value is not None} | ({UNSET: unset} if unset else {})


def changed(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in new.items() if value != old.get(key)}
