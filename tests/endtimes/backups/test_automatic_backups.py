"""The backups that a real server makes by itself."""

import html
import os
import re
import signal
import time
from datetime import UTC, datetime

import pytest

from tests.endtimes.data import events_in, follow, shelved
from tests.remote import all_events, campaign_with, roll
from tests.site import eventually


def backed_up(site):
    """How many events each recent backup holds, oldest first."""
    return [events_in(each) for each in shelved(site, "recent")]


@pytest.fixture
def playing(new_site):
    """A running site with one roll made, which it has backed up."""

    def playing(database="sqlite", *options):
        site = new_site(database, ENDTIMES_DAILY_BACKUP="off").start()
        site.keeper = site.account("kim")
        roll(site.keeper, campaign_with(site.keeper))
        site.kill()
        site.env["ENDTIMES_DAILY_BACKUP"] = "on"
        site.start(*options)
        eventually(lambda: backed_up(site) == [1] and shelved(site, "monthly"))
        return site

    return playing


@pytest.mark.parametrize("served", [["sqlite"], ["postgres", "--workers", "2"]], ids=lambda served: served[0])
def test_it_backs_up_when_a_game_session_ends_and_when_it_is_stopped(playing, served):
    site = playing(*served)
    site.keeper.post("campaigns/1/actions/end-session/", json={}).raise_for_status()
    eventually(lambda: backed_up(site) == [1, 2])
    roll(site.keeper, 1)
    site.process.send_signal(signal.SIGTERM)  # as systemd does
    assert (site.process.wait(30), backed_up(site)) == (0, [1, 2, 3])
    assert (events_in(shelved(site, "daily")[-1]), events_in(shelved(site, "monthly")[0])) == (3, 1)


def test_it_backs_up_hourly_and_at_ctrl_c_but_only_what_has_changed(playing):
    site = playing()
    roll(site.keeper, 1)
    os.utime(shelved(site, "recent")[0], (time.time() - 3601,) * 2)
    eventually(lambda: backed_up(site) == [1, 2])
    roll(site.keeper, 1)
    assert (site.stop(), backed_up(site)) == (0, [1, 2, 3])

    with site:
        assert "Nothing has changed since" in site.signed_in("kim").get("/site/").text
        site.stop()
    assert backed_up(site) == [1, 2, 3]
    with site:
        site.account("ana")
        site.stop()
    assert backed_up(site) == [1, 2, 3, 3]


def test_a_busy_evening_does_not_push_out_the_days_and_months(playing):
    site = playing()
    old = [f"recent-2020-01-01-{hour:02}" for hour in range(20)]
    old += [f"daily-2020-01-{day:02}" for day in range(1, 7)] + [f"monthly-2019-{month:02}" for month in range(1, 12)]
    for age, name in enumerate(old):
        (path := site.data / f"backups/{name}.sqlite3").touch()
        os.utime(path, (age, age))
    roll(site.keeper, 1)
    site.stop()
    assert [len(shelved(site, kind)) for kind in ("recent", "daily", "monthly")] == [12, 7, 12]
    assert [each.stem[-2:] for each in shelved(site, "recent")[:10]] == [str(hour) for hour in range(10, 20)]


def test_a_second_folder_gets_each_backup_and_outlives_the_first(playing, tmp_path):
    site, synced = playing(), tmp_path / "My Drive"
    browser = site.signed_in("kim")

    def name(folder):
        return browser.post("/site/", data={"second_folder": str(folder)}, follow_redirects=True).text

    for folder, why in [(synced, "no folder"), ("here", "no folder"), ("a\0b", "no folder"), (site.data, "own data")]:
        assert why in name(folder)
    synced.mkdir()
    (synced / "daily-2020-01-01.sqlite3").write_text("Not ours")
    page = name(synced)
    [copies] = synced.glob("endtimes-*")
    assert str(copies) in page and "just now" in page and f"{datetime.now(UTC):%d %b %Y}" in page
    assert "endtimes restore" in html.unescape(re.search(r'class="command">(.*?)<', page)[1])

    synced.rename(tmp_path / "unplugged")
    site.keeper.post("campaigns/1/actions/end-session/", json={})
    eventually(lambda: "second folder failed" in site.output)
    assert "has not reached" in browser.get("/site/").text and not synced.exists()
    (tmp_path / "unplugged").rename(synced)
    roll(site.keeper, 1)
    site.stop()
    assert [events_in(each) for each in sorted(copies.glob("recent-*"))] == [1, 3]
    assert (synced / "daily-2020-01-01.sqlite3").read_text() == "Not ours"

    for lost in *shelved(site, "*"), site.data / "endtimes.sqlite3":
        lost.unlink()
    follow(site.run("serve", "--port", str(site.port)).stderr, "restore")
    site.start()
    assert len(all_events(site.keeper, 1)) == 3 and "Traceback" not in site.output


def test_only_the_administrator_names_a_second_folder(site, tmp_path):
    site.account("kim")
    site.account("ana")
    assert site.signed_in("ana").post("/site/", data={"second_folder": str(tmp_path)}).status_code == 403
    assert not list(tmp_path.iterdir())
