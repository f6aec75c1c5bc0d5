"""Pages and dialogs show what there is to know or do, and no more."""

import re

import pytest


def cast_row(game, npc):
    rows = game.keeper.browser.get(f"/campaigns/{game.id}/cast/", headers={"HX-Request": "true"}).text
    return re.search(rf'<li id="seat-{npc}">.*?</li>', rows, re.S)[0]


@pytest.mark.parametrize(
    ("kind", "body"), [("table", {"characteristics": {"str": 15}}), ("chronicle", {"attributes": {"strength": 4}})]
)
def test_a_row_of_the_cast_says_who_they_are_and_has_only_figures_that_were_given(request, kind, body):
    game = request.getfixturevalue(kind)
    npc = game.make(game.keeper, "Marsh", kind="npc", occupation="Ferryman", wants="To be paid")
    row = cast_row(game, npc)
    assert "Ferryman" in row
    assert "To be paid" in row
    assert "figures" not in row
    game.keeper.edit(npc, **body)
    assert "figures" in cast_row(game, npc)


def test_rehabilitation_states_its_chance(table):
    table.keeper.edit(table.hero, braincased=True)
    assert "Success 90%" in table.keeper.page(f"/characters/{table.hero}/actions/rehabilitate/")


def test_development_states_the_chance_of_each_skill(table):
    table.keeper.act(table.hero, "skill-check", skill="Climb", dice=[20])
    assert "Climb · 60% to improve" in table.keeper.page(f"/characters/{table.hero}/actions/develop/")


def test_rationalizing_has_odds_once_the_keeper_sets_a_difficulty(chronicle):
    loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=6)
    address = f"/characters/{chronicle.hero}/actions/rationalize/preview/?event={loss['id']}"
    assert "Botch" in chronicle.keeper.page(f"{address}&difficulty=9")
    assert "Botch" not in chronicle.player.page(address)


def test_a_chronicles_trigger_asks_that_player_alone_for_willpower(chronicle):
    chronicle.player.edit(chronicle.hero, afflictions=[{"name": "Dread of wells", "trigger": "Dripping"}])
    assert "Ask for Willpower" in chronicle.keeper.page(f"/campaigns/{chronicle.id}/")
    address = f"/characters/{chronicle.hero}/actions/pool-roll/"
    chronicle.keeper.tap(address, ask="on", audience="private", attribute="Willpower", label="Dripping")
    [asked] = chronicle.waiting(chronicle.player)
    assert chronicle.player.ok("post", f"requests/{asked['id']}/answer/", {})["result"]["label"] == "Willpower"
    assert not chronicle.waiting(chronicle.other)


def test_the_sheet_opens_a_recovery_again(table):
    sheet, screen = f"/characters/{table.hero}/", f"/campaigns/{table.id}/break/?character={table.hero}&track=san"
    assert table.player.browser.get(screen).status_code == 204
    table.keeper.act(table.hero, "san-check", loss="0/6", dice=[98, 99, 8, 6])
    assert "After the disorder" not in table.player.page(sheet)
    table.keeper.ok("post", f"campaigns/{table.id}/actions/advance-clock/", {"minutes": 360})
    assert "After the disorder" in table.player.page(sheet)
    assert "It lets you go" in table.player.page(screen)
