"""Times each case on a real server, in units of a bare Django view that is timed in between."""

import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from statistics import median
from time import perf_counter
from urllib.parse import urljoin

import click

from benchmark.cases import CASES
from benchmark.table import Caller, Table
from tests.site import Site, free_port, wait_for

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


def cold_sheet(site, table):
    """Bytes on the wire for a sheet and all that it loads. It has no accented letters, so those fonts stay behind."""
    browser = site.signed_in("ana")
    paths, total = [table.hero], 0
    for path in paths:
        answer = browser.get(path, headers={"Accept-Encoding": "gzip"})
        total += answer.num_bytes_downloaded
        links = re.findall(r'"(/static/[^"]+)"|url\("([^"]+)"\)', answer.text)
        paths += [urljoin(path, "".join(link)) for link in links if "accents" not in "".join(link)]
    return total


@click.command()
@click.option("--rounds", default=100, type=click.IntRange(1, 10_000), show_default=True)
@click.option("--npcs", default=6, type=click.IntRange(0, 5000), show_default=True)
@click.option("--events", default=200, type=click.IntRange(0, 1_000_000), show_default=True)
@click.option("--only", default="", help="Only the cases with this in their name.")
def main(rounds, npcs, events, only):
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, bare_view() as bare:
        site.stop()
        start = timed(site.start)
        table = Table(site, npcs, events)
        click.echo("| Median | ms | Unit, ms | Units | Goal |\n|---|--:|--:|--:|--:|")
        for name, (goal, stage) in CASES.items():
            if only.lower() in name.lower():
                for person in table.keeper, table.player, table.other:
                    person.pages.connection.close()  # the server drops a connection that has idled
                    person.rest.connection.close()
                time, unit = measure(stage, table, bare, rounds)
                click.echo(f"| {name} | {time:.1f} | {unit:.2f} | {time / unit:.1f} | {goal} |")
        memory = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(site.process.pid)])) / 1024
        weight = cold_sheet(site, table) / 1000
        click.echo(
            f"\nA sheet on a cold cache: {weight:.0f} kB. Memory: {memory:.0f} MiB. Start: {start / 1000:.1f} s."
        )


main()
