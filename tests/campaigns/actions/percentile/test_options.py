"""A campaign's options, changed while it is being played."""

from tests.cast import row, sanity


def test_options_change_in_mid_campaign_and_back_with_no_loss(table):
    before = table.keeper.edit(table.hero, skills=[{"name": "Cthulhu Mythos", "value": 79}])
    table.configure(sanity="classic", mythos_default=15, off_link=True)
    classic = table.keeper.sheet(table.hero)
    assert classic["sanity"].items() >= {"current": 20, "max": 20, "state": None}.items()
    assert table.keeper.ok("patch", f"characters/{table.hero}/", classic) == classic
    assert [
        row(table.keeper.sheet(id), "Cthulhu Mythos")["value"] for id in (table.friend, table.make(table.player, "New"))
    ] == [0, 15]
    table.configure(sanity="trait", off_link=False)
    assert table.keeper.sheet(table.hero) == before


def test_the_table_of_durations_is_the_keepers(table):
    table.configure(durations={"first": {"length": "2", "unit": "days"}})
    table.player.act(table.hero, "san-check", loss="0/5", dice=[99, 99, 1])
    assert sanity(table)["condition_ends"] == "2047-03-16T20:00:00"
    patch = {"options": {"durations": {"second": {"up_to": 2}}}}
    assert table.keeper.send("patch", f"campaigns/{table.id}/", patch).status_code == 400


def test_san_lost_under_classic_sanity_is_all_that_is_lost(table):
    table.keeper.edit(table.hero, skills=[{"name": "Cthulhu Mythos", "value": 79}])
    table.configure(sanity="classic")
    assert table.player.act(table.hero, "adjust", vital="san", by=-1)["steps"] == ["SAN: 20 → 19"]
    table.player.act(table.hero, "san-check", loss="2/2")
    assert sanity(table)["current"] == 17
    table.configure(sanity="trait")
    assert sanity(table)["current"] == 57
