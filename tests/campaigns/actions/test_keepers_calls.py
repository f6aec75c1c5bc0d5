"""Rules that reach across characters or events, and what players may know of them."""

import json

import pytest

from tests.campaigns.examples import expert
from tests.cast import row


def sanity(table, character=None):
    return table.keeper.sheet(character or table.hero)["sanity"]


def longer_ago(person, event):
    return person.send("post", f"events/{event['id']}/over-an-hour-ago/")


def test_a_forgotten_clock_settles_the_same_dice_again(table):
    first = table.player.act(table.hero, "san-check", loss="0/9", dice=[99, 1])
    tipped = table.player.act(table.hero, "san-check", loss="0/1D6", dice=[73, 3, 6], private=True)
    assert sanity(table).items() >= {"condition": "indefinite", "disorder": 5}.items()
    assert "over an hour ago" in table.keeper.page(f"/campaigns/{table.id}/")
    assert (longer_ago(table.player, tipped).status_code, longer_ago(table.keeper, first).status_code) == (403, 400)
    again = longer_ago(table.keeper, tipped).json()
    assert ([roll["value"] for roll in again["rolls"]], again["audience"]) == ([73, 3], "private")
    assert sanity(table).items() >= {"current": 48, "condition": "none", "disorder": 6, "lost_this_hour": 3}.items()


def test_in_a_group_the_others_keep_all_their_dice(table):
    table.player.act(table.hero, "san-check", loss="0/9", dice=[99, 1])
    dice = [73, 3, 6, 99, 5, 99, 8, 2]
    group = table.run("group-san-check", characters=[table.hero, table.friend], loss="0/1D6", dice=dice)
    friend = sanity(table, table.friend)
    assert longer_ago(table.keeper, group).status_code == 201
    assert (sanity(table)["condition"], sanity(table, table.friend)) == ("none", friend)


def test_a_fooled_observer_cannot_tell(table):
    table.keeper.edit(table.villain, shown=True, skills=[{"name": "Psychology", "value": 60}])

    def view(dice):
        event = table.keeper.act(table.hero, "observe", target=table.villain, dice=dice, truth="Afraid", lie="Calm")
        [seen] = table.events(table.player, event["seq"] - 1)
        form = table.player.page(
            f"/characters/{table.hero}/actions/skill-check/?skill=Persuade&against={table.villain}"
        )
        later = table.player.act(table.hero, "skill-check", skill="Persuade", against=table.villain, secret=False)
        views = [{**each, "id": 0, "seq": 0} for each in (seen, later)]
        return json.dumps([*views, table.player.sheet(table.hero), form]), table.last["result"]["chance"]

    (truly, full), (fooled, half) = view([1, 99]), view([99, 1])
    assert "have the measure" in truly
    assert truly.replace("Afraid", "Calm") == fooled != truly
    assert (full, half) == (15, 7)


@pytest.mark.parametrize(("inputs", "status"), [({"dice": [1]}, 400), ({"off_guard": True}, 403)])
def test_a_player_has_no_say_in_an_observation(table, inputs, status):
    assert table.player.tries(table.hero, "observe", target=table.friend, **inputs).status_code == status


def test_an_unaware_target_hears_nothing(table):
    seq = table.seq
    table.player.act(table.hero, "observe", target=table.friend)
    assert table.events(table.other, seq) == []


def test_a_hidden_npc_cannot_be_named_and_a_shown_ones_skill_stays_hidden(table):
    expert(table, table.villain)
    refusals = [table.player.tries(table.hero, "deep-therapy", therapist=id).text for id in (table.villain, 999)]
    assert refusals[0] == refusals[1].replace("999", str(table.villain))
    table.keeper.edit(table.villain, shown=True)
    assert table.player.tries(table.hero, "deep-therapy", therapist=table.villain, dice=[1, 3, 3]).status_code == 400
    event = table.keeper.act(table.hero, "deep-therapy", therapist=table.villain, dice=[40, 2])
    assert event["result"].items() >= {"chance": 60, "outcome": "success", "change": 2}.items()
    [seen] = table.events(table.player, event["seq"] - 1)
    assert "chance" not in seen["result"] and "Psychoanalysis 60" not in str(seen)
    assert table.player.tries(table.hero, "deep-therapy", therapist=table.villain).status_code == 400


def test_only_a_keeper_clears_the_danger_of_collapse(table):
    table.keeper.act(table.hero, "deep-therapy", chance=50, dice=[1, 3, 3])
    assert "collapse" in table.player.page(f"/characters/{table.hero}/")
    assert table.player.send("patch", f"characters/{table.hero}/", {"sanity": {"propped": False}}).status_code == 403
    assert not table.player.edit(table.hero, sanity={"current": 65})["sanity"]["propped"]


def test_a_scene_ends_for_half_of_the_party(table):
    for character in table.hero, table.friend:
        table.keeper.act(character, "state-shift", dice=[71])
    table.run("end-scene", characters=[table.hero])
    assert [sanity(table, each)["state"] for each in (table.hero, table.friend)] == ["survival", "imbalance"]


def test_ending_a_session_develops_and_corrects_order(table):
    table.keeper.edit(table.hero, skills=[{"name": "Cthulhu Mythos", "value": 79}], sanity={"order": 9})
    for skill in "Climb", "Psychology":
        table.player.act(table.hero, "skill-check", skill=skill, dice=[1])
    assert "Father Michael: Psychology" in table.keeper.page(f"/campaigns/{table.id}/actions/end-session/")
    table.run("end-session", without=[f"{table.hero}:climb"], dice=[61, 4])
    sheet = table.keeper.sheet(table.hero)
    assert (row(sheet, "Climb")["value"], row(sheet, "Psychology")["value"], sheet["sanity"]["order"]) == (40, 64, 4)
    assert table.keeper.get(f"campaigns/{table.id}/")["session"] == 2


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


def test_going_over_the_budget_is_shown_and_not_forbidden(table):
    draft = table.make(
        table.player, "Greedy", in_play=False, skills=[{"name": n, "value": 99} for n in ("Law", "Ride")]
    )
    assert "Over the budget by 58" in table.keeper.page(f"/campaigns/{table.id}/")
    table.player.act(draft, "enter-play")
    assert "Over the budget by 58" in table.last["steps"][1]


def test_the_sheet_offers_only_what_applies(table):
    def offers(title):
        return title in table.player.page(f"/characters/{table.hero}/").partition("<aside")[0]

    assert offers("Observe someone")
    assert not any(map(offers, ["Reprogram", "A week of healing", "rehabilitation", "SAN reward", "Stay up"]))
    table.keeper.edit(expert(table, table.hero), hp={"current": 5})
    assert offers("Reprogram") and offers("A week of healing")


def test_a_halving_stays_blind_however_the_skill_is_written(table):
    table.keeper.edit(table.hero, reputations=[{"group": "Dockers"}])
    for skill in "Reputation Dockers", "fast-talk", "pow":
        assert table.player.act(table.hero, "skill-check", skill=skill, against=table.friend)["action"] == "secret"


@pytest.mark.parametrize(
    ("slug", "inputs"),
    [("first-aid", {"patient": 0}), ("cure-disorder", {"subject": 0}), ("deep-therapy", {"therapist": 0, "dice": [1]}),
     ("opposed-roll", {"skill": "Climb", "opponent": 0, "opponent_skill": "APP"})],
)  # fmt: skip
def test_no_refusal_tells_what_is_on_another_sheet(table, slug, inputs):
    expert(table, table.hero)
    bare = table.make(table.keeper, "Bare", creature=True, shown=True)
    full = expert(table, table.make(table.keeper, "Full", kind="npc", shown=True, hp={"current": 5}))
    table.keeper.act(full, "set-disorder", condition="indefinite", length=3, unit="months")
    first, second = (
        table.player.tries(table.hero, slug, **{"dice": []} | {key: value or other for key, value in inputs.items()})
        for other in (bare, full)
    )
    assert first.status_code == second.status_code
    assert first.json().get("steps", first.json()) == second.json().get("steps", second.json())


def test_rewriting_anothers_mind_waits_for_the_keeper_and_stays_private(table):
    expert(table, table.hero)
    before, seq = table.other.sheet(table.friend), table.seq
    table.player.act(table.hero, "reprogram", subject=table.friend, complexity=1)
    [request] = table.waiting(table.keeper)
    assert table.other.sheet(table.friend) == before
    table.keeper.act(table.hero, "reprogram", **request["inputs"], dice=[100, 2])
    assert table.waiting(table.keeper) == []
    [felt] = table.events(table.other, seq)
    assert (felt["action"], felt["rolls"], felt["steps"][0]) == ("secret", [], "2 lost. SAN 65 → 63.")
    assert "Father Michael" not in str(felt)
    after = table.other.sheet(table.friend)
    assert (after["sanity"]["current"], after["effects"]) == (63, [])


def test_only_a_keeper_ends_permanent_insanity(table):
    table.keeper.act(table.hero, "lose-san", loss="99")
    assert table.player.tries(table.hero, "adjust", vital="san", by=1).status_code == 403
    assert table.keeper.tries(table.hero, "psychoanalysis", chance=50).status_code == 400


def test_san_lost_under_classic_sanity_is_all_that_is_lost(table):
    table.keeper.edit(table.hero, skills=[{"name": "Cthulhu Mythos", "value": 79}])
    table.configure(sanity="classic")
    assert table.player.act(table.hero, "adjust", vital="san", by=-1)["steps"] == ["SAN: 20 → 19"]
    table.player.act(table.hero, "san-check", loss="2/2")
    assert sanity(table)["current"] == 17
    table.configure(sanity="trait")
    assert sanity(table)["current"] == 57
