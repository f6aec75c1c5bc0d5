"""How long work, such as an export, says how far it has come."""

import time
from collections.abc import Iterable, Iterator
from io import SEEK_END
from typing import IO, TypeVar

T = TypeVar("T")
BETWEEN_REPORTS = 0.25  # seconds
PIECE = 2**18


class Progress:
    """Work goes through stages, each from 0 to 100 percent. A subclass shows that to someone."""

    def __init__(self) -> None:
        self._stage, self._shown_at = "", 0.0

    def show(self, stage: str, percent: int) -> None:
        pass

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        """Cheap enough to call for every record."""
        if stage != self._stage or time.monotonic() - self._shown_at >= BETWEEN_REPORTS:
            self._stage, self._shown_at = stage, time.monotonic()
            self.show(stage, min(100, 100 * done // max(total, 1)))

    def through(self, stage: str, items: Iterable[T], total: int) -> Iterator[T]:
        for done, item in enumerate(items):
            self.report(stage, done, total)
            yield item


UNWATCHED = Progress()


def in_pieces(file: IO[bytes], progress: Progress) -> Iterator[bytes]:
    """A finished file, to be sent."""
    size = file.seek(0, SEEK_END)
    file.seek(0)
    while piece := file.read(PIECE):
        progress.report("Sending the file", file.tell(), size)
        yield piece
