"""What every template can use."""

from collections.abc import MutableMapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from django.templatetags.static import static
from jinja2 import Environment, StrictUndefined

from campaigns.actions import in_log
from campaigns.engine.revisions.corrections import overrulable
from campaigns.journal import due
from campaigns.live.presence import presence
from campaigns.members import passed_notes
from endtimes.server.installation import command
from endtimes.web.display import dotted, field_text, time_left
from endtimes.web.fragments import fragment
from endtimes.web.headlines import headline_of
from endtimes.web.journal.contexts import note_text
from endtimes.web.log_items import log_item
from endtimes.web.reversing import url
from rules.core import clock
from rules.percentile.sanity import afflictions
from rules.storyteller.dots import lore_title

TITLES = frozenset({"dr", "doctor", "prof", "professor", "mr", "mrs", "ms", "miss", "rev", "father", "sir", "the"})


def initials(name: str) -> str:
    words = [word for word in name.split() if word.lower().rstrip(".") not in TITLES] or name.split()
    return "".join(word[0] for word in words[:2]).upper()


def d100(roll: int) -> str:
    return f"{roll % 100:02}"


def or_dash(figure: Any) -> Any:
    return "–" if figure is None else figure


def percent(chance: Fraction) -> str:
    """What can happen is never shown as 0%, nor what can fail as 100%."""
    rounded = round(100 * chance)
    return "<1%" if chance and not rounded else ">99%" if chance < 1 and rounded == 100 else f"{rounded}%"


def odds_in_words(odds: dict[str, Fraction]) -> str:
    return " · ".join(
        f"Mean loss {float(chance):.1f}" if key == "expected_loss" else f"{key.capitalize()} {percent(chance)}"
        for key, chance in odds.items()
        if chance and key != "passed"
    )


class FastEnvironment(Environment):
    """Two shortcuts, on the paths that a page takes thousands of times."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Look up `a.b` as a dict's key first. Templates mostly get JSON, where trying the attribute first is slow."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every render copies the globals, and a dict copies much faster than Jinja's ChainMap."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True)
    env = FastEnvironment(**options)
    env.globals.update(
        url=url,
        command=command,
        static=lru_cache(static),
        fragment=fragment,
        log_item=log_item,
        overrulable=overrulable,
        note_text=note_text,
        due_notice_for=due.notice,
        connected_for=presence.names_for,
        passed_notes=passed_notes,
        headline_of=headline_of,
        AFFLICTION_SEVERITIES=afflictions.SEVERITIES,
        in_log=in_log,
        dotted=dotted,
    )
    env.filters.update(
        initials=initials,
        d100=d100,
        or_dash=or_dash,
        game_time=clock.written,
        time_left=time_left,
        field_text=field_text,
        percent=percent,
        odds_in_words=odds_in_words,
        lore_title=lore_title,
    )
    return env
