"""Running the site."""

import socket
from contextlib import suppress
from importlib.metadata import version

import click
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from uvicorn.supervisors import Multiprocess

from endtimes.accounts import first_account
from endtimes.backups import folders
from endtimes.server import housekeeping
from endtimes.server.installation import command

# Parts of our libraries that no page uses. Hashing and compressing them would take seconds.
UNUSED_STATIC = ["redoc", "ext", "htmax*", "htmx-4*", "htmx-2.js", "swagger-ui-standalone*"]


def collect_static() -> None:
    """Run collectstatic, but only if a static file or a library has changed since the last start."""
    ours = [path for path in settings.STATICFILES_DIRS[0].rglob("*") if path.is_file()]
    libraries = [version(name) for name in ("django-htmx", "drf-spectacular-sidecar")]
    state = repr([libraries, sorted((str(path), path.stat().st_mtime_ns) for path in ours)])
    stamp = settings.DATA / "static.stamp"
    if not (settings.STATIC_ROOT.is_dir() and stamp.exists() and stamp.read_text("utf-8") == state):
        call_command("collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=UNUSED_STATIC)
        stamp.write_text(state, "utf-8")


def greet(port: int, lan_urls: list[str], *, lan: bool) -> None:
    here = settings.PUBLIC_URL or f"http://localhost:{port}"
    kept = f"Postgres, with backups in {folders.OWN.folder}" if settings.POSTGRES else settings.DATA
    click.echo(f"Endtimes is at {here}/ and keeps its data in {kept}")
    if lan_urls:
        import segno  # only when it is needed, to keep the server small

        click.echo(f"\nOn this network: {' or '.join(url + '/' for url in lan_urls)}")
        segno.make(lan_urls[0] + "/", micro=False).terminal(compact=True, border=2)
    elif lan:
        click.echo("This computer is not on a network, so no other device can connect.")
    elif settings.DEBUG:
        click.echo("Only this computer can connect. It restarts when the source changes, and shows tracebacks.")
    elif not settings.PUBLIC_URL:
        click.echo("Only this computer can connect. To let phones join, start it with --lan.")
    if first_account.wanted():
        click.echo(f"\nMake the first account. This link works once:\n{here}{first_account.path()}")
        if backups := folders.everything():
            click.echo(f"\nThe site is empty, but has backups. Stop it and run:\n  {command('restore', backups[0])}")
    click.echo("\nCtrl-C stops it.")


def run(listener: socket.socket, workers: int) -> None:
    connection.close()
    config = uvicorn.Config(
        "endtimes.asgi:application",
        workers=workers,
        timeout_worker_healthcheck=30,  # a busy worker is not a hung one
        lifespan="off",
        log_config=None,  # its errors go through our formatter
        log_level="error",
        access_log=False,  # it would hold invitation links
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
        ws_max_size=1024,  # the sockets only send
        ws_per_message_deflate=False,  # each would keep a compressor of its own
    )
    with suppress(KeyboardInterrupt), housekeeping.running():
        if workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            uvicorn.Server(config).run([listener])
