"""What the log's page says of results that house rules make common."""

from tests.campaigns.rulebook.books import change


def log(table, reader):
    return reader.page(f"/campaigns/{table.id}/log/")


def test_a_formula_with_no_dice_is_marked_private_and_can_be_revealed(table):
    rolled = table.keeper.act(table.hero, "roll", formula="POW×3")
    assert "<b>Private</b>" in log(table, table.keeper)
    assert "With no dice to roll" not in log(table, table.other)
    assert table.keeper.tap(f"/campaigns/{table.id}/actions/reveal/", event=rolled["id"]).status_code < 300
    assert "With no dice to roll" in log(table, table.other)


def test_a_temporary_disorder_during_an_indefinite_one_is_called_temporary(table):
    change(table, thresholds={"temporary_loss": 1})
    table.keeper.act(table.hero, "set-disorder", condition="indefinite", length=3, unit="months")
    checked = table.keeper.act(table.hero, "san-check", loss="0/1", dice=[99, 99, 1], rest="roll")
    assert checked["result"]["condition"] == "indefinite"
    page = log(table, table.player)
    assert ("· temporary disorder" in page, "· indefinite disorder" in page) == (True, False)
