from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.dice import Dice, NeedsDie, TypedDice
from rules.core.formulas import Cost, Formula
from rules.core.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("1/1d6", "1/1D6"),
        ("1 / D6", "1/1D6"),
        ("0/1D4+1", "0/1D4+1"),
        (" 1d10 / 1d100 SAN ", "1D10/1D100"),
        ("１／１Ｄ６", "1/1D6"),
        ("0/1 d 6 − 1", "0/1D6-1"),
        ("1/d%", "1/1D100"),
    ],
)
def test_a_cost_is_read_as_people_write_it(typed, clean):
    assert str(Cost.parse(typed)) == clean


@pytest.mark.parametrize(
    "typed", ["", "1D6", "1/", "1/2/3", "a/b", "1/1D", "1/1D0", "1/0D6", "0/-3", "1/1 0", "1/1D6+"]
)
def test_an_unclear_cost_is_refused(typed):
    with pytest.raises(Refusal):
        Cost.parse(typed)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [("2d6+3", [4, 5], 12), ("1D10x10", [7], 70), ("3d6*5", [1, 2, 3], 30), ("1D6-1D4", [1, 4], -3), ("5", [], 5)],
)
def test_a_formula_adds_up(text, faces, total):
    assert Formula.parse(text).total(lambda sides: faces.pop(0)) == total
    assert not faces


def test_the_limits_on_dice():
    assert Formula.parse("100D1000").greatest == 100_000
    for text in "101D6", "60D6+41D6", "1D1001":
        with pytest.raises(Refusal):
            Formula.parse(text)


@given(st.text("0123456789dD+-x/% ", max_size=12))
def test_whatever_is_accepted_reads_back_the_same(text):
    try:
        formula = Formula.parse(text)
    except Refusal:
        return
    assert Formula.parse(str(formula)) == formula


def test_chance_shows_every_face_and_no_other():
    dice = Dice(Random(1))
    assert {dice.throw(6, "", None).value for _ in range(200)} == {1, 2, 3, 4, 5, 6}


def test_typed_dice_ask_for_the_next():
    dice = TypedDice(Random(1), [73])
    assert dice.throw(100, "the check", 1).typed
    with pytest.raises(NeedsDie) as need:
        dice.throw(6, "SAN loss", 1)
    assert (need.value.sides, need.value.purpose) == (6, "SAN loss")


def test_nothing_is_asked_once_a_die_was_left_to_chance():
    dice = TypedDice(Random(1), [], may_type=lambda whose: whose == 1)
    assert not dice.throw(100, "theirs", 2).typed
    assert not dice.throw(6, "mine", 1).typed


def test_a_player_cannot_type_another_characters_die():
    with pytest.raises(Refusal, match="after your own rolls"):
        TypedDice(Random(1), [100], may_type=lambda whose: whose == 1).throw(100, "theirs", 2)
