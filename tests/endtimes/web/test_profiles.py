"""An NPC's page, and what a player may know of a free character."""

import re

import pytest

from tests.cast import KEEPERS_NOTE, PRIVATE_NOTE

WANTS = "To be left alone"
NO_BLOCK = 'aria-label="Stat block" hidden'


@pytest.fixture(params=["table", "chronicle"])
def game(request):
    return request.getfixturevalue(request.param)


def test_an_npc_with_only_a_name_shows_no_figures(game):
    page = game.keeper.tap(f"/campaigns/{game.id}/characters/", name="The ferryman", kind="npc")["HX-Redirect"]
    assert NO_BLOCK in game.keeper.page(page)
    assert NO_BLOCK in game.keeper.page(f"{page}beside/")
    assert 'class="vitals"' in game.keeper.page(f"{page}?whole")


def test_who_they_are_comes_before_their_figures(game):
    game.keeper.edit(game.villain, wants=WANTS, description="Tall and smiling")
    page = game.keeper.page(f"/characters/{game.villain}/")
    assert NO_BLOCK not in page
    assert page.index(WANTS) < page.index("Tall and smiling") < page.index("Stat block")


def test_a_stat_block_has_only_what_was_given(table):
    block = table.keeper.page(f"/characters/{table.villain}/beside/")
    assert "Sneak" in block
    assert not any(word in block for word in ("Spot Hidden", "STR", "Damage", "They see it"))
    table.keeper.edit(table.villain, characteristics={"str": 30}, san_loss="1D10/1D100", spells=[{"name": "Wither"}])
    block = table.keeper.page(f"/characters/{table.villain}/beside/")
    assert all(word in block for word in ("STR", "Damage", "1D10/1D100", "Wither"))


@pytest.mark.parametrize("san", [44, 0, None])
def test_a_stat_block_has_the_san_of_whoever_has_any(table, san):
    table.keeper.edit(table.villain, characteristics={"str": 14}, sanity={"current": san})
    block = table.keeper.page(f"/characters/{table.villain}/beside/")
    assert re.findall(r"SAN (\w+) · Move", block) == ([] if san is None else [str(san)])


def test_the_scene_says_what_those_in_it_want(game):
    npc = game.make(game.keeper, "Marsh", kind="npc", wants=WANTS)
    entry = game.run("write-entry", title="The mill", text="[[Marsh]] waits.")["result"]["entry"]
    game.run("set-scene", entry=entry)
    here = game.keeper.page(f"/campaigns/{game.id}/").partition(f'id="here-{npc}"')[2].partition("</li>")[0]
    assert WANTS in here
    assert "HP" not in here and "Willpower" not in here


@pytest.mark.parametrize("query", ["", "?whole"])
def test_a_player_reads_only_the_public_description_of_an_npc(game, query):
    secrets = {"wants": WANTS, "keeper_notes": KEEPERS_NOTE, "occupation": "Pharaoh"}
    game.keeper.edit(game.villain, shown=True, description="Tall %%and hollow%%", **secrets)
    page = game.player.page(f"/characters/{game.villain}/{query}")
    assert "Tall" in page
    assert not any(word in page for word in ("hollow", "Stat block", *secrets.values()))


def test_a_free_character_is_introduced_without_its_secrets(game):
    game.keeper.edit(game.hero, player=None, occupation="Priest", description="Kind %%but hollow%%")
    game.keeper.edit(game.friend, status="retired")
    best = {"endtimes": ("Psychology", 60), "storyteller": ("Alertness", 2)}[game.ruleset]
    seen = game.other.sheet(game.hero)
    assert (seen["occupation"], tuple(seen["best_skills"][0].values())) == ("Priest", best)
    for text in str(seen), game.other.page(f"/campaigns/{game.id}/"), game.other.page(f"/characters/{game.hero}/"):
        assert all(word in text for word in ("Priest", "Kind", best[0]))
        assert not any(word in text for word in ("hollow", KEEPERS_NOTE, PRIVATE_NOTE))
    game.player.act(game.hero, "claim")
    assert not game.other.sheet(game.hero).keys() & {"occupation", "best_skills"}


def test_mythos_is_never_among_the_best_skills(table):
    table.keeper.edit(table.hero, player=None, skills=[{"name": "Cthulhu Mythos", "value": 70}])
    assert [each["name"] for each in table.other.sheet(table.hero)["best_skills"]] == ["Psychology", "Spot Hidden"]
