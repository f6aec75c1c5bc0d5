"""No page or dialog of a campaign in the 1920s or the present day speaks of rules that it does not play."""

import re
from urllib.parse import urljoin

import pytest

from campaigns.actions import ACTIONS
from campaigns.models import Campaign
from endtimes.web.rulesets import RULESET_PAGES
from tests.cast import PresentDay, Twenties
from tests.eras import out_of_time
from tests.routes import Props, routes

OF_A_CAMPAIGN = ("/campaigns/<", "/characters/<", "/events/<", "/journal/<", "/requests/<", "/join/<")
OTHER_GAMES = ("storyteller.md", "dot-sanity.md")


def misplaced(table, response):
    if response.streaming or not response.get("Content-Type", "").startswith(("text/html", "text/plain")):
        return set()
    return {(response.request["PATH_INFO"], line) for line in out_of_time(response.text, table.rulebook)}


@pytest.fixture(params=[Twenties, PresentDay])
def classic(request, db):
    return request.param()


def test_pages_and_dialogs(classic):
    kim, hero, base = classic.keeper, classic.hero, f"/campaigns/{classic.id}/"
    beast = classic.make(kim, "Beast", kind="npc", creature=True)
    stranger = classic.run("random-character", kind="npc")["result"]["character"]
    kim.edit(hero, weapons=[{"name": ".38 revolver"}], skills=[{"name": "Martial Arts (Boxing)", "value": 60}])
    kim.act(hero, "san-check", loss="0/6", dice=[99, 1], rest="roll")
    kim.act(hero, "wound", damage="2")
    props, world = Props(classic), Campaign.objects.get(pk=classic.id).world
    kim.act(hero, "set-stance", surprised=True)

    paths = [props.path(route) for route in routes() if route.startswith(OF_A_CAMPAIGN)]
    paths += [f"/characters/{props.draft}/make/{step}/" for step in RULESET_PAGES["endtimes"].steps]
    paths += [f"/characters/{npc}/{page}" for npc in (beast, stranger) for page in ("", "edit/", "print/")]
    paths += [f"{base}rulebook/?list={part}" for part in world.ruleset.rulebook_parts]
    paths += [f"{base}rulebook/{part}/" for part in world.ruleset.rulebook_parts]
    paths += [f"{base}palette/?q={letter}" for letter in "elr"]
    if "Computer Use" in world.rulebook.skills:
        paths.append(f"/characters/{hero}/actions/skill-check/?skill=Computer+Use")
    for action in (action for action in ACTIONS if not action.own_url and action.played_in(world)):
        paths.append(
            f"/characters/{hero}/actions/{action.slug}/" if action.on_character else f"{base}actions/{action.slug}/"
        )
    found = set()
    for person in kim, classic.player:
        for path in paths:
            found |= misplaced(classic, person.browser.get(path))
    assert not found, sorted(found)


def test_the_reference_and_all_that_it_links_to(classic):
    base = f"/campaigns/{classic.id}/rules/"
    assert f'href="{base}"' in classic.player.page(f"/campaigns/{classic.id}/")
    world = Campaign.objects.get(pk=classic.id).world
    # Only a martial artist's throw makes anyone get up.
    waiting = {"", *(action.rule for action in ACTIONS if action.played_in(world) and action.slug != "get-up")}
    seen, found = set(), set()
    while waiting := {link for link in waiting - seen if not link.startswith(OTHER_GAMES)}:
        seen.add(link := waiting.pop())
        chapter, _, heading = link.partition("#")
        page = classic.player.browser.get(urljoin(base, chapter))
        assert not heading or f'id="{heading}"' in page.text, link
        found |= misplaced(classic, page)
        waiting |= set(re.findall(r'href="([\w-]+\.md[^"]*)"', page.text))
    assert not found, sorted(found)


def test_the_whole_reference_is_there_for_endtimes(table):
    page = table.player.page(f"/campaigns/{table.id}/rules/skills.md")
    assert 'id="lise-and-the-link"' in page
    assert "!--" not in page
