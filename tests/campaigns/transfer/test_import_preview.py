"""An import's doubts and corrections, over REST and by the page's form."""

import json
import re

import pytest

from tests.campaigns.transfer.bringing import MISPRINTED, SOUND, UNREAD, bring, upload
from tests.schema import assert_matches

MORTAL = "Kit\nStr 2, Dex 3, Sta 2, Cha 3, Man 2, App 3, Per 2, Int 3, Wits 7\nTalents: Empathy 2"


def test_doubts_come_first_with_their_lines(table):
    preview = bring(table, table.player, text=SOUND + UNREAD + MISPRINTED, preview=True).json()
    assert_matches("Imported", preview)
    unread, misprint = preview["doubts"]
    assert (unread["character"], [line["number"] for line in unread["lines"]]) == (0, [4])
    assert misprint == {
        "character": 1,
        "text": "CON 600 makes no sense for a person in 7th edition.",
        "lines": [{"number": 7, "text": "STR 50 CON 600 SIZ 60 INT 70"}],
    }
    assert preview["notes"][:2] == [f"Ada Pell: {unread['text']}", f"Bert Oddy: {misprint['text']}"]
    assert "owes" not in json.dumps(preview)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MISPRINTED, "Bert Oddy: CON 600 makes no sense"),
        (SOUND.replace("SAN 45", "SAN 450"), "SAN 450 makes no sense"),
        ("Kit\nSTR 2 CON 3 SIZ 2 INT 4 POW 3 DEX 2", "STR 2 makes no sense"),
        ("Kit\nSTR 9 CON 9 SIZ 9 POW 9\nLuisteren 40 Zoeken 55 Zwemmen 30 Klimmen 45 Rijden 20", "not understood"),
    ],
)
def test_nonsense_is_not_saved_unless_somebody_has_looked(table, text, cause):
    before = table.state()
    answer = bring(table, table.keeper, text=text)
    assert (answer.status_code, cause in answer.text, table.state()) == (400, True, before)
    assert bring(table, table.keeper, text=text, corrections=[]).status_code == 201


def test_what_follows_from_a_corrected_figure_is_worked_out_again(table):
    corrections = [{"character": 0, "leave_out": True}, {"character": 1, "name": "Bart", "figures": {"CON": 12}}]
    made = upload(table, table.keeper, (SOUND + MISPRINTED).encode(), corrections=json.dumps(corrections)).json()
    [bart] = made["characters"]
    assert (bart["name"], bart["characteristics"]["con"], made["doubts"]) == ("Bart", 12, [])
    assert (bart["hp"]["current"], bart["hp"]["max"]) == (12, 12)


def test_one_characters_edition_is_corrected(table):
    made = bring(table, table.keeper, text=SOUND * 2, corrections=[{"character": 1, "edition": 6}]).json()
    assert [each["characteristics"]["str"] for each in made["characters"]] == [10, 50]


def test_a_mortals_dots_are_corrected(chronicle):
    preview = bring(chronicle, chronicle.keeper, text=MORTAL, preview=True).json()
    assert preview["notes"][0] == "Wits 7 is more than a mortal has."
    made = bring(
        chronicle, chronicle.keeper, text=MORTAL, corrections=[{"character": 0, "figures": {"wits": 2}}]
    ).json()
    assert (made["characters"][0]["attributes"]["wits"], made["doubts"]) == (2, [])


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        ({"character": 1}, "no character 1"),
        ({"character": 0, "figures": {"wits": 3}}, "no figure called"),
        ({"character": 0, "figures": {"str": "lots"}}, "whole number"),
        ({"character": 0, "leave_out": True}, "nothing to import"),
    ],
)
def test_a_correction_that_makes_no_sense_saves_nothing(table, correction, cause):
    before = table.state()
    answer = bring(table, table.keeper, text=SOUND, corrections=[correction])
    assert (answer.status_code, cause in answer.text, table.state()) == (400, True, before)


def test_the_form_keeps_what_was_typed_beside_its_error(table):
    table.keeper.page(path := f"/campaigns/{table.id}/import/")
    field = re.search(r'name="(fix-\w+-str)"', table.keeper.tap(path, text=SOUND, preview="on").text)[1]
    before = table.state()
    page = table.keeper.tap(path, text=SOUND, **{field: "1O"}).text
    assert "whole number" in page and 'value="1O"' in page and table.state() == before


def test_a_chronicles_page_previews_a_mortal(chronicle):
    page = chronicle.keeper.tap(f"/campaigns/{chronicle.id}/import/", text=MORTAL, preview="on").text
    assert page.index("Wits 7 is more than") < page.index("Empathy 2") < page.index("Willpower 3")
