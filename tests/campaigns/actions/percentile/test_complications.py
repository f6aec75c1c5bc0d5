"""Medicine and First Aid opening the way for each other."""

import pytest

from tests.cast import row


@pytest.fixture
def ward(table):
    table.keeper.edit(table.friend, skills=[{"name": "First Aid", "value": 75}, {"name": "Medicine", "value": 25}])
    table.keeper.act(table.hero, "wound", damage="4")
    return table


def needs(table, what):
    return table.keeper.act(table.hero, "complicate-wound", needs=what)


def tends(table, slug, **inputs):
    return table.other.tries(table.friend, slug, patient=table.hero, **inputs)


def hp(table):
    return table.player.sheet(table.hero)["hp"]["current"]


def test_a_diagnosis_allows_first_aid(ward):
    needs(ward, "diagnosis")
    before = hp(ward)
    assert "until Medicine" in tends(ward, "first-aid").text
    assert tends(ward, "diagnose-or-stabilise", dice=[26]).json()["result"]["outcome"] == "failure"
    assert tends(ward, "first-aid").status_code == 400
    found = tends(ward, "diagnose-or-stabilise", dice=[25]).json()
    assert (hp(ward), row(ward.other.sheet(ward.friend), "Medicine")["ticked"]) == (before, True)
    undo = ward.keeper.undo(found).json()
    assert tends(ward, "first-aid").status_code == 400
    ward.keeper.undo(undo)
    assert tends(ward, "first-aid", dice=[75], rest="roll").status_code == 201
    assert hp(ward) > before


def test_first_aid_stabilises_before_medicine_can_help(ward):
    needs(ward, "both")
    assert "until First Aid" in tends(ward, "first-aid", skill="Medicine").text
    labels = [tends(ward, "diagnose-or-stabilise", dice=[20]).json()["result"]["label"] for _ in range(2)]
    assert labels == ["First Aid", "Medicine"]
    assert "needs neither" in tends(ward, "diagnose-or-stabilise").text


def test_an_unstable_patient_gets_nothing_from_a_doctors_week(ward):
    needs(ward, "stabilising")
    week = ward.keeper.act(ward.hero, "week-of-healing", chance=99, dice=[3])
    assert week["result"]["healed"] == 3


def test_stabilising_the_dying_buys_an_hour(ward):
    ward.keeper.act(ward.hero, "wound", damage=str(hp(ward)))
    needs(ward, "stabilising")
    tends(ward, "diagnose-or-stabilise", dice=[20])
    assert "not saved in time" not in " ".join(ward.run("advance-clock", minutes=59)["steps"])
    assert "not saved in time" in " ".join(ward.run("advance-clock", minutes=1)["steps"])


def test_a_complication_ends_with_its_wound(ward):
    needs(ward, "both")
    ward.keeper.edit(ward.hero, hp={"current": hp(ward) + 4})
    assert ward.keeper.tries(ward.hero, "complicate-wound", needs="both").status_code == 400
    ward.keeper.act(ward.hero, "wound", damage="1")
    assert tends(ward, "first-aid").status_code == 201
