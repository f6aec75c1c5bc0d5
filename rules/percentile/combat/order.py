"""Who acts when: phases, DEX, moving up and further actions (C1, C2, C11)."""

from msgspec.structs import replace

from rules.core import effects, turns
from rules.core.fight import Fight, Slot, Tally
from rules.core.sheet import Sheet, Weapon
from rules.core.world import World
from rules.percentile import figures
from rules.percentile.combat import weapons
from rules.percentile.sanity import states
from rules.percentile.sanity.mind import State
from rules.percentile.skills.chance import BALKING

STEP = 10
PHASES = {1: "Ready guns", 2: "Blows, movement, second shots", 3: "Third shots"}
MOST_FURTHER = 9  # a monster's DEX can be in the hundreds


def halvings(character: int, sheet: Sheet, fight: Fight, world: World) -> list[str]:
    reasons = {
        "surprised": fight.combatants[str(character)].surprised_in == fight.round,
        "not in Survival": fight.quick_thinking and states.state(sheet, world) not in (None, State.SURVIVAL),
    }
    return [reason for reason, holds in reasons.items() if holds]


def dex(character: int, sheet: Sheet, fight: Fight, world: World) -> int:
    """DEX for the order of the round, halved once for each of `halvings`."""
    return (figures.characteristic(sheet, "dex") or 0) >> len(halvings(character, sheet, fight, world))


def normal_shots(character: int, sheet: Sheet, fight: Fight, world: World) -> int:
    gun = weapons.named(sheet, fight.ready(character), world)
    if not gun or not gun.is_firearm:
        return 0
    return 0 if recovering(character, gun, fight) else weapons.rate(gun.shots)[0]


def recovering(character: int, gun: Weapon, fight: Fight) -> bool:
    """A slow gun that fired in an earlier round is not due again yet."""
    fired_in = fight.last_fired(character)
    return bool(fired_in) and fight.round - fired_in < weapons.rate(gun.shots)[1]


def laid_out(dex: int, shots: int, tally: Tally, most_further: int = MOST_FURTHER) -> list[Slot]:
    """A round's slots. Each move up and each further action takes another 10 off DEX, and normal actions are free."""
    times = [(1, dex), (2, dex), (3, dex // 2)][:shots] or [(2, dex)]
    movable = [index for index, (phase, _) in enumerate(times) if phase > 1]
    for count, index in enumerate(movable[: tally.moved_up], 1):
        times[index] = (times[index][0] - 1, dex - STEP * count)
    slots = [Slot(f"n{index}", "normal", *time) for index, time in enumerate(times)]
    phase = max(phase for phase, _ in times if phase < 3)
    further = range(dex - STEP * (tally.moved_up + 1) - tally.minor, 0, -STEP)[:most_further]
    slots += [Slot(f"f{index}", "further", phase, at) for index, at in enumerate(further)]
    return sorted([*slots, *tally.strikes], key=lambda slot: (slot.phase, -slot.dex))


def slots(character: int, sheet: Sheet, fight: Fight, world: World) -> list[Slot]:
    figure, tally = dex(character, sheet, fight, world), fight.tally(character)
    earliest, most_further = fight.earliest_phase(character), MOST_FURTHER if world.options.dex_rule else 0
    balks = effects.find(sheet, BALKING, world)  # T24
    return [
        slot if slot.id in tally.used or slot.phase >= earliest else replace(slot, phase=earliest)
        for slot in laid_out(figure, normal_shots(character, sheet, fight, world), tally, most_further)
        if not (balks and slot.kind == "normal" and slot.id not in tally.used)
    ]


def room(character: int, sheet: Sheet, fight: Fight, world: World) -> int:
    """The DEX left this round after moves up, further actions and minor actions."""
    tally = fight.tally(character)
    steps = tally.moved_up + sum(slot.startswith("f") for slot in tally.used)
    return dex(character, sheet, fight, world) - STEP * steps - tally.minor


def movable(character: int, sheet: Sheet, fight: Fight, world: World) -> Slot | None:
    """The action that would move up a phase, if there is one and the DEX to pay for it."""
    tally = fight.tally(character)
    if not world.options.dex_rule or room(character, sheet, fight, world) <= STEP:
        return None
    wanted = f"n{tally.moved_up + bool(normal_shots(character, sheet, fight, world))}"
    return next((slot for slot in turns.slots_left(character, sheet, fight, world) if slot.id == wanted), None)


def broken_limits(before: Tally, done: Tally) -> dict[str, object]:
    """For each per-round limit, by name: whether doing `done` after `before` breaks it."""
    acts = done.acted or done.attacked
    return {
        "no Double Strike": acts and {id for id in done.used if id.startswith("s")} - {it.id for it in before.strikes},
        "dodge and attack": (done.attacked and before.dodged) or (done.dodged and before.attacked),
        "second bullet": done.dodged_a_bullet and before.dodged_a_bullet,
        "parry spent": done.parries and before.parries >= before.blocks,
    }
