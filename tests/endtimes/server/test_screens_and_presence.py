"""Screens' sockets, and who is connected, on real servers."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.remote import PATIENCE, assert_dismissed, campaign_with, heard, page_socket, roll, stream
from tests.site import eventually

KEY = {"ENDTIMES_SECRET_KEY": "the same on every host " * 3}


def watch(site, screen):
    return connect(f"ws://127.0.0.1:{site.port}{urlsplit(screen['url']).path}live/", proxy=None, open_timeout=PATIENCE)


def test_a_screen_hears_only_what_is_public_and_is_one_of_twenty_at_most(site):
    kim, ana = site.account("kim"), site.account("ana")
    campaign = campaign_with(kim, ana)
    screen = kim.post(f"campaigns/{campaign}/screens/").json()
    with ExitStack() as stack:
        sockets = [stack.enter_context(watch(site, screen)) for _ in range(20)]
        assert all("party" in heard(socket) for socket in sockets)
        with watch(site, screen) as extra, pytest.raises(ConnectionClosed, match="1013"):
            heard(extra)
        roll(kim, campaign, secret=True)
        kim.post(f"campaigns/{campaign}/actions/pass-note/", json={"to": "ana", "text": "Run."}).raise_for_status()
        roll(kim, campaign, dice=[5])
        assert ">5<" in heard(sockets[0])["roll"]
        kim.delete(f"campaigns/{campaign}/screens/{screen['id']}/").raise_for_status()
        for socket in sockets:
            assert_dismissed(socket)
    with watch(site, screen) as late:
        assert_dismissed(late)


def test_another_players_sockets_hear_nothing_of_a_note_or_of_who_comes(site):
    kim, ana, dev = map(site.account, ["kim", "ana", "dev"])
    campaign = campaign_with(kim, ana, dev)
    with page_socket(site, site.signed_in("dev"), campaign) as page, stream(site, dev, campaign, "") as events:
        heard(page)
        with stream(site, ana, campaign, "") as hers:
            kim.post(f"campaigns/{campaign}/actions/pass-note/", json={"to": "ana", "text": "Run."})
            assert heard(hers)["result"]["message"] == "Run."
        public = roll(kim, campaign)
        assert heard(events)["id"] == public["id"]
        [entry] = heard(page)["entries"]
        assert f'id="event-{public["id"]}"' in entry


def test_presence_and_revoking_cross_between_workers_and_a_killed_one_leaves_nobody_behind(new_site):
    here = new_site("postgres", **KEY)
    there = new_site(**KEY | {"DATABASE_URL": here.env["DATABASE_URL"]})
    here.start(), there.start()
    kim, ana = here.account("kim"), here.account("ana")
    campaign = campaign_with(kim, ana)
    ana.post("characters/", json={"campaign": campaign, "name": "Seen"}).raise_for_status()

    def connected(client):
        members = client.get(f"campaigns/{campaign}/members/").json()["results"]
        return [member["name"] for member in members if member.get("connected")]

    def until_the_table_says(words):
        while not any(words in region for region in heard(table).get("regions", [])):
            pass

    screen = kim.post(f"campaigns/{campaign}/screens/").json()
    with watch(there, screen) as television:
        heard(television)
        assert connected(kim) == []
        kim.delete(f"campaigns/{campaign}/screens/{screen['id']}/")
        assert_dismissed(television)
    with page_socket(here, here.signed_in("kim"), campaign) as table:
        until_the_table_says("ana is not connected")
        with stream(there, ana, campaign):
            until_the_table_says("ana is connected")
            assert (connected(kim), connected(ana)) == (["kim", "ana"], [])
            there.kill()
            until_the_table_says("ana is not connected")
    eventually(lambda: connected(kim) == [])
