"""A sample campaign to experiment in. Its Endtimes characters have the sanity figures given in the rule text."""

import tomllib
from importlib.resources import files
from typing import Any

from django.db import transaction

from campaigns.actions.common import characters, creation
from campaigns.actions.common.settings import start_campaign
from campaigns.engine.perform import perform
from campaigns.models import Member


@transaction.atomic
def start_sample(user: Any, ruleset: str = "endtimes", rulebook: str = "") -> Member:
    file = files("campaigns") / "samples" / f"{rulebook or ruleset}.toml"
    if not file.is_file():
        return _start_at_random(user, {"ruleset": ruleset} | ({"rulebook": rulebook} if rulebook else {}))
    sample = tomllib.loads(file.read_text("utf-8"))
    keeper = start_campaign(user, sample["campaign"])
    for sheet in sample["characters"]:
        for rows, figure in ("skills", "value"), ("abilities", "dots"):
            if rows in sheet:
                sheet[rows] = [
                    {"name": name, **(it if isinstance(it, dict) else {figure: it})} for name, it in sheet[rows].items()
                ]
        perform(user, characters.CREATE, keeper.campaign_id, sheet | {"campaign": keeper.campaign_id, "player": None})
    return keeper


def _start_at_random(user: Any, game: dict[str, str]) -> Member:
    """For a game that has no written sample."""
    keeper = start_campaign(user, {"name": "A sample", **game})
    for _ in range(3):
        perform(user, creation.RANDOM_CHARACTER, keeper.campaign_id, {"kind": "pc"})
    return keeper
