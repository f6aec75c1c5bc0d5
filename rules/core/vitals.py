"""A figure that goes up and down in play, such as hit points."""

from typing import NamedTuple


class Vital(NamedTuple):
    path: str  # where an edit of the sheet sets it
    now: int
    least: int
    most: int

    def moved(self, by: int) -> int:
        """The value after adding `by`, clamped. One that is already above `most` is not lowered to it."""
        return max(self.least, min(self.now + by, max(self.now, self.most)))
