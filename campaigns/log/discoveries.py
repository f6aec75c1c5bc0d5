"""What was found and who was met in a game session. Each list holds only what the viewer may know today."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from django.db.models import Q

from campaigns.journal import journal_access, learning
from campaigns.log.periods import Period, numbers_in, period_at
from campaigns.models import Campaign, Change, JournalEntry, Seat
from campaigns.visibility.viewer import Viewer
from sheets.fields import Json


def _maybe_changed(campaign: Campaign, numbers: range) -> Q:
    """Narrows records to about those that some events changed. What was imported may have come without its changes."""
    if not campaign.events.filter(seq=numbers.start - 1, imported=False).exists():
        return Q()
    events = campaign.events.filter(seq__range=(numbers.start, numbers.stop - 1))
    return Q(pk__in=Change.objects.filter(event__in=events).values("record"))


def of_session(viewer: Viewer, session: int, periods: list[Period], most_found: int | None = None) -> Json:
    numbers = numbers_in(periods, session)
    among = _maybe_changed(viewer.campaign, numbers)
    finds = sorted(islice(_finds(viewer, numbers, among), most_found))
    found = [{"id": entry_id, "title": title} for _, entry_id, title in finds]
    return {"found": found, "met": _met(viewer, numbers, among, periods)}


def _finds(viewer: Viewer, numbers: range, among: Q) -> Iterator[tuple[int, int, str]]:
    """The journal entries that the viewer learned of in a session. For an entry's editors: that anyone did."""
    shared = viewer.campaign.journal.filter(among, deleted=False).exclude(audience=JournalEntry.Audience.KEEPERS)
    for entry in journal_access.readable_headers(viewer, shared.order_by("pk"), "learned"):
        own = journal_access.lesson_for(viewer, entry)
        seqs = (lesson["seq"] for lesson in ([own] if own else learning.first_lessons(entry.learned).values()))
        if then := [seq for seq in seqs if seq in numbers]:
            yield min(then), entry.pk, entry.title


def _met(viewer: Viewer, numbers: range, among: Q, periods: list[Period]) -> list[Json]:
    """The NPCs that were first shown in a session, if they are still shown."""
    first = {npc: seq for npc, seq in meetings(viewer, periods, among).items() if seq in numbers}
    names = viewer.campaign.seats.filter(pk__in=first).values_list("pk", "character__name")
    return [{"id": npc, "name": name} for npc, name in sorted(names, key=lambda pair: (first[pair[0]], pair[0]))]


def meetings(viewer: Viewer, periods: list[Period], *narrowing: Q) -> dict[int, int]:
    """For each NPC that the players know of, the number of the event that first showed it."""
    npcs = viewer.campaign.seats.filter(*narrowing, kind=Seat.Kind.NPC, shown=True, deleted=False)
    if not (imported := dict(npcs.values_list("pk", "met"))):
        return {}
    changes = Change.objects.filter(kind=Seat.KIND, record__in=npcs.values("pk"), path__in=("deleted", "shown"))
    born: dict[int, int] = {}
    born_shown: dict[int, bool] = {}
    flips: dict[int, list[tuple[int, bool]]] = defaultdict(list)
    originals = changes.filter(event__revises=None).order_by("event__seq")
    for npc, path, after, seq, undone in originals.values_list(
        "record", "path", "after", "event__seq", "event__undone"
    ):
        if path == "deleted":
            born.setdefault(npc, seq)  # a character is made by restoring it
            continue
        born_shown.setdefault(npc, not after)
        if not undone:
            flips[npc].append((seq, bool(after)))

    firsts = {}
    for npc, met_before_import in imported.items():
        birth = [(born[npc], born_shown.get(npc, True))] if npc in born else []
        if first := met_before_import or _first_shown(birth + flips[npc], periods):
            firsts[npc] = first
    return firsts


def _first_shown(flips: list[tuple[int, bool]], periods: list[Period]) -> int | None:
    """The number of that event. One who is hidden again within the session was shown by mistake, and is not yet met."""
    first = None
    for seq, shown in flips:
        if first and period_at(periods, seq).session != period_at(periods, first).session:
            break
        first = (first or seq) if shown else None
    return first
