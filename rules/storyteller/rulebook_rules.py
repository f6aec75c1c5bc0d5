"""How a mortal's abilities, backgrounds, traits and pools follow the rulebook. docs/rulebook.md has the rulings."""

from typing import Any

from msgspec.structs import replace

from rules.core import renaming
from rules.core.rulebook_rules import RulebookRules, new_names
from rules.core.sheet import Sheet, new_id, plain
from rules.core.world import World
from rules.storyteller import mortal
from rules.storyteller.dots import Ability, Pool


class StorytellerRulebookRules(RulebookRules):
    on_sheets = ("abilities", "backgrounds", "traits", "pools")
    unused = ("bonus", "impales", "small", "range", "shots", "malfunction", "automatic", "start")

    def following(self, sheet: Sheet, before: World, after: World) -> Sheet:
        old, new = mortal.first_rows(before.rulebook), mortal.first_rows(after.rulebook)
        sheet = renaming.in_things(sheet, new_names(before.rulebook, after.rulebook.contents, "abilities"))
        for part in self.on_sheets:
            rows = _renamed(getattr(sheet, part), after.rulebook.renamed_since(before.rulebook, part))
            if part in new:  # a background is only offered, and is on no sheet until someone takes it
                rows = _following(rows, old[part], new[part])
            sheet = replace(sheet, **{part: rows})
        return sheet


def _renamed(rows: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    """A sheet that has both the old name and the new keeps both rows, since joining them could not be undone."""
    rows = dict(rows)
    for was, now in names.items():
        ids = {plain(row.name): id for id, row in rows.items()}
        if (id := ids.get(plain(was))) and ids.get(plain(now), id) == id:
            rows[id] = replace(rows[id], name=now)
    return rows


def _following(rows: dict[str, Any], old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """`old` and `new` are the rows that a new sheet would get, by their ids in the rulebook."""
    ids = {plain(row.name): id for id, row in rows.items()}
    names = {plain(row.name) for row in new.values()}
    gone = {ids.get(plain(row.name)) for key, row in old.items() if key not in new and plain(row.name) not in names}
    rows = {id: row for id, row in rows.items() if id not in gone or _holds_something(row)}
    for key, first in new.items():
        id, was = ids.get(plain(first.name)), old.get(key)
        if id is None and was is None:
            rows[new_id(first.name, rows)] = first
        elif id and was != first:
            rows[id] = _with_its_kind(rows[id], was, first)
    return rows


def _holds_something(row: Any) -> bool:
    return any(getattr(row, field, None) for field in ("dots", "specialty", "current"))


def _with_its_kind(row: Any, was: Any, first: Any) -> Any:
    """An ability takes its new group. A pool takes its new size, unless it has one of its own or would spill."""
    if isinstance(row, Ability) and (not was or was.group != first.group):
        return replace(row, group=first.group)
    if isinstance(row, Pool) and was and row.max == was.max and row.current <= first.max:
        return replace(row, max=first.max)
    return row
