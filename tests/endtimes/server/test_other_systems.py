"""What Windows and macOS do differently, as far as it can be shown on any system."""

import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import httpx
import pytest
from django.db import connection

from endtimes.backups import folders
from endtimes.data_folder import sqlite_uri
from endtimes.server import network
from endtimes.server.installation import command
from tests.settings import POSTGRES
from tests.site import PLAIN


def test_connections_send_small_replies_at_once_whatever_the_event_loop():
    with network.listen(0, lan=False) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_the_site_starts_without_uvloop_and_prints_to_a_windows_code_page(new_site, tmp_path):
    (tmp_path / "uvloop.py").write_text("raise ImportError")
    site = new_site("sqlite", PYTHONIOENCODING="cp1252")
    site.env["PYTHONPATH"] += f":{tmp_path}"
    site.env["ENDTIMES_DATA"] = str(site.data.rename(site.folder / "Łucja"))
    site.start("--lan")
    assert "Łucja" in site.output
    assert "▄" in site.output or not network.lan_addresses()
    assert site.stop() == 0
    assert "Traceback" not in site.output


@pytest.mark.skipif(POSTGRES, reason="Postgres looks after its own files")
def test_sqlite_is_told_to_reach_the_disk_itself_on_a_mac(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_tunnel_s_address_can_be_given_as_an_option(new_site):
    site = new_site("sqlite", ENDTIMES_URL="").start("--url", "https://laptop.example.org/")
    assert site.first_link.startswith("https://laptop.example.org/welcome/")
    tunnel = {"Host": "laptop.example.org", "X-Forwarded-Proto": "https"}
    answer = httpx.get(site.first_link.replace("https://laptop.example.org", site.direct), headers=tunnel, **PLAIN)
    assert answer.status_code == 200
    assert "Secure" in answer.headers["set-cookie"]


@pytest.mark.parametrize("name", [r"\\nas\backups\daily.sqlite3", r"C:\Users\Łucja\100% #1?.sqlite3"])
def test_sqlite_is_given_a_windows_path_unchanged(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # here, such a path is one file's name
    with closing(sqlite3.connect(f"{sqlite_uri(PureWindowsPath(name))}?mode=rwc", uri=True)):
        assert [file.name for file in tmp_path.iterdir()] == [name]


def test_a_command_to_paste_on_windows_is_for_powershell(settings, monkeypatch):
    settings.DATA = PureWindowsPath(r"C:\Users\O'Neil\endtimes")
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        pasted = command("restore", r"D:\Kim’s $files\daily.sqlite3")
    assert pasted.startswith(r"$env:ENDTIMES_DATA='C:\Users\O''Neil\endtimes'; & '")
    assert pasted.endswith(r"endtimes' 'restore' 'D:\Kim’’s $files\daily.sqlite3'")


def test_an_old_backup_that_windows_will_not_delete_goes_the_next_time(tmp_path, monkeypatch):
    def in_use(path, missing_ok):
        raise PermissionError(13, "The file is being used by another process")

    def copy_in(number):
        (backup := tmp_path / f"recent-{number:02}.sqlite3").touch()
        second.file(backup)

    second = folders.BackupFolder(tmp_path / "second")
    for number in range(12):
        copy_in(number)
    with monkeypatch.context() as windows:
        windows.setattr(Path, "unlink", in_use)
        copy_in(12)
    assert len(second.listed("recent")) == 13
    copy_in(13)
    assert len(second.listed("recent")) == 12
