"""The words and choices that surround an action's controls in its dialog."""

import re

from campaigns.engine.action import Action
from campaigns.journal import clues, journal_access, links, scenes
from campaigns.models import Seat
from campaigns.visibility import rulebook
from campaigns.visibility.viewer import Viewer
from endtimes.web.character import things
from endtimes.web.dialogs import saying
from endtimes.web.dialogs.forms import Control
from endtimes.web.display import Context
from endtimes.web.prose.markdown import as_players_read
from rules.core import readings

AUDIENCES = {"public": "Everyone", "private": "Private", "secret": "Secret"}


def _heading(viewer: Viewer, action: Action, seat: Seat | None, controls: dict[str, Control]) -> str:
    if "member" in controls:
        return f"{action.title}: {controls['member'].value}"
    unnamed = seat and viewer.is_keeper and "{who}" not in action.says
    return f"{action.title}: {seat}" if unnamed else action.title


def _carers(viewer: Viewer, patient: Seat) -> dict[str, str]:
    return {"": "Nobody"} | {key: name for key, name in viewer.names.items() if key != str(patient.pk)}


def _shared_form(viewer: Viewer, entry_id: str) -> Context:
    """What sharing an entry would show, or nothing if there is no such entry to share."""
    entry = viewer.campaign.journal.filter(pk=entry_id).first() if re.fullmatch("[0-9]{1,9}", entry_id) else None
    if not (entry and journal_access.may_read(viewer, entry)):
        return {}
    return {
        "title": entry.title,
        "html": as_players_read(entry, links.once_shared(viewer, entry)),
        "is_clue": entry.kind == entry.Kind.CLUE,
        "finds": clues.finds_of(viewer, entry) if journal_access.may_edit(viewer, entry) else [],
    }


def wording(viewer: Viewer, action: Action, seat: Seat | None, controls: dict[str, Control]) -> Context:
    only_offers = action.request.approval_for == "event" and not viewer.is_keeper
    never_public = action.audience == "private"
    return {
        "heading": _heading(viewer, action, seat, controls),
        "says": saying.sentence(viewer, action, seat, controls),
        "says_follows": saying.follows_the_form(action),
        "submit_label": "Offer it" if only_offers else "Roll" if action.roll.throws_dice else "Confirm",
        "takes_real_dice": action.roll.throws_dice and not only_offers,
        "audiences": {key: label for key, label in AUDIENCES.items() if not (never_public and key == "public")},
        "carers": _carers,
        "tomes_to_offer": rulebook.tomes_to_offer,
        "tome_begun": readings.begun,
        "gift": things.gift,
        "stash": things.stash,
        "shared_form": _shared_form,
        "scenes": scenes.choices,
    }
