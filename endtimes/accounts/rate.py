"""How many requests one account may make in a minute, through pages and REST together."""

import time

from django.conf import settings
from django.core.cache import cache
from rest_framework.exceptions import Throttled


def count_request(user_id: int) -> None:
    if not settings.RATE_LIMIT:
        return
    minute, second = divmod(int(time.time()), 60)
    key = f"requests:{user_id}:{minute}"
    cache.add(key, 0, timeout=120)
    if cache.incr(key) > settings.RATE_LIMIT:
        raise Throttled(60 - second, f"That is over {settings.RATE_LIMIT} requests in a minute.")
