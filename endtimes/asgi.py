"""Sockets are served on the event loop. All else is WSGI in a small pool, which is quicker than Django's ASGI path."""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.routing import Router, WebSocketRoute
from starlette.types import Receive, Scope, Send

THREADS = 4

wsgi: Any = get_wsgi_application()
pages: Any = WSGIMiddleware(wsgi, workers=THREADS)

from endtimes import sockets  # noqa: E402  (it needs Django set up)

live = Router(
    [
        WebSocketRoute("/campaigns/{campaign:int}/live/", sockets.page_socket),
        WebSocketRoute("/api/v1/campaigns/{campaign:int}/stream/", sockets.api_socket),
    ]
)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        return await live(scope, receive, send)
    headers = Headers(scope=scope)
    if int(headers.get("content-length", 0)) > settings.LARGEST_UPLOAD:
        app = JSONResponse({"detail": f"A request holds at most {settings.LARGEST_UPLOAD // 2**20} MB."}, 413)
    elif "transfer-encoding" in headers:
        # Django would read such a body as empty.
        app = JSONResponse({"detail": "Send the body with a Content-Length."}, 411)
    else:
        app = pages
    await app(scope, receive, send)
