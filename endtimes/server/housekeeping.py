"""Background chores: checking the database, backing it up, indexing, posting to Discord, and deleting expired data."""

import logging
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import click
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, close_old_connections, connections
from django.db.models import F, Sum
from django.utils import timezone
from uvicorn.server import HANDLED_SIGNALS

from campaigns.engine import idempotency
from campaigns.models import Campaign, Import
from campaigns.search import indexing
from campaigns.transfer import leftovers
from endtimes.backups import automatic, drafts, files, folders
from endtimes.discord.couriers import Couriers
from endtimes.server import checkup, memory
from endtimes.server.checkup import Trouble, watch
from endtimes.server.write_lock import give_way, taking_turns

BETWEEN_LOOKS = 1.0  # seconds
BETWEEN_BACKUPS = timedelta(hours=1)
AFTER_A_FAILURE = 60
STANDSTILL = timedelta(minutes=2)  # an import idle this long is dead; a running one is far quicker

logger = logging.getLogger(__name__)


@contextmanager
def running() -> Iterator[None]:
    """Run the chores in threads while the site is served, and make a last backup on exit."""
    housekeeper = Housekeeper()
    # Uvicorn raises the signal again after stopping. Treat each as Ctrl-C, or it would kill us before the last backup.
    for each in HANDLED_SIGNALS:
        signal.signal(each, signal.default_int_handler)
    with ThreadPoolExecutor(1, "housekeeping") as thread, ThreadPoolExecutor(1, "posting") as other:
        if not settings.POSTGRES:
            thread.submit(watch.begin).result()
        keeping = thread.submit(housekeeper.run)
        posting = other.submit(housekeeper.keep_posting)
        try:
            yield
        finally:
            for each in HANDLED_SIGNALS:
                signal.signal(each, signal.SIG_IGN)  # an impatient second Ctrl-C would cost the last backup
            housekeeper.closing.set()
    keeping.result()
    posting.result()


@dataclass
class Chore:
    what: str
    do: Callable[[], object]
    every: float = 0  # seconds
    rest: int = 3  # wait at least this many times its duration between starts, to cap its load
    due: float = 0
    failing: bool = False  # so that a repeated failure is logged only once

    def do_if_due(self) -> None:
        if time.monotonic() >= self.due:
            self.do_now()

    def do_now(self) -> None:
        began = time.monotonic()
        try:
            memory.tidily(self.do)
            pause, self.failing = self.every, False
        except Exception as error:
            watch.hear_of(error)
            if not self.failing:
                expected = isinstance(error, OSError | DatabaseError)  # such as a full disk, or Postgres being away
                logger.error("%s failed: %s", self.what, error, exc_info=not expected)
            pause, self.failing = AFTER_A_FAILURE, True
        self.due = began + max(pause, self.rest * (time.monotonic() - began))


class Housekeeper:
    def __init__(self) -> None:
        self.closing = threading.Event()
        self.started = timezone.now()
        self.sessions_ended: int | None = None
        self.told: Trouble | None = None
        self.chores = [
            Chore("Clearing up", _clear_up, every=3600),
            Chore("Clearing an unfinished import away", self._clear_dead_imports, every=60),
            Chore("Examining the database", watch.examine, every=60, rest=1000),
            Chore("Indexing for search", _index_a_little),
        ]
        if settings.DAILY_BACKUP:
            self.chores += [
                Chore("The backup", self._back_up_after_a_session),
                Chore("The hourly backup", _back_up_hourly, every=3),
                Chore("The copy to the second folder", _copy),
            ]

    def run(self) -> None:
        looking = Chore("Looking for the database and the key", self._tell_of_trouble)
        while not self.closing.wait(BETWEEN_LOOKS):
            close_old_connections()
            looking.do_now()
            for chore in self.chores:
                if not watch.trouble():
                    chore.do_if_due()
        if settings.DAILY_BACKUP:
            Chore("The last backup", _back_up_and_say_so).do_now()
        looking.do_now()
        connections.close_all()

    def keep_posting(self) -> None:
        """In a thread of its own, since a large site's backup takes minutes."""
        couriers = Couriers(self.closing)
        looking = Chore("Looking for what to post to Discord", couriers.send_out)
        while not self.closing.wait(BETWEEN_LOOKS):
            close_old_connections()
            if not watch.trouble():
                looking.do_if_due()
        couriers.wait()
        connections.close_all()

    def _tell_of_trouble(self) -> None:
        told, self.told = self.told, checkup.trouble()
        if self.told and self.told != told:
            # This thread can still read a deleted database, and still knows the key.
            Chore("Saving what is left", _back_up_and_say_so).do_now()
            logger.error(checkup.explanation(self.told))

    def _clear_dead_imports(self) -> None:
        stale = timezone.now() - STANDSTILL
        if not settings.POSTGRES:  # only one process serves SQLite, so imports from before its start are dead
            stale = max(stale, self.started)
        with taking_turns():
            leftovers.clear(Import.objects.filter(touched__lt=stale))

    def _back_up_after_a_session(self) -> None:
        """Back up when a game session ends, and at startup in case the last run was killed."""
        ended = Campaign.objects.aggregate(ended=Sum(F("session") - 1, default=0))["ended"]
        if ended != self.sessions_ended:
            _back_up()
            self.sessions_ended = ended


def _back_up_hourly() -> None:
    """Measures the hour by the wall clock, because the monotonic clock stops while a laptop sleeps."""
    latest = automatic.latest()
    if not latest or abs(timezone.now() - files.made(latest)) >= BETWEEN_BACKUPS:
        _back_up()


def _back_up() -> Path | None:
    """Back up if anything has changed, unless the database is damaged: that would rotate good backups away."""
    if not automatic.is_behind():
        return None
    watch.examine()
    return None if watch.trouble() is Trouble.DAMAGED else automatic.back_up()


def _back_up_and_say_so() -> None:
    if watch.trouble() is not Trouble.DAMAGED and (backup := _back_up()):
        click.echo(f"Backed up to {backup}")
    _copy()


def _copy() -> None:
    automatic.copy_to(folders.second())


def _index_a_little() -> None:
    if campaign := indexing.far_behind().order_by("-pk").first():
        with taking_turns():
            indexing.step(campaign, pause=give_way)


def _clear_up() -> None:
    for folder in settings.DATA, *(each.folder for each in folders.every_folder()):
        drafts.sweep(folder)
    idempotency.forget_old()
    call_command("clearsessions")
