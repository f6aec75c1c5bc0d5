"""Correcting a SAN loss for a keeper who forgot to move the clock, so that earlier losses seemed recent (T8).

It is not in `percentile/`, because that folder is imported before the code for corrections can be.
"""

import dataclasses

from rest_framework.exceptions import ValidationError

from campaigns.engine.perform import Done
from campaigns.engine.revisions.amendments import Amendment
from campaigns.engine.revisions.corrections import Correction
from campaigns.engine.revisions.undo import Plan
from campaigns.models import Event
from campaigns.visibility.viewer import Viewer
from rules.core.results import find
from rules.percentile.results import SanLoss
from rules.percentile.undoing import forget_the_hours_losses


def tipped(event: Event) -> dict[int, int]:
    """For each character whom earlier losses tipped into an indefinite disorder: the count of dice until then."""
    if event.undone or event.imported:
        return {}
    return {
        part.id: loss.tipped_after
        for part in event.details.parts
        if (loss := find(part.results, SanLoss)) and loss.tipped_after is not None and not event.replaced(part.id)
    }


def over_an_hour_ago(viewer: Viewer, event: Event, *, keep_later: bool, character: int | None = None) -> Plan:
    viewer.require_keeper("correct a roll")
    plans = [
        Correction(viewer, event, each, adjust=forget_the_hours_losses, dice_kept=dice).plan(keep_later=keep_later)
        for each, dice in tipped(event).items()
        if character in (None, each)
    ]
    if not plans:
        raise ValidationError({"detail": ["Earlier losses did not decide this result."]})
    *others, last = plans

    def save(_: Amendment) -> Done:
        """Save each character's correction as a separate event."""
        for plan in others:
            plan.save(plan.again())
        return last.save(last.again())

    later = {each.pk: each for plan in plans for each in plan.later}
    return dataclasses.replace(last, later=[later[pk] for pk in sorted(later)], save=save) if others else last
