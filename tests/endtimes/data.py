"""Looking at a real site's data folder, and at what its commands say."""

import re
import sqlite3
import subprocess
from contextlib import closing


def shelved(site, kind):
    return sorted(site.data.glob(f"backups/{kind}-*"))


def refused(result, complaint):
    return result.returncode == 1 and complaint in result.stderr and "Traceback" not in result.stderr


def events_in(backup):
    with closing(sqlite3.connect(f"file:{backup}?immutable=1", uri=True)) as file:
        return file.execute("SELECT count(*) FROM campaigns_event").fetchone()[0]


def follow(advice, about):
    """Paste its command into a shell that knows nothing of the site."""
    [line] = {line for line in advice.splitlines() if re.search(f"endtimes {about}", line)}
    subprocess.run(line, shell=True, env={"PATH": "/usr/bin:/bin"}, cwd="/", check=True, capture_output=True)
