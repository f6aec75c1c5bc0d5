"""The sockets of a real server."""

import socket
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from endtimes.server import sockets
from tests.endtimes.server.limits import LIMITS
from tests.remote import assert_dismissed, campaign_with, heard, page_socket, roll, stream
from tests.site import eventually


def test_the_stream_catches_up_then_follows_and_keeps_secrets(site):
    keeper, player, outsider = map(site.account, ["kim", "ana", "zed"])
    campaign = campaign_with(keeper, player)
    earlier = [roll(keeper, campaign)["seq"] for _ in range(130)]
    with stream(site, player, campaign, "?after=1") as feed:
        assert [heard(feed)["seq"] for _ in earlier] == earlier
        roll(keeper, campaign, secret=True)
        public = roll(keeper, campaign)
        assert heard(feed) == public
    with pytest.raises(InvalidStatus, match="404"):
        stream(site, outsider, campaign)
    outsider.headers["Authorization"] = "Bearer wrong"
    with pytest.raises(InvalidStatus, match="401"):
        stream(site, outsider, campaign)


def test_a_socket_closes_with_its_right_to_listen(site):
    keeper, player = map(site.account, ["kim", "ana"])
    campaign, browser = campaign_with(keeper, player), site.signed_in("kim")
    with pytest.raises(InvalidStatus, match="403"):
        page_socket(site, browser, campaign, origin="http://evil.test")
    with stream(site, player, campaign) as removed:
        keeper.post(f"events/{heard(removed)['id']}/undo/").raise_for_status()
        assert_dismissed(removed)
    with stream(site, keeper, campaign) as revoked, page_socket(site, browser, campaign) as signed_out:
        heard(revoked), heard(signed_out)
        browser.post("/account/", data={"revoke": 1})
        assert_dismissed(revoked)
        browser.post("/logout/")
        assert_dismissed(signed_out)


def test_a_page_hears_nothing_of_a_secret(site):
    keeper, player = map(site.account, ["kim", "ana"])
    campaign = campaign_with(keeper, player)
    with page_socket(site, site.signed_in("ana"), campaign) as feed:
        heard(feed)
        keeper.post("characters/", json={"campaign": campaign, "name": "Hidden", "kind": "npc"})
        roll(keeper, campaign, secret=True)
        public = roll(keeper, campaign)
        message = heard(feed)
    assert (message["seq"], message["regions"], len(message["entries"])) == (public["seq"], [], 1)


def test_who_may_open_each_socket(site):
    members = dict(zip(["kim", "ana", "dev"], map(site.account, ["kim", "ana", "dev"]), strict=True))
    campaign, outsider, nobody = campaign_with(*members.values()), site.account("zed"), site.client("")
    nobody.headers["Authorization"] = ""
    every = [sockets.page_socket, sockets.screen_socket, sockets.api_socket]  # a screen's has tests of its own
    assert [route.endpoint for route in sockets.router.routes] == every
    for name, member in members.items():
        with stream(site, member, campaign) as events, page_socket(site, site.signed_in(name), campaign) as page:
            assert heard(events)["action"] == "join" and heard(page)["regions"]
    for client, browser, refusal in (outsider, site.signed_in("zed"), "404"), (nobody, nobody, "401"):
        with pytest.raises(InvalidStatus, match=refusal):
            stream(site, client, campaign)
        with page_socket(site, browser, campaign) as page, pytest.raises(ConnectionClosed, match="4403"):
            heard(page)


def test_a_socket_that_reads_nothing_holds_up_nobody_and_nothing_is_queued_for_it(site):
    keeper = site.account("kim")
    campaign = campaign_with(keeper)
    sheet = keeper.post("characters/", json={"campaign": campaign, "name": "Wordy"}).json()["id"]
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
    narrow.connect(("127.0.0.1", site.port))
    with (
        stream(site, keeper, campaign, "", sock=narrow, max_queue=1) as slow,
        stream(site, keeper, campaign, "") as quick,
    ):
        events = []
        for number in range(60):  # 18 MB, several times what the network's buffers hold
            notes = dict.fromkeys(["description", "private_notes", "keeper_notes"], f"{number:5}" * 10_000)
            keeper.patch(f"characters/{sheet}/", json=notes).raise_for_status()
            events.append(heard(quick))
        keeper.post(f"events/{events[-1]['id']}/undo/").raise_for_status()
        late = [heard(slow) for _ in events]
        assert heard(slow) == heard(quick)
    assert [event["seq"] for event in late] == [event["seq"] for event in events]
    assert late[-1]["undone"] and not events[-1]["undone"]  # so it was read from the log only when there was room


def test_the_limits_on_sockets(site):
    keeper, player = map(site.account, ["kim", "ana"])
    campaign = campaign_with(keeper, player)

    def opens():
        with suppress(InvalidStatus), stream(site, keeper, campaign):
            return True

    with ExitStack() as held:
        feeds = [
            held.enter_context(stream(site, keeper, campaign))
            for _ in range(LIMITS["Sockets of one account to one campaign"])
        ]
        assert all(map(heard, feeds))
        with pytest.raises(InvalidStatus, match="429"):
            stream(site, keeper, campaign)
        with page_socket(site, site.signed_in("kim"), campaign) as page, pytest.raises(ConnectionClosed, match="1013"):
            heard(page)
        assert heard(held.enter_context(stream(site, player, campaign)))

        feeds[0].send("x" * LIMITS["A message sent to a socket"])
        assert roll(keeper, campaign) == heard(feeds[0])
        feeds[0].send("x" * (LIMITS["A message sent to a socket"] + 1))
        with pytest.raises(ConnectionClosed, match="1009"):
            heard(feeds[0])
        eventually(opens)
