"""SAN checks and disorders."""

from rest_framework.serializers import CharField

from campaigns.actions.fields import KEEPERS, CharactersField, a_cause
from campaigns.engine.action import Action, Inputs, PercentileAction, Who, for_each, played, while_it_applies
from campaigns.models import Event
from rules.core import effects
from rules.core.clock import UNITS
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.sanity import disorders, losses, states, traits
from rules.percentile.sanity.mind import Condition, State
from sheets.fields import CostField, FormulaField, choice, flag, line, number, short_name


def has_san(sheet: Sheet, world: World) -> bool:
    return sheet.sanity.has_san


def in_disorder(sheet: Sheet, world: World) -> bool:
    return traits.running_bout(sheet.sanity, world) is not None


class LossInputs(Inputs):
    loss = FormulaField(style={"placeholder": "1D6"})
    cause = a_cause()
    mythos = flag(label="A Mythos horror", help_text="A disorder then adds to Cthulhu Mythos.")


class HorrorInputs(LossInputs):
    loss = CostField(help_text="On a pass, and on a failure.", style={"placeholder": "0/1D6"})
    horror = short_name(
        label="Kind of horror",
        help_text="Name it the same each time, and characters get used to it.",
        style=KEEPERS | {"placeholder": "Deep Ones"},
    )


class SanCheckInputs(HorrorInputs):
    ignore = choice(
        states.IGNORED,
        label="This mind may shrug it off",
        style={
            "offer": lambda viewer, sheet, _: states.ignorable(
                sheet, viewer.campaign.world, by_keeper=viewer.is_keeper
            ),
            "buttons": True,
        },
    )


SAN_CHECK = PercentileAction(
    "san-check",
    "SAN check",
    played(losses.san_check),
    SanCheckInputs,
    who=Who.PLAYER,
    odds=losses.san_check,
    same_roll=("ignore",),
    when=has_san,
    rule="sanity.md#the-san-check",
    help="Roll against SAN, take the loss, and see what state of mind follows.",
)


class GroupSanCheckInputs(HorrorInputs):
    characters = CharactersField(label="Who faces it")


GROUP_SAN_CHECK = for_each(SAN_CHECK, "group-san-check", "Group SAN check", GroupSanCheckInputs)

LOSE_SAN = PercentileAction(
    "lose-san",
    "Lose SAN with no check",
    played(losses.lose_san),
    LossInputs,
    who=Who.PLAYER,
    odds=losses.lose_san,
    when=has_san,
    menu="mind",
    rule="sanity.md#a-loss-with-no-check",
    help="It counts toward the hour, and can start a disorder.",
)


class RewardInputs(Inputs):
    gain = FormulaField(style={"placeholder": "1D6"})
    cause = line(label="For")


REWARD_SAN = PercentileAction(
    "reward-san",
    "SAN reward",
    played(losses.reward),
    RewardInputs,
    who=Who.KEEPER,
    when=has_san,
    menu="keeper",
    rule="sanity.md#rewards",
    help="For a horror beaten or a life saved. It stops at maximum SAN.",
)

REGAIN_ORDER = PercentileAction(
    "regain-order",
    "Regain Order",
    played(disorders.regain_order),
    who=Who.KEEPER,
    **while_it_applies(in_disorder),
    menu="mind",
    rule="sanity.md#regaining-order",
    help="After rest or treatment that you judge worthy: a SAN check that shortens the disorder, or lengthens it.",
)


class SetDisorderInputs(Inputs):
    condition = choice([Condition.NONE, Condition.TEMPORARY, Condition.INDEFINITE], required=True, label="Disorder")
    trait = choice([State.IMBALANCE, State.INSANITY])
    length = number(1, 999, label="Lasts from now")
    unit = choice(list(UNITS))


SET_DISORDER = PercentileAction(
    "set-disorder",
    "Set or end a disorder",
    played(disorders.overrule),
    SetDisorderInputs,
    who=Who.KEEPER,
    when=has_san,
    audience=Event.Audience.PRIVATE,
    rolls=False,
    by_hand=True,
    menu="keeper",
    help="Overrule the dice. Disorder and Cthulhu Mythos stay as they are.",
)


class EndEffectInputs(Inputs):
    effect = CharField(max_length=200, help_text="Its id on the sheet.")


END_EFFECT = Action(
    "end-effect",
    "End a lasting effect",
    played(effects.lift),
    EndEffectInputs,
    who=Who.KEEPER,
    audience=Event.Audience.PRIVATE,
    rolls=False,
    help="Lift a bar, a halving or a suggestion before its time.",
)
