"""The `endtimes` command. Django is set up inside each command, once its options have shaped the environment."""

import os
import sys

import click
import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from endtimes import network

SETTINGS = "endtimes.settings"


def open_site() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS
    os.umask(0o077)  # the data folder may be one that others can read
    try:
        django.setup()
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from None
    except (OSError, OperationalError) as error:
        raise click.ClickException(f"The data folder cannot be used: {error}") from None


@click.group()
@click.version_option(package_name="endtimes")
def main() -> None:
    """Character sheets and campaign tracking for horror role-playing."""


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--lan", is_flag=True, help="Let other devices on this network connect.")
@click.option("--workers", type=click.IntRange(1), default=1, help="SQLite allows one.")
def serve(port: int, lan: bool, workers: int) -> None:
    """Set everything up, and run the site until Ctrl-C."""
    if workers > 1:
        raise click.UsageError("SQLite serves from one worker: the others would not hear of its rolls.")
    listener = network.listen(port, lan=lan)
    addresses = [f"http://{address}:{port}" for address in network.lan_addresses()] if lan else []
    if lan:
        os.environ["ENDTIMES_LAN_URL"] = addresses[0] if addresses else f"http://localhost:{port}"
    open_site()

    from endtimes import server

    server.collect_static()
    server.greet(port, addresses, lan=lan)
    server.run(listener)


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


@main.command()
@click.argument("name")
@click.option("--write", is_flag=True, help="Let it change things. Otherwise it can only read.")
def token(name: str, write: bool) -> None:
    """Print a new API token for an account."""
    open_site()

    from endtimes.accounts.models import Token, User

    try:
        account = User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        raise click.ClickException(f"There is no account called {name}.") from None
    click.echo(Token.issue(account, "From the command line", can_write=write))
