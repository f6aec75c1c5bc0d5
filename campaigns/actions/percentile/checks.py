"""Skill checks, and the rolls built on them."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from rest_framework.serializers import ListField

from campaigns.actions.builders import for_each, played
from campaigns.actions.fields import LAST, NEVER, RARE, CharacterField, CharactersField, only_with
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import AsRequest, InLog, Needs, OnPage, Rolling
from campaigns.engine.style import styled
from campaigns.models import Event
from campaigns.visibility.viewer import Viewer
from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS, Sheet, plain
from rules.core.world import World
from rules.percentile.sanity import states
from rules.percentile.skills import checks, psychology, values
from rules.percentile.skills.catalogue import LISE, REPUTATION, family, reputation, spelled
from rules.percentile.skills.chance import best_gear, by_name, rollable
from sheets.fields import choice, flag, number, short_name


def offer_skills(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    return {"": ""} | {name: name for name in rollable(sheet, viewer.campaign.world)}


def skill_name(**kwargs: Any) -> Any:
    return short_name(style=styled(choices=offer_skills), **kwargs)


def for_skill(applies: Callable[[str, Sheet, World], Any]) -> dict[str, Any]:
    """A form shows the field only for the skills that it bears on."""
    return styled(shown_if=lambda sheet, world, sent: applies(spelled(sent.get("skill", ""), world), sheet, world))


def state_effect(usual: str, only: Collection[str] = states.EFFECTS) -> Any:
    """A field of the state-of-mind effects available for the form's skill, or for `usual` until one is chosen."""

    def offer(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
        world = viewer.campaign.world
        with suppress(Refusal):
            offered = states.offered(sheet, world, by_name(sheet, sent.get("skill") or usual, world))
            return {key: label for key, label in offered.items() if key in only}
        return {}

    choices = {key: states.EFFECTS[key] for key in only}
    return choice(
        choices,
        label="This state of mind offers",
        help_text="Only if the table agrees that it applies.",
        style=LAST | styled(choices=offer, as_buttons=True),
    )


def helped_by_lise(name: str, sheet: Sheet, world: World) -> bool:
    listed = world.rulebook.skills.get(family(name))
    custom = family(name) not in (REPUTATION, "Luck") and name.lower() not in CHARACTERISTICS
    return (listed.informative if listed else custom) and values.effective_of(sheet, LISE, world) > 0


a_modifier = partial(number, -999, 999, style=LAST | RARE)
a_fraction = partial(choice, {"full": "Full", "half": "½", "fifth": "⅕"}, style=LAST | RARE)


class Circumstances(Inputs):
    modifier = a_modifier()
    fraction = a_fraction()
    lise = choice(
        {"none": "No", "full": "All", "half": "½", "fifth": "⅕"},
        label="Add LiSe",
        help_text="For information and analysis. The more ingenuity a task takes, the less it adds.",
        style=for_skill(helped_by_lise) | LAST | RARE,
    )
    effect = state_effect("Climb", only=["half", "half-dex", "focus", "surge"])


def offer_reputations(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    held = checks.reputations(sheet, viewer.campaign.world).items()
    others = {group: f"{group}: -{value // 2}" for group, value in held if reputation(group) != sent.get("skill")}
    return {"": "None"} | others


def may_be_resented(name: str, sheet: Sheet, world: World) -> bool:
    """Before a skill is chosen, it may yet be a social one."""
    others = set(map(reputation, checks.reputations(sheet, world))) - {name}
    return world.plays("reputations") and bool(others) and (not name or checks.is_social(name, world))


class AmongPeople(Circumstances):
    resented = short_name(
        label="A Reputation that they hold against you",
        help_text="Name its group. Half of it comes off a social roll.",
        style=for_skill(may_be_resented) | LAST | styled(choices=offer_reputations),
    )


class SkillCheckInputs(AmongPeople):
    skill = skill_name(help_text="A skill, a characteristic, Idea, Know or Luck.")
    chance = number(0, 999, label="Or a plain chance", style=for_skill(lambda name, *_: not name))
    times = number(
        1,
        10,
        label="Multiplier",
        help_text="For a characteristic. Usually 5.",
        style=for_skill(lambda name, *_: not name or name.lower() in CHARACTERISTICS),
    )
    inlink = flag(
        label="InLink work, which the link limits",
        style=for_skill(
            lambda name, _, world: name == world.rulebook.present_name("Computer Use") and world.plays("link")
        ),
    )
    basic = flag(label="A basic reference: no roll at 25 or more", style=for_skill(lambda name, *_: name == LISE))
    without_gear = flag(style=for_skill(lambda name, sheet, _: best_gear(sheet, values.find(sheet, name))))
    against = CharacterField(
        required=False,
        label="Working on",
        help_text="Name them, and any hold that one has on the other counts. The roll is then secret.",
        style=for_skill(lambda name, _, world: psychology.may_be_halved(name, world))
        | styled(nobody_label="Nobody in particular"),
    )
    effect = state_effect("Climb")
    effect_if_offered = choice(states.EFFECTS, style=NEVER, help_text="Like `effect`, but never refused.")


def secret_for_psychology(inputs: dict[str, Any]) -> Event.Audience:
    """Someone who has misread a person should not know it."""
    names = [inputs.get("skill", ""), *inputs.get("skills", [])]
    return Event.Audience.SECRET if "psychology" in map(plain, names) else Event.Audience.PUBLIC


def between_two(other: str) -> Callable[[dict[str, Any], World], bool]:
    """Hide the chance whenever it could be halved against `other`. Hiding it only when halved would reveal that."""

    def is_secret(inputs: dict[str, Any], world: World) -> bool:
        names = inputs.get("skill", ""), inputs.get("opponent_skill", "")
        return other in inputs and any(psychology.may_be_halved(name, world) for name in names)

    return is_secret


SKILL_CHECK = Action(
    "skill-check",
    "Skill check",
    played(checks.skill_check),
    SkillCheckInputs,
    who=Who.PLAYER,
    audience=secret_for_psychology,
    needs=Needs(effort="check"),
    roll=Rolling(odds=True, chance_is_secret=between_two("against")),
    request=AsRequest(must_match=("skill", "chance"), players_choices=("lise", "effect", "without_gear")),
    page=OnPage(menu="rolls", order=10),
    log=InLog("rolls", titled=False, steps_open=False),
    rule="rolls.md#the-check",
    says="{who} rolls {skill|a skill or a characteristic}.",
    help="Roll a D100 against a skill or a characteristic. A success ticks the skill.",
)


def common_rolls(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    names = (*viewer.campaign.world.rulebook.skills, *map(str.upper, CHARACTERISTICS), "Idea", "Know", "Luck")
    return {name: name for name in names}


class GroupCheckInputs(Inputs):
    modifier = a_modifier()
    fraction = a_fraction()
    characters = CharactersField(label="Who")
    skill = short_name(required=True, style=styled(suggestions=common_rolls))
    times = number(1, 10, label="Multiplier", help_text="For a characteristic. Usually 5.")
    effect_if_offered = choice(
        states.EFFECTS,
        label="For those whose state offers it",
        style=only_with("traits") | styled(choices=lambda *_: {"": "Nothing"} | states.EFFECTS),
    )


GROUP_SKILL_CHECK = for_each(
    SKILL_CHECK,
    "group-skill-check",
    "Group check",
    GroupCheckInputs,
    page=OnPage(in_palette=True, order=20),
    log=InLog("rolls"),
    says="You call for {skill|a roll} from {characters|whoever you choose}.",
)


class CombinedInputs(Circumstances):
    skills = ListField(child=short_name(), min_length=2, max_length=4, style=styled(choices=offer_skills, selects=3))


COMBINED_ROLL = Action(
    "combined-roll",
    "Combined roll",
    played(checks.combined_roll),
    CombinedInputs,
    who=Who.PLAYER,
    audience=secret_for_psychology,
    needs=Needs(effort="check"),
    roll=Rolling(odds=True),
    page=OnPage(menu="rolls", order=30),
    log=InLog("rolls"),
    rule="rolls.md#combined-rolls",
    says="{who} rolls one die against {skills|two or three skills}.",
    help="One die against two or three skills, such as Climb with Sneak.",
)


class OpposedInputs(AmongPeople):
    skill = skill_name(required=True)
    opponent = CharacterField()
    opponent_skill = skill_name(label="Who resists with", help_text="Left empty, the same skill.")


OPPOSED_ROLL = Action(
    "opposed-roll",
    "Opposed roll",
    played(checks.opposed_roll),
    OpposedInputs,
    who=Who.PLAYER,
    needs=Needs(effort="check"),
    roll=Rolling(chance_is_secret=between_two("opponent")),
    page=OnPage(menu="rolls", order=40),
    log=InLog("rolls"),
    rule="rolls.md#opposed-rolls",
    says="{who} sets {skill|a skill} against {opponent|an opponent}.",
    help="Both roll, and the opponent's degrees of success cancel yours.",
)


class ResistanceInputs(Inputs):
    active = number(0, 999, required=True, label="The figure that pushes", help_text="Your STR, say.")
    passive = number(0, 999, required=True, label="The figure that resists", help_text="The door's, say.")


RESISTANCE = Action(
    "resistance",
    "Resistance roll",
    played(checks.resistance),
    ResistanceInputs,
    who=Who.PLAYER,
    roll=Rolling(odds=True),
    page=OnPage(menu="rolls", order=50),
    log=InLog("rolls", titled=False, steps_open=False),
    rule="rolls.md#resistance",
    says="{who} sets {active|one figure} against {passive|another}.",
    help="Set one figure against another. Equals have an even chance, and each point moves it by 5.",
)
