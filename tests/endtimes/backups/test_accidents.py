"""A command that is killed halfway, and a database or a key that is damaged or lost."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

from endtimes.backups import drafts
from tests.endtimes.data import follow, refused, shelved
from tests.released.kept import ANSWERS, put_data_folder
from tests.remote import all_events, campaign_with, roll
from tests.site import PLAIN, eventually

on_both = pytest.mark.parametrize("database", ["sqlite", "postgres"])


def kill(site, at, *arguments):
    command = [sys.executable, "-m", "tests.cli_killed_at_sql", *arguments]
    assert subprocess.run(command, env=site.env | {"KILL_AT": at}, capture_output=True).returncode == -signal.SIGKILL


def serve(site):
    """For a start that is to be refused."""
    return site.run("serve", "--port", str(site.port))


def health(site):
    return httpx.get(f"{site.direct}/health/", **PLAIN)


def try_a_roll(keeper):
    return keeper.post("campaigns/1/actions/roll/", json={"formula": "1D6"})


def with_a_roll(site):
    """Gives its keeper. The site is stopped, and so backed up."""
    site.env["ENDTIMES_DAILY_BACKUP"] = "on"
    keeper = site.start().account("kim")
    roll(keeper, campaign_with(keeper))
    site.stop()
    return keeper


def damage(site, table):
    path = site.data / "endtimes.sqlite3"
    with closing(sqlite3.connect(path)) as file:
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = file.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    with path.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@on_both
def test_a_first_start_that_is_killed_between_a_table_and_its_note_starts_again(new_site, database, request):
    site = new_site(DATABASE_URL=request.getfixturevalue("postgres").create() if database == "postgres" else "")
    (site.data / "static").unlink()
    (site.data / "endtimes.sqlite3").unlink()
    kill(site, "INSERT django_migrations campaigns", "token", "kim")
    assert refused(site.run("token", "kim"), "no account called kim")


def test_an_upgrade_that_is_killed_is_made_at_the_next_start(new_site):
    site = put_data_folder(new_site("sqlite"))
    kill(site, "INSERT django_migrations campaigns", "token", "kim")
    with closing(sqlite3.connect(site.data / "endtimes.sqlite3")) as file:
        assert "revises" not in str(file.execute("SELECT sql FROM sqlite_master").fetchall())
    with site:
        assert roll(site.client(ANSWERS["tokens"]["kim"]), 1)["seq"] == 41


def test_killed_backups_and_restores_leave_no_drafts_for_good(new_site, tmp_path):
    def left():
        return [*site.data.glob("**/.endtimes-draft-*"), *tmp_path.glob(".endtimes-draft-*")]

    site = new_site("sqlite")
    site.account("kim")
    kill(site, "CREATE endtimes_backup", "backup", tmp_path / "out")
    assert len(left()) == 1 and not (tmp_path / "out").exists()
    site.run("backup", tmp_path / "out").check_returncode()
    kill(site, "CREATE endtimes_backup", "restore", tmp_path / "out")  # as it keeps what it would replace
    assert {each.parent for each in left()} == {site.data, site.data / "backups"}
    with drafts.replacing(site.data / "in-hand") as draft, site:
        eventually(lambda: left() == [draft.parent])


def test_a_damaged_page_fails_health_stops_writes_and_is_mended_as_told(new_site):
    keeper = with_a_roll(site := new_site("sqlite"))
    site.start()
    damage(site, "campaigns_event")
    assert (try_a_roll(keeper).status_code, health(site).status_code) == (503, 503)
    assert "damaged" in health(site).text and str(site.data) not in health(site).text
    assert keeper.post("campaigns/", json={"name": "Lost at the restore"}).status_code == 503
    assert keeper.get("campaigns/1/").is_success
    eventually(lambda: "endtimes restore" in site.output)
    site.stop()
    assert len(shelved(site, "recent")) == 1 and refused(serve(site), "is damaged")
    follow(site.output, "restore")
    site.start()
    assert len(all_events(keeper, 1)) == len(shelved(site, "damaged")) == 1


def test_damage_that_no_request_has_met_is_found_and_never_backed_up(new_site):
    keeper = with_a_roll(site := new_site("sqlite"))
    site.start()
    roll(keeper, 1)
    damage(site, "axes_accesslog")
    site.stop()
    assert len(shelved(site, "recent")) == 1 and "is damaged" in site.output


@pytest.mark.parametrize("files", ["endtimes.sqlite3", "endtimes.sqlite3-wal", "endtimes.sqlite3*"])
def test_a_database_that_is_deleted_under_the_server_loses_nothing(new_site, files):
    keeper = with_a_roll(site := new_site("sqlite"))
    site.start()
    roll(keeper, 1)
    for file in site.data.glob(files):
        file.unlink()
    assert (try_a_roll(keeper).status_code, health(site).status_code) == (503, 503)
    eventually(lambda: "endtimes restore" in site.output)
    site.kill()
    follow(site.output, "restore")
    site.start()
    assert len(all_events(keeper, 1)) == 2


def test_a_missing_database_is_not_taken_for_a_new_site(new_site):
    site = new_site("sqlite")
    (site.data / "endtimes.sqlite3").unlink()
    assert refused(serve(site), "is missing") and refused(site.run("token", "kim"), "is missing")


@pytest.mark.parametrize(
    ("database", "content"), [("sqlite", None), ("sqlite", b"\xff" * 60), ("sqlite", b"x" * 60), ("postgres", None)]
)
def test_a_lost_key_is_not_replaced_and_comes_back_as_told(new_site, database, content):
    with_a_roll(site := new_site(database))
    key = (path := site.data / "secret-key").read_text()
    path.write_bytes(content) if content else path.unlink()
    if database == "postgres":
        (site.data / "endtimes.sqlite3").unlink()  # so that only the database can tell that the site is not new
    said = serve(site)
    assert refused(said, "is missing, damaged or another site's")
    follow(said.stderr, "key restore")
    assert path.read_text() == key and health(site.start()).is_success


def test_a_key_that_is_lost_under_the_server_fails_health_while_play_goes_on(new_site):
    site = new_site("sqlite").start()
    campaign_with(keeper := site.account("kim"))
    (site.data / "secret-key").unlink()
    assert (health(site).status_code, try_a_roll(keeper).status_code) == (503, 201)
    eventually(lambda: "endtimes key restore" in site.output)
    assert "endtimes key restore" in site.signed_in("kim").get("/site/").text
    follow(site.output, "key restore")
    assert health(site).is_success


def test_an_empty_key_file_blocks_neither_a_restore_nor_a_new_key(new_site):
    keeper = with_a_roll(site := new_site("sqlite"))
    key = (path := site.data / "secret-key").read_text()
    path.write_text("")
    site.run("restore", backup := shelved(site, "recent")[0]).check_returncode()
    assert path.read_text() == key
    path.write_text("")
    follow(serve(site).stderr, "key new")
    site.start()
    assert path.read_text() != key and try_a_roll(keeper).status_code == 201
    assert refused(site.run("key", "restore", backup), "not a backup with this site's key")
