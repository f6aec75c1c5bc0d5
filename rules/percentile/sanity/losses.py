"""Losing SAN, and all that follows from it, in the order of T6."""

from rules.core import effects
from rules.core.clock import DAY, WEEK
from rules.core.dice import Stakes
from rules.core.formulas import Cost, Formula
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.results import find_or_blank
from rules.core.sentences import share
from rules.core.sheet import Effect
from rules.percentile.results import SanCheck, SanGain, SanLoss
from rules.percentile.sanity import disorders, reactions, states, traits
from rules.percentile.sanity.mind import Condition, Loss
from rules.percentile.sanity.rolls import SanRoll, report_mind, require_san, roll_san, take_state

KEPT = 8  # how many past losses are kept even when they are over a day old


def san_check(
    actor: Actor, *, loss: Cost, mythos: bool = False, cause: str = "", horror: str = "", ignore: str | None = None
) -> None:
    name_cause(actor, cause or horror)
    if ignore:
        return _ignore(actor, ignore)
    loss = Cost(actor.filled(loss.passed), actor.filled(loss.failed))
    san = traits.san(actor.sheet, actor.world)
    actor.report(SanCheck(purpose="loss", chance=san))
    check = roll_san(actor)
    actor.report(SanCheck(roll=check.roll, passed=check.passed))
    take_state(actor, check)
    most = min(san, _still_to_fear(actor, horror, loss)) if horror else san
    amount = _roll_loss(actor, loss.passed if check.passed else loss.failed, most)
    lose(actor, _hardened(actor, horror, loss, amount) if horror else amount, check=check, mythos=mythos)
    if not actor.play.dice.for_odds:
        reactions.report(actor)


def lose_san(actor: Actor, *, loss: Formula, mythos: bool = False, cause: str = "") -> None:
    """A loss that allows no check."""
    require_san(actor)
    name_cause(actor, cause)
    lose(actor, _roll_loss(actor, loss, traits.san(actor.sheet, actor.world)), mythos=mythos)


def _roll_loss(actor: Actor, loss: Formula, most: int) -> int:
    sheet, world = actor.sheet, actor.world
    turns = 1, world.thresholds.temporary_loss, traits.short_of_breaking(sheet, world)
    # What is left of a propped-up mind decides both the chance of a collapse and its size, so every total counts.
    return actor.roll(loss, "SAN loss", stakes=Stakes(most, range(most) if sheet.sanity.propped else turns))


def name_cause(actor: Actor, cause: str) -> None:
    if cause:
        # The keeper's name for a horror may be the secret of the scenario.
        actor.say("san.cause", "keeper" if actor.play.by_keeper else "player", cause=cause)


def _ignore(actor: Actor, kind: str) -> None:
    if kind not in states.ignorable(actor.sheet, actor.world, by_keeper=actor.play.by_keeper):
        raise Refusal("This mind cannot shrug that off now.", "ignore")
    actor.say(f"san.ignores_{kind}")
    actor.report(SanCheck("loss"))
    actor.report(SanLoss(lost=0))
    report_mind(actor)


def _lost_to(actor: Actor, horror: str) -> int:
    habit = effects.find(actor.sheet, effects.keyed("used-to", horror), actor.world)
    return habit.amount if habit else 0


def _still_to_fear(actor: Actor, horror: str, cost: Cost) -> int:
    return max(0, max(cost.passed.greatest, cost.failed.greatest) - _lost_to(actor, horror))


def _hardened(actor: Actor, horror: str, cost: Cost, amount: int) -> int:
    """Cap the total SAN lost to one kind of horror at its maximum loss, until a week passes without it (T17)."""
    so_far, room = _lost_to(actor, horror), _still_to_fear(actor, horror, cost)
    if amount > room:
        actor.say("san.used_to_it", room=room)
    habit = Effect(
        "used_to", actor.world.now + WEEK, about=horror, amount=so_far + actor.rulings.get("lost", min(amount, room))
    )
    effects.begin(actor, habit, effects.keyed("used-to", horror), secret=True)
    return min(amount, room)


def lose(actor: Actor, amount: int, *, check: SanRoll | None = None, mythos: bool = False) -> None:
    sheet, world = actor.sheet, actor.world
    before, amount = traits.san(sheet, world), actor.ruled("lost", amount)
    if 0 < world.thresholds.indefinite_divisor * amount < before and amount >= traits.short_of_breaking(sheet, world):
        # This reaches a fifth of SAN only with the hour's earlier losses, which the keeper can discount (T8).
        actor.report(SanLoss(tipped_after=sum(roll.whose == actor.id for roll in actor.play.rolls)))
    broke = _suffer(actor, amount, check)
    if broke and actor.sheet.sanity.propped:
        _risk_collapse(actor)
    actor.report(SanLoss(lost=before - traits.san(actor.sheet, world)))
    if broke and mythos:
        disorders.gain_mythos(actor)
    report_mind(actor)


def _risk_collapse(actor: Actor) -> None:
    """S9. On a failed SAN check, lose the SAN above the score plus the SAN above the maximum, even if they overlap."""
    sheet, world = actor.sheet, actor.world
    current = traits.san(sheet, world)
    over_score, over_max = max(0, current - sheet.sanity.score), max(0, current - traits.max_san(sheet, world))
    if not over_score + over_max:
        return
    actor.say("collapse.risked")
    if roll_san(actor, "the collapse").passed:
        actor.say("collapse.holds")
    else:
        actor.say("collapse.falls", over_score=over_score, over_max=over_max)
        actor.report(SanLoss(collapsed=True))
        _suffer(actor, over_score + over_max, None)


def regain(actor: Actor, amount: int, *, limit: int) -> int:
    """SAN comes back as far as `limit`, and any that is above it already stays. Gives what was gained."""
    before = traits.san(actor.sheet, actor.world)
    after = max(before, min(before + amount, limit))
    if after > before:
        actor.sheet = traits.with_san(actor.sheet, after, actor.world)
    actor.say(
        "san.gained" if after == before + amount else "san.gained_some",
        gained=after - before,
        before=before,
        after=after,
        limit=limit,
    )
    actor.report(SanGain((find_or_blank(actor.results, SanGain).gained or 0) + after - before))
    return after - before


def earns_san(actor: Actor) -> bool:
    """Whether routine rewards reach this mind. They do not end permanent insanity."""
    return actor.sheet.sanity.has_san and traits.san(actor.sheet, actor.world) > 0


def reward(actor: Actor, *, gain: Formula | str, cause: str = "") -> None:
    require_san(actor)
    name_cause(actor, cause)
    regain(actor, actor.roll(gain, "SAN regained"), limit=traits.max_san(actor.sheet, actor.world))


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
        actor.report(SanLoss(began=Condition.PERMANENT))
        return True

    # Older losses are kept too, so that the hour is still right if the keeper takes the clock back.
    losses = actor.sheet.sanity.losses
    recent = [loss for index, loss in enumerate(losses) if loss.at > world.now - DAY or index >= len(losses) - KEPT]
    actor.change_mind(losses=(*recent, Loss(world.now, lost, before, world.event)))
    hour, limit = traits.lost_this_hour(actor.sheet.sanity, world), traits.breaking_point(actor.sheet, world)
    if hour >= limit:
        actor.say("san.hour_reached", hour=hour, limit=limit, share=share(world.thresholds.indefinite_divisor))
        disorders.start_indefinite(actor, check)
        return True
    actor.say("san.hour", hour=hour, limit=limit)
    return lost >= world.thresholds.temporary_loss and disorders.risk_temporary(actor, lost)
