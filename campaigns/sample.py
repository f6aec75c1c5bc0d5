"""A sample campaign to experiment in. Its Endtimes characters have the sanity figures given in the rule text."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO
from typing import IO, Any

from django.db import transaction

from campaigns.actions.common import characters, creation
from campaigns.actions.common.journal_imports import IMPORT
from campaigns.actions.common.scenes import SET_SCENE
from campaigns.actions.common.settings import start_campaign
from campaigns.engine.perform import perform
from campaigns.journal.vault import uploads
from campaigns.journal.vault.planning import Plan
from campaigns.models import Member
from campaigns.visibility.viewer import Viewer

FIRST_SCENE = "opening"  # the tag of the entry that a scenario starts with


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


def add_scenario(keeper: Member) -> None:
    """Imports the vault of the sample's game, if it has one. Call it outside a transaction: pictures are decoded."""
    viewer = Viewer.of(keeper.user, pk=keeper.campaign_id)
    campaign = viewer.campaign
    vault = files("campaigns") / "samples" / (campaign.preset or campaign.ruleset)
    if not vault.is_dir() or campaign.imported_files.exists():  # the request may be a retry
        return
    plan = Plan(viewer, uploads.unpacked(list(_files_in(vault))), store=True)
    plan.work_out({})
    perform(keeper.user, IMPORT, campaign.pk, {"plan": plan})
    [opening] = (step.after for step in plan.steps if FIRST_SCENE in step.merge.match.note.tags)
    perform(keeper.user, SET_SCENE, campaign.pk, {"entry": opening.pk})


def _files_in(folder: Traversable, above: str = "") -> Iterator[tuple[str, IO[bytes]]]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _files_in(each, f"{above}{each.name}/")
        else:
            yield above + each.name, BytesIO(each.read_bytes())


def _start_at_random(user: Any, game: dict[str, str]) -> Member:
    """For a game that has no written sample."""
    keeper = start_campaign(user, {"name": "A sample", **game})
    for _ in range(3):
        perform(user, creation.RANDOM_CHARACTER, keeper.campaign_id, {"kind": "pc"})
    return keeper
