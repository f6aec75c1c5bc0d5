"""Simple, resisted and extended rolls, and damage."""

from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from rules.core import effects
from rules.core.odds import Odds
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Effect, Sheet
from rules.core.world import World
from rules.storyteller import counting, health, pools
from rules.storyteller.counting import Rolled
from rules.storyteller.pools import USUAL
from rules.storyteller.results import Damage, PoolRoll


def _chosen_pool(
    sheet: Sheet,
    *,
    attribute: str = "",
    ability: str = "",
    pool: int | None = None,
    difficulty: int = USUAL,
    modifier: int = 0,
    ignore_wounds: bool = False,
) -> pools.DicePool:
    names = [name for name in (attribute, ability) if name]
    if bool(names) == (pool is not None):
        raise Refusal("Choose traits, or else give a number of dice.", "pool")
    if pool is None:
        dice = pools.from_sheet(sheet, names, difficulty, wounds=not ignore_wounds)
    else:
        dice = pools.plain_pool("Pool", pool, difficulty)
    dice = dice.plus("modifier", modifier)
    if not dice.size:
        raise Refusal("That leaves no dice to roll.")
    return dice


def pool_roll(actor: Actor, *, specialty: bool = False, willpower: bool = False, **choice: Any) -> Rolled:
    dice = _chosen_pool(actor.sheet, **choice)
    if willpower:
        pools.spend_willpower(actor)
    return pools.attempt(actor, dice, specialty=specialty, bought=int(willpower))


def resisting_pool(opponent: Actor, traits: tuple[str, str], difficulty: int) -> pools.DicePool:
    """What someone resists or dodges with. One who is out of play has no dice (W9)."""
    names = [name for name in traits if name]
    try:
        pool = pools.from_sheet(opponent.sheet, names, difficulty)
    except Refusal as refusal:
        if opponent.open:
            raise Refusal(f"{opponent.sheet.name}: {refusal}") from None
        return pools.plain_pool(" + ".join(names), 0)  # a refusal would reveal what is on the opponent's sheet
    return pool.plus("out of play", -pool.size) if opponent.world.out_of_play(opponent.sheet) else pool


def resisted_roll(
    actor: Actor, *, opponent: Actor, opponent_attribute: str = "", opponent_ability: str = "", **roll: Any
) -> None:
    """The opponent's successes cancel the actor's. One who cannot roll has none (W12)."""
    if opponent is actor or not (opponent_attribute or opponent_ability):
        raise Refusal("Name another character, and what they resist with.", "opponent")
    theirs = resisting_pool(opponent, (opponent_attribute, opponent_ability), roll.get("difficulty", USUAL))
    ours = pool_roll(actor, **roll).successes
    left = max(0, ours - pools.attempt(opponent, theirs).successes)
    actor.say("pool.won" if left else "pool.held", "table", left=left)
    actor.report(PoolRoll(won=left > 0, successes_left=left))


def resisted_odds(
    sheet: Sheet,
    world: World,
    *,
    opponent: Actor,
    opponent_attribute: str = "",
    opponent_ability: str = "",
    specialty: bool = False,
    willpower: bool = False,
    **choice: Any,
) -> Odds:
    """The chance to win. It would give away a sheet that is not open, so then the odds of the actor's own roll."""
    ours, bought = _chosen_pool(sheet, **choice), int(willpower)
    if not opponent.open:
        return counting.odds(ours.size, world.options, difficulty=ours.difficulty, specialty=specialty, bought=bought)
    theirs = resisting_pool(opponent, (opponent_attribute, opponent_ability), choice.get("difficulty", USUAL))
    chances = partial(counting.chances, options=world.options, up_to=theirs.size + 1)
    results = product(
        chances(ours.size, difficulty=ours.difficulty, specialty=specialty, bought=bought).items(),
        chances(theirs.size, difficulty=theirs.difficulty).items(),
    )
    win = sum((one * other for (own, one), (their, other) in results if own.successes > their.successes), Fraction())
    return {"win": win, "lose": 1 - win}


def extended_roll(actor: Actor, *, task: str, needed: int, **roll: Any) -> None:
    """Successes add up under the task's name. A botch loses them all (W12)."""
    key = effects.keyed("working", task)
    so_far = effects.find(actor.sheet, key, actor.world)
    rolled = pool_roll(actor, **roll)
    total = 0 if rolled.outcome == "botch" else rolled.successes + (so_far.amount if so_far else 0)
    if 0 < total < needed:
        effects.begin(actor, Effect("working", about=f"{task}, which takes {needed}", amount=total), key)
    else:
        effects.end(actor, key)
    actor.say("pool.finished" if total >= needed else "pool.progress", task=task, total=total, needed=needed)
    actor.report(PoolRoll(total=total, finished=total >= needed))


def take_damage(actor: Actor, *, pool: int, kind: str = "bashing", armour: int = 0, tough: bool = False) -> None:
    """Damage and then soak. A mortal's Stamina soaks only bashing; a `tough` being's soaks any kind (W13)."""
    faces, (dealt, _) = pools.throw(actor, pools.plain_pool("Damage", pool), is_amount=True)
    soak(actor, dealt, kind=kind, armour=armour, tough=tough)
    actor.report(Damage(faces=faces, difficulty=USUAL))


def soak(actor: Actor, dealt: int, *, kind: str, armour: int, tough: bool) -> None:
    """Mark what is left of `dealt` levels of damage."""
    stamina = actor.sheet.attributes["stamina"] if tough or kind == "bashing" else 0
    dice = pools.DicePool("Soak", ()).plus("Stamina", stamina).plus("armour", armour)
    soaked = pools.throw(actor, dice, is_amount=True)[1].successes if dealt and dice.size else 0
    levels = max(0, dealt - soaked)
    actor.change(damage=health.hurt(actor.sheet.damage, kind, levels))
    actor.say("pool.damage", levels=levels, kind=kind, level=health.level(actor.sheet.damage))
    actor.say("pool.hurts" if levels else "pool.harmless", "table")
    actor.report(Damage(damage=levels, soaked=min(dealt, soaked)))


def mark_health(actor: Actor, *, box: str, level: int | None = None, heal: bool = False) -> None:
    damage = actor.sheet.damage
    if heal:
        actor.change(damage=health.healed(damage, box))
    else:
        actor.change(damage=health.tapped(damage, level, box) if level else health.cycled(damage, box))
