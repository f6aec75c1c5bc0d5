"""A page of whole characters. The JSON of each is kept, since few of them change between one list and the next.

It is filed under all that it was made from: the stored seat and sheet, the world, who is looking, and the members'
names. So nobody gets what they could not have been given afresh. The clock moves often, and most NPCs have nothing
that runs out, so only a sheet that does is written again for it.
"""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from threading import Lock
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from msgspec.structs import replace
from zlib_ng import zlib_ng

from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from rules.core.sheet import Sheet
from sheets.models import Character

KEPT = 3 * 2**19  # bytes
SEAT_FIELDS = [field.attname for field in Seat._meta.concrete_fields]
PK, CAMPAIGN = SEAT_FIELDS.index("character_id"), SEAT_FIELDS.index("campaign_id")

Time = tuple[int, int]  # the clock and the scene


class Kept(NamedTuple):
    packed: bytes  # compressed, so that hundreds can be kept
    only_at: Time | None  # if the time bears on it


_cache: LRUCache[bytes, Kept] = LRUCache(KEPT, lambda kept: len(kept.packed) + 400)  # 400 for the rest
_lock = Lock()


def _time(viewer: Viewer) -> Time:
    return viewer.campaign.world.now, viewer.campaign.world.scene


def _digest(*values: Any) -> bytes:
    return sha256(msgspec.msgpack.encode(values)).digest()


def _outlook(viewer: Viewer) -> bytes:
    campaign = viewer.campaign
    game = campaign.ruleset, campaign.preset, campaign.house_rules
    world = replace(campaign.world, ruleset=None, rulebook=None, now=0, scene=0)  # `game` and `Kept` cover these
    members = [(member.pk, member.name, member.user_id) for member in viewer.roster.members.values()]
    return _digest(game, world, members, viewer.member.pk, viewer.is_keeper)


def _write(viewer: Viewer, row: tuple[Any, ...]) -> tuple[bytes, Time | None]:
    seat, sheet = Seat.from_db(None, SEAT_FIELDS, row[:-1]), msgspec.json.decode(row[-1], type=Sheet)
    seat.character = Character(seat.pk, sheet.name, sheet.san_loss, sheet)
    return msgspec.json.encode(viewer.character(seat)), _time(viewer) if sheet.is_timed else None


def _recall(key: bytes, now: Time) -> bytes | None:
    with _lock:
        kept = _cache.get(key)
    return zlib_ng.decompress(kept.packed) if kept and kept.only_at in (None, now) else None


def _keep(key: bytes, json: bytes, only_at: Time | None) -> None:
    kept = Kept(zlib_ng.compress(json, 1), only_at)
    with _lock, suppress(ValueError):  # raised for one that is larger than the whole cache
        _cache[key] = kept


def as_json(viewers: Iterable[Viewer], seats: QuerySet[Seat]) -> list[tuple[int, msgspec.Raw]]:
    """In order of id: each seat's id, and its character as the viewer of its campaign sees it."""
    looking = {viewer.campaign.pk: (viewer, _outlook(viewer)) for viewer in viewers}
    chosen = Seat.objects.filter(pk__in=seats.values("pk")).order_by("pk")  # so that no sheet is copied to be sorted
    found, fresh = [], []
    for row in chosen.values_list(*SEAT_FIELDS, Cast("character__sheet", TextField())).iterator(20):
        viewer, outlook = looking[row[CAMPAIGN]]
        key = _digest(outlook, row)
        if not (json := _recall(key, _time(viewer))):
            json, only_at = _write(viewer, row)
            fresh.append((key, json, only_at))
        found.append((row[PK], msgspec.Raw(json)))
    for each in fresh:  # afterwards: compressing in between slows both kinds of work
        _keep(*each)
    return found
