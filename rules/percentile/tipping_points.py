"""Whether an event would have ended otherwise, had an undo or a correction left a different count before it."""

from rules.core import clock
from rules.core.sheet import MONTHS_TO_CURE
from rules.core.undoing import Replay
from rules.core.world import World
from rules.percentile.sanity.afflictions import SEVERITIES


def of_an_affliction(replay: Replay, world: World) -> bool:
    """A twelfth month cures it, a latent one wakes before it grows, and a consuming one grows no further (T22)."""
    (before, after), would_be = replay.was, replay.would_be[0]
    for key, would in would_be.afflictions.items():
        was, became = before.afflictions.get(key), after.afflictions.get(key)
        if not became:
            if was and would.months_treated < was.months_treated:
                return True
            continue
        treated = became.months_treated - (was.months_treated if was else 0)
        grown = became.severity - (was.severity if was else 0)
        if would.months_treated + treated >= MONTHS_TO_CURE or would.severity + grown > len(SEVERITIES):
            return True
        if was and was.latent != would.latent and (grown or was.latent != became.latent):
            return True
    return False


def of_a_study(replay: Replay, world: World) -> bool:
    """A tome is rolled for each time that its weeks are up (S19a)."""
    (before, after), would_be = replay.was, replay.would_be[0]
    weeks = replay.seconds // clock.WEEK
    for key in world.rulebook.contents["tomes"]:
        was, became, would = (sheet.weeks_studied.get(key, 0) for sheet in (before, after, would_be))
        studied = was != became or before.tomes_read.get(key) != after.tomes_read.get(key)
        needed = max(1, world.rulebook.tome(key).weeks)
        if studied and (was + weeks) // needed != (would + weeks) // needed:
            return True
    return False
