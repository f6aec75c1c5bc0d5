"""At P.S. 0 a character is out of play (W9)."""


def test_no_roll_waits_for_a_character_until_the_last_loss_is_undone(chronicle):
    def is_asked():
        return "Roll for " in chronicle.keeper.page(f"/characters/{chronicle.hero}/")

    chronicle.keeper.edit(chronicle.hero, dot_sanity={"permanent": 1})
    chronicle.keeper.act(chronicle.hero, "pool-roll", attribute="Wits", ask=True)
    assert is_asked()
    loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=0)
    assert not is_asked()
    chronicle.keeper.undo(loss)
    assert is_asked()


def deeds(chronicle):
    return {
        "pool-roll": {"attribute": "Wits"},
        "resisted-roll": {"attribute": "Wits", "opponent": chronicle.villain, "opponent_attribute": "Wits"},
        "extended-roll": {"pool": 3, "task": "The lock", "needed": 5},
        "weapon-attack": {"weapon": "Bare hands"},
        "give-therapy": {"patient": chronicle.villain},
        "spend-experience": {"trait": "Wits"},
    }


def test_they_do_nothing_more_whoever_asks(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"permanent": 0}, experience=20)
    page = chronicle.player.page(f"/characters/{chronicle.hero}/")
    for slug, inputs in deeds(chronicle).items():
        for person in chronicle.player, chronicle.keeper:
            answer = person.tries(chronicle.hero, slug, **inputs)
            assert (slug, answer.status_code) == (slug, 400) and "out of play" in answer.content.decode()
        assert slug == "pool-roll" or f"/actions/{slug}/" not in page


def test_they_treat_nobody(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"permanent": 0})
    chronicle.keeper.edit(chronicle.villain, dot_sanity={"derangements": [{"name": "Snakes", "dots": 1}]})
    answer = chronicle.keeper.tries(
        chronicle.villain, "treat-derangement", derangement="Snakes", therapist=chronicle.hero
    )
    assert answer.status_code == 400 and "can treat nobody" in answer.content.decode()


def test_they_neither_resist_nor_dodge(chronicle):
    keeper, hero, villain = chronicle.keeper, chronicle.hero, chronicle.villain
    keeper.edit(hero, dot_sanity={"permanent": 0})
    shove = keeper.act(villain, "resisted-roll", pool=1, opponent=hero, opponent_attribute="Wits", dice=[8])
    assert shove["result"]["won"]
    keeper.edit(villain, attributes={"dexterity": 1, "strength": 1}, abilities=[{"name": "Brawl", "dots": 0}])
    punch = keeper.act(villain, "weapon-attack", weapon="Bare hands", target=hero, dodges=True, dice=[8, 2])
    assert [roll["for"] for roll in punch["rolls"]] == ["Dexterity + Brawl", "Damage"]


def test_an_endtimes_character_opposes_nothing(table):
    table.configure(dot_sanity=True)
    table.keeper.edit(table.hero, dot_sanity={"permanent": 0})
    roll = table.keeper.act(table.friend, "opposed-roll", skill="Spot Hidden", opponent=table.hero, dice=[10, 10])
    assert roll["result"]["won"]


def test_they_have_no_turn_but_can_be_hurt_and_their_things_handed_on(chronicle):
    chronicle.run("start-fight", characters=[chronicle.hero, chronicle.villain])
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"permanent": 0}, money=5)
    fight = chronicle.keeper.get(f"campaigns/{chronicle.id}/fight/")
    assert [turn["character"] for turn in fight["turns"]] == [chronicle.villain]
    page = chronicle.player.page(f"/characters/{chronicle.hero}/")
    assert "Out of play." in page and "Make a new character" in page
    chronicle.keeper.act(chronicle.hero, "take-damage", pool=1, kind="lethal", dice=[8])
    assert chronicle.player.tries(chronicle.hero, "give", money=5, stash=True).status_code == 400
    chronicle.keeper.act(chronicle.hero, "give", money=5, stash=True)
    sheet = chronicle.keeper.sheet(chronicle.hero)
    assert (sheet["damage"]["lethal"], sheet["money"]) == (1, 0)


def test_an_endtimes_character_is_out_only_while_the_track_is_played(table):
    table.configure(dot_sanity=True)
    table.keeper.edit(table.hero, dot_sanity={"permanent": 0})
    assert table.player.tries(table.hero, "skill-check", skill="Spot Hidden").status_code == 400
    table.configure(dot_sanity=False)
    table.player.act(table.hero, "skill-check", skill="Spot Hidden")
