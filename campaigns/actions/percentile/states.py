"""States of mind, under Trait Sanity."""

from typing import Any

from campaigns.actions.builders import played
from campaigns.actions.fields import EventField, helper
from campaigns.actions.percentile.sanity import in_disorder
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Needs, OnPage, Rolling
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.models import Event
from rules.core.refusal import Refusal
from rules.core.results import find_or_blank
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.results import Mind, Reaction
from rules.percentile.sanity import reactions, shifts, states
from rules.percentile.sanity.mind import State
from rules.percentile.skills import checks
from rules.percentile.skills.chance import rollable
from sheets.fields import FormulaField, choice, line, number


def has_traits(sheet: Sheet, world: World) -> bool:
    return world.options.traits and sheet.sanity.has_san


def free_to_change(sheet: Sheet, world: World) -> bool:
    return has_traits(sheet, world) and not in_disorder(sheet, world)


class StateShiftInputs(Inputs):
    cause = line(label="What brings it on")


STATE_SHIFT = Action(
    "state-shift",
    "State shift",
    played(shifts.state_shift),
    StateShiftInputs,
    who=Who.PLAYER,
    needs=Needs(when=free_to_change),
    page=OnPage(menu="mind", order=110),
    log=InLog("sanity"),
    part_of="traits",
    rule="states.md#state-shifts",
    says="{who} may slip into another state of mind.",
    help="A SAN check with no loss, to calm down or when events demand another frame of mind.",
)

METHODS = {
    "POW": "Will alone: POW×1",
    **{skill: f"A fifth of {skill}" for skill in shifts.ALONE},
    **{skill: f"Half of a helper's {skill}" for skill in shifts.WITH_HELP},
}


def offer_methods(viewer: Any, sheet: Sheet, sent: Any) -> dict[str, str]:
    book = viewer.campaign.world.rulebook
    known = (*map(book.original_name, rollable(sheet, viewer.campaign.world)), *shifts.WITH_HELP)
    return {key: label.replace(key, book.present_name(key)) for key, label in METHODS.items() if key in known}


class ChangeStateInputs(Inputs):
    wanted = choice({"any": "Any state"} | {state.value: state.title() for state in State}, label="The state to reach")
    method = choice(METHODS, style=styled(choices=offer_methods))
    helper = helper("Nobody")


CHANGE_STATE = Action(
    "change-state",
    "Change state on purpose",
    played(shifts.change_state),
    ChangeStateInputs,
    who=Who.PLAYER,
    needs=Needs(when=free_to_change, effort="check"),
    page=OnPage(menu="mind", order=120),
    log=InLog("sanity"),
    part_of="traits",
    rule="states.md#changing-state-on-purpose",
    says="{who} tries to reach another state of mind[, helped by {helper}].",
    help="Steel yourself, or let go. A success brings a SAN check that picks the state.",
)


class TraitTestInputs(Inputs):
    trait = choice(
        {"order": "Order: Humanity or Survival", "disorder": "Disorder: Imbalance or Insanity"}, label="What is tested"
    )


TRAIT_TEST = Action(
    "trait-test",
    "Test within a trait",
    played(shifts.trait_test),
    TraitTestInputs,
    who=Who.PLAYER,
    needs=Needs(when=has_traits),
    page=OnPage(menu="mind", order=130),
    log=InLog("sanity"),
    part_of="traits",
    rule="states.md#tests-within-a-trait",
    says="{who} is torn, and a die decides.",
    help="A D10 says which side wins: conscience or necessity, say.",
)


class ActNormalInputs(Inputs):
    watcher = helper("Nobody", label="Resisted by")


ACT_NORMAL = Action(
    "act-normal",
    "Act normal",
    played(checks.act_normal),
    ActNormalInputs,
    who=Who.PLAYER,
    audience=Event.Audience.SECRET,
    needs=Needs(
        when=lambda sheet, world: states.state(sheet, world) in (State.SURVIVAL, State.INSANITY), effort="check"
    ),
    roll=Rolling(chance_is_secret=lambda inputs, world: "watcher" in inputs),
    page=OnPage(menu="mind", order=140),
    log=InLog("minds"),
    part_of="traits",
    rule="states.md#what-each-state-offers",
    says="{who} tries to seem ordinary to {watcher|those nearby}.",
    help="Psychology, to keep this state of mind from unsettling people.",
)


class ActAgainstInputs(Inputs):
    loss = FormulaField(required=False, label="SAN loss", style=styled(placeholder="1"))
    penalty = number(0, 99, help_text="Taken off skill checks until the scene ends.")


ACT_AGAINST = Action(
    "act-against",
    "Acting against a test",
    played(shifts.act_against),
    ActAgainstInputs,
    who=Who.KEEPER,
    needs=Needs(when=has_traits),
    page=OnPage(menu="keeper", order=170),
    log=InLog("sanity"),
    part_of="traits",
    rule="states.md#tests-within-a-trait",
    says="{who} goes against their own nature, and pays for it.",
    help="Set the price when a player overrules the character's nature.",
)


class StateCostInputs(Inputs):
    event = EventField(help_text="The SAN check.")
    cost = choice(reactions.COSTS, required=True, help_text="One of those that the check's result offers.")


def state_cost(context: ActionContext, *, event: Event, cost: str) -> None:
    seat = context.subject
    results, marks = event.details.results_of(seat.pk), event.marks.get(str(seat.pk), {})
    state, offered = find_or_blank(results, Mind).state, find_or_blank(results, Reaction).costs or {}
    if event.undone or event.replaced(seat.pk) or not state or cost not in offered:
        raise Refusal("That event does not offer this cost for this character.", "event")
    if "cost" in marks:
        raise Refusal("That SAN check has had its cost already.", "event")
    if event.imported or event.scene != context.campaign.scene:
        raise Refusal("The scene of that SAN check is over.", "event")
    context.cites = event
    reactions.pay(context.actor(seat), state, cost)
    context.set(event, marks=event.marks | {str(seat.pk): marks | {"cost": cost}})


STATE_COST = Action(
    "state-cost",
    "What the state costs",
    state_cost,
    StateCostInputs,
    who=Who.KEEPER,
    audience=Event.Audience.PRIVATE,
    needs=Needs(when=has_traits),
    roll=NO_ROLL,
    log=InLog("sanity"),
    part_of="traits",
    rule="states.md#what-a-reaction-costs",
    says="{who} pays for their reaction.",
    help="Half skill or a lost action, once for each SAN check.",
)


class ShiftTraitInputs(Inputs):
    trait = choice(["order", "disorder"], required=True)
    by = number(-10, 10, required=True, label="Points up or down", style=styled(placeholder="-1"))


SHIFT_TRAIT = Action(
    "shift-trait",
    "Shift a trait",
    played(shifts.shift_trait),
    ShiftTraitInputs,
    who=Who.KEEPER,
    audience=Event.Audience.PRIVATE,
    is_edit=True,
    needs=Needs(when=has_traits),
    roll=NO_ROLL,
    page=OnPage(menu="keeper", order=180),
    log=InLog("sanity", in_session=False),
    part_of="traits",
    rule="states.md#shifting-a-trait",
    says="{who} is changed: {trait|a trait} moves by {by|some points}.",
    help="Long stress and violence wear Order down.",
)
