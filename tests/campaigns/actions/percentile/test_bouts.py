"""The words of a disorder, the affliction that it leaves, and who may know of them."""

import json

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


def test_other_players_learn_nothing_even_from_a_shared_sheet(table):
    table.player.edit(table.hero, shared=True)
    table.player.act(table.hero, "san-check", **INDEFINITE)
    secrets = [sanity(table)["bout"][:25], afflictions(table)[0]["name"]]
    other = table.other
    seen = json.dumps([other.sheet(table.hero), table.events(other), other.get(f"characters/?campaign={table.id}")])
    seen += other.page(f"/characters/{table.hero}/") + other.page(f"/campaigns/{table.id}/")
    seen += other.send("get", f"campaigns/{table.id}/export/").getvalue().decode()
    assert "Father Michael" in seen
    assert not [secret for secret in secrets if secret in seen]
    assert other.browser.get(f"/campaigns/{table.id}/break/?character={table.hero}&track=san").status_code == 403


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


def test_a_secret_roll_shows_its_player_only_what_the_sheet_does(table):
    table.keeper.act(table.hero, "san-check", **INDEFINITE, horror=HIDDEN_NAME, label="A whisper", secret=True)
    screen = table.player.page(f"/campaigns/{table.id}/break/")
    assert "for 2 months" in screen
    assert not [word for word in ("The dice", "SAN 60", HIDDEN_NAME, "whisper") if word in screen]
    assert afflictions(table)[0]["cause"].startswith("What happened on")


def test_one_tap_at_the_table_asks_that_player_alone_for_the_check(table):
    table.player.edit(table.hero, afflictions=[{"name": "Dread of wells", "trigger": "Dripping"}])
    assert "Dripping" in table.keeper.page(f"/campaigns/{table.id}/")
    table.keeper.tap(
        f"/characters/{table.hero}/actions/san-check/", ask="on", audience="private", loss="0/0", label="Dripping"
    )
    assert [request["label"] for request in table.waiting(table.player)] == ["Dripping"]
    assert "Dripping" not in json.dumps([table.events(table.other), table.waiting(table.other)])


def test_a_disorder_that_is_undone_is_nothing_to_recover_from(table):
    event = table.keeper.act(table.hero, "san-check", **TEMPORARY)
    table.keeper.act(table.hero, "set-bout")
    seen = {"seen": json.dumps({f"{table.hero}-san": {"bout": event["seq"]}})}
    assert table.keeper.undo(event).status_code == 201
    assert table.player.browser.get(f"/campaigns/{table.id}/break/", seen).status_code == 204


def test_the_collapse_has_its_own_screen(table):
    table.keeper.edit(table.hero, sanity={"score": 57, "current": 70, "propped": True})
    table.player.act(table.hero, "san-check", loss="0/6", dice=[98, 99, 8, 6, 99], rest="roll")
    screen = table.player.page(f"/campaigns/{table.id}/break/")
    assert "It all comes down" in screen
    assert "SAN 70 to 57" in screen


def test_undoing_the_first_of_two_disorders_leaves_what_the_second_did(table):
    first = table.keeper.act(table.hero, "san-check", **INDEFINITE)
    table.keeper.act(table.hero, "san-check", **INDEFINITE)
    assert [row["severity"] for row in afflictions(table)] == [2]
    assert table.keeper.undo(first, keep_later=True).status_code == 201
    assert [row["severity"] for row in afflictions(table)] == [1]


def test_an_overrule_does_not_bring_back_madness_that_has_been_cured(table):
    first, second = (table.player.act(table.hero, "san-check", **INDEFINITE) for _ in range(2))
    assert table.keeper.undo(first, keep_later=True).status_code == 201
    [left] = afflictions(table)
    table.keeper.edit(table.hero, afflictions=[{"id": left["id"], "remove": True}])
    overrule(table, second, lost=13, keep_later=True)
    assert afflictions(table) == []
