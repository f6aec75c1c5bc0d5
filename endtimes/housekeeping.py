"""What a running site does once a day: back itself up, and forget what has expired."""

import logging
import threading
import time

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from campaigns import receipts
from endtimes.accounts.models import User
from endtimes.backups import shelf

FIRST_LOOK = 2  # seconds, so that the start is not held up
BETWEEN_LOOKS = 600

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()


def _keep_house() -> None:
    """It looks at the date often, because a laptop sleeps. After a failure it tries again at the next look."""
    done_on = None
    time.sleep(FIRST_LOOK)
    while True:
        today = timezone.now().date()
        try:
            # A site that has lost its data must not rotate its good backups away.
            if done_on != today and User.objects.exists():
                _forget()
                if settings.DAILY_BACKUP:
                    _back_up(daily=f"{today}", monthly=f"{today:%Y-%m}")
                done_on = today
        except Exception:
            logger.exception("The daily backup failed")
        connection.close()
        time.sleep(BETWEEN_LOOKS)


def _forget() -> None:
    shelf.sweep()
    receipts.forget_old()
    call_command("clearsessions")


def _back_up(**labels: str) -> None:
    for kind, label in labels.items():
        if not shelf.place(kind, label).exists():
            shelf.keep(kind, label)
