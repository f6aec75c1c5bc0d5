"""A member with no character. What leaves the table, for a television or a chat, is built from what this one sees."""

from campaigns.models import Campaign, Member
from campaigns.visibility.viewer import Viewer

NOBODY = 0  # no member's id. None would match every character that has no player.


def onlooker(campaign: Campaign) -> Viewer:
    """A player who owns nothing, has done nothing, and was never chosen as a reader. It is never saved."""
    return Viewer(Member(pk=NOBODY, campaign=campaign, name="Onlooker"))
