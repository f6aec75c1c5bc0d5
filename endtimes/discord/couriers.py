"""Giving each campaign that has something to post a thread of its own, so that a slow webhook holds nothing up."""

import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor

from django.db import DatabaseError, connection
from django.db.models import F, QuerySet
from django.utils import timezone

from endtimes.discord.models import Webhook
from endtimes.server import locks
from endtimes.server.write_lock import taking_turns

MOST_AT_ONCE = 16  # each has a connection to the database
AFTER_A_FAILURE = 30  # seconds

logger = logging.getLogger(__name__)


def due() -> QuerySet[Webhook]:
    behind = Webhook.objects.filter(seq__lt=F("campaign__seq"), campaign__deleted=False)
    return behind.filter(dead=False, not_before__lte=timezone.now())


class Couriers:
    def __init__(self, closing: threading.Event) -> None:
        self.closing = closing
        self.threads = ThreadPoolExecutor(MOST_AT_ONCE, "discord")
        self.out: dict[int, Future[None]] = {}

    def send_out(self) -> None:
        self.out = {pk: turn for pk, turn in self.out.items() if not turn.done()}
        for pk in set(due().values_list("pk", flat=True)) - self.out.keys():
            self.out[pk] = self.threads.submit(self._take_a_turn, pk)

    def wait(self) -> None:
        """For the requests that are under way. Without their answers, the next start would post them again."""
        self.threads.shutdown(cancel_futures=True)

    def _take_a_turn(self, pk: int) -> None:
        try:
            from endtimes.discord.delivery import deliver  # only when it is needed, to keep the server small

            if locks.take_webhook(pk):
                with taking_turns():
                    deliver(pk, self.closing)
        except Exception as error:
            logger.error("Posting to Discord failed: %s", error, exc_info=not isinstance(error, DatabaseError))
            self.closing.wait(AFTER_A_FAILURE)
        finally:
            connection.close()  # which also gives the lock back
