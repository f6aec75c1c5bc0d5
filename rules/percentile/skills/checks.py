"""Skill checks, and the rolls built straight on them: combined, opposed and resistance."""

from fractions import Fraction
from typing import Any

from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.results import find_or_blank
from rules.core.sheet import CHARACTERISTICS, Sheet, plain
from rules.core.world import World
from rules.percentile.figures import NAMED_ROLLS
from rules.percentile.results import Check
from rules.percentile.sanity import states
from rules.percentile.skills import psychology, values
from rules.percentile.skills.catalogue import LISE, REPUTATION, SOCIAL, family, reputation, spelled, subject
from rules.percentile.skills.chance import DIVISORS, Chance, Outcome, by_name, of_skill
from rules.percentile.skills.rolls import attempt, attempt_all

BASIC_REFERENCES = 25
DECISIVE = 10  # a gap on the resistance table that needs no roll


def chance_for(actor: Actor, skill: str, *, against: Actor | None = None, times: int = 5, **manner: bool) -> Chance:
    chance = by_name(actor.sheet, skill, actor.world, times=times, **manner)
    return psychology.between(actor, against, chance) if against else chance


def in_the_circumstances(
    actor: Actor,
    chance: Chance,
    *,
    modifier: int = 0,
    fraction: str = "full",
    lise: str = "none",
    effect: str | None = None,
    resented: str | None = None,
    times: int = 5,
) -> Chance:
    """Apply a roll's situational options: a modifier, a fraction, LiSe (S6), and a state-of-mind effect (T13)."""
    sheet, world = actor.sheet, actor.world
    if lise != "none":
        if not (world.plays("link") or sheet.skill_id(LISE)):
            raise Refusal(world.ruleset.optional_rules["link"].why_not, "lise")
        if chance.skill == LISE:
            raise Refusal("LiSe does not add to itself.", "lise")
        label = LISE if lise == "full" else f"{LISE}/{DIVISORS[lise]}"
        chance = chance.plus(label, Fraction(values.effective_of(sheet, LISE, world), DIVISORS[lise]))
    if effect:
        chance = states.affected(chance, effect, sheet, world, times=times)
    if effect == "focus":
        actor.say("state.focus")
        modifier, fraction = max(0, modifier), "full"
    if resented:
        chance = _despite(actor, chance, resented)
    return chance.plus("modifier", modifier).divided("", DIVISORS[fraction])


def is_social(skill: str, world: World) -> bool:
    return world.rulebook.original_name(family(skill)) in SOCIAL


def reputations(sheet: Sheet, world: World) -> dict[str, int]:
    """By group, those that are above 0."""
    held = (skill for skill in sheet.skills.values() if family(skill.name) == REPUTATION)
    return {subject(skill.name): value for skill in held if (value := values.value(sheet, skill, world))}


def _despite(actor: Actor, chance: Chance, group: str) -> Chance:
    """Half of the Reputation with `group` comes off a social roll among people who resent that group (S25)."""
    sheet, world = actor.sheet, actor.world
    if not world.plays("reputations"):
        raise Refusal("This campaign has no Reputations.", "resented")
    held = values.require(sheet, reputation(group), world, "resented")
    if not is_social(chance.skill or "", world) or chance.skill == held.name:
        raise Refusal("A Reputation counts against Bargain, Fast Talk, Persuade or another Reputation.", "resented")
    return chance.plus(f"for {held.name}", -(values.value(sheet, held, world) // 2))


def skill_check(
    actor: Actor,
    *,
    skill: str | None = None,
    chance: int | None = None,
    times: int = 5,
    inlink: bool = False,
    without_gear: bool = False,
    basic: bool = False,
    against: Actor | None = None,
    effect_if_offered: str | None = None,
    **circumstances: Any,
) -> None:
    if skill is not None and chance is None:
        base = chance_for(actor, skill, against=against, times=times, inlink=inlink, with_gear=not without_gear)
    elif chance is not None and skill is None:
        base = Chance("Chance", chance)
    else:
        raise Refusal("Choose a skill, or else give a chance.", "skill")
    if basic and base.skill == LISE and values.effective_of(actor.sheet, LISE, actor.world) >= BASIC_REFERENCES:
        actor.say("roll.basic_reference")
        return actor.report(Check(label=LISE, outcome=Outcome.SUCCESS))
    if effect_if_offered in states.offered(actor.sheet, actor.world, base):
        circumstances["effect"] = effect_if_offered
    final = in_the_circumstances(actor, base, times=times, **circumstances)
    if circumstances.get("effect") == "lost-action":
        actor.say("state.lost_action")
        return actor.report(Check(label=base.label, outcome=Outcome.FAILURE))
    attempt(actor, final)


def combined_roll(actor: Actor, *, skills: list[str], **circumstances: Any) -> None:
    chances = {chance.label: chance for chance in (chance_for(actor, skill) for skill in skills)}
    if len(chances) < 2:
        raise Refusal("A combined roll takes two or more different skills.", "skills")
    attempt_all(actor, [in_the_circumstances(actor, chance, **circumstances) for chance in chances.values()])


def opposed_roll(
    actor: Actor, *, skill: str, opponent: Actor, opponent_skill: str | None = None, **circumstances: Any
) -> None:
    """Each of the opponent's degrees cancels one of the actor's, who wins with any left (S15)."""
    if opponent is actor:
        raise Refusal("It takes two to oppose.", "opponent")
    ours = in_the_circumstances(actor, chance_for(actor, skill, against=opponent), **circumstances)
    theirs = _defence(opponent, actor, spelled(opponent_skill or skill, actor.world))
    attempt(actor, ours)
    attempt(opponent, theirs)
    our_degrees, their_degrees = (find_or_blank(each.results, Check).degrees or 0 for each in (actor, opponent))
    left = max(0, our_degrees - their_degrees)
    actor.say("opposed.won" if left else "opposed.held", "table", left=left)
    actor.report(Check(won=left > 0, degrees_left=left))


def _defence(opponent: Actor, actor: Actor, name: str) -> Chance:
    """The opponent's chance: 0 if they lack a standard skill, characteristic or named roll, or are out of play."""
    common = name in actor.world.rulebook.skills or name.title() in NAMED_ROLLS or plain(name) in CHARACTERISTICS
    if not (common or opponent.open):
        raise Refusal("Only a keeper can name an opponent's speciality or custom skill.", "opponent_skill")
    if opponent.world.out_of_play(opponent.sheet):
        return Chance(name, 0)
    try:
        return chance_for(opponent, name, against=actor)
    except Refusal as refusal:
        if common:
            return Chance(name, 0)
        raise Refusal(str(refusal), "opponent_skill") from None


def act_normal(actor: Actor, *, watcher: Actor | None = None) -> None:
    """Roll Psychology to appear to be in the Humanity state. A watcher opposes it with their own (T13)."""
    if watcher:
        opposed_roll(actor, skill="Psychology", opponent=watcher)
        passes = find_or_blank(actor.results, Check).won
    else:
        passes = attempt(actor, of_skill(actor.sheet, "Psychology", actor.world)).succeeded
    actor.say("state.passes" if passes else "state.shows")


def resistance_chance(active: int, passive: int) -> int:
    return max(0, min(100, 50 + 5 * (active - passive)))


def resistance(actor: Actor, *, active: int, passive: int) -> None:
    gap, chance = active - passive, resistance_chance(active, passive)
    actor.say("resistance.chance", active=active, passive=passive, chance=chance)
    if abs(gap) < DECISIVE:
        attempt(actor, Chance("Resistance", chance))
    else:
        actor.say("resistance.decided")
        actor.report(Check(label="Resistance", chance=chance, outcome=Outcome.of(gap > 0)))
