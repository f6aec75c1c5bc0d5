"""The `endtimes` command. Django is set up inside each command, once its options have shaped the environment."""

import os
import socket
import sys
from contextlib import nullcontext
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection

from endtimes.server import network
from endtimes.terminal import TerminalProgress

if TYPE_CHECKING:
    from endtimes.accounts.models import User

SETTINGS = "endtimes.settings"


def set_up() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS
    os.umask(0o077)  # the data folder may be one that others can read
    # DRF and uvicorn import these if they can find them, which costs time and memory.
    needed = {"requests": False, "pygments": False, "psycopg": settings.POSTGRES, "watchfiles": settings.DEBUG}
    unused: Any = {name: None for name in needed if not needed[name]}
    sys.modules.update(unused)
    django.setup()


def open_site() -> None:
    set_up()

    from endtimes.backups.upgrades import upgrade

    upgrade()


def account_called(name: str) -> "User":
    open_site()

    from endtimes.accounts.models import User

    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        raise click.ClickException(f"There is no account called {name}.") from None


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        """Report configuration, file and database errors as a short message instead of a traceback."""
        try:
            return super().invoke(context)
        except ImproperlyConfigured as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            raise click.ClickException(f"A file or folder cannot be used: {error}") from None
        except DatabaseError as error:
            from endtimes.server import checkup

            if checkup.is_damage(error):
                raise click.ClickException(checkup.explanation(checkup.Trouble.DAMAGED, error)) from None
            raise click.ClickException(f"The database reports: {str(error).strip()}") from None


@click.group(cls=Commands)
@click.version_option(package_name="endtimes")
def main() -> None:
    """Character sheets and campaign tracking for horror role-playing."""
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):  # Windows gives pipes a code page that lacks the QR code and many names
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--lan", is_flag=True, help="Let other devices on this network connect.")
@click.option("--url", help="The public address of a tunnel or proxy that leads here, in place of ENDTIMES_URL.")
@click.option("--workers", type=click.IntRange(1), default=1, help="Processes. More than one needs Postgres.")
@click.option("--dev", is_flag=True, help="Restart when the source changes, and show tracebacks. This computer only.")
def serve(port: int, lan: bool, url: str | None, workers: int, dev: bool) -> None:
    """Set everything up, and run the site until Ctrl-C."""
    os.environ["ENDTIMES_DEV"] = str(dev)
    if url:
        os.environ["ENDTIMES_URL"] = url
    addresses = [f"http://{address}:{port}" for address in network.lan_addresses()] if lan else []
    if lan:
        os.environ["ENDTIMES_LAN_URL"] = addresses[0] if addresses else f"http://localhost:{port}"
    set_up()
    if workers > 1 and not settings.POSTGRES:
        raise click.UsageError("SQLite serves from one worker. For more, set DATABASE_URL to a Postgres database.")
    listener = network.listen(port, lan=lan)
    if dev:
        from endtimes.server import reloading

        reloading.run(run_site, listener, addresses, lan, workers)
    else:
        run_site(listener, addresses, lan, workers)


def run_site(listener: socket.socket, addresses: list[str], lan: bool, workers: int) -> None:
    set_up()  # under --dev, this is a new process

    from endtimes.backups import keys, upgrades
    from endtimes.server import checkup, locks, memory, serving

    memory.share_one_heap()
    checkup.require_sound()
    upgrades.upgrade()
    keys.require()
    taken = f"The site in {settings.DATA} is being served already, and SQLite serves from one worker."
    with nullcontext() if settings.POSTGRES else locks.no_server(taken):
        keys.remember()
        if not settings.DEBUG:  # under --dev, static files are served from the source
            serving.collect_static()
        serving.greet(listener.getsockname()[1], addresses, lan=lan)
        serving.run(listener, workers)


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write everything to one file. The server may be running."""
    set_up()

    from endtimes.backups import files, keys
    from endtimes.server import checkup

    checkup.require_present()
    if not connection.introspection.table_names():
        raise click.ClickException(f"There is no site to back up in {settings.DATA}. Is ENDTIMES_DATA set?")
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent}.")
    if file.exists() and not (file.is_file() and (not file.stat().st_size or files.key_in(file))):
        raise click.ClickException(f"{file} is there already and is not a backup, so it is left alone.")
    checkup.require_sound()
    keys.require()
    with TerminalProgress() as progress:
        files.write(file.resolve(), progress=progress)
    click.echo(f"Backed up to {file}")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put a backup in the site's place, keeping what is there. Stop the server first."""
    set_up()

    from endtimes.backups import files, restoring

    other_key = settings.GIVEN_KEY and files.key_in(file) != settings.SECRET_KEY
    with TerminalProgress() as progress:
        replaced = restoring.restore(file, progress)
    click.echo(f"Restored {file}" + (f"\nWhat it replaced is kept in {replaced}" if replaced else ""))
    if other_key:
        click.echo("ENDTIMES_SECRET_KEY is not the backup's key, so everyone signs in again and invitations are void.")


@main.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("keeper")
def import_campaign(file: Path, keeper: str) -> None:
    """Import a campaign that is too large to upload, for this account to keep."""
    account = account_called(keeper)

    from rest_framework.exceptions import APIException

    from campaigns.transfer.reading import unpacked
    from endtimes.web.errors import sentences

    try:
        with TerminalProgress() as progress, file.open("rb") as export, unpacked(account, export, progress) as arrival:
            campaign = arrival.hand_over().campaign
    except APIException as refusal:
        raise click.ClickException(" ".join(sentences(refusal.detail))) from None
    click.echo(f"{account} now keeps {campaign}.")


@main.group()
def key() -> None:
    """The site's key, which signs sign-ins and invitations."""


@key.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore_key(file: Path) -> None:
    """Take the key from a backup, and change nothing else."""
    set_up()

    from endtimes.backups import keys

    keys.restore(file)
    click.echo("The key is back.")


@key.command("new")
def new_key() -> None:
    """Make a new key. Everyone signs in again, and invitations are void. Stop the server first."""
    set_up()

    from endtimes.backups import keys

    keys.renew()
    click.echo("The site has a new key.")


@main.group()
def user() -> None:
    """Accounts."""


@user.command()
@click.argument("name")
@click.option("--password-stdin", is_flag=True, help="Read the password from standard input, and do not ask.")
def add(name: str, password_stdin: bool) -> None:
    """Make an account."""
    if password_stdin:
        password = sys.stdin.readline().rstrip("\r\n")
    else:
        password = click.prompt("Password", hide_input=True, confirmation_prompt=True)
    open_site()

    from endtimes.accounts.forms import SignUpForm

    form = SignUpForm({"username": name, "password": password})
    if not form.is_valid():
        raise click.ClickException(" ".join(str(error) for errors in form.errors.values() for error in errors))
    click.echo(f"Made the account {form.save()}.")


@user.command()
@click.argument("name")
def reset(name: str) -> None:
    """Print a link that sets a forgotten password. It works once, within a day."""
    account = account_called(name)

    from endtimes.accounts import resets
    from endtimes.backups import keys

    keys.require()
    click.echo((settings.PUBLIC_URL or "http://localhost:8000") + resets.path(account))
    if not settings.PUBLIC_URL:
        click.echo("If the site is opened at another address, put that in place of localhost:8000.", err=True)


@user.command()
@click.argument("name")
@click.option("--revoke", is_flag=True, help="Take the right away.")
def admin(name: str, revoke: bool) -> None:
    """Let an account download backups, and make links for forgotten passwords."""
    account = account_called(name)
    account.is_admin = not revoke
    account.save(update_fields=["is_admin"])
    click.echo(f"{account} is {'not ' if revoke else ''}an administrator.")


@main.command()
@click.argument("name")
@click.option("--write", is_flag=True, help="Let it change things. Otherwise it can only read.")
def token(name: str, write: bool) -> None:
    """Print a new API token for an account."""
    account = account_called(name)

    from endtimes.accounts.models import Token

    click.echo(Token.issue(account, "From the command line", can_write=write))
