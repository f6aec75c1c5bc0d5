"""The end of a scene or a session, and the downtime between sessions."""

from tests.campaigns.examples import expert
from tests.cast import row, sanity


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


def test_the_dead_leave_the_party(table):
    assert table.player.send("patch", f"characters/{table.hero}/", {"status": "dead"}).status_code == 403
    table.keeper.edit(table.hero, status="dead")
    assert [line["id"] for line in table.run("end-session")["characters"]] == [table.friend]
