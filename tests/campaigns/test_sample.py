"""The samples' scenarios, which are vaults in campaigns/samples/."""

import re
from collections import Counter
from pathlib import Path

import pytest

import campaigns
from campaigns.models import JournalEntry, Link, Seat
from tests.cast import Person

SAMPLES = Path(campaigns.__file__).parent / "samples"
OPENINGS = {"endtimes": "The Night Shelter", "storyteller": "The Platform"}
TEXT = re.compile(r'<div class="long-text">.*?(?=<textarea|</article>)', re.S)
BUTTON = re.compile(r'<button type="button" class="cue [^>]*>[^<]*</button>')
# Wider than what the product recognises, so that a roll which it misses is noticed.
ROLL = re.compile(r"\dD\d|×\d|Loss \d|\w \+ \w|\b(?!Tap\b)[A-Z]\w+ (?:roll|check)\b")


@pytest.fixture
def kim(db):
    return Person("kim")


@pytest.mark.parametrize("game", OPENINGS)
def test_a_scenario_is_whole_and_ready_to_play(kim, game):
    campaign = kim.ok("post", "campaigns/sample/", {"ruleset": game})
    entries = {each.title: each for each in JournalEntry.objects.all()}
    cast = [kim.sheet(seat.pk) for seat in Seat.objects.all()]
    people = {file.stem for file in (SAMPLES / game / "People").iterdir()}

    assert entries.keys() == {file.stem for file in (SAMPLES / game).rglob("*.md")} - people
    assert {each["name"] for each in cast if each["wants"] and not each["shown"]} == people
    assert sum(each["free"] for each in cast) >= 3
    assert campaign["pinned"] == entries[OPENINGS[game]].pk
    assert all(len(each.pictures) == each.text.count("![[") for each in entries.values())
    assert all(each.due for each in entries.values() if each.folder == "Events")

    assert Link.objects.count() > 20
    assert not [link.path for link in Link.objects.filter(entry=None, character=None)]
    ways = Counter(Link.objects.filter(source__kind="clue").values_list("entry__title", flat=True))
    places = {title for title, each in entries.items() if each.kind == "place"} - {OPENINGS[game]}
    assert len(places) >= 2 and all(ways[place] >= 2 for place in places)

    buttons = 0
    for entry in entries.values():
        text = TEXT.search(kim.page(f"/journal/{entry.pk}/"))[0]
        rest, count = BUTTON.subn("…", text)
        assert not ROLL.findall(re.sub(r"<[^>]*>", "", rest)), entry.title
        buttons += count
    assert buttons > 15


def test_a_retry_brings_no_second_scenario(kim):
    first, again = (kim.send("post", "campaigns/sample/", Idempotency_Key="once").json() for _ in range(2))
    assert first == again and first["pinned"]


def test_the_characters_can_come_alone(kim):
    assert kim.ok("post", "campaigns/sample/", {"characters_only": True})["pinned"] is None
    assert (Seat.objects.count(), JournalEntry.objects.count()) == (5, 0)


def test_a_preset_does_not_get_another_games_scenario(kim):
    kim.browser.post("/", {"sample": "", "game": "1920s"})
    assert (Seat.objects.count(), JournalEntry.objects.count()) == (3, 0)


def test_the_log_names_the_import_and_not_its_two_npcs(kim):
    campaign = kim.ok("post", "campaigns/sample/", {"ruleset": "storyteller"})["id"]
    assert "<strong>Import into the journal</strong>" in kim.page(f"/campaigns/{campaign}/")
