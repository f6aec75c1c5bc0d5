"""The only writer of play."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import SystemRandom
from typing import Any

from django.db import transaction
from rest_framework.exceptions import PermissionDenied, ValidationError

from campaigns import asking, consequences, edits, live, packing, past, runs
from campaigns.action import MANNER, Action, Who
from campaigns.browsing import KIND_OF
from campaigns.errors import Unchanged
from campaigns.log import Entry
from campaigns.models import Change, Event, Member, Request, Seat
from campaigns.story import Part, Story
from campaigns.turn import Turn
from campaigns.viewer import Viewer
from rules.dice import Dice, TypedDice

Audience = Event.Audience
CHANCE = SystemRandom()


@dataclass(frozen=True)
class Done:
    viewer: Viewer
    event: Event
    changes: list[Change]

    @property
    def pk(self) -> int:
        return self.event.pk

    @property
    def entry(self) -> Entry:
        return Entry(self.viewer, self.event)


def perform(
    user: Any, action: Action, target: int, data: Any, *, expect: Callable[[Viewer], None] | None = None
) -> Done:
    """Lock the campaign, run the action, save the difference and log it. A refusal saves nothing.

    `expect` runs under the lock, and raises if the caller is stale.
    """
    with transaction.atomic():
        viewer, seat = action.place(user, target, lock=True)
        if expect:
            authorize(viewer, action, seat)
            expect(viewer)
        return perform_locked(viewer, action, seat, data)


def perform_locked(viewer: Viewer, action: Action, seat: Seat | None, data: Any) -> Done:
    """For a caller that holds the lock already."""
    turn, sent = play(viewer, action, seat, data)
    return record(turn, action, sent)


def play(
    viewer: Viewer,
    action: Action,
    seat: Seat | None,
    data: Any,
    *,
    answering: Request | None = None,
    prepare: Callable[[Turn], None] | None = None,
) -> tuple[Turn, dict[str, Any]]:
    """Run an action and save no change. Also gives the inputs to store. `prepare` has the last word before it runs."""
    turn = Turn(viewer, seat, Dice(CHANCE), answering)
    authorize(turn.authority, action, seat)
    inputs, manner = validated(turn, action, data)
    turn.audience = _audience(action, inputs, manner)
    if "dice" in manner:
        turn.play.dice = TypedDice(CHANCE, manner["dice"], roll_rest="rest" in manner, may_type=turn.may_type)
    if prepare:
        prepare(turn)
    turn.play.secret = turn.audience == Audience.SECRET
    sent = {key: value for key, value in data.items() if key not in MANNER} if action.rolls else {}
    if answering:
        turn.close(answering)
    if manner.get("ask"):
        return asking.ask(turn, action, inputs, sent, manner), {}
    if asking.needs_the_keeper(turn, action, inputs):
        asking.petition(turn, action, inputs, sent)
    else:
        if manner.get("label") and viewer.is_keeper:
            turn.play.announce("request.label", label=manner["label"])
        action.play(turn, inputs)
        asking.settle_petition(turn, action, sent)
    return turn, sent | turn.play.settled


def authorize(viewer: Viewer, action: Action, seat: Seat | None) -> None:
    if not action.allows(viewer, seat):
        allowed = "a keeper" if action.who is Who.KEEPER else "its player or a keeper"
        raise PermissionDenied(viewer.campaign.worded(f"Only {allowed} may do that."))
    if not action.applies(viewer, seat):
        where = "to this character now" if action.played_in(viewer.campaign.world) else "under these rules"
        raise ValidationError({"detail": [f"“{action.title}” does not apply {where}."]})


def validated(turn: Turn, action: Action, data: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """The action's own inputs, and those that every action takes."""
    form = action.inputs(data=data, context={"turn": turn})
    form.is_valid(raise_exception=True)
    inputs = dict(form.validated_data)
    manner = {key: inputs.pop(key) for key in MANNER if key in inputs}
    if reserved := [key for key in inputs if form.fields[key].style.get("keeper")]:
        turn.authority.require_keeper(f"set “{reserved[0]}”")
    if manner.get("ask"):
        turn.viewer.require_keeper("ask for a roll")
    if action.blind(inputs) and not turn.viewer.is_keeper:
        if manner.get("dice"):
            raise ValidationError({"dice": ["This roll is made for you, in secret."]})
        manner = {}
    return inputs, manner


def _audience(action: Action, inputs: dict[str, Any], manner: dict[str, Any]) -> str:
    usual = action.usual_audience(inputs)
    if manner.get("secret", usual == Audience.SECRET and not manner.get("private")):
        return Audience.SECRET
    return Audience.PRIVATE if manner.get("private") or usual == Audience.PRIVATE else Audience.PUBLIC


def record(turn: Turn, action: Action, asked: dict[str, Any]) -> Done:
    viewer, campaign, play = turn.viewer, turn.campaign, turn.play
    slug, silent = asking.ASK if turn.asks else action.slug, not play.steps
    turn.open_requests()
    consequences.follow(turn)
    changes = list(turn.changes())
    if action.by_hand and not changes:
        raise Unchanged
    seats = [viewer.roster.seats[seat_id] for seat_id in turn.actors]
    sheets_before = {seat.pk: seat.sheet for seat in seats}
    corrects = None if slug == past.UNDO else turn.revised
    session = corrects.session if corrects else campaign.session
    hidden = {part.id for part in turn.revised.story.parts if part.hidden} if turn.revised else set()
    turn.write()
    if any(change.kind == Member.KIND for change in changes) and not campaign.members.filter(
        active=True, is_keeper=True, user__isnull=False
    ):
        raise ValidationError({"detail": [campaign.worded("A campaign needs at least one keeper.")]})
    if action.by_hand:
        edits.check(viewer, sheets_before)
    if action.by_hand and silent:
        edits.describe(turn, changes, sheets_before)

    runs.extend(turn, slug, changes)
    story = Story(
        [Part(seat.pk, seat.hidden or seat.pk in hidden, turn.actors[seat.pk].result) for seat in seats],
        play.rolls,
        play.steps,
        play.result,
        asked,
        turn.readers,
        corrects.pk if corrects else None,
        play.by_keeper,
    )
    campaign.seq += 1
    campaign.save(update_fields=["seq"])
    event = Event.objects.create(
        campaign=campaign,
        seq=campaign.seq,
        action=slug,
        kind=KIND_OF.get(slug, ""),
        title=action.title,
        member=viewer.member,
        character=turn.seat,
        cites=turn.cites,
        answers=turn.answers,
        revises=turn.revised.place if turn.revised else None,
        then=past.to_store(turn.then, changes) if turn.revised else None,
        audience=Audience.KEEPERS if _keepers_own(turn, seats) else turn.audience,
        clock=campaign.clock,
        scene=play.world.scene,
        session=session,
        story=story,
    )
    if others := [seat for seat in seats if seat is not turn.seat]:
        event.others.add(*others)
    for change in changes:
        change.event = event
    Change.objects.bulk_create(map(packing.packed, changes))
    transaction.on_commit(partial(live.hub.wake, campaign.pk))
    return Done(viewer, event, changes)


def _keepers_own(turn: Turn, seats: list[Seat]) -> bool:
    """Work on an NPC stays the keeper's, even if the NPC is handed to a player later. So does a keeper's note."""
    if turn.audience != Audience.PRIVATE or not turn.viewer.is_keeper or turn.readers:
        return False
    unplayed = all(seat.kind == Seat.Kind.NPC and seat.player_id is None for seat in seats)
    return unplayed or all(step.hearer == "keeper" for step in turn.play.steps)
