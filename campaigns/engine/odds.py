"""The odds of an action, for someone who may take it. Nothing is saved."""

from typing import Any

from rest_framework.exceptions import NotFound, PermissionDenied

from campaigns.engine.action import Action
from campaigns.engine.chance import CHANCE
from campaigns.engine.context import ActionContext
from campaigns.engine.perform import authorize, validated
from campaigns.engine.previews import foresee
from campaigns.errors import refused
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from rules.core import odds
from rules.core.dice import Dice
from rules.core.refusal import Refusal


def odds_of(viewer: Viewer, action: Action, seat: Seat, data: Any, foreseen: ActionContext | None = None) -> odds.Odds:
    if not action.roll.odds:
        raise NotFound("This action has no odds.")
    world = viewer.campaign.world
    try:
        if not callable(action.roll.odds):
            return _of_the_first_roll(foreseen or foresee(viewer, action, seat, data), seat)
        authorize(viewer, action, seat)
        inputs, _ = validated(ActionContext(viewer, seat, Dice(CHANCE)), action, data)
        return action.roll.odds(seat.sheet, world, **inputs)
    except Refusal as refusal:
        raise refused(refusal) from None


def _of_the_first_roll(context: ActionContext | None, seat: Seat) -> odds.Odds:
    if context is None:
        raise PermissionDenied("These odds would give a secret away.")
    helpers = (actor for actor in context.actors.values() if actor.open and actor.id != seat.pk)
    found = (
        result.odds(context.play.world) for actor in (context.actors[seat.pk], *helpers) for result in actor.results
    )
    return next(filter(None, found), {})  # none while the roll awaits the keeper's ruling
