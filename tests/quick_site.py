"""Sites for tests that are not about setting one up: copied from one that has started before."""

import resource
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import environ
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connections

from endtimes.accounts.models import Token, User
from endtimes.backups.copying import connected
from tests.factories import UserFactory
from tests.site import PASSWORD, Site

COMMAND = [sys.executable, "-m", "tests.cli_for_tests"]


class QuickSite(Site):
    def __init__(self, folder, blocker, *, like=None, **env):
        usual = {"PYTHONPATH": str(Path(__file__).parents[1]), "ENDTIMES_DAILY_BACKUP": "off"}
        super().__init__(folder, program=COMMAND, **usual | env)
        self.blocker = blocker
        if like:
            shutil.copytree(like.data, self.data, ignore=shutil.ignore_patterns("static"))
            (self.data / "static").symlink_to(like.data / "static")

    def __exit__(self, *error):
        if self.process:
            self.kill()  # stopping politely takes half a second

    @contextmanager
    def orm(self):
        """Within this, models are those of the site's database."""
        url = self.env["DATABASE_URL"] or f"sqlite:///{self.data}/endtimes.sqlite3"
        own = connections["default"]
        with self.blocker.unblock(), connected("site", environ.Env.db_url_config(url)) as database:
            connections["default"] = database
            try:
                yield database
            finally:
                connections["default"] = own

    @contextmanager
    def full_disk(self):
        """Mounting a small disk needs root. With this, the kernel refuses each write past a file's first page."""
        limits = resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (4096, limits[1]))
        yield
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, limits)

    def account(self, name):
        password = PBKDF2PasswordHasher().encode(PASSWORD, "enough-salt-that-django-keeps-it", iterations=1)
        with self.orm():
            user = UserFactory(username=name, password=password, is_admin=not User.objects.exists())
            return self.client(Token.issue(user, "test", can_write=True))
