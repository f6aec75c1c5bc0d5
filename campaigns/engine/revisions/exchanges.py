"""An exchange, such as a gift or a purchase, is undone whole or not at all, so that nothing is duplicated or lost.

A figure usually stops at its bounds when a difference is carried to today. Here that would make money from nothing.
"""

import re
from collections.abc import Iterator

from campaigns import actions
from campaigns.engine.revisions.amendments import Amendment
from campaigns.engine.revisions.past import History
from campaigns.models import Campaign, Seat
from rules.core.documents import Shift, overlap, value_at
from rules.core.things import STOCKS

EXCHANGES = frozenset(action.slug for action in actions.ACTIONS if action.is_exchange)
STOCK = re.compile("|".join(STOCKS))
THING = re.compile(r"(?:stash/)?(?:gear|weapons)/[^/]+")


def _holdings(amendment: Amendment) -> Iterator[tuple[History, Shift]]:
    """What it changes on sheets and in the stash."""
    for key, shifts in amendment.then.items():
        for shift in shifts:
            if key[0] == Seat.KIND or (key[0] == Campaign.KIND and overlap("stash", shift.path)):
                yield amendment.past[key], shift


def _is_short(shift: Shift, held: int | None) -> bool:
    """Whether a stock that stands at `held` cannot take the difference."""
    most = next(most for path, most in STOCKS.items() if re.fullmatch(path, shift.path))
    return held is None or not 0 <= held + (shift.after or 0) - (shift.before or 0) <= most


def places_in_the_way(amendment: Amendment) -> Iterator[int]:
    """The later events that spent, passed on or altered what the amendment would take back."""
    place, is_exchange = amendment.place, amendment.target.action in EXCHANGES
    for history, shift in _holdings(amendment):
        thing, is_stock = THING.match(shift.path), STOCK.fullmatch(shift.path)
        if not (thing or is_stock or is_exchange):
            continue
        whole = thing[0] if thing else shift.path
        exchanged = {write.place for write in history.writes if write.action in EXCHANGES}
        for later in history.touches(whole, place) if is_exchange or exchanged else []:
            if not (is_exchange or later in exchanged):
                continue
            before, after = history.before(later), history.after(later)
            renamed = thing and value_at(before, f"{whole}/name") != value_at(after, f"{whole}/name")
            if not is_stock or renamed or _is_short(shift, value_at(after, shift.path)):
                yield later


def lacks_its_goods(amendment: Amendment) -> bool:
    """For a redo: whether a revision of an earlier event has taken away what was exchanged."""

    def is_lacking(history: History, shift: Shift) -> bool:
        held = value_at(history.before(amendment.place), shift.path)
        if STOCK.fullmatch(shift.path):
            return _is_short(shift, held)
        return bool(held != value_at(history.as_stored(amendment.place), shift.path))

    return amendment.target.action in EXCHANGES and any(is_lacking(*each) for each in _holdings(amendment))
