"""Which members have a socket open. It is never stored, so a server that is killed leaves nobody behind."""

import threading
from collections import Counter

from campaigns.visibility.viewer import Viewer

GRACE = 2  # seconds for which someone still counts, so that going from page to page is no leaving

Attendee = tuple[int, int]  # the ids of a campaign and of its member


class Presence:
    """Any thread may read it, since each set is replaced whole."""

    def __init__(self) -> None:
        self._sockets: Counter[Attendee] = Counter()
        self.here: frozenset[Attendee] = frozenset()  # at this worker
        self.elsewhere: frozenset[Attendee] = frozenset()  # at the other workers; SQLite has none
        self.changed = threading.Event()  # `here` has, and the other workers are yet to be told

    def count(self, attendee: Attendee, sockets: int) -> bool:
        """On the event loop. Gives whether they have thereby come or gone."""
        self._sockets += Counter({attendee: sockets})  # which drops a count of 0
        if (attendee in self._sockets) == (attendee in self.here):
            return False
        self.here = frozenset(self._sockets)
        self.changed.set()
        return True

    def names_for(self, viewer: Viewer) -> set[str]:
        """Who is connected. Only keepers are told."""
        if not viewer.is_keeper:
            return set()
        ids = {member for campaign, member in self.here | self.elsewhere if campaign == viewer.campaign.pk}
        return {member.name for member in viewer.roster.members.values() if member.pk in ids and member.active}


presence = Presence()
