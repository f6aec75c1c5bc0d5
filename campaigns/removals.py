"""Whoever is put out of a campaign must not come back by an invitation that they already have."""

from campaigns.models import Member
from campaigns.turn import Turn
from rules.play import Step


def spend_invitations(turn: Turn, member: Member) -> None:
    if newest := turn.campaign.invites.order_by("pk").last():
        turn.set(member, spent_invite=newest.pk)
        turn.play.steps.append(Step("table.invites_spent", {}, None, "keeper"))


def follow(turn: Turn) -> None:
    """Undoing someone's arrival removes them too, and so does redoing their removal."""
    for draft in list(turn.drafts.values()) if turn.revised else []:
        if isinstance(draft.record, Member) and draft.record.active and not draft.after["active"]:
            spend_invitations(turn, draft.record)
