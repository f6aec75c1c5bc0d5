"""Storyteller: mortals with dots, pools of D10s, health levels, and rolled initiative."""

from datetime import datetime

from rules.core.ruleset import Ruleset
from rules.core.world import Options


class Storyteller(Ruleset):
    key = "storyteller"
    folder = "storyteller"
    name = "Storyteller"
    words = {"keeper": "Storyteller", "Keeper": "Storyteller", "campaign": "chronicle", "Campaign": "Chronicle"}
    first_evening = datetime(1999, 10, 29, 20)
    first_options = Options(watched=("Perception", "Alertness"))


STORYTELLER = Storyteller()
