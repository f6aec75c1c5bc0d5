from random import Random

import pytest

from rules.core.dice import Dice
from rules.core.play import Actor, Play
from rules.core.refusal import Refusal
from rules.storyteller import health, mortal, rolls
from rules.storyteller.dots import Damage
from tests.rules.stage import staged
from tests.rules.storyteller.stage import CHRONICLE, played, someone


@pytest.mark.parametrize(
    ("dice", "options", "inputs", "successes", "outcome"),
    [
        ([6, 7, 5], {}, {}, 2, "success"),
        ([6, 1, 5], {}, {}, 0, "failure"),
        ([6, 1, 1], {}, {}, 0, "failure"),
        ([6, 1, 1], {"botch": "second"}, {}, 0, "botch"),
        ([5, 1, 2], {}, {}, 0, "botch"),
        ([1, 1, 1], {}, {"willpower": True}, 1, "success"),
        ([10, 9, 2], {}, {"difficulty": 12}, 1, "success"),
        ([10, 2, 2, 10, 1], {}, {"specialty": True}, 2, "success"),
        ([10, 2, 2, 10, 1], {"specialty": "reroll-cancel"}, {"specialty": True}, 1, "success"),
        ([10, 6, 2], {"specialty": "double"}, {"specialty": True}, 3, "success"),
    ],
)
def test_a_pool_of_three(dice, options, inputs, successes, outcome):
    result = played(rolls.pool_roll, someone(), dice, options, pool=3, **inputs).result
    assert (result["successes"], result["outcome"]) == (successes, outcome)


def test_untrained_abilities():
    assert played(rolls.pool_roll, someone(), [6, 6], attribute="wits", ability="Brawl").result["difficulty"] == 6
    assert played(rolls.pool_roll, someone(), [6, 6], attribute="Wits", ability="Drive").result["difficulty"] == 7
    with pytest.raises(Refusal, match="untrained"):
        played(rolls.pool_roll, someone(), [], attribute="Wits", ability="Law")


def test_wounds_take_dice():
    assert [health.penalty(Damage(lethal=levels)) for levels in range(8)] == [0, 0, 1, 1, 2, 2, 5, None]
    hurt = someone(abilities=["Brawl"], damage=Damage(bashing=4))
    assert played(rolls.pool_roll, hurt, [6, 6], attribute="Strength", ability="Brawl").result["pool"] == 2
    assert played(rolls.pool_roll, hurt, [6] * 5, attribute="Willpower").result["pool"] == 5


@pytest.mark.parametrize(
    ("kind", "dice", "damage"), [("bashing", [6, 6, 6, 6, 2], Damage(2)), ("lethal", [6, 6, 6], Damage(0, 3))]
)
def test_a_mortal_soaks_only_bashing(kind, dice, damage):
    assert played(rolls.take_damage, someone(), dice, pool=3, kind=kind).sheet.damage == damage


def test_a_full_track_and_a_tapped_box():
    assert health.hurt(Damage(6), "bashing", 3) == Damage(5, 2)
    damage = Damage()
    for mark, after in (
        ("empty", Damage(1)),
        ("bashing", Damage(0, 1)),
        ("lethal", Damage(0, 0, 1)),
        ("aggravated", Damage()),
    ):
        assert (damage := health.cycled(damage, mark)) == after


def test_resisted_and_extended_rolls():
    with staged([someone(), someone()], [6, 7, 8, 2], CHRONICLE) as (one, other):
        rolls.resisted_roll(one, attribute="Strength", opponent=other, opponent_attribute="Strength")
    assert one.result["successes_left"] == 1
    sheet, totals = someone(), []
    for dice in [6, 6], [1, 2], [6, 6], [6, 2]:
        actor = played(rolls.extended_roll, sheet, dice, pool=2, task="The lock", needed=3)
        sheet = actor.sheet
        totals.append((actor.result["total"], actor.result["finished"]))
    assert totals == [(2, False), (0, False), (2, False), (3, True)]


def test_a_random_mortal_spends_exactly_its_dots():
    for seed in range(100):
        actor = Actor(someone(), Play(CHRONICLE, Dice(Random(seed))))
        mortal.invent(actor)
        assert all(each.spent >= each.dots for each in mortal.allowances(actor.sheet))
        assert (mortal.freebies_spent(actor.sheet), mortal.warnings(actor.sheet)) == (21, [])
