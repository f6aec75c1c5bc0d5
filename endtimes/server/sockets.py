"""One feed in three encodings: JSON for API clients, and HTML for pages and for screens. A socket only sends."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import msgspec
from django.conf import settings
from django.contrib import auth
from django.db import OperationalError
from django.http import HttpRequest
from django.utils.module_loading import import_string
from rest_framework.exceptions import APIException, NotAuthenticated, NotFound, Throttled
from starlette.datastructures import QueryParams
from starlette.responses import JSONResponse
from starlette.routing import Router, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from campaigns.live.listeners import Listener, hub
from campaigns.live.news import BATCH, News
from campaigns.log import log_entries
from campaigns.log.log_reading import Filter
from campaigns.members import screens
from campaigns.visibility.onlooker import onlooker
from campaigns.visibility.viewer import Viewer
from endtimes.accounts import rate
from endtimes.accounts.models import Token
from endtimes.api.access import token_in
from endtimes.common.queries import log_filter, whole_number
from endtimes.web.character import breaks
from endtimes.web.errors import NO_DATABASE
from endtimes.web.live_pages import PAGES, PageUpdater
from endtimes.web.table import passed_notes
from endtimes.web.table.screen import ScreenUpdater
from sheets.fields import Json

DISMISSED = 4403
TRY_LATER = 1013
HEARTBEAT = 20  # seconds; a page cannot see the protocol's own pings
MOST_SOCKETS = 100
MOST_SCREENS = 20  # sockets, for all of a campaign's links together
SHOW_PRESENCE = ("table", "people")

SessionStore = import_string(f"{settings.SESSION_ENGINE}.SessionStore")


@dataclass(frozen=True)
class AsJson:
    """The feed's encoding for an API client: what the list of events gives for the same query string."""

    query_string: str

    def selection(self, viewer: Viewer) -> tuple[Viewer, Filter]:
        query = QueryParams(self.query_string)
        reader = viewer.through(query.get("as"))
        return reader, log_filter(reader, query)

    def __call__(self, viewer: Viewer, news: News) -> list[str] | None:
        """None once `as` no longer holds: that member has left, or the caller is no longer a keeper."""
        try:
            reader, only = self.selection(viewer)
        except APIException:
            return None
        entries = [entry for entry in log_entries.entries(reader, news.events) if only.matches(reader, entry)]
        return [msgspec.json.encode(entry.json(news.changes[entry.event.pk])).decode() for entry in entries]

    def is_heavy(self, news: News) -> bool:
        return False


async def api_socket(socket: WebSocket) -> None:
    def admit() -> Listener:
        token = token_in(socket.headers.get("authorization", ""))
        if not token:
            raise NotAuthenticated
        rate.count_request(token.user_id)
        viewer = Viewer.of(token.user_id, pk=socket.path_params["campaign"])
        after = min(whole_number(socket.query_params, "after", viewer.campaign.seq), viewer.campaign.seq)
        encoding = AsJson(socket.url.remove_query_params("after").query)
        reader, only = encoding.selection(viewer)
        if only.character:
            reader.seat(only.character)  # a 404, as in the list
        return Listener(viewer.member, after, encoding, lambda: Token.objects.filter(pk=token.pk).exists())

    async def send() -> None:
        while (messages := await hub.next(listener)) is not None:
            for message in messages:
                await socket.send_text(message)
        listener.dismissed.set()

    try:
        listener = await hub.in_thread(admit)
        _require_room(listener)
    except APIException as refusal:
        return await socket.send_denial_response(JSONResponse({"detail": refusal.detail}, refusal.status_code))
    except OperationalError:
        return await socket.send_denial_response(JSONResponse({"detail": NO_DATABASE}, 503))
    await socket.accept()
    await follow(socket, listener, send)


async def page_socket(socket: WebSocket) -> None:
    def whose() -> Any:
        request = HttpRequest()
        request.session = SessionStore(socket.cookies.get(settings.SESSION_COOKIE_NAME))
        return auth.get_user(request)

    def admit() -> tuple[Listener, bool, str | None, list[Json]]:
        user, query = whose(), socket.query_params
        if not user.is_authenticated or query.get("page") not in PAGES:
            raise NotFound
        rate.count_request(user.pk)
        viewer = Viewer.of(user, pk=socket.path_params["campaign"])
        latest, after = viewer.campaign.seq, whole_number(query, "after", 0)
        # A page that is far behind skips to the latest events, and drops the log that it has.
        far = not latest - BATCH <= after <= latest
        subject = whole_number(query, "subject", 0)
        updater = PageUpdater(query["page"], subject, query.get("as", ""), query.get("query", ""))
        after = max(0, latest - BATCH) if far else after
        shows_presence = viewer.is_keeper and updater.page in SHOW_PRESENCE
        listener = Listener(viewer.member, after, updater, lambda: whose().is_authenticated, shows_presence)
        if updater.viewing_as:
            return listener, far, None, []
        return listener, far, breaks.glances(viewer), passed_notes.to_catch_up_on(viewer)

    async def send() -> None:
        sent: dict[str, int] = {}  # hashes of the regions' HTML, to save memory with many sockets
        first, shape, glances = True, None, first_glances
        while True:
            update = await _next_with_heartbeats(socket, listener)
            # Send nothing if nothing changed for this viewer: even an empty message would reveal a secret roll.
            regions = [html for name, html in update.regions.items() if sent.get(name) != hash(html)]
            sent |= {name: hash(html) for name, html in update.regions.items()}
            stirred, glances = update.glances not in (None, glances), update.glances or glances
            if first or stirred or regions or update.entries or update.shape not in (None, shape):
                message = vars(update) | {"regions": regions, "seq": listener.after, "fresh": first and far}
                message["glances"] = glances if first or stirred else None
                message |= {"notes": notes} if first else {}
                await socket.send_text(msgspec.json.encode(message).decode())
            first, shape = False, update.shape or shape

    # CSRF protection does not reach sockets, and a browser sends its cookie to them from any site.
    origin = socket.headers.get("origin", "")
    if urlsplit(origin).netloc != socket.headers.get("host") and (not origin or origin != settings.PUBLIC_URL):
        return await socket.close()
    await socket.accept()
    try:
        listener, far, first_glances, notes = await hub.in_thread(admit)
        _require_room(listener)
    except (Throttled, OperationalError):
        return await socket.close(TRY_LATER)
    except APIException:
        return await socket.close(DISMISSED)  # a page can read a close code, but not a refused handshake
    await follow(socket, listener, send)


async def screen_socket(socket: WebSocket) -> None:
    """The link is all that admits it. No cookie counts, so its origin does not matter."""

    def admit() -> Listener:
        screen = screens.find(socket.path_params["code"])
        viewer = onlooker(screen.campaign)
        return Listener(viewer.member, viewer.campaign.seq, ScreenUpdater(), lambda: screens.holds(screen))

    async def send() -> None:
        sent: dict[str, str] = {}
        while True:
            regions = await _next_with_heartbeats(socket, listener)
            if changed := {name: html for name, html in regions.items() if sent.get(name) != html}:
                await socket.send_text(msgspec.json.encode(changed).decode())
            sent = regions

    await socket.accept()
    try:
        listener = await hub.in_thread(admit)
    except OperationalError:
        return await socket.close(TRY_LATER)
    except NotFound:
        return await socket.close(DISMISSED)
    if hub.sockets_of(listener.member) >= MOST_SCREENS:
        return await socket.close(TRY_LATER)
    await follow(socket, listener, send)


async def _next_with_heartbeats(socket: WebSocket, listener: Listener) -> Any:
    coming = hub.next(listener)
    while not (await asyncio.wait([coming], timeout=HEARTBEAT))[0]:
        await socket.send_text("{}")
    return coming.result()


def _require_room(listener: Listener) -> None:
    if hub.sockets_of(listener.member) >= MOST_SOCKETS:
        raise Throttled(detail=f"One account has at most {MOST_SOCKETS} sockets open to a campaign.")


async def follow(socket: WebSocket, listener: Listener, send: Callable[[], Awaitable[None]]) -> None:
    async def hang_up() -> None:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass

    hub.join(listener)
    tasks: list[asyncio.Future[Any]] = [
        asyncio.ensure_future(job()) for job in (send, hang_up, listener.dismissed.wait)
    ]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        hub.leave(listener)
    with suppress(WebSocketDisconnect):
        for task in done:
            task.result()
        if listener.dismissed.is_set():
            await socket.close(DISMISSED)


router = Router(
    [
        WebSocketRoute("/campaigns/{campaign:int}/live/", page_socket),
        WebSocketRoute("/screen/{code}/live/", screen_socket),
        WebSocketRoute("/api/v1/campaigns/{campaign:int}/stream/", api_socket),
    ]
)
