"""The text of one block after its figures have been taken out."""

from rules.core.world import World
from sheets.formats.stat_block.page import Page


class Body:
    """Positions count from the start of the block."""

    def __init__(self, page: Page, start: int, end: int, columns: int, world: World) -> None:
        self.page, self.offset, self.columns, self.world = page, start, columns, world
        self.by_column: dict[str, list[int]] = {}  # chances that differ between a table's characters
        self.text = page.unclaimed(start, end)

    def words(self, start: int, end: int) -> str:
        return self.page.words(self.offset + start, self.offset + end)

    def claim(self, start: int, end: int) -> None:
        self.page.claim(self.offset + start, self.offset + end)

    def take(self, start: int, end: int) -> str:
        return self.page.take(self.offset + start, self.offset + end)
