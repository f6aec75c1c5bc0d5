"""The tracker over REST: who sees what, hits that wait, undo and overruling."""

import json

import pytest

from tests.cast import HIDDEN_NAME, Chronicle
from tests.schema import assert_matches


@pytest.fixture
def fight(table):
    """The hero has DEX 14, the hidden villain 17, and a thug whom all can see 12."""
    table.keeper.edit(table.hero, characteristics={"dex": 14}, weapons=[{"name": "9mm automatic"}])
    table.keeper.edit(table.villain, characteristics={"dex": 17})
    table.thug = table.make(table.keeper, "Thug", kind="npc", shown=True, characteristics={"dex": 12}, armour=2)
    table.started = table.run("start-fight", characters=[table.hero, table.villain, table.thug])
    return table


def tracker(table, person):
    found = person.get(f"campaigns/{table.id}/fight/")
    assert_matches("Fight", found)
    return found


def order(table, person):
    return [(turn["name"], turn["dex"]) for turn in tracker(table, person)["turns"] if not turn["done"]]


def hp(table, character):
    return table.keeper.sheet(character)["hp"]["current"]


def punch(table, **inputs):
    return table.keeper.act(table.thug, "attack", **{"weapon": "Fist", "target": table.hero, "dice": [40, 3]} | inputs)


def answer(table, person, **inputs):
    [request] = table.waiting(person)
    return person.send("post", f"requests/{request['id']}/answer/", inputs)


def test_players_see_neither_a_hidden_combatant_nor_an_npcs_numbers(fight):
    assert order(fight, fight.keeper)[:3] == [(HIDDEN_NAME, 17), ("Father Michael", 14), ("Thug", 12)]
    assert order(fight, fight.player) == [("Father Michael", 14), ("Thug", None), ("Father Michael", 4), ("Thug", None)]
    before = tracker(fight, fight.player)
    fight.run("next-turn")
    fight.keeper.act(fight.villain, "set-stance", guard="dodge")
    assert tracker(fight, fight.player) == before
    [seen] = fight.events(fight.player, fight.started["seq"] - 1)
    assert ([line["name"] for line in seen["characters"]], seen["changes"]) == (["Father Michael", "Thug"], [])
    assert set(tracker(fight, fight.other)["combatants"][0]) == {"character", "name", "kind", "down"}
    assert fight.player.tries(fight.hero, "attack", weapon="Fist", target=fight.villain).status_code == 400


def test_armour_is_not_given_away(fight):
    event = fight.player.act(fight.hero, "attack", weapon="9mm automatic", target=fight.thug, dice=[20, 5])
    assert (event["result"]["damage"], hp(fight, fight.thug)) == (5, 9)
    assert "rmour" not in json.dumps(event)
    assert fight.last["result"]["damage"] == 3


def test_one_button_walks_the_round_and_each_round_moves_the_clock(fight):
    for _ in range(6):
        fight.run("next-turn")
    assert tracker(fight, fight.keeper)["now"] is None
    assert fight.run("next-turn")["result"]["clock"].endswith("20:00:12")
    assert (tracker(fight, fight.keeper)["round"], len(order(fight, fight.keeper))) == (2, 6)


def test_a_late_tap_does_not_end_the_next_turn(fight):
    turn = tracker(fight, fight.keeper)["now"]["turn"]
    fight.run("next-turn", turn=turn)
    late = fight.keeper.send("post", f"campaigns/{fight.id}/actions/next-turn/", {"turn": turn})
    assert (late.status_code, tracker(fight, fight.keeper)["now"]["name"]) == (409, "Father Michael")


def test_a_player_sees_what_moving_up_would_leave_until_it_is_too_late(fight):
    assert tracker(fight, fight.player)["combatants"][0]["if_moved_up"] == [{"phase": 1, "dex": 4, "kind": "normal"}]
    punch(fight, dice=[99])
    assert tracker(fight, fight.player)["combatants"][0]["if_moved_up"] is None
    assert "earlier phase is over" in fight.player.tries(fight.hero, "move-up").text


def test_a_hit_waits_for_its_player_while_the_fight_goes_on_and_one_undo_takes_it_all_back(fight):
    before = fight.state()
    hit = punch(fight)
    [request] = fight.waiting(fight.player)
    assert [(way["label"], way["chance"]) for way in request["choices"]] == [("Dodge", 28), ("Take it", None)]
    assert "inputs" not in request and hp(fight, fight.hero) == 12
    passed = fight.run("next-turn")
    assert "declared" in answer(fight, fight.player, defence="parry").text
    assert answer(fight, fight.player, defence="dodge", dice=[29]).status_code == 201
    assert hp(fight, fight.hero) == 9
    assert fight.keeper.undo(hit).status_code == fight.keeper.undo(passed).status_code == 201
    assert fight.state() == before


def test_a_dodge_is_offered_under_the_rulebooks_name_for_it(fight):
    fight.keeper.ok("patch", f"campaigns/{fight.id}/rulebook/", {"skills": [{"id": "dodge", "name": "Evade"}]})
    punch(fight)
    [request] = fight.waiting(fight.player)
    assert [(way["label"], way["chance"]) for way in request["choices"]] == [("Evade", 28), ("Take it", None)]


def test_the_keeper_can_answer_for_a_player_or_not_ask_at_all(fight):
    punch(fight)
    assert answer(fight, fight.keeper, defence="dodge", dice=[28]).json()["result"]["damage"] == 0
    assert punch(fight, defence="none")["result"]["damage"] == 3
    assert (fight.waiting(fight.keeper), hp(fight, fight.hero)) == ([], 9)


def test_a_hit_can_be_answered_after_its_attacker_has_died(fight):
    punch(fight)
    fight.keeper.act(fight.thug, "confirm-death")
    assert answer(fight, fight.player).status_code == 201
    assert hp(fight, fight.hero) == 9


def test_later_rounds_and_the_end_of_the_fight_do_not_block_an_undo(fight):
    hit = punch(fight, defence="none")
    fight.run("next-turn", whole_round=True)
    fight.keeper.act(fight.thug, "end-turn")
    fight.run("end-fight")
    assert fight.keeper.undo(hit).status_code == 201
    assert (hp(fight, fight.hero), tracker(fight, fight.keeper)["round"]) == (12, 0)


def test_overruling_an_attack_spends_no_second_turn_or_bullet(fight):
    miss = fight.player.act(fight.hero, "attack", weapon="9mm automatic", target=fight.thug, dice=[98])
    left = order(fight, fight.keeper)
    ruled = fight.keeper.ok("post", f"events/{miss['id']}/overrule/", {"outcome": "success"})
    [gun] = fight.keeper.sheet(fight.hero)["weapons"]
    assert (gun["loaded"], gun["jammed"], hp(fight, fight.thug)) == (16, False, 12 - ruled["result"]["damage"])
    assert [turn for turn in order(fight, fight.keeper) if turn[0] != "Thug"] == [t for t in left if t[0] != "Thug"]


def test_overruling_a_hit_withdraws_the_defence_that_it_asked_for(fight):
    hit = punch(fight)
    answer(fight, fight.player)
    fight.keeper.ok("post", f"events/{hit['id']}/overrule/", {"outcome": "failure"})
    assert (fight.waiting(fight.keeper), hp(fight, fight.hero)) == ([], 12)


def test_the_keeper_is_told_when_the_dying_run_out_of_time_and_confirms_the_death(fight):
    fight.keeper.act(fight.thug, "wound", damage="12")
    assert "Thug" not in dict(order(fight, fight.player))
    first, second = (" ".join(fight.run("next-turn", whole_round=True)["steps"]) for _ in range(2))
    assert "not saved" not in first and "Thug was not saved in time" in second
    assert fight.keeper.sheet(fight.thug)["status"] == "active"
    fight.keeper.act(fight.thug, "confirm-death")
    assert fight.keeper.sheet(fight.thug)["status"] == "dead"


def test_an_attack_works_outside_a_fight(table):
    table.player.edit(table.hero, weapons=[{"name": ".38 Revolver"}], skills=[{"name": "Handgun", "value": 99}])
    inputs = {"weapon": ".38 revolver", "target": table.friend, "aim": "head"}
    result = table.player.act(table.hero, "attack", **inputs, dice=[49, 2])["result"]
    assert (result["chance"], result["outcome"], result["damage"], hp(table, table.friend)) == (49, "success", 4, 8)
    assert table.player.act(table.hero, "attack", **inputs, dice=[50])["result"]["damage"] == 0
    odds = table.player.ok("post", f"characters/{table.hero}/actions/attack/odds/", inputs)
    assert (odds["critical"], odds["success"]) == ("9/100", "2/5")


def test_a_custom_weapon_is_read_as_people_type_it(table):
    typed = {"name": "Harpoon", "damage": "1d8 + 1 +db", "range": "15 yds", "shots": "½", "holds": 1}
    sheet = table.player.edit(table.hero, weapons=[typed])
    assert [sheet["weapons"][0][key] for key in ("damage", "range", "shots", "loaded")] == ["1D8+1", "15", "1/2", 1]
    assert sheet["attacks"][0] == {"weapon": "Harpoon", "chance": 0, "damage": "1D8+1"}
    refused = table.player.send(
        "patch", f"characters/{table.hero}/", {"weapons": [{"name": "Harpoon", "range": "far"}]}
    )
    assert "in yards" in refused.text


def test_a_chronicle_has_an_initiative_order(db):
    table = Chronicle()
    table.keeper.edit(table.friend, damage={"lethal": 2})
    table.run("start-fight", characters=[table.hero, table.friend, table.villain], dice=[4, 8, 10])
    assert order(table, table.keeper) == [(HIDDEN_NAME, 12), ("Candide Rotor", 9), ("Father Michael", 8)]
    assert order(table, table.player) == [("Candide Rotor", None), ("Father Michael", 8)]
    assert [roll["value"] for roll in table.events(table.player)[-1]["rolls"]] == [4]
    assert "Take damage" in table.player.page(f"/campaigns/{table.id}/")


def left(table):
    return [(slot["phase"], slot["dex"]) for slot in tracker(table, table.player)["combatants"][0]["left"]]


def test_an_undone_action_is_given_back_whatever_followed_it_in_the_round(fight):
    miss = fight.player.act(fight.hero, "attack", weapon="Fist", target=fight.thug, dice=[90])
    fight.player.act(fight.hero, "end-turn")
    assert (fight.keeper.undo(miss).status_code, left(fight)) == (201, [(2, 14)])


def test_a_gun_that_was_never_drawn_is_not_ready(fight):
    drawn = fight.player.act(fight.hero, "ready-weapon", weapon="9mm automatic")
    fight.run("next-turn", whole_round=True)
    assert left(fight)[0] == (1, 14)
    assert (fight.keeper.undo(drawn).status_code, left(fight)[0]) == (201, (2, 14))


def test_what_was_done_in_a_round_blocks_undoing_its_start(fight):
    second = fight.run("next-turn", whole_round=True)
    miss = punch(fight, dice=[90])
    assert fight.keeper.undo(second).json()["blocked_by"] == [miss["id"]]
    assert fight.keeper.undo(fight.started).json()["blocked_by"] == [second["id"], miss["id"]]


def test_a_dodge_that_comes_late_costs_the_next_round_nothing(fight):
    punch(fight)
    fight.run("next-turn", whole_round=True)
    answer(fight, fight.player, defence="dodge", dice=[9])
    assert fight.player.tries(fight.hero, "attack", weapon="Fist", target=fight.thug).status_code == 201


def test_an_overruled_hit_is_dodged_at_the_rounds_cost(fight):
    fight.player.act(fight.hero, "set-stance", guard="dodge")
    fight.keeper.ok("post", f"events/{punch(fight, dice=[90])['id']}/overrule/", {"outcome": "success"})
    assert "dodged" in fight.player.tries(fight.hero, "attack", weapon="Fist", target=fight.thug).text


def test_redo_brings_the_whole_exchange_back(fight):
    hit = punch(fight)
    answer(fight, fight.player)
    after = fight.state()
    fight.keeper.undo(fight.keeper.undo(hit).json())
    assert fight.state() == after


def test_spare_dice_do_not_tell_whether_the_target_must_roll_for_shock(fight):
    shot = {"weapon": "9mm automatic", "target": fight.thug}
    assert len({fight.player.tries(fight.hero, "attack", **shot, dice=[20, face, 1]).text for face in (1, 9)}) == 1


def test_an_edit_can_save_the_dying(fight):
    fight.keeper.act(fight.hero, "wound", damage="12")
    sheet = fight.keeper.edit(fight.hero, hp={"current": 5})
    assert (sheet["health"], sheet["effects"], fight.last["steps"]) == ("hurt", [], ["HP: 0 → 5"])


def test_a_death_hangs_on_its_wound_and_is_in_the_recap(fight):
    wound = fight.keeper.act(fight.hero, "wound", damage="12")
    death = fight.keeper.act(fight.hero, "confirm-death")
    assert fight.other.get(f"campaigns/{fight.id}/sessions/1/")["characters"][0]["died"]
    assert "Make a new character" in fight.player.page(f"/characters/{fight.hero}/")
    assert fight.keeper.undo(wound).json()["blocked_by"] == [death["id"]]


def test_the_table_sees_what_became_of_a_target_but_not_its_figures(fight):
    fight.keeper.act(fight.hero, "attack", weapon="9mm automatic", target=fight.thug, dice=[1, 9, 9])
    shooter, thug = (line["result"] for line in fight.events(fight.other)[-1]["characters"])
    assert (shooter["target"], thug) == ("Thug", {"fate": "goes down"})
