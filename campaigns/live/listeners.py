"""Live updates. The log is the queue: a commit wakes a campaign's listeners, and each is sent the events it lacks.

A listener keeps only its last sequence number, so reconnecting needs no special code and a slow one needs no buffer.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import Any, Protocol, TypeVar

from django.db import OperationalError, close_old_connections, transaction

from campaigns import queries
from campaigns.live.news import News
from campaigns.live.presence import GRACE, Attendee, presence
from campaigns.models import Member
from campaigns.visibility.onlooker import NOBODY, onlooker
from campaigns.visibility.roster import Roster
from campaigns.visibility.viewer import Viewer

# Seconds to pause before rendering, which holds the GIL, so that a response or a cheap message can go out first.
BREATH = 0.001
TIME_SLICE = 0.02  # seconds for which one campaign keeps a thread, before it goes to the back of the queue
T = TypeVar("T")


class Notice(StrEnum):
    """The kind of change that the hub is told of. It is sent with a campaign's or a user's id."""

    EVENTS = "events"  # a campaign has new events
    ACCOUNT = "account"  # an account's session or token has ended
    SCREENS = "screens"  # a campaign's screen was made or revoked
    ANYTHING = "anything"  # notices may have been missed


class Encoding(Hashable, Protocol):
    """Turns `News` into a listener's payload. One member's listeners with equal encodings share one payload."""

    def __call__(self, viewer: Viewer, news: News) -> Any: ...

    def is_heavy(self, news: News) -> bool: ...


@dataclass(eq=False)
class Listener:
    member: Member
    after: int
    encoding: Encoding
    signed_in: Callable[[], bool]  # whether the session, token or link that opened it still holds
    shows_presence: bool = False
    needs_redraw: bool = False  # someone has come or gone
    behind: bool = True
    needs_recheck: bool = True
    dismissed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def campaign_id(self) -> int:
        return self.member.campaign_id

    def take_place(self) -> tuple[int, bool]:
        """What its next `News` is made from."""
        needs_redraw, self.needs_redraw = self.needs_redraw, False
        return self.after, needs_redraw

    def viewer(self, roster: Roster) -> Viewer | None:
        """None if it has lost its place at the table."""
        if self.member.pk == NOBODY:
            return None if roster.campaign.deleted else onlooker(roster.campaign)
        member = roster.members[self.member.pk]
        return Viewer(member, roster) if member.seated else None

    def is_still_signed_in(self) -> bool:
        """Whether still signed in. Clear the flag before the query, so that a logout during it is not missed."""
        needs_recheck, self.needs_recheck = self.needs_recheck, False
        return not needs_recheck or self.signed_in()


Answer = tuple[int, bool, Any] | None  # the last seq sent, whether more follows, and the payload; None: disconnect


def _gather(campaign_id: int, listeners: list[Listener]) -> Iterator[tuple[Listener, Answer]]:
    roster = Roster(*queries.campaign_by_id(campaign_id))
    places = {listener: listener.take_place() for listener in listeners}
    news = {place: News(roster, *place) for place in set(places.values())}
    payloads: dict[Hashable, Any] = {}
    # Serve cheap payloads first: most listeners need one log line, and should not wait for a whole sheet to render.
    heavy = [each for each in listeners if each.encoding.is_heavy(news[places[each]])]
    for listener in [*(each for each in listeners if each not in heavy), *heavy]:
        if heavy and listener is heavy[0]:
            time.sleep(BREATH)
        viewer, theirs = listener.viewer(roster), news[places[listener]]
        if not (viewer and listener.is_still_signed_in()):
            yield listener, None
            continue
        key = (listener.member.pk, places[listener], listener.encoding)
        if key not in payloads:
            payloads[key] = listener.encoding(viewer, theirs)
        place = theirs.events[-1].seq if theirs.events else listener.after
        yield listener, (place, place < roster.campaign.seq, payloads[key])


class Room:
    """One campaign's listeners. Those who are ready for more are served together."""

    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self.ready: dict[Listener, asyncio.Future[Any]] = {}
        self.serving: asyncio.Task[None] | None = None


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.rooms: dict[int, Room] = defaultdict(Room)
        self.threads = ThreadPoolExecutor(2, "live")
        self.tell_others: Callable[[Notice, int], None] = lambda notice, id: None  # other workers; SQLite has none

    def wake(self, campaign_id: int) -> None:
        """From any thread, after a commit."""
        self._spread(Notice.EVENTS, campaign_id)

    def recheck_sign_ins(self, user_id: int) -> None:
        """From any thread: close those of an account's sockets whose session or token no longer holds."""
        transaction.on_commit(partial(self._spread, Notice.ACCOUNT, user_id))

    def recheck_screens(self, campaign_id: int) -> None:
        """From any thread, after a commit."""
        self._spread(Notice.SCREENS, campaign_id)

    def hear_who_is_elsewhere(self, attendees: frozenset[Attendee]) -> None:
        """From any thread."""
        moved, presence.elsewhere = presence.elsewhere ^ attendees, attendees
        if self.loop:
            for campaign_id, _ in moved:
                self.loop.call_soon_threadsafe(self._show_presence, campaign_id)

    def hear(self, notice: Notice, id: int) -> None:
        """From any thread."""
        if self.loop and (notice is not Notice.EVENTS or id in self.rooms):
            self.loop.call_soon_threadsafe(self.loop.call_later, BREATH, self._heard, notice, id)

    def sockets_of(self, member: Member) -> int:
        room = self.rooms.get(member.campaign_id)
        return sum(listener.member == member for listener in room.listeners) if room else 0

    async def in_thread(self, job: Callable[[], T]) -> T:
        """Queries must not run on the event loop."""

        def run() -> T:
            close_old_connections()
            return job()

        return await asyncio.wrap_future(self.threads.submit(run))

    def join(self, listener: Listener) -> None:
        self.loop = asyncio.get_running_loop()
        self._count(listener, 1)
        self.rooms[listener.campaign_id].listeners.add(listener)

    def leave(self, listener: Listener) -> None:
        room = self.rooms[listener.campaign_id]
        room.listeners.discard(listener)
        room.ready.pop(listener, None)
        if not room.listeners:
            del self.rooms[listener.campaign_id]
        asyncio.get_running_loop().call_later(GRACE, self._count, listener, -1)

    def next(self, listener: Listener) -> asyncio.Future[Any]:
        """The listener's next payload."""
        room = self.rooms[listener.campaign_id]
        future = room.ready[listener] = asyncio.get_running_loop().create_future()
        self._serve_soon(listener.campaign_id, room)
        return future

    def _count(self, listener: Listener, sockets: int) -> None:
        if listener.member.pk != NOBODY and presence.count((listener.campaign_id, listener.member.pk), sockets):
            self._show_presence(listener.campaign_id)

    def _show_presence(self, campaign_id: int) -> None:
        if room := self.rooms.get(campaign_id):
            for listener in room.listeners:
                if listener.shows_presence:
                    listener.behind = listener.needs_redraw = True
            self._serve_soon(campaign_id, room)

    def _spread(self, notice: Notice, id: int) -> None:
        self.hear(notice, id)
        self.tell_others(notice, id)

    def _heard(self, notice: Notice, id: int) -> None:
        for campaign_id in self.rooms.keys() & {id} if notice in (Notice.EVENTS, Notice.SCREENS) else self.rooms:
            room = self.rooms[campaign_id]
            for listener in room.listeners:
                if notice is not Notice.ACCOUNT or listener.member.user_id == id:
                    listener.behind = True
                    if notice is not Notice.EVENTS:
                        listener.needs_recheck = True
            self._serve_soon(campaign_id, room)

    def _serve_soon(self, campaign_id: int, room: Room) -> None:
        if not room.serving or room.serving.done():
            room.serving = asyncio.create_task(self._serve(campaign_id, room))

    async def _serve(self, campaign_id: int, room: Room) -> None:
        loop = asyncio.get_running_loop()

        def deliver(answers: Iterator[tuple[Listener, Answer]], due: dict[Listener, asyncio.Future[Any]]) -> bool:
            """Deliver answers for up to `TIME_SLICE` seconds. Returns whether all were delivered."""
            until = time.monotonic() + TIME_SLICE
            for listener, answer in answers:
                loop.call_soon_threadsafe(_hand_over, listener, answer, due[listener])
                if time.monotonic() > until:
                    return False
            return True

        while due := {listener: future for listener, future in room.ready.items() if listener.behind}:
            for listener in due:
                listener.behind = False
                del room.ready[listener]
            try:
                answers = _gather(campaign_id, list(due))
                while not await self.in_thread(partial(deliver, answers, due)):
                    pass
            except OperationalError:
                # The database is unavailable. Keep the sockets open and retry: no event is lost by waiting.
                for listener, future in due.items():
                    if listener in room.listeners and not future.done():
                        listener.behind = listener.needs_recheck = True
                        room.ready[listener] = future
                await asyncio.sleep(1)
            except Exception as error:
                for future in due.values():
                    if not future.done():
                        future.set_exception(error)


def _hand_over(listener: Listener, answer: Answer, future: asyncio.Future[Any]) -> None:
    if answer is None:
        listener.dismissed.set()
    elif not future.done():
        listener.after, more, payload = answer
        listener.behind |= more
        future.set_result(payload)


hub = Hub()
