"""What was found and who was met in a game session. Each list holds only what the viewer may know today."""

from collections import defaultdict
from collections.abc import Iterable

from campaigns.actions.common import journal
from campaigns.journal import journal_access
from campaigns.log.log_entries import LogEntry
from campaigns.log.periods import Period, period_at
from campaigns.models import Change, Event, JournalEntry, Seat
from campaigns.visibility.viewer import Viewer
from sheets.fields import Json


def found(viewer: Viewer, events: Iterable[Event]) -> list[Json]:
    """The journal entries that these events left shared with the viewer, if they still are."""
    shared: dict[int, None] = {}  # in order
    for event in events:
        if event.action == journal.SHARE.slug and not event.undone and (entry_id := event.details.result.get("entry")):
            if LogEntry(viewer, event).open and any(step.key == "journal.shared" for step in event.details.steps):
                shared[entry_id] = None
            else:  # withdrawn, or now for other readers
                shared.pop(entry_id, None)
    rows = viewer.campaign.journal.filter(pk__in=shared).exclude(audience=JournalEntry.Audience.KEEPERS)
    needed = rows.only("campaign", "title", "author", "by_keeper", "audience", "readers", "deleted")
    titles = {entry.pk: entry.title for entry in journal_access.readable(viewer, needed)}
    return [{"id": entry_id, "title": titles[entry_id]} for entry_id in shared if entry_id in titles]


def met(viewer: Viewer, session: int, periods: list[Period]) -> list[Json]:
    """The NPCs that were first shown in a session, if they are still shown."""
    npcs = viewer.campaign.seats.filter(kind=Seat.Kind.NPC, shown=True, deleted=False)
    if not (names := dict(npcs.values_list("pk", "character__name"))):
        return []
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

    meetings = []
    for npc in names:
        birth = [(born[npc], born_shown.get(npc, True))] if npc in born else []
        first = _first_shown(birth + flips[npc], periods)
        if first and period_at(periods, first).session == session:
            meetings.append((first, npc))
    return [{"id": npc, "name": names[npc]} for _, npc in sorted(meetings)]


def _first_shown(flips: list[tuple[int, bool]], periods: list[Period]) -> int | None:
    """The number of that event. One who is hidden again within the session was shown by mistake, and is not yet met."""
    first = None
    for seq, shown in flips:
        if first and period_at(periods, seq).session != period_at(periods, first).session:
            break
        first = (first or seq) if shown else None
    return first
