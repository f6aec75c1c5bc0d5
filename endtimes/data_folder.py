"""The one folder that holds everything a site keeps."""

import os
import secrets
from pathlib import Path, PurePath
from urllib.parse import quote

import filelock
import platformdirs

from endtimes.backups.drafts import replacing

DATABASE_FILE = "endtimes.sqlite3"
KEY_FILE = "secret-key"
SHORTEST_KEY = 50


def data_folder() -> Path:
    folder = Path(os.environ.get("ENDTIMES_DATA") or platformdirs.user_data_dir("endtimes")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def sqlite_uri(path: PurePath) -> str:
    """`Path.as_uri` would make a host of the server in a Windows network path, and SQLite refuses a host."""
    return f"file:{quote(os.fsencode(path))}"


def secret_key(folder: Path) -> str:
    """A new site creates a key. If the key is lost, return a temporary one so that the repair commands can run."""
    path = folder / KEY_FILE
    if not path.exists() and not (folder / DATABASE_FILE).exists():
        with filelock.FileLock(folder / f"{KEY_FILE}.lock"):  # two first starts must agree on one key
            if not path.exists():
                replace_key(folder, new_key())
    return stored_key(folder) or new_key()


def new_key() -> str:
    return secrets.token_urlsafe(SHORTEST_KEY)


def stored_key(folder: Path) -> str | None:
    """None: the file is missing, or what it holds is no key."""
    try:
        key = (folder / KEY_FILE).read_text("utf-8").strip()
    except (FileNotFoundError, UnicodeDecodeError):
        return None
    return key if len(key) >= SHORTEST_KEY else None


def replace_key(folder: Path, key: str) -> None:
    with replacing(folder / KEY_FILE) as draft:
        draft.write_text(key, "utf-8")
