"""What a campaign has changed in its preset, which is all that it stores of its rulebook.

The keys are `skills.beekeeping` for a row that is added or removed, `skills.climb.default` for a field of one of the
preset's, and `thresholds.fumble_from` for a figure. They are not nested, so that two changes share a path only if they
change the same thing, and each can be undone alone.
"""

from typing import Any

import msgspec

from rules.core.renaming import renamed
from rules.core.rulebook import FIGURES, LISTS, Contents, Row, Rulebook, from_contents, renames, whole_row
from rules.core.sheet import plain

HouseRules = dict[str, Any]
NONE = "{}"
REMOVED = {"remove": True}
UNSET = {"unset": True}  # a field that has been emptied, since to an undo a null is a key that is not there


def encoded(house_rules: HouseRules) -> str:
    return msgspec.json.encode(house_rules, order="sorted").decode()


def applied(base: Rulebook, house_rules: HouseRules) -> Rulebook:
    if not house_rules:
        return base
    contents = {part: dict(values) for part, values in base.contents.items()}
    for key, change in sorted(house_rules.items()):
        part, _, rest = key.partition(".")
        rows, (id, _, field) = contents[part], rest.partition(".")
        if part in FIGURES:
            rows[id] = change
        elif change == REMOVED:
            rows.pop(id, None)
        elif not field:
            rows[id] = whole_row(part, rows.get(id, {}) | change)
        elif id in rows:  # a redo can change a row that has since been removed
            rows[id] = whole_row(part, rows[id] | {field: None if change == UNSET else change})
    contents["skills"] = dict(sorted(contents["skills"].items(), key=lambda item: item[1]["name"].casefold()))
    for id, usual in usual_occupations(base, contents).items():
        if id in contents["occupations"] and f"occupations.{id}.skills" not in house_rules:
            contents["occupations"][id] = contents["occupations"][id] | {"skills": usual["skills"]}
    return from_contents(contents, base.preset)


def between(base: Rulebook, contents: Contents) -> HouseRules:
    """The house rules that make `contents` of a preset."""
    usual = base.contents | {"occupations": usual_occupations(base, contents)}
    found: HouseRules = {}
    for part in FIGURES:
        found |= {f"{part}.{name}": value for name, value in changed(usual[part], contents[part]).items()}
    for part in LISTS:
        old, new = usual[part], contents[part]
        found |= {f"{part}.{id}": REMOVED for id in old if id not in new}
        found |= {f"{part}.{id}": changed({}, row) for id, row in new.items() if id not in old}
        found |= {
            f"{part}.{id}.{field}": UNSET if value is None else value
            for id in old.keys() & new.keys()
            for field, value in changed(old[id], new[id]).items()
        }
    return found


def usual_occupations(base: Rulebook, contents: Contents) -> dict[str, Row]:
    """The preset's, with its skills as the campaign has them: renamed, or gone.

    That is worked out and not stored, or changes to two skills of one occupation could not be undone separately.
    """
    usual, skills = base.contents["skills"], contents["skills"]
    names = {plain(was): now for was, now in renames(usual, skills).items()}
    gone = {row["name"] for id, row in usual.items() if id not in skills}

    def followed(listed: list[str]) -> list[str]:
        return [renamed(name, names) for name in listed if name.partition(" (")[0] not in gone]

    return {id: row | {"skills": followed(row["skills"])} for id, row in base.contents["occupations"].items()}


def changed(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in new.items() if value != old.get(key)}
