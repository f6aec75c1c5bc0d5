"""A throwaway Postgres from the installed binaries. It listens only on a socket in a folder of its own.

Run as a script, it succeeds if Postgres is installed.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

DEBIANS = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)  # these are not on PATH
INITDB = shutil.which("initdb", path=os.pathsep.join([os.environ["PATH"], *DEBIANS]))
OWNER = "nobody" if os.geteuid() == 0 else None  # Postgres will not run as root


class Postgres:
    def __init__(self, *, durable=False):
        self.fsync = "on" if durable else "off"

    def __enter__(self):
        self.folder, self.numbers = Path(tempfile.mkdtemp(prefix="endtimes-pg-")), count()
        if OWNER:
            shutil.chown(self.folder, OWNER)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=endtimes", "--encoding=UTF8", "--locale=C")
        self.start()
        return self

    def __exit__(self, *error):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-k {self.folder} -c listen_addresses= -c fsync={self.fsync} -c jit=off"
        self._run("pg_ctl", "start", "--log", self.folder / "log", "--options", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=fast")

    def create(self, like=None):
        """Gives the URL of a new database: an empty one, or a copy of the one at `like`."""
        name, template = f"site{next(self.numbers)}", like.partition("@/")[2].partition("?")[0] if like else "template1"
        self._run("createdb", "--host", self.folder, "--username=endtimes", "--template", template, name)
        return f"postgres://endtimes@/{name}?host={self.folder}"

    def _run(self, program, *arguments):
        command, env = [Path(INITDB).resolve().with_name(program), *arguments], {"PGDATA": self.folder / "data"}
        subprocess.run(
            command, env=env | {"LC_ALL": "C"}, user=OWNER, cwd=self.folder, stdout=subprocess.DEVNULL, check=True
        )


if __name__ == "__main__":
    sys.exit(INITDB is None)
