from fractions import Fraction

import pytest

from rules.core.formulas import Cost, Formula
from rules.core.refusal import Refusal
from rules.percentile.odds import of_san_loss
from rules.percentile.sanity.losses import lose_san
from tests.rules.stage import WORLD, person, played, said

BURLY = {"str": 16, "siz": 16, "pow": 14, "dex": 11}  # a damage bonus of +1D4


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        *((text, [], 42) for text in ("POW×3", "pow x 3", "powx3", "POW*3", "3×POW")),
        *((f"1d6 + {half}", [2, 3], 3) for half in ("half DB", "½db", "1/2 db", "DB/2")),
        ("1D6+DB", [2, 3], 5),
        ("DEXx2-1", [], 21),
        ("4D6dl1", [3, 1, 6, 4], 13),
        ("4d6 dh1", [3, 1, 6, 4], 8),
        ("4D6kh2+1", [3, 1, 6, 4], 11),
        ("2D20kl", [17, 5], 5),
    ],
)
def test_a_formula_is_read_as_people_type_it(text, faces, total):
    formula, totals = Formula.parse(text, figures=True), []
    played(lambda actor: totals.append(actor.roll(formula, "it")), person(stats=BURLY), faces)
    assert totals == [total]
    assert Formula.parse(str(formula), figures=True) == formula


@pytest.mark.parametrize("text", ["4D6dl4", "4D6kh5", "4D6dl0", "21D6dl1", "1D6/2", "POW/0"])
def test_a_senseless_formula_is_refused(text):
    with pytest.raises(Refusal):
        Formula.parse(text, figures=True)


def test_a_cost_can_name_san_itself():
    assert str(Cost.parse("0/half san", figures=True)) == "0/SAN÷2"


def test_dropped_dice_are_logged_and_have_odds():
    loss = Formula.parse("2D4dl1")
    assert "Dropped: 1." in said(played(lose_san, person(), [1, 2], loss=loss))
    assert of_san_loss(lose_san, person(), WORLD, loss=loss)["expected_loss"] == Fraction(1 + 6 + 15 + 28, 16)


def test_only_those_who_may_read_a_sheet_see_a_roll_of_its_figures(table):
    table.keeper.edit(table.hero, characteristics={"pow": 14})
    roll = table.player.act(table.hero, "roll", formula="pow x 3")
    assert (roll["result"]["total"], roll["audience"]) == (42, "private")
    assert table.player.act(table.hero, "roll", formula="4d6dl1", dice=[3, 1, 6, 4])["audience"] == "public"


def test_an_unknown_figure_is_refused_however_the_check_would_go(table):
    answer = table.player.tries(table.hero, "san-check", loss="0/POWER", dice=[1])
    assert answer.status_code == 400 and "Power" in answer.json()["loss"][0]


def test_a_chronicle_names_its_traits(chronicle):
    chronicle.keeper.edit(chronicle.hero, attributes={"strength": 3})
    assert chronicle.player.act(chronicle.hero, "roll", formula="1d10+strength", dice=[4])["result"]["total"] == 7
    assert chronicle.player.act(chronicle.hero, "roll", formula="self-control x 2")["result"]["total"] == 6


def test_a_bonus_in_a_weapons_damage_is_added_once(table):
    table.keeper.edit(table.hero, weapons=[{"name": "Brick", "damage": "1d4 + half db"}])
    brick = table.player.ok("get", f"characters/{table.hero}/")["weapons"][-1]
    assert (brick["damage"], brick["bonus"]) == ("1D4", "half")


def test_a_spell_can_cost_a_figure(table):
    table.keeper.edit(table.hero, characteristics={"pow": 14}, spells=[{"name": "Drain", "mp": "half pow"}])
    table.player.act(table.hero, "cast-spell", spell="Drain")
    assert table.player.sheet(table.hero)["mp"]["current"] == 7
