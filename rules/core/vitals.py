"""A figure that goes up and down in play, such as hit points."""

from typing import NamedTuple


class Vital(NamedTuple):
    path: str  # where an edit of the sheet sets it
    now: int
    least: int
    most: int

    def moved(self, by: int) -> int:
        """Within its bounds, though one that is above them already is not pulled down."""
        return max(self.least, min(self.now + by, max(self.now, self.most)))
