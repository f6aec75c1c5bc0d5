"""One member does something costly, over and over, while another table rolls and `/health/` is asked."""

import re
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

import click

from benchmark.cases import next_entry
from benchmark.costly import AT_LEAST, CASES
from benchmark.requests import timed
from benchmark.stage import Stage
from benchmark.table import Caller, Person
from tests.remote import campaign_with
from tests.site import Site

GOAL_MS, GOAL_MIB = 250, 200
PAUSE = 0.02  # between two of the other table's requests


def memory(site, which):
    """In MiB: `VmRSS` now, or `VmHWM` at its peak."""
    return int(re.search(rf"{which}:\s+(\d+)", Path(f"/proc/{site.process.pid}/status").read_text())[1]) / 1024


class OtherTable:
    def __init__(self, site):
        self.site, self.player = site, Person(site, "neighbour")
        sheet = {"campaign": campaign_with(self.player.api), "name": "Bystander"}
        self.campaign, self.character = sheet["campaign"], self.player.api.post("characters/", json=sheet).json()["id"]

    def roll(self, socket):
        """Until it has been answered, and has also come to the open page."""
        self.player.tap(f"/characters/{self.character}/actions/skill-check/", skill="Listen")
        next_entry(socket)

    @contextmanager
    def playing(self):
        """Gives the times of its rolls and of the checks of health, which fill as it plays."""
        done, times, stranger = threading.Event(), ([], []), Caller(self.site.port)

        def repeat(request, times):
            times.append(timed(request))
            while not done.wait(PAUSE):
                times.append(timed(request))

        self.player.pages.connection.close()
        with self.player.watch(self.campaign, "sheet", self.character) as socket, ThreadPoolExecutor() as pool:
            socket.recv(30)
            players = pool.map(repeat, [lambda: self.roll(socket), lambda: stranger("GET", "/health/")], times)
            try:
                yield times
            finally:
                done.set()
            list(players)


def back_to_back(job):
    end, times = perf_counter() + AT_LEAST, []
    while perf_counter() < end:
        times.append(timed(job))
    return median(times)


def measure(site, other, job):
    """On a fresh process, since memory that an earlier case has freed would hide what this one adds."""
    site.kill()
    site.start()
    with other.playing():
        pass
    before = memory(site, "VmRSS")
    Path(f"/proc/{site.process.pid}/clear_refs").write_text("5")  # resets the peak
    for count in 1, 4:
        with other.playing() as (rolls, checks), ThreadPoolExecutor() as pool:
            took = median(pool.map(back_to_back, [job] * count))
        yield took, max(rolls), max(checks), memory(site, "VmHWM") - before


def row(name, alone, four):
    goals = (GOAL_MS, GOAL_MS, GOAL_MIB)
    cells = [
        " / ".join(f"**{figure:.0f}**" if figure > goal else f"{figure:.0f}" for figure in both)
        for goal, *both in zip(goals, alone[1:], four[1:], strict=True)
    ]
    return f"| {name} | {alone[0]:.0f} | {' | '.join(cells)} |"


@click.command()
@click.argument("names", nargs=-1)
@click.option("--events", default=5000, type=click.IntRange(100, 300_000), show_default=True, help="In a long log.")
@click.option("--list", "listing", is_flag=True, help="Only name the cases.")
def main(names, events, listing):
    """Another table, beside each costly thing. With NAMES, only the cases that have one of them in their name."""
    chosen = [name for name in CASES if not names or any(part.lower() in name.lower() for part in names)]
    if not chosen:
        raise click.UsageError("No case has such a name. --list names them.")
    if listing:
        return click.echo("\n".join(chosen))
    with tempfile.TemporaryDirectory() as folder, Site(folder, ENDTIMES_DAILY_BACKUP="off") as site:
        stage, other, missed = Stage(site, events), OtherTable(site), False
        click.echo("| Alone / four at once | It takes, ms | Slowest roll, ms | Slowest `/health/`, ms | Added, MiB |")
        click.echo("|---|--:|--:|--:|--:|")
        for name in chosen:
            try:
                line = row(name, *measure(site, other, CASES[name](stage)))
            except AssertionError as wrong_answer:  # the other cases are still worth having
                line = f"| {name} | **Failed:** {wrong_answer} | | | |"
            click.echo(line)
            missed |= "**" in line
    if missed:
        raise click.ClickException(f"What is in bold has failed, or is over {GOAL_MS} ms or {GOAL_MIB} MiB.")
