"""An exchange, such as a gift or a purchase, is undone whole or not at all, so that nothing is duplicated or lost.

A figure usually stops at its bounds when a difference is carried to today. Here that would make money from nothing.
"""

import re
from collections.abc import Iterator

from campaigns import actions
from campaigns.engine.changes import Key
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
    least = 1 if THING.match(shift.path) and shift.after else 0  # giving away the last of a thing removes its row
    return held is None or not least <= held + (shift.after or 0) - (shift.before or 0) <= most


def places_in_the_way(amendment: Amendment) -> Iterator[int]:
    """The later events that spent, passed on or altered what the amendment would take back."""
    place, is_exchange = amendment.place, amendment.target.action in EXCHANGES
    for history, shift in _holdings(amendment):
        thing, is_stock = THING.match(shift.path), STOCK.fullmatch(shift.path)
        if not (thing or is_stock or is_exchange or history.rules.is_rating(shift.path)):
            continue
        whole = thing[0] if thing else shift.path
        exchanged = {write.place for write in history.writes if write.action in EXCHANGES}
        # Play may move a bought dot's figure, and the difference is carried. A typed value would keep the dot unpaid.
        is_carried = history.rules.is_bounded(shift.path) and not (thing or is_stock)
        typed = history.edited if is_exchange and history.rules.is_rating(shift.path) else set()
        for later in history.touches(whole, place) if is_exchange or exchanged else []:
            if not (later in exchanged or later in typed or (is_exchange and not is_carried)):
                continue
            before, after = history.before(later), history.after(later)
            renamed = thing and value_at(before, f"{whole}/name") != value_at(after, f"{whole}/name")
            if not is_stock or renamed or _is_short(shift, value_at(after, shift.path)):
                yield later


def lacking(amendment: Amendment, key: Key) -> Iterator[str]:
    """For a redo: the paths at which a revision of an earlier event has taken away or altered what was exchanged."""
    history, place = amendment.past[key], amendment.place
    for holder, shift in _holdings(amendment) if amendment.target.action in EXCHANGES else ():
        if holder is history:
            held, was = (value_at(each, shift.path) for each in (history.before(place), history.as_stored(place)))
            if _is_short(shift, held) if STOCK.fullmatch(shift.path) else held != was:
                yield shift.path
