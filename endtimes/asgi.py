"""Sockets are served on the event loop. All else is WSGI in a small pool, which is quicker than Django's ASGI path."""

import gc
import sys
from importlib import import_module
from io import BytesIO
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.wsgi import get_wsgi_application
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

THREADS = 4

# A thread that is drawing a sheet would otherwise keep a finished answer waiting for 5 ms.
sys.setswitchinterval(0.0005)

wsgi: Any = get_wsgi_application()
# The queue has room for the largest static file, so that a stalled download does not keep its thread.
pages: Any = WSGIMiddleware(wsgi, workers=THREADS, send_queue_size=512)

from endtimes import bodies, relay, sockets  # noqa: E402  (they need Django set up)
from endtimes.web import errors  # noqa: E402

import_module(settings.ROOT_URLCONF)
gc.collect()
gc.freeze()  # all that is loaded by now stays for good, and the collector need not walk it again
gc.set_threshold(5000)

if settings.POSTGRES:
    relay.start()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        return await sockets.router(scope, receive, send)
    try:
        async with bodies.taken_in(scope, receive) as replay:
            await pages(scope, replay, send)
    except HTTPException as refusal:
        answer = errors.problem(ASGIRequest(scope, BytesIO()), refusal.status_code, refusal.detail)
        await Response(answer.content, answer.status_code, answer.headers)(scope, receive, send)
    except ClientDisconnect:
        pass
