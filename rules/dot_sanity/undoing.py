"""Undoing and correcting on the dot track. Both games build on these rules."""

from typing import ClassVar

from rules.core.documents import Document
from rules.core.results import Result, find_or_blank
from rules.core.sheet import Sheet
from rules.core.undoing import (
    UNBOUNDED,
    Fetch,
    Figures,
    Stage,
    UndoRules,
    any_count,
    between,
    brings_zero,
    decides_zero,
)
from rules.dot_sanity import track
from rules.dot_sanity.results import TemporaryLoss

TEMPORARY = "dot_sanity/temporary"
EXTENDED_ROLL = "(?:secret_)?effects/working-[^/]*"  # its amount is the successes so far
# In both tables: a bound can use up a difference, and they stay as they are if someone has typed them.
DERANGEMENT_DOTS = {"derangements/[^/]+/dots": between(1, track.WORST)}


def _decides_a_break(stage: Stage, results: Fetch) -> bool:
    if stage.refills:
        return (find_or_blank(results(), TemporaryLoss).lost or 0) < stage.would_be[0]
    return brings_zero(stage, results)


def _decides_a_rebound(stage: Stage, results: Fetch) -> bool:
    """An event that leaves Humanity at 1 may have brought it back there from 0 (W8)."""
    return stage.was[1] == 1 or brings_zero(stage, results)


class DotUndoRules(UndoRules):
    spent = UndoRules.spent | {
        TEMPORARY: lambda sheet, _: (0, track.max_temporary(sheet)),
        "dot_sanity/willpower/temporary": lambda sheet, _: (0, sheet.dot_sanity.willpower.permanent),
        f"{EXTENDED_ROLL}/amount": any_count,
        **DERANGEMENT_DOTS,
    }
    ratings = {
        "dot_sanity/(?:permanent|humanity)|lores/[^/]+/dots": between(0, 10),
        **DERANGEMENT_DOTS,
    }
    counted_rows = {"(?:derangements|lores)/[^/]+": ("dots", track.WORST), EXTENDED_ROLL: ("amount", UNBOUNDED)}
    lists: ClassVar[tuple[str, ...]] = ("dot_sanity/owed",)
    crossings = {
        "dot_sanity/permanent": decides_zero,
        TEMPORARY: _decides_a_break,
        "dot_sanity/humanity": _decides_a_rebound,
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
        **{row.name: row.dots for row in sheet.lores.values()},
    }
