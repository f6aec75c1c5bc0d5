"""A biological affliction is cured by twelve successful months of Psychoanalysis with Medicine (T22)."""

import pytest

from tests.cast import Twenties, row


@pytest.fixture
def clinic(table):
    table.keeper.edit(table.hero, afflictions=[{"name": "Dread of wells"}, {"name": "Tides", "biological": True}])
    table.keeper.edit(table.friend, skills=[{"name": "Psychoanalysis", "value": 70}, {"name": "Medicine", "value": 50}])
    return table


def months(table, *dice, **care):
    plan = {"character": table.hero, "therapy": "affliction"} | (care or {"therapist": table.friend})
    return table.run("downtime", weeks=-(-30 * len(dice) // 7), care=[plan], dice=list(dice))


def progress(table):
    return {each["name"]: each["months_treated"] for each in table.player.sheet(table.hero)["afflictions"]}


def test_twelve_successful_months_cure_it_and_progress_is_kept(clinic):
    months(clinic, 50, 51, 71, 100, *[1] * 4)
    assert progress(clinic) == {"Dread of wells": 0, "Tides": 5}
    assert "The long cure: 5 of 12" in clinic.player.page(f"/characters/{clinic.hero}/")
    months(clinic, *[20] * 6)
    cure = months(clinic, 20)
    assert progress(clinic) == {"Dread of wells": 0}
    assert "Tides" not in str(clinic.events(clinic.other))
    clinic.keeper.undo(cure)
    assert progress(clinic)["Tides"] == 11


def test_a_doctor_or_a_hospital_can_bring_the_medicine(clinic):
    months(clinic, 70, 71, therapist=clinic.friend, medicine=90)
    assert (progress(clinic)["Tides"], row(clinic.other.sheet(clinic.friend), "Medicine")["ticked"]) == (1, False)
    months(clinic, 50, 51, skill=90, doctor=clinic.friend)
    assert (progress(clinic)["Tides"], row(clinic.other.sheet(clinic.friend), "Medicine")["ticked"]) == (2, True)
    months(clinic, 95, 96, skill=99)
    assert progress(clinic)["Tides"] == 3


def test_undoing_an_earlier_downtime_takes_back_only_its_months(clinic):
    first = months(clinic, 1, 1, skill=60)
    months(clinic, 1, skill=60)
    assert clinic.keeper.undo(first, keep_later=True).status_code == 201
    assert progress(clinic)["Tides"] == 1


def test_it_does_nothing_for_other_afflictions(clinic):
    clinic.keeper.edit(clinic.hero, afflictions=[{"name": "Tides", "biological": False}])
    event = clinic.run("downtime", weeks=5, care=[{"character": clinic.hero, "therapy": "affliction", "skill": 90}])
    assert (event["rolls"], "no biological affliction" in " ".join(event["steps"])) == ([], True)


def test_the_1920s_have_no_such_cure(db):
    table = Twenties()
    care = [{"character": table.hero, "therapy": "affliction", "skill": 90}]
    answer = table.keeper.send("post", f"campaigns/{table.id}/actions/downtime/", {"weeks": 5, "care": care})
    assert answer.status_code == 400
    assert "long cure" not in table.keeper.page(f"/campaigns/{table.id}/actions/downtime/")
