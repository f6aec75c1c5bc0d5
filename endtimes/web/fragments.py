"""Parts of a page that seldom change, such as a list of skills, are drawn once and then reused.

A fragment's template is given only the values that its HTML is filed under. So it cannot go stale, and nobody gets
anything that their own values would not have drawn.
"""

import pickle
import sys
from hashlib import sha256
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from jinja2 import Environment, Template, pass_environment
from markupsafe import Markup

KEPT = 2**20  # bytes


def _key(template: Template, values: dict[str, Any]) -> tuple[Template, bytes]:
    """A pickle covers lists and dicts, and tells apart what `==` does not: 1 from True, and text from markup."""
    return template, sha256(pickle.dumps(values)).digest()


@cached(LRUCache(KEPT, getsizeof=lambda html: sys.getsizeof(html) + 300), _key, Lock())  # 300 for the key
def _drawn(template: Template, values: dict[str, Any]) -> Markup:
    return Markup(template.render(values))


@pass_environment
def fragment(env: Environment, name: str, /, **values: Any) -> Markup:
    """The values must be plain data, and not a viewer or a model, which could look up more."""
    return _drawn(env.get_template(name), values)
