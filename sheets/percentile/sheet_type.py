from collections.abc import Iterator
from typing import TypedDict

import msgspec

from rules.core.sheet import CHARACTERISTICS, Sheet, Skill
from rules.core.world import World
from rules.percentile import figures
from rules.percentile.sanity import bouts, spells, states, traits
from rules.percentile.skills import catalogue, values
from sheets.dot_sanity.sheet_type import DotSheets
from sheets.fields import Json
from sheets.percentile import editing, representation
from sheets.percentile.serializers import PercentileSerializer
from sheets.rows import Patch
from sheets.sheet_type import Column, Wording

PROPPED = "whether therapy holds SAN up"

OnlyMythos = TypedDict("OnlyMythos", {"cthulhu-mythos": Skill}, total=False)  # by its usual id


class Skimmed(Sheet, frozen=True):
    """Skills are most of a sheet, and the vitals need only Mythos."""

    skills: OnlyMythos = msgspec.field(default_factory=OnlyMythos)  # type: ignore[assignment]


def _characteristic(key: str) -> Column:
    return lambda sheet, _: sheet.characteristics.get(key)


class PercentileSheets(DotSheets):
    serializer = PercentileSerializer
    csv_columns = {
        **{key.upper(): _characteristic(key) for key in CHARACTERISTICS},
        "HP": lambda sheet, _: sheet.hp,
        "Maximum HP": lambda sheet, _: figures.max_hp(sheet),
        "MP": figures.current_mp,
        "SAN": traits.san_if_any,
        "SAN score": lambda sheet, _: sheet.sanity.score if sheet.sanity.has_san else None,
        "Order": lambda sheet, world: sheet.sanity.order if world.options.traits else None,
        "Disorder": lambda sheet, world: sheet.sanity.disorder if world.options.traits else None,
        "State": states.state,
        "Condition": traits.condition,
    }
    uses_percentile_formats = True
    keepers_figures = {
        "Cthulhu Mythos": values.mythos,
        "Order": lambda sheet: sheet.sanity.order,
        "Disorder": lambda sheet: sheet.sanity.disorder,
        "permanent insanity": lambda sheet: sheet.sanity.current == 0,
        "a disorder": lambda sheet: sheet.sanity.bout,
        **DotSheets.keepers_figures,
        PROPPED: lambda sheet: sheet.sanity.propped,
        "whether a character has SAN": lambda sheet: sheet.sanity.has_san,
        "which skills escape the Braincase cap": lambda sheet: {key for key, it in sheet.skills.items() if it.uncapped},
    }
    labels = {
        "hp": "HP",
        "mp": "MP",
        "extra_hp": "Extra HP",
        "san_loss": "SAN loss to see",
        "sanity/current": "SAN",
        "sanity/score": "SAN score",
        "sanity/has_san": "Has SAN",
        "sanity/propped": "SAN held up by therapy",
        "sanity/passing": "State of mind",
        "sanity/bout": "Disorder's course",
        **DotSheets.labels,
    }
    unlogged = frozenset({"mp_since", "sanity/cut", "sanity/last_pow", "sanity/propped_by", "wounds", "tended"})

    def own_json(self, sheet: Sheet, world: World, *, skills: bool) -> Json:
        return representation.figures_json(sheet, world) | (representation.skills_json(sheet, world) if skills else {})

    def own_vitals_json(self, sheet: Sheet, world: World) -> Json:
        return representation.vitals_json(sheet, world)

    def trained(self, sheet: Sheet, world: World) -> dict[str, int]:
        return {
            skill.name: values.effective(sheet, skill, world)
            for skill in sheet.skills.values()
            if (skill.value or 0) > values.start(sheet, skill, world)
            and values.available(sheet, skill, world)
            and catalogue.family(skill.name) not in (catalogue.MYTHOS, catalogue.REPUTATION)
        }

    def with_private_json(self, seen: Json, sheet: Sheet, world: World) -> Json:
        mind = seen["sanity"] | {"bout": bouts.words(sheet, world)}
        return super().with_private_json(seen, sheet, world) | {"sanity": mind}

    def skimmed(self, stored: str) -> Sheet:
        sheet = msgspec.json.decode(stored, type=Skimmed)
        return sheet if sheet.skill_id(catalogue.MYTHOS) else super().skimmed(stored)

    def faults(self, sheet: Sheet) -> Iterator[str]:
        if any(not key.isdecimal() or key != str(int(key)) for key in sheet.bouts):
            yield "each key of “bouts” must be an event's number"

    def keepers_json(self, sheet: Sheet) -> Json:
        return {"san_loss": sheet.san_loss}

    def budget_json(self, sheet: Sheet, world: World) -> Json:
        return representation.budget_json(sheet, world)

    def edited(self, sheet: Sheet, patch: Patch, world: World, *, building: bool) -> Sheet:
        return editing.edited(sheet, patch, world)

    def changes_for_a_keeper(self, before: Sheet, after: Sheet, world: World) -> list[str]:
        """A player may lower SAN to its natural limit, though therapy then no longer holds it up."""
        fell_to_limit = not after.sanity.propped and traits.san(after, world) <= traits.natural_limit(after, world)
        changed = super().changes_for_a_keeper(before, after, world)
        if any(spells.is_priced(spell, after.spells.get(id, spell)) for id, spell in before.spells.items()):
            changed.append("the unknown cost of a spell")
        return [name for name in changed if not (name == PROPPED and fell_to_limit)]

    def wording(self, path: str, stored: Wording, sheets: tuple[Sheet, ...], world: World) -> Wording | None:
        match path.split("/"):
            case ["characteristics", *_]:
                return stored._replace(label=stored.label.upper())
            case ["sanity", "forms", *_]:
                return stored._replace(label=f"Form of {stored.label}")
            case ["sanity", "current"]:
                return Wording(stored.label, *(traits.san(sheet, world) for sheet in sheets))
            case ["sanity", "passing"]:
                return Wording(stored.label, None, stored.after["state"].title() if stored.after else "at rest")
            case ["skills", key, "value"]:
                ratings = (values.value(sheet, sheet.skills[key], world) for sheet in sheets)
                return Wording(sheets[0].skills[key].name, *ratings)
            case ["skills", key, "ticks"]:
                return Wording(f"{sheets[0].skills[key].name}, ticked", bool(stored.before), bool(stored.after))
        return super().wording(path, stored, sheets, world)

    def json_to_check(self, sheet: Sheet, world: World) -> Json:
        """Skills at their defaults hold nothing to check, and the serializer is slow."""
        written = [it for it in sheet.skills.values() if it.value is not None or it.name not in world.rulebook.skills]
        skills = [{"name": skill.name, "value": skill.value} for skill in written]
        return super().json_to_check(sheet, world) | {"skills": skills}
