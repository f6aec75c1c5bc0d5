"""Moving a sheet's effects in time: back with the clock, or to a campaign whose clock and scene differ."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core import effects
from rules.core.sheet import Effect, Sheet
from rules.core.world import World

Effects = dict[str, Effect]


def with_effects(sheet: Sheet, change: Callable[[Effects], Effects]) -> Sheet:
    """The same change to its open effects and to its secret ones."""
    return replace(sheet, effects=change(sheet.effects), secret_effects=change(sheet.secret_effects))


def effects_carried_over(sheet: Sheet, there: World, here: World) -> Sheet:
    later = here.now - there.now

    def running(found: Effects) -> Effects:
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

    return with_effects(sheet, running)


def effects_put_back(sheet: Sheet, now: int) -> Sheet:
    def moved(found: Effects) -> Effects:
        return found | {
            key: replace(effect, since=now, until=None if effect.until is None else effect.until - effect.since + now)
            for key, effect in found.items()
            if effect.since is not None and effect.since > now
        }

    return with_effects(sheet, moved)
