"""How many requests one account may make in a minute, through pages and REST together."""

import time
from threading import Lock
from typing import Any

from django.conf import settings
from django.db import connection
from rest_framework.exceptions import Throttled

MINUTE = 60  # seconds; the window starts at the account's first request
COUNTS: dict[int, tuple[float, int]] = {}  # by account, in a site of one process
_counting = Lock()

# This statement does not wait for the disk, because losing a count in a crash does no harm.
COUNT = """
    INSERT INTO accounts_requestcount AS kept (user_id, ends, count) VALUES (%(user)s, %(ends)s, 1)
    ON CONFLICT (user_id) DO UPDATE SET
        ends = CASE WHEN kept.ends > %(now)s THEN kept.ends ELSE excluded.ends END,
        count = CASE WHEN kept.ends > %(now)s THEN kept.count + 1 ELSE 1 END
    RETURNING ends, count, set_config('synchronous_commit', 'off', true)
"""


def count_request(user_id: int) -> None:
    if settings.RATE_LIMIT <= 0:
        return
    now = time.time()
    ends, count = (_shared_count if settings.POSTGRES else _own_count)(user_id, now)
    if count > settings.RATE_LIMIT:
        raise Throttled(ends - now, f"That is over {settings.RATE_LIMIT} requests in a minute.")


def _own_count(user_id: int, now: float) -> tuple[Any, int]:
    with _counting:
        ends, count = COUNTS.get(user_id, (now, 0))
        COUNTS[user_id] = (ends, count + 1) if ends > now else (now + MINUTE, 1)
        return COUNTS[user_id]


def _shared_count(user_id: int, now: float) -> tuple[Any, int]:
    with connection.cursor() as cursor:
        cursor.execute(COUNT, {"user": user_id, "now": now, "ends": now + MINUTE})
        ends, count, _ = cursor.fetchone()
    return ends, count
