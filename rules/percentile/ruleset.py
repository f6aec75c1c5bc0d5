"""Endtimes: percentile skills, SAN, hit points, and fights by phase."""

from datetime import datetime

from rules.core.ruleset import Ruleset


class Percentile(Ruleset):
    key = "endtimes"
    folder = "percentile"
    name = "Endtimes"
    first_evening = datetime(2047, 3, 14, 20)


PERCENTILE = Percentile()
