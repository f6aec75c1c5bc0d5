"""Stat blocks, as scenario books print them and as we do.

The `reader` goes by steps: `lines`, `tables`, `runs` of figures, `blocks`, and each block's `headings` and `sections`.
"""
