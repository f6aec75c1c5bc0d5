"""Working through one campaign's log, and making its channel agree with it.

Each request is recorded as soon as it is answered, so an event can be gone over again and nothing is sent twice.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import zip_longest
from typing import Any

import httpx
from django.conf import settings
from django.db import DatabaseError, OperationalError, connection, transaction
from django.utils import timezone

from campaigns.engine.action import Action, Who
from campaigns.engine.action_parts import NO_ROLL
from campaigns.engine.perform import perform_locked
from campaigns.models import Event, Member
from campaigns.visibility.viewer import Viewer
from endtimes.discord import addresses, client, messages, subjects
from endtimes.discord.client import Answer, Outcome
from endtimes.discord.messages import Message
from endtimes.discord.models import Post, Webhook
from endtimes.discord.subjects import Subject

EVENTS_A_TURN = 200
LONGEST_RETRY = 60  # seconds
BETWEEN_WRITES = 1  # seconds, while the database takes none

STOPPED = Action(
    "discord-stopped",
    "Discord",
    lambda context: context.play.announce("table.discord_stopped"),
    on_character=False,
    who=Who.KEEPER,
    audience=Event.Audience.KEEPERS,
    roll=NO_ROLL,
)

logger = logging.getLogger(__name__)


class Interrupted(Exception):
    """Nothing more may be sent for now. The next turn starts again at the same event."""


def deliver(webhook_id: int, closing: threading.Event) -> None:
    if webhook := Webhook.objects.filter(pk=webhook_id).first():
        with client.connect() as http, suppress(Interrupted):
            Delivery(webhook, http, closing).run()


class Delivery:
    def __init__(self, webhook: Webhook, http: httpx.Client, closing: threading.Event) -> None:
        self.webhook, self.http, self.closing = webhook, http, closing
        self.row = Webhook.objects.filter(pk=webhook.pk)  # it matches nothing once the keeper has ended it
        self.sent = False  # since the place in the log was last saved

    def run(self) -> None:
        waiting = Event.objects.filter(campaign=self.webhook.campaign_id, seq__gt=self.webhook.seq)
        events = list(waiting.order_by("seq").only("campaign", "seq", "session")[:EVENTS_A_TURN])
        for event in events:
            for subject in subjects.of(event, self.webhook):
                self._settle(subject, event)
            if self.sent or event is events[-1]:
                self.row.update(seq=event.seq)
                self.sent = False

    def _settle(self, subject: Subject, event: Event) -> None:
        own = self.webhook.posts.filter(kind=subject.kind, record=subject.record)
        posts = list(own.order_by("part"))
        if not (posts or subject.is_news):
            return
        wanted = [] if subject.turns_after(event) else self._messages(subject)
        for post in reversed(posts[len(wanted) :]):
            self._delete(post)
        for part, (message, post) in enumerate(zip_longest(wanted, posts[: len(wanted)])):
            if not post:
                new = Post(webhook=self.webhook, kind=subject.kind, record=subject.record, part=part)
                self._keep(new, self._send(message), message)
            elif post.message and post.digest != message.digest:
                if (answer := self._send(message, post.message)).outcome is Outcome.REFUSED:
                    self._send(None, post.message)  # rather none than one that is wrong
                self._keep(post, answer, message)

    def _messages(self, subject: Subject) -> list[Message]:
        try:
            return messages.about(self.webhook.campaign_id, subject.kind, subject.record)
        except DatabaseError:
            raise
        except Exception:  # it would fail each time, and hold up all that follows
            logger.exception("Writing the post for %s %s failed", subject.kind, subject.record)
            self.row.update(problem="A post could not be written, and was left out. The server's log has the details.")
            return []

    def _delete(self, post: Post) -> None:
        if post.message:
            self._send(None, post.message)
        post.delete()

    def _keep(self, post: Post, answer: Answer, message: Message) -> None:
        @transaction.atomic
        def save() -> None:
            if self.row.select_for_update().first():
                post.save()

        post.message, post.digest = answer.message, message.digest
        self._insist(save)

    def _insist(self, write: Callable[[], None]) -> None:
        """Wait out a locked database or a full disk. To start again would repeat the post for as long as that lasts."""
        while True:
            try:
                return write()
            except OperationalError:
                if not connection.is_usable() or self.closing.wait(BETWEEN_WRITES):
                    raise

    def _send(self, message: Message | None, replacing: str = "") -> Answer:
        """Gives an answer that settles the matter, one way or the other. Any other interrupts."""
        webhook = self.row.filter(dead=False, not_before__lte=timezone.now()).first()
        if not webhook or self.closing.is_set():
            raise Interrupted
        try:
            address = addresses.parse(webhook.url, settings.WEBHOOK_ORIGINS)  # the list may have changed
        except addresses.BadAddress as refusal:
            answer = Answer(Outcome.DEAD, str(refusal))
        else:
            answer = client.send(self.http, address, message, replacing)
        self._insist(partial(self._note, webhook, answer))
        if answer.outcome not in (Outcome.DONE, Outcome.REFUSED):
            raise Interrupted
        self.sent = True
        return answer

    def _note(self, webhook: Webhook, answer: Answer) -> None:
        wait = answer.wait
        news: dict[str, Any] = {"failures": 0, "problem": ""} if webhook.failures else {}
        if answer.outcome is Outcome.DEAD:
            return self._give_up(answer.problem)
        if answer.outcome is Outcome.FAILED:
            wait = max(wait, min(2**webhook.failures, LONGEST_RETRY))
            news["failures"] = webhook.failures + 1
        if news := news | ({"problem": answer.problem} if answer.problem else {}):
            self.row.update(**news)
        if wait:
            until = timezone.now() + timedelta(seconds=wait)
            limited = Webhook.objects.all() if answer.everywhere else Webhook.objects.filter(url=webhook.url)
            limited.filter(not_before__lt=until).update(not_before=until)

    @transaction.atomic
    def _give_up(self, problem: str) -> None:
        """It goes in the keepers' log too, since nobody looks at Settings during play."""
        campaign = self.webhook.campaign_id
        keeper = Member.objects.filter(campaign=campaign, is_keeper=True, active=True).exclude(user=None).first()
        viewer = keeper and Viewer.of(keeper.user_id, lock=True, pk=campaign)
        if self.row.update(dead=True, problem=problem) and viewer:
            perform_locked(viewer, STOPPED, None, {})
