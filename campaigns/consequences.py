"""What follows from an event, whichever action it was: a roll, an edit by hand, or a correction."""

import msgspec

from campaigns import allowance, private_notes, removals
from campaigns.models import Change, Seat
from campaigns.roster import seats_of
from campaigns.turn import Turn
from rules import effects, injury, moving
from rules.combat import order
from rules.combat.fight import Fight
from rules.play import Step
from rules.sheet import Effect, Sheet
from rules.world import World


def follow(turn: Turn) -> None:
    allowance.check(turn)
    private_notes.follow(turn)
    removals.follow(turn)
    after, before = turn.after(turn.campaign), turn.campaign.world
    world = msgspec.structs.replace(before, now=after["clock"], scene=after["scene"]) if after else before
    for seat_id, actor in turn.actors.items():
        if actor.sheet.hp != turn.viewer.roster.seats[seat_id].sheet.hp:
            injury.watch_the_dying(actor)
    _loosen_holds(turn, world)
    if world.now < before.now:
        _put_the_clock_back(turn, world.now)
    elif not world.storyteller:
        _tell_of_the_dying(turn, before, world)


def _ever_under(turn: Turn, effect: str) -> list[Seat]:
    """The log is indexed, and the sheets are not."""
    seats = turn.campaign.seats.filter(deleted=False).exclude(status=Seat.Status.DEAD)
    changes = Change.objects.filter(kind=Seat.KIND, record__in=seats.values("pk"), path=f"effects/{effect}")
    turn.viewer.roster.fetch(ids := set(changes.values_list("record", flat=True)))
    return [turn.viewer.roster.seats[seat_id] for seat_id in sorted(ids)]


def _actors_and(turn: Turn, others: list[Seat]) -> list[Seat]:
    return list({seat.pk: seat for seat in (*map(turn.viewer.roster.seats.__getitem__, turn.actors), *others)}.values())


def _sheet(turn: Turn, seat: Seat) -> Sheet:
    """As the event leaves it."""
    if seat.pk in turn.actors:
        return turn.actors[seat.pk].sheet
    return msgspec.convert(after, Sheet) if (after := turn.after(seat)) else seat.sheet


def _loosen_holds(turn: Turn, world: World) -> None:
    """A hold ends when the holder is down or gone, or when either of the two is no longer in the fight (C13)."""

    def out(seat: Seat) -> bool:
        after = turn.after(seat) or vars(seat)
        gone = after["deleted"] or after["status"] == Seat.Status.DEAD
        return gone or not order.can_act(_sheet(turn, seat), world)

    def fighting(fight: Fight) -> set[int]:
        return set(map(int, fight.combatants)) if fight.round else set()

    if world.storyteller:
        return
    left = fighting(turn.campaign.fight) - fighting(turn.play.fight)
    anyone = left or any(out(seat) for seat in _actors_and(turn, []))
    for seat in _actors_and(turn, _ever_under(turn, "held") if anyone else []):
        hold = effects.find(_sheet(turn, seat), "held", world)
        holder = hold and turn.viewer.roster.get(hold.amount)
        if hold and (seat.pk in left or hold.amount in left or (holder and out(holder))):
            sheet, actor = _sheet(turn, seat), turn.actor(seat)
            actor.sheet = sheet
            effects.end(actor, "held")
            actor.say("blow.let_go")


def _put_the_clock_back(turn: Turn, now: int) -> None:
    """T21. The characters take no part in the event, so it does not name them."""
    for seat in turn.viewer.roster.keep(seats_of(turn.campaign.pk)):
        sheet = _dated(seat, _sheet(turn, seat), now)
        if (moved := moving.put_back(sheet, now)) == sheet:
            continue
        if seat.pk in turn.actors:
            turn.actors[seat.pk].sheet = moved
        else:
            turn.set(seat, **msgspec.to_builtins(moved))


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


def _tell_of_the_dying(turn: Turn, before: World, world: World) -> None:
    for seat in _actors_and(turn, _ever_under(turn, "dying") if world != before else []):
        if injury.out_of_time(_sheet(turn, seat), world) and not injury.out_of_time(seat.sheet, before):
            turn.play.steps.append(Step("fight.out_of_time", {"name": str(seat)}, None, "keeper"))
