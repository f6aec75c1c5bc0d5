"""Endtimes, and the percentile game that it is built on."""
