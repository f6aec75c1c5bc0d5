"""SAN checks and disorders."""

from functools import partial

from campaigns.actions.builders import for_each, played, while_it_applies
from campaigns.actions.fields import KEEPERS, CharactersField, a_cause, only_with
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, AsRequest, InLog, Needs, OnPage, Rolling
from campaigns.engine.style import styled
from campaigns.models import Event
from rules.core.clock import UNITS
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.odds import of_san_loss
from rules.percentile.sanity import disorders, losses, states, traits
from rules.percentile.sanity.mind import Condition, State
from sheets.fields import CostField, FormulaField, choice, flag, line, number, short_name


def has_san(sheet: Sheet, world: World) -> bool:
    return sheet.sanity.has_san


def in_disorder(sheet: Sheet, world: World) -> bool:
    return traits.running_bout(sheet.sanity, world) is not None


class LossInputs(Inputs):
    loss = FormulaField(style=styled(placeholder="1D6"))
    cause = a_cause()
    mythos = flag(label="A Mythos horror", help_text="A disorder then adds to Cthulhu Mythos.")


class HorrorInputs(LossInputs):
    loss = CostField(help_text="On a pass, and on a failure.", style=styled(placeholder="0/1D6"))
    horror = short_name(
        label="Kind of horror",
        help_text="Name it the same each time, and characters get used to it.",
        style=KEEPERS | styled(placeholder="Deep Ones", folded=True),
    )


class SanCheckInputs(HorrorInputs):
    ignore = choice(
        states.IGNORED,
        label="This mind may shrug it off",
        style=styled(
            choices=lambda viewer, sheet, _: states.ignorable(sheet, viewer.campaign.world, by_keeper=viewer.is_keeper),
            as_buttons=True,
        ),
    )


SAN_CHECK = Action(
    "san-check",
    "SAN check",
    played(losses.san_check),
    SanCheckInputs,
    who=Who.PLAYER,
    needs=Needs(when=has_san),
    roll=Rolling(odds=partial(of_san_loss, losses.san_check)),
    request=AsRequest(must_match=("ignore",)),
    page=OnPage(in_palette=True, order=80),
    log=InLog("sanity", titled=False),
    rule="sanity.md#the-san-check",
    says="{who} faces {cause|something dreadful}, and risks {loss|some} SAN.",
    help="Roll against SAN, take the loss, and see what it does to the mind.",
)


class GroupSanCheckInputs(HorrorInputs):
    characters = CharactersField(label="Who faces it")


GROUP_SAN_CHECK = for_each(
    SAN_CHECK,
    "group-san-check",
    "Group SAN check",
    GroupSanCheckInputs,
    page=OnPage(in_palette=True, order=90),
    log=InLog("sanity"),
    says="{characters|Whoever you choose} must face {cause|something dreadful}, and risk {loss|some} SAN.",
)

LOSE_SAN = Action(
    "lose-san",
    "Lose SAN with no check",
    played(losses.lose_san),
    LossInputs,
    who=Who.PLAYER,
    needs=Needs(when=has_san),
    roll=Rolling(odds=partial(of_san_loss, losses.lose_san)),
    page=OnPage(menu="mind", order=150),
    log=InLog("sanity"),
    rule="sanity.md#a-loss-with-no-check",
    says="{who} loses {loss|some} SAN, with no roll to resist it.",
    help="It counts toward the hour, and can start a disorder.",
)


class RewardInputs(Inputs):
    gain = FormulaField(label="SAN regained", style=styled(placeholder="1D6"))
    cause = line(label="For")


REWARD_SAN = Action(
    "reward-san",
    "SAN reward",
    played(losses.reward),
    RewardInputs,
    who=Who.KEEPER,
    needs=Needs(when=has_san),
    page=OnPage(menu="keeper", order=160),
    log=InLog("sanity", in_session=False),
    rule="sanity.md#rewards",
    says="{who} regains {gain|some} SAN.",
    help="For a horror beaten or a life saved. It stops at maximum SAN.",
)

REGAIN_ORDER = Action(
    "regain-order",
    "Regain Order",
    played(disorders.regain_order),
    who=Who.KEEPER,
    needs=while_it_applies(in_disorder),
    page=OnPage(menu="mind", order=100),
    log=InLog("sanity"),
    part_of="recovery",
    rule="sanity.md#regaining-order",
    says="{who} tries to come back from the disorder.",
    help="After rest or treatment that you judge worthy: a SAN check that shortens the disorder, or lengthens it.",
)


class SetDisorderInputs(Inputs):
    condition = choice([Condition.NONE, Condition.TEMPORARY, Condition.INDEFINITE], required=True, label="Disorder")
    trait = choice([State.IMBALANCE, State.INSANITY], style=only_with("traits"))
    length = number(1, 999, label="Lasts from now")
    unit = choice(list(UNITS))


SET_DISORDER = Action(
    "set-disorder",
    "Set or end a disorder",
    played(disorders.overrule),
    SetDisorderInputs,
    who=Who.KEEPER,
    audience=Event.Audience.PRIVATE,
    is_edit=True,
    needs=Needs(when=has_san),
    roll=NO_ROLL,
    page=OnPage(menu="keeper", order=190),
    log=InLog("sanity"),
    says="You decide what disorder {who} has, if any.",
    help="Overrule the dice. Disorder and Cthulhu Mythos stay as they are.",
)
