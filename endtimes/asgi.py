"""Sockets are served on the event loop. All else is WSGI in threads, which is quicker than Django's ASGI path."""

import gc
import sys
from importlib import import_module
from io import BytesIO

import django
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from endtimes.server import memory

# Switch threads sooner than the default 5 ms, so that rendering a sheet does not delay a finished response.
sys.setswitchinterval(0.0005)

django.setup(set_prefix=False)

from endtimes.server import bodies, callers, relay, roll_call, sockets  # noqa: E402  (they need Django set up)
from endtimes.server.exchange import Exchange  # noqa: E402
from endtimes.web import errors  # noqa: E402

import_module(settings.ROOT_URLCONF)
memory.share_one_heap()
memory.give_back()
gc.freeze()  # all that is loaded by now stays for good, and the collector need not walk it again
gc.set_threshold(5000)

if settings.POSTGRES:
    relay.start()
    roll_call.start()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        return await sockets.router(scope, receive, send)
    request = Request(scope, receive)
    try:
        async with bodies.taken_in(request) as body:
            await Exchange(request, await callers.identify(request), body).serve(send)
    except HTTPException as refusal:
        answer = errors.refused_early(ASGIRequest(scope, BytesIO()), refusal.status_code, refusal.detail)
        await Response(answer.content, answer.status_code, answer.headers)(scope, receive, send)
    except ClientDisconnect:
        pass
