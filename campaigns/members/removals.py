"""Whoever is put out of a campaign must not come back by an invitation that they already have."""

from campaigns.engine.context import ActionContext
from campaigns.models import Member
from rules.core.play import Step


def spend_invitations(context: ActionContext, member: Member) -> None:
    if newest := context.campaign.invites.order_by("pk").last():
        context.set(member, spent_invite=newest.pk)
        context.play.steps.append(Step("table.invites_spent", {}, None, "keeper"))


def follow(context: ActionContext) -> None:
    """Also void the invitations when a member is removed by undoing their joining, or by redoing their removal."""
    for draft in list(context.drafts.values()) if context.revised else []:
        if isinstance(draft.record, Member) and draft.record.active and not draft.after["active"]:
            spend_invitations(context, draft.record)
