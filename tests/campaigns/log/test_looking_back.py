"""Read later, a line still says whom and what it was about."""

from tests.cast import HIDDEN_NAME


def test_the_keeper_is_told_whose_disorder_ended_in_downtime(table):
    table.keeper.act(table.hero, "san-check", loss="0/12", dice=[98, 1])
    steps = table.run("downtime", weeks=5)["steps"]
    assert steps[-2:] == ["Father Michael: Day 30.", "The disorder ends."]


def test_a_history_names_a_loss_as_its_player_was_told(table):
    table.keeper.act(table.hero, "san-check", loss="1/1", cause=HIDDEN_NAME, ask=True, label="The man on the stair")
    table.player.ok("post", f"requests/{table.waiting(table.player)[0]['id']}/answer/", {"dice": [98]})
    history = table.player.page(f"/characters/{table.hero}/history/")
    assert "The man on the stair<br>" in history
    assert HIDDEN_NAME not in history
    assert "The man on the stair" not in str(table.events(table.other))
