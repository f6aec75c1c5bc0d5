"""The odds are checked against the real rule, played for every face of every die that it asks for."""

from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from rules.core.clock import WEEK
from rules.core.dice import NeedsDie, Stakes, TypedDice
from rules.core.effects import keyed
from rules.core.formulas import Cost
from rules.core.odds import every_way
from rules.core.play import Actor, Play
from rules.core.results import as_json
from rules.core.sheet import Effect
from rules.core.world import Options
from rules.percentile.odds import of_san_loss
from rules.percentile.sanity import losses, traits
from rules.percentile.sanity.losses import san_check
from rules.percentile.sanity.mind import Loss
from rules.percentile.skills.catalogue import MYTHOS
from rules.percentile.skills.chance import Chance
from rules.percentile.skills.values import with_value
from rules.storyteller import counting, rolls
from rules.storyteller.ruleset import STORYTELLER
from tests.rules.stage import CLASSIC, WORLD, person

# No other die can change which disorder begins, and each would multiply the plays.
DECIDING = ("the SAN check", "SAN loss", "the second SAN check", "Idea", "the collapse")


def every_face(rule, sheet, world, faces=(), weight=Fraction(1)):
    actor = Actor(sheet, Play(world, TypedDice(Random(0), faces)))
    try:
        rule(actor)
    except NeedsDie as need:
        tried = range(1, need.sides + 1) if need.purpose in DECIDING else [need.sides]
        for face in tried:
            yield from every_face(rule, sheet, world, (*faces, face), weight / len(tried))
    else:
        yield weight, actor


def with_thresholds(world, **thresholds):
    return replace(world, rulebook=replace(world.rulebook, thresholds=replace(world.thresholds, **thresholds)))


def with_mind(sheet, **mind):
    return replace(sheet, sanity=replace(sheet.sanity, **mind))


@pytest.mark.parametrize(
    ("sheet", "loss", "world"),
    [
        pytest.param(with_mind(person(80), losses=(Loss(0, 10, 90),)), "1/1D10", WORLD, id="the hour counts"),
        pytest.param(person(7), "1D3/2D4+1", WORLD, id="near the end"),
        pytest.param(person(40), "0/1D12", WORLD, id="past a fifth"),
        pytest.param(person(90), "0/1D6", CLASSIC, id="classic"),
        pytest.param(with_mind(person(97, score=40), propped=True), "0/5", WORLD, id="a collapse"),
    ],
)
def test_the_odds_of_a_san_check(sheet, loss, world):
    rule = partial(san_check, loss=Cost.parse(loss))
    expected = Counter()
    for weight, actor in every_face(rule, sheet, world):
        expected["passed"] += weight * as_json(actor.results)["passed"]
        expected["expected_loss"] += weight * (sheet.sanity.current - actor.sheet.sanity.current)
        expected[traits.condition(actor.sheet, world)] += weight
    found = of_san_loss(rule, sheet, world)
    assert found == {key: expected[key] for key in found}


@pytest.mark.parametrize("seed", range(150))
def test_playing_the_ends_of_each_stretch_gives_the_odds_of_playing_every_total(seed, monkeypatch):
    chance = Random(seed)
    san, earlier = chance.randint(1, 99), chance.choice([0, 0, 2, 9, 25])
    sheet = with_mind(
        person(san, score=chance.randint(1, 99)),
        propped=chance.random() < 0.1,
        losses=(Loss(0, earlier, min(99, san + earlier)),) if earlier else (),
    )
    habit = Effect("used_to", WEEK, about="Ghouls", amount=chance.randint(0, 15))
    sheet = replace(with_value(sheet, MYTHOS, chance.choice([0, 30])), effects={keyed("used-to", "Ghouls"): habit})
    thresholds = {"temporary_loss": chance.choice([1, 3, 5, 12]), "indefinite_divisor": chance.choice([2, 5, 10])}
    world = with_thresholds(chance.choice([WORLD, CLASSIC]), **thresholds)
    loss = Cost.parse(chance.choice(["1D10/1D100", "1D6-2/3D10", "1D4×3/4D6dl1", "0/1D20"]))
    rule = partial(san_check, loss=loss, horror=chance.choice(["", "Ghouls"]), mythos=chance.random() < 0.5)
    found = of_san_loss(rule, sheet, world)
    monkeypatch.setattr(losses, "Stakes", lambda most, turns: Stakes(san, range(san)))
    assert found == of_san_loss(rule, sheet, world)


def test_the_widest_loss_takes_few_plays():
    assert len(list(every_way(partial(san_check, loss=Cost.parse("1D10/1D100")), person(90), WORLD))) <= 20


def test_one_worked_by_hand():
    # SAN 60: 12 is a fifth, so 1D10 cannot reach it. A loss of n from 5 to 10 fails the second check on 40 + n.
    found = of_san_loss(partial(san_check, loss=Cost.parse("1/1D10")), person(60), WORLD)
    temporary = Fraction(40, 100) * sum(Fraction(40 + n, 1000) for n in range(5, 11))
    assert found == {
        "passed": Fraction(3, 5),
        "temporary": temporary,
        "indefinite": 0,
        "permanent": 0,
        "expected_loss": Fraction(14, 5),
    }


def test_the_odds_of_a_check():
    assert Chance("", 55).odds(WORLD) == {
        key: Fraction(n, 100) for key, n in {"critical": 11, "success": 44, "failure": 40, "fumble": 5}.items()
    }


@pytest.mark.parametrize(
    ("options", "specialty"), [({}, False), ({"botch": "second"}, False), ({"specialty": "double"}, True)]
)
def test_the_odds_of_a_pool(options, specialty):
    world, outcomes = STORYTELLER.world(options=Options(**options)), Counter()
    for faces in product(range(1, 11), repeat=3):
        actor = Actor(person(), Play(world, TypedDice(Random(0), faces)))
        outcomes[rolls.pool_roll(actor, pool=3, difficulty=7, specialty=specialty).outcome] += Fraction(1, 1000)
    assert counting.odds(3, world.options, difficulty=7, specialty=specialty, bought=0) == outcomes


def test_tens_that_roll_again():
    # Two dice at 6. A reroll matters only to a 10 beside a 1 (2 in 100), and then succeeds half the time.
    plain, again = (counting.odds(2, Options(), difficulty=6, specialty=s, bought=0)["success"] for s in (False, True))
    assert (plain, again) == (Fraction(65, 100), Fraction(66, 100))
