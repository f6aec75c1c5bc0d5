"""The attacker's half of an exchange: the chance, the D100 and the damage dice."""

from dataclasses import dataclass
from typing import Any

import msgspec

from rules.core import effects, turns
from rules.core.fight import Slot
from rules.core.formulas import Formula
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet, Weapon
from rules.core.world import World
from rules.percentile import figures
from rules.percentile.combat import bursts, spending, styles, weapons
from rules.percentile.combat.blows import Blow, in_hand, is_held_by
from rules.percentile.combat.limbs import Limb
from rules.percentile.results import Attack
from rules.percentile.skills.chance import Chance, Outcome, of_skill
from rules.percentile.skills.checks import in_the_circumstances
from rules.percentile.skills.rolls import attempt, tick

AIMS = {"torso": 1, "head": 2, "death": 5, "limb": 2}  # what each divides the chance by
SHOTS = {"torso": "a shot", "head": "a head shot", "death": "a death shot", "arm": "an arm shot", "leg": "a leg shot"}
FARTHEST = 4  # times the weapon's range


@dataclass(frozen=True)
class Swing:
    """An attack that the rules allow, not yet rolled."""

    weapon: Weapon
    chance: Chance
    damage: Formula
    manoeuvre: str
    aim: str
    limb: Limb
    art: Chance | None  # the Martial Arts chance: an attack roll within it too doubles the damage dice
    shots: int = 1  # more than one is a burst


def manoeuvres(sheet: Sheet, world: World, weapon: Weapon) -> dict[str, str]:
    artist, bare = styles.is_artist(sheet, world) and not weapon.range, weapons.bare_handed(weapon, world)
    throws = world.options.martial_arts == "basic" or styles.known(sheet, world, "Bar/Throw/Sweep")
    deadly = [extra for extra in styles.known(sheet, world, "Deadly Strike") if extra.attack == weapon.name]
    allowed = {
        "strike": "Hold, or squeeze" if weapons.grapples(weapon, world) else "Harm",
        "knock-out": not weapon.impales and not weapon.is_firearm and "Knock out",
        "throw": artist and bare and throws and "Bar, throw or sweep",
        "disarm": artist and "Disarm",
        "deadly-strike": deadly and (deadly[0].move or "Deadly strike"),
    }
    return {key: label for key, label in allowed.items() if isinstance(label, str)}


def prepare(
    attacker: Actor,
    target: Actor,
    weapon: Weapon,
    *,
    manoeuvre: str = "strike",
    aim: str = "torso",
    limb: Limb = "arm",
    yards: int | None = None,
    strikes: int = 1,
    expected: bool = False,
    burst: int = 1,
    **circumstances: Any,
) -> Swing:
    sheet, world = attacker.sheet, attacker.world
    require_usable(attacker, weapon)
    if manoeuvre not in manoeuvres(sheet, world, weapon):
        raise Refusal(f"This character cannot do that with {weapon.name}.", "manoeuvre")
    if aim != "torso" and (not weapon.range or manoeuvre != "strike"):
        raise Refusal("Only a shot or a throw that means harm can be aimed.", "aim")
    if strikes > (1 if weapon.range else styles.tries(sheet, world, "Double Strike")):
        raise Refusal("That many strikes take more Double Strike, and a hand-to-hand attack.", "strikes")

    chance, art = of_skill(sheet, weapons.skill_of(weapon), world), _art(attacker, weapon, manoeuvre)
    if burst > 1:
        bursts.require_possible(weapon, burst, aim, manoeuvre)
        chance = bursts.with_bonus(chance, burst)
    if manoeuvre in ("throw", "disarm"):
        taught = styles.known(sheet, world, "Bar/Throw/Sweep") if manoeuvre == "throw" else []
        chance = min(chance, styles.chance(sheet, world, taught[0].style if taught else None), key=lambda c: c.value)
    if manoeuvre == "disarm":
        chance = chance.divided("bare-handed against a serious weapon", _disarming(weapon, target))
    chance, damage = _at_range(attacker, weapon, chance, yards)
    damage = attacker.filled(damage)
    divisors = {
        f"for {SHOTS[limb if aim == 'limb' else aim]}": AIMS[aim],
        "for striking more than once": strikes,
        "since it is expected": 2 if expected and manoeuvre == "deadly-strike" else 1,
    }
    for label, divisor in divisors.items():
        chance = chance.divided(label, divisor)
    chance = msgspec.structs.replace(chance, malfunction=weapon.malfunction) if weapon.holds else chance
    chance = in_the_circumstances(attacker, chance, **circumstances)
    return Swing(weapon, chance, damage, manoeuvre, aim, limb, art, burst)


def require_usable(attacker: Actor, weapon: Weapon) -> None:
    troubles = {
        f"{weapon.name} has been dropped. Picking it up takes an action.": weapon.dropped,
        f"{weapon.name} is jammed. Clearing it takes an action and a roll.": weapon.jammed,
        f"{weapon.name} is empty. Reloading takes an action.": weapon.holds and not weapon.loaded,
    }
    for trouble in (trouble for trouble, holds in troubles.items() if holds):
        raise Refusal(trouble, "weapon")
    if not weapon.range and effects.find(attacker.sheet, "knocked_down", attacker.world):
        turns.refuse_unless_keeper(attacker, "This character is on the ground, and must get up to fight hand to hand.")


def _art(attacker: Actor, weapon: Weapon, manoeuvre: str) -> Chance | None:
    """C6: with Extras only a Deadly Strike doubles. Without them any bare-handed blow can."""
    sheet, world = attacker.sheet, attacker.world
    if manoeuvre == "deadly-strike":
        style = next(e.style for e in styles.known(sheet, world, "Deadly Strike") if e.attack == weapon.name)
        return styles.chance(sheet, world, style)
    doubles = world.options.martial_arts != "extras" and manoeuvre in ("strike", "knock-out")
    return styles.chance(sheet, world) if doubles and weapons.bare_handed(weapon, world) else None


def _disarming(weapon: Weapon, target: Actor) -> int:
    """The divisor of a disarm's chance: 2 if bare-handed against a weapon that is not small (C5)."""
    theirs = in_hand(target)
    if not theirs and target.open:
        raise Refusal("They hold nothing to take away.", "manoeuvre")
    return 2 if theirs and not theirs.small and weapons.bare_handed(weapon, target.world) else 1


def point_blank(sheet: Sheet) -> int:
    """DEX in feet, as whole yards."""
    return (figures.characteristic(sheet, "dex") or 0) // 3


def _at_range(attacker: Actor, weapon: Weapon, chance: Chance, yards: int | None) -> tuple[Chance, Formula]:
    bands, damages = weapons.ranges(weapon.range), weapons.damages(weapon.damage)
    if yards is None or not bands:
        return chance, damages[0]
    times = -(-yards // bands[-1])
    if times > FARTHEST:
        raise Refusal(f"{weapon.name} reaches {FARTHEST * bands[-1]} yards at most.", "yards")
    if weapon.is_firearm and yards <= point_blank(attacker.sheet):
        chance = chance.doubled("at point-blank range")
    band = sum(yards > limit for limit in bands)
    return chance.divided(f"at {yards} yards", 2 ** max(0, times - 1)), damages[min(band, len(damages) - 1)]


def follow_up(attacker: Actor, weapon: Weapon) -> Slot | None:
    """The next unused slot of a Double Strike, if any. A hand-to-hand attack must use it, at the divided chance."""
    return None if weapon.range else next((slot for slot in turns.left(attacker) if slot.strikes > 1), None)


def spend(attacker: Actor, target: Actor, weapon: Weapon, strikes: int, *, shots: int = 1, targets: int = 1) -> None:
    if turns.tally(attacker).dodged:
        turns.refuse_unless_keeper(attacker, "Whoever has dodged this round cannot attack in it.")
    if shots > 1:
        bursts.spend(attacker, target, shots, targets)
    elif waiting := follow_up(attacker, weapon):
        turns.require_awake(attacker)
        turns.use(attacker, waiting)
    elif first := spending.spend(attacker, weapon):
        # C7: each further strike comes 1 DEX later.
        more = [Slot(f"s{first.id}.{n}", "strike", first.phase, first.dex - n, strikes) for n in range(1, strikes)]
        turns.note(attacker, strikes=tuple(more))
    turns.note(attacker, attacked=True, target=target.id, fired=weapons.rate(weapon.shots)[1] > 1)
    wield(attacker, weapon)


def wield(actor: Actor, weapon: Weapon) -> None:
    """To use a weapon draws it (C15)."""
    if not weapons.bare_handed(weapon, actor.world):
        turns.note(actor, holding=weapon.name)


def strike(attacker: Actor, target: Actor, swing: Swing) -> Blow | None:
    weapon = swing.weapon
    attacker.say(f"attack.{swing.manoeuvre}", "table", target=target.known_as)
    if swing.shots > 1:
        attacker.say("burst.fired", shots=swing.shots)
    outcome = attempt(attacker, swing.chance)
    roll = attacker.play.rolls[-1].value
    attacker.report(Attack(weapon.name, target.known_as, dealt=0))
    jammed = bool(weapon.holds) and outcome == Outcome.FUMBLE and roll >= weapon.malfunction
    fired = 1 if jammed else swing.shots
    if swing.shots > 1:
        attacker.report(Attack(shots=fired, hits=0))
    if weapon.holds:
        spent = msgspec.structs.replace(weapon, loaded=weapon.loaded - fired, jammed=jammed)
        attacker.sheet = weapons.with_weapon(attacker.sheet, spent)
        attacker.say("attack.jams" if jammed else "attack.fired", weapon=weapon.name, left=spent.loaded)
    if not outcome.succeeded:
        return None
    grapples = weapons.grapples(weapon, attacker.world) and swing.manoeuvre in ("strike", "knock-out")
    if grapples and not is_held_by(target, attacker):
        return Blow(0, "hands", "hold")  # C13
    hits = _hits(attacker, swing.shots)
    dealt = _damage(attacker, swing, roll, impales=weapon.impales and outcome == Outcome.CRITICAL)
    more = tuple(_damage(attacker, swing, roll, impales=False) for _ in range(hits - 1))
    attacker.report(Attack(dealt=dealt + sum(more)))
    manoeuvre = swing.limb if swing.aim == "limb" else swing.manoeuvre.removeprefix("deadly-")
    return Blow(dealt, weapons.kind(weapon, attacker.world), manoeuvre, more)


def _hits(attacker: Actor, shots: int) -> int:
    if shots == 1:
        return 1
    hits = attacker.throw(shots, "the shots that land")
    attacker.say("burst.landed", hits=hits, shots=shots)
    attacker.report(Attack(hits=hits))
    return hits


def _damage(attacker: Actor, swing: Swing, roll: int, *, impales: bool) -> int:
    """C3. Twice the dice for an impale or for Martial Arts; the damage bonus once; then the aim multiplies."""
    dice, times = swing.damage, {"head": 4 if impales else 2, "death": 5}.get(swing.aim, 1)
    if impales and times == 1:
        attacker.say("attack.impales")
        dice = Formula(dice.terms * 2)
    if swing.art and swing.art.skill and swing.art.outcome(roll, attacker.world).succeeded:
        attacker.say("attack.artful", style=swing.art.label, chance=swing.art.value)
        tick(attacker, swing.art.skill)
        dice = Formula(dice.terms * 2)
    total = max(0, attacker.roll(dice, "damage") + _bonus(attacker, swing.weapon))
    if times > 1:
        attacker.say(f"attack.{'impaled_' * (times == 4)}{swing.aim}", before=total, after=total * times)
    return total * times


def _bonus(attacker: Actor, weapon: Weapon) -> int:
    bonus = figures.damage_bonus(attacker.sheet)
    if weapon.bonus == "none" or bonus in (None, "0"):
        return 0
    rolled = attacker.roll(bonus[1:], "the damage bonus") // (2 if weapon.bonus == "half" else 1)
    signed = -rolled if bonus.startswith("-") else rolled
    attacker.say("attack.half_bonus" if weapon.bonus == "half" else "attack.bonus", bonus=signed)
    return signed
