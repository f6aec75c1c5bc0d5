"""Stat blocks, as scenario books print them and as we do.

They are read in steps: text to `lines`, `tables` to labelled values, `runs` of figures to `blocks`, and then each
block's `headings` and `sections` to a `Record`.
"""

from sheets.formats.stat_block.reader import read
from sheets.formats.stat_block.writer import write

__all__ = ["read", "write"]
