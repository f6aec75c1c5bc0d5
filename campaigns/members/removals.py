"""Whoever is put out of a campaign must not come back, or go on watching, by a link that they already have."""

from campaigns.engine.context import ActionContext
from campaigns.members import screens
from campaigns.models import Change, Member
from rules.core.play import Step


def spend_invitations(context: ActionContext, member: Member) -> None:
    if newest := context.campaign.invites.order_by("pk").last():
        context.set(member, spent_invite=newest.pk)
        context.play.steps.append(Step("table.invites_spent", {}, None, "keeper"))


def follow(context: ActionContext) -> None:
    for draft in list(context.drafts.values()):
        if isinstance(draft.record, Member) and draft.record.active and not draft.after["active"]:
            if context.revised:  # their joining is undone, or their removal is redone
                spend_invitations(context, draft.record)
            if _was_ever_keeper(draft.record) and screens.revoke_all(context.viewer):
                context.play.steps.append(Step("table.screens_revoked", {}, None, "keeper"))


def _was_ever_keeper(member: Member) -> bool:
    """Only keepers are given the screens' links."""
    return member.is_keeper or Change.objects.filter(kind=Member.KIND, record=member.pk, path="is_keeper").exists()
