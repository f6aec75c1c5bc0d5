"""Long lists of characters. What is written of each is kept, since few of them change between one list and the next.

It is filed under all that it was made from: the stored seat and sheet, the world, who is looking, and the members'
names. So nothing is ever invalidated, and nobody gets what they could not have been given afresh.
"""

from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from threading import Lock
from typing import Any

import msgspec
from cachetools import LRUCache, cached
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from msgspec.structs import replace

from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from rules.core.sheet import Sheet
from sheets.models import Character

KEPT = 3 * 2**19  # bytes
SEAT_FIELDS = [field.attname for field in Seat._meta.concrete_fields]
PK, CAMPAIGN = SEAT_FIELDS.index("character_id"), SEAT_FIELDS.index("campaign_id")

# It may read the seat, its sheet, the world and the members, and must look up nothing else.
Writer = Callable[[Viewer, Seat], bytes]


def _digest(*values: Any) -> bytes:
    return sha256(msgspec.msgpack.encode(values)).digest()


def _outlook(viewer: Viewer) -> bytes:
    campaign = viewer.campaign
    game = campaign.ruleset, campaign.preset, campaign.house_rules
    world = replace(campaign.world, ruleset=None, rulebook=None)  # `game` stands for these two
    members = [(member.pk, member.name, member.user_id) for member in viewer.roster.members.values()]
    return _digest(game, world, members, viewer.member.pk, viewer.is_keeper)


def _key(write: Writer, viewer: Viewer, outlook: bytes, row: tuple[Any, ...]) -> tuple[Writer, bytes]:
    return write, _digest(outlook, row)


@cached(LRUCache(KEPT, getsizeof=lambda text: len(text) + 400), _key, Lock())  # 400 for the key
def _written(write: Writer, viewer: Viewer, outlook: bytes, row: tuple[Any, ...]) -> bytes:
    seat, sheet = Seat.from_db(None, SEAT_FIELDS, row[:-1]), msgspec.json.decode(row[-1], type=Sheet)
    seat.character = Character(seat.pk, sheet.name, sheet.san_loss, sheet)
    return write(viewer, seat)


def written(viewers: Iterable[Viewer], seats: QuerySet[Seat], write: Writer) -> Iterator[tuple[int, bytes]]:
    """Each seat's id, and what `write` gives for it and for the viewer of its campaign."""
    looking = {viewer.campaign.pk: (viewer, _outlook(viewer)) for viewer in viewers}
    undecoded = Cast("character__sheet", TextField())
    for row in seats.values_list(*SEAT_FIELDS, undecoded).iterator(20):
        yield row[PK], _written(write, *looking[row[CAMPAIGN]], row)
