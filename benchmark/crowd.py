"""A club's evening: many tables with their pages open, and rolls arriving at a steady rate."""

import asyncio
import json
import re
import resource
import secrets
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice
from queue import SimpleQueue
from random import Random
from statistics import quantiles
from time import perf_counter

import click
from websockets.asyncio.client import connect

from benchmark.requests import memory
from benchmark.table import Caller, Person, full_sheet
from tests.postgres import Postgres
from tests.site import Site

PLAYERS = 6
EVENT = re.compile(r'id="event-(\d+)"')


def seat_everyone(keeper, players, tables):
    """Gives each page that could be open: its campaign, who has it open, and its character or else 0."""
    chance, pages = Random(1), []
    for _ in range(tables):
        campaign = keeper.api.post("campaigns/", json={"name": "Busy"}).json()["id"]
        code = keeper.api.post(f"campaigns/{campaign}/invites/").json()["code"]
        pages.append([(campaign, keeper, 0)])
        for player in players:
            player.api.post(f"invites/{code}/accept/")
            sheet = {"campaign": campaign, **full_sheet(chance, "Investigator")}
            pages[-1].append((campaign, player, player.api.post("characters/", json=sheet).json()["id"]))
    return [page for seats in zip(*pages, strict=True) for page in seats]


class Evening:
    def __init__(self, site, pages):
        self.site, self.pages = site, pages
        self.heard, self.rolled, self.errors = defaultdict(list), {}, []
        self.callers = SimpleQueue()

    async def watch(self, campaign, person, character):
        page = f"sheet&subject={character}" if character else "table"
        address = f"ws://127.0.0.1:{self.site.port}/campaigns/{campaign}/live/?page={page}&after=0"
        socket = await connect(
            address, origin=self.site.direct, additional_headers=person.cookie, proxy=None, max_size=None
        )
        await socket.recv()
        return asyncio.create_task(self.listen(socket))

    async def listen(self, socket):
        async for message in socket:
            now = perf_counter()
            for entry in json.loads(message).get("entries", []):
                self.heard[EVENT.search(entry)[1]].append(now)

    def roll(self, due, campaign, person, character):
        """Timed from when it was due, so that a server which falls behind is not excused."""
        caller = Caller(self.site.port) if self.callers.empty() else self.callers.get()
        headers = person.pages.headers | {"Accept-Encoding": "identity", "Idempotency-Key": secrets.token_hex()}
        headers |= {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        try:
            answer = caller("POST", f"/characters/{character}/actions/skill-check/", b"skill=Climb", **headers)
        except Exception as error:
            return self.errors.append(error)
        self.rolled[EVENT.search(answer.decode())[1]] = due, campaign
        self.callers.put(caller)

    async def play(self, rate, seconds):
        listeners = [await self.watch(*page) for page in self.pages]
        chance, sheets = Random(2), [page for page in self.pages if page[2]]
        with ThreadPoolExecutor(16) as threads:
            start = perf_counter()
            for count in range(rate * seconds):
                await asyncio.sleep((due := start + count / rate) - perf_counter())
                threads.submit(self.roll, due, *chance.choice(sheets))
            await asyncio.to_thread(threads.shutdown)
        await asyncio.sleep(2)
        self.errors += [listener for listener in listeners if listener.done()]

    def report(self):
        open_at = defaultdict(int)
        for campaign, *_ in self.pages:
            open_at[campaign] += 1
        missed = sum(open_at[campaign] - len(self.heard[event]) for event, (_, campaign) in self.rolled.items())
        delays = quantiles(
            [1000 * (at - due) for key, (due, _) in self.rolled.items() for at in self.heard[key]], n=100
        )
        return (
            f"{len(self.rolled)} rolls, {len(self.errors)} errors, {missed} missed. "
            f"Delivered in {delays[49]:.0f} ms at the median, {delays[94]:.0f} at 95%, {delays[98]:.0f} at 99%."
        )


@click.command()
@click.option("--tables", default=150, type=click.IntRange(1, 1000), show_default=True)
@click.option("--sockets", default=1000, type=click.IntRange(1, 5000), show_default=True)
@click.option("--rate", default=50, type=click.IntRange(1, 500), show_default=True, help="Rolls a second.")
@click.option("--seconds", default=60, type=click.IntRange(1, 600), show_default=True)
@click.option("--workers", default=0, type=click.IntRange(0, 16), help="Serve from Postgres, with this many.")
def main(tables, sockets, rate, seconds, workers):
    """Many tables at once."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2**16), most))
    with ExitStack() as stack:
        env = {"DATABASE_URL": stack.enter_context(Postgres(durable=True)).create()} if workers else {}
        site = Site(stack.enter_context(tempfile.TemporaryDirectory()), **env)
        stack.push(site.start("--workers", str(workers or 1)))
        keeper, *players = (Person(site, f"person{number}") for number in range(1 + PLAYERS))
        evening = Evening(site, list(islice(cycle(seat_everyone(keeper, players, tables)), sockets)))
        asyncio.run(evening.play(rate, seconds))
        click.echo(evening.report() + ("" if workers else f" Memory: {memory(site):.0f} MiB."))
