"""What each event did to a character's figures in the end: its own changes, plus those of its undos and corrections.

The sum belongs at the original's place in the log. These sums add up to the sheet, whatever has been corrected since.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Min, QuerySet
from msgspec.structs import replace

from campaigns.models import Campaign, Change, Event, Seat
from campaigns.prepared import any_of, prepared
from rules.core.sheet import Sheet, Skill
from rules.core.world import World
from rules.percentile.sanity import traits
from rules.percentile.skills import values
from rules.percentile.skills.catalogue import MYTHOS

SAN, TEMPORARY, PERMANENT = "SAN", "T.S.", "P.S."
MAXIMUM = "maximum SAN"
LATER = 2**31  # the place of all that follows the stretch of the log that is read

SYSTEM = "options/sanity"
OF_THE_MIND = {"sanity/current": "current", "sanity/cut": "cut", "sanity/propped": "propped"}
COUNTED = {
    "dot_sanity/temporary": TEMPORARY,
    "dot_sanity/permanent": PERMANENT,
    "dot_sanity/humanity": "humanity",
    "dot_sanity/owed": "owed",
    "in_play": "in_play",
}
Row = tuple[int, int, str, Any, Any]  # an event's number and place, and a path with its values before and after


class NetEffects:
    """One character's net changes, by figure and then by the original event's sequence number."""

    def __init__(self, seat: Seat, world: World, rows: list[Row]) -> None:
        dots = seat.sheet.dot_sanity
        self.today = {
            SAN: traits.san(seat.sheet, world),
            MAXIMUM: traits.max_san(seat.sheet, world),
            TEMPORARY: dots.temporary,
            PERMANENT: dots.permanent,
            "humanity": dots.humanity,
            "owed": len(dots.owed),
            "in_play": int(seat.in_play),
        }
        self.on = {figure: Counter[int]() for figure in self.today}
        self.san_as_played = Counter[int]()  # by an event's own number, whatever became of it
        for seq, place, san, maximum in _on_san(seat.sheet, world, [row for row in rows if row[2] not in COUNTED]):
            self.san_as_played[seq] += san
            self.on[SAN][place] += san
            self.on[MAXIMUM][place] += maximum
        for _, place, path, before, after in rows:
            if figure := COUNTED.get(path):
                self.on[figure][place] += (self.today[figure] if place == LATER else _count(after)) - _count(before)

    def after(self, figure: str, place: int) -> int:
        return self.today[figure] - sum(effect for at, effect in self.on[figure].items() if at > place)


@prepared
def _returns_to_draft(*seats: int) -> QuerySet[Change, Any]:
    return Change.objects.filter(record__in=any_of(seats), path="in_play", before=True).values_list("pk")[:1]


@prepared
def _changes(campaign: int, first: int, last: int, *among: Any, seats: int, later: bool) -> QuerySet[Change, Any]:
    """From `first` to `last`, or else only the next `later` one to each path. `among` is the seats, then the paths."""
    numbered = Event.objects.filter(campaign=campaign).order_by("seq").values("pk")
    earliest, latest = numbered.filter(seq__gte=first)[:1], numbered.filter(seq__lte=last).reverse()[:1]
    changes = Change.objects.filter(record__in=any_of([campaign, *among[:seats]]), path__in=any_of(among[seats:]))
    if later:
        nearest = changes.filter(event__gt=latest).values("record", "path").annotate(nearest=Min("pk"))
        changes = Change.objects.filter(pk__in=nearest.values("nearest"))
    else:
        changes = changes.filter(event__gte=earliest, event__lte=latest)
    return changes.values_list("record", "event__seq", "event__revises", "path", "before", "after")


@prepared
def _revisions(campaign: int) -> QuerySet[Event, Any]:
    return Event.objects.filter(campaign=campaign, revises__isnull=False).values_list("revises", "seq")


def read(campaign: Campaign, seats: list[Seat], first: int, last: int) -> dict[int, NetEffects]:
    """By character, for at least the events numbered from `first` to `last`. Skips the rest, for speed."""
    if not (ids := [seat.pk for seat in seats]):
        return {}
    if _returns_to_draft.tuples(*ids):  # whether an edit to a draft counts depends on all that came before it
        first, last = 1, campaign.seq
    first, last = _with_revisions(campaign, first, last)
    paths = {SYSTEM, *OF_THE_MIND, *COUNTED, *(path for seat in seats for path in _mythos_paths(seat.sheet))}
    until = last if last < campaign.seq else LATER - 1  # the sheets may have been read after the campaign
    changes = partial(_changes.tuples, campaign.pk, first, until, *ids, *paths, seats=len(ids))
    found = [(record, (seq, revises or seq, *change)) for record, seq, revises, *change in changes(later=False)]
    if last < campaign.seq:  # the next change to each path says how it stood at the end
        found += [(record, (seq, LATER, *change)) for record, seq, _, *change in changes(later=True)]

    rows: dict[int | None, list[Row]] = defaultdict(list)
    for record, row in found:
        if row[2] != SYSTEM or record == campaign.pk:
            rows[None if row[2] == SYSTEM else record].append(row)
    return {seat.pk: NetEffects(seat, campaign.world, rows[seat.pk] + rows[None]) for seat in seats}


def _with_revisions(campaign: Campaign, first: int, last: int) -> tuple[int, int]:
    """Widens a stretch of the log until no event in it has an undo, a correction or an original outside it."""
    spans = _revisions.tuples(campaign.pk) if first > 1 or last < campaign.seq else []
    for original, revision in sorted(spans, key=itemgetter(1), reverse=True):
        first = original if original < first <= revision else first
    for original, revision in sorted(spans):
        last = revision if original <= last < revision else last
    return first, last


def _mythos_paths(sheet: Sheet) -> dict[str, str]:
    row = f"skills/{sheet.skill_id(MYTHOS)}"
    return {f"{row}/value": "value", f"{row}/start": "start", row: ""}


def _on_san(sheet: Sheet, world: World, rows: list[Row]) -> Iterator[tuple[int, int, int, int]]:
    """Each event's number and place, and how far it moved SAN and its maximum.

    SAN also depends on Mythos and the sanity system, so rewind the sheet and recompute SAN before each event.
    """
    skill_paths, mythos = _mythos_paths(sheet), values.find(sheet, MYTHOS)
    sheet = Sheet("", sanity=sheet.sanity, skills={MYTHOS: mythos})
    after = traits.san(sheet, world), traits.max_san(sheet, world)
    for (seq, place), changes in groupby(sorted(rows, key=itemgetter(0), reverse=True), itemgetter(0, 1)):
        for _, _, path, was, _ in changes:
            if path in OF_THE_MIND:
                sheet = replace(sheet, sanity=replace(sheet.sanity, **{OF_THE_MIND[path]: was}))
            elif path in skill_paths:
                key = skill_paths[path]
                mythos = replace(mythos, **{key: was}) if key else Skill(**was) if was else Skill(MYTHOS, 0)
                sheet = replace(sheet, skills={MYTHOS: mythos})
            elif path == SYSTEM:
                world = replace(world, options=replace(world.options, sanity=was))
        before = traits.san(sheet, world), traits.max_san(sheet, world)
        yield seq, place, after[0] - before[0], after[1] - before[1]
        after = before


def _count(value: Any) -> int:
    return len(value) if isinstance(value, list) else value or 0
