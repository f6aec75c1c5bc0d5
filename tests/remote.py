"""Playing on a real server, over REST and the sockets."""

import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30  # seconds: only a failure waits this long


def campaign_with(keeper, *players):
    campaign = keeper.post("campaigns/", json={"name": "Live"}).json()["id"]
    code = keeper.post(f"campaigns/{campaign}/invites/").json()["code"]
    for player in players:
        player.post(f"invites/{code}/accept/").raise_for_status()
    return campaign


def roll(client, campaign, **manner):
    answer = client.post(f"campaigns/{campaign}/actions/roll/", json={"formula": "1D6", **manner})
    return answer.raise_for_status().json()


def all_events(client, campaign):
    events = []
    while page := client.get(f"campaigns/{campaign}/events/?after={events[-1]['seq'] if events else 0}").json()[
        "results"
    ]:
        events += page
    return events


def stream(site, client, campaign, query="?after=0", **options):
    address = f"ws://127.0.0.1:{site.port}/api/v1/campaigns/{campaign}/stream/{query}"
    token = {"Authorization": client.headers["Authorization"]}
    return connect(address, additional_headers=token, proxy=None, open_timeout=PATIENCE, **options)


def page_socket(site, browser, campaign, origin=None):
    address = f"ws://127.0.0.1:{site.port}/campaigns/{campaign}/live/?page=table&after=0"
    cookie = {"Cookie": f"sessionid={browser.cookies.get('sessionid')}"}
    return connect(address, origin=origin or site.direct, additional_headers=cookie, proxy=None, open_timeout=PATIENCE)


def heard(socket):
    return json.loads(socket.recv(PATIENCE))


def assert_dismissed(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(PATIENCE)
    assert closed.value.rcvd.code == 4403
