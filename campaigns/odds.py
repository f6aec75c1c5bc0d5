"""The odds of an action, for someone who may take it. Nothing is saved."""

from fractions import Fraction
from functools import partial
from typing import Any

from rest_framework.exceptions import NotFound, PermissionDenied

from campaigns.action import Action
from campaigns.errors import refused
from campaigns.models import Seat
from campaigns.perform import CHANCE, authorize, validated
from campaigns.preview import foresee
from campaigns.turn import Turn
from campaigns.viewer import Viewer
from rules import odds
from rules.dice import Dice
from rules.refusal import Refusal
from rules.skills.chance import Outcome
from rules.storyteller import pools


def odds_of(viewer: Viewer, action: Action, seat: Seat, data: Any, foreseen: Turn | None = None) -> odds.Odds:
    if not action.odds:
        raise NotFound("This action has no odds.")
    world = viewer.campaign.world
    try:
        if not callable(action.odds):
            return _of_the_first_roll(foreseen or foresee(viewer, action, seat, data), seat)
        authorize(viewer, action, seat)
        inputs, _ = validated(Turn(viewer, seat, Dice(CHANCE)), action, data)
        return odds.of_san_loss(partial(action.odds, **inputs), seat.sheet, world)
    except Refusal as refusal:
        raise refused(refusal) from None


def _of_the_first_roll(turn: Turn | None, seat: Seat) -> odds.Odds:
    if turn is None:
        raise PermissionDenied("These odds would give a secret away.")
    result = turn.actors[seat.pk].result
    if "number" in result:  # a Loss number leaves nothing to chance
        return {"expected_loss": Fraction(result["lost"]), "broke": Fraction(result["broke"])}
    if "outcome" in result:  # it needed no die
        return {outcome.value: Fraction(outcome == result["outcome"]) for outcome in Outcome}
    if "pool" in result:
        manner = {key: result[key] for key in ("difficulty", "specialty", "bought")}
        return pools.odds(result["pool"], turn.play.world.options, **manner)
    return odds.of_check(result["chance"], result.get("malfunction", 100))
