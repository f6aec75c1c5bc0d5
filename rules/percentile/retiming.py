"""Shifting a sheet's sanity and MP timestamps, and remapping the character ids in its effects."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core import clock
from rules.core.retiming import Effects, with_effects
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.sanity import traits
from rules.percentile.sanity.mind import Bout

BETWEEN_TWO = ("read", "fooled", "analysed")  # the keys of these effects end with the other character's id


def renumbered(sheet: Sheet, ids: Mapping[int, int]) -> Sheet:
    def kept(found: Effects) -> Effects:
        result = {}
        for key, effect in found.items():
            if effect.kind in BETWEEN_TWO:
                if other := ids.get(int(key.rpartition("-")[2])):
                    result[f"{effect.kind}-{other}"] = effect
            else:
                result[key] = replace(effect, amount=ids.get(effect.amount, 0)) if effect.kind == "held" else effect
        return result

    return with_effects(sheet, kept)


def mind_carried_over(sheet: Sheet, there: World, here: World) -> Sheet:
    later, mind = here.now - there.now, sheet.sanity
    passing = mind.passing if traits.passing_state(mind, there) else None
    mind = replace(
        mind,
        passing=passing and replace(passing, until=passing.until + later, scene=here.scene, event=0),
        bout=mind.bout
        and replace(mind.bout, since=mind.bout.since + later, until=mind.bout.until + later, outlasts=None, event=0),
        losses=tuple(replace(loss, at=loss.at + later, event=0) for loss in mind.losses),
        propped_by=0,
    )
    words = sheet.sanity.bout and sheet.bouts.get(str(sheet.sanity.bout.event))
    sheet = replace(sheet, sanity=mind, bouts={"0": words} if words else {})
    return replace(sheet, mp_since=None if sheet.mp_since is None else sheet.mp_since + later)


def mind_put_back(sheet: Sheet, now: int) -> Sheet:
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
    return replace(sheet, sanity=mind, mp_since=None if sheet.mp_since is None else min(sheet.mp_since, now))
