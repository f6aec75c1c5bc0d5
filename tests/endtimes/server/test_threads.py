import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakValueDictionary

import pytest

from endtimes.server.threads import Pool


@pytest.mark.parametrize(("second_caller", "expected"), [("kim", "write wrote read"), ("ana", "write read wrote")])
def test_a_read_waits_only_for_its_own_callers_write(second_caller, expected):
    happened = []

    def write():
        happened.append("write")
        time.sleep(0.4)
        happened.append("wrote")

    async def both():
        shared = WeakValueDictionary()
        reads, writes = Pool("read", 1, shared_turns=shared), Pool("write", 1, shared_turns=shared)
        writing = asyncio.create_task(writes.run("kim", write))
        while not happened:
            await asyncio.sleep(0.01)
        await reads.run(second_caller, lambda: happened.append("read"))
        await writing

    with ThreadPoolExecutor(1) as apart:  # the browser tests leave an event loop running in this thread
        apart.submit(asyncio.run, both()).result()
    assert happened == expected.split()
