"""Skill checks, characteristic checks and resistance rolls."""

from rules.play import Actor
from rules.refusal import Refusal
from rules.skills.chance import DIVISORS, Chance, Outcome, by_name
from rules.skills.rolls import attempt


def skill_check(
    actor: Actor,
    *,
    skill: str | None = None,
    chance: int | None = None,
    times: int = 5,
    modifier: int = 0,
    fraction: str = "full",
) -> None:
    if skill is not None and chance is None:
        base = by_name(actor.sheet, skill, actor.world, times=times)
    elif chance is not None and skill is None:
        base = Chance("Chance", chance)
    else:
        raise Refusal("Give either a skill or a chance.", "skill")
    attempt(actor, base.plus("modifier", modifier).divided("", DIVISORS[fraction]))


def resistance(actor: Actor, *, active: int, passive: int) -> None:
    gap = active - passive
    chance = max(0, min(100, 50 + 5 * gap))
    actor.say("resistance.chance", active=active, passive=passive, chance=chance)
    if abs(gap) < 10:
        attempt(actor, Chance("Resistance", chance))
    else:
        actor.say("resistance.decided")
        actor.report(label="Resistance", chance=chance, outcome=Outcome.SUCCESS if gap > 0 else Outcome.FAILURE)
