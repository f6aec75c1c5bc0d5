"""Running an action and saving it as an event. Every change to game state is written here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db import transaction
from rest_framework.exceptions import PermissionDenied, ValidationError

from campaigns import actions, plain_writes
from campaigns.engine import consequences, edits, packing, runs, size_limits
from campaigns.engine.action import COMMON_INPUTS, Action, Who
from campaigns.engine.chance import CHANCE
from campaigns.engine.context import ActionContext
from campaigns.engine.revisions import past
from campaigns.engine.style import style_of
from campaigns.errors import Unchanged
from campaigns.journal import plain_texts
from campaigns.live import listeners
from campaigns.log.details import EventDetails, Part
from campaigns.log.log_entries import LogEntry
from campaigns.models import Change, Event, Member, Request, Seat
from campaigns.models.log import UNDO
from campaigns.requests import filing
from campaigns.visibility.viewer import Viewer
from rules.core.dice import Dice, TypedDice
from rules.core.formulas import Cost, Formula
from rules.core.refusal import Refusal

Audience = Event.Audience


@dataclass(frozen=True)
class Done:
    viewer: Viewer
    event: Event
    changes: list[Change]

    @property
    def pk(self) -> int:
        return self.event.pk

    @property
    def entry(self) -> LogEntry:
        return LogEntry(self.viewer, self.event)


def perform(
    user: Any, action: Action, target: int, data: Any, *, expect: Callable[[Viewer], None] | None = None
) -> Done:
    """Lock the campaign, run the action, save the difference and log it. A refusal saves nothing.

    `expect` runs under the lock, and raises if the caller is stale.
    """
    with transaction.atomic():
        viewer, seat = action.viewer_and_seat(user, target, lock=True)
        if expect:
            authorize(viewer, action, seat)
            expect(viewer)
        return perform_locked(viewer, action, seat, data)


def perform_locked(viewer: Viewer, action: Action, seat: Seat | None, data: Any) -> Done:
    """For a caller that holds the lock already."""
    context, sent = play(viewer, action, seat, data)
    return record(context, action, sent)


def play(
    viewer: Viewer,
    action: Action,
    seat: Seat | None,
    data: Any,
    *,
    answering: Request | None = None,
    prepare: Callable[[ActionContext], None] | None = None,
) -> tuple[ActionContext, dict[str, Any]]:
    """Run an action without saving. Also returns the inputs to store. `prepare` may alter the context first."""
    context = ActionContext(viewer, seat, Dice(CHANCE), answering)
    authorize(context.authority, action, seat)
    inputs, manner = validated(context, action, data)
    context.audience = _audience(action.usual_audience(inputs, context.play.world), manner)
    if "dice" in manner:
        context.play.dice = TypedDice(CHANCE, manner["dice"], roll_rest="rest" in manner, may_type=context.may_type)
    if prepare:
        prepare(context)
    context.play.secret = context.audience == Audience.SECRET
    sent = {key: value for key, value in data.items() if key not in COMMON_INPUTS} if action.rolls else {}
    if answering:
        context.close(answering)
    if manner.get("ask"):
        return filing.ask(context, action, inputs, sent, manner), {}
    if filing.needs_the_keeper(context, action, inputs):
        filing.seek_approval(context, action, inputs, sent)
    else:
        if manner.get("label") and viewer.is_keeper:
            context.play.announce("request.label", label=manner["label"])
        elif answering and answering.label and not action.request.ways_to_answer:
            context.actor(context.subject).say("request.label", label=answering.label)
        action.play(context, inputs)
        filing.settle_approval(context, action, sent)
    return context, sent | context.play.settled


def authorize(viewer: Viewer, action: Action, seat: Seat | None) -> None:
    if not action.allows(viewer, seat):
        allowed = "a keeper" if action.who is Who.KEEPER else "its player or a keeper"
        raise PermissionDenied(viewer.campaign.worded(f"Only {allowed} may do that."))
    if not action.played_in(viewer.campaign.world):
        raise ValidationError({"detail": [action.why_not_played(viewer.campaign.world)]})
    if seat and action.is_beyond(seat.sheet, viewer.campaign.world):
        raise ValidationError({"detail": ["No sanity is left. This character is out of play."]})
    if not action.applies(viewer, seat):
        raise ValidationError({"detail": [f"“{action.title}” does not apply to this character now."]})


def validated(context: ActionContext, action: Action, data: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """The action's own inputs, and those that every action takes."""
    form = action.inputs(data=data, context={"action": context} | plain_texts.checking(context.viewer, context.seat))
    form.is_valid(raise_exception=True)
    inputs = dict(form.validated_data)
    manner = {key: inputs.pop(key) for key in COMMON_INPUTS if key in inputs}
    if reserved := [key for key in inputs if style_of(form.fields[key]).get("keepers_only")]:
        context.authority.require_keeper(f"set “{reserved[0]}”")
    _require_known_figures(context, inputs)
    if manner.get("ask"):
        context.viewer.require_keeper("ask for a roll")
    if action.roll.chance_is_secret(inputs, context.play.world) and not context.viewer.is_keeper:
        if manner.get("dice"):
            raise ValidationError({"dice": ["This roll is made for you, in secret."]})
        manner = {}
    return inputs, manner


def _require_known_figures(context: ActionContext, inputs: dict[str, Any]) -> None:
    """Before any die. An action that is on no one character may name the figures that everyone has."""
    world = context.play.world
    for key, value in inputs.items():
        if isinstance(value, Formula | Cost) and value.figures:
            sheet = context.seat.sheet if context.seat else world.ruleset.new_sheet("", world)
            try:
                value.filled(partial(world.ruleset.figure, sheet, world))
            except Refusal as refusal:
                raise ValidationError({key: [str(refusal)]}) from None


def _audience(usual: Event.Audience, manner: dict[str, Any]) -> str:
    if usual == Audience.KEEPERS:
        return usual
    if manner.get("secret", usual == Audience.SECRET and not manner.get("private")):
        return Audience.SECRET
    return Audience.PRIVATE if manner.get("private") or usual == Audience.PRIVATE else Audience.PUBLIC


def record(context: ActionContext, action: Action, asked: dict[str, Any]) -> Done:
    viewer, campaign, play = context.viewer, context.campaign, context.play
    action = context.logged_as or action
    slug, silent = filing.ASK if context.asks else action.slug, not play.steps
    context.open_requests()
    consequences.follow(context)
    changes = list(context.changes())
    if action.is_edit and not changes:
        raise Unchanged
    seats = [viewer.roster.seats[seat_id] for seat_id in context.actors]
    sheets_before = {seat.pk: seat.sheet for seat in seats}
    corrects = None if slug == UNDO else context.revised
    session = corrects.session if corrects else campaign.session
    hidden = {part.id for part in context.revised.details.parts if part.hidden} if context.revised else set()
    context.write()
    if any(change.kind == Member.KIND for change in changes) and not campaign.members.filter(
        active=True, is_keeper=True, user__isnull=False
    ):
        raise ValidationError({"detail": [campaign.worded("A campaign needs at least one keeper.")]})
    if action.is_edit or slug == UNDO:
        size_limits.check_growth(campaign, seats, sheets_before)
    if action.is_edit:
        edits.check(viewer, sheets_before)
    if action.is_edit and silent:
        edits.describe(context, changes, sheets_before)

    if action.log.in_runs:
        runs.extend(context, slug, changes)
    details = EventDetails(
        [Part(seat.pk, seat.hidden or seat.pk in hidden, context.actors[seat.pk].results) for seat in seats],
        play.rolls,
        play.steps,
        play.result,
        asked,
        context.readers,
        corrects.pk if corrects else None,
        play.by_keeper,
    )
    campaign.seq += 1
    plain_writes.update_all([campaign], ("seq",))
    event = Event(
        campaign=campaign,
        seq=campaign.seq,
        action=slug,
        kind=actions.in_log(slug).kind,
        title=action.title,
        member=viewer.member,
        character=context.seat,
        cites=context.cites,
        answers=context.answers,
        revises=context.revised.place if context.revised else None,
        then=past.to_store(context.then, changes) if context.revised else None,
        audience=Audience.KEEPERS if _is_for_keepers_only(context, seats) else context.audience,
        clock=campaign.clock,
        scene=play.world.scene,
        session=session,
        details=details,
    )
    plain_writes.insert(event)
    if others := [seat for seat in seats if seat is not context.seat]:
        event.others.add(*others)
    for change in changes:
        change.event = event
    plain_writes.insert_all(packing.all_packed(changes))
    transaction.on_commit(partial(listeners.hub.wake, campaign.pk))
    return Done(viewer, event, changes)


def _is_for_keepers_only(context: ActionContext, seats: list[Seat]) -> bool:
    """Whether a private event is for keepers only: keeper's notes, or work on an NPC that a player may get later."""
    if context.audience != Audience.PRIVATE or not context.viewer.is_keeper or context.readers:
        return False
    unplayed = all(seat.kind == Seat.Kind.NPC and seat.player_id is None for seat in seats)
    return unplayed or all(step.hearer == "keeper" for step in context.play.steps)
