"""What a real server keeps when it is killed, raced or out of room."""

import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Event

import httpx
import pytest

from tests.remote import all_events, campaign_with, roll
from tests.site import eventually

on_both = pytest.mark.parametrize("database", ["sqlite", "postgres"])


class Wounds:
    """Each event takes one HP, so the sheet and the log can be held against each other."""

    def __init__(self, keeper):
        self.campaign = campaign_with(keeper)
        sheet = {"campaign": self.campaign, "name": "Target", "extra_hp": 980, "hp": {"current": 900}}
        self.path = f"characters/{keeper.post('characters/', json=sheet).json()['id']}/"
        self.acknowledged = []

    def deal(self, keeper, **headers):
        answer = keeper.post(f"{self.path}actions/adjust/", json={"vital": "hp", "by": -1}, headers=headers)
        self.acknowledged.append(answer.raise_for_status().json())

    @contextmanager
    def raining(self, keeper):
        """Until the block ends, or the server does."""

        def rain():
            with suppress(httpx.TransportError):
                while not enough.wait(0.01) and len(self.acknowledged) < 800:
                    self.deal(keeper)

        enough, before = Event(), len(self.acknowledged)
        with ThreadPoolExecutor(4) as pool:
            writers = [pool.submit(rain) for _ in range(4)]
            try:
                eventually(lambda: len(self.acknowledged) > before + 20)
                yield
            finally:
                enough.set()
        for writer in writers:
            writer.result()

    def assert_whole(self, keeper, expected):
        created, *events = all_events(keeper, self.campaign)
        latest = keeper.get(f"campaigns/{self.campaign}/").json()["seq"]
        assert [event["seq"] for event in [created, *events]] == list(range(1, latest + 1))
        steps = [[change["after"] - (change["before"] or 0) for change in event["changes"]] for event in events]
        assert all(step in ([1], [-1]) for step in steps), steps
        assert keeper.get(self.path).json()["hp"]["current"] == 900 - len(events)
        assert [event for event in expected if event not in events] == []
        return events


@on_both
def test_a_kill_loses_no_acknowledged_event_and_leaves_no_half_of_one(new_site, database):
    site = new_site(database).start()
    keeper = site.account("kim")
    wounds = Wounds(keeper)
    for _ in range(2):
        with wounds.raining(keeper):
            site.kill()
        site.start()
        wounds.assert_whole(keeper, wounds.acknowledged)


@on_both
def test_twenty_racing_writers_lose_no_update_and_racing_retries_happen_once(new_site, database):
    site = new_site(database).start()
    keeper = site.account("kim")
    wounds = Wounds(keeper)
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda number: wounds.deal(keeper, **{"Idempotency-Key": str(number // 2)}), range(200)))
    assert len(wounds.assert_whole(keeper, wounds.acknowledged)) == 100


@on_both
def test_people_join_roll_and_are_promoted_at_the_same_moment(new_site, database):
    site = new_site(database).start()
    keeper, *players = [site.account(f"p{number}") for number in range(9)]
    campaign = campaign_with(keeper)
    code = keeper.post(f"campaigns/{campaign}/invites/").json()["code"]

    def promote(number):
        body = {"member": f"p{number}", "role": "keeper"}
        keeper.post(f"campaigns/{campaign}/actions/set-role/", json=body).raise_for_status()

    def evening(number, player):
        player.post(f"invites/{code}/accept/").raise_for_status()
        rolls = [pool.submit(roll, player, campaign) for _ in range(2)]
        for each in [*rolls, pool.submit(promote, number), pool.submit(roll, player, campaign)]:
            each.result()

    with ThreadPoolExecutor(40) as pool:
        list(pool.map(evening, range(1, 9), players))
    assert Counter(event["action"] for event in all_events(keeper, campaign)) == {"join": 8, "set-role": 8, "roll": 24}


@on_both
def test_a_backup_taken_under_load_restores(new_site, tmp_path, database):
    site, elsewhere = new_site(database).start(), new_site(database)
    keeper = site.account("kim")
    wounds = Wounds(keeper)
    with wounds.raining(keeper):
        before = wounds.acknowledged.copy()
        site.run("backup", tmp_path / "backup").check_returncode()
    elsewhere.run("restore", tmp_path / "backup").check_returncode()
    keeper.base_url = f"{elsewhere.start().direct}/api/v1/"
    wounds.deal(keeper)
    wounds.assert_whole(keeper, before)


@pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit")
def test_a_full_disk_is_named_and_the_site_recovers(new_site):
    site = new_site("sqlite").start()
    keeper = site.account("kim")
    wounds, browser = Wounds(keeper), site.signed_in("kim")
    with site.full_disk():
        with pytest.raises(httpx.HTTPStatusError) as refused:
            wounds.deal(keeper)
        upload = keeper.put(f"{wounds.path}portrait/", files={"file": bytes(2**21)})
        for answer in refused.value.response, upload, browser.post("/site/backup/"):
            assert answer.status_code == 507 and "disk is full" in answer.text
        assert browser.get(f"/{wounds.path}").is_success
    wounds.deal(keeper)
    assert len(wounds.assert_whole(keeper, wounds.acknowledged)) == 1
