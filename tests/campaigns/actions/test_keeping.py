"""Odds, overruling, downtime, the log's filters, and people coming and going."""

import pytest
from django.test import Client

from campaigns.actions import ACTIONS
from campaigns.log.log_reading import KINDS
from endtimes.accounts.models import Token
from tests.campaigns.examples import expert
from tests.cast import HIDDEN_NAME, KEEPERS_NOTE, row
from tests.schema import assert_matches


def overrule(table, event, **ruling):
    return table.keeper.send("post", f"events/{event['id']}/overrule/", ruling)


def san(table, character):
    return table.keeper.sheet(character)["sanity"]["current"]


def test_odds_change_nothing_and_give_no_secret_away(table):
    seq, path = table.seq, f"/api/v1/characters/{table.hero}/actions"
    reader = Client(headers={"Authorization": f"Bearer {Token.issue(table.player.user, 'r', can_write=False)}"})
    odds = reader.post(f"{path}/san-check/odds/", {"loss": "1/1D4"}, "application/json").json()
    assert odds == {"passed": "3/5", "temporary": "0", "indefinite": "0", "permanent": "0", "expected_loss": "8/5"}
    assert table.player.tries(table.hero, "resistance/odds", active=20, passive=1).json()["success"] == "1"
    assert table.player.tries(table.hero, "skill-check/odds", skill="Persuade", against=table.friend).status_code == 403
    assert table.other.tries(table.hero, "san-check/odds", loss="1/1").status_code == 403
    assert table.player.tries(table.hero, "san-check/odds", loss="1/100D1000").status_code == 400
    assert table.player.browser.get(f"/campaigns/{table.id}/forecast/?loss=1/1").status_code == 403
    assert table.seq == seq


def test_an_overruled_roll_keeps_its_die_and_the_log_keeps_both(table):
    roll = table.player.act(table.hero, "skill-check", skill="Climb", dice=[77])
    assert table.player.send("post", f"events/{roll['id']}/overrule/", {"outcome": "success"}).status_code == 403
    assert list(overrule(table, roll, lost=3).json()) == ["lost"]
    assert (
        overrule(table, roll, outcome="success").json()["result"].items() >= {"roll": 77, "outcome": "success"}.items()
    )
    assert row(table.player.sheet(table.hero), "Climb")["ticked"]
    rolls = [event for event in table.events(table.other, roll["seq"] - 1) if event["action"] == "skill-check"]
    assert [(each["result"]["outcome"], each["characters"][0]["replaced"]) for each in rolls] == [
        ("failure", True),
        ("success", False),
    ]


def test_a_group_check_is_corrected_for_one_character(table):
    group = table.run("group-san-check", characters=[table.hero, table.friend], loss="1/1D4", dice=[99, 4, 99, 3])
    table.other.act(table.friend, "san-check", loss="1/1")  # what another has done since is not in the way
    correction = overrule(table, group, character=table.hero, passed=True).json()
    assert (san(table, table.hero), san(table, table.friend)) == (59, 61)
    assert overrule(table, group, character=table.friend, leave_out=True).status_code == 409
    overrule(table, group, character=table.friend, leave_out=True, with_later=True)
    assert (san(table, table.hero), san(table, table.friend)) == (59, 65)
    table.keeper.undo(correction)
    assert san(table, table.hero) == 56


def test_corrections_build_on_each_other_and_stay_in_their_session(table):
    before = table.state()
    first = table.player.act(table.hero, "san-check", loss="9/9", dice=[1, 1])
    roll = table.player.act(table.hero, "san-check", loss="1/1", dice=[1])
    end = table.run("end-session")
    tipping = overrule(table, roll, lost=3).json()
    assert tipping["result"]["condition"] == "indefinite"
    settled = table.keeper.ok("post", f"events/{tipping['id']}/over-an-hour-ago/")
    assert settled["result"].items() >= {"lost": 3, "condition": "none"}.items()
    assert overrule(table, settled, lost=4).json()["result"].items() >= {"lost": 4, "condition": "none"}.items()
    assert table.keeper.get(f"campaigns/{table.id}/sessions/1/")["characters"][0]["lost"] == 13
    for event in first, end:
        table.keeper.undo(event, with_later=True)
    assert table.state() == before


def test_an_overruled_npc_stays_nameless(table):
    roll = table.keeper.act(table.villain, "skill-check", skill="Sneak", dice=[90])
    table.keeper.edit(table.villain, shown=True)
    overrule(table, roll, outcome="success")
    assert HIDDEN_NAME not in str(table.events(table.player, roll["seq"] - 1))


def test_one_who_cannot_roll_is_left_out_of_a_group(chronicle):
    chronicle.keeper.edit(chronicle.hero, abilities=[{"name": "Occult", "dots": 1}])
    event = chronicle.run(
        "group-pool-roll", characters=[chronicle.friend, chronicle.hero], attribute="Wits", ability="Occult", ask=True
    )
    assert "Candide Rotor: Occult is a Knowledge" in event["steps"][1]
    assert [each["character"] for each in chronicle.waiting(chronicle.keeper)] == [chronicle.hero]


def test_the_two_tracks_are_counted_apart_and_a_break_shows(table):
    table.configure(dot_sanity=True)
    table.keeper.edit(table.hero, dot_sanity={"lores": [{"name": "Ghoul", "dots": 1}]})
    table.player.act(table.hero, "san-check", loss="2/2")
    table.player.act(table.hero, "sanity-loss", loss=0, derangement="Graves")
    assert (
        table.player.get(f"campaigns/{table.id}/sessions/1/")["characters"][0].items()
        >= {"lost": 2, "lost_dots": 10}.items()
    )
    course = table.player.get(f"characters/{table.hero}/course/?dots=1")["results"]
    assert [(point["value"], point["broke"]) for point in course] == [(10, False), (9, False), (0, True), (9, False)]
    table.player.page(f"/characters/{table.hero}/history/"), table.player.page(f"/campaigns/{table.id}/sessions/1/")
    therapy = table.keeper.act(
        table.hero, "treat-derangement", derangement="Graves", therapist=expert(table, table.friend)
    )
    assert (therapy["result"]["pool"], therapy["result"]["difficulty"]) == (6, 6)


def test_a_former_keeper_leaves_working_requests_and_keeps_no_rights(table):
    table.run("set-role", member="ana", role="keeper")
    table.player.act(table.friend, "san-check", loss="1/1", horror="Ghouls", ask=True)
    table.player.edit(table.hero, keeper_notes="Mine now")
    edit = table.last
    table.run("set-role", member="ana", role="player")
    assert table.player.undo(edit).status_code == 403
    table.other.ok("post", f"requests/{table.waiting(table.other)[0]['id']}/answer/")


def test_overruling_an_answer_does_not_ask_again(table):
    table.keeper.act(table.hero, "san-check", loss="1/1D4", ask=True)
    [request] = table.waiting(table.player)
    answer = table.player.ok("post", f"requests/{request['id']}/answer/", {"dice": [99, 4]})
    assert overrule(table, answer, lost=0).status_code == 201
    assert (san(table, table.hero), table.waiting(table.player)) == (60, [])


def test_overruling_a_pool_and_a_rationalization(chronicle):
    loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=6)
    roll = chronicle.keeper.act(chronicle.hero, "rationalize", event=loss["id"], difficulty=6, dice=[1] + [2] * 9)
    again = overrule(chronicle, roll, successes=3).json()
    assert chronicle.keeper.sheet(chronicle.hero)["dot_sanity"].items() >= {"temporary": 9, "dots_owed": 0}.items()
    assert again["cites"] == loss["id"]


def test_a_group_is_asked_with_each_states_effect_on_it(table):
    table.run(
        "group-skill-check", characters=[table.hero, table.friend], skill="Climb", effect_if_offered="half", ask=True
    )
    assert [each["roll"]["chance"] for each in table.waiting(table.keeper)] == [40, 20]  # Survival, and Humanity


def test_six_weeks_pass(table):
    table.keeper.edit(table.hero, hp={"current": 9}, braincased=True)
    table.keeper.act(table.hero, "set-disorder", condition="indefinite", length=1, unit="months")
    care = {"character": table.hero, "therapy": "psychoanalysis", "therapist": expert(table, table.friend)}
    event = table.run("downtime", weeks=6, care=[care | {"rehabilitation": True}], dice=[2, 3, 30, 2, 50, 4])
    sheet = table.keeper.sheet(table.hero)
    assert (sheet["hp"]["current"], sheet["sanity"]["current"], row(sheet, "Braincase")["value"]) == (12, 62, 14)
    assert (sheet["sanity"]["condition"], event["clock"]) == ("none", "2047-04-25T20:00:00")
    assert [step.partition("Day ")[2] for step in event["steps"] if "Day " in step] == ["7.", "14.", "30."]


def test_downtime_in_a_chronicle(chronicle):
    sheet = {
        "damage": {"bashing": 2, "lethal": 3, "aggravated": 2},
        "dot_sanity": {"derangements": [{"name": "Snakes", "dots": 2}]},
    }
    chronicle.keeper.edit(chronicle.hero, **sheet)
    chronicle.run(
        "downtime", weeks=5, care=[{"character": chronicle.hero, "therapy": "derangement", "skill": 1}], dice=[7]
    )
    sheet = chronicle.keeper.sheet(chronicle.hero)
    assert (sheet["damage"]["level"], sheet["dot_sanity"]["derangements"][0]["dots"]) == ("Bruised", 1)


def test_the_recap_and_the_chart_hold_only_what_their_reader_may_know(table):
    table.keeper.act(table.hero, "san-check", loss="0/12", dice=[73, 1], cause=HIDDEN_NAME)
    table.keeper.act(table.hero, "san-check", loss="2/2", secret=True)
    table.keeper.undo(table.keeper.act(table.hero, "san-check", loss="1/1"))
    for face in 1, 100:
        table.other.act(table.friend, "skill-check", skill="Climb", dice=[face])
    table.run("end-session", keep_ticks=True, reward="1")
    keepers, players = (each.get(f"campaigns/{table.id}/sessions/1/") for each in (table.keeper, table.player))
    assert_matches("Recap", keepers)
    assert (
        keepers["characters"][0].items()
        >= {"lost": 14, "gained": 1, "broke": [{"how": "indefinite", "cause": HIDDEN_NAME}]}.items()
    )
    assert (players["characters"][0]["lost"], players["best"][0]["roll"], players["worst"][0]["roll"]) == (12, 1, 100)
    course = [
        (point["value"], point["cause"]) for point in table.player.get(f"characters/{table.hero}/course/")["results"]
    ]
    assert course == [(60, ""), (48, "SAN check"), (46, ""), (47, "End the session")]
    assert table.other.send("get", f"characters/{table.hero}/course/").status_code == 403


def test_the_logs_filters_do_not_name_the_nameless(table):
    def found(person, query):
        return [event["action"] for event in person.get(f"campaigns/{table.id}/events/?{query}")["results"]]

    table.run("group-skill-check", characters=[table.hero, table.villain], skill="Climb")
    table.run("end-session", keep_ticks=True)
    table.player.act(table.hero, "san-check", loss="0/0")
    table.keeper.edit(table.villain, shown=True)
    assert found(table.keeper, f"character={table.villain}&kind=rolls") == ["group-skill-check"]
    assert found(table.player, f"character={table.villain}") == []
    assert found(table.player, "session=2") == found(table.player, "kind=sanity") == ["san-check"]
    assert found(table.keeper, "as=dev") == found(table.other, "")
    assert table.player.send("get", f"campaigns/{table.id}/events/?as=kim").status_code == 403


def test_four_more_cultists(table):
    cultist = table.make(table.keeper, "Cultist", kind="npc", tags=["docks"], shown=True)
    copies = table.keeper.act(cultist, "duplicate", copies=2)["result"]["characters"]
    copies += table.keeper.act(copies[0], "duplicate", copies=2)["result"]["characters"]
    assert [table.keeper.sheet(each)["name"] for each in copies] == [f"Cultist {n}" for n in (2, 3, 4, 5)]
    table.keeper.edit(copies[0], status="archived")

    def search(person, query):
        return person.browser.get(f"/campaigns/{table.id}/cast/?{query}", headers={"HX-Request": "true"}).text

    assert "4 found" in search(table.keeper, "q=DOCK") and "1 found" in search(table.keeper, "shelf=archived")
    assert "Nobody is found" in search(table.player, "q=docks") and "1 found" in search(table.player, "shelf=deleted")


def test_co_keepers_and_leaving(table):
    def role(person):
        return person.send("get", f"campaigns/{table.id}/").json().get("role")

    assert (
        table.keeper.send("post", f"campaigns/{table.id}/actions/remove-member/", {"member": "kim"}).status_code == 400
    )
    promotion = table.run("set-role", member="dev", role="keeper")
    table.does(table.other, "remove-member", member="kim")
    assert (role(table.keeper), table.other.undo(promotion).status_code) == (None, 400)
    assert table.keeper.send("post", f"invites/{table.code}/accept/").status_code == 404
    table.keeper.ok("post", f"invites/{table.other.ok('post', f'campaigns/{table.id}/invites/')['code']}/accept/")
    assert role(table.keeper) == "player"


def test_the_dead_leave_the_party(table):
    assert table.player.send("patch", f"characters/{table.hero}/", {"status": "dead"}).status_code == 403
    table.keeper.edit(table.hero, status="dead")
    assert [line["id"] for line in table.run("end-session")["characters"]] == [table.friend]


@pytest.mark.parametrize(("role", "notes"), [("keeper", KEEPERS_NOTE), ("player", "")])
def test_a_copy_takes_the_keepers_notes_only_for_the_keeper(table, role, notes):
    person = getattr(table, role)
    table.keeper.act(table.hero, "set-disorder", condition="temporary", length=2, unit="hours")
    elsewhere = person.ok("post", "campaigns/", {"name": "Elsewhere", "clock": "2050-01-01T00:00"})["id"]
    copy = person.ok("post", f"campaigns/{elsewhere}/actions/copy-character/", {"character": table.hero})
    sheet = person.sheet(copy["result"]["character"])
    assert (sheet["keeper_notes"], sheet["sanity"]["condition_ends"]) == (notes, "2050-01-01T02:00:00")
    for other in table.friend, table.villain:
        answer = person.send("post", f"campaigns/{elsewhere}/actions/copy-character/", {"character": other})
        assert answer.status_code == (201 if role == "keeper" else 400)


def test_a_deleted_campaign_can_be_restored(table):
    table.keeper.ok("delete", f"campaigns/{table.id}/")
    assert table.player.get("campaigns/")["results"] == table.player.get("characters/")["results"] == []
    assert table.player.send("get", f"characters/{table.hero}/").status_code == 404
    assert "Restore it" in table.keeper.page(f"/campaigns/{table.id}/")
    table.run("restore-campaign")
    assert table.player.sheet(table.hero)["name"] == "Father Michael"


def test_the_logs_kinds_name_real_actions():
    assert {slug for slugs in KINDS.values() for slug in slugs} <= {action.slug for action in ACTIONS} | {"undo"}
