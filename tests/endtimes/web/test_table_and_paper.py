"""What the keeper's roster and a printed sheet must hold."""

import re


def test_the_roster_watches_named_rolls_and_characteristics(table):
    table.configure(watched=["Luck", "idea", "DEX", "Spot Hidden"])
    watched = re.findall(r"</dt><dd>(.*?)</dd>", table.keeper.page(f"/campaigns/{table.id}/"))
    assert watched[:4] == ["65", "65", "10", "55"]


def test_every_creature_is_one_tap_from_a_san_check(table):
    table.make(table.keeper, "Shoggoth", creature=True, san_loss="1D6/1D20")
    for copies in 1, 9:
        table.keeper.act(table.villain, "duplicate", copies=copies)
        assert 'Shoggoth&nbsp;<small class="num">1D6/1D20' in table.keeper.page(f"/campaigns/{table.id}/")
        assert "1D20" not in table.player.page(f"/campaigns/{table.id}/")


def test_a_printed_mortal_has_its_owed_dots_and_links(chronicle):
    keeper, hero = chronicle.keeper, chronicle.hero
    keeper.edit(hero, dot_sanity={"derangements": [{"name": "Snakes", "dots": 5}]})
    keeper.act(hero, "sanity-loss", loss=0, derangement="Snakes")
    keeper.act(hero, "place-dot", derangement="Ropes")
    keeper.act(hero, "sanity-loss", loss=0)
    page = keeper.page(f"/characters/{hero}/print/")
    assert "Ropes <small>linked to Snakes" in page
    assert re.search(r'Dots owed</span><span [^>]*aria-label="1 of', page)


def test_a_printed_creature_has_its_cost_and_no_papers(table):
    creature = table.make(table.keeper, "Shoggoth", creature=True, san_loss="1D6/1D20")
    page = table.keeper.page(f"/characters/{creature}/print/")
    assert "1D6/1D20" in page
    assert not re.search("Urban|Legal|Link rating", page)


def test_a_printed_investigator_has_all_that_play_has_added(table):
    table.configure(dot_sanity=True)
    lores = {"lores": [{"name": "Ghoul", "dots": 1}]}
    table.keeper.edit(table.hero, dot_sanity=lores, traits=[{"name": "Faith"}], pools=[{"name": "Grit"}])
    table.keeper.act(table.hero, "set-disorder", condition="indefinite", length=3, unit="months")
    page = table.player.page(f"/characters/{table.hero}/print/")
    assert [word for word in ("Ghoul", "Faith", "Grit", "Indefinite disorder, 3 months left") if word not in page] == []


def test_print_has_madness_and_things_and_follows_the_thresholds(table):
    table.keeper.ok("patch", f"campaigns/{table.id}/rulebook/", {"thresholds": {"critical_divisor": 10}})
    affliction = {"name": "Drowned bells", "cause": "The crypt", "trigger": "Church towers"}
    table.keeper.edit(table.hero, afflictions=[affliction], money=1200, gear=[{"name": "Flare", "quantity": 3}])
    table.keeper.act(table.hero, "set-disorder", condition="indefinite", length=3, unit="months")
    table.keeper.act(table.hero, "set-bout", words="You count the doors.")
    table.player.edit(table.hero, shared=True)
    own, others = (person.page(f"/characters/{table.hero}/print/") for person in (table.player, table.other))
    assert [(word in own, word in others) for word in (*affliction.values(), "the doors")] == [(True, False)] * 4
    assert all(word in own for word in ("Money 1,200", "Flare ×3"))
    assert re.search(r"Spot Hidden</span>\s*<small>5</small>", own)


def test_a_printed_mortal_has_experience_and_afflictions(chronicle):
    chronicle.keeper.edit(chronicle.hero, experience=7, afflictions=[{"name": "Drowned bells"}])
    page = chronicle.player.page(f"/characters/{chronicle.hero}/print/")
    assert all(word in page for word in ("Experience</dt><dd>7", "Drowned bells"))


def test_the_stash_opens_from_the_table_and_from_find(table):
    table.keeper.edit(table.villain, gear=[{"name": "Flare"}])
    table.keeper.act(table.villain, "give", item="Flare", stash=True)
    stash = f"/campaigns/{table.id}/stash/"
    assert all(stash in table.keeper.page(f"/campaigns/{table.id}/{page}") for page in ("", "palette/?q=stash"))
    takers = [re.findall(r'"Flare to (.*?)"', person.page(stash)) for person in (table.keeper, table.player)]
    assert [sorted(each) for each in takers] == [["Candide Rotor", "Father Michael"], ["Father Michael"]]
