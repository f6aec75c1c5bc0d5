"""Casting spells and studying tomes, and the immunity that Insanity can give against both."""

from rules.core import clock, effects
from rules.core.formulas import Formula
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Effect, Sheet, Spell, new_id, plain
from rules.core.world import World
from rules.percentile import figures
from rules.percentile.results import Check, SanLoss, SpellCost, Study
from rules.percentile.sanity import disorders, losses, states, traits
from rules.percentile.sanity.mind import State
from rules.percentile.skills.chance import Outcome, of_characteristic
from rules.percentile.skills.rolls import attempt, succeeds


def may_seek_immunity(sheet: Sheet, world: World) -> bool:
    waiting = effects.find(sheet, "immune", world) or effects.find(sheet, "exposed", world)
    return sheet.sanity.has_san and states.state(sheet, world) == State.INSANITY and not waiting


def _require_immunity_open(actor: Actor, sought: bool) -> None:
    if sought and not may_seek_immunity(actor.sheet, actor.world):
        raise Refusal("Only a mind in Insanity can try that, and not while the last try still runs.", "immunity")


def _seek_immunity(actor: Actor) -> None:
    """Roll for immunity to SAN loss. A rolled duration is how long it lasts or, on a failure, the wait to retry."""
    level = traits.insanity_level(actor.sheet)
    roll = actor.throw(100, "the Insanity level")
    kind = "immune" if roll <= level else "exposed"
    length = disorders.roll_duration(actor)
    effects.begin(actor, Effect(kind, actor.world.now + length))
    actor.say(f"spell.{kind}", roll=roll, level=level, length=clock.span(length))


def _pay_san(actor: Actor, cost: Formula, *, seek_immunity: bool) -> None:
    if seek_immunity:
        _seek_immunity(actor)
    if not actor.sheet.sanity.has_san or cost.greatest <= 0:
        return
    if effects.find(actor.sheet, "immune", actor.world):
        actor.say("spell.no_loss")
        actor.report(SanLoss(lost=0))
    else:
        losses.lose(actor, actor.roll(cost, "SAN loss"), mythos=True)


def cast(actor: Actor, *, spell: str, immunity: bool = False) -> None:
    """Magic points, then POW, then SAN (T19)."""
    sheet, world = actor.sheet, actor.world
    known = next((each for each in sheet.spells.values() if plain(each.name) == plain(spell)), None)
    if not known:
        raise Refusal(f"There is no spell called “{spell}” on this sheet.", "spell")
    _require_immunity_open(actor, immunity)
    mp_cost, pow_cost, san_cost = map(actor.filled, (known.mp, known.pow, known.san))
    mp, power = figures.current_mp(sheet, world), figures.max_mp(sheet)
    for cost, has, name in (mp_cost, mp, "MP"), (pow_cost, power, "POW"):
        if cost.least > has:
            raise Refusal(f"It takes {cost} {name}, and this character has {has}.", "spell")

    mp_due, pow_due = actor.roll(mp_cost, "MP"), actor.roll(pow_cost, "POW")
    mp_left, pow_left = max(0, mp - mp_due), max(0, power - pow_due)
    if pow_due:
        actor.sheet = figures.with_characteristics(sheet, {"pow": pow_left}, world)
        actor.say("edit.changed", label="POW", before=power, after=pow_left)
    if mp_due or pow_due:
        actor.sheet = figures.with_mp(actor.sheet, min(mp_left, pow_left), world)
        actor.say("edit.changed", label="MP", before=mp, after=actor.sheet.mp)
    paid = mp_due <= mp and pow_due <= power
    actor.say("spell.cast" if paid else "spell.short", spell=known.name)
    actor.report(Check(label="Spell", outcome=Outcome.of(paid)))
    actor.report(SpellCost(mp=mp - min(mp_left, pow_left), pow=power - pow_left))
    _pay_san(actor, san_cost, seek_immunity=immunity)


def study(
    actor: Actor,
    *,
    source: str = "tome",
    times: int = 5,
    spell: str = "",
    mythos: int = 0,
    loss: Formula | None = None,
    immunity: bool = False,
) -> None:
    """A tome takes EDU to read and then INT to see what it means. A teacher takes only INT (S19)."""
    _require_immunity_open(actor, immunity)
    insight = of_characteristic(actor.sheet, "int", times)
    if source == "tome":
        read = attempt(actor, of_characteristic(actor.sheet, "edu", times)).succeeded
        understood = read and succeeds(actor, insight)
    else:
        read = understood = attempt(actor, insight).succeeded
    actor.say("study.understood" if understood else "study.read" if read else "study.baffled")
    actor.report(Study(understood=understood))
    spells = actor.sheet.spells
    if understood and spell and all(plain(known.name) != plain(spell) for known in spells.values()):
        actor.change(spells=spells | {new_id(spell, spells): Spell(spell)})
        actor.say("edit.added", label=spell)
    if read:
        _pay_san(actor, loss or Formula.parse("0"), seek_immunity=immunity)
        if mythos:
            disorders.learn_mythos(actor, mythos)
