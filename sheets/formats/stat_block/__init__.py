"""Stat blocks, as scenario books print them and as we do.

Reading goes by steps: `lines`, `tables`, `runs` of figures, `blocks`, and each block's `headings` and `sections`.
"""

from sheets.formats.stat_block.reader import read
from sheets.formats.stat_block.writer import write

__all__ = ["read", "write"]
