"""A game, as one object. The engine asks it, and never asks which game it is."""

from collections.abc import Mapping
from datetime import datetime

from rules.core.world import Options


class Ruleset:
    """Subclass it once for each game, and list an instance in `rules/registry.py`."""

    key: str  # as stored, and in REST
    folder: str  # what its own folders are called, in every layer
    name: str
    words: Mapping[str, str] = {}  # what its tables say in place of our words, such as "keeper" and "campaign"
    first_evening: datetime  # where a new campaign's clock starts
    first_options = Options()
