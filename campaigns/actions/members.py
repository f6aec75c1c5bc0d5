"""Who is at the table, and whether the campaign goes on."""

from rest_framework.serializers import CharField

from campaigns.action import Action, Inputs, Who
from campaigns.actions.clock import keepers
from campaigns.models import Member
from campaigns.removals import spend_invitations
from campaigns.turn import Turn
from rules.refusal import Refusal
from sheets.fields import choice


def join(turn: Turn) -> None:
    turn.set(turn.viewer.member, active=True)
    turn.play.announce("table.joined", name=turn.viewer.member.name)


JOIN = Action("join", "New player", join, on_character=False, who=Who.MEMBER, rolls=False, routed=False)


class MemberInputs(Inputs):
    member = CharField(max_length=150, help_text="Their name.", style={"hidden": True})


class RoleInputs(MemberInputs):
    role = choice(["keeper", "player"], required=True)


def set_role(turn: Turn, *, member: str, role: str) -> None:
    chosen = turn.viewer.roster.member_called(member, "member")
    if chosen.role == role:
        raise Refusal(f"{chosen.name} has that role already.", "role")
    turn.set(chosen, is_keeper=role == "keeper")
    turn.play.announce(f"table.now_{role}", name=chosen.name)


SET_ROLE = keepers(
    "set-role", "Change a role", set_role, RoleInputs, help="A keeper sees every secret, and can change everything."
)


def unseat(turn: Turn, member: Member) -> None:
    turn.set(member, active=False, is_keeper=False)
    turn.play.announce("table.removed", name=member.name)


def remove(turn: Turn, *, member: str) -> None:
    chosen = turn.viewer.roster.member_called(member, "member")
    unseat(turn, chosen)
    spend_invitations(turn, chosen)


REMOVE_MEMBER = keepers(
    "remove-member",
    "Remove from the table",
    remove,
    MemberInputs,
    help="They lose sight of it at once, and every open invitation is revoked. Their characters stay.",
)


def delete_campaign(turn: Turn) -> None:
    turn.set(turn.campaign, deleted=True)
    turn.play.announce("table.campaign_deleted")


def restore_campaign(turn: Turn) -> None:
    if not turn.campaign.deleted:
        raise Refusal("It is not deleted.")
    turn.set(turn.campaign, deleted=False)
    turn.play.announce("table.campaign_restored")


DELETE_CAMPAIGN = keepers(
    "delete-campaign",
    "Delete",
    delete_campaign,
    help="It disappears for the players. A keeper can restore it from the list of campaigns.",
)
RESTORE_CAMPAIGN = keepers("restore-campaign", "Restore", restore_campaign, help="Bring a deleted campaign back.")
