"""Long LiSe searches, link gear in hypnosis, and a Reputation that counts against its holder."""

from datetime import datetime, timedelta

import pytest

from tests.cast import PresentDay, Twenties


def now(table):
    return datetime.fromisoformat(table.keeper.get(f"campaigns/{table.id}/")["clock"])


def search(table, **inputs):
    return table.player.act(table.hero, "long-search", **inputs)


@pytest.mark.parametrize(("task", "dice", "hours"), [("secure", [3, 4], 7), ("broad", [2], 2), ("unnoticed", [3], 72)])
def test_a_long_search_takes_a_roll_and_hours_or_days(table, task, dice, hours):
    table.keeper.edit(table.hero, skills=[{"name": "LiSe", "value": 80}], link_rating=5)
    start, result = now(table), search(table, task=task, dice=[51, *dice])["result"]
    assert result.items() >= {"chance": 50, "outcome": "failure", "hours": hours}.items()
    assert (datetime.fromisoformat(result["ends"]), now(table)) == (start + timedelta(hours=hours), start)


def test_searches_follow_one_another_and_the_keeper_lets_the_time_pass(table):
    start = now(table)
    search(table, task="broad", dice=[5, 2])
    ends = search(table, task="broad", dice=[5, 3])["result"]["ends"]
    assert "Searching InLink" in table.player.page(f"/characters/{table.hero}/")
    assert "Let that time pass" in table.keeper.page(f"/campaigns/{table.id}/")
    assert table.keeper.tap(f"/campaigns/{table.id}/actions/advance-clock/", until=ends).status_code == 201
    assert now(table) == start + timedelta(hours=5)
    assert "Let that time pass" not in table.keeper.page(f"/campaigns/{table.id}/")


def hypnotise(table, **inputs):
    return table.keeper.tries(table.hero, "hypnotise", subject=table.friend, dice=[45], **inputs)


def test_link_gear_adds_its_rating_to_hypnosis_unless_other_gear_is_better(table):
    table.keeper.edit(table.hero, skills=[{"name": "Psychostructure", "value": 40}], link_rating=7)
    assert hypnotise(table).json()["result"].items() >= {"chance": 40, "outcome": "failure"}.items()
    linked = hypnotise(table, link_gear=True).json()
    assert (linked["result"]["chance"], "from leading" in " ".join(linked["steps"])) == (47, True)
    table.keeper.edit(table.hero, gear=[{"name": "Scanner", "rating": 20, "skills": ["Psychostructure"]}])
    assert hypnotise(table, link_gear=True).json()["result"]["chance"] == 60


def test_neither_works_off_link(table):
    table.keeper.edit(table.hero, skills=[{"name": "Psychostructure", "value": 40}])
    table.configure(off_link=True)
    assert "takes a link" in table.player.tries(table.hero, "long-search").text
    assert "takes a link" in hypnotise(table, link_gear=True).text


def test_half_of_a_resented_reputation_comes_off_a_social_roll(table):
    reputations = [{"group": "Elite", "value": 45}, {"group": "Criminal", "value": 30}]
    table.keeper.edit(table.hero, skills=[{"name": "Persuade", "value": 60}], reputations=reputations)

    def roll(skill, group="Elite", slug="skill-check", **inputs):
        return table.player.tries(table.hero, slug, skill=skill, resented=group, **inputs)

    assert [roll(skill).json()["result"]["chance"] for skill in ("Persuade", "Reputation (Criminal)")] == [38, 8]
    assert roll("Reputation (Criminal)", slug="opposed-roll", opponent=table.friend, opponent_skill="INT").json()["id"]
    for refused in roll("Climb"), roll("Reputation (Elite)"), roll("Persuade", "Clergy"):
        assert list(refused.json()) == ["resented"]
    form = f"/characters/{table.hero}/actions/skill-check/?skill="
    assert ["Elite: -22" in table.player.page(form + skill) for skill in ("Persuade", "Climb")] == [True, False]


@pytest.mark.parametrize("era", [Twenties, PresentDay])
def test_earlier_times_have_none_of_it(db, era):
    table = era()
    assert table.player.tries(table.hero, "long-search").status_code == 400
    assert table.player.tries(table.hero, "skill-check", skill="Persuade", resented="Elite").status_code == 400
