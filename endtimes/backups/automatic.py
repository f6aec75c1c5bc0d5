"""Automatic backups: deciding whether one is due, making it, and copying it to the second folder."""

from hashlib import sha256
from pathlib import Path

from django.conf import settings
from rest_framework.exceptions import ValidationError

from campaigns.models import Campaign, Event, Invite, Member, Screen
from endtimes.accounts.models import Token, User
from endtimes.backups import drafts, files, folders, keys
from endtimes.discord.models import Webhook


def state() -> str:
    """A hash that changes when the data does. `seq` covers all play; signing in or reading does not change it."""
    tables = [
        Campaign.objects.values_list("pk", "seq"),
        Member.objects.values_list("pk", "user"),
        Invite.objects.values_list("pk", "revoked"),
        Screen.objects.values_list("pk", "revoked"),
        User.objects.values_list("pk", "username", "password", "is_admin", "sign_outs"),
        Token.objects.values_list("digest"),
        Webhook.objects.values_list("pk"),
    ]
    # After a restore, new events can reach the same `seq` again, so include the last event's time.
    last_played = Event.objects.order_by("pk").values_list("created").last()
    rows = [list(table.order_by("pk")) for table in tables]
    return sha256(repr([settings.SECRET_KEY, last_played, rows]).encode()).hexdigest()


def latest() -> Path | None:
    return next(iter(folders.OWN.listed("recent")), None)


def is_behind() -> bool:
    """Whether a backup is due. Never with no accounts: a site that lost its data must keep its good backups."""
    backup = latest()
    return User.objects.exists() and not (backup and files.state_in(backup) == state())


def back_up() -> Path:
    folders.OWN.file(backup := folders.OWN.back_up("recent", folders.moment(), state()))
    return backup


def copy_to(second: folders.BackupFolder | None) -> None:
    if second and (backup := latest()) and not second.holds(backup):
        second.file(backup)


def name_second_folder(name: str) -> None:
    """Set the folder for copies, or unset it with "". Each site gets a subfolder, so it prunes only its own."""
    if not name:
        folders.SECOND_FILE.unlink(missing_ok=True)
        return
    try:
        folder = Path(name).expanduser()
        if not (folder.is_absolute() and folder.is_dir()):
            raise ValidationError(f"The server has no folder {name}. Give the whole path of one that is there.")
        if folder.resolve().is_relative_to(settings.DATA):
            raise ValidationError("That is in the site's own data folder. Name one elsewhere.")
        second = folders.BackupFolder(folder / f"endtimes-{keys.digest(settings.SECRET_KEY)[:8]}")
        second.folder.mkdir(exist_ok=True)
        with drafts.workspace(second.folder):  # tests write access even if there is no backup to copy yet
            copy_to(second)
    except (OSError, RuntimeError) as error:  # expanduser raises RuntimeError for an unknown ~user
        raise ValidationError(f"The site cannot write to {name}: {error}") from None
    with drafts.replacing(folders.SECOND_FILE) as draft:
        draft.write_text(str(second.folder), "utf-8")
