"""What the state of mind that a SAN check leaves usually costs (T24)."""

from rules.core import clock, effects, turns
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Effect
from rules.percentile.results import Reaction
from rules.percentile.sanity import states, traits
from rules.percentile.sanity.mind import State
from rules.percentile.skills.chance import BALKING, SHAKEN

COSTS = {"half": "Half skill", "lost-action": "Lose an action"}
USUAL = {
    State.HUMANITY: Reaction(
        "Composed, but burdened. In a fight or a surprise, human concerns usually cost an action or half skill.",
        COSTS,
    ),
    State.SURVIVAL: Reaction("Immediate and focused. It costs nothing, and actions come at full DEX."),
    State.IMBALANCE: Reaction("Trying to get a grip usually costs half skill for a round, or an action.", COSTS),
    State.INSANITY: Reaction(
        "The reaction is often wild or uncontrolled, and takes the place of an action.",
        {"lost-action": COSTS["lost-action"]},
    ),
}


def report(actor: Actor) -> None:
    if (state := states.state(actor.sheet, actor.world)) and traits.san(actor.sheet, actor.world):
        actor.report(USUAL[state])


def pay(actor: Actor, state: State, cost: str) -> None:
    """It lasts through the round of their next action, which outside a fight is the first round of any that starts."""
    world = actor.world
    if states.state(actor.sheet, world) != state:
        raise Refusal(f"{actor.sheet.name} is no longer in {state.title()}.")
    has_acted = turns.fight_of(actor) and not any(slot.kind == "normal" for slot in turns.left(actor))
    until = world.now + clock.ROUND * (2 if has_acted else 1)
    effects.begin(actor, Effect(SHAKEN if cost == "half" else BALKING, until, world.scene, about=state.title()))
    actor.say(f"reaction.{cost}", state=state.title())
