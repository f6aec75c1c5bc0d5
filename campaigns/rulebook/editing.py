"""Merging a validated edit into a rulebook. A refusal names the row and the field, as a serializer's does."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import replace
from rest_framework.exceptions import ValidationError

from rules.core import house_rules
from rules.core.refusal import Refusal
from rules.core.rulebook import FIGURES, LISTS, Contents, Row, Rulebook, from_contents, preset, row_id, whole_row
from rules.core.sheet import plain
from rules.core.world import World
from sheets.fields import MOST_ROWS
from sheets.rows import Patch, require_new_row

MOST_KB = 500  # of what a campaign has changed; every request reads it


def edited(world: World, patch: Patch) -> Contents:
    book, complete = world.rulebook, patch.get("complete", False)
    contents = dict(book.contents)
    places: dict[tuple[str, str], int] = {}  # of each row that was sent, in its list
    for part in LISTS | FIGURES:
        if part not in world.ruleset.rulebook_parts:
            if patch.get(part):
                raise ValidationError({part: [f"A rulebook for {world.ruleset.name} has no {part}."]})
        elif part in FIGURES:
            contents[part] = whole_row(part, ({} if complete else contents[part]) | patch.get(part, {}))
        elif complete or part in patch:
            merger = _Merger(part, world)
            contents[part] = (merger.replaced if complete else merger.merged)(patch.get(part, []))
            places |= {(part, id): place for id, place in merger.places.items()}

    if not (complete or "occupations" in patch):
        contents["occupations"] = _with_skills_regained(book, contents)
    contents = world.ruleset.rulebook_rules.with_references_kept(book, contents)
    after = replace(world, rulebook=from_contents(contents, book.preset))
    for part in LISTS:
        for id in book.contents[part] | contents[part]:
            if (old := book.contents[part].get(id)) != (new := contents[part].get(id)):
                with _at(part, places.get((part, id))):
                    world.ruleset.rulebook_rules.check(part, old, new, after)
    return contents


def _with_skills_regained(book: Rulebook, contents: Contents) -> dict[str, Row]:
    """A skill that comes back returns to the preset's occupations, unless the keeper has chosen their skills."""
    was, now = (house_rules.usual_occupations(preset(book.preset), each) for each in (book.contents, contents))
    return {
        id: row | {"skills": now[id]["skills"]} if id in was and row["skills"] == was[id]["skills"] else row
        for id, row in contents["occupations"].items()
    }


def as_stored(world: World, contents: Contents) -> house_rules.HouseRules:
    stored = house_rules.between(preset(world.rulebook.preset), contents)
    if len(msgspec.json.encode(stored)) > MOST_KB * 1000:
        raise ValidationError({"detail": [f"A rulebook holds at most {MOST_KB} kB of your own. Shorten the longest."]})
    return stored


@contextmanager
def _at(part: str, place: int | None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        fault: Any = [str(refusal)] if place is None else [*[{}] * place, {refusal.field or "name": [str(refusal)]}]
        raise ValidationError({part: fault}) from None


class _Merger:
    """One list, while an edit is merged into it."""

    def __init__(self, part: str, world: World) -> None:
        self.part, self.old = part, world.rulebook.contents[part]
        base, rules = preset(world.rulebook.preset), world.ruleset.rulebook_rules
        # The preset's rows, calling skills and spells what the campaign now calls them.
        self.usual = rules.with_references_kept(base, world.rulebook.contents | {part: base.contents[part]})[part]
        self.rows: dict[str, Row] = {}
        self.ids: dict[str, str] = {}  # by `plain` name
        self.places: dict[str, int] = {}

    def merged(self, patches: list[Patch]) -> dict[str, Row]:
        """Each patch finds its row by `id`, or else by `name`, or else makes one."""
        self.rows, self.ids = dict(self.old), _ids(self.old)
        for place, patch in enumerate(patches):
            with _at(self.part, place):
                self.places[self._merge(patch)] = place
        return self._within_limit()

    def _merge(self, patch: Patch) -> str:
        values, name = _values(patch), patch.get("name", "")
        id = patch["id"] if patch.get("id") in self.rows else self.ids.get(plain(name))
        if id is None:
            require_new_row(patch, "in the rulebook")
            id = self._new_id(name)
            self._put(id, self.usual.get(id, {}) | values)  # one of the preset's comes back as it was
            return id
        row = self.rows.pop(id)
        del self.ids[plain(row["name"])]
        if not patch.get("remove"):
            self._put(id, row | values | ({} if id == patch.get("id") else {"name": row["name"]}))
        return id

    def replaced(self, patches: list[Patch]) -> dict[str, Row]:
        """Only these rows are left. A name counts before an id, since people copy a row and forget its id."""
        old_ids = _ids(self.old)
        named = {old_ids.get(plain(patch.get("name", ""))) for patch in patches}
        for place, patch in enumerate(patches):
            if patch.get("remove"):
                continue
            with _at(self.part, place):
                name, sent = patch.get("name", ""), patch.get("id", "")
                is_free = sent in self.old | self.usual and sent not in named and sent not in self.rows
                id = old_ids.get(plain(name)) or (sent if is_free else self._new_id(name))
                self._put(id, {"name": name} | _values(patch))
                self.places[id] = place
        return self._within_limit()

    def _new_id(self, name: str) -> str:
        taken, usual = self.old.keys() | self.rows.keys(), row_id(name, ())
        return usual if usual not in taken else row_id(name, taken | self.usual.keys())

    def _put(self, id: str, row: Row) -> None:
        if not plain(row["name"]):
            raise Refusal("Give it a name.")
        if plain(row["name"]) in self.ids:
            raise Refusal(f"“{row['name']}” is in the list already.")
        self.rows[id], self.ids[plain(row["name"])] = whole_row(self.part, row), id

    def _within_limit(self) -> dict[str, Row]:
        if len(self.rows) > max(MOST_ROWS, len(self.old)):  # an undo may have taken it past that
            raise ValidationError({self.part: [f"A rulebook holds at most {MOST_ROWS} {self.part}."]})
        return self.rows


def _ids(rows: dict[str, Row]) -> dict[str, str]:
    return {plain(row["name"]): id for id, row in rows.items()}


def _values(patch: Patch) -> Row:
    return {key: value for key, value in patch.items() if key not in ("id", "remove")}
