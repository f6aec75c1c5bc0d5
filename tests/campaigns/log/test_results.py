"""What holds for every type of result, and the reading of those that release 0.1.0 stored."""

import json

import msgspec
import pytest
from django.template.loader import get_template

from campaigns.log.details import Part
from campaigns.log.log_entries import Line
from endtimes.web.headlines import template_of
from rules.core.results import Result, as_json
from rules.dot_sanity.results import TemporaryGain, TemporaryLoss
from rules.percentile.results import Attack, Check, Counterattack, Fate, Harm, Mind, SanCheck, SanLoss
from rules.percentile.skills.chance import Outcome
from rules.registry import RESULTS
from rules.storyteller.results import PoolRoll
from tests.released.kept import kept

PLACES = {"attributes", "die", "aim", "says", "verdict", "notes", "below", "offers"}


def read(stored):
    return msgspec.convert({"id": 1, "hidden": False, "result": stored}, Part).results


@pytest.mark.parametrize("kind", RESULTS)
def test_a_type_names_only_its_own_fields_and_can_do_without_any(kind):
    assert set(kind.rulings).union(*kind.shown.values()) <= set(kind.__struct_fields__)
    assert set(msgspec.structs.astuple(kind())) == {None}


@pytest.mark.parametrize("kind", [kind for kind in RESULTS if kind.in_headline])
def test_a_template_fills_only_places_that_a_line_has(kind):
    macros = {name for name in vars(get_template(template_of(kind)).template.module) if not name.startswith("_")}
    assert macros and macros <= PLACES


@pytest.mark.parametrize("whose", ["pc", "npc", "hidden"])
def test_the_table_sees_nothing_of_a_new_type(whose):
    class Omen(Result, frozen=True):
        meaning: str | None = None

    assert Omen("doom").as_seen(whose) is None


def test_keys_are_stored_and_rest_has_the_words():
    results = [SanCheck("loss", roll=12), Harm(Fate.DODGED), TemporaryLoss("explanation", lost=1)]
    assert msgspec.to_builtins(results) == [
        {"type": "san-check", "purpose": "loss", "roll": 12},
        {"type": "harm", "fate": "dodged"},
        {"type": "temporary-loss", "cause": "explanation", "lost": 1},
    ]
    assert as_json(results) == {"label": "SAN check", "roll": 12, "fate": "dodges", "track": "T.S.", "lost": 1}


@pytest.mark.parametrize(
    ("stored", "results"),
    [
        (
            {"label": "SAN check", "roll": 70, "passed": False, "lost": 4, "state": None},
            [SanCheck("loss", roll=70, passed=False), Mind(), SanLoss(lost=4)],
        ),
        ({"label": "Path", "roll": 7, "outcome": "success"}, [Check("Path", roll=7, outcome="success")]),  # a skill
        ({"damage": 0, "fate": "is held"}, [Harm(Fate.HELD, damage=0)]),
        (
            {"label": "P.S.", "successes": 2, "lost": 1, "track": "T.S.", "regained": 2},
            [PoolRoll("P.S.", successes=2), TemporaryLoss("explanation", lost=1), TemporaryGain(2)],
        ),
    ],
)
def test_an_old_result_is_told_by_its_keys(stored, results):
    assert read(stored) == results


@pytest.mark.parametrize("ruleset", ["endtimes", "storyteller"])
def test_no_key_of_the_release_is_lost(ruleset):
    export = json.loads(kept(f"{ruleset}-campaign.json"))
    stored = [part["result"] for event in export["events"] for part in event["story"]["parts"]]
    assert any(stored)
    assert [as_json(read(each)) for each in stored] == stored


@pytest.mark.parametrize("stored", [{"fate": "is tickled"}, {"outcome": "success", "roll": "high"}])
def test_a_damaged_old_result_is_refused(stored):
    with pytest.raises(msgspec.ValidationError):
        read(stored)


def test_a_line_reads_in_one_order_however_its_results_were_reported():
    results = [
        Counterattack(countered=2),
        Attack("Fist", "<Master>", dealt=3),
        Harm(Fate.DOWN, health="unconscious"),
        Check("Fist", chance=50, roll=40, outcome=Outcome.SUCCESS),
    ]
    drawn = get_template("log/macros.html").template.module.headline(Line(1, "Thug", results, replaced=False))
    assert drawn.striptags() == (
        "Rolled 40 Thug · Fist at <Master> · goes down · 3 damage · takes 2 damage in return "
        "Success needed 50 unconscious"
    )
