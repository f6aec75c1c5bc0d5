"""Studying the rulebook's tomes, at once or week by week (S19, S19a)."""

from msgspec.structs import replace

from rules.core import clock, readings
from rules.core.formulas import Cost
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.rulebook import Tome
from rules.core.sheet import Gear, Reading, Sheet, plain
from rules.core.things import Parcel, put_in
from rules.percentile.results import SanCheck
from rules.percentile.sanity import disorders, losses, spells
from rules.percentile.sanity.rolls import roll_san, take_state
from rules.percentile.skills.chance import of_characteristic
from rules.percentile.skills.rolls import attempt, succeeds


def receive(actor: Actor, *, tome: str) -> None:
    """If its player has written its name in already, that becomes the copy."""
    name, gear = actor.world.rulebook.tome(tome).name, actor.sheet.gear
    if id := next((id for id, it in gear.items() if it.written_in and plain(it.name) == plain(name)), None):
        actor.change(gear=gear | {id: replace(gear[id], written_in=False)})
    else:
        actor.sheet = put_in(actor.sheet, Parcel(Gear(name)))
    actor.say("edit.added", label=name)


def require_literate(actor: Actor) -> None:
    if lacking := [key.upper() for key in ("edu", "int") if key not in actor.sheet.characteristics]:
        raise Refusal(f"{actor.sheet.name} has no {lacking[0]}, and cannot study a tome.")


def study(actor: Actor, *, tome: str, times: int = 5, spell: str = "", immunity: bool = False) -> None:
    """`tome` is its id. `spell` is the only one of its spells to learn."""
    sheet, book = actor.sheet, actor.world.rulebook
    listed, earlier = book.tome(tome), readings.reading_id(sheet, book, tome)
    require_literate(actor)
    spells.require_immunity_open(actor, immunity)
    taught = [name for name in listed.spells if not spell or plain(name) == plain(spell)]
    if spell and not taught and actor.play.by_keeper:  # a player must not learn from a refusal what is in it
        raise Refusal(f"{listed.name} has no spell called “{spell}”.", "spell")

    insight = of_characteristic(sheet, "int", times)
    if earlier:
        actor.say("tome.again", tome=listed.name)
        read, understood = True, attempt(actor, insight).succeeded
    else:
        reading = of_characteristic(sheet, "edu", times)
        _state_terms(actor, listed)
        actor.say("tome.chances", reading=reading.label, insight=insight.label, chance=insight.value)
        read = attempt(actor, reading).succeeded
        understood = read and succeeds(actor, insight)
    spells.report_study(actor, read=read, understood=understood)
    if not read:
        return
    _remember(actor, tome, earlier)
    for name in taught if understood else ():
        spells.learn(actor, name)
    if not earlier:
        _pay_san(actor, Cost.parse(listed.loss), seek_immunity=immunity)
        if listed.mythos:
            disorders.learn_mythos(actor, listed.mythos)


def study_for_a_week(actor: Actor, tome: str) -> None:
    """When its weeks are up it is rolled for. They begin again if it still has something to teach."""
    listed = actor.world.rulebook.tome(tome)
    if not readings.has_more_to_teach(actor.sheet, actor.world.rulebook, tome):
        return
    weeks = actor.sheet.weeks_studied.get(tome, 0) + 1
    if weeks < listed.weeks:
        actor.change(weeks_studied=actor.sheet.weeks_studied | {tome: weeks})
    else:
        _clear_weeks(actor, tome)
        study(actor, tome=tome)


def state_progress(actor: Actor, tome: str, before: Sheet) -> None:
    """At the end of a downtime."""
    book = actor.world.rulebook
    if not readings.has_more_to_teach(before, book, tome):
        actor.say("tome.exhausted", tome=book.tome(tome).name)
    elif done := actor.sheet.weeks_studied.get(tome):
        actor.say("tome.progress", tome=book.tome(tome).name, done=done, weeks=book.tome(tome).weeks)


def _state_terms(actor: Actor, tome: Tome) -> None:
    name = f"{tome.name} ({tome.language})" if tome.language else tome.name
    actor.say("tome.terms", tome=name, weeks=clock.counted(tome.weeks, "weeks"), loss=tome.loss, mythos=tome.mythos)


def _clear_weeks(actor: Actor, tome: str) -> None:
    actor.change(weeks_studied={id: weeks for id, weeks in actor.sheet.weeks_studied.items() if id != tome})


def _remember(actor: Actor, tome: str, earlier: str | None) -> None:
    """Every reading changes the row, which tells an undo that the later ones rest on the first."""
    read = actor.sheet.tomes_read
    row = (
        replace(read[earlier], times=read[earlier].times + 1)
        if earlier
        else Reading(actor.world.rulebook.tome(tome).name)
    )
    actor.change(tomes_read=read | {earlier or tome: row})
    _clear_weeks(actor, tome)


def _pay_san(actor: Actor, cost: Cost, *, seek_immunity: bool) -> None:
    """The event's own roll is the one for reading, so of this check only the outcome is reported."""
    if spells.is_spared(actor, max(cost.passed.greatest, cost.failed.greatest), seek_immunity=seek_immunity):
        return
    check = roll_san(actor)
    actor.report(SanCheck(passed=check.passed))
    take_state(actor, check)
    losses.lose(actor, actor.roll(cost.passed if check.passed else cost.failed, "SAN loss"), check=check, mythos=True)
