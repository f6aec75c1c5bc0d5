"""Skill checks, and the rolls built straight on them: combined, opposed and resistance."""

from fractions import Fraction

from rules import effects
from rules.play import Actor
from rules.refusal import Refusal
from rules.sanity import states
from rules.sheet import CHARACTERISTICS, plain
from rules.skills import psychology, values
from rules.skills.catalogue import LISE, STANDARD, spelled
from rules.skills.chance import DIVISORS, Chance, Outcome, by_name, of_skill
from rules.skills.rolls import attempt, attempt_all

BASIC_REFERENCES = 25


def chance_for(actor: Actor, skill: str, *, against: Actor | None = None, times: int = 5, **manner: bool) -> Chance:
    """A named roll, with whatever lasting effects bear on it."""
    chance = by_name(actor.sheet, skill, actor.world, times=times, **manner)
    if chance.skill and (torn := effects.find(actor.sheet, "torn", actor.world)):
        chance = chance.plus("for acting against their nature", -torn.amount)
    return psychology.between(actor, against, chance) if against else chance


def skill_check(
    actor: Actor,
    *,
    skill: str | None = None,
    chance: int | None = None,
    times: int = 5,
    modifier: int = 0,
    fraction: str = "full",
    lise: str = "none",
    inlink: bool = False,
    without_gear: bool = False,
    basic: bool = False,
    against: Actor | None = None,
    effect: str | None = None,
) -> None:
    sheet, world = actor.sheet, actor.world
    if skill is not None and chance is None:
        base = chance_for(actor, skill, against=against, times=times, inlink=inlink, with_gear=not without_gear)
    elif chance is not None and skill is None:
        base = Chance("Chance", chance)
    else:
        raise Refusal("Give either a skill or a chance.", "skill")
    if basic and base.skill == LISE and values.effective_of(sheet, LISE, world) >= BASIC_REFERENCES:
        actor.say("roll.basic_reference")
        return actor.report(label=LISE, outcome=Outcome.SUCCESS)
    if lise != "none":
        base = _with_lise(actor, base, DIVISORS[lise])
    if effect:
        base = states.affected(base, effect, sheet, world, times=times)
    if effect == "lost-action":
        actor.say("state.lost_action")
        return actor.report(label=base.label, outcome=Outcome.FAILURE)
    if effect == "focus":
        actor.say("state.focus")
        modifier, fraction = max(0, modifier), "full"
    attempt(actor, base.plus("modifier", modifier).divided("", DIVISORS[fraction]))


def _with_lise(actor: Actor, chance: Chance, divisor: int) -> Chance:
    """S6."""
    if chance.skill == LISE:
        raise Refusal("LiSe does not add to itself.", "lise")
    label = LISE if divisor == 1 else f"{LISE}/{divisor}"
    return chance.plus(label, Fraction(values.effective_of(actor.sheet, LISE, actor.world), divisor))


def combined_roll(actor: Actor, *, skills: list[str], modifier: int = 0) -> None:
    chances = {chance.label: chance.plus("modifier", modifier) for chance in (chance_for(actor, s) for s in skills)}
    if len(chances) < 2:
        raise Refusal("A combined roll takes two or more different skills.", "skills")
    attempt_all(actor, list(chances.values()))


def opposed_roll(
    actor: Actor, *, skill: str, opponent: Actor, opponent_skill: str | None = None, modifier: int = 0
) -> None:
    """Each of the opponent's degrees cancels one of the actor's, who wins with any left (S15)."""
    if opponent is actor:
        raise Refusal("It takes two to oppose.", "opponent")
    ours = chance_for(actor, skill, against=opponent).plus("modifier", modifier)
    theirs = _defence(opponent, actor, opponent_skill or skill)
    attempt(actor, ours)
    attempt(opponent, theirs)
    left = max(0, actor.result["degrees"] - opponent.result["degrees"])
    actor.say("opposed.won" if left else "opposed.held", "table", left=left)
    actor.report(won=left > 0, degrees_left=left)


def _defence(opponent: Actor, actor: Actor, name: str) -> Chance:
    """Whether a skill is on another's sheet is not for a player to learn from a refusal."""
    name = spelled(name)
    if name in STANDARD and not opponent.sheet.skill_id(name):
        return of_skill(opponent.sheet, name, opponent.world)
    if not (opponent.play.by_keeper or name in (*STANDARD, "Idea", "Know", "Luck") or plain(name) in CHARACTERISTICS):
        raise Refusal("Only a keeper can name an opponent's speciality or custom skill.", "opponent_skill")
    try:
        return chance_for(opponent, name, against=actor)
    except Refusal as refusal:
        raise Refusal(str(refusal), "opponent_skill") from None


def act_normal(actor: Actor, *, watcher: Actor | None = None) -> None:
    """Psychology, to pass for someone in Humanity. One who is watching resists with their own (T13)."""
    if watcher:
        opposed_roll(actor, skill="Psychology", opponent=watcher)
        passes = actor.result["won"]
    else:
        passes = attempt(actor, of_skill(actor.sheet, "Psychology", actor.world)).succeeded
    actor.say("state.passes" if passes else "state.shows")


def resistance(actor: Actor, *, active: int, passive: int) -> None:
    gap = active - passive
    chance = max(0, min(100, 50 + 5 * gap))
    actor.say("resistance.chance", active=active, passive=passive, chance=chance)
    if abs(gap) < 10:
        attempt(actor, Chance("Resistance", chance))
    else:
        actor.say("resistance.decided")
        actor.report(label="Resistance", chance=chance, outcome=Outcome.of(gap > 0))
