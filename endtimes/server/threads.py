"""Thread pools. Each caller gets at most one thread per pool at a time; its other requests wait on the event loop."""

import asyncio
import re
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from starlette.requests import Request

from endtimes.server import memory, write_lock

T = TypeVar("T")
Turns = WeakValueDictionary[Hashable, asyncio.Lock]  # by caller
LONG_IMPORTS = ("/campaigns/import/", "/journal/import/", "/journal/imports/")  # a whole campaign or vault


class Pool:
    def __init__(self, name: str, size: int, *, shared_turns: Turns | None = None) -> None:
        self.turns: Turns = WeakValueDictionary()
        self.shared_turns = shared_turns
        # LIFO, to use as few threads as possible: each one used keeps its own memory and database connection.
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

            running = asyncio.get_running_loop().run_in_executor(thread, memory.tidily, job)
            kept = taken.pop_all()  # a thread cannot be cancelled, so hold the locks until the job ends
        running.add_done_callback(lambda _: kept.close())
        return await asyncio.shield(running)


async def _acquire_unless_jammed(turn: asyncio.Lock) -> bool:
    """Acquire `turn`, or return False if writes are stuck on the database lock: a read need not wait for those."""
    if not turn.locked():
        return await turn.acquire()
    while not write_lock.is_jammed():
        with suppress(TimeoutError):
            async with asyncio.timeout(write_lock.JAMMED_AFTER):
                return await turn.acquire()
    return False


# Threads share the GIL. On SQLite, a caller's read running beside their own write would double how long that write
# holds the database-wide lock, so the two take turns. Postgres locks only the one campaign.
_READ_OR_WRITE: Turns | None = None if settings.POSTGRES else WeakValueDictionary()

# Separate pools, so that reads go on while writes wait for the lock, and an upload does not delay its sender's rolls.
READS = Pool("read", 4, shared_turns=_READ_OR_WRITE)
WRITES = Pool("write", 4, shared_turns=_READ_OR_WRITE)
UPLOADS = Pool("upload", 3)
# Likewise, so that whoever waits for one of these can still open pages, and ask how far it has come.
DOWNLOADS = Pool("download", 2)
LONG_DOWNLOAD = re.compile(r".*/(campaigns/\d+/(export/|journal\.zip|log\.csv)|site/backup/)")


def pool_for(request: Request) -> Pool:
    path = request.scope["path"]
    if LONG_DOWNLOAD.fullmatch(path):
        return DOWNLOADS
    if request.method in ("GET", "HEAD"):
        return READS
    if path.endswith(("/import/", "/imports/")):  # that of characters is one short write
        return UPLOADS if path.endswith(LONG_IMPORTS) else WRITES
    return UPLOADS if request.headers.get("content-type", "").startswith("multipart/") else WRITES
