"""The dot sanity rule."""

from typing import Any

from campaigns.actions.builders import for_each, played, while_it_applies
from campaigns.actions.fields import KEEPERS, RARE, CharactersField, EventField, a_cause, helper, numbered
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, AsRequest, InLog, Needs, OnPage, Rolling
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.models import Event
from rules.core.refusal import Refusal
from rules.core.results import find_or_blank
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.dot_sanity import sanity, track
from rules.dot_sanity.results import TemporaryGain, TemporaryLoss
from sheets.fields import choice, flag, line, number, short_name

HINT = "A name of your own, or one that is on the sheet."


def has_a_mind(sheet: Sheet, world: World) -> bool:
    return not world.out_of_play(sheet)


def deranged(sheet: Sheet, world: World) -> bool:
    return has_a_mind(sheet, world) and bool(sheet.derangements)


def derangements(viewer: Any, sheet: Sheet, sent: Any) -> dict[str, str]:
    return {row.name: row.name for row in sheet.derangements.values()}


def where_a_dot_goes(label: str) -> Any:
    return short_name(
        label=label, help_text="Left empty, the dot is owed.", style=RARE | styled(suggestions=derangements)
    )


class ShockInputs(Inputs):
    loss = number(
        0, 10, required=True, label="Loss number", help_text="10 is a walk down the street. 0 is Great Cthulhu."
    )
    cause = a_cause()


class DotLossInputs(ShockInputs):
    derangement = where_a_dot_goes("If the mind breaks, the dot goes to")


SANITY_LOSS = Action(
    "sanity-loss",
    "Sanity loss",
    played(sanity.sanity_loss),
    DotLossInputs,
    who=Who.PLAYER,
    needs=Needs(when=has_a_mind),
    roll=Rolling(throws_dice=False, odds=True),
    page=OnPage(in_palette=True, order=540),
    log=InLog("sanity", titled=False),
    rule="dot-sanity.md#losing-sanity",
    says="{who} faces {cause|something that should not be}.",
    help="Costs as much T.S. as P.S. is above the number.",
)


class GroupLossInputs(ShockInputs):
    characters = CharactersField(label="Who faces it")


GROUP_SANITY_LOSS = for_each(
    SANITY_LOSS,
    "group-sanity-loss",
    "Group sanity loss",
    GroupLossInputs,
    page=OnPage(in_palette=True, order=550),
    log=InLog("sanity"),
    says="{characters|Whoever you choose} must face {cause|something that should not be}.",
)


def _loss(context: ActionContext, event: Event) -> tuple[TemporaryLoss, dict[str, Any]]:
    """This character's result in the loss event, and its marks: T.S. regained since, and whether rationalized."""
    loss = find_or_blank(event.details.results_of(context.subject.pk), TemporaryLoss)
    if event.undone or event.replaced(context.subject.pk) or not loss.recoverable(0):
        raise Refusal("That event cost this character no T.S.", "event")
    context.cites = event
    if event.audience != Event.Audience.PUBLIC and context.audience == Event.Audience.PUBLIC:
        context.audience = Event.Audience.PRIVATE
    return loss, {"regained": 0, "rationalized": False} | event.marks.get(str(context.subject.pk), {})


def _mark(context: ActionContext, event: Event, marks: dict[str, Any]) -> None:
    context.set(event, marks=event.marks | {str(context.subject.pk): marks})


class RationalizeInputs(Inputs):
    event = EventField(help_text="The loss.")
    explanation = line(label="The explanation", style=styled(placeholder="Just a man on drugs"))
    difficulty = number(
        1, 20, help_text="How hard it is to believe: 3 is easy, 9 a stretch.", style=KEEPERS | numbered(2, 10)
    )
    lore = short_name(
        label="The Lore that knows better",
        style=KEEPERS
        | styled(suggestions=lambda viewer, sheet, sent: {row.name: row.name for row in sheet.lores.values()}),
    )
    science = flag(label="Science knows better too", style=KEEPERS | RARE)
    side_cost = number(0, 10, label="T.S. that believing it costs", style=KEEPERS | RARE)
    lore_on_botch = flag(label="A botch also teaches a dot of that Lore", style=KEEPERS | RARE)
    derangement = where_a_dot_goes("On a botch, the dot goes to")


def rationalize(
    context: ActionContext, *, event: Event, explanation: str = "", difficulty: int | None = None, **ruling: Any
) -> None:
    loss, marks = _loss(context, event)
    if loss.number == 0:
        raise Refusal("A Loss of 0 cannot be explained away.", "event")
    if marks["rationalized"]:
        raise Refusal("That loss has been rationalized already.", "event")
    actor = context.actor(context.subject)
    actor.say("dots.at_stake", lost=loss.recoverable(marks["regained"]))
    if explanation:
        actor.say("dots.explanation", explanation=explanation)
    if actor.sheet.dot_sanity.temporary == track.max_temporary(actor.sheet):
        actor.say("dots.already_full")
    if not context.play.by_keeper:
        return  # it goes to the keeper as a request
    if difficulty is None:
        raise Refusal("Set the difficulty.", "difficulty")
    regained = sanity.rationalize(
        actor, recoverable=loss.recoverable(marks["regained"]), difficulty=difficulty, **ruling
    )
    _mark(context, event, {"regained": marks["regained"] + regained, "rationalized": True})


RATIONALIZE = Action(
    "rationalize",
    "Rationalize",
    rationalize,
    RationalizeInputs,
    who=Who.PLAYER,
    needs=Needs(when=has_a_mind),
    roll=Rolling(odds=True),
    request=AsRequest(approval_for="event"),
    log=InLog("sanity"),
    rule="dot-sanity.md#rationalizing",
    says="{who} tries to explain it away.",
    help="The player offers an explanation, the keeper sets the difficulty, and P.S. is rolled to win T.S. back.",
)


class RecoverInputs(Inputs):
    event = EventField(required=False, help_text="The loss.")
    by = choice({"proof": "Proof", "victory": "Driving it away"}, label="Thanks to")
    amount = number(1, 10, label="T.S. restored", help_text="Left empty: for proof all of that loss, and otherwise 1.")


def recover(
    context: ActionContext, *, event: Event | None = None, by: str = "proof", amount: int | None = None
) -> None:
    """Ruling W10: proof gives back the whole loss, and a victory 1."""
    actor, suggested = context.actor(context.subject), 1
    if event:
        loss, marks = _loss(context, event)
        suggested = max(0, loss.recoverable(marks["regained"])) if by == "proof" else 1
    actor.say(f"dots.{by}")
    regained = track.regain_temporary(actor, amount or suggested)
    actor.report(TemporaryGain(regained=regained))
    if event:
        _mark(context, event, marks | {"regained": min(loss.recoverable(0), marks["regained"] + regained)})


RECOVER = Action(
    "recover-sanity",
    "Restore T.S.",
    recover,
    RecoverInputs,
    who=Who.KEEPER,
    needs=Needs(when=has_a_mind),
    roll=Rolling(throws_dice=False),
    page=OnPage(
        menu="keeper",
        order=560,
        offered_if=lambda sheet, world: sheet.dot_sanity.temporary < track.max_temporary(sheet),
    ),
    log=InLog("sanity", in_session=False),
    rule="dot-sanity.md#proof-and-victory",
    says="{who} regains Temporary Sanity.",
    help="For proof that it was nothing supernatural, or for driving it away.",
)


class PlaceDotInputs(Inputs):
    derangement = short_name(
        required=True, help_text=HINT, style=styled(suggestions=derangements, placeholder="Fear of snakes")
    )


PLACE_DOT = Action(
    "place-dot",
    "Place a dot",
    played(sanity.place_dot),
    PlaceDotInputs,
    who=Who.PLAYER,
    audience=Event.Audience.PRIVATE,
    needs=while_it_applies(lambda sheet, world: bool(sheet.dot_sanity.owed)),
    roll=NO_ROLL,
    page=OnPage(in_palette=True, order=570),
    log=InLog("sanity", in_session=False),
    rule="dot-sanity.md#derangements",
    says="{who} gains a dot of {derangement|a derangement}.",
    help="Choose a derangement that fits what happened.",
)


class DerangementInputs(Inputs):
    derangement = short_name(required=True, style=styled(choices=derangements))


RESIST_DERANGEMENT = Action(
    "resist-derangement",
    "Resist a derangement",
    played(sanity.resist),
    DerangementInputs,
    who=Who.PLAYER,
    needs=while_it_applies(deranged),
    roll=Rolling(odds=True),
    request=AsRequest(small_print="{derangement} · costs a Willpower point"),
    page=OnPage(in_palette=True, order=580),
    log=InLog("sanity"),
    rule="dot-sanity.md#resisting",
    says="{who} fights off {derangement|a derangement}.",
    help="Spend a Willpower point and roll Willpower, to hold it off for a scene.",
)


def therapists_ability() -> Any:
    return choice(
        {sanity.AS_TRAINED: "As trained"} | {name: name for name in ("Empathy", "Medicine", "Science")},
        label="The therapist's ability",
        help_text="Rolled with Manipulation. Medicine and Science need a specialty in minds.",
        style=styled(shown_if=lambda sheet, world, sent: world.ruleset.has_abilities),
    )


def right_specialty() -> Any:
    return flag(label="The therapist's specialty is the right one", style=KEEPERS)


class TreatInputs(DerangementInputs):
    therapist = helper("", own_role="Patient")
    ability = therapists_ability()
    pool = number(1, 20, label="Or an unnamed therapist's dice", style=KEEPERS)
    qualified = right_specialty()


TREAT_DERANGEMENT = Action(
    "treat-derangement",
    "Receive a month of therapy",
    played(sanity.treat),
    TreatInputs,
    who=Who.PLAYER,
    needs=while_it_applies(deranged),
    roll=Rolling(odds=True),
    request=AsRequest(approval_for="therapist"),
    page=OnPage(menu="care", order=590),
    log=InLog("care"),
    rule="dot-sanity.md#therapy",
    says="{who} is treated for {derangement|a derangement} by {therapist|a stranger}.",
    help="A success removes one dot of a derangement.",
)


class LoseHumanityInputs(Inputs):
    amount = number(1, 10, label="Dots lost", style=styled(placeholder="1"))
    derangement = where_a_dot_goes("If Humanity runs out, the dot goes to")


LOSE_HUMANITY = Action(
    "lose-humanity",
    "Lose dots of Humanity",
    played(track.lose_humanity),
    LoseHumanityInputs,
    who=Who.KEEPER,
    audience=Event.Audience.PRIVATE,
    needs=Needs(when=has_a_mind),
    roll=Rolling(throws_dice=False),
    page=OnPage(menu="keeper", order=610),
    log=InLog("sanity"),
    rule="dot-sanity.md#humanity",
    says="{who} loses Humanity.",
    help="With no roll. At 0 a mortal loses a P.S. and returns to 1.",
)
