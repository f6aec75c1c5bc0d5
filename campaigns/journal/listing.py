"""The journal as a list. A keeper's is filed in folders, and a player's is what they know, the latest first."""

from collections import Counter

from django.db.models import Q
from msgspec import Struct

from campaigns.journal import journal_access
from campaigns.log import discoveries, game_sessions
from campaigns.log.periods import period_at, periods
from campaigns.models import JournalEntry
from campaigns.visibility.viewer import Viewer

PERSON = "person"  # listed like a kind of entry


class Item(Struct, frozen=True):
    """As little of an entry, or of someone met, as is needed to order and count thousands."""

    id: int
    kind: str
    heading: str
    folder: str = ""
    seq: int = 0  # of the event at which a player learned of it

    def is_in(self, folder: str) -> bool:
        return not folder or f"{self.folder}/".startswith(f"{folder}/")


def items(viewer: Viewer) -> list[Item]:
    return _filed(viewer) if viewer.is_keeper else _known(viewer)


def _filed(viewer: Viewer) -> list[Item]:
    rows = viewer.campaign.journal.filter(deleted=False).order_by("-pk").values_list("pk", "kind", "folder")
    filed = (Item(pk, kind, folder, folder) for pk, kind, folder in rows)
    return sorted(filed, key=lambda item: (item.folder.casefold().split("/"), item.folder))


def _known(viewer: Viewer) -> list[Item]:
    campaign = viewer.campaign
    within_reach = campaign.journal.filter(~Q(audience=JournalEntry.Audience.KEEPERS) | Q(author=viewer.member))
    played, names = periods(campaign), game_sessions.names(campaign)

    def item(pk: int, kind: str, folder: str, seq: int) -> Item:
        session = period_at(played, seq).session
        return Item(pk, kind, names.get(session) or game_sessions.name(session, ""), folder, seq)

    known = [item(npc, PERSON, "", seq) for npc, seq in discoveries.meetings(viewer, played).items()]
    for entry in journal_access.readable_headers(viewer, within_reach, "kind", "folder", "seq", "clock", "learned"):
        folder = entry.folder if journal_access.may_edit(viewer, entry) else ""
        known.append(item(entry.pk, entry.kind, folder, journal_access.dated(viewer, entry)[0]))
    return sorted(known, key=lambda each: (each.seq, each.id), reverse=True)


def folders_in(folder: str, listed: list[Item]) -> dict[str, int]:
    """The paths of the folders directly inside one, and how many of these items each holds at any depth."""
    depth = len(folder.split("/")) if folder else 0
    inside = (item.folder.split("/") for item in listed if item.is_in(folder) and item.folder != folder)
    counts = Counter("/".join(parts[: depth + 1]) for parts in inside)
    return dict(sorted(counts.items(), key=lambda pair: pair[0].casefold()))
