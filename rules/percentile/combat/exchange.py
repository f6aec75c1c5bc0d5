"""An attack from end to end: the attacker's dice, the target's defence, the blow, and any counter."""

from typing import Any

from rules.core import turns
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.results import find_or_blank
from rules.percentile.combat import attacks, blows, defences, weapons
from rules.percentile.combat.blows import Blow
from rules.percentile.combat.defences import Defence
from rules.percentile.results import Check, Counterattack, Harm

DEFENDING = ("defence", "parry_with", "blocks", "combination", "surge")


def attack(
    attacker: Actor, *, weapon: str, target: Actor, strikes: int = 1, targets: int = 1, **how: Any
) -> Blow | None:
    """Play an attack. Returns the blow if the target has yet to choose a defence, and otherwise None."""
    if target is attacker:
        raise Refusal("It takes two to fight.", "target")
    chosen = {key: how.pop(key) for key in DEFENDING if key in how}
    wielded = weapons.require(attacker.sheet, weapon, attacker.world)
    if waiting := attacks.follow_up(attacker, wielded):
        strikes = waiting.strikes
    swing = attacks.prepare(attacker, target, wielded, strikes=strikes, **how)
    if targets > 1 and swing.shots == 1:
        raise Refusal("Only a burst is swept over several targets.", "targets")
    defence = _defence(target, weapons.kind(wielded, attacker.world), chosen)
    attacker.play.settled["strikes"] = strikes
    attacks.spend(attacker, target, wielded, strikes, shots=swing.shots, targets=targets)
    blow = attacks.strike(attacker, target, swing)
    if blow and defence.guard == "ask":
        target.say("blow.waits", "table")
        return blow
    if blow:
        if defence.guard == "none" and "defence" not in chosen and turns.stance(target).guard != "none":
            target.say("blow.undefended", why=defences.why_none(target, blow.kind))
        _meet(target, attacker, blow, defence)
    return None


def defend(target: Actor, *, blow: Blow, attacker: Actor | None, **chosen: Any) -> None:
    surge = defences.standing(target, blow.kind).surge
    _meet(target, attacker, blow, _defence(target, blow.kind, {"defence": "none", "surge": surge, **chosen}))


def _defence(target: Actor, kind: str, chosen: dict[str, Any]) -> Defence:
    standing = defences.standing(target, kind)
    usual: dict[str, Any] = {"defence": standing.guard, "blocks": turns.stance(target).blocks, "surge": standing.surge}
    defence = defences.prepare(target, kind, **usual | chosen) if chosen else standing
    target.play.settled |= {"defence": defence.guard, "blocks": defence.blocks, "surge": defence.surge}
    return defence


def _meet(target: Actor, attacker: Actor | None, blow: Blow, defence: Defence) -> None:
    if not defences.avoids(target, blow.kind, defence):
        blows.land(target, blow, by=attacker, surge=defence.surge)
    elif blow.more:
        target.say("burst.rest", "table")
        blows.land(target, Blow(blow.more[0], blow.kind, more=blow.more[1:]), by=attacker, surge=defence.surge)
    elif defence.counter and attacker:
        _counter(target, attacker, defence)


def _counter(defender: Actor, attacker: Actor, defence: Defence) -> None:
    """A counter-attack, which allows no defence (C12). The event's main results stay the attack's and the parry's."""
    assert defence.counter
    headlines = list(defender.results), list(attacker.results)
    defender.say("attack.combination" if defence.combination else "attack.riposte", "table")
    waiting = None if defence.combination else attacks.follow_up(defender, defence.counter)
    swing = attacks.prepare(defender, attacker, defence.counter, strikes=waiting.strikes if waiting else 1)
    if not defence.combination:
        attacks.spend(defender, attacker, defence.counter, 1)
    if blow := attacks.strike(defender, attacker, swing):
        blows.land(attacker, blow, by=defender, surge=defences.standing(attacker, blow.kind).surge)
    outcome, suffered = find_or_blank(defender.results, Check).outcome, find_or_blank(attacker.results, Harm)
    defender.results, attacker.results = headlines
    defender.report(Counterattack(counter=outcome))
    if blow:
        attacker.report(Harm(fate=suffered.fate, health=suffered.health))
        attacker.report(Counterattack(countered=suffered.damage))
