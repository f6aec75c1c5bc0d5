from functools import lru_cache
from typing import Any

from django.urls import reverse


@lru_cache(maxsize=4096)
def url(name: str, *args: Any) -> str:
    """Django's `reverse`, cached, because a page asks for the same few addresses hundreds of times."""
    return reverse(name, args=args)
