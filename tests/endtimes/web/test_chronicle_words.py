"""A chronicle has a Storyteller. No page, dialog, refusal or log entry of one says "keeper"."""

import re

from campaigns.actions import ACTIONS
from endtimes.web.rulesets import RULESET_PAGES
from rules.storyteller.ruleset import STORYTELLER
from tests.campaigns.examples import derange
from tests.campaigns.moves import Move
from tests.routes import Props, routes, taken_back

OF_A_CHRONICLE = ("/campaigns/<", "/characters/<", "/events/<", "/journal/<", "/requests/<", "/join/<")
WITH_A_PERCENTILE_EXAMPLE = ("end-effect", "end-session", "downtime", "reveal")
SPOKEN = r'(?:aria-label|title|placeholder|alt)="([^"]*)"'


def keepers_in(response):
    if not response.get("Content-Type", "").startswith("text/html"):
        return set()
    words = "\n".join([re.sub("<[^>]+>", "\n", response.text), *re.findall(SPOKEN, response.text)])
    return {line.strip() for line in words.splitlines() if "keeper" in line.lower()}


def test_pages_and_their_refusals(chronicle):
    props, found = Props(chronicle), set()
    derange(chronicle)
    chronicle.run("start-fight", characters=[chronicle.hero, chronicle.friend])
    paths = [props.path(route) for route in routes() if route.startswith(OF_A_CHRONICLE)]
    paths += [f"/characters/{props.draft}/make/{step}/" for step in RULESET_PAGES["storyteller"].steps]
    paths += [f"/characters/{chronicle.villain}/{page}" for page in ("", "edit/", "print/")]
    for person in chronicle.keeper, chronicle.player, chronicle.other:
        for path in paths:
            with taken_back():
                found |= keepers_in(person.browser.get(path)) | keepers_in(person.tap(path))
    assert found == set()


def test_forms_refusals_and_the_log(chronicle):
    found = set()
    for action in (action for action in ACTIONS if not action.own_url and action.played_in(STORYTELLER.world())):
        with taken_back():
            if action.slug in WITH_A_PERCENTILE_EXAMPLE:
                place = f"characters/{chronicle.hero}" if action.on_character else f"campaigns/{chronicle.id}"
                path = f"/{place}/actions/{action.slug}/"
                found |= keepers_in(chronicle.keeper.browser.get(path)) | keepers_in(chronicle.keeper.tap(path))
                continue
            move = Move(chronicle, action)
            for person in chronicle.player, chronicle.keeper:
                data = move.data | move.own(person) | (move.keepers if person is chronicle.keeper else {})
                found |= keepers_in(person.browser.get(f"/{move.path}", data))
                for _ in range(2):  # the second time, many refuse
                    found |= keepers_in(person.tap(f"/{move.path}", **data))
    assert found == set()


def test_the_rules_that_it_links_to_are_its_own(chronicle):
    played = (action.slug for action in ACTIONS if action.played_in(STORYTELLER.world()))
    links = {*filter(None, map(RULESET_PAGES["storyteller"].rule, played))}
    contents = chronicle.player.page(f"/campaigns/{chronicle.id}/rules/")
    chapters = {"storyteller.md", "dot-sanity.md"}
    assert {link.partition("#")[0] for link in links} == set(re.findall(r'href="([\w-]+\.md)', contents)) == chapters
    for chapter, _, heading in (link.partition("#") for link in links):
        assert f'id="{heading}"' in chronicle.player.page(f"/campaigns/{chronicle.id}/rules/{chapter}")


def test_an_import_takes_equipment_and_names_the_storyteller(chronicle):
    text = """Tom
Strength 2, Dexterity 2, Stamina 3, Charisma 3, Manipulation 3, Appearance 2, Perception 3, Intelligence 3, Wits 2
Equipment: Crucifix, 3x candle, and a bag (old, black)
Haven: the rectory"""
    answer = chronicle.player.ok("post", f"campaigns/{chronicle.id}/imports/", {"text": text})
    gear = {(row["name"], row["quantity"]) for row in answer["characters"][0]["gear"]}
    assert gear == {("Crucifix", 1), ("candle", 3), ("a bag (old, black)", 1)}
    assert "the Storyteller's notes: line 4." in answer["notes"][0]
