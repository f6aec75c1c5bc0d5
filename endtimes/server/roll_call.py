"""Workers tell each other who is connected, by holding one of Postgres's advisory locks for each such member.

Postgres frees the locks of a worker that dies, so nothing needs to expire.
"""

import threading
import time
from contextlib import suppress

from django.db import Error, connection

from campaigns.live.listeners import hub
from campaigns.live.presence import Attendee, presence

BETWEEN_LOOKS = 1  # seconds
# These are the locks with two numbers: a campaign's id and a member's. Those in `locks` have one.
HELD_BY_OTHERS = """
    SELECT classid::bigint, objid::bigint FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2 AND pid <> pg_backend_pid()
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


def start() -> None:
    threading.Thread(target=_keep_calling, name="roll call", daemon=True).start()


def _keep_calling() -> None:
    while True:
        with suppress(Error):  # the relay reports a lost connection
            _call()
        connection.close()
        time.sleep(BETWEEN_LOOKS)


def _call() -> None:
    held: frozenset[Attendee] = frozenset()
    while True:
        presence.changed.clear()
        here = presence.here
        with connection.cursor() as cursor:
            for attendee in here - held:
                cursor.execute("SELECT pg_advisory_lock_shared(%s::int, %s::int)", attendee)
            for attendee in held - here:
                cursor.execute("SELECT pg_advisory_unlock_shared(%s::int, %s::int)", attendee)
            cursor.execute(HELD_BY_OTHERS)
            hub.hear_who_is_elsewhere(frozenset(cursor.fetchall()))
        held = here
        presence.changed.wait(BETWEEN_LOOKS)
