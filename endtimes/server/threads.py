"""Sharing out the threads. One caller has at most one of each kind, and waits for it on the event loop."""

import asyncio
import gc
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.requests import Request

T = TypeVar("T")
COSTLY = 0.05  # seconds of the processor


class Pool:
    def __init__(self, name: str, size: int) -> None:
        self.turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        # The last to finish is the next to work: each thread that is used keeps memory and a connection of its own.
        self.idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(size):
            self.idle.put_nowait(ThreadPoolExecutor(1, name))

    async def run(self, caller: Hashable, job: Callable[[], T]) -> T:
        turn = self.turns.setdefault(caller, asyncio.Lock())
        await turn.acquire()
        try:
            thread = await self.idle.get()
        except asyncio.CancelledError:
            turn.release()
            raise

        def finish(_: object) -> None:
            self.idle.put_nowait(thread)
            turn.release()

        running = asyncio.get_running_loop().run_in_executor(thread, _tidily, job)
        running.add_done_callback(finish)
        return await asyncio.shield(running)  # a thread cannot be cancelled, so its turn lasts until it is done


def _tidily(job: Callable[[], T]) -> T:
    """Rows refer to each other in cycles, so what several costly requests have read would pile up in memory."""
    began = time.thread_time()
    try:
        return job()
    finally:
        if time.thread_time() - began > COSTLY:
            gc.collect()


# Apart, so that reads go on while writes wait for the lock, and an import does not hold up its own keeper's rolls.
READS, WRITES, UPLOADS = Pool("read", 4), Pool("write", 4), Pool("upload", 3)


def pool_for(request: Request) -> Pool:
    if request.method in ("GET", "HEAD"):
        return READS
    has_files = request.headers.get("content-type", "").startswith("multipart/")
    return UPLOADS if has_files or request.scope["path"].endswith(("/import/", "/imports/")) else WRITES
