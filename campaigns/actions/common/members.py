"""Joining, changing roles and removing members; deleting and restoring the campaign."""

from rest_framework.serializers import CharField

from campaigns.actions.builders import keepers_action
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, Destination, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.members.removals import spend_invitations
from campaigns.models import Event, Member
from campaigns.visibility.viewer import Viewer
from rules.core.refusal import Refusal
from sheets.fields import choice


def join(context: ActionContext) -> None:
    context.set(context.viewer.member, active=True)
    context.play.announce("table.joined", name=context.viewer.member.name)


JOIN = Action("join", "New player", join, on_character=False, who=Who.MEMBER, own_url=True, roll=NO_ROLL)


class MemberInputs(Inputs):
    member = CharField(max_length=150, help_text="Their name.", style=styled(hidden=True))


class RoleInputs(MemberInputs):
    role = choice(["keeper", "player"], required=True)


def set_role(context: ActionContext, *, member: str, role: str) -> None:
    chosen = context.viewer.roster.member_called(member, "member")
    if chosen.role == role:
        raise Refusal(f"{chosen.name} has that role already.", "role")
    context.set(chosen, is_keeper=role == "keeper")
    context.play.announce(f"table.now_{role}", name=chosen.name)


SET_ROLE = keepers_action(
    "set-role",
    "Change a role",
    set_role,
    RoleInputs,
    says="You change the role of {member|a member}.",
    help="A keeper sees every secret, and can change everything.",
)


def unseat(context: ActionContext, member: Member) -> None:
    context.set(member, active=False, is_keeper=False)
    context.play.announce("table.removed", name=member.name)


def remove(context: ActionContext, *, member: str) -> None:
    chosen = context.viewer.roster.member_called(member, "member")
    unseat(context, chosen)
    spend_invitations(context, chosen)


def after_a_removal(viewer: Viewer, event: Event) -> Destination:
    """Go to the people page, where a new invitation can be made, or home if the keeper removed herself."""
    return ("people", [event.campaign_id]) if viewer.roster.members[event.member_id].active else ("home", [])


REMOVE_MEMBER = keepers_action(
    "remove-member",
    "Remove from the table",
    remove,
    MemberInputs,
    page=OnPage(leads_to=after_a_removal),
    says="You send {member|a member} away from the table.",
    help="They lose sight of it at once, and every open invitation is revoked. Their characters stay.",
)


def delete_campaign(context: ActionContext) -> None:
    context.set(context.campaign, deleted=True)
    context.play.announce("table.campaign_deleted")


def restore_campaign(context: ActionContext) -> None:
    if not context.campaign.deleted:
        raise Refusal("It is not deleted.")
    context.set(context.campaign, deleted=False)
    context.play.announce("table.campaign_restored")


DELETE_CAMPAIGN = keepers_action(
    "delete-campaign",
    "Delete",
    delete_campaign,
    page=OnPage(leads_to=lambda viewer, event: ("home", [])),
    says="You delete all of this, for everyone.",
    help="It disappears for the players. A keeper can restore it from the list of campaigns.",
)
RESTORE_CAMPAIGN = keepers_action(
    "restore-campaign",
    "Restore",
    restore_campaign,
    says="You bring all of this back, for everyone.",
    help="Bring a deleted campaign back.",
)
