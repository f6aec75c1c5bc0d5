"""How many characters a player may have. Each adds to the cost of the campaign's pages and of the forecast."""

from collections import Counter

from rest_framework.exceptions import ValidationError

from campaigns.engine.context import ActionContext
from campaigns.models import Document, Seat

MOST_CHARACTERS = 50


def check(context: ActionContext) -> None:
    """Whatever brings a character to a player counts: making, importing, claiming, handing over, restoring or undo."""
    drafts = [draft for draft in context.drafts.values() if isinstance(draft.record, Seat)]
    gains = Counter(_holder(draft.after) for draft in drafts) - Counter(_holder(draft.before) for draft in drafts)
    for member_id, gained in gains.items():
        if member_id is None or (member := context.viewer.roster.members[member_id]).is_keeper:
            continue
        if member.seats.filter(deleted=False).count() + gained > MOST_CHARACTERS:
            limit = f"A player has at most {MOST_CHARACTERS} characters at one table."
            raise ValidationError({"detail": [f"{limit} Delete one of {member.name}'s first."]})


def _holder(seat: Document) -> int | None:
    return None if seat["deleted"] else seat.get("player_id")
