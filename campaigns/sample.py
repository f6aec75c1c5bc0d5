"""A campaign to try things in. Its four characters have the sanity figures that the Endtimes text gives them."""

import tomllib
from importlib.resources import files
from typing import Any

from django.db import transaction

from campaigns.actions import characters
from campaigns.actions.settings import start_campaign
from campaigns.models import Member
from campaigns.perform import perform


@transaction.atomic
def start_sample(user: Any) -> Member:
    sample = tomllib.loads(files("campaigns").joinpath("sample.toml").read_text("utf-8"))
    keeper = start_campaign(user, sample["campaign"])
    for sheet in sample["characters"]:
        skills = [{"name": name, "value": value} for name, value in sheet["skills"].items()]
        fixed = {"campaign": keeper.campaign_id, "player": None, "skills": skills}
        perform(user, characters.CREATE, keeper.campaign_id, sheet | fixed)
    return keeper
