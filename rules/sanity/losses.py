"""Losing SAN, and all that follows from it, in the order of T6."""

from rules.clock import DAY
from rules.formulas import Cost
from rules.play import Actor
from rules.sanity import disorders, traits
from rules.sanity.mind import Loss
from rules.sanity.rolls import SanRoll, report_mind, roll_san, take_state

SHOCK = 5  # a single loss that risks a temporary disorder


def san_check(actor: Actor, *, loss: Cost, mythos: bool = False, cause: str = "") -> None:
    name_cause(actor, cause)
    check = roll_san(actor)
    actor.report(label="SAN check", roll=check.roll, passed=check.passed)
    take_state(actor, check)
    amount = actor.roll(loss.passed if check.passed else loss.failed, "SAN loss")
    lose(actor, amount, check=check, mythos=mythos)


def name_cause(actor: Actor, cause: str) -> None:
    if cause:
        # The keeper's name for a horror may be the secret of the scenario.
        actor.say("san.cause", "keeper" if actor.play.by_keeper else "player", cause=cause)


def lose(actor: Actor, amount: int, *, check: SanRoll | None = None, mythos: bool = False) -> None:
    before = traits.san(actor.sheet, actor.world)
    broke = _suffer(actor, amount, check)
    actor.report(lost=before - traits.san(actor.sheet, actor.world))
    if broke and mythos:
        disorders.gain_mythos(actor)
    report_mind(actor)


def _suffer(actor: Actor, amount: int, check: SanRoll | None) -> bool:
    """Whether the loss brought a disorder."""
    world = actor.world
    before = traits.san(actor.sheet, world)
    lost = min(amount, before)
    if not lost:
        actor.say("san.no_loss")
        return False
    actor.sheet = traits.with_san(actor.sheet, before - lost, world)
    actor.say("san.lost", lost=lost, before=before, after=before - lost)
    if lost == before:
        actor.say("disorder.permanent")
        return True

    # A day's losses are kept, so that the hour is still right if the keeper takes the clock back.
    recent = [loss for loss in actor.sheet.sanity.losses if loss.at > world.now - DAY]
    actor.change_mind(losses=(*recent, Loss(world.now, lost, before)))
    hour, limit = traits.lost_this_hour(actor.sheet.sanity, world), traits.breaking_point(actor.sheet, world)
    if hour >= limit:
        actor.say("san.hour_reached", hour=hour, limit=limit)
        disorders.start_indefinite(actor, check)
        return True
    actor.say("san.hour", hour=hour, limit=limit)
    return lost >= SHOCK and disorders.risk_temporary(actor, lost)
