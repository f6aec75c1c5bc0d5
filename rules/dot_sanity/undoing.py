"""Undoing and correcting on the dot track. Both games build on these rules."""

from collections import Counter
from typing import ClassVar

from rules.core.documents import Document
from rules.core.results import Result, find_or_blank
from rules.core.sheet import Sheet
from rules.core.undoing import (
    UNBOUNDED,
    Fetch,
    Figures,
    Replay,
    Stage,
    UndoRules,
    any_count,
    between,
    brings_zero,
    decides_zero,
)
from rules.core.world import World
from rules.dot_sanity import track
from rules.dot_sanity.results import TemporaryLoss
from rules.storyteller.dots import lore_title

TEMPORARY, PERMANENT, HUMANITY = "dot_sanity/temporary", "dot_sanity/permanent", "dot_sanity/humanity"
EXTENDED_ROLL = "(?:secret_)?effects/working-[^/]*"  # its amount is the successes so far


def _decides_a_break(stage: Stage, results: Fetch) -> bool:
    if stage.refills:
        return (find_or_blank(results(), TemporaryLoss).lost or 0) < stage.would_be[0]
    return brings_zero(stage, results)


def _decides_a_rebound(stage: Stage, results: Fetch) -> bool:
    """An event that leaves Humanity at 1 and costs a P.S. may have brought it back there from 0 (W8)."""
    if stage.was == (1, 1) and find_or_blank(results(), TemporaryLoss).broke:
        return False  # the P.S. went with T.S. instead
    return (stage.was[1] == 1 and stage.paid) or brings_zero(stage, results)


def _tips_a_derangement(replay: Replay, world: World) -> bool:
    """Whether a dot would be a sixth or a derangement's last, and was not, or the reverse (W6, W7)."""
    before, after = replay.was
    for key in before.derangements | after.derangements:
        was, became, would, would_become = (
            sheet.derangements[key].dots if key in sheet.derangements else None
            for sheet in (*replay.was, *replay.would_be)
        )
        owed = max(0, after.dot_sanity.owed.count(key) - before.dot_sanity.owed.count(key))
        gained = (became or 0) - (was or 0) + owed
        if gained < 0 and would is None:
            return True  # there would have been nothing to treat
        total = max(0, (would or 0) + gained)
        if (
            gained
            and would != was
            and (would_become, owed) != (min(total, track.WORST) or None, max(0, total - track.WORST))
        ):
            return True
    return False


def _places_a_dot_not_owed(replay: Replay, world: World) -> bool:
    """A sixth dot is owed from its own derangement, so no other owed dot can stand in for it, or it for one (W7)."""
    before, after, would = (Counter(sheet.dot_sanity.owed) for sheet in (*replay.was, replay.would_be[0]))
    return not before - after <= would


class DotUndoRules(UndoRules):
    spent = UndoRules.spent | {
        TEMPORARY: lambda sheet, _: (0, track.max_temporary(sheet)),
        "dot_sanity/willpower/temporary": lambda sheet, _: (0, sheet.dot_sanity.willpower.permanent),
        f"{EXTENDED_ROLL}/amount": any_count,
    }
    ratings = {
        "dot_sanity/(?:permanent|humanity)|lores/[^/]+/dots": between(0, track.FULL),
        "derangements/[^/]+/dots": between(1, track.WORST),
    }
    counted_rows = {
        "derangements/[^/]+": ("dots", track.WORST),
        "lores/[^/]+": ("dots", track.FULL),
        EXTENDED_ROLL: ("amount", UNBOUNDED),
    }
    lists: ClassVar[tuple[str, ...]] = ("dot_sanity/owed",)
    stops_at = {TEMPORARY: 1}  # only a loss that is played breaks the mind (W2)
    crossings = {PERMANENT: decides_zero, TEMPORARY: _decides_a_break, HUMANITY: _decides_a_rebound}
    runs_out_into = {TEMPORARY: PERMANENT, HUMANITY: PERMANENT}
    tipping_points = {
        ("derangements", "dot_sanity/owed"): _tips_a_derangement,
        ("dot_sanity/owed",): _places_a_dot_not_owed,
    }

    def refills(self, path: str, before: Document, after: Document) -> bool:
        """A break from T.S. 0 fills T.S. again (W1)."""
        if path != TEMPORARY:
            return super().refills(path, before, after)
        was, now = before["dot_sanity"], after["dot_sanity"]
        return bool(now["permanent"] < was["permanent"] and now["humanity"] != 1)

    def within_limits(self, sheet: Sheet) -> Sheet:
        return track.within_limits(sheet)

    def ran_out(self, results: list[Result]) -> str | None:
        return TEMPORARY if find_or_blank(results, TemporaryLoss).broke else None

    def figures(self, sheet: Sheet) -> Figures:
        return (_dots(sheet) if self.world.dots else {}) | super().figures(sheet)


def _dots(sheet: Sheet) -> Figures:
    mind = sheet.dot_sanity
    return {
        "T.S.": mind.temporary,
        "P.S.": mind.permanent,
        "Humanity": mind.humanity,
        "Willpower points": mind.willpower.temporary,
        "Dots owed": len(mind.owed),
        **{row.name: row.dots for row in sheet.derangements.values()},
        **{lore_title(row.name): row.dots for row in sheet.lores.values()},
    }
