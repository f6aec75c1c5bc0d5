"""One request, from the event loop to Django and back.

A thread makes the answer a portion at a time, and the next only when the client has taken the last. So a slow reader
holds no thread. A streamed answer may therefore go on in another thread, and must keep no cursor open between pieces.
"""

import asyncio
import sys
from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import IO, Any

from django.core.wsgi import get_wsgi_application
from rest_framework.response import Response
from starlette.requests import Request
from starlette.types import Message, Scope, Send

from endtimes.server import memory, threads, unread
from endtimes.server.write_lock import Abandoned, taking_turns

PORTION = 2**18  # bytes of a response generated per turn in a thread, unless a single chunk is larger
SLICE = 2**16  # bytes passed to the socket at once
BEHIND_A_STREAM = 4 * 2**20  # estimated bytes that an unfinished streaming response keeps in memory
LARGE_BODY = 2**18
GRACE = 0.1  # seconds before watching for a disconnect, so that a save sent by a closing tab still runs

wsgi: Any = get_wsgi_application()


class Exchange:
    watching: asyncio.TimerHandle | asyncio.Task[None]  # most requests are over before they need a task

    def __init__(self, request: Request, caller: Hashable, body: IO[bytes]) -> None:
        self.request, self.caller, self.body = request, caller, body
        self.pool = threads.pool_for(request)
        self.gone = False
        self.head: Message = {}
        self.response: Any = None  # None once the whole body has been generated
        self.pieces: Iterator[bytes] = iter(())

    async def serve(self, send: Send) -> None:
        self.watching = asyncio.get_running_loop().call_later(GRACE, self._start_watching)
        try:
            with suppress(Abandoned, unread.CutOff):
                portion = await self.pool.run(self.caller, self._begin)
                await send(self.head)
                if self.response is None and len(portion) <= SLICE:
                    return await send({"type": "http.response.body", "body": portion})
                async with unread.holding(self.caller, len(portion) + BEHIND_A_STREAM * (self.response is not None)):
                    while self.response is not None:
                        await _send_slices(send, portion)
                        portion = await self.pool.run(self.caller, self._make_portion)
                    await _send_slices(send, portion)
                    await send({"type": "http.response.body"})
        finally:
            self.watching.cancel()
            if self.response is not None:
                await self.pool.run(self.caller, self._close)

    def _start_watching(self) -> None:
        self.watching = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass
        self.gone = True

    # The rest runs in a thread.

    def _begin(self) -> bytes:
        if self.gone:
            raise Abandoned
        goes_on = self.request.scope["path"].endswith(threads.LONG_IMPORTS)  # its sender may leave, and ask later
        with taking_turns(lambda: self.gone and not goes_on):
            self.response = wsgi(_environ(self.request.scope, self.body), self._start_response)
        if self.body.tell() > LARGE_BODY:
            memory.give_back()  # an exception holds the body in a reference cycle, and gc counts objects, not bytes
        self.pieces = iter(self.response)
        return self._make_portion()

    def _start_response(self, status: str, headers: list[tuple[str, str]]) -> None:
        encoded = [(name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
        self.head = {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}

    def _make_portion(self) -> bytes:
        made, size = [], 0
        for piece in self.pieces:
            if self.gone:
                raise Abandoned
            made.append(piece)
            size += len(piece)
            if size >= PORTION and self.response.streaming:
                break
        else:
            self._close()
        return b"".join(made)

    def _close(self) -> None:
        response, self.response, self.pieces = self.response, None, iter(())
        if response is not None:
            response.close()
        if isinstance(response, Response):  # it is in a cycle with its view, and would hold these until a collection
            response.data, response.content = None, b""


async def _send_slices(send: Send, portion: bytes) -> None:
    """Send in slices: the socket buffers whatever it is given, and `unread` does not count that memory."""
    for start in range(0, len(portion), SLICE):
        await send({"type": "http.response.body", "body": portion[start : start + SLICE], "more_body": True})


def _environ(scope: Scope, body: IO[bytes]) -> dict[str, Any]:
    """Build the WSGI environ (PEP 3333) from an ASGI scope."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + separator + text if key in environ else text
    return environ
