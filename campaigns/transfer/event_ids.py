"""Our id for each of a file's events. A long log has too many to keep in memory."""

import sqlite3

from rules.core.refusal import Refusal

TWICE = "The export is damaged: it holds one event twice."


class EventIds:
    """`add` touches no file, and so is quick enough for a transaction. Call `put_away` after each."""

    def __init__(self) -> None:
        self.latest: dict[int, int] = {}
        self.file = sqlite3.connect("")  # with no name, SQLite deletes it on closing
        self.file.execute("CREATE TABLE ids (theirs TEXT PRIMARY KEY, ours INTEGER) WITHOUT ROWID")  # of any size

    def add(self, theirs: int, ours: int) -> None:
        if self.latest.setdefault(theirs, ours) != ours:
            raise Refusal(TWICE)

    def put_away(self) -> None:
        try:
            self.file.executemany("INSERT INTO ids VALUES (?, ?)", [(str(id), it) for id, it in self.latest.items()])
        except sqlite3.IntegrityError:
            raise Refusal(TWICE) from None
        self.latest.clear()

    def get(self, theirs: int | None) -> int | None:
        if theirs is None:
            return None
        if theirs in self.latest:
            return self.latest[theirs]
        found = self.file.execute("SELECT ours FROM ids WHERE theirs = ?", [str(theirs)])
        return next((ours for (ours,) in found), None)

    def __len__(self) -> int:
        return self.file.total_changes + len(self.latest)

    def close(self) -> None:
        self.file.close()
