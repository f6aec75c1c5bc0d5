"""A request's body is taken in on the event loop. In the pool, four stalled uploads would stop the whole site."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message, Receive, Scope

from endtimes.web.errors import DISK_FULL

PATIENCE = 60  # seconds between two pieces
PIECE = 2**16


@asynccontextmanager
async def taken_in(scope: Scope, receive: Receive) -> AsyncIterator[Receive]:
    """Gives a `receive` that never waits."""
    headers = MutableHeaders(scope=scope)
    if "content-length" not in headers and "transfer-encoding" not in headers:
        yield receive
        return
    most = settings.LARGEST_CAMPAIGN if scope["path"].endswith("/campaigns/import/") else settings.LARGEST_UPLOAD
    _check(int(headers.get("content-length", 0)), most)
    with SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
        await _fill(body, Request(scope, receive).stream(), most)
        size = body.tell()
        headers["content-length"] = str(size)  # Django would read a chunked body as empty
        body.seek(0)

        async def replay() -> Message:
            return {"type": "http.request", "body": body.read(PIECE), "more_body": body.tell() < size}

        yield replay


async def _fill(body: IO[bytes], pieces: AsyncIterator[bytes], most: int) -> None:
    try:
        async with asyncio.timeout(PATIENCE) as deadline:
            async for piece in pieces:
                _check(body.tell() + len(piece), most)
                body.write(piece)
                deadline.reschedule(asyncio.get_running_loop().time() + PATIENCE)
    except TimeoutError:
        raise HTTPException(408, "The rest of the request did not come.") from None
    except OSError:
        raise HTTPException(507, DISK_FULL) from None


def _check(size: int, most: int) -> None:
    if size > most:
        raise HTTPException(413, f"A request holds at most {most // 2**20} MiB.")
