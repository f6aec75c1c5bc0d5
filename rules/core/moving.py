"""Moving a sheet in time: back with the clock, or to a campaign where the clock, the scene and all ids differ."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core import clock, effects
from rules.core.sheet import Effect, Sheet
from rules.core.world import World
from rules.percentile.sanity import traits
from rules.percentile.sanity.mind import Bout

BETWEEN_TWO = ("read", "fooled", "analysed")  # their keys end with the other character's id


def renumbered(sheet: Sheet, ids: Mapping[int, int]) -> Sheet:
    """What ties it to a character who is not among `ids` stays behind."""

    def kept(found: dict[str, Effect]) -> dict[str, Effect]:
        result = {}
        for key, effect in found.items():
            if effect.kind in BETWEEN_TWO:
                if other := ids.get(int(key.rpartition("-")[2])):
                    result[f"{effect.kind}-{other}"] = effect
            else:
                result[key] = replace(effect, amount=ids.get(effect.amount, 0)) if effect.kind == "held" else effect
        return result

    return replace(sheet, effects=kept(sheet.effects), secret_effects=kept(sheet.secret_effects))


def carried_over(sheet: Sheet, there: World, here: World) -> Sheet:
    """Whatever was running has as long to run as it had."""
    later, mind = here.now - there.now, sheet.sanity

    def running(found: dict[str, Effect]) -> dict[str, Effect]:
        return {
            key: replace(
                effect,
                until=None if effect.until is None else effect.until + later,
                since=None if effect.since is None else effect.since + later,
                scene=None if effect.scene is None else here.scene,
            )
            for key, effect in found.items()
            if effects.lasts(effect, there)
        }

    passing = mind.passing if traits.passing_state(mind, there) else None
    mind = replace(
        mind,
        passing=passing and replace(passing, until=passing.until + later, scene=here.scene, event=0),
        bout=mind.bout
        and replace(mind.bout, since=mind.bout.since + later, until=mind.bout.until + later, outlasts=None),
        losses=tuple(replace(loss, at=loss.at + later, event=0) for loss in mind.losses),
    )
    return replace(
        renumbered(replace(sheet, effects=running(sheet.effects), secret_effects=running(sheet.secret_effects)), {}),
        sanity=mind,
        mp_since=None if sheet.mp_since is None else sheet.mp_since + later,
    )


def put_back(sheet: Sheet, now: int) -> Sheet:
    """T21. Whatever began after `now` begins at it, and keeps its length."""

    def moved(found: dict[str, Effect]) -> dict[str, Effect]:
        return found | {
            key: replace(effect, since=now, until=None if effect.until is None else effect.until - effect.since + now)
            for key, effect in found.items()
            if effect.since is not None and effect.since > now
        }

    def begun(bout: Bout | None) -> Bout | None:
        early = max(0, bout.since - now) if bout else 0
        return bout and replace(bout, since=bout.since - early, until=bout.until - early, outlasts=begun(bout.outlasts))

    mind, passing = sheet.sanity, sheet.sanity.passing
    mind = replace(
        mind,
        passing=passing and replace(passing, until=min(passing.until, now + clock.HOUR)),
        bout=begun(mind.bout),
        losses=tuple(replace(loss, at=min(loss.at, now)) for loss in mind.losses),
    )
    return replace(
        sheet,
        sanity=mind,
        effects=moved(sheet.effects),
        secret_effects=moved(sheet.secret_effects),
        mp_since=None if sheet.mp_since is None else min(sheet.mp_since, now),
    )
