"""The backups that a site makes by itself, in its data folder. Each kind is rotated apart from the others."""

import shutil
import time
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from endtimes.backups import files
from endtimes.data_folder import DRAFT

FOLDER: Path = settings.DATA / "backups"
KEPT = {"daily": 7, "monthly": 12, "before-upgrade": 5, "before-restore": 5, "download": 2}


def listed(kind: str = "*") -> list[Path]:
    """Newest first."""
    return sorted(FOLDER.glob(f"{kind}-*.sqlite3"), key=lambda path: (path.stat().st_mtime, path.name), reverse=True)


def place(kind: str, label: str) -> Path:
    FOLDER.mkdir(exist_ok=True)
    return FOLDER / f"{kind}-{label}.sqlite3"


def moment() -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S%f}"[:-4]


def keep(kind: str, label: str) -> Path:
    """An old one goes only once the new one is whole."""
    files.write(path := place(kind, label))
    others = [each for each in listed(kind) if each != path]
    for old in others[KEPT[kind] - 1 :]:
        old.unlink()
    return path


def sweep() -> None:
    """A server that is stopped halfway through a backup leaves its draft behind."""
    for draft in FOLDER.glob(f"{DRAFT}*"):
        if time.time() - draft.stat().st_mtime > timedelta(hours=6).total_seconds():
            shutil.rmtree(draft)
