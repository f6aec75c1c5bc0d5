"""What a chronicle's player is told before they commit to a roll."""

REVOLVER = {"name": "Revolver", "damage": "4", "holds": 6, "loaded": 6}


def test_a_request_to_resist_names_the_derangement_and_its_price(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"derangements": [{"name": "Fear of {snakes}", "dots": 2}]})
    chronicle.keeper.act(chronicle.hero, "resist-derangement", derangement="Fear of {snakes}", ask=True)
    page = chronicle.player.page(f"/characters/{chronicle.hero}/")
    assert "Fear of {snakes} · costs a Willpower point" in page


def test_a_preview_does_not_speak_as_if_the_gun_had_fired(chronicle):
    chronicle.keeper.edit(chronicle.hero, weapons=[REVOLVER])
    form = chronicle.player.page(f"/characters/{chronicle.hero}/actions/weapon-attack/?weapon=Revolver")
    assert "Firing leaves 5 in Revolver." in form
    chronicle.player.act(chronicle.hero, "weapon-attack", weapon="Revolver")
    reloaded = chronicle.player.act(chronicle.hero, "reload-weapon", weapon="Revolver")
    assert "Revolver is reloaded, and has 6." in str(reloaded["steps"])


def test_experience_is_in_the_headline_of_whoever_earned_it(chronicle):
    chronicle.run("end-session", experience=2, bonus=[{"character": chronicle.friend, "points": 2}])
    chronicle.keeper.act(chronicle.friend, "spend-experience", trait="Occult")
    log = f"/campaigns/{chronicle.id}/log/"
    keepers, players = chronicle.keeper.page(log), chronicle.player.page(log)
    assert "earns 4 experience" in keepers and "raises Occult" in keepers
    assert "earns 2 experience" in players and "earns 4" not in players and "Occult" not in players
