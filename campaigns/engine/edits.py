"""Edits by hand: what a player may not touch, and how an edit reads in the log."""

from typing import Any

from rest_framework.exceptions import PermissionDenied

from campaigns.engine.context import ActionContext
from campaigns.journal import due, texts
from campaigns.journal.secret_passages import has_secrets
from campaigns.log.log_entries import UNSEEN
from campaigns.models import Campaign, Change, JournalEntry, Seat
from campaigns.visibility.viewer import Viewer
from rules.core import clock
from rules.core.play import Hearer, Step
from rules.core.sheet import Sheet
from sheets.registry import sheet_type
from sheets.sheet_type import Wording

LABELS = {
    "player_id": "Player",
    "keeper_notes": "Keeper's notes",
    "options/sanity": "Sanity system",
    "options/pow_dice": "Dice for POW",
    "options/mythos_default": "Cthulhu Mythos to start with",
    "options/zero_is_zero": "A failed 0 is read as zero",
    "options/off_link": "The party is off-link",
    "options/meditation_calms": "Meditation brings No Mind",
    "options/dex_rule": "The DEX rule",
    "options/botch": "Botch rule",
    "options/specialty": "Specialty rule",
    "shown": "Shown to the players",
    "shared": "Shared with the other players",
}
LONGEST_QUOTED = 60


def check(viewer: Viewer, sheets_before: dict[int, Sheet]) -> None:
    world = viewer.campaign.world
    for seat_id, before in sheets_before.items():
        seat = viewer.roster.seats[seat_id]
        if viewer.is_keeper or not seat.in_play:
            continue
        if changed := sheet_type(world).changes_for_a_keeper(before, seat.sheet, world):
            raise PermissionDenied(
                viewer.campaign.worded(f"Once a character is in play, only a keeper changes {changed[0]}.")
            )


def describe(context: ActionContext, changes: list[Change], sheets_before: dict[int, Sheet]) -> None:
    """Add a log step for each change, ahead of the steps that describe the edit's consequences."""
    steps, unlogged = [], {*sheet_type(context.campaign.world).unlogged, *due.NOTICE}
    for change in (change for change in changes if change.kind != JournalEntry.KIND):
        whose = change.record if change.kind == Seat.KIND else None
        is_bookkeeping = change.path.startswith("effects/") or change.path.endswith("/written_in")
        if change.path in unlogged or is_bookkeeping or (whose and whose not in sheets_before):
            continue
        sheets = (sheets_before[whose], context.viewer.roster.seats[whose].sheet) if whose else ()
        hearer: Hearer = "keeper" if change.path.partition("/")[0] in UNSEEN else "player" if whose else "table"
        key, args = _wording(context.viewer, change, sheets)
        step = Step(f"edit.{key}", args, whose, hearer)
        if step not in steps:  # a weapon may bring a skill of the same name
            steps.append(step)
        if whose and (player := _will_read_a_secret(context.viewer, change)):
            steps.append(Step("edit.player_reads", {"name": player}, whose, "keeper"))
    context.play.steps[:0] = steps


def _will_read_a_secret(viewer: Viewer, change: Change) -> str | None:
    seat, field = viewer.roster.seats[change.record], change.path.replace("/", ".")
    text = texts.of(seat).get(field)
    return texts.who_else_edits(viewer, seat, field) if text and has_secrets(text) else None


def _wording(viewer: Viewer, change: Change, sheets: tuple[Sheet, ...]) -> tuple[str, dict[str, Any]]:
    before: Any = change.before
    after: Any = change.after
    path = change.path
    top, *rest = path.split("/")
    world = viewer.campaign.world
    kind = sheet_type(world)
    label = viewer.campaign.worded(LABELS.get(path) or kind.labels.get(path, ""))
    label = label or (rest or [top])[-1].replace("_", " ").capitalize()
    if sheets and (own := kind.wording(path, Wording(label, before, after), sheets, world)):
        label, before, after = own
    elif top == "options" and len(rest) > 2:
        label = f"Durations, {rest[1]} row, {label.lower()}"
    elif path == "player_id":
        before, after = viewer.name_of(before), viewer.name_of(after)
    elif path == "clock" and change.kind == Campaign.KIND:
        before, after = clock.written(before), clock.written(after)
    elif rest and (name := _name_of_row(sheets, top, rest[0])) is not None:
        if len(rest) == 1:
            return "removed" if after is None else "added", {"label": name}
        label = name if rest[1] in ("dots", "current") else f"{name}, {label.lower()}"

    words = [quoted(before), quoted(after)]
    if (
        path == "portrait"
        or path.endswith("notes")
        or any(word is None or len(word) > LONGEST_QUOTED for word in words)
    ):
        return "rewritten", {"label": label}
    if isinstance(after, bool) or before in (None, ""):
        return "set", {"label": label, "after": words[1]}
    return "changed", {"label": label, "before": words[0], "after": words[1]}


def _name_of_row(sheets: tuple[Sheet, ...], field: str, key: str) -> str | None:
    """None unless the field holds named rows."""
    lists = (getattr(sheet, field) for sheet in sheets)
    return next((getattr(rows[key], "name", None) for rows in lists if isinstance(rows, dict) and key in rows), None)


def quoted(value: Any) -> str | None:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    if value in (None, ""):
        return "none"
    return str(value) if isinstance(value, int | str) else None
