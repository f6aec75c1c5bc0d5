"""Stat blocks, as scenario books print them and as we do."""

from sheets.formats.stat_block.reader import read
from sheets.formats.stat_block.writer import write

__all__ = ["read", "write"]
