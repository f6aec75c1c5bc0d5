"""The words that a player plays a disorder from. They are drawn without a die, so no odds depend on them."""

from rules.core import madness_tables
from rules.core.play import Actor
from rules.core.results import find_or_blank
from rules.core.rulebook import row_id
from rules.core.sheet import Sheet, plain
from rules.core.world import World
from rules.percentile.results import Madness
from rules.percentile.sanity import traits
from rules.percentile.sanity.mind import Bout, State


def table(world: World, kind: str, trait: State) -> list[str]:
    """The campaign's Bouts or Afflictions of a trait, even if renamed. With that table removed or empty, the usual."""
    book, usual = world.rulebook, madness_tables.of_preset(world.rulebook.preset)[kind, trait]
    renamed = book.contents["tables"].get(row_id(usual["name"], ()), usual)
    found = book.tables.get(plain(renamed["name"]))
    return list(found.rows if found and found.rows else usual["rows"])


def traits_of(bout: Bout) -> tuple[State, ...]:
    """Under classic sanity a disorder has no trait, and may be of either kind."""
    return (bout.trait,) if bout.trait else (State.IMBALANCE, State.INSANITY)


def choices(sheet: Sheet, world: World, bout: Bout) -> list[str]:
    """Each row of the table, with the character's own form of the trait as a second line."""
    form = getattr(sheet.sanity.forms, bout.trait).rstrip(".") if bout.trait else ""
    own = f"\nThe shape it takes in you: {form}." if form else ""
    return [row + own for trait in traits_of(bout) for row in table(world, "bouts", trait)]


def foremost(sheet: Sheet, world: World) -> Bout | None:
    """The disorder to play now: a short one that began during a long one comes first while it lasts."""
    bout = traits.running_bout(sheet.sanity, world)
    while bout and bout.outlasts and world.now < bout.outlasts.until:
        bout = bout.outlasts
    return bout


def words(sheet: Sheet, world: World) -> str | None:
    if not (bout := foremost(sheet, world)):
        return None
    # One that began under release 0.1.0 has none stored.
    return sheet.bouts.get(str(bout.event)) or choices(sheet, world, bout)[0]


def on_offer(sheet: Sheet, world: World) -> tuple[str, list[str]]:
    """For the keeper to choose from: the running disorder's words, and those that it could have."""
    bout = foremost(sheet, world)
    return words(sheet, world) or "", list(dict.fromkeys(choices(sheet, world, bout))) if bout else []


def draw(actor: Actor, bout: Bout) -> None:
    """A roll that is settled again has its earlier words among its results, and keeps them."""
    drawn = find_or_blank(actor.results, Madness).words
    drawn = drawn or actor.play.dice.chance.choice(choices(actor.sheet, actor.world, bout))
    actor.report(Madness(words=drawn))
    _keep(actor, bout, drawn)


def reword(actor: Actor, *, words: str = "") -> None:
    """The keeper's own words for the running disorder. With none, draw others than it has."""
    bout = foremost(actor.sheet, actor.world)
    assert bout
    rows = choices(actor.sheet, actor.world, bout)
    others = [row for row in rows if row != actor.sheet.bouts.get(str(bout.event))]
    _keep(actor, bout, words or actor.play.dice.chance.choice(others or rows))


def _keep(actor: Actor, bout: Bout, words: str) -> None:
    actor.change(bouts=actor.sheet.bouts | {str(bout.event): words})
    actor.say("disorder.words", words=words)
