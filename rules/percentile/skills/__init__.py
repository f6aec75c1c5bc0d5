"""Percentile skills: what they start at, how they are rolled, and the procedures built on them."""
