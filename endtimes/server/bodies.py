"""A request's body is taken in on the event loop. In a thread, a stalled upload would keep others waiting."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request

from endtimes.server.threads import LONG_IMPORTS
from endtimes.web.errors import DISK_FULL

PATIENCE = 60  # seconds to wait for the next chunk of the body
IN_MEMORY = 2**16  # bytes; a larger body goes to disk, since many requests may be queued


@asynccontextmanager
async def taken_in(request: Request) -> AsyncIterator[IO[bytes]]:
    headers = MutableHeaders(scope=request.scope)
    with SpooledTemporaryFile(IN_MEMORY) as body:
        if "content-length" in headers or "transfer-encoding" in headers:
            is_large = request.scope["path"].endswith(LONG_IMPORTS)
            most = settings.LARGEST_CAMPAIGN if is_large else settings.LARGEST_UPLOAD
            _check(int(headers.get("content-length", 0)), most)
            await _fill(body, request.stream(), most)
            headers["content-length"] = str(body.tell())  # Django would read a chunked body as empty
            body.seek(0)
        yield body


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
