"""The commands that the site tells people to paste. test_accidents.py pastes them."""

import os
import pwd
import shlex
import sys
from pathlib import Path

from endtimes.server.installation import command


def test_a_service_is_told_to_run_as_its_own_user_and_no_secret_is_shown(settings, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: pwd.getpwnam("daemon").pw_uid)
    settings.DATABASE_URL, settings.GIVEN_KEY = "postgres://kim:hunter2@host/endtimes", "hunter2" * 9
    assert shlex.split(command("restore", Path("/My Drive/daily"))) == [
        *("runuser", "-u", "daemon", "--", "env", f"ENDTIMES_DATA={settings.DATA}"),
        *("ENDTIMES_SECRET_KEY=${ENDTIMES_SECRET_KEY:?}", "DATABASE_URL=${DATABASE_URL:?}"),
        *(str(Path(sys.executable).with_name("endtimes")), "restore", "/My Drive/daily"),
    ]
