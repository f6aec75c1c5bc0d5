"""What a hit does to its target: armour, wounds, knock-outs, throws, disarms and holds (C4, C13)."""

from dataclasses import dataclass

from msgspec.structs import replace

from rules.core import effects, turns
from rules.core.play import Actor
from rules.core.results import find_or_blank
from rules.core.sheet import Weapon
from rules.percentile import injury
from rules.percentile.combat import limbs, weapons
from rules.percentile.combat.contests import overcomes
from rules.percentile.results import Fate, Harm

KINDS = ("hands", "small", "large", "thrown", "bullet")
MANOEUVRES = ("strike", "knock-out", "throw", "disarm", "hold", "arm", "leg")
FATES = {  # the public result: if the target withstands the manoeuvre, and if not
    "throw": (Fate.STANDING, Fate.THROWN),
    "disarm": (Fate.ARMED, Fate.DISARMED),
    "arm": (Fate.HIT, Fate.ARM),
    "leg": (Fate.HIT, Fate.LEG),
}


@dataclass(frozen=True)
class Blow:
    """A hit not yet applied. It is self-contained, so it can be stored until the target chooses a defence."""

    damage: int
    kind: str = "large"
    manoeuvre: str = "strike"
    more: tuple[int, ...] = ()  # the damage of each further bullet of a burst


def in_hand(actor: Actor) -> Weapon | None:
    """The weapon in hand. Outside a fight that is not tracked, so it is the first one not dropped."""
    weapons_at_hand = [
        w for w in actor.sheet.weapons.values() if not w.dropped and not weapons.bare_handed(w, actor.world)
    ]
    fight = turns.fight_of(actor)
    return next((w for w in weapons_at_hand if not fight or w.name == fight.holding(actor.id)), None)


def is_held_by(target: Actor, holder: Actor) -> bool:
    hold = effects.find(target.sheet, "held", target.world)
    return bool(hold and hold.amount == holder.id)


def land(target: Actor, blow: Blow, *, by: Actor | None = None, surge: bool = False) -> None:
    """Each bullet of a burst is a wound of its own, and meets armour by itself (C20)."""
    taken = 0
    for place, damage in enumerate((blow.damage, *blow.more)):
        _land_one(target, Blow(damage, blow.kind, blow.manoeuvre), by, surge, last=place == len(blow.more))
        taken += find_or_blank(target.results, Harm).damage or 0
    if blow.more:
        target.report(Harm(damage=taken))


def _land_one(target: Actor, blow: Blow, by: Actor | None, surge: bool, *, last: bool) -> None:
    world, manoeuvre = target.world, blow.manoeuvre
    if manoeuvre == "hold":
        effects.begin(target, effects.for_the_scene("held", world, by.id if by else 0))
        target.report(Harm(damage=0, fate=Fate.HELD))
        return target.say("blow.held", "table")
    if manoeuvre == "throw" and injury.tumbles(target):
        return None
    damage = max(0, blow.damage - target.sheet.armour)
    if damage < blow.damage:
        target.say("blow.armour", armour=target.sheet.armour, before=blow.damage, after=damage)
    tests_con = manoeuvre in ("throw", "disarm")
    won = manoeuvre != "strike" and _tested(target, damage, con=tests_con, surge=surge)
    if won or tests_con:
        target.say("blow.third", before=damage, after=damage // 3)
        damage //= 3
    target.report(Harm(fate=FATES[manoeuvre][won] if manoeuvre in FATES else Fate.HIT))
    if won:
        _overcome(target, manoeuvre)
    elif manoeuvre != "strike":
        target.say("blow.withstood", "table")
    injury.suffer(target, damage, effect="surge" if surge else None, last=last)


def _tested(target: Actor, damage: int, *, con: bool, surge: bool) -> bool:
    sheet = target.sheet
    passive = sheet.characteristics.get("con", 0) + surge * sheet.sanity.disorder if con else max(0, sheet.hp)
    target.say("blow.against_con" if con else "blow.against_hp")
    return damage > 0 and overcomes(target, damage, passive, "damage against CON" if con else "the knock-out test")


def _overcome(target: Actor, manoeuvre: str) -> None:
    if manoeuvre == "knock-out":
        effects.begin(target, effects.for_the_scene("passed_out", target.world))
    elif manoeuvre == "throw":
        effects.begin(target, effects.for_the_scene("knocked_down", target.world))
        target.say("blow.knocked_down", "table")
    elif manoeuvre in ("arm", "leg"):
        limbs.disable(target, "arm" if manoeuvre == "arm" else "leg")
    elif weapon := in_hand(target):
        target.sheet = weapons.with_weapon(target.sheet, replace(weapon, dropped=True))
        turns.note(target, holding="")
        target.say("blow.disarmed", "table")
