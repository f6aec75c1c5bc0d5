"""Detecting a lost secret key, and restoring it. Starting with a different key would silently sign everyone out."""

from hashlib import sha256
from pathlib import Path

import click
from django.conf import settings
from django.db import connection

from endtimes import data_folder
from endtimes.backups import files, folders
from endtimes.backups.models import KeyPrint
from endtimes.server import locks
from endtimes.server.installation import command


def digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def _prints() -> list[KeyPrint]:
    """A database that has not been migrated yet has none."""
    return list(KeyPrint.objects.all()) if KeyPrint._meta.db_table in connection.introspection.table_names() else []


def _fits(key: str | None) -> bool:
    return key is not None and all(each.digest == digest(key) for each in _prints())


def is_lost() -> bool:
    """Whether the key file is missing or no longer holds the key that this process uses."""
    return not settings.GIVEN_KEY and data_folder.stored_key(settings.DATA) != settings.SECRET_KEY


def require() -> None:
    if is_lost() or not (settings.GIVEN_KEY or _fits(settings.SECRET_KEY)):
        raise click.ClickException(explanation())


def remember() -> None:
    KeyPrint.objects.update_or_create(pk=1, defaults={"digest": digest(settings.SECRET_KEY)})


def explanation() -> str:
    backup = next((each for each in folders.everything() if _fits(files.key_in(each))), None)
    return (
        f"The key in {settings.DATA / data_folder.KEY_FILE} is missing, damaged or another site's."
        f" Every backup holds it. To take it from {'the latest' if backup else 'one'} and change nothing else, run:\n"
        f"  {command('key', 'restore', backup or 'FILE')}\n"
        "If it was given as ENDTIMES_SECRET_KEY, set that again. A new key signs everyone out and voids invitations:\n"
        f"  {command('key', 'new')}"
    )


def restore(backup: Path) -> None:
    if (key := files.key_in(backup)) is None or not _fits(key):
        raise click.ClickException(f"{backup} is not a backup with this site's key. Nothing was changed.")
    data_folder.replace_key(settings.DATA, key)


def renew() -> None:
    if settings.GIVEN_KEY:
        raise click.ClickException("The key is ENDTIMES_SECRET_KEY. Change that instead.")
    with locks.no_server("The server is running. Stop it first. Nothing was changed."):
        for each in _prints():
            each.delete()
        data_folder.replace_key(settings.DATA, data_folder.new_key())
