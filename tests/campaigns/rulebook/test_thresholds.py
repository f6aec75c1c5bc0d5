"""The sanity rule's four examples, and the forecast, under the usual thresholds and under changed ones."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from tests.campaigns.rulebook.books import change
from tests.routes import taken_back

USUAL = {"temporary_loss": 5, "indefinite_divisor": 5}
CHANGED = {"temporary_loss": 3, "indefinite_divisor": 8}
# SAN, Mythos, Order and Disorder; Humanity and the resting state; the hour's limit, as a fifth and as an eighth.
EXAMPLES = {
    "Samantha": ((30, 0, 0, 3), (0, "insanity"), {5: 6, 8: 4}),
    "Xltcak": ((50, 0, 0, 5), (0, "survival"), {5: 10, 8: 7}),
    "Father Michael": ((60, 79, 2, 6), (12, "survival"), {5: 12, 8: 8}),
    "Candide Rotor": ((80, 20, 9, 10), (72, "humanity"), {5: 16, 8: 10}),
}


def suffers(table, loss, dice):
    with taken_back():
        return table.keeper.act(table.hero, "san-check", loss=loss, dice=dice, rest="roll")["result"]


@pytest.mark.parametrize("thresholds", [USUAL, CHANGED], ids=["usual", "changed"])
@pytest.mark.parametrize(("figures", "mind", "limits"), EXAMPLES.values(), ids=EXAMPLES)
def test_the_four_examples(table, thresholds, figures, mind, limits):
    san, mythos, order, disorder = figures
    change(table, thresholds=thresholds)
    sanity = table.keeper.edit(
        table.hero,
        skills=[{"name": "Cthulhu Mythos", "value": mythos}],
        sanity={"current": san, "order": order, "disorder": disorder},
    )["sanity"]
    limit, sudden = limits[thresholds["indefinite_divisor"]], thresholds["temporary_loss"]
    assert (sanity["humanity"], sanity["resting_state"], sanity["breaking_point"]) == (*mind, limit)
    assert suffers(table, f"0/{sudden - 1}", [99])["condition"] == "none"
    assert suffers(table, f"0/{sudden}", [99, 99])["condition"] == "temporary"
    assert suffers(table, f"0/{limit - 1}", [99, 1])["condition"] == "none"
    assert suffers(table, f"0/{limit}", [99])["condition"] == "indefinite"


def test_the_forecast_is_what_the_real_action_does_under_a_changed_rulebook(table):
    change(table, thresholds=CHANGED)
    # At SAN 60 the check fails on 40 faces. A loss of 3 to 7 needs a second check against what is left, and 8 breaks.
    played = Counter()
    for loss in range(1, 11):
        for face, faces in [(60 - loss, 60 - loss), (61 - loss, 40 + loss)] if 3 <= loss < 8 else [(None, 100)]:
            result = suffers(table, "0/1D10", [61, loss, *filter(None, [face])])
            played[result["condition"]] += Fraction(40, 100) * Fraction(1, 10) * Fraction(faces, 100)
    assert (played["temporary"], played["indefinite"]) == (Fraction(9, 100), Fraction(12, 100))

    odds = table.keeper.tries(table.hero, "san-check/odds", loss="0/1D10").json()
    assert (Fraction(odds["temporary"]), Fraction(odds["indefinite"])) == (played["temporary"], played["indefinite"])
    page = table.keeper.page(f"/campaigns/{table.id}/forecast/?loss=0/1D10")
    assert {"9%", "12%"} <= set(re.findall(r"\d+%", page.partition("Father Michael")[2].partition("</tr>")[0]))
