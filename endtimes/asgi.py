"""Sockets are served on the event loop. All else is WSGI in a small pool, which is quicker than Django's ASGI path."""

import sys
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse
from starlette.routing import Router, WebSocketRoute
from starlette.types import Receive, Scope, Send

THREADS = 4

# A thread that is drawing a sheet would otherwise keep a finished answer waiting for 5 ms.
sys.setswitchinterval(0.0005)

wsgi: Any = get_wsgi_application()
# The queue has room for the largest static file, so that a stalled download does not keep its thread.
pages: Any = WSGIMiddleware(wsgi, workers=THREADS, send_queue_size=512)

from endtimes import bodies, relay, sockets  # noqa: E402  (they need Django set up)

if settings.POSTGRES:
    relay.start()

live = Router(
    [
        WebSocketRoute("/campaigns/{campaign:int}/live/", sockets.page_socket),
        WebSocketRoute("/api/v1/campaigns/{campaign:int}/stream/", sockets.api_socket),
    ]
)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        return await live(scope, receive, send)
    try:
        async with bodies.taken_in(scope, receive) as replay:
            await pages(scope, replay, send)
    except HTTPException as refusal:
        await JSONResponse({"detail": refusal.detail}, refusal.status_code)(scope, receive, send)
    except ClientDisconnect:
        pass
