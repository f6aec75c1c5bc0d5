"""The memory that is held for answers which their clients have not taken yet."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

MOST = 64 * 2**20  # bytes for one caller

_held: defaultdict[Hashable, dict[asyncio.Timeout, int]] = defaultdict(dict)  # oldest first


class CutOff(Exception):
    """Its caller has asked for too much else without reading it."""


@asynccontextmanager
async def holding(caller: Hashable, size: int) -> AsyncIterator[None]:
    """While `size` bytes are being sent. To make room, the caller's answers that have waited longest are cut off."""
    theirs = _held[caller]
    while theirs and sum(theirs.values()) + size > MOST:
        oldest = next(iter(theirs))
        del theirs[oldest]
        oldest.reschedule(0)
    try:
        async with asyncio.timeout(None) as deadline:
            theirs[deadline] = size
            yield
    except TimeoutError:
        raise CutOff from None
    finally:
        theirs.pop(deadline, None)
        if not _held[caller]:
            del _held[caller]
