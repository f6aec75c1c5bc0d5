"""What follows from any event: someone starts or stops dying, a hold ends, or help comes too late."""

from rules.core import effects
from rules.core.aftermath import Aftermath
from rules.core.fight import Fight
from rules.percentile import injury


def follow(event: Aftermath) -> None:
    for character in event.involved():
        if (actor := event.actor(character)).sheet.hp != event.sheet_before(character).hp:
            injury.watch_the_dying(actor)
    _loosen_holds(event)
    if event.world.now >= event.world_before.now:
        _tell_of_the_dying(event)


def _loosen_holds(event: Aftermath) -> None:
    """A hold ends when the holder is down or gone, or when either of the two is no longer in the fight (C13)."""
    world = event.world

    def is_out(character: int) -> bool:
        return event.is_dead_or_deleted(character) or not world.ruleset.can_act(event.sheet(character), world)

    def fighting(fight: Fight) -> set[int]:
        return set(map(int, fight.combatants)) if fight.round else set()

    left = fighting(event.fight_before) - fighting(event.fight)
    anyone = left or any(map(is_out, event.involved()))
    for character in event.involved(or_ever_under="held" if anyone else None):
        sheet = event.sheet(character)
        if not (hold := effects.find(sheet, "held", world)):
            continue
        holder = hold.amount
        if character in left or holder in left or (event.exists(holder) and is_out(holder)):
            actor = event.actor(character)
            actor.sheet = sheet
            effects.end(actor, "held")
            actor.say("blow.let_go")


def _tell_of_the_dying(event: Aftermath) -> None:
    before, world = event.world_before, event.world
    for character in event.involved(or_ever_under="dying" if world != before else None):
        was = event.sheet_before(character)
        if injury.out_of_time(event.sheet(character), world) and not injury.out_of_time(was, before):
            event.tell_keepers("fight.out_of_time", name=was.name)
