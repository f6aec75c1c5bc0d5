"""The command line and the sockets, with a real process."""

import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.site import PASSWORD, Site

ROOT = Path(__file__).parents[2]


def campaign_with(keeper, *players):
    campaign = keeper.post("campaigns/", json={"name": "Live"}).json()["id"]
    code = keeper.post(f"campaigns/{campaign}/invites/").json()["code"]
    for player in players:
        player.post(f"invites/{code}/accept/").raise_for_status()
    return campaign


def stream(site, client, campaign, query="?after=0"):
    address = f"ws://127.0.0.1:{site.port}/api/v1/campaigns/{campaign}/stream/{query}"
    return connect(address, additional_headers={"Authorization": client.headers["Authorization"]}, proxy=None)


def page_socket(site, browser, campaign, origin=None):
    address = f"ws://127.0.0.1:{site.port}/campaigns/{campaign}/live/?page=table&after=0"
    cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
    return connect(address, origin=origin or site.direct, additional_headers=cookie, proxy=None)


def roll(client, campaign, **manner):
    return client.post(f"campaigns/{campaign}/actions/roll/", json={"formula": "1D6", **manner}).json()


def assert_dismissed(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(5)
    assert closed.value.rcvd.code == 4403


def test_the_stream_catches_up_then_follows_and_keeps_secrets(site):
    keeper, player, outsider = map(site.account, ["kim", "ana", "zed"])
    campaign = campaign_with(keeper, player)
    earlier = [roll(keeper, campaign)["seq"] for _ in range(130)]
    with stream(site, player, campaign, "?after=1") as socket:
        assert [json.loads(socket.recv(5))["seq"] for _ in earlier] == earlier
        roll(keeper, campaign, secret=True)
        public = roll(keeper, campaign)
        assert json.loads(socket.recv(5)) == public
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
        keeper.post(f"events/{json.loads(removed.recv(5))['id']}/undo/").raise_for_status()
        assert_dismissed(removed)
    with stream(site, keeper, campaign) as revoked, page_socket(site, browser, campaign) as signed_out:
        revoked.recv(5), signed_out.recv(5)
        browser.post("/account/", data={"revoke": 1})
        assert_dismissed(revoked)
        browser.post("/logout/")
        assert_dismissed(signed_out)


def test_a_page_hears_nothing_of_a_secret(site):
    keeper, player = map(site.account, ["kim", "ana"])
    campaign = campaign_with(keeper, player)
    with page_socket(site, site.signed_in("ana"), campaign) as socket:
        socket.recv(5)
        keeper.post("characters/", json={"campaign": campaign, "name": "Hidden", "kind": "npc"})
        roll(keeper, campaign, secret=True)
        public = roll(keeper, campaign)
        message = json.loads(socket.recv(5))
    assert (message["seq"], message["regions"], len(message["entries"])) == (public["seq"], [], 1)


def test_racing_writers_lose_nothing_and_racing_retries_roll_once(site):
    keeper = site.account("kim")
    campaign = campaign_with(keeper)
    sheet = keeper.post("characters/", json={"campaign": campaign, "name": "Target"}).json()
    path = f"characters/{sheet['id']}/"

    def wound(number):
        body, key = {"vital": "hp", "by": -1}, {"Idempotency-Key": str(number // 2)}
        return keeper.post(f"{path}actions/adjust/", json=body, headers=key).json()["id"]

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(wound, range(60)))) == 30
    assert keeper.get(path).json()["hp"]["current"] == sheet["hp"]["current"] - 30


def test_ctrl_c_stops_it_with_sockets_open_and_everything_is_there_after(site):
    assert "/welcome/" in site.output
    keeper = site.account("kim")
    campaign = campaign_with(keeper)
    event = roll(keeper, campaign)
    with stream(site, keeper, campaign):
        assert site.stop() == 0
    site.start()
    assert site.output.count("/welcome/") == 1
    assert keeper.get(f"campaigns/{campaign}/events/").json()["results"] == [event]
    assert (site.folder / "data/secret-key").stat().st_mode & 0o077 == 0


def test_it_listens_on_loopback_unless_asked(tmp_path):
    def reachable():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.2", site.port)) == 0  # loopback, but not the address that it binds

    def answers_any_name():
        return httpx.get(f"{site.direct}/health/", headers={"Host": "laptop.local"}, trust_env=False).is_success

    with Site(tmp_path, ENDTIMES_URL="") as site:
        assert not reachable() and not answers_any_name()
        site.stop()
        site.start("--lan")
        assert reachable() and answers_any_name()
        assert "█" in site.output or "not on a network" in site.output


def test_the_commands_say_what_is_wrong(site):
    site.account("kim")
    for arguments, stdin, complaint in [
        (["user", "add", "KIM", "--password-stdin"], PASSWORD, "is taken"),
        (["user", "add", "ana", "--password-stdin"], "short", "too short"),
        (["token", "nobody"], "", "no account called nobody"),
        (["serve", "--port", str(site.port)], "", "--port"),
        (["serve", "--workers", "2"], "", "one worker"),
    ]:
        result = site.run(*arguments, stdin=stdin)
        assert result.returncode and complaint in result.stderr and not result.stdout


def test_an_oversized_request_is_refused_before_it_is_read(site):
    with socket.create_connection(("127.0.0.1", site.port)) as client:
        client.sendall(b"POST /login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n")
        assert client.recv(12) == b"HTTP/1.1 413"


def test_the_wheel_works_outside_the_checkout(tmp_path):
    def uv(*arguments):
        return subprocess.run([ROOT / "scripts/uv", "--quiet", *arguments], check=True, cwd=tmp_path)

    uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "-o", tmp_path / "pins.txt")
    uv("venv", tmp_path / "env")
    uv("pip", "install", "--python", tmp_path / "env", "-c", tmp_path / "pins.txt", *tmp_path.glob("*.whl"))
    site = Site(tmp_path, program=[tmp_path / "env/bin/endtimes"])
    keeper = site.account("kim")
    with site:
        campaign = campaign_with(keeper)
        assert 1 <= roll(keeper, campaign)["result"]["total"] <= 6
        browser = site.signed_in("kim")
        stylesheet = browser.get(f"/campaigns/{campaign}/").text.split('rel="stylesheet" href="')[1].partition('"')[0]
        assert "immutable" in browser.get(stylesheet).headers["Cache-Control"]
