"""Long lists of characters. What is written of each is kept, since few of them change between one list and the next.

It is filed under all that it was made from: the stored seat and sheet, the world, who is looking, and the members'
names. So nobody gets what they could not have been given afresh. The clock moves often, and most NPCs have nothing
that runs out, so only a sheet that does is written again for it.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from threading import Lock
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache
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


class Kept(NamedTuple):
    text: bytes
    only_at: tuple[int, int] | None  # the clock and the scene, if they bear on it


_cache: LRUCache[tuple[Writer, bytes], Kept] = LRUCache(KEPT, lambda kept: len(kept.text) + 450)  # 450 for the rest
_lock = Lock()


def _time(viewer: Viewer) -> tuple[int, int]:
    return viewer.campaign.world.now, viewer.campaign.world.scene


def _digest(*values: Any) -> bytes:
    return sha256(msgspec.msgpack.encode(values)).digest()


def _outlook(viewer: Viewer) -> bytes:
    campaign = viewer.campaign
    game = campaign.ruleset, campaign.preset, campaign.house_rules
    world = replace(campaign.world, ruleset=None, rulebook=None, now=0, scene=0)  # `game` and `Kept` cover these
    members = [(member.pk, member.name, member.user_id) for member in viewer.roster.members.values()]
    return _digest(game, world, members, viewer.member.pk, viewer.is_keeper)


def _write(write: Writer, viewer: Viewer, row: tuple[Any, ...]) -> Kept:
    seat, sheet = Seat.from_db(None, SEAT_FIELDS, row[:-1]), msgspec.json.decode(row[-1], type=Sheet)
    seat.character = Character(seat.pk, sheet.name, sheet.san_loss, sheet)
    return Kept(write(viewer, seat), _time(viewer) if sheet.is_timed else None)


def _written(write: Writer, viewer: Viewer, outlook: bytes, row: tuple[Any, ...]) -> bytes:
    key = write, _digest(outlook, row)
    with _lock:
        kept = _cache.get(key)
    if not kept or kept.only_at not in (None, _time(viewer)):
        kept = _write(write, viewer, row)
        with _lock, suppress(ValueError):  # raised for one that is larger than the whole cache
            _cache[key] = kept
    return kept.text


def written(viewers: Iterable[Viewer], seats: QuerySet[Seat], write: Writer) -> Iterator[tuple[int, bytes]]:
    """Each seat's id, and what `write` gives for it and for the viewer of its campaign."""
    looking = {viewer.campaign.pk: (viewer, _outlook(viewer)) for viewer in viewers}
    undecoded = Cast("character__sheet", TextField())
    for row in seats.values_list(*SEAT_FIELDS, undecoded).iterator(20):
        yield row[PK], _written(write, *looking[row[CAMPAIGN]], row)
