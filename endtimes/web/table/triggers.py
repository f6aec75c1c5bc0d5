"""For the keeper's table: what each of the party is playing out now, and what would set them off."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.actions.dot_sanity.dots import RESIST_DERANGEMENT
from campaigns.actions.dot_sanity.pools import POOL_ROLL
from campaigns.actions.percentile.bouts import SET_BOUT
from campaigns.actions.percentile.sanity import SAN_CHECK
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from endtimes.web.display import dotted
from endtimes.web.reversing import url
from rules.dot_sanity import track
from rules.percentile.sanity import afflictions, bouts

ASK = {"ask": "on", "audience": "private"}


class Trigger(NamedTuple):
    id: str
    name: str
    text: str
    about: str
    button: str = ""
    url: str = ""
    asks: dict[str, str] | None = None  # what the button posts; with none, it opens a dialog


def _of(viewer: Viewer, seat: Seat) -> Iterator[Trigger]:
    sheet, world = seat.sheet, viewer.campaign.world
    if words := bouts.words(sheet, world):
        address = url("act", seat.pk, SET_BOUT.slug)
        yield Trigger(f"{seat.pk}-bout", sheet.name, "In a disorder", words, "Other words", address)
    for key, row in sheet.afflictions.items():
        about = dotted(row.trigger and row.name, "latent" if row.latent else afflictions.SEVERITIES[row.severity])
        found = Trigger(f"{seat.pk}-affliction-{key}", sheet.name, row.trigger or row.name, about)
        if SAN_CHECK.offered(viewer, seat):
            asks = ASK | {"loss": "0/0", "label": found.text}  # it threatens the state of mind, and costs no SAN (T22)
            found = found._replace(button="Ask for the check", url=url("act", seat.pk, SAN_CHECK.slug), asks=asks)
        elif POOL_ROLL.offered(viewer, seat):
            asks = ASK | {"attribute": "Willpower", "label": found.text}
            found = found._replace(button="Ask for Willpower", url=url("act", seat.pk, POOL_ROLL.slug), asks=asks)
        yield found
    for key, each in sheet.derangements.items() if world.dots else ():
        about, address = track.BREADTHS[each.dots], url("act", seat.pk, RESIST_DERANGEMENT.slug)
        asks = ASK | {"derangement": each.name}
        yield Trigger(f"{seat.pk}-derangement-{key}", sheet.name, each.name, about, "Ask to resist", address, asks)


def of_party(viewer: Viewer) -> list[Trigger]:
    return [trigger for seat in viewer.roster.in_play for trigger in _of(viewer, seat)]
