"""What is left for a player whose character has no SAN."""


def test_the_sheet_offers_a_new_character(table):
    assert "Make a new character" not in table.player.page(f"/characters/{table.hero}/")
    table.keeper.edit(table.hero, sanity={"current": 0})
    assert "Make a new character" in table.player.page(f"/characters/{table.hero}/")


def test_downtime_says_why_its_therapy_did_nothing(table):
    table.keeper.edit(table.hero, sanity={"current": 0})
    event = table.run("downtime", weeks=2, care=[{"character": table.hero, "therapy": "deep", "skill": 60}])
    assert "Therapy does nothing for a mind with no SAN left." in " ".join(event["steps"])
    assert table.keeper.sheet(table.hero)["sanity"]["current"] == 0
