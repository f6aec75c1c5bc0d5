"""Workers wake each other through Postgres's LISTEN and NOTIFY. A notice holds ids, and the log holds the rest."""

import logging
import secrets
import threading
import time
from contextlib import suppress

from django.db import Error, connection

from campaigns.live.listeners import Notice, hub
from endtimes.server import locks

WORKER = secrets.token_hex(4)

logger = logging.getLogger(__name__)


def start() -> None:
    hub.tell_others = _tell
    listening = threading.Event()
    threading.Thread(target=_keep_listening, args=[listening], name="relay", daemon=True).start()
    listening.wait()


def _tell(notice: Notice, id: int) -> None:
    """Notify the other workers. Call it after commit: in a transaction, NOTIFY makes all commits share one lock."""
    # Ignore errors: the write is committed, and each worker rechecks everything when it reconnects.
    with suppress(Error), connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify('endtimes', %s)", [f"{WORKER} {notice} {id}"])


def _keep_listening(listening: threading.Event) -> None:
    while True:
        connected = False
        try:
            locks.serve_with_others()
            with connection.cursor() as cursor, connection.wrap_database_errors:
                cursor.execute("LISTEN endtimes")
                connected = True
                listening.set()
                hub.hear(Notice.ANYTHING, 0)
                for message in connection.connection.notifies():
                    worker, notice, id = message.payload.split()
                    if worker != WORKER:
                        hub.hear(Notice(notice), int(id))
        except Error as error:
            if connected:
                logger.error("Lost the connection to Postgres, and will keep trying: %s", error)
        connection.close()
        time.sleep(0.5)
