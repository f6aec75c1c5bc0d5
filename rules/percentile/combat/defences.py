"""Dodging and parrying: what a target may do about a blow, and the roll (C7, C12)."""

from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace

from rules.core import effects, turns
from rules.core.fight import Guard
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Extra, Weapon, plain
from rules.core.world import World
from rules.percentile.combat import attacks, spending, styles, weapons
from rules.percentile.results import Fate, Harm
from rules.percentile.sanity import states
from rules.percentile.sanity.mind import State
from rules.percentile.skills.chance import Chance, of_skill
from rules.percentile.skills.rolls import attempt

GUARDS: dict[Guard, str] = {
    "none": "Take it",
    "ask": "Ask",
    "dodge": "Dodge",
    "parry": "Parry",
    "riposte": "Parry and riposte",
    "combination": "Combination",
}


def guard_label(guard: Guard, world: World) -> str:
    return world.rulebook.present_name("Dodge") if guard == "dodge" else GUARDS[guard]


def guards_played(world: World) -> dict[str, str]:
    unplayed = {"off": ("riposte", "combination"), "basic": ("combination",), "extras": ()}[world.options.martial_arts]
    return {guard: guard_label(guard, world) for guard in GUARDS if guard not in unplayed}


@dataclass(frozen=True)
class Defence:
    """A defence that has been validated but not yet rolled."""

    guard: Guard = "none"
    surge: bool = False
    chance: Chance | None = None
    blocks: int = 1
    parry_with: Weapon | None = None
    counter: Weapon | None = None  # the attack that a successful parry brings
    combination: Extra | None = None


def prepare(
    target: Actor,
    kind: str,
    *,
    defence: Guard = "none",
    parry_with: str = "",
    blocks: int = 1,
    combination: str = "",
    surge: bool = False,
) -> Defence:
    if surge and states.state(target.sheet, target.world) != State.IMBALANCE:
        raise Refusal("Only an Imbalanced character adds Disorder to CON.", "surge")
    if defence in ("none", "ask"):
        return Defence(defence if defence == "ask" and allowed(target, kind) else "none", surge)
    if not target.world.ruleset.can_act(target.sheet, target.world):
        raise Refusal("They are down, and cannot defend themselves.", "defence")
    if defence == "dodge":
        return Defence(defence, surge, _dodge(target, kind))
    if kind in ("bullet", "thrown"):
        raise Refusal("Only a hand-to-hand attack can be parried.", "defence")
    blocks = _blocks(target, blocks)
    weapon, chance = _parry(target, kind, parry_with)
    ready = Defence(defence, surge, chance.divided("for blocking more than once", blocks), blocks, weapon)
    if defence == "parry":
        return ready
    ready = _riposte(target, ready) if defence == "riposte" else _combination(target, ready, combination)
    attacks.require_usable(target, ready.counter or weapon)
    return ready


def _dodge(target: Actor, kind: str) -> Chance:
    sheet, world, tally = target.sheet, target.world, turns.tally(target)
    limits = {
        "Whoever has attacked this round cannot dodge in it.": tally.attacked,
        "Only the first bullet of a round can be dodged.": kind == "bullet" and tally.dodged_a_bullet,
        "Nobody dodges while held or on the ground.": any(
            effects.find(sheet, e, world) for e in ("held", "knocked_down")
        ),
    }
    for limit in (limit for limit, holds in limits.items() if holds):
        turns.refuse_unless_keeper(target, limit, "defence")
    return of_skill(sheet, "Dodge", world)


def _blocks(target: Actor, blocks: int) -> int:
    sheet, world, tally = target.sheet, target.world, turns.tally(target)
    if blocks > styles.tries(sheet, world, "Double Block"):
        raise Refusal("That many blocks take more Double Block.", "blocks")
    declared = turns.stance(target).guard in ("parry", "riposte", "combination")
    if turns.fight_of(target) and not declared and not styles.is_artist(sheet, world):
        turns.refuse_unless_keeper(target, "Only a martial artist parries without having declared it.", "defence")
    if tally.parries >= tally.blocks:
        turns.refuse_unless_keeper(target, "This round's parry has been used.", "defence")
    return tally.blocks if tally.parries else blocks


def _parry(target: Actor, kind: str, name: str) -> tuple[Weapon, Chance]:
    """With the weapon that is named, or else with whatever has the best chance."""
    sheet, world = target.sheet, target.world
    trained = bool(styles.known(sheet, world, "Block Weapon"))
    ways = {}
    for weapon in [weapons.require(sheet, name, world, "parry_with")] if name else weapons.carried(sheet, world):
        bare, skill = weapons.bare_handed(weapon, world), weapons.skill_of(weapon)
        is_head = weapons.usual_skill(weapon, world) == "Head Butt"
        if weapon.range or weapon.dropped or is_head or (bare and kind != "hands" and not trained):
            continue
        halved = 2 if bare and kind == "large" else 1
        ways[weapon] = of_skill(sheet, skill, world).divided("bare-handed against a long weapon", halved)
    if not ways:
        raise Refusal("They have nothing to parry that with. Bare hands need Block Weapon.", "defence")
    return max(ways.items(), key=lambda way: way[1].value)


def _riposte(target: Actor, parry: Defence) -> Defence:
    if not styles.is_artist(target.sheet, target.world):
        raise Refusal("Only a martial artist ripostes.", "defence")
    assert parry.parry_with
    spent = turns.fight_of(target) and not (spending.slots_for(target) or attacks.follow_up(target, parry.parry_with))
    if spent or turns.tally(target).dodged:
        turns.refuse_unless_keeper(target, "There is no attack left for a riposte this round.", "defence")
    return replace(parry, counter=parry.parry_with)


def _combination(target: Actor, parry: Defence, move: str) -> Defence:
    for extra in styles.known(target.sheet, target.world, "Combination"):
        weapon = weapons.named(target.sheet, extra.attack, target.world)
        if weapon and not weapon.dropped and plain(move) in ("", plain(extra.move), plain(extra.attack)):
            return replace(parry, counter=weapon, combination=extra)
    raise Refusal("They know no such Combination.", "defence")


def _as_a_player(target: Actor) -> Actor:
    """A copy without the keeper's override, so that the round's limits apply whoever is asking."""
    trial = copy(target)
    trial.play = replace(target.play, by_keeper=False)
    return trial


def _if_allowed(target: Actor, kind: str, guard: Guard, blocks: int = 1, combination: str = "") -> Defence | None:
    with suppress(Refusal):
        return prepare(_as_a_player(target), kind, defence=guard, blocks=blocks, combination=combination)
    return None


def why_none(target: Actor, kind: str) -> str:
    """What stands in the way of a dodge, and of a parry."""
    reasons = {}
    for guard in "dodge", "parry":
        try:
            prepare(_as_a_player(target), kind, defence=guard)
        except Refusal as refusal:
            reasons[refusal.limit if isinstance(refusal, turns.OverLimit) else str(refusal)] = True
    return " ".join(reasons)


def allowed(target: Actor, kind: str) -> list[Defence]:
    sheet, world = target.sheet, target.world
    most = 1 if turns.tally(target).parries else styles.tries(sheet, world, "Double Block")
    moves = [extra.move or extra.attack for extra in styles.known(sheet, world, "Combination")]
    found = [
        _if_allowed(target, kind, "dodge"),
        *(_if_allowed(target, kind, "parry", blocks) for blocks in range(1, most + 1)),
        _if_allowed(target, kind, "riposte"),
        *(_if_allowed(target, kind, "combination", combination=move) for move in moves),
    ]
    return [defence for defence in found if defence and defence.chance and defence.chance.value]


def standing(target: Actor, kind: str) -> Defence:
    """The target's preset defence. If it is impossible, a riposte or Combination tries a parry; else ask them."""
    stance = turns.stance(target)
    surge = stance.surge and states.state(target.sheet, target.world) == State.IMBALANCE
    found = _if_allowed(target, kind, stance.guard, stance.blocks)
    if not found and stance.guard != "dodge":
        found = _if_allowed(target, kind, "parry", stance.blocks)
    return replace(found or prepare(target, kind, defence="ask"), surge=surge)


def avoids(target: Actor, kind: str, defence: Defence) -> bool:
    if not defence.chance:
        return False
    if dodging := defence.guard == "dodge":
        turns.note(target, dodged=True, dodged_a_bullet=kind == "bullet")
    else:
        assert defence.parry_with
        turns.note(target, parries=1, blocks=defence.blocks)
        attacks.wield(target, defence.parry_with)
    if avoided := attempt(target, defence.chance).succeeded:
        target.say("blow.dodged" if dodging else "blow.parried", "table")
        target.report(Harm(damage=0, fate=Fate.DODGED if dodging else Fate.PARRIED))
    return avoided
