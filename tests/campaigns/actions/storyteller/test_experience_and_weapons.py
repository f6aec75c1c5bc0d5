import pytest

from tests.cast import row


def experience(table):
    return [table.keeper.sheet(each)["experience"] for each in (table.hero, table.friend)]


def test_a_session_ends_with_experience_for_the_party_and_more_for_some(chronicle):
    ended = chronicle.run("end-session", experience=2, bonus=[{"character": chronicle.hero, "points": 1}])
    assert experience(chronicle) == [3, 2]
    assert "Experience: 3 more" in str(chronicle.events(chronicle.player, ended["seq"] - 1))
    chronicle.keeper.undo(ended)
    chronicle.run("end-session")
    assert experience(chronicle) == [0, 0]


def test_a_percentile_campaign_has_no_experience(table):
    assert table.keeper.send("post", f"campaigns/{table.id}/actions/end-session/", {"experience": 2}).status_code == 400


@pytest.mark.parametrize(
    ("trait", "price"),
    [("wits", 12), ("Alertness", 4), ("Occult", 3), ("Self-Control", 6), ("Humanity", 14), ("Willpower", 3)],
)
def test_a_dot_costs_the_present_rating_times_its_price(chronicle, trait, price):
    chronicle.keeper.edit(chronicle.hero, experience=price - 1)
    assert chronicle.player.tries(chronicle.hero, "spend-experience", trait=trait).status_code == 400
    chronicle.keeper.edit(chronicle.hero, experience=price)
    assert (
        f"for {price} experience" in chronicle.player.act(chronicle.hero, "spend-experience", trait=trait)["steps"][0]
    )
    assert experience(chronicle)[0] == 0


def test_players_do_not_award_themselves(chronicle):
    assert chronicle.player.send("patch", f"characters/{chronicle.hero}/", {"experience": 9}).status_code == 403


def test_what_was_spent_cannot_be_taken_back_around_its_purchase(chronicle):
    award = chronicle.run("end-session", experience=10)
    first = chronicle.player.act(chronicle.hero, "spend-experience", trait="Alertness", dots=3)
    assert chronicle.player.tries(chronicle.hero, "spend-experience", trait="Alertness", dots=3).status_code == 400
    second = chronicle.player.act(chronicle.hero, "spend-experience", trait="Alertness")
    assert row(chronicle.player.sheet(chronicle.hero), "Alertness", "abilities")["dots"] == 4
    for event in award, first:
        assert second["id"] in chronicle.keeper.undo(event, keep_later=True).json()["blocked_by"]


@pytest.fixture
def armed(chronicle):
    weapons = [{"name": "Derringer", "skill": "Firearms", "damage": "2", "holds": 1}]
    chronicle.keeper.edit(chronicle.hero, weapons=weapons, abilities=[{"name": "Firearms", "dots": 2}])
    return chronicle


def test_a_weapon_rolls_its_attack_and_its_damage(armed):
    shot = armed.player.act(armed.hero, "weapon-attack", weapon="derringer", target=armed.friend, dice=[6, 9, 2] * 2)
    assert shot["result"].items() >= {"successes": 2, "dealt": 2}.items()
    assert armed.other.sheet(armed.friend)["damage"]["lethal"] == 2
    assert "empty" in armed.player.tries(armed.hero, "weapon-attack", weapon="Derringer").text
    armed.keeper.ok("post", f"events/{shot['id']}/overrule/", {"character": armed.hero, "successes": 0})
    assert armed.other.sheet(armed.friend)["damage"]["lethal"] == 0
    armed.player.act(armed.hero, "reload-weapon", weapon="Derringer")
    assert "2 dice of lethal" in armed.player.page(f"/characters/{armed.hero}/actions/weapon-attack/")


def test_a_dodge_cancels_successes_and_stamina_soaks_a_fist(armed):
    punch = {"weapon": "Bare hands", "target": armed.friend}
    assert armed.keeper.act(armed.hero, "weapon-attack", **punch, dodges=True, dice=[8, 8])["result"]["dealt"] == 0
    assert armed.keeper.act(armed.hero, "weapon-attack", **punch, dice=[8, 8, 8])["result"]["soaked"] == 1


def test_a_recap_tells_its_player_of_experience_earned_and_dots_bought(chronicle):
    def growth(person):
        tallies = person.get(f"campaigns/{chronicle.id}/sessions/1/")["characters"]
        return {each["id"]: (each["experience"], each["improved"]) for each in tallies}

    chronicle.keeper.edit(chronicle.hero, experience=7)
    chronicle.player.act(chronicle.hero, "spend-experience", trait="Alertness")
    chronicle.keeper.undo(chronicle.player.act(chronicle.hero, "spend-experience", trait="Occult"))
    chronicle.run("end-session", experience=2, bonus=[{"character": chronicle.hero, "points": 1}])
    assert growth(chronicle.keeper) == {chronicle.hero: (3, {"Alertness": 1}), chronicle.friend: (2, {})}
    assert growth(chronicle.player) == {chronicle.hero: (3, {"Alertness": 1})}
    assert "Earned 3 experience" in chronicle.player.page(f"/campaigns/{chronicle.id}/sessions/1/")


def test_attacking_or_reloading_uses_up_the_turn(chronicle):
    def has_acted():
        turns = chronicle.keeper.get(f"campaigns/{chronicle.id}/fight/")["turns"]
        return {turn["character"] for turn in turns if turn["done"]}

    chronicle.keeper.edit(chronicle.hero, weapons=[{"name": "Derringer", "damage": "3", "holds": 2, "loaded": 2}])
    chronicle.run("start-fight", characters=[chronicle.hero, chronicle.villain])
    chronicle.keeper.undo(chronicle.player.act(chronicle.hero, "weapon-attack", weapon="Derringer"))
    assert has_acted() == set()
    for _ in range(2):
        chronicle.player.act(chronicle.hero, "weapon-attack", weapon="Derringer")
        assert has_acted() == {chronicle.hero}
    chronicle.run("next-turn", whole_round=True)
    assert has_acted() == set()
    chronicle.player.act(chronicle.hero, "reload-weapon", weapon="Derringer")
    assert has_acted() == {chronicle.hero}
