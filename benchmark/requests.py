"""Times each case on a real server, in units of a bare Django view that is timed in between."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from statistics import median
from time import perf_counter

import click

from benchmark.cases import CASES
from benchmark.table import Caller, Table
from benchmark.vault import five_hundred_files
from tests.remote import campaign_with
from tests.site import Site, free_port, wait_for
from tests.weighing import cold_weights

WARM_UP = 5


@contextmanager
def bare_view():
    port = free_port()
    process = subprocess.Popen([sys.executable, "-m", "benchmark.bare", str(port)])
    try:
        wait_for(f"http://127.0.0.1:{port}/", process)
        caller = Caller(port)
        yield lambda: caller("GET", "/")
    finally:
        process.terminate()


def timed(job):
    start = perf_counter()
    job()
    return 1000 * (perf_counter() - start)


def measure(stage, table, bare, rounds):
    times, units = [], []
    for _ in range(WARM_UP + rounds):
        with stage(table) as job:
            units.append(timed(bare))
            times.append(timed(job))
    return median(times[WARM_UP:]), median(units[WARM_UP:])


def memory(site):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(site.process.pid)])) / 1024


def move(table):
    """Once, since it makes a second campaign as large as the first."""
    api, found = table.keeper.api, []
    out = timed(lambda: found.append(api.get(f"campaigns/{table.id}/export/", timeout=600).content))
    headers = {"Content-Type": "application/json"}
    back = timed(lambda: found.append(api.post("campaigns/import/", content=found[0], headers=headers, timeout=600)))
    assert found[1].is_success, found[1].text
    size = f"{table.seq(table.id):,} events and {len(found[0]) / 1e6:.1f} MB"
    return f"The campaign, {size}: exported in {out / 1000:.2f} s, imported in {back / 1000:.2f} s."


def vault(table):
    """Once, and into a campaign of its own."""
    api, files = table.keeper.api, {"file": ("vault.zip", five_hundred_files())}
    path = f"campaigns/{campaign_with(api)}/journal"
    send = partial(api.post, f"{path}/imports/", files=files, timeout=600)
    first, again = (timed(lambda: send().raise_for_status()) for _ in range(2))
    out = timed(lambda: api.get(f"{path}.zip", timeout=600).raise_for_status())
    times = f"imported in {first / 1000:.1f} s, again in {again / 1000:.1f} s, exported in {out / 1000:.1f} s"
    return f"A vault of 500 files: {times}. The goal for its import is 5 s."


@click.command()
@click.option("--rounds", default=100, type=click.IntRange(1, 10_000), show_default=True)
@click.option("--npcs", default=6, type=click.IntRange(6, 5000), show_default=True)
@click.option("--events", default=200, type=click.IntRange(0, 1_000_000), show_default=True)
@click.option("--entries", default=20, type=click.IntRange(2, 10_000), show_default=True)
@click.option("--only", default="", help="Only the cases with this in their name.")
def main(rounds, npcs, events, entries, only):
    """Each page, action and endpoint."""
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, bare_view() as bare:
        site.stop()
        start = timed(site.start)
        table, in_play = Table(site, npcs, events, entries), 0
        click.echo("| Median | ms | Unit, ms | Units | Goal |\n|---|--:|--:|--:|--:|")
        for name, (goal, stage) in CASES.items():
            if only.lower() in name.lower():
                for person in table.keeper, table.player, table.other:
                    person.pages.connection.close()  # the server drops a connection that has idled
                    person.rest.connection.close()
                time, unit = measure(stage, table, bare, rounds)
                click.echo(f"| {name} | {time:.1f} | {unit:.2f} | {time / unit:.1f} | {goal} |")
                in_play = memory(site) if name == "A character as JSON" else in_play
        in_the_end = memory(site)
        weight = sum(cold_weights(site.signed_in("ana"), table.hero).values()) / 1000
        click.echo(f"\nA sheet on a cold cache: {weight:.1f} kB. Start: {start / 1000:.1f} s.")
        click.echo(f"Memory: {in_play:.0f} MiB after the first six rows, {in_the_end:.0f} MiB after all.")
        if only.lower() in "a vault":
            click.echo(vault(table))
        if not only:
            click.echo(move(table))
