"""A pool that the Storyteller asks for is on her terms, but Willpower and a specialty are the player's to add."""

import pytest


@pytest.fixture
def asked(chronicle):
    chronicle.keeper.act(chronicle.hero, "pool-roll", pool=2, difficulty=9, ask=True)
    return chronicle.waiting(chronicle.player)[0]["id"]


def test_the_answer_may_spend_willpower_and_use_a_specialty(chronicle, asked):
    assert f"ask-{asked}-willpower" in chronicle.player.page(f"/characters/{chronicle.hero}/")
    answer = {"willpower": True, "specialty": True, "dice": [10, 8, 9]}
    assert chronicle.player.ok("post", f"requests/{asked}/answer/", answer)["result"]["successes"] == 3


def test_the_page_sends_the_same_choices(chronicle, asked):
    chronicle.player.tap(f"/requests/{asked}/answer/", willpower="on", real_dice="on", dice=[2, 2])
    assert chronicle.last["result"]["successes"] == 1


def test_a_rationalization_takes_no_willpower(chronicle):
    loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=8)
    chronicle.keeper.act(chronicle.hero, "rationalize", event=loss["id"], difficulty=6, ask=True)
    path = f"requests/{chronicle.waiting(chronicle.player)[0]['id']}/answer/"
    assert chronicle.player.send("post", path, {"willpower": True}).status_code == 400


def test_the_sheet_foresees_her_difficulty_and_not_its_own(chronicle, asked):
    preview = chronicle.player.page(f"/characters/{chronicle.hero}/actions/pool-roll/preview/?pool=2&difficulty=6")
    assert "2 dice at difficulty 9" in preview and "difficulty 6" not in preview
