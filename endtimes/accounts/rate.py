"""How many requests one account may make in a minute, through pages and REST together."""

from time import time

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from rest_framework.exceptions import Throttled

# A count is not worth waiting for the disk, so this one statement does not.
COUNT = """
    INSERT INTO accounts_requestcount AS old (user_id, minute, count) VALUES (%s, %s, 1)
    ON CONFLICT (user_id) DO UPDATE SET
        count = CASE WHEN excluded.minute > old.minute THEN 1 ELSE old.count + 1 END,
        minute = greatest(excluded.minute, old.minute)
    RETURNING count, set_config('synchronous_commit', 'off', true)
"""


def count_request(user_id: int) -> None:
    if settings.RATE_LIMIT <= 0:
        return
    minute, second = divmod(int(time()), 60)
    if (_shared_count if settings.POSTGRES else _own_count)(user_id, minute) > settings.RATE_LIMIT:
        raise Throttled(60 - second, f"That is over {settings.RATE_LIMIT} requests in a minute.")


def _own_count(user_id: int, minute: int) -> int:
    key = f"requests:{user_id}:{minute}"
    cache.add(key, 0, timeout=120)
    return cache.incr(key)


def _shared_count(user_id: int, minute: int) -> int:
    with connection.cursor() as cursor:
        cursor.execute(COUNT, [user_id, minute])
        return int(cursor.fetchone()[0])
