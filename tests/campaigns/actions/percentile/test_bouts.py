"""The words of a disorder, the affliction that it leaves, and who may know of them."""

import pytest

from tests.cast import HIDDEN_NAME, sanity

TEMPORARY = {"loss": "0/6", "dice": [98, 99, 8, 6]}  # Insanity, for 6 hours
INDEFINITE = {"loss": "0/12", "dice": [98, 2]}  # a fifth of SAN 60: Insanity, for 2 months


def rows(table, name):
    [found] = [each for each in table.keeper.get(f"campaigns/{table.id}/rulebook/")["tables"] if each["name"] == name]
    return found["rows"]


def afflictions(table):
    return table.player.sheet(table.hero)["afflictions"]


def overrule(table, event, **ruling):
    return table.keeper.ok("post", f"events/{event['id']}/overrule/", ruling)


def test_the_rulebook_has_twenty_bouts_of_each_trait_and_thirty_afflictions(table):
    assert min(len(set(rows(table, f"Bouts of {trait}"))) for trait in ("Imbalance", "Insanity")) >= 20
    listed = {*rows(table, "Afflictions of Imbalance"), *rows(table, "Afflictions of Insanity")}
    assert len(listed) >= 30
    assert all(": " in row for row in listed)


def test_the_words_are_a_row_and_the_characters_own_form_and_take_no_die(table):
    table.player.edit(table.hero, sanity={"forms": {"insanity": "talks with the dead"}})
    assert sanity(table)["bout"] is None
    event = table.player.act(table.hero, "san-check", **TEMPORARY)
    row, own = table.player.sheet(table.hero)["sanity"]["bout"].split("\n")
    assert [roll["value"] for roll in event["rolls"]] == TEMPORARY["dice"]
    assert row in rows(table, "Bouts of Insanity")
    assert "talks with the dead" in own
    assert afflictions(table) == []
    table.run("advance-clock", minutes=360)
    assert sanity(table)["bout"] is None


def test_a_keepers_own_table_is_drawn_from_even_when_renamed(table):
    tables = [{"id": "bouts-of-insanity", "name": "Visions", "rows": ["The moon is an eye."]}]
    table.keeper.ok("patch", f"campaigns/{table.id}/rulebook/", {"tables": tables})
    table.player.act(table.hero, "san-check", **TEMPORARY)
    assert sanity(table)["bout"] == "The moon is an eye."


def test_classic_sanity_has_bouts_and_afflictions_too(table):
    table.configure(sanity="classic")
    table.player.act(table.hero, "san-check", **INDEFINITE)
    assert sanity(table)["bout"] in rows(table, "Bouts of Insanity") + rows(table, "Bouts of Imbalance")
    assert len(afflictions(table)) == 1


def test_an_overrule_and_a_redo_keep_what_was_drawn(table):
    event = table.keeper.act(table.hero, "san-check", **INDEFINITE)
    drawn = sanity(table)["bout"], afflictions(table)
    table.keeper.undo(table.keeper.undo(event).json())
    assert (sanity(table)["bout"], afflictions(table)) == drawn
    event = overrule(table, overrule(table, event, lost=13), lost=1)
    assert (sanity(table)["bout"], afflictions(table)) == (None, [])
    overrule(table, event, lost=14)
    assert (sanity(table)["bout"], afflictions(table)) == drawn


def test_the_keeper_draws_again_or_writes_and_an_overrule_keeps_that(table):
    event = table.keeper.act(table.hero, "san-check", **TEMPORARY)
    first = sanity(table)["bout"]
    table.keeper.act(table.hero, "set-bout")
    assert sanity(table)["bout"] in set(rows(table, "Bouts of Insanity")) - {first}
    table.keeper.act(table.hero, "set-bout", words="The bell is for you.")
    overrule(table, event, lost=7)
    assert (sanity(table)["current"], sanity(table)["bout"]) == (53, "The bell is for you.")


@pytest.mark.parametrize(
    ("had", "has"),
    [({"latent": True}, [(False, 1)]), ({}, [(False, 2)]), ({"severity": 3}, [(False, 3), (False, 1)])],
)
def test_an_indefinite_disorder_wakes_grows_or_adds_an_affliction(table, had, has):
    table.player.edit(table.hero, afflictions=[{"name": "Dread of wells", "trait": "insanity", **had}])
    table.player.act(table.hero, "san-check", **INDEFINITE)
    assert [(row["latent"], row["severity"]) for row in afflictions(table)] == has


def test_the_cause_is_what_the_player_was_told(table):
    table.keeper.act(table.hero, "san-check", loss="0/12", cause=HIDDEN_NAME, ask=True, label="The man on the stair")
    table.player.ok("post", f"requests/{table.waiting(table.player)[0]['id']}/answer/", {"dice": [98, 2]})
    assert afflictions(table)[0]["cause"] == "The man on the stair"


def test_undoing_the_first_of_two_disorders_leaves_what_the_second_did(table):
    first = table.keeper.act(table.hero, "san-check", **INDEFINITE)
    table.keeper.act(table.hero, "san-check", **INDEFINITE)
    assert [row["severity"] for row in afflictions(table)] == [2]
    assert table.keeper.undo(first, keep_later=True).status_code == 201
    assert [row["severity"] for row in afflictions(table)] == [1]
