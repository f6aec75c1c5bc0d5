"""Whoever treats and whoever is treated: each form says which is which, and at what chance."""

import re

import pytest

from tests.campaigns.examples import break_down, derange, expert


def form(person, character, slug, **sent):
    html = person.browser.get(f"/characters/{character}/actions/{slug}/", sent).text
    return " ".join(re.sub("<[^>]+>", " ", html).split())


@pytest.fixture
def clinic(table):
    """The hero treats at 60, and the friend needs it."""
    table.keeper.edit(expert(table, table.hero), skills=[{"name": "Medicine", "value": 60}])
    table.keeper.edit(table.friend, hp={"current": 6}, sanity={"current": 40})
    break_down(table, table.friend)
    return table


@pytest.mark.parametrize(
    ("slug", "sent", "roles", "chance"),
    [
        ("first-aid", {}, ("Healer", "Patient"), 30),
        ("give-medical-care", {}, ("Doctor", "Patient"), 60),
        ("give-psychoanalysis", {}, ("Therapist", "Patient"), 60),
        ("give-deep-therapy", {}, ("Therapist", "Patient"), 60),
        ("analyse-mind", {}, ("Operator", "Subject"), 60),
        ("hypnotise", {}, ("Operator", "Subject"), 60),
        ("reprogram", {"complexity": 1, "length": 4}, ("Operator", "Subject"), 30),
        ("cure-disorder", {"length": 1}, ("Operator", "Subject"), 12),
    ],
)
def test_the_givers_form(clinic, slug, sent, roles, chance):
    for person in clinic.player, clinic.keeper:
        text = form(person, clinic.hero, slug, **sent, **{roles[1].lower(): clinic.friend})
        assert f"{roles[0]} Father Michael {roles[1]} " in text
        assert f" {chance}% " in text


@pytest.mark.parametrize(
    ("slug", "giver"), [("week-of-healing", "doctor"), ("psychoanalysis", "therapist"), ("deep-therapy", "therapist")]
)
def test_the_patients_form_has_the_chance_if_the_givers_sheet_is_shared(clinic, slug, giver):
    text = form(clinic.other, clinic.friend, slug, **{giver: clinic.hero})
    assert f"Patient Candide Rotor {giver.title()} " in text
    assert "Father Michael rolls, at a chance that is on their own sheet." in text and "60" not in text
    clinic.player.edit(clinic.hero, shared=True)
    assert " 60% Father Michael rolls " in form(clinic.other, clinic.friend, slug, **{giver: clinic.hero})


def test_a_therapist_treats_a_friend_once_the_keeper_agrees(clinic):
    assert "Give a week of deep therapy" in clinic.player.page(f"/characters/{clinic.hero}/")
    assert "Give a week of deep therapy" not in clinic.other.page(f"/characters/{clinic.friend}/")
    clinic.player.act(clinic.hero, "give-deep-therapy", patient=clinic.friend)
    [offer] = clinic.waiting(clinic.keeper)
    clinic.keeper.act(clinic.hero, "give-deep-therapy", **offer["inputs"], ask=True)
    [roll] = clinic.waiting(clinic.player)
    clinic.player.ok("post", f"requests/{roll['id']}/answer/", {"dice": [30], "rest": "roll"})
    assert clinic.player.sheet(clinic.hero)["sanity"]["current"] == 60
    assert clinic.other.sheet(clinic.friend)["sanity"]["current"] in (41, 42, 43)


def test_an_untrained_friend_does_no_harm(table):
    before = table.state()
    event = table.player.act(table.hero, "deep-therapy", therapist=table.friend)
    assert (event["steps"], table.state()) == (["Candide Rotor is not trained for this, and does not try."], before)


def test_therapy_for_a_friends_worst_derangement(chronicle):
    keeper, hero, friend = chronicle.keeper, chronicle.hero, chronicle.friend
    assert "do nothing for Candide Rotor" in keeper.tries(hero, "give-therapy", patient=friend).text
    keeper.edit(friend, dot_sanity={"derangements": [{"name": "Crowds", "dots": 1}]})
    derange(chronicle, friend)
    keeper.edit(hero, abilities=[{"name": "Empathy", "dots": 2}])
    text = form(chronicle.player, hero, "give-therapy", patient=friend)
    assert "Therapist Father Michael Patient " in text and "a pool of 3, at difficulty 6 plus" in text
    assert "Snakes" not in text
    event = keeper.act(hero, "give-therapy", patient=friend, dice=[8, 2, 2])
    assert event["result"]["difficulty"] == 8
    assert [row["dots"] for row in keeper.sheet(friend)["dot_sanity"]["derangements"]] == [1, 1]


@pytest.mark.parametrize(("secret", "heard"), [(True, []), (False, [["The disorder ends."]])])
def test_the_subject_hears_of_a_cure_unless_it_is_secret(clinic, secret, heard):
    seq = clinic.seq
    clinic.keeper.act(clinic.hero, "cure-disorder", subject=clinic.friend, dice=[30, 99], secret=secret)
    assert [event["steps"] for event in clinic.events(clinic.other, seq)] == heard
