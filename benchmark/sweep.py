"""Times every route and action that the tests know, so that none is slow unseen."""

import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager

import click
import django
from django.test.utils import setup_test_environment

from benchmark.requests import bare_view, measure
from benchmark.table import Caller
from tests.site import Site


@contextmanager
def rewinding(site):
    """Gives a function that puts the server's database back as it is now."""
    with closing(sqlite3.connect(site.data / "endtimes.sqlite3")) as live, closing(sqlite3.connect(":memory:")) as kept:
        live.backup(kept)
        yield lambda: kept.backup(live)


def timings(site, bare, rounds):
    from benchmark.everything import SCENES  # it needs Django to be set up

    for gather, scenes in SCENES:
        with rewinding(site) as clear:
            table = gather()
            with rewinding(site) as next_scene:
                for scene in scenes:
                    requests = scene(table)
                    with rewinding(site) as again:
                        for name, request in requests:
                            yield name, *measure(sending(request, again), site, bare, rounds)
                    next_scene()
            clear()


def sending(request, again):
    @contextmanager
    def stage(site):
        caller = Caller(site.port, request.headers, below=400)
        with closing(caller.connection):
            caller.connection.connect()
            yield lambda: caller(request.method, request.path, request.body)
        again()

    return stage


@click.command()
@click.option("--rounds", default=5, type=click.IntRange(1, 100), show_default=True)
def main(rounds):
    """Every route and action, slowest first."""
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, bare_view() as bare:
        # The tests' examples set each scene from this process, in the server's database.
        os.environ.update(site.env, DJANGO_SETTINGS_MODULE="endtimes.settings")
        django.setup()
        setup_test_environment()
        rows = sorted(((time / unit, time, name) for name, time, unit in timings(site, bare, rounds)), reverse=True)
    click.echo("| Median | ms | Units |\n|---|--:|--:|")
    for units, time, name in rows:
        click.echo(f"| {name} | {time:.1f} | {units:.1f} |")
