"""What follows from an event, whichever action it was: a roll, an edit by hand, or a correction."""

import msgspec

from campaigns.engine.context import ActionContext
from campaigns.members import character_limit, private_notes, removals
from campaigns.models import Change, Seat
from campaigns.queries import seats_of
from rules.core import effects, moving
from rules.core.fight import Fight
from rules.core.play import Step
from rules.core.sheet import Effect, Sheet
from rules.core.world import World
from rules.percentile import injury
from rules.percentile.combat import order


def follow(context: ActionContext) -> None:
    character_limit.check(context)
    private_notes.follow(context)
    removals.follow(context)
    after, before = context.after(context.campaign), context.campaign.world
    world = msgspec.structs.replace(before, now=after["clock"], scene=after["scene"]) if after else before
    for seat_id, actor in context.actors.items():
        if actor.sheet.hp != context.viewer.roster.seats[seat_id].sheet.hp:
            injury.watch_the_dying(actor)
    _loosen_holds(context, world)
    if world.now < before.now:
        _put_the_clock_back(context, world.now)
    elif not world.storyteller:
        _tell_of_the_dying(context, before, world)


def _ever_under(context: ActionContext, effect: str) -> list[Seat]:
    """The log is indexed, and the sheets are not."""
    seats = context.campaign.seats.filter(deleted=False).exclude(status=Seat.Status.DEAD)
    changes = Change.objects.filter(kind=Seat.KIND, record__in=seats.values("pk"), path=f"effects/{effect}")
    context.viewer.roster.fetch(ids := set(changes.values_list("record", flat=True)))
    return [context.viewer.roster.seats[seat_id] for seat_id in sorted(ids)]


def _actors_and(context: ActionContext, others: list[Seat]) -> list[Seat]:
    return list(
        {seat.pk: seat for seat in (*map(context.viewer.roster.seats.__getitem__, context.actors), *others)}.values()
    )


def _sheet(context: ActionContext, seat: Seat) -> Sheet:
    """As the event leaves it."""
    if seat.pk in context.actors:
        return context.actors[seat.pk].sheet
    return msgspec.convert(after, Sheet) if (after := context.after(seat)) else seat.sheet


def _loosen_holds(context: ActionContext, world: World) -> None:
    """A hold ends when the holder is down or gone, or when either of the two is no longer in the fight (C13)."""

    def out(seat: Seat) -> bool:
        after = context.after(seat) or vars(seat)
        gone = after["deleted"] or after["status"] == Seat.Status.DEAD
        return gone or not order.can_act(_sheet(context, seat), world)

    def fighting(fight: Fight) -> set[int]:
        return set(map(int, fight.combatants)) if fight.round else set()

    if world.storyteller:
        return
    left = fighting(context.campaign.fight) - fighting(context.play.fight)
    anyone = left or any(out(seat) for seat in _actors_and(context, []))
    for seat in _actors_and(context, _ever_under(context, "held") if anyone else []):
        hold = effects.find(_sheet(context, seat), "held", world)
        holder = hold and context.viewer.roster.get(hold.amount)
        if hold and (seat.pk in left or hold.amount in left or (holder and out(holder))):
            sheet, actor = _sheet(context, seat), context.actor(seat)
            actor.sheet = sheet
            effects.end(actor, "held")
            actor.say("blow.let_go")


def _put_the_clock_back(context: ActionContext, now: int) -> None:
    """T21. The characters take no part in the event, so it does not name them."""
    for seat in context.viewer.roster.keep(seats_of(context.campaign.pk)):
        sheet = _dated(seat, _sheet(context, seat), now)
        if (moved := moving.put_back(sheet, now)) == sheet:
            continue
        if seat.pk in context.actors:
            context.actors[seat.pk].sheet = moved
        else:
            context.set(seat, **msgspec.to_builtins(moved))


def _dated(seat: Seat, sheet: Sheet, now: int) -> Sheet:
    """Release 0.1.0 did not store when an effect began, but its log has it."""

    def dated(field: str, key: str, effect: Effect) -> Effect:
        if effect.since is not None or effect.until is None or effect.until <= now:
            return effect
        paths = [f"{field}/{key}", f"{field}/{key}/until"]
        writes = Change.objects.filter(record=seat.pk, kind=Seat.KIND, path__in=paths, event__revises=None)
        since = writes.filter(event__undone=False).order_by("event").values_list("event__clock", flat=True).last()
        return msgspec.structs.replace(effect, since=since)

    fields = {
        field: {key: dated(field, key, effect) for key, effect in getattr(sheet, field).items()}
        for field in ("effects", "secret_effects")
    }
    return msgspec.structs.replace(sheet, **fields)


def _tell_of_the_dying(context: ActionContext, before: World, world: World) -> None:
    for seat in _actors_and(context, _ever_under(context, "dying") if world != before else []):
        if injury.out_of_time(_sheet(context, seat), world) and not injury.out_of_time(seat.sheet, before):
            context.play.steps.append(Step("fight.out_of_time", {"name": str(seat)}, None, "keeper"))
