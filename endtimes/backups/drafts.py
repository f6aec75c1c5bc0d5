"""Writing files atomically, and removing the temporary folders that a killed process left behind."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

PREFIX = ".endtimes-draft-"
LOCK = ".in-use"
TIME_TO_LOCK = 60  # seconds before an empty draft folder is swept: its maker may not have locked it yet


@contextmanager
def workspace(parent: Path) -> Iterator[Path]:
    """A temporary folder, locked so that `sweep` skips it. The OS frees the lock if the process dies."""
    sweep(parent)
    with tempfile.TemporaryDirectory(prefix=PREFIX, dir=parent) as folder, filelock.FileLock(Path(folder, LOCK)):
        yield Path(folder)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which takes the place of `path` once it is whole and on the disk."""
    with workspace(path.parent) as folder:
        draft = folder / path.name
        draft.touch(0o600)
        yield draft
        with draft.open("rb+") as file:
            _write_through(file.fileno())
        draft.replace(path)


def _write_through(file: int) -> None:
    os.fsync(file)
    if sys.platform == "darwin":  # whose fsync stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # network folders do not offer it
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def sweep(parent: Path) -> None:
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):  # it is in use, has just gone, or is another user's
            begun = any(file.name != LOCK for file in folder.iterdir())
            if not folder.is_symlink() and (begun or time.time() - folder.stat().st_mtime > TIME_TO_LOCK):
                with filelock.FileLock(folder / LOCK, blocking=False):
                    pass
                shutil.rmtree(folder)
