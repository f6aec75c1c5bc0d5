"""What follows from an event, whichever action it was: a roll, an edit by hand, or a correction."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db.models import ExpressionWrapper, F

from campaigns.engine.context import ActionContext
from campaigns.journal import due, readership
from campaigns.members import character_limit, private_notes, removals
from campaigns.models import Change, Seat
from campaigns.rulebook import following
from rules.core.play import Actor, Step
from rules.core.sheet import Effect, Sheet, Times
from sheets.documents import DocumentField


def follow(context: ActionContext) -> None:
    character_limit.check(context)
    private_notes.follow(context)
    removals.follow(context)
    readership.follow(context)
    due.follow(context)
    following.follow(context)
    event = DraftedEvent(context)
    event.world.ruleset.follow(event)
    if event.world.now < event.world_before.now:
        _put_the_clock_back(event)


class DraftedEvent:
    """The unsaved event, as the `Aftermath` that is passed to `Ruleset.follow`."""

    def __init__(self, context: ActionContext) -> None:
        self.context, self.roster = context, context.viewer.roster
        self.fight_before, self.fight = context.campaign.fight, context.play.fight
        self.world = self.world_before = context.campaign.world
        if after := context.after(context.campaign):
            self.world = msgspec.structs.replace(self.world, now=after["clock"], scene=after["scene"])

    def involved(self, *, or_ever_under: str | None = None) -> list[int]:
        others = _ever_under(self.context, or_ever_under) if or_ever_under else []
        return list(dict.fromkeys([*self.context.actors, *(seat.pk for seat in others)]))

    def exists(self, character: int) -> bool:
        return self.roster.get(character) is not None

    def is_dead_or_deleted(self, character: int) -> bool:
        seat = self.roster.seats[character]
        after = self.context.after(seat) or vars(seat)
        return bool(after["deleted"] or after["status"] == Seat.Status.DEAD)

    def sheet_before(self, character: int) -> Sheet:
        return self.roster.seats[character].sheet

    def sheet(self, character: int) -> Sheet:
        if character in self.context.actors:
            return self.context.actors[character].sheet
        return self.context.sheet_of(self.roster.seats[character])

    def actor(self, character: int) -> Actor:
        return self.context.actor(self.roster.seats[character])

    def tell_keepers(self, key: str, /, **args: Any) -> None:
        self.context.play.steps.append(Step(key, args, None, "keeper"))


def _ever_under(context: ActionContext, effect: str) -> list[Seat]:
    """The living characters that have ever had this effect. Searches the log, since sheets have no index."""
    seats = context.campaign.seats.filter(deleted=False).exclude(status=Seat.Status.DEAD)
    # Only a sheet has this path. With its `kind` given too, SQLite would choose an index that reads all their changes.
    changes = Change.objects.filter(record__in=seats.values("pk"), path=f"effects/{effect}")
    context.viewer.roster.fetch(ids := set(changes.values_list("record", flat=True)))
    return [context.viewer.roster.seats[seat_id] for seat_id in sorted(ids)]


def _put_the_clock_back(event: DraftedEvent) -> None:
    """Move the times on every sheet when the clock is set back (T21), without adding characters to the event."""
    context, roster = event.context, event.roster
    roster.fetch(_with_later_times(event))
    for seat_id in sorted(roster.seats):  # these include any that the event itself has changed
        if not (moved := _put_back(event, seat_id, event.sheet(seat_id))):
            continue
        if seat_id in context.actors:
            context.actors[seat_id].sheet = moved
        else:
            context.set(roster.seats[seat_id], **msgspec.to_builtins(moved))


def _with_later_times(event: DraftedEvent) -> Iterator[int]:
    """The characters whose stored times would move. Few do, so no sheet is decoded whole to find out."""
    column = ExpressionWrapper(F("character__sheet"), DocumentField(Times))
    for seat_id, times in event.context.campaign.seats.values_list("pk", column).iterator(10):
        if _put_back(event, seat_id, Sheet("", **msgspec.structs.asdict(times))):
            yield seat_id


def _put_back(event: DraftedEvent, seat_id: int, sheet: Sheet) -> Sheet | None:
    """None if nothing on the sheet moves."""
    dated = _dated(seat_id, sheet, event.world.now)
    moved = event.world.ruleset.put_back(dated, event.world.now)
    return None if moved == dated else moved


def _dated(seat_id: int, sheet: Sheet, now: int) -> Sheet:
    """Release 0.1.0 did not store when an effect began, but its log has it."""

    def dated(field: str, key: str, effect: Effect) -> Effect:
        if effect.since is not None or effect.until is None or effect.until <= now:
            return effect
        paths = [f"{field}/{key}", f"{field}/{key}/until"]
        writes = Change.objects.filter(record=seat_id, kind=Seat.KIND, path__in=paths, event__revises=None)
        since = writes.filter(event__undone=False).order_by("event").values_list("event__clock", flat=True).last()
        return msgspec.structs.replace(effect, since=since)

    fields = {
        field: {key: dated(field, key, effect) for key, effect in getattr(sheet, field).items()}
        for field in ("effects", "secret_effects")
    }
    return msgspec.structs.replace(sheet, **fields)
