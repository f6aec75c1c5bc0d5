"""What one account does must not hold up another. These use a real server, and wait on no clock but for a failure."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from django.db import transaction

from campaigns.models import Campaign, JournalEntry
from endtimes.accounts.models import Token, User
from endtimes.server import exchange, unread
from sheets.models import Picture
from tests.remote import PATIENCE, all_events, campaign_with, roll
from tests.site import PLAIN

MANY = 12  # more than there are threads


def sent(site, client, method, path, body=""):
    """A socket that has asked, and reads nothing."""
    asking = socket.socket()
    asking.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    asking.settimeout(PATIENCE)
    asking.connect(("127.0.0.1", site.port))
    headers = {"Host": "localhost", "Authorization": client.headers["Authorization"], "Connection": "close"}
    headers |= {"Content-Type": "application/json", "Content-Length": len(body)}
    lines = [f"{method} /api/v1/{path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", body]
    asking.sendall("\r\n".join(lines).encode())
    return asking


def tokens(site, name, count):
    with site.orm():
        user = User.objects.get(username=name)
        return [site.client(Token.issue(user, "another", can_write=True)) for _ in range(count)]


def is_healthy(site):
    return httpx.get(f"{site.direct}/health/", **PLAIN, timeout=10).is_success


@contextmanager
def locked(site, campaign):
    with site.orm(), transaction.atomic():
        Campaign.objects.filter(pk=campaign).update(name="Locked")
        yield


@pytest.fixture
def album(site):
    """Its keeper, and the address of an export that is larger than the kernel will buffer."""
    keeper = site.account("kim")
    campaign = campaign_with(keeper)
    entry = keeper.post(f"campaigns/{campaign}/actions/write-entry/", json={"title": "Album"}).json()["result"]["entry"]
    with site.orm():
        pictures = Picture.objects.bulk_create(Picture(content=bytes(2**17)) for _ in range(60))
        JournalEntry.objects.filter(pk=entry).update(pictures=[picture.pk for picture in pictures])
    return keeper, f"campaigns/{campaign}/export/"


def is_whole(download):
    with download.makefile("rb") as rest:
        return rest.read().endswith(b"}}\n\r\n0\r\n\r\n")


def test_unread_downloads_hold_up_nobody_and_can_be_finished(site, album):
    (keeper, export), other = album, site.account("ana")
    with ExitStack() as stack:
        downloads = [stack.enter_context(sent(site, keeper, "GET", export)) for _ in range(MANY)]
        assert {each.recv(12) for each in downloads} == {b"HTTP/1.1 200"}
        assert is_healthy(site) and roll(other, campaign_with(other)) and keeper.get("campaigns/").is_success
        assert is_whole(downloads[0])


def test_too_many_unread_downloads_cost_the_oldest(site, album):
    keeper, export = album
    with ExitStack() as stack:
        downloads = []
        for _ in range(unread.MOST // exchange.BEHIND_A_STREAM + 1):
            downloads.append(stack.enter_context(sent(site, keeper, "GET", export)))
            downloads[-1].recv(12)
        assert is_whole(downloads[-1]) and not is_whole(downloads[0])


def test_writes_whose_clients_gave_up_are_dropped(site):
    keeper = site.account("kim")
    campaign = campaign_with(keeper)
    body = json.dumps({"formula": "1D6"})
    with locked(site, campaign):
        with ExitStack() as stack:
            for _ in range(MANY):
                stack.enter_context(sent(site, keeper, "POST", f"campaigns/{campaign}/actions/roll/", body))
            assert is_healthy(site) and keeper.get("campaigns/").is_success
        time.sleep(5 * exchange.GRACE)
    assert [roll(keeper, campaign)] == all_events(keeper, campaign)


@pytest.mark.parametrize("on", ["postgres"])  # where another table's write need not wait for the lock
def test_many_tokens_are_one_account(new_site, on):
    with new_site(on) as site, ExitStack() as stack:
        keeper, other = site.account("kim"), site.account("ana")
        campaign, elsewhere, clients = campaign_with(keeper), campaign_with(other), tokens(site, "kim", MANY)
        with locked(site, campaign):
            for client in clients:
                path = f"campaigns/{campaign}/actions/roll/"
                stack.enter_context(sent(site, client, "POST", path, '{"formula": "1D6"}'))
            assert keeper.get("campaigns/").is_success and roll(other, elsewhere)["seq"]


def test_writes_back_to_back_let_another_table_in(site):
    keeper, other = site.account("kim"), site.account("ana")
    campaign, elsewhere, stop = campaign_with(keeper), campaign_with(other), threading.Event()
    npc = keeper.post("characters/", json={"campaign": campaign, "name": "Mob", "kind": "npc"}).json()["id"]

    def flood():
        for _ in range(50):
            if not stop.is_set():
                keeper.post(f"characters/{npc}/actions/duplicate/", json={"copies": 20}).raise_for_status()

    with ThreadPoolExecutor() as pool:
        floods = [pool.submit(flood) for _ in range(4)]
        ids = [roll(other, elsewhere)["id"] for _ in range(10)]
        stop.set()
    assert [each.result() for each in floods] == [None] * 4
    assert ids[-1] - ids[0] < 40  # so only a few of the flood's events came between any two rolls
