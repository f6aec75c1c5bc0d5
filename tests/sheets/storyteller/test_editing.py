import pytest

from tests.cast import row
from tests.schema import assert_matches

SHEET = {
    "attributes": {"manipulation": 3},
    "abilities": [{"name": "science", "dots": 2, "specialty": "Psychology"}, {"name": "Enigmas", "group": "knowledge"}],
    "traits": [{"name": "Potence", "dots": 2}],
    "pools": [{"name": "Blood", "current": 7}],
    "dot_sanity": {
        "temporary": 8,
        "willpower": {"permanent": 5, "temporary": 4},
        "lores": [{"name": "Vampire", "dots": 1}],
        "derangements": [{"name": "Snakes", "dots": 2}],
    },
}


def test_a_storyteller_sheet(chronicle):
    sheet = chronicle.player.sheet(chronicle.make(chronicle.player, "Miriam", **SHEET))
    assert_matches("Character", sheet)
    assert row(sheet, "Science", "abilities").items() >= {"dots": 2, "specialty": "Psychology"}.items()
    assert sheet["dot_sanity"].items() >= {"permanent": 10, "temporary": 8, "max_temporary": 9, "dots_owed": 0}.items()
    assert row(sheet["dot_sanity"], "Snakes", "derangements")["difficulty"] == 7
    assert chronicle.player.ok("patch", f"characters/{sheet['id']}/", sheet) == sheet
    assert chronicle.player.ok("post", "characters/", sheet) | {"id": sheet["id"]} == sheet
    assert (
        chronicle.player.act(sheet["id"], "pool-roll", attribute="Strength", ability="Potence")["result"]["pool"] == 3
    )


def test_each_ruleset_keeps_to_its_own(chronicle):
    assert list(chronicle.player.send("patch", f"characters/{chronicle.hero}/", {"hp": {"current": 1}}).json()) == [
        "hp"
    ]
    assert chronicle.player.tries(chronicle.hero, "skill-check", chance=50).status_code == 400
    assert chronicle.keeper.send("patch", f"campaigns/{chronicle.id}/", {"ruleset": "endtimes"}).status_code == 400
    for path in (
        f"/characters/{chronicle.hero}/",
        f"/characters/{chronicle.hero}/edit/",
        f"/campaigns/{chronicle.id}/people/",
    ):
        assert "Storyteller" in (page := chronicle.keeper.page(path)) and "Keeper" not in page


def test_an_endtimes_campaign_can_keep_the_dot_track_too(table):
    assert table.player.sheet(table.hero)["dot_sanity"] is None
    assert table.player.tries(table.hero, "sanity-loss", loss=8).status_code == 400
    table.configure(dot_sanity=True)
    table.player.act(table.hero, "sanity-loss", loss=8)
    page = table.player.page(f"/characters/{table.hero}/") + table.player.page(f"/characters/{table.hero}/edit/")
    assert "Moral Humanity" in page and "Humanity trait" in page
    table.configure(dot_sanity=False), table.configure(dot_sanity=True)
    sheet = table.player.sheet(table.hero)
    assert (sheet["dot_sanity"]["temporary"], sheet["sanity"]["current"]) == (8, 60)


@pytest.mark.parametrize(
    ("patch", "after"),
    [
        ({"lores": [{"name": "Vampire", "dots": 4}]}, {"permanent": 10, "temporary": 6, "dots_owed": 0}),
        ({"permanent": 5}, {"temporary": 5, "humanity": 5, "dots_owed": 0}),
        ({"temporary": 0}, {"permanent": 9, "temporary": 9, "dots_owed": 1}),
        ({"humanity": 0}, {"permanent": 9, "humanity": 1, "dots_owed": 1}),
        ({"humanity": 0, "foul": True}, {"permanent": 10, "humanity": 0}),
        ({"permanent": 0}, {"temporary": 0, "humanity": 0, "out_of_play": True}),
    ],
)
def test_an_edit_keeps_to_the_rules(chronicle, patch, after):
    assert chronicle.keeper.edit(chronicle.hero, dot_sanity=patch)["dot_sanity"].items() >= after.items()


@pytest.mark.parametrize(
    "patch", [{"permanent": 9}, {"derangements": [{"name": "Snakes"}]}, {"dots_owed": 1}, {"foul": True}]
)
def test_what_only_the_storyteller_edits(chronicle, patch):
    assert chronicle.player.send("patch", f"characters/{chronicle.hero}/", {"dot_sanity": patch}).status_code == 403


def test_a_draft_counts_its_freebies(chronicle):
    draft = chronicle.make(chronicle.player, "Draft", in_play=False)
    virtues = {"conscience": 4, "self_control": 3, "courage": 4}
    sheet = chronicle.player.edit(draft, attributes={"strength": 5, "stamina": 4, "wits": 5}, virtues=virtues)
    assert (sheet["dot_sanity"]["humanity"], sheet["dot_sanity"]["willpower"]["permanent"]) == (7, 4)
    assert sheet["budget"]["allowances"][-1] == {"label": "Freebies", "spent": 5 + 2, "points": 21}
    for step in "start", "attributes", "abilities", "edges", "ready":
        chronicle.player.page(f"/characters/{draft}/make/{step}/")
