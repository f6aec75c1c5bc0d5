"""Changing state of mind with no loss, tests within a trait, and moving the traits themselves."""

from rules.core import effects
from rules.core.formulas import Formula
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.percentile.results import Check, SanCheck, TraitTest
from rules.percentile.sanity import losses, reactions, traits
from rules.percentile.sanity.mind import State
from rules.percentile.sanity.rolls import read_digit, report_mind, roll_san, take_state
from rules.percentile.skills import values
from rules.percentile.skills.chance import Chance, Outcome, of_characteristic, of_skill
from rules.percentile.skills.rolls import attempt

ALONE = ("Psychology", "Meditation", "Occult")
WITH_HELP = ("Psychoanalysis", "Psychostructure")


def state_shift(actor: Actor, *, cause: str = "") -> None:
    """Something demands another frame of mind, or someone tries to calm down."""
    losses.name_cause(actor, cause)
    actor.report(SanCheck(purpose="shift", chance=traits.san(actor.sheet, actor.world)))
    check = roll_san(actor)
    actor.report(SanCheck(roll=check.roll, passed=check.passed))
    take_state(actor, check)
    report_mind(actor)
    reactions.report(actor)


def change_state(actor: Actor, *, method: str = "POW", helper: Actor | None = None, wanted: str = "any") -> None:
    """Try to change state of mind on purpose: if the method's roll succeeds, a SAN roll picks the state (T14)."""
    if (method in WITH_HELP) != (helper is not None) or helper is actor:
        raise Refusal("Psychoanalysis and Psychostructure take another character's help; the rest take none.", "helper")
    reached = False
    if attempt(helper or actor, _means(helper or actor, method)).succeeded:
        state = read_digit(actor, roll_san(actor))
        if reached := wanted in ("any", state):
            actor.change_mind(passing=traits.for_a_while(state, actor.world))
        else:
            actor.say("state.unwanted", wanted=wanted.title())
    actor.report(Check(label="Change of mind", outcome=Outcome.of(reached)))
    report_mind(actor)


def _means(roller: Actor, method: str) -> Chance:
    if method == "POW":
        return of_characteristic(roller.sheet, "pow", 1)
    if method in ALONE:
        values.require(roller.sheet, method, roller.world, "method")
    return of_skill(roller.sheet, method, roller.world).divided("", 2 if method in WITH_HELP else 5)


def trait_test(actor: Actor, *, trait: str = "order") -> None:
    """Humanity against Survival, or Imbalance against Insanity. The winner is the state for a while (T18)."""
    mind, world = actor.sheet.sanity, actor.world
    first, second = (State.HUMANITY, State.SURVIVAL) if trait == "order" else (State.IMBALANCE, State.INSANITY)
    figure: int = getattr(mind, trait)
    actor.report(TraitTest(label=f"{first.title()} or {second.title()}", chance=10 * figure))
    roll = actor.throw(10, "the test")
    winner = first if roll <= figure else second
    actor.say("state.tested", roll=roll, trait=trait.title(), figure=figure, winner=winner.title())
    if not traits.running_bout(mind, world):
        actor.change_mind(passing=traits.for_a_while(winner, world))
    actor.report(TraitTest(roll=roll, winner=winner))
    report_mind(actor)


def act_against(actor: Actor, *, loss: Formula | None = None, penalty: int = 0) -> None:
    """The keeper's price for acting against a trait test's result: SAN, a penalty for the scene, or both."""
    if not loss and not penalty:
        raise Refusal("Give a SAN loss, a penalty or both.", "loss")
    actor.say("state.against")
    if penalty:
        effects.begin(actor, effects.for_the_scene("torn", actor.world, penalty))
        actor.say("state.torn", penalty=penalty)
    if loss:
        losses.lose(actor, actor.roll(loss, "SAN loss"))


def shift_trait(actor: Actor, *, trait: str, by: int) -> None:
    before: int = getattr(actor.sheet.sanity, trait)
    after = max(0, min(10, before + by))
    actor.change_mind(**{trait: after})
    actor.say("edit.changed", label=trait.title(), before=before, after=after)


def wear_down(actor: Actor) -> None:
    """Prolonged stress and violence lower Order (T23)."""
    actor.say("reaction.stress")
    shift_trait(actor, trait="order", by=-1)


def correct_order(actor: Actor) -> None:
    """Between game sessions, lower Order to the maximum that Cthulhu Mythos allows (T4)."""
    order, most = actor.sheet.sanity.order, traits.max_order(actor.sheet)
    if actor.world.options.traits and actor.sheet.sanity.has_san and order > most:
        actor.change_mind(order=most)
        actor.say("state.order_corrected", before=order, after=most)


def leave_scene(actor: Actor) -> None:
    """The scene ends for this character, and goes on for the others."""
    actor.change_mind(passing=None)
    effects.end(actor, *(key for key, effect in actor.sheet.effects.items() if effect.scene is not None))
