"""What every template can use."""

from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined

from campaigns.actions import RULES, in_log
from campaigns.engine.revisions.corrections import overrulable, tipped
from campaigns.engine.revisions.undo import may_undo
from endtimes.server.installation import command
from rules.core import clock
from rules.percentile.combat import weapons
from rules.percentile.combat.styles import EXTRAS
from rules.storyteller.dots import ATTRIBUTES, VIRTUES, lore_title


@lru_cache(maxsize=4096)
def url(name: str, *args: Any) -> str:
    return reverse(name, args=args)


def initials(name: str) -> str:
    return "".join(word[0] for word in name.split()[:2]).upper()


def d100(roll: int) -> str:
    return f"{roll % 100:02}"


def percent(chance: Fraction) -> str:
    """What can happen is never shown as 0%, nor what can fail as 100%."""
    rounded = round(100 * chance)
    return "<1%" if chance and not rounded else ">99%" if chance < 1 and rounded == 100 else f"{rounded}%"


def time_left(end: str, now: int) -> str:
    return clock.span(clock.from_date(datetime.fromisoformat(end)) - now)


def field_text(value: Any) -> str:
    """A JSON value as a form's field holds it."""
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else ", ".join(value) if isinstance(value, list) else str(value)


class KeysFirst(Environment):
    """Templates are mostly given JSON, and Jinja would try each key as an attribute first, and fail."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        return obj[attribute] if type(obj) is dict and attribute in obj else super().getattr(obj, attribute)


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True)
    env = KeysFirst(**options)
    env.globals.update(
        url=url,
        command=command,
        static=lru_cache(static),
        may_undo=may_undo,
        overrulable=overrulable,
        tipped=tipped,
        RULES=RULES,
        in_log=in_log,
        EXTRAS=EXTRAS,
        ARMOURY=[weapon.name for weapon in weapons.CATALOGUE.values() if not weapons.bare_handed(weapon)],
        ATTRIBUTES=ATTRIBUTES,
        VIRTUES=VIRTUES,
    )
    env.filters.update(
        initials=initials,
        d100=d100,
        game_time=clock.written,
        time_left=time_left,
        field_text=field_text,
        percent=percent,
        lore_title=lore_title,
        pair=lambda value, key: (key, value),
        twice=lambda value: (value, value),
    )
    return env
