"""What one ruleset's sheets look like from outside: their JSON, their edits, and how an edit reads in the log.

The JSON is written by hand because a serializer takes twenty times as long. A test holds it to the schema.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from rules.core.sheet import Sheet
from rules.core.world import World
from sheets import equipment
from sheets.dot_sanity.representation import dot_sanity_json
from sheets.fields import Json, Strict
from sheets.representation import effects_json, listed, things_json
from sheets.rows import Patch

BEST_SKILLS = 5

Column = Callable[[Sheet, World], Any]


class Wording(NamedTuple):
    """A changed value, as the log shows it."""

    label: str
    before: Any
    after: Any


class SheetType:
    """Subclass it once for each ruleset, and list an instance in `sheets/registry.py`."""

    serializer: type[Strict]  # the fields that only this ruleset's characters have
    csv_columns: Mapping[str, Column] = {}  # of the roster, by heading
    uses_percentile_formats = False  # stat blocks, and other programs' files
    # Once a character is in play, only a keeper changes these. The keys complete that sentence.
    keepers_figures: Mapping[str, Callable[[Sheet], Any]] = {}
    labels: Mapping[str, str] = {}  # by path, where the field's own name would not do in the log
    unlogged: frozenset[str] = frozenset()  # paths that only follow from other values

    # JSON

    def json(self, sheet: Sheet, world: World, *, skills: bool = True) -> Json:
        """Without its notes. Pages are drawn from it too. Skills are most of the work, so a caller can do without."""
        return {
            "pronouns": sheet.pronouns,
            "home": sheet.home,
            "occupation": sheet.occupation,
            "age": sheet.age,
            **self.vitals_json(sheet, world),
            **self.own_json(sheet, world, skills=skills),
            **things_json(sheet),
            "traits": listed(sheet.traits),
            "pools": listed(sheet.pools),
        }

    def vitals_json(self, sheet: Sheet, world: World) -> Json:
        """What a roster shows."""
        return {
            **self.own_vitals_json(sheet, world),
            "dot_sanity": dot_sanity_json(sheet) if world.dots else None,
            "effects": effects_json(sheet.effects, world),
        }

    def own_json(self, sheet: Sheet, world: World, *, skills: bool) -> Json:
        return {}

    def own_vitals_json(self, sheet: Sheet, world: World) -> Json:
        return {}

    def with_private_json(self, seen: Json, sheet: Sheet, world: World) -> Json:
        """`seen`, with the figures that are for the character's player and the keepers alone."""
        return seen | {"afflictions": listed(sheet.afflictions)}

    def trained(self, sheet: Sheet, world: World) -> dict[str, int]:
        """The skills that it has learnt, by name, but for any that would give a secret away."""
        return {}

    def best_skills_json(self, sheet: Sheet, world: World) -> list[Json]:
        ranked = sorted(self.trained(sheet, world).items(), key=lambda skill: (-skill[1], skill[0]))
        return [{"name": name, "value": value} for name, value in ranked[:BEST_SKILLS]]

    def keepers_json(self, sheet: Sheet) -> Json:
        """Fields of its own that players never see."""
        return {}

    def budget_json(self, sheet: Sheet, world: World) -> Json:
        """What a draft has spent, and what is out of the ordinary about it."""
        return {"allowances": [], "warnings": []}

    def skimmed(self, stored: str) -> Sheet:
        """As much of a stored sheet as `csv_columns` read."""
        return msgspec.json.decode(stored, type=Sheet)

    # Edits

    def edited(self, sheet: Sheet, patch: Patch, world: World, *, building: bool) -> Sheet:
        """With the edit's weapons and gear, and the fields of `serializer`."""
        return equipment.with_gear(equipment.with_weapons(sheet, patch, world), patch, world)

    def changes_for_a_keeper(self, before: Sheet, after: Sheet, world: World) -> list[str]:
        """Refuse a player's edit of keeper-only figures. Compare values, not paths: renaming a skill can set Mythos."""
        return [name for name, figure in self.keepers_figures.items() if figure(before) != figure(after)]

    def wording(self, path: str, stored: Wording, sheets: tuple[Sheet, ...], world: World) -> Wording | None:
        """For a change whose stored values are not what people see. `sheets` are the one before and the one after."""
        return None

    # Imports

    def from_a_glimpse(self, document: Json) -> Json:
        """A sound sheet, for one that was exported with only its name, portrait and description."""
        return document

    def faults(self, sheet: Sheet) -> Iterator[str]:
        """What is wrong with an imported sheet that `serializer` would not notice."""
        yield from ()

    def json_to_check(self, sheet: Sheet, world: World) -> Json:
        """What of an imported sheet goes through the serializer."""
        return self.with_private_json(self.json(sheet, world), sheet, world)
