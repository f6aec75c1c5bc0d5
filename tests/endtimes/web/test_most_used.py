"""The rolls that a sheet opens on."""

import re
from collections import Counter
from html import unescape
from urllib.parse import parse_qs, urlsplit

from endtimes.web.character.most_used import arranged
from tests.campaigns.rulebook.books import change


def tiles(person, seat, query=""):
    found = re.search(r'<ul class="skills tiles.*?</ul>', person.page(f"/characters/{seat}/?{query}"), re.DOTALL)
    return re.findall(r"<span>(.*?)</span>", found[0])


def roll(person, seat, skill, times=2, **inputs):
    return [person.act(seat, "skill-check", skill=skill, **inputs) for _ in range(times)]


def test_a_habit_takes_the_place_of_what_is_rolled_least_and_moves_nothing_else():
    assert arranged("abcdefg", Counter(x=1)) == list("abcdef")
    assert arranged("abcdef", Counter(x=2, f=1)) == list("abcdxf")
    assert arranged("abcdef", Counter(x=2, y=9)) == arranged("abcdef", Counter(x=9, y=2)) == list("abcdxy")
    assert arranged("ab", Counter(x=2)) == list("abx")


def test_a_sheet_opens_on_the_usual_rolls_and_then_on_habits(table):
    ana, hero = table.player, table.hero
    usual = tiles(ana, hero)
    assert usual[:2] == ["Spot Hidden", "Listen"] and {"Idea", "Luck"} < set(usual) and len(usual) == 6
    roll(ana, hero, "Swim")
    roll(ana, hero, "POW")
    assert tiles(ana, hero) == [*usual[:4], "POW", "Swim"]


def test_an_open_page_keeps_its_rolls(table):
    ana, hero = table.player, table.hero
    socket = unescape(re.search(r'data-socket="(.*?)"', ana.page(f"/characters/{hero}/"), re.DOTALL)[1])
    before = tiles(ana, hero)
    roll(ana, hero, "Swim")
    assert tiles(ana, hero, parse_qs(urlsplit(socket).query)["query"][0]) == before
    assert tiles(ana, hero, "most=Nothing&most=Swim&most=STR×9") == ["Swim"]


def test_an_open_page_keeps_a_roll_that_is_renamed(table):
    change(table, skills=[{"id": "spot-hidden", "name": "Notice"}])
    assert tiles(table.player, table.hero, "most=Spot Hidden&most=Listen") == ["Notice", "Listen"]


def test_secret_and_undone_rolls_do_not_count(table):
    roll(table.keeper, table.hero, "Swim", secret=True)
    for event in roll(table.player, table.hero, "Jump"):
        table.keeper.ok("post", f"events/{event['id']}/undo/")
    assert not {"Swim", "Jump"} & set(tiles(table.player, table.hero))
    assert "Swim" in tiles(table.keeper, table.hero)
