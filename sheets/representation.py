"""Parts of JSON that every kind of sheet uses. `SheetType` puts a whole sheet together."""

from typing import Any

from msgspec.structs import asdict

from rules.core import clock, effects
from rules.core.sentences import described
from rules.core.sheet import Effect, Gear, Sheet, Spell
from rules.core.things import Stash
from rules.core.world import World
from sheets.fields import Json


def game_time(time: int) -> str:
    return clock.to_date(time).isoformat()


def listed(rows: dict[str, Any]) -> list[Json]:
    return [{"id": key, **asdict(row)} for key, row in rows.items()]


def unmarked(rows: dict[str, Gear] | dict[str, Spell]) -> list[Json]:
    """Without the note of who named each, which no edit can send back."""
    found = listed(rows)
    for row in found:
        del row["written_in"]
    return found


def things_json(holder: Sheet | Stash) -> Json:
    return {
        "money": holder.money,
        "gear": [row | {"skills": list(row["skills"])} for row in unmarked(holder.gear)],
        "weapons": listed(holder.weapons),
    }


def effects_json(found: dict[str, Effect], world: World) -> list[Json]:
    return [
        {"id": key, "kind": effect.kind, "text": described(effect), "ends": effect.until and game_time(effect.until)}
        for key, effect in found.items()
        if effects.lasts(effect, world)
    ]
