"""The one folder that holds everything a site keeps."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

DRAFT = ".endtimes-draft-"
KEY_FILE = "secret-key"


def data_folder() -> Path:
    folder = Path(os.environ.get("ENDTIMES_DATA") or platformdirs.user_data_dir("endtimes")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / KEY_FILE
    if not path.exists():
        with filelock.FileLock(folder / f"{KEY_FILE}.lock"):  # two first starts must agree on one key
            if not path.exists():
                replace_key(folder, secrets.token_urlsafe(50))
    return path.read_text().strip()


def replace_key(folder: Path, key: str) -> None:
    with replacing(folder / KEY_FILE) as draft:
        draft.write_text(key)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which takes the place of `path` once it is whole and on the disk."""
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
