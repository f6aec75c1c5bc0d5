"""The backups that nobody has to ask for: whether one is wanted, making it, and its copy in the second folder."""

from hashlib import sha256
from pathlib import Path

from django.conf import settings
from rest_framework.exceptions import ValidationError

from campaigns.models import Campaign, Event, Invite, Member
from endtimes.accounts.models import Token, User
from endtimes.backups import drafts, files, folders, keys


def state() -> str:
    """Differs whenever something has changed. All play is in the log, and signing in or reading changes nothing."""
    tables = [
        Campaign.objects.values_list("pk", "seq"),
        Member.objects.values_list("pk", "user"),
        Invite.objects.values_list("pk", "revoked"),
        User.objects.values_list("pk", "username", "password", "is_admin", "sign_outs"),
        Token.objects.values_list("digest"),
    ]
    # After a restore, other play can reach the same numbers.
    last_played = Event.objects.order_by("pk").values_list("created").last()
    rows = [list(table.order_by("pk")) for table in tables]
    return sha256(repr([settings.SECRET_KEY, last_played, rows]).encode()).hexdigest()


def latest() -> Path | None:
    return next(iter(folders.OWN.listed("recent")), None)


def is_behind() -> bool:
    """A site with no accounts never is: one that has lost its data must not rotate its good backups away."""
    backup = latest()
    return User.objects.exists() and not (backup and files.state_in(backup) == state())


def back_up() -> Path:
    folders.OWN.file(backup := folders.OWN.keep("recent", folders.moment(), state()))
    return backup


def copy_to(second: folders.Shelf | None) -> None:
    if second and (backup := latest()) and not second.holds(backup):
        second.file(backup)


def name_second_folder(name: str) -> None:
    """Or none, if it is empty. Each site has a folder of its own in there, so that none rotates another's away."""
    if not name:
        folders.SECOND_FILE.unlink(missing_ok=True)
        return
    try:
        folder = Path(name).expanduser()
        if not (folder.is_absolute() and folder.is_dir()):
            raise ValidationError(f"The server has no folder {name}. Give the whole path of one that is there.")
        if folder.resolve().is_relative_to(settings.DATA):
            raise ValidationError("That is in the site's own data folder. Name one elsewhere.")
        second = folders.Shelf(folder / f"endtimes-{keys.digest(settings.SECRET_KEY)[:8]}")
        second.folder.mkdir(exist_ok=True)
        with drafts.workspace(second.folder):  # a trial, for when there is nothing to copy yet
            copy_to(second)
    except (OSError, RuntimeError) as error:  # the second is for a ~name that is nobody's
        raise ValidationError(f"The site cannot write to {name}: {error}") from None
    with drafts.replacing(folders.SECOND_FILE) as draft:
        draft.write_text(str(second.folder), "utf-8")
