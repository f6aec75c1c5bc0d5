"""Afflictions: what an indefinite disorder leaves behind (T22)."""

SEVERITIES = {1: "mild", 2: "marked", 3: "consuming"}
