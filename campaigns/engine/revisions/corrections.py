"""Settling a roll again with the same dice.

A correction is one event. It plays the action on the world as it stood then, marks the old result as replaced, and
carries the difference to today. In a group's event it touches one character alone.
"""

import dataclasses
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from random import Random
from typing import Any

from django.utils.crypto import salted_hmac
from msgspec.structs import replace
from rest_framework.exceptions import ValidationError

from campaigns import actions
from campaigns.engine.action import Action, Who
from campaigns.engine.action_parts import NO_ROLL
from campaigns.engine.changes import Difference, Key, differences
from campaigns.engine.context import ActionContext
from campaigns.engine.perform import Done, play, record
from campaigns.engine.revisions import carried_figures, carrying, courses, obstacles
from campaigns.engine.revisions.amendments import Amendment
from campaigns.engine.revisions.past import Past, plain
from campaigns.engine.revisions.undo import Plan
from campaigns.log import log_entries
from campaigns.models import Campaign, Document, Event, Request, Seat
from campaigns.visibility.roster import Roster
from campaigns.visibility.viewer import Viewer
from rules.core.dice import Roll, SameDice
from rules.core.documents import Shift, with_value
from rules.core.play import Actor
from rules.core.results import rulings_in

LEAVE_OUT = Action(
    "leave-out",
    "Overrule",
    lambda context: context.actor(context.subject).say("overruled.left_out"),
    who=Who.KEEPER,
    roll=NO_ROLL,
)


@dataclass
class Correction:
    viewer: Viewer
    event: Event
    character: int
    ruling: dict[str, Any] = field(default_factory=dict)
    leave_out: bool = False
    adjust: Callable[[Actor], None] | None = None  # changes the character before the replay
    dice_kept: int | None = None  # how many of the character's dice are used again, if not all

    def __post_init__(self) -> None:
        event, world = self.event, self.viewer.campaign.world
        self.rules = world.ruleset.undo_rules(world)
        self.original = self.viewer.campaign.events.get(seq=event.revises) if event.revises else event
        self.group = event.character_id is None
        self.parts = [part for part in event.details.parts if not self.group or part.id == self.character]
        self.seat = self.viewer.seat(event.character_id or self.character)

    def plan(self, *, keep_later: bool) -> Plan:
        viewer, event = self.viewer, self.event
        past = Past(viewer, event.place)
        action = actions.find(event.action, on_character=not self.group)
        inputs = {key: value for key, value in event.details.inputs.items() if key != "characters"}
        action, inputs = (LEAVE_OUT, {}) if self.leave_out else (action.for_one or action, inputs)
        then = self._viewer_back_then(past)
        replay, sent = play(then, action, then.roster.seats[self.seat.pk], inputs, prepare=self._prepare)
        if unused := self.ruling.keys() - rulings_in(replay.actors[self.character].results).keys():
            raise ValidationError({key: ["That is not for the dice to decide here."] for key in unused})

        changes = log_entries.changes_of([self.original, event])
        hit = self._hit_to_withdraw(replay)
        amendment = Amendment(past, event.place, self._difference(past, replay, hit), event)
        ours = {(Seat.KIND, part.id) for part in self.parts}
        wrote = [(key, Shift(it.path, it.before, it.after)) for row in changes.values() for it in row
                 if (key := (it.kind, it.record)) in ours]  # fmt: skip
        whose = self.character if self.group else None

        def again() -> Amendment:
            return dataclasses.replace(amendment, past=Past(viewer, event.place))

        def planned(keep_later: bool) -> Plan:
            def save(amendment: Amendment) -> Done:
                return record(self._context_to_save(replay, amendment, explained=keep_later), action, sent)

            later = obstacles.in_the_way(event, amendment, wrote, keep_later=keep_later, whose=whose)
            # If the corrected attack still hits, `keep_later` undoes its defence only with the keeper's consent.
            answers_go = not (keep_later and replay.requests)
            return Plan(viewer, event, later, amendment, again, save, planned, answers_go=answers_go)

        return planned(keep_later)

    def _hit_to_withdraw(self, replay: ActionContext) -> Request | None:
        """The hit that the old result left waiting. None if it still hits and its defence still fits: both stay."""
        place, events = self.event.place, self.viewer.campaign.events
        versions = [place, *events.filter(revises=place, undone=False).values_list("seq", flat=True)]
        hit = self.viewer.campaign.requests.filter(seq__in=versions).order_by("seq").last()
        if hit and replay.requests and (defence := events.filter(seq__gt=hit.seq, answers=hit, undone=False).last()):
            avoided = self.rules.was_avoided(defence.details.parts[0].results)
            if avoided or hit.inputs == replay.requests[0].inputs:
                replay.requests.clear()
                replay.play.steps[:] = [step for step in replay.play.steps if step.key != self.rules.hit_waits]
                return None
        return hit

    def _viewer_back_then(self, past: Past) -> Viewer:
        """The keeper's view of the campaign just before the event. Its records are copies, and are never saved."""
        place, today = self.event.place, self.viewer.roster
        campaign = copy(self.viewer.campaign)
        moment = {"clock": self.original.clock, "scene": self.original.scene}
        # Undoing a change of the rulebook rewinds no sheet, so those of that time fit only the rulebook of that time.
        rulebook = {"house_rules": past.campaign.as_stored(place)["house_rules"]}
        campaign.assign(past.campaign.before(place) | moment | rulebook)
        roster = Roster(campaign)
        roster.requests = []  # no request blocked the original roll, so none may block the replay
        today.fetch(part.id for part in self.parts)
        for part in self.parts:
            seat = copy(today.seats[part.id])
            seat.character = copy(seat.character)
            seat.assign(_as_played(past, (Seat.KIND, part.id), place))
            roster.keep([seat])
        if self.event.cites_id:
            cited = past[Event.KIND, self.event.cites_id]
            roster.events[self.event.cites_id] = copy(cited.record)  # type: ignore[assignment]
            roster.events[self.event.cites_id].assign(cited.before(place))
        return Viewer(self.viewer.member, roster)

    def _prepare(self, context: ActionContext) -> None:
        event, play = self.event, context.play
        # Any further die falls the same way each time, so that a preview of the correction shows what will happen.
        seed = salted_hmac("correction", f"{event.pk} {event.created.timestamp()}", algorithm="sha256").digest()
        context.audience = event.audience
        play.dice, play.by_keeper = SameDice(Random(seed), self._rolls()), self.original.details.by_keeper
        play.world = replace(play.world, event=event.place)
        for part in self.parts:
            actor, chosen = context.actor(context.viewer.roster.seats[part.id]), part.id == self.character
            actor.rulings = rulings_in(part.results) | (self.ruling if chosen else {})
            if not self.leave_out:
                self.rules.before_replay(actor, part.results)
            if chosen and self.adjust:
                self.adjust(actor)

    def _rolls(self) -> list[list[Roll]]:
        """The dice to use again: this result's, then those of each version before it."""
        event, rolls = self.event, self.event.details.rolls
        if self.dice_kept is not None:
            dropped = [index for index, roll in enumerate(rolls) if roll.whose == self.character][self.dice_kept :]
            return [[roll for index, roll in enumerate(rolls) if index not in dropped]]
        if not event.revises:
            return [rolls]
        between = self.viewer.campaign.events.filter(revises=event.place, undone=False, seq__lt=event.seq)
        return [version.details.rolls for version in (event, *between.order_by("-seq"), self.original)]

    def _difference(self, past: Past, replay: ActionContext, hit: Request | None) -> Difference:
        """The difference between the state just after the old result and the state just after the new one."""
        place, played = self.event.place, dict[Key, list[Shift]]()
        for change in replay.changes():
            shift = Shift(change.path, plain(change.before), plain(change.after))
            played.setdefault((change.kind, change.record), []).append(shift)
        found = {(Request.KIND, hit.pk): [Shift("open", True, False)]} if hit else {}

        keys = [*played, *((Seat.KIND, part.id) for part in self.parts)]
        keys += [(Event.KIND, self.event.cites_id)] if self.event.cites_id else []
        keys += [] if self.group else [(Campaign.KIND, self.viewer.campaign.pk)]
        for key in dict.fromkeys(keys):
            before, was = past[key].before(place), past[key].after(place)
            becomes = carrying.carried(past.rules, before, played.get(key, []), place, touched=lambda shift: False)
            found[key] = [it for it in differences(was, becomes) if key[0] != Campaign.KIND or it.path != "clock"]
        for part in self.parts:
            replaced = Shift(f"marks/{part.id}", None, {"replaced": True})
            found.setdefault((Event.KIND, self.event.pk), []).append(replaced)
        return {key: shifts for key, shifts in found.items() if shifts}

    def _context_to_save(self, replay: ActionContext, amendment: Amendment, *, explained: bool) -> ActionContext:
        """A context that has the replay's dice and steps, and writes to today's records."""
        context = ActionContext(self.viewer, self.seat, replay.play.dice)
        context.audience, context.cites, context.revised = replay.audience, replay.cites, self.event
        context.requests, play = replay.requests, context.play
        play.rolls, play.steps, play.result = replay.play.rolls, replay.play.steps, replay.play.result
        play.by_keeper = replay.play.by_keeper
        for seat_id, actor in replay.actors.items():
            context.actor(self.viewer.roster.seats[seat_id]).results = actor.results
        amendment.write(context)
        if explained:
            carried_figures.explain(context)
        return context


def _as_played(past: Past, key: Key, place: int) -> Document:
    """A character just before event `place`, clamped, since earlier corrections may have put figures out of bounds."""
    document = past[key].before(place)
    moved = [shift.path for shift in differences(past[key].as_stored(place), document)]
    for path, value in courses.as_played(past, key, place).items():
        document = with_value(document, path, value)
    return carrying.bounded(past.rules, document, moved) if moved else document


def overrulable(event: Event) -> dict[int, list[str]]:
    """By character: the parts of its result that the keeper can rule on."""
    if event.undone or event.imported or not actions.in_log(event.action).overrulable:
        return {}
    parts = (part for part in event.details.parts if not event.replaced(part.id))
    found = {part.id: [key for result in part.results for key in result.overrulable] for part in parts}
    return {key: keys for key, keys in found.items() if keys}


def of_a_group(event: Event) -> bool:
    """Whether this is a group event, or a correction of one character's part in one."""
    original = event.campaign.events.get(seq=event.revises) if event.revises else event
    return original.character_id is None


def overrule(
    viewer: Viewer,
    event: Event,
    *,
    keep_later: bool,
    character: int | None = None,
    leave_out: bool = False,
    **ruling: Any,
) -> Plan:
    """Replace one character's result with the keeper's ruling, and recompute everything that follows from it."""
    viewer.require_keeper("overrule a result")
    open_to = overrulable(event)
    character = character or next(iter(open_to), event.character_id or 0)
    if event.replaced(character):
        raise ValidationError({"character": ["That result was corrected already. Overrule the correction."]})
    if character not in open_to:
        raise ValidationError({"character": ["This event has no result of theirs to overrule."]})
    if unfit := ruling.keys() - open_to[character]:
        raise ValidationError({key: ["This result has no such part."] for key in unfit})
    if leave_out and not of_a_group(event):
        raise ValidationError({"leave_out": ["This is not a group's event: undo it."]})
    if not (ruling or leave_out):
        raise ValidationError({"detail": ["Say what the result should be."]})
    correction = Correction(viewer, event, character, {} if leave_out else ruling, leave_out=leave_out)
    return correction.plan(keep_later=keep_later)
