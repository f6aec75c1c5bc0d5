"""Indexing and finding events.

The index only narrows the log down, and may name too many events. Each is then read through the viewer's `LogEntry`,
which alone decides what matches. Characters are indexed by id, so a rename or a reveal needs no new index.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice
from operator import and_, or_

from django.db.models import Q

from campaigns.log.log_entries import LogEntry, entries
from campaigns.models import Campaign, Event
from campaigns.queries import known_to
from campaigns.search.hits import Hit, excerpt, marked
from campaigns.search.models import Posting
from campaigns.search.words import Term, fold, keys_of, matched
from campaigns.visibility.viewer import Viewer
from rules.core.results import Result, Whose
from rules.core.sentences import sentence
from sheets.fields import Json

Audience, Hearer = Event.Audience, Posting.Hearer
BLOCK = 8192  # events
KEYS_AT_ONCE = 500
# Keys that no word can be: a character who is named, and who hears that part of the event.
NAMED, EVERYONE, PLAYER_OF, MEMBER = "#{}", "@all", "@seat {}", "@member {}"


def _headline(results: Iterable[Result | None]) -> list[str]:
    """Its words, such as the skill and the outcome."""
    return [value for result in results if result for value in result.json().values() if isinstance(value, str)]


def _typed(result: Json) -> list[str]:
    """The parts of an event's result that a person wrote, and that the log prints."""
    return [str(result[key]) for key in ("label", "message", "quotation") if result.get(key)]


def _listeners(event: Event) -> list[str]:
    """Whom it is open to."""
    if event.audience != Audience.PRIVATE:
        return [EVERYONE] if event.audience == Audience.PUBLIC else []
    seats = [event.character_id] if event.character_id else [part.id for part in event.details.parts]
    return [*map(PLAYER_OF.format, seats), *map(MEMBER.format, [event.member_id, *event.details.readers])]


def _keys(campaign: Campaign, event: Event) -> dict[int, list[str]]:
    details, secret = event.details, event.audience == Audience.SECRET
    said: dict[int, list[str]] = {Hearer.KEEPERS: [], Hearer.TABLE: [], Hearer.OWNERS: []}
    table, owners = said[Hearer.TABLE], said[Hearer.OWNERS]
    rolled = said[Hearer.KEEPERS] if secret else owners
    heard = {"keeper": said[Hearer.KEEPERS], "table": table, "player": rolled, "told": owners}
    table += [event.title, *_typed(details.result)]
    for step in details.steps:
        heard[step.hearer].append(sentence(step, campaign.world))
    for part in details.parts:
        rolled += _headline(part.results)
        may_be: list[Whose] = ["hidden"] if part.hidden else ["pc", "npc", "hidden"]
        table += _headline(result.as_seen(whose) for result in part.results for whose in may_be)
    keys = {hearer: keys_of(" ".join(texts)) for hearer, texts in said.items()}
    keys[Hearer.TABLE] += [*_listeners(event), *(NAMED.format(part.id) for part in details.parts if not part.hidden)]
    keys[Hearer.OWNERS] += [key.format(part.id) for part in details.parts for key in (NAMED, PLAYER_OF)]
    return keys


def postings(campaign: Campaign, events: Iterable[Event]) -> list[Posting]:
    """The rows that these events add to or make, unsaved."""
    bits: dict[tuple[str, int, int], int] = defaultdict(int)
    for event in events:
        block, bit = event.seq // BLOCK, 1 << event.seq % BLOCK
        for hearer, keys in _keys(campaign, event).items():
            for key in keys:
                bits[key, block, hearer] |= bit
    stored = Posting.objects.filter(index=campaign.pk, block__in={block for _, block, _ in bits})
    wanted = iter({key.encode() for key, _, _ in bits})
    while some := list(islice(wanted, KEYS_AT_ONCE)):
        for raw, block, hearer, old in stored.filter(key__in=some).values_list("key", "block", "hearer", "events"):
            if (place := (bytes(raw).decode(), block, hearer)) in bits:
                bits[place] |= int.from_bytes(old, "little")
    return [
        Posting(index_id=campaign.pk, key=key.encode(), block=block, hearer=hearer, events=_as_bytes(found))
        for (key, block, hearer), found in bits.items()
    ]


def _as_bytes(bits: int) -> bytes:
    return bits.to_bytes((bits.bit_length() + 7) // 8, "little")


def _having(viewer: Viewer, keys: Q) -> list[int]:
    """For each hearer, a number with a bit for each event that has any of the keys."""
    blocks: dict[tuple[int, int], int] = defaultdict(int)
    rows = Posting.objects.filter(keys, index=viewer.campaign.pk).values_list("hearer", "block", "events")
    for hearer, block, events in rows:
        blocks[hearer, block] |= int.from_bytes(events, "little")
    found = [0 for _ in Hearer]
    for (hearer, block), bits in blocks.items():
        found[hearer] |= bits << block * BLOCK
    return found


def _among(keys: Iterable[str]) -> Q:
    return Q(key__in=[key.encode() for key in keys])


def _candidates(viewer: Viewer, terms: list[Term], before: int) -> Iterator[int]:
    """The sequence numbers of the events that may match, the latest first."""
    seats = (
        viewer.campaign.seats.all() if viewer.is_keeper else viewer.campaign.seats.filter(known_to(viewer.member.pk))
    )
    cast = list(seats.values_list("pk", "character__name", "player"))
    left = (1 << before) - 1
    audible = [left for _ in Hearer]
    if not viewer.is_keeper:
        own = [PLAYER_OF.format(pk) for pk, _, player in cast if player == viewer.member.pk]
        audible = _having(viewer, _among([EVERYONE, MEMBER.format(viewer.member.pk), *own]))

    def heard(keys: Q) -> int:
        return int(reduce(or_, map(and_, _having(viewer, keys), audible)))

    names = [(pk, fold(name)) for pk, name, _ in cast]
    for term in terms:
        starts = [Q(key__gte=key.encode(), key__lt=key.encode() + b"\xff") for key in term.keys]
        named = [NAMED.format(pk) for pk, name in names if term.pattern.search(name)]
        if not (left := left & (reduce(and_, map(heard, starts)) | (heard(_among(named)) if named else 0))):
            return
    while left:
        yield (seq := left.bit_length() - 1)
        left ^= 1 << seq


def hit_in(entry: LogEntry, terms: list[Term]) -> Hit | None:
    """What stands in for a secret, as “Someone” does, is shown but matches nothing."""
    lines, steps = entry.lines, entry.steps
    results = [" · ".join(_headline(line.results)) for line in lines]
    text = "\n".join(filter(None, [*_typed(entry.result), *steps, *results]))
    names = ", ".join(line.name for line in lines if line.id)
    known = re.sub("(?m)^Someone: ", "", text)
    if not all(matched(terms, f"{names} {entry.title if entry.open else ''} {known}")):
        return None
    title = f"{names} · {entry.title}" if names else entry.title
    return Hit(Event.KIND, entry.event.pk, marked(terms, title), excerpt(terms, text), entry.event.seq)


def find(viewer: Viewer, terms: list[Term], before: int, size: int) -> Iterator[Hit]:
    """The latest first, of the events in force. They are fetched `size` at a time."""
    candidates = _candidates(viewer, terms, before)
    in_force = Event.objects.filter(campaign=viewer.campaign, undone=False, folded=False)
    in_force = in_force if viewer.is_keeper else in_force.exclude(audience=Audience.KEEPERS)
    while batch := list(islice(candidates, size)):
        events = sorted(in_force.filter(seq__in=batch), key=lambda event: -event.seq)
        yield from filter(None, (hit_in(entry, terms) for entry in entries(viewer, events)))
        size = min(4 * size, 500)
