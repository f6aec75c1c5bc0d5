"""Sharing out the threads. One caller has at most one of each kind, and waits for it on the event loop."""

import asyncio
import gc
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from starlette.requests import Request

from endtimes.server import write_lock

T = TypeVar("T")
Turns = WeakValueDictionary[Hashable, asyncio.Lock]  # by caller
COSTLY = 0.05  # seconds of the processor


class Pool:
    def __init__(self, name: str, size: int, *, shared_turns: Turns | None = None) -> None:
        self.turns: Turns = WeakValueDictionary()
        self.shared_turns = shared_turns
        # The last to finish is the next to work: each thread that is used keeps memory and a connection of its own.
        self.idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(size):
            self.idle.put_nowait(ThreadPoolExecutor(1, name))

    async def run(self, caller: Hashable, job: Callable[[], T]) -> T:
        with ExitStack() as taken:
            turn = self.turns.setdefault(caller, asyncio.Lock())
            await turn.acquire()
            taken.callback(turn.release)
            if self.shared_turns is not None:
                shared = self.shared_turns.setdefault(caller, asyncio.Lock())
                if await _acquire_unless_jammed(shared):
                    taken.callback(shared.release)
            thread = await self.idle.get()
            taken.callback(self.idle.put_nowait, thread)

            running = asyncio.get_running_loop().run_in_executor(thread, _tidily, job)
            kept = taken.pop_all()  # a thread cannot be cancelled, so its turn lasts until it is done
        running.add_done_callback(lambda _: kept.close())
        return await asyncio.shield(running)


async def _acquire_unless_jammed(turn: asyncio.Lock) -> bool:
    """A write that cannot get the database's lock uses no processor, so a read has no reason to wait for it."""
    if not turn.locked():
        return await turn.acquire()
    while not write_lock.is_jammed():
        with suppress(TimeoutError):
            async with asyncio.timeout(write_lock.JAMMED_AFTER):
                return await turn.acquire()
    return False


def _tidily(job: Callable[[], T]) -> T:
    """Rows refer to each other in cycles, so what several costly requests have read would pile up in memory."""
    began = time.thread_time()
    try:
        return job()
    finally:
        if time.thread_time() - began > COSTLY:
            gc.collect()


# Threads share one interpreter. On SQLite, a caller's read beside their own write would double the time for which
# the write keeps every other table from the lock, so the two take turns. Postgres locks only the one campaign.
_READ_OR_WRITE: Turns | None = None if settings.POSTGRES else WeakValueDictionary()

# Apart, so that reads go on while writes wait for the lock, and an upload does not hold up its own sender's rolls.
READS = Pool("read", 4, shared_turns=_READ_OR_WRITE)
WRITES = Pool("write", 4, shared_turns=_READ_OR_WRITE)
UPLOADS = Pool("upload", 3)


def pool_for(request: Request) -> Pool:
    if request.method in ("GET", "HEAD"):
        return READS
    path = request.scope["path"]
    if path.endswith(("/import/", "/imports/")):  # characters come in as one event, and a campaign in short steps
        return UPLOADS if path.endswith("/campaigns/import/") else WRITES
    return UPLOADS if request.headers.get("content-type", "").startswith("multipart/") else WRITES
