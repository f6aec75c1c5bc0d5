"""Wounds, dying and healing."""

from msgspec.structs import replace

from rules.core import clock, effects
from rules.core.formulas import Formula
from rules.core.play import Actor
from rules.core.sheet import Effect, Sheet
from rules.core.world import World
from rules.percentile import figures
from rules.percentile.combat import limbs, styles
from rules.percentile.results import Fate, Harm, Healing
from rules.percentile.sanity import states
from rules.percentile.sanity.mind import State
from rules.percentile.skills.chance import Chance, of_characteristic, of_skill
from rules.percentile.skills.checks import in_the_circumstances
from rules.percentile.skills.rolls import attempt, succeeds

BARELY_ALIVE = 2
UNSTABLE, UNDIAGNOSED = "unstable", "undiagnosed"  # the effects that bar Medicine, and first aid (S22)


def missing(sheet: Sheet) -> int:
    return figures.max_hp(sheet) - sheet.hp


def can_heal(sheet: Sheet) -> bool:
    return missing(sheet) > 0 and sheet.hp > 0


def untreated(sheet: Sheet) -> list[int]:
    """Hit points that were taken off by hand count as one more wound (S16)."""
    by_hand = missing(sheet) - sum(sheet.wounds) - sheet.tended
    return [*sheet.wounds, by_hand] if by_hand > 0 else list(sheet.wounds)


def with_hp(sheet: Sheet, hp: int) -> Sheet:
    """Set HP. Healing closes the tended wounds first, then the oldest. Shot limbs and complications end at full HP."""
    healed = max(0, hp - sheet.hp)
    remains = []
    for size in (sheet.tended, *sheet.wounds):
        remains.append(max(0, size - healed))
        healed = max(0, healed - size)
    over = ["dying"] * (hp > 0) + [*limbs.HURT, UNSTABLE, UNDIAGNOSED] * (sheet.hp < hp >= figures.max_hp(sheet))
    lasting = {key: effect for key, effect in sheet.effects.items() if key not in over}
    return replace(sheet, hp=hp, tended=remains[0], wounds=tuple(filter(None, remains[1:])), effects=lasting)


def down(sheet: Sheet, world: World) -> bool:
    hurt = missing(sheet) > 0 and sheet.hp <= BARELY_ALIVE
    return hurt or bool(effects.find(sheet, "passed_out", world))


def could_stay_up(sheet: Sheet, world: World) -> bool:
    """Whether a downed character may keep going: only in Imbalance, and while HP is above -Disorder (T20)."""
    return down(sheet, world) and states.state(sheet, world) == State.IMBALANCE and sheet.hp > -sheet.sanity.disorder


def health(sheet: Sheet, world: World) -> str:
    if not down(sheet, world):
        return "hurt" if missing(sheet) > 0 else "well"
    if could_stay_up(sheet, world) and effects.find(sheet, "staying_up", world):
        return "staying up"
    return "dying" if sheet.hp <= 0 else "unconscious"


def out_of_time(sheet: Sheet, world: World) -> bool:
    """They are dying, and the round in which they could have been saved is over."""
    return "dying" in sheet.effects and not effects.find(sheet, "dying", world) and health(sheet, world) == "dying"


def watch_the_dying(actor: Actor) -> None:
    """Start or end the dying timer. At 0 HP or less, from any cause, it runs for this round and the next."""
    if actor.sheet.hp > 0:
        effects.end(actor, "dying")
    elif missing(actor.sheet) > 0 and "dying" not in actor.sheet.effects:
        effects.begin(actor, Effect("dying", actor.world.now + 2 * clock.ROUND))


def wound(actor: Actor, *, damage: Formula, effect: str | None = None, fall: bool = False) -> None:
    _shock(actor, effect)  # refuses an effect that the state does not offer, before any die
    amount = actor.roll(damage, "damage")
    if not (fall and tumbles(actor)):
        suffer(actor, amount, effect=effect)


def tumbles(actor: Actor) -> bool:
    """Whether Tumble takes the harm out of a throw or a fall."""
    taught = styles.known(actor.sheet, actor.world, "Tumble")
    if not taught or down(actor.sheet, actor.world):
        return False
    if rolled_clear := succeeds(actor, styles.chance(actor.sheet, actor.world, taught[0].style)):
        actor.say("blow.tumbles", "table")
        actor.report(Harm(damage=0, fate=Fate.TUMBLED))
    return rolled_clear


def _shock(actor: Actor, effect: str | None) -> Chance | None:
    has_con = "con" in actor.sheet.characteristics
    return in_the_circumstances(actor, of_characteristic(actor.sheet, "con"), effect=effect) if has_con else None


def suffer(actor: Actor, amount: int, *, effect: str | None = None, last: bool = True) -> None:
    """Of several wounds at once, only the `last` says how they are left."""
    before, world = actor.sheet.hp, actor.world
    if taken := min(amount, before - figures.LOWEST_HP):
        actor.change(hp=before - taken, wounds=(*actor.sheet.wounds, taken))
        actor.say("edit.changed", label="HP", before=before, after=actor.sheet.hp)
    else:
        actor.say("injury.unharmed")
    if amount and 2 * amount >= before and not down(actor.sheet, world) and (shock := _shock(actor, effect)):
        actor.say("injury.shock")
        if not succeeds(actor, shock):
            effects.begin(actor, effects.for_the_scene("passed_out", world))
    if taken:
        watch_the_dying(actor)
    now = health(actor.sheet, world)
    if last and now in ("unconscious", "dying"):
        actor.say("injury.goes_down", "table")
        actor.say(f"injury.{now}")
        actor.report(Harm(fate=Fate.DOWN))
    actor.report(Harm(damage=amount, health=now))


def stay_up(actor: Actor) -> None:
    effects.begin(actor, effects.for_the_scene("staying_up", actor.world))
    actor.say("injury.stays_up", limit=-actor.sheet.sanity.disorder)


def heal_for_a_week(patient: Actor, *, doctor: Actor | None = None, chance: int | None = None) -> None:
    """1D3, or 2D3 if the week's Medicine roll succeeds: a doctor's, or a plain chance for a hospital's."""
    effects.start_cooldown(patient, clock.WEEK, "healed_lately")
    if (doctor or chance) and effects.find(patient.sheet, UNSTABLE, patient.world):
        patient.say("care.unstable")
        cared_for = False
    elif doctor:
        cared_for = attempt(doctor, of_skill(doctor.sheet, "Medicine", doctor.world)).succeeded
    else:
        cared_for = chance is not None and attempt(patient, Chance("Medicine", chance)).succeeded
    heal(patient, patient.roll("2D3" if cared_for else "1D3", "HP healed"))


def heal(patient: Actor, amount: int) -> None:
    before = patient.sheet.hp
    patient.sheet = with_hp(patient.sheet, min(figures.max_hp(patient.sheet), before + amount))
    patient.say("edit.changed", label="HP", before=before, after=patient.sheet.hp)
    patient.report(Healing(healed=patient.sheet.hp - before))
