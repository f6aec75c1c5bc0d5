"""The screen for the table sees what a member with no character would."""

import json
import logging
import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from endtimes.accounts.models import Token
from endtimes.logs import Discreet
from tests.campaigns.exports import exported
from tests.cast import HIDDEN_NAME, KEEPERS_NOTE, PRIVATE_NOTE, png


def make_screen(table):
    made = table.keeper.ok("post", f"campaigns/{table.id}/screens/")
    return made["id"], urlsplit(made["url"]).path


@pytest.fixture
def link(table):
    return make_screen(table)[1]


def part(link, name):
    return re.search(rf'(?s)<section id="{name}".*?</section>', Client().get(link).text)[0]


@pytest.mark.postgres
def test_it_shows_what_is_public_even_to_a_keeper(table, link):
    table.run("start-fight", characters=[table.hero, table.villain])
    table.player.act(table.hero, "skill-check", skill="Spot Hidden", dice=[31])
    table.run("show-players", quotation="Black water.")
    table.run("show-players", quotation="For Ana alone.", readers=["ana"])
    table.run("pass-note", to="ana", text="For Ana alone.")
    table.keeper.act(table.hero, "skill-check", skill="Psychology", secret=True)
    table.player.act(table.hero, "skill-check", skill="Climb", private=True)
    page = Client().get(link).text
    assert page == table.keeper.page(link)
    assert "Black water." in part(link, "stage") and "Father Michael" in part(link, "order")
    assert "Spot Hidden" in part(link, "roll") and ">31<" in part(link, "roll") and "Candide Rotor" in page
    secrets = [HIDDEN_NAME, KEEPERS_NOTE, PRIVATE_NOTE, "For Ana", "Psychology", "Climb", "SAN", link.split("/")[2]]
    assert [word for word in secrets if word in page] == []


def test_the_latest_roll_is_one_that_stands(chronicle):
    _, link = make_screen(chronicle)
    chronicle.run("roll", formula="1D100", dice=[73])
    pool = chronicle.player.act(chronicle.hero, "pool-roll", pool=2, dice=[9, 3])
    chronicle.run("advance-clock", minutes=5)
    assert "Father Michael" in part(link, "roll")
    chronicle.keeper.undo(pool)
    assert ">73<" in part(link, "roll")


@pytest.mark.parametrize("action", ["start-session", "end-session"])
def test_a_roll_is_not_left_over_from_another_session(table, link, action):
    table.run("roll", formula="1D100", dice=[73])
    boundary = table.run(action)
    assert ">73<" not in part(link, "roll")
    table.keeper.undo(boundary)
    assert ">73<" in part(link, "roll")


def test_it_opens_only_the_pictures_that_are_on_it(table, link):
    entry = table.run("write-entry", title="Map")["result"]["entry"]
    table.keeper.tap(f"/journal/{entry}/pictures/", file=png())
    picture = int(table.keeper.get(f"journal/{entry}/")["pictures"][0].split("/")[-2])

    def opens(picture):
        return Client().get(f"{link}pictures/{picture}/").status_code == 200

    table.run("show-players", entry=entry, picture=picture, readers=["ana"])
    assert not opens(picture)
    table.run("show-players", entry=entry, picture=picture)
    assert opens(picture)
    table.run("take-down")
    assert not opens(picture)
    for character in table.hero, table.villain:
        table.keeper.tap(f"/characters/{character}/portrait/", file=png())
        portrait = table.keeper.sheet(character)["portrait"].split("=")[1]
        assert opens(portrait) == (character == table.hero)


def test_its_link_is_kept_secret_and_opens_nothing_else(table, link):
    code, listed = link.split("/")[2], f"/api/v1/campaigns/{table.id}/screens/"
    reading = Token.issue(table.keeper.user, "reading", can_write=False)
    seen = [
        exported(table, table.keeper),
        table.events(table.keeper),
        table.player.page(f"/campaigns/{table.id}/people/"),
    ]
    seen += [Client().get(listed, headers={"Authorization": f"Bearer {reading}"}).json()["results"]]
    seen += [Discreet().format(logging.makeLogRecord({"msg": f"Internal Server Error: {link}pictures/1/"}))]
    assert code not in json.dumps(seen)
    assert Client().get(listed, headers={"Authorization": f"Bearer {code}"}).status_code == 401
    assert Client().get(f"/join/{code}/").status_code == 404
    assert Client().get(f"/screen/{table.code}/").status_code == 404
    assert Client().get(link)["Referrer-Policy"] == "no-referrer"


def test_it_ends_when_it_is_revoked_or_its_campaign_is_deleted(table, link):
    number, other = make_screen(table)
    table.keeper.browser.post(f"/campaigns/{table.id}/screens/", {"revoke": number})
    assert [Client().get(each).status_code for each in (link, other)] == [200, 404]
    table.keeper.ok("delete", f"campaigns/{table.id}/")
    assert Client().get(link).status_code == 404


def test_a_campaign_has_ten_links_at_most(table):
    assert [table.keeper.send("post", f"campaigns/{table.id}/screens/").status_code for _ in range(11)][9:] == [
        201,
        400,
    ]


@pytest.mark.postgres
@pytest.mark.parametrize(("roles", "status"), [([], 200), (["keeper"], 404), (["keeper", "player"], 404)])
def test_whoever_was_given_the_link_cannot_watch_once_removed(table, link, roles, status):
    for role in roles:
        table.run("set-role", member="ana", role=role)
    assert Client().get(link).status_code == 200
    removal = table.run("remove-member", member="ana")
    assert Client().get(link).status_code == status
    assert ("switched off" in json.dumps(table.events(table.keeper)[-1])) == bool(roles)
    assert table.keeper.undo(removal).status_code == 201
    assert [Client().get(each).status_code for each in (link, make_screen(table)[1])] == [status, 200]


def test_a_removal_that_is_refused_leaves_it_on(table, link):
    refused = table.keeper.send("post", f"campaigns/{table.id}/actions/remove-member/", {"member": "kim"})
    assert (refused.status_code, Client().get(link).status_code) == (400, 200)
