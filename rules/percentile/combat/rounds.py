"""Joining a fight, leaving it, and the turn of the round."""

from msgspec.structs import replace

from rules.core.fight import Combatant, Fight, Guard, TallyKey
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.percentile.combat import turns, weapons
from rules.percentile.sanity import states
from rules.percentile.sanity.mind import State
from rules.storyteller import health

MOST_COMBATANTS = 60
ROUNDS_KEPT = 10  # longer than the slowest gun takes


def join(actor: Actor, *, guard: Guard = "none", surprised: bool = False, guns_drawn: bool = False) -> None:
    fight, key = actor.play.fight, str(actor.id)
    if not fight.round:
        raise Refusal("There is no fight to join.")
    guns = [weapon.name for weapon in actor.sheet.weapons.values() if weapons.is_firearm(weapon) and not weapon.dropped]
    gun = guns[0] if guns and guns_drawn else ""
    combatant = Combatant(guard, surprised_in=fight.round if surprised else 0, holding=gun)
    actor.play.fight = replace(fight, combatants=fight.combatants | {key: combatant})
    if actor.world.storyteller:
        roll_initiative(actor)


def roll_initiative(actor: Actor) -> None:
    """W17."""
    turns.require_fight(actor)
    sheet = actor.sheet
    rating = sheet.attributes.get("dexterity", 0) + sheet.attributes.get("wits", 0)
    penalty = health.penalty(sheet.damage) or 0
    roll = actor.throw(10, "initiative")
    turns.take_stance(actor, initiative=roll + rating - penalty)
    actor.say("fight.initiative", roll=roll, rating=rating, penalty=penalty, total=roll + rating - penalty)


def leave(actor: Actor) -> None:
    fight = turns.require_fight(actor)
    others = {key: each for key, each in fight.combatants.items() if key != str(actor.id)}
    actor.play.fight = replace(fight, combatants=others)
    actor.say("fight.leaves")


def next_round(fight: Fight) -> Fight:
    """Earlier rounds are kept for hits that still wait and for slow guns. The oldest say only what is in hand."""
    hands = {key.character: key for key, tally in fight.entries if tally.holding is not None}
    old = {key for key, _ in fight.entries if key.round <= fight.round - ROUNDS_KEPT} - set(hands.values())
    tallies = {key: tally for key, tally in fight.tallies.items() if TallyKey.parse(key) not in old}
    return replace(fight, round=fight.round + 1, tallies=tallies)


def set_surprise(actor: Actor, surprised: bool) -> None:
    """Survival may shrug surprise off (T13). All else is the keeper's word."""
    fight = turns.require_fight(actor)
    if not actor.play.by_keeper and (surprised or states.state(actor.sheet, actor.world) != State.SURVIVAL):
        raise Refusal("Only the keeper, or a mind in Survival, can change that.", "surprised")
    turns.take_stance(actor, surprised_in=fight.round if surprised else 0)
    actor.say("fight.surprised" if surprised else "fight.not_surprised")
