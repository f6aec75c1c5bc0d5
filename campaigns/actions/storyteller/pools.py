"""Resisted and extended rolls, damage and health."""

from campaigns.actions.builders import played
from campaigns.actions.dot_sanity.pools import PoolInputs, trait
from campaigns.actions.fields import RARE, CharacterField, numbered
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Needs, OnPage, Rolling
from campaigns.models import Event
from rules.storyteller import health, rolls
from sheets.fields import choice, flag, number, short_name


class Opposition(Inputs):
    opponent = CharacterField()
    opponent_attribute = trait(own=False, label="Who resists with")
    opponent_ability = trait(own=False, label="And")


class ResistedInputs(Opposition, PoolInputs):
    """The opponent comes first, where a phone shows it without scrolling."""


RESISTED_ROLL = Action(
    "resisted-roll",
    "Resisted roll",
    played(rolls.resisted_roll),
    ResistedInputs,
    who=Who.PLAYER,
    needs=Needs(effort="will"),
    roll=Rolling(odds=rolls.resisted_odds),
    page=OnPage(menu="rolls", order=510),
    log=InLog("rolls"),
    rule="storyteller.md#resisted-and-extended-rolls",
    says="{who} sets {attribute|a pool}[ + {ability}] against {opponent|an opponent}.",
    help="Both roll, and the opponent's successes cancel yours. A player sees the odds of their own dice alone.",
)


class LongTask(Inputs):
    task = short_name(required=True, help_text="Use the same name each time.")
    needed = number(1, 99, required=True, label="Successes needed")


class ExtendedInputs(LongTask, PoolInputs):
    """The task comes first, where a phone shows it without scrolling."""


EXTENDED_ROLL = Action(
    "extended-roll",
    "Extended roll",
    played(rolls.extended_roll),
    ExtendedInputs,
    who=Who.PLAYER,
    needs=Needs(effort="will"),
    roll=Rolling(odds=True),
    page=OnPage(menu="rolls", order=520),
    log=InLog("rolls"),
    rule="storyteller.md#resisted-and-extended-rolls",
    says="{who} works at {task|a long task}.",
    help="Successes add up from roll to roll, and a botch loses them.",
)


class DamageInputs(Inputs):
    pool = number(1, 50, required=True, label="Damage dice", style=numbered(1, 12))
    kind = choice(list(reversed(health.KINDS)))
    armour = number(0, 20, help_text="Dice that soak any kind.", style=RARE)
    tough = flag(label="Not mortal: Stamina soaks any kind", style=RARE)


TAKE_DAMAGE = Action(
    "take-damage",
    "Take damage",
    played(rolls.take_damage),
    DamageInputs,
    who=Who.PLAYER,
    page=OnPage(menu="care", order=530),
    log=InLog("care", in_session=True),
    rule="storyteller.md#health",
    says="{who} takes {pool|some} dice of damage.",
    help="Rolls the damage, then the soak, and marks what is left.",
)


class BoxInputs(Inputs):
    box = choice(["empty", *health.KINDS], required=True, help_text="What the box shows now.")
    level = number(1, len(health.LEVELS), help_text="Which box, from the top. Left empty, any that shows that.")
    heal = flag(label="Heal one level of that kind instead")


MARK_HEALTH = Action(
    "mark-health",
    "Health",
    played(rolls.mark_health),
    BoxInputs,
    who=Who.PLAYER,
    audience=Event.Audience.PRIVATE,
    is_edit=True,
    roll=NO_ROLL,
    page=OnPage(shows_result=False),
    log=InLog("edits", prepares=False),
    says="You mark a health box of {who}.",
    help="Moves one box on: empty, bashing, lethal, aggravated, empty.",
)
