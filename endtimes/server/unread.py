"""Limits the memory held, per caller, for responses that the client has not read yet."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

MOST = 64 * 2**20  # bytes for one caller

_held: defaultdict[Hashable, dict[asyncio.Timeout, int]] = defaultdict(dict)  # oldest first


class CutOff(Exception):
    """The response was dropped because its caller has too many other unread responses."""


@asynccontextmanager
async def holding(caller: Hashable, size: int) -> AsyncIterator[None]:
    """Count `size` bytes against the caller while sending. Over the limit, their oldest responses are cut off."""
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
