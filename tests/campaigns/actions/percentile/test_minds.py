"""Observing, treating and rewriting another's mind, and what players may know of it."""

import json

import pytest

from tests.campaigns.examples import expert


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
