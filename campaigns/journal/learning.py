"""When each reader learned of a shared entry, and from whom. `JournalEntry.learned` holds it, by reader."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypedDict

import msgspec

EVERYONE = "all"  # any other reader is a member's id
AGAIN = "."  # a key such as `5.17` is for event 17, which gave reader 5 what they had already


class Lesson(TypedDict):
    seq: int  # of the event that shared it
    clock: int
    session: int
    shown_by: int | None  # the player who passed it on. None: it came from a keeper, so the reader found it.


Learned = dict[str, Lesson]


def first_lessons(learned: Learned) -> Learned:
    """One for each reader, the earliest first. Once everyone has it, nobody learns of it anew."""
    first: Learned = {}
    for key, lesson in sorted(learned.items(), key=lambda pair: pair[1]["seq"]):
        if EVERYONE not in first:
            first.setdefault(_reader(key), lesson)
    return first


def _reader(key: str) -> str:
    return key.partition(AGAIN)[0]


def lesson_of(learned: Learned, member_id: int) -> Lesson | None:
    theirs = (lesson for key, lesson in learned.items() if _reader(key) in (str(member_id), EVERYONE))
    return min(theirs, key=lambda lesson: lesson["seq"], default=None)


def after_sharing(learned: Learned, audience: str, readers: Iterable[int], now: Lesson) -> Learned:
    """Those who could read it already keep their date, and those who no longer can lose theirs."""
    if audience == EVERYONE:
        return learned if EVERYONE in map(_reader, learned) else {EVERYONE: now} | learned
    lessons = {str(reader): lesson_of(learned, reader) or now for reader in readers}
    kept = {key: lesson for key, lesson in learned.items() if _reader(key) in lessons}
    recorded = first_lessons(kept)
    return kept | {reader: lesson for reader, lesson in lessons.items() if lesson != recorded.get(reader)}


def after_repeating(learned: Learned, readers: Iterable[int | str], now: Lesson) -> Learned:
    """Each gift has its own record, so that a reader keeps the entry until all of them are undone."""
    return learned | {f"{reader}{AGAIN}{now['seq']}": now for reader in readers}


def sharing_of(learned: Learned) -> dict[str, Any]:
    """The entry's `audience` and `readers` that go with these records."""
    if EVERYONE in (readers := set(map(_reader, learned))):
        return {"audience": EVERYONE, "readers": []}
    return {"audience": "chosen" if learned else "keepers", "readers": sorted(map(int, readers))}


def date_from_the_log(entries: Any, events: Any) -> None:
    """Release 0.1.0 kept these dates only in its log. Takes one campaign's querysets, which may be a migration's."""
    learned: dict[int, Learned] = defaultdict(dict)
    written: dict[int, int] = {}
    log = events.filter(action__in=("write-entry", "share-entry"), undone=False).order_by("seq")
    for event in log.iterator():
        details = event.details if isinstance(event.details, dict) else msgspec.to_builtins(event.details)
        entry_id = details["result"].get("entry")
        if event.action == "write-entry":
            written[entry_id] = event.seq
        elif any(step["key"] == "journal.shared" for step in details["steps"]):
            shown_by = None if details["by_keeper"] else event.member_id
            now = Lesson(seq=event.seq, clock=event.clock, session=event.session, shown_by=shown_by)
            audience = "chosen" if details["readers"] else EVERYONE
            learned[entry_id] = after_sharing(learned[entry_id], audience, details["readers"], now)
        else:
            learned.pop(entry_id, None)

    dated = list(entries.only("campaign", "clock", "audience", "readers"))
    for entry in dated:
        unlogged = Lesson(seq=0, clock=entry.clock, session=1, shown_by=None)
        entry.learned = after_sharing(learned[entry.pk], entry.audience, entry.readers, unlogged)
        entry.seq = written.get(entry.pk, 0)
    entries.bulk_update(dated, ["learned", "seq"], batch_size=100)
