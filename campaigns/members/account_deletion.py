"""What deleting an account does to its campaigns. Its characters, rolls and notes stay, under the member's name."""

from typing import Any

from campaigns.actions.common import members
from campaigns.engine.action import Action, Who
from campaigns.engine.action_parts import NO_ROLL
from campaigns.engine.perform import perform_locked
from campaigns.engine.revisions.undo import LEFT_FOR_GOOD
from campaigns.models import Campaign, Member
from campaigns.visibility.viewer import Viewer, memberships

LEAVE = Action(
    LEFT_FOR_GOOD,
    "Account deleted",
    lambda context: members.unseat(context, context.viewer.member),
    on_character=False,
    who=Who.MEMBER,
    roll=NO_ROLL,
)


def _others(member: Member) -> list[Member]:
    return [each for each in member.campaign.members.exclude(pk=member.pk) if each.seated]


def needed_by(user: Any) -> list[Campaign]:
    """Campaigns whose players would be left with no keeper. Promoting one automatically would reveal every secret."""
    kept = memberships(user).filter(is_keeper=True).order_by("campaign")
    return [member.campaign for member in kept if {each.role for each in _others(member)} == {"player"}]


def leave_all(user: Any) -> None:
    """In the transaction that deletes the account. A campaign that nobody else can open needs no event."""
    for member in memberships(user).order_by("campaign"):
        viewer = Viewer.of(user, lock=True, pk=member.campaign_id)
        if _others(viewer.member):
            perform_locked(viewer, LEAVE, None, {})
    Member.objects.filter(user=user).update(active=False)
