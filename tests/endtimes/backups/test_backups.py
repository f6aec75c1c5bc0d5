"""Backing up, restoring and upgrading, by the real commands."""

import os
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from campaigns.models import Receipt
from endtimes.accounts.models import User
from tests.cast import png
from tests.endtimes.data import refused, shelved
from tests.remote import all_events, roll
from tests.site import Site, eventually, free_port

on_both = pytest.mark.parametrize("database", ["sqlite", "postgres"])


def rows(site):
    with site.orm():
        models = apps.get_models(include_auto_created=True)
        return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def names(site):
    with site.orm():
        return list(User.objects.order_by("pk").values_list("username", flat=True))


@pytest.fixture
def backup(new_site, tmp_path):
    """Of a site with one account, kim."""
    site = new_site("sqlite")
    site.account("kim")
    site.run("backup", tmp_path / "kim.sqlite3").check_returncode()
    return tmp_path / "kim.sqlite3"


def test_a_site_moves_to_postgres_and_back_with_every_row_and_everyone_signed_in(new_site, postgres, tmp_path):
    laptop, server = new_site("sqlite"), new_site(DATABASE_URL=postgres.create())
    (server.data / "secret-key").unlink()
    with laptop:
        keeper, browser = laptop.account("kim"), laptop.signed_in("kim")
        browser.post("/", data={"sample": "", "ruleset": "endtimes"})
        keeper.put("characters/1/portrait/", files={"file": png()}).raise_for_status()
        check = {"characters": [1, 2], "loss": "1/1D6", "ask": True}
        keeper.post("campaigns/1/actions/group-san-check/", json=check, headers={"Idempotency-Key": "k"})
        keeper.post("campaigns/1/actions/write-entry/", json={"title": "Ïä 🐙", "text": "100%s\n'"}).raise_for_status()
        invitation = keeper.post("campaigns/1/invites/").json()["code"]
        laptop.run("backup", tmp_path / "out").check_returncode()

    server.run("restore", tmp_path / "out").check_returncode()
    assert rows(server) == rows(laptop)
    with server:
        keeper.base_url, browser.base_url = f"{server.direct}/api/v1/", server.direct
        assert browser.get("/characters/1/portrait/").headers["Content-Type"] == "image/webp"
        server.account("ana").post(f"invites/{invitation}/accept/").raise_for_status()
        assert roll(keeper, 1) == all_events(keeper, 1)[-1]
        download = browser.post("/site/backup/")
        assert download.headers["Content-Disposition"].startswith("attachment")
        (tmp_path / "back").write_bytes(download.content)

    laptop.run("restore", tmp_path / "back").check_returncode()
    assert rows(laptop) == rows(server)


@on_both
def test_restoring_waits_for_the_server_to_stop_and_keeps_what_it_replaces(new_site, backup, database):
    site = new_site(database)
    site.account("ana")
    with site:
        assert refused(site.run("restore", backup), "The server is running")
    said = site.run("restore", backup).stdout
    (kept,) = shelved(site, "before-restore")
    assert names(site) == ["kim"] and str(kept) in said
    site.run("restore", kept).check_returncode()
    assert names(site) == ["ana"]


def test_a_file_that_is_no_good_changes_nothing(new_site, backup, tmp_path):
    site, whole = new_site("sqlite"), backup.read_bytes()
    site.account("ana")

    def altered(statement):
        (tmp_path / "altered").write_bytes(whole)
        with closing(sqlite3.connect(tmp_path / "altered")) as file, file:
            file.execute(statement)
        return (tmp_path / "altered").read_bytes()

    with closing(sqlite3.connect(backup)) as file:
        (page,) = file.execute("SELECT rootpage FROM sqlite_master WHERE name = 'accounts_token'").fetchone()
    for content, complaint in [
        (b"Dear diary", "not an Endtimes backup"),
        (whole[: len(whole) // 2], "not a whole one"),
        (whole[: (page - 1) * 4096] + b"\xff" * 4096 + whole[page * 4096 :], "is damaged"),
        (altered("DELETE FROM accounts_user"), "is damaged"),
        (altered("INSERT INTO django_migrations VALUES (999, 'sheets', '9999_later', '2099-01-01')"), "newer release"),
    ]:
        (tmp_path / "bad").write_bytes(content)
        assert refused(site.run("restore", tmp_path / "bad"), complaint), complaint
    assert names(site) == ["ana"] and not shelved(site, "before-restore")


def test_a_damaged_database_is_named_and_can_be_restored_over(new_site, backup):
    site = new_site("sqlite")
    (site.data / "endtimes.sqlite3").write_bytes(b"ruin" * 4096)
    assert refused(site.run("serve", "--port", str(free_port())), "endtimes restore")
    site.run("restore", backup).check_returncode()
    (aside,) = shelved(site, "damaged")
    assert names(site) == ["kim"] and (aside / "endtimes.sqlite3").read_bytes().startswith(b"ruin")


def test_a_backup_is_private_and_replaces_only_a_backup(new_site, backup, tmp_path):
    site = new_site("sqlite")
    assert refused(site.run("backup", site.data / "endtimes.sqlite3"), "left alone")
    assert refused(site.run("backup", tmp_path / "nowhere/file"), "no folder")
    assert refused(Site(tmp_path).run("backup", backup), "no site to back up")
    site.run("backup", backup).check_returncode()
    assert backup.stat().st_mode & 0o077 == 0


@on_both
def test_an_upgrade_is_backed_up_first_and_that_backup_restores(new_site, database):
    site = new_site(database)
    site.account("kim")
    with site.orm() as live:
        call_command("migrate", "sessions", "zero", database=live.alias, verbosity=0)
    upgraded = site.run("user", "add", "ana", "--password-stdin", stdin="a long enough password")
    (kept,) = shelved(site, "before-upgrade")
    assert str(kept) in upgraded.stderr and b"django_session" not in kept.read_bytes()
    site.run("restore", kept).check_returncode()
    assert names(site) == ["kim"] and rows(site)[Session] == []


@on_both
def test_a_newer_database_is_refused(new_site, backup, database):
    site = new_site(database)
    with site.orm() as live:
        MigrationRecorder(live).record_applied("campaigns", "9999_later")
    assert refused(site.run("serve", "--port", str(free_port())), "from a newer release")
    # Going back a release: Postgres needs an empty database for it, since the newer tables could not be kept.
    assert site.run("restore", backup).returncode == (database == "postgres")


@on_both
def test_each_day_it_backs_up_rotates_and_forgets(new_site, database):
    site = new_site(database, ENDTIMES_DAILY_BACKUP="on")
    site.account("kim")
    (site.data / "backups/.endtimes-draft-left").mkdir(parents=True)
    os.utime(site.data / "backups/.endtimes-draft-left", (0, 0))
    for day in range(1, 10):
        (old := site.data / f"backups/daily-2020-01-0{day}.sqlite3").touch()
        os.utime(old, (day, day))
    now, week = timezone.now(), timedelta(days=7)
    with site.orm():
        for key, age in ("old", week + timedelta(hours=1)), ("recent", week - timedelta(hours=1)):
            Receipt.objects.create(user=User.objects.get(), key=key, made=1)
            Receipt.objects.filter(key=key).update(created=now - age)
            Session.objects.create(session_key=key, expire_date=now + week - age)
    with site:
        eventually(lambda: shelved(site, "monthly"))
        *older, today = shelved(site, "daily")
        assert today.name in site.signed_in("kim").get("/site/").text
    assert [each.stem[-1] for each in older] == list("456789") and not list(site.data.glob("backups/.*left"))
    site.run("restore", today).check_returncode()
    kept = rows(site)
    assert [row["key"] for row in kept[Receipt]] == [row["session_key"] for row in kept[Session]] == ["recent"]


def test_a_site_that_has_lost_its_data_points_to_its_backups(new_site, backup):
    site = new_site("sqlite")
    (site.data / "backups").mkdir()
    backup.rename(site.data / "backups/daily-2020-01-01.sqlite3")
    assert f"endtimes restore {site.data}/backups/daily-2020-01-01.sqlite3" in site.start().output
