"""Changing one's mind must not cost a Storyteller character anything."""

import pytest


@pytest.mark.parametrize(
    ("there", "back"),
    [
        [{"dot_sanity": {"lores": [{"name": "Vampire", "dots": dots}]}} for dots in (4, 1)],
        [{"dot_sanity": {"permanent": dots}} for dots in (1, 10)],
        [{"virtues": dict.fromkeys(["conscience", "self_control", "courage"], dots)} for dots in (0, 1)],
    ],
)
def test_a_draft_can_change_its_mind(chronicle, there, back):
    lore = {"lores": [{"name": "Vampire", "dots": 1}]}
    draft = chronicle.make(chronicle.player, "Draft", in_play=False, dot_sanity=lore)
    before = chronicle.player.sheet(draft)
    chronicle.player.edit(draft, **there)
    assert chronicle.player.edit(draft, **back) == before
    assert (before["dot_sanity"]["temporary"], before["dot_sanity"]["humanity"]) == (9, 2)


def test_ready_counts_each_allowance_once_and_names_a_missing_dot(chronicle):
    draft = chronicle.make(chronicle.player, "Draft", in_play=False)
    chronicle.player.edit(draft, attributes={"strength": 0, "dexterity": 5, "stamina": 5})  # 8 dots for 6: 10 freebies
    page = chronicle.player.page(f"/characters/{draft}/make/ready/").replace("&nbsp;", " ")
    assert "Still to spend: Social 4, Mental 3, Talents 11," in page
    assert "Virtues 7, Freebies 11." in page
    assert "At 0, though the first dot is free: Strength." in page


@pytest.mark.parametrize("name", ["Vampire", "Vampire Lore", "Lore (Vampire)", "lore: Vampire"])
def test_a_lore_is_one_lore_however_it_is_written(chronicle, name):
    for written in name, "vampire lore":
        sheet = chronicle.player.edit(chronicle.hero, dot_sanity={"lores": [{"name": written, "dots": 2}]})
    assert len(sheet["dot_sanity"]["lores"]) == 1
    assert 'value="Vampire Lore"' in chronicle.player.page(f"/characters/{chronicle.hero}/")
    roll = chronicle.player.act(chronicle.hero, "pool-roll", attribute="Wits", ability="Vampire Lore")
    assert roll["result"]["label"] == "Wits + Vampire Lore"


def test_the_health_box_that_is_tapped_changes_and_one_level_heals(chronicle):
    def tap(**form):
        chronicle.player.tap(f"/characters/{chronicle.hero}/actions/mark-health/", **form)
        damage = chronicle.player.sheet(chronicle.hero)["damage"]
        return "A" * damage["aggravated"] + "L" * damage["lethal"] + "B" * damage["bashing"]

    assert tap(level=4, box="empty") == "BBBB"
    assert tap(level=4, box="empty") == "BBBB"  # the same tap again
    assert tap(level=3, box="bashing") == "LLLB"
    assert tap(level=1, box="lethal") == "ALLB"
    assert tap(box="lethal", heal="on") == "ALB"
    assert tap(level=2, box="lethal") == "AAB"
    assert tap(level=2, box="aggravated") == "A"
