"""Shorthand for what many actions have in common."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from campaigns.actions.fields import CharacterField
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, AsRequest, InLog, Needs, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.world import World


def played(function: Callable[..., Any]) -> Callable[..., None]:
    """Run a rule on the character that the action is on."""

    def run(context: ActionContext, **inputs: Any) -> None:
        function(context.actor(context.subject), **inputs)

    return run


def while_it_applies(when: Callable[[Sheet, World], bool]) -> Needs:
    """Require `when` both to take the action and for its event to stay valid after an undo or a correction."""
    return Needs(when=when, premise=lambda moment: when(moment.subject, moment.world))


# What a keeper does to the whole campaign, with no roll.
keepers_action = partial(Action, on_character=False, who=Who.KEEPER, roll=NO_ROLL)


def for_each(
    action: Action, slug: str, title: str, inputs: type[Inputs], *, page: OnPage, log: InLog, says: str
) -> Action:
    """The keeper's version of an action, for several characters as one event."""

    def run(context: ActionContext, *, characters: list[Actor], **shared: Any) -> None:
        for actor in context.those_who_can(characters, action.suits, partial(action.run, **shared)):
            context.seat = context.viewer.roster.seats[actor.id]
            action.run(context, **shared)
        context.seat = None

    return keepers_action(
        slug,
        title,
        run,
        inputs,
        for_one=action,
        audience=action.audience,
        roll=replace(action.roll, odds=False),
        page=page,
        log=log,
        rule=action.rule,
        says=says,
        help=action.help,
    )


def from_givers_sheet(
    received: Action, slug: str, title: str, rule: Callable[..., None], giver: str, inputs: type[Inputs], **rest: Any
) -> Action:
    """The patient's action `received`, started from the healer's sheet. `giver` names `rule`'s healer argument."""

    def run(context: ActionContext, *, patient: Actor, **more: Any) -> None:
        if not received.suits(patient.sheet, patient.world):
            raise Refusal(f"This would do nothing for {patient.sheet.name} now.", "patient")
        rule(patient, **{giver: context.actor(context.subject)}, **more)

    kept: dict[str, Any] = {"rule": received.rule, "help": received.help, "part_of": received.part_of}
    return Action(slug, title, run, inputs, who=Who.PLAYER, request=AsRequest(approval_for="patient"), **kept | rest)


def a_patient(role: str, chance: Callable[..., None]) -> Any:
    """The `patient` field of an action built by `given`."""
    return CharacterField(style=styled(own_role=role, own_chance=chance))
