"""The folders of backups that a site keeps by itself. Each kind is rotated apart from the others."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from campaigns.progress import UNWATCHED, Progress
from endtimes.backups import files
from endtimes.backups.drafts import replacing

KEPT = {"recent": 12, "daily": 7, "monthly": 12, "before-upgrade": 5, "before-restore": 5, "download": 2}
SECOND_FILE: Path = settings.DATA / "second-folder"


def moment() -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S%f}"[:-4]


@dataclass(frozen=True)
class BackupFolder:
    folder: Path

    def listed(self, kind: str = "*") -> list[Path]:
        """Newest first."""
        made: dict[Path, datetime] = {}
        for path in self.folder.glob(f"{kind}-*.sqlite3"):
            with suppress(FileNotFoundError):  # it has just been rotated away
                made[path] = files.made(path)
        return sorted(made, key=lambda path: (made[path], path.name), reverse=True)

    def back_up(self, kind: str, label: str, state: str = "", progress: Progress = UNWATCHED) -> Path:
        """Back the site up."""
        self.folder.mkdir(parents=True, exist_ok=True)
        files.write(path := self._place(kind, label), state, progress)
        self._rotate(kind, path)
        return path

    def file(self, recent: Path) -> None:
        """Copy a recent backup here as daily (the day's last), monthly (the month's first) and recent."""
        day = files.made(recent)
        # "recent" is copied last, so that `holds` is true only once the other copies are done.
        labels = {"daily": f"{day:%Y-%m-%d}", "monthly": f"{day:%Y-%m}", "recent": recent.stem.removeprefix("recent-")}
        for kind, label in labels.items():
            if not (path := self._place(kind, label)).exists() or kind == "daily":
                with replacing(path) as draft:
                    shutil.copy2(recent, draft)
                self._rotate(kind, path)

    def holds(self, backup: Path) -> bool:
        return (self.folder / backup.name).exists()

    def _place(self, kind: str, label: str) -> Path:
        self.folder.mkdir(exist_ok=True)  # but not its parent, which may be a disk that is not plugged in
        return self.folder / f"{kind}-{label}.sqlite3"

    def _rotate(self, kind: str, new: Path) -> None:
        """Delete the oldest backups of this kind. Call it only after `new` is fully written."""
        for old in [each for each in self.listed(kind) if each != new][KEPT[kind] - 1 :]:
            with suppress(PermissionError):  # Windows keeps a file that is being read, so it goes the next time
                old.unlink(missing_ok=True)


OWN = BackupFolder(settings.DATA / "backups")


def second() -> BackupFolder | None:
    """The second backup folder, if the administrator has set one."""
    try:
        return BackupFolder(Path(SECOND_FILE.read_text("utf-8").strip()))
    except FileNotFoundError:
        return None


def every_folder() -> list[BackupFolder]:
    return [each for each in (OWN, second()) if each]


def everything() -> list[Path]:
    """All restorable backups, newest first. Before-restore ones come last: their data was replaced on purpose."""
    found = [path for each in every_folder() for path in each.listed() if files.key_in(path)]
    return sorted(found, key=lambda path: (not path.name.startswith("before-restore"), files.made(path)), reverse=True)
