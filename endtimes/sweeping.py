"""Looking out for imports whose process was killed."""

import logging
import threading
import time
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from campaigns.models import Import
from campaigns.transfer import leftovers
from endtimes.write_lock import taking_turns

STANDSTILL = timedelta(minutes=2)  # far longer than a live import takes between two steps
BETWEEN_LOOKS = 60  # seconds

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_sweep, args=[timezone.now()], name="sweeping", daemon=True).start()


def _sweep(started: datetime) -> None:
    while True:
        stale = timezone.now() - STANDSTILL
        if not settings.POSTGRES:  # only one process serves SQLite, so what is older than this one is dead
            stale = max(stale, started)
        try:
            with taking_turns():
                leftovers.clear(Import.objects.filter(touched__lt=stale))
        except (DatabaseError, Import.DoesNotExist):
            pass  # the database is in trouble, which `checkup` tells of, or another worker has done it
        except Exception:
            logger.exception("An unfinished import could not be cleared away")
        connection.close()
        time.sleep(BETWEEN_LOOKS)
