"""Edits by hand: what a player may not touch, and how an edit reads in the log."""

from collections.abc import Callable
from typing import Any

from rest_framework.exceptions import PermissionDenied

from campaigns.engine.context import ActionContext
from campaigns.log.log_entries import UNSEEN
from campaigns.models import Campaign, Change, Note, Seat
from campaigns.visibility.viewer import Viewer
from rules.core import clock
from rules.core.play import Hearer, Step
from rules.core.sheet import Sheet
from rules.percentile.sanity import traits
from rules.percentile.skills import values

PROPPED = "whether therapy holds SAN up"
KEEPERS_FIGURES: dict[str, Callable[[Sheet], Any]] = {
    "Cthulhu Mythos": values.mythos,
    "Order": lambda sheet: sheet.sanity.order,
    "Disorder": lambda sheet: sheet.sanity.disorder,
    "permanent insanity": lambda sheet: sheet.sanity.current == 0,
    "a disorder": lambda sheet: sheet.sanity.bout,
    "permanent sanity": lambda sheet: sheet.dot_sanity.permanent,
    "derangement dots": lambda sheet: (
        sheet.derangements,
        sheet.dot_sanity.owed,
    ),
    "whether there is a foul presence": lambda sheet: sheet.dot_sanity.foul,
    PROPPED: lambda sheet: sheet.sanity.propped,
    "whether a character has SAN": lambda sheet: sheet.sanity.has_san,
    "which skills escape the Braincase cap": lambda sheet: {key for key, row in sheet.skills.items() if row.uncapped},
}

LABELS = {
    "hp": "HP",
    "mp": "MP",
    "extra_hp": "Extra HP",
    "san_loss": "SAN loss to see",
    "player_id": "Player",
    "keeper_notes": "Keeper's notes",
    "sanity/current": "SAN",
    "sanity/score": "SAN score",
    "sanity/has_san": "Has SAN",
    "sanity/propped": "SAN held up by therapy",
    "sanity/passing": "State of mind",
    "sanity/bout": "Disorder's course",
    "dot_sanity/permanent": "P.S.",
    "dot_sanity/temporary": "T.S.",
    "dot_sanity/owed": "Dots owed",
    "dot_sanity/foul": "A foul inner presence",
    "dot_sanity/willpower/permanent": "Willpower",
    "dot_sanity/willpower/temporary": "Willpower points",
    "options/sanity": "Sanity system",
    "options/pow_dice": "Dice for POW",
    "options/mythos_default": "Cthulhu Mythos to start with",
    "options/zero_is_zero": "A failed 0 is read as zero",
    "options/off_link": "The party is off-link",
    "options/meditation_calms": "Meditation brings No Mind",
    "options/botch": "Botch rule",
    "options/specialty": "Specialty rule",
    "shown": "Shown to the players",
    "shared": "Shared with the other players",
}
BOOKKEEPING = frozenset({"mp_since", "sanity/cut", "sanity/last_pow", "wounds", "tended"})
LONGEST_QUOTED = 60


def check(viewer: Viewer, sheets_before: dict[int, Sheet]) -> None:
    """Figures are compared, not paths: renaming a skill to “Cthulhu Mythos” changes it as surely as typing does."""
    for seat_id, before in sheets_before.items():
        seat = viewer.roster.seats[seat_id]
        if viewer.is_keeper or not seat.in_play:
            continue
        for name, figure in KEEPERS_FIGURES.items():
            if figure(before) != figure(seat.sheet) and not (name == PROPPED and _fell_to_limit(viewer, seat.sheet)):
                raise PermissionDenied(
                    viewer.campaign.worded(f"Once a character is in play, only a keeper changes {name}.")
                )


def _fell_to_limit(viewer: Viewer, sheet: Sheet) -> bool:
    world = viewer.campaign.world
    return not sheet.sanity.propped and traits.san(sheet, world) <= traits.natural_limit(sheet, world)


def describe(context: ActionContext, changes: list[Change], sheets_before: dict[int, Sheet]) -> None:
    """One step for each change, before any that tell of what followed."""
    steps = []
    for change in (change for change in changes if change.kind != Note.KIND):
        whose = change.record if change.kind == Seat.KIND else None
        if change.path in BOOKKEEPING or change.path.startswith("effects/") or (whose and whose not in sheets_before):
            continue
        sheets = (sheets_before[whose], context.viewer.roster.seats[whose].sheet) if whose else ()
        hearer: Hearer = "keeper" if change.path.partition("/")[0] in UNSEEN else "player" if whose else "table"
        key, args = _wording(context.viewer, change, sheets)
        steps.append(Step(f"edit.{key}", args, whose, hearer))
    context.play.steps[:0] = steps


def _wording(viewer: Viewer, change: Change, sheets: tuple[Sheet, ...]) -> tuple[str, dict[str, Any]]:
    before: Any = change.before
    after: Any = change.after
    path = change.path
    top, *rest = path.split("/")
    label = viewer.campaign.worded(LABELS.get(path, "")) or (rest or [top])[-1].replace("_", " ").capitalize()
    if top == "characteristics":
        label = label.upper()
    elif path.startswith("sanity/forms"):
        label = f"Form of {label}"
    elif top == "options" and len(rest) > 2:
        label = f"Durations, {rest[1]} row, {label.lower()}"
    elif path == "dot_sanity/owed":
        before, after = len(before), len(after)
    elif path == "sanity/current":
        before, after = (traits.san(sheet, viewer.campaign.world) for sheet in sheets)
    elif path == "player_id":
        before, after = viewer.name_of(before), viewer.name_of(after)
    elif path == "clock" and change.kind == Campaign.KIND:
        before, after = clock.written(before), clock.written(after)
    elif path == "sanity/passing":
        return "set", {"label": label, "after": after["state"].title() if after else "at rest"}
    elif rest and sheets and isinstance(getattr(sheets[0], top), dict) and top not in ("attributes", "virtues"):
        rows = [getattr(sheet, top).get(rest[0]) for sheet in sheets]
        name = (rows[0] or rows[1]).name
        if len(rest) == 1:
            return "removed" if after is None else "added", {"label": name}
        if rest[1] == "value":
            label, before, after = name, *(values.value(sheet, row) for sheet, row in zip(sheets, rows, strict=True))
        elif rest[1] == "ticks":
            label, before, after = f"{name}, ticked", bool(before), bool(after)
        else:
            label = name if rest[1] in ("dots", "current") else f"{name}, {label.lower()}"

    words = [_quoted(before), _quoted(after)]
    if (
        path == "portrait"
        or path.endswith("notes")
        or any(word is None or len(word) > LONGEST_QUOTED for word in words)
    ):
        return "rewritten", {"label": label}
    if isinstance(after, bool) or before in (None, ""):
        return "set", {"label": label, "after": words[1]}
    return "changed", {"label": label, "before": words[0], "after": words[1]}


def _quoted(value: Any) -> str | None:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    if value in (None, ""):
        return "none"
    return str(value) if isinstance(value, int | str) else None
