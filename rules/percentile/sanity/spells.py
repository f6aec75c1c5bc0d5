"""Learning and casting spells, study outside the rulebook's tomes, and the immunity that Insanity can give."""

from msgspec.structs import asdict, replace

from rules.core import clock, effects, readings
from rules.core.formulas import Formula
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.rulebook import Rulebook
from rules.core.sheet import SPELL_COSTS, UNKNOWN_COST, Effect, Sheet, Spell, new_id, plain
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


def require_immunity_open(actor: Actor, sought: bool) -> None:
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


def is_spared(actor: Actor, most: int, *, seek_immunity: bool) -> bool:
    """Whether a spell or a tome that can cost up to `most` SAN costs this mind none."""
    if seek_immunity:
        _seek_immunity(actor)
    if not actor.sheet.sanity.has_san or most <= 0:
        return True
    if effects.find(actor.sheet, "immune", actor.world):
        actor.say("spell.no_loss")
        actor.report(SanLoss(lost=0))
        return True
    return False


def _pay_san(actor: Actor, cost: Formula, *, seek_immunity: bool) -> None:
    if not is_spared(actor, cost.greatest, seek_immunity=seek_immunity):
        losses.lose(actor, actor.roll(cost, "SAN loss"), mythos=True)


def of_unknown_cost(name: str) -> Spell:
    return Spell(name, UNKNOWN_COST, UNKNOWN_COST, UNKNOWN_COST)


def as_listed(name: str, book: Rulebook) -> Spell:
    """As it comes to a sheet. One that the rulebook lacks has an unknown cost."""
    listed = book.spells.get(plain(name))
    return Spell(**asdict(listed)) if listed else of_unknown_cost(name)


def learn(actor: Actor, name: str) -> None:
    known, book = actor.sheet.spells, actor.world.rulebook
    if readings.knows(actor.sheet, book, name):
        return
    if id := readings.spell_id(actor.sheet, name):  # its player wrote it in, and any cost that they gave it stays
        spell = replace(_completed(known[id], book), written_in=False)
    else:
        id, spell = book.spell_ids.get(plain(name)), as_listed(name, book)
        id = id if id and id not in known else new_id(name, known)
        actor.say("edit.added", label=spell.name)
    actor.change(spells=known | {id: spell})


def _unknown(spell: Spell) -> list[str]:
    return [key for key in SPELL_COSTS if getattr(spell, key) == UNKNOWN_COST]


def is_priced(before: Spell, after: Spell) -> bool:
    """Whether an edit gives a cost that was unknown. Whoever wrote a spell in may write its cost in too."""
    return not before.written_in and bool({*_unknown(before)} - {*_unknown(after)})


def _completed(spell: Spell, book: Rulebook) -> Spell:
    """With any unknown cost that the rulebook has by now."""
    listed = as_listed(spell.name, book)
    return replace(spell, **{key: getattr(listed, key) for key in _unknown(spell)})


def unknown_costs(sheet: Sheet, world: World, name: str) -> list[str]:
    """Those that the keeper must state before a spell on this sheet is cast."""
    id = readings.spell_id(sheet, name)
    return _unknown(_completed(sheet.spells[id], world.rulebook)) if id else []


def _settle_cost(actor: Actor, id: str, stated: dict[str, str]) -> Spell | None:
    """The spell with its whole cost, which the sheet keeps. None while it waits for the keeper (T19a)."""
    spell = _completed(actor.sheet.spells[id], actor.world.rulebook)
    unknown = _unknown(spell)
    for key, cost in stated.items():
        if key not in unknown and cost != getattr(spell, key):
            raise Refusal(
                f"It is known to cost {getattr(spell, key)} {key.upper()}. Edit the sheet to change that.", key
            )
    if unknown and not actor.play.by_keeper:
        actor.say("spell.unknown", spell=spell.name)
        return None
    if unknown and not stated:
        raise Refusal(f"The cost of {spell.name} is unknown. State it, with 0 if it is free.", unknown[0])
    spell = replace(spell, **{key: stated.get(key, "0") for key in unknown})
    if spell != actor.sheet.spells[id]:
        actor.change(spells=actor.sheet.spells | {id: replace(spell, written_in=False)})
        actor.say("spell.priced", spell=spell.name, mp=spell.mp, pow=spell.pow, san=spell.san)
    return spell


def cast(actor: Actor, *, spell: str, immunity: bool = False, **stated: str) -> None:
    """Magic points, then POW, then SAN (T19). `stated` has the keeper's word on an unknown cost."""
    if not (id := readings.spell_id(actor.sheet, spell)):
        raise Refusal(f"There is no spell called “{spell}” on this sheet.", "spell")
    require_immunity_open(actor, immunity)
    if not (known := _settle_cost(actor, id, stated)):
        return
    sheet, world = actor.sheet, actor.world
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


def report_study(actor: Actor, *, read: bool, understood: bool) -> None:
    actor.say("study.understood" if understood else "study.read" if read else "study.baffled")
    actor.report(Study(understood=understood))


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
    require_immunity_open(actor, immunity)
    insight = of_characteristic(actor.sheet, "int", times)
    if source == "tome":
        read = attempt(actor, of_characteristic(actor.sheet, "edu", times)).succeeded
        understood = read and succeeds(actor, insight)
    else:
        read = understood = attempt(actor, insight).succeeded
    report_study(actor, read=read, understood=understood)
    if understood and spell:
        learn(actor, spell)
    if read:
        _pay_san(actor, loss or Formula.parse("0"), seek_immunity=immunity)
        if mythos:
            disorders.learn_mythos(actor, mythos)
