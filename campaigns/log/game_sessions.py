"""What a keeper has written about each game session: its title, and the "Previously" that opens the next."""

from rest_framework.exceptions import NotFound

from campaigns.journal.prose import without_secrets
from campaigns.models import Campaign, GameSession
from campaigns.prepared import prepared
from campaigns.visibility.viewer import Viewer
from sheets.fields import Json

_written = prepared(lambda campaign, number: GameSession.objects.filter(campaign=campaign, number=number))


def find(campaign: Campaign, number: int) -> GameSession:
    """A session that nobody has written about has no row, and comes back blank and unsaved."""
    if not 1 <= number <= campaign.session:
        raise NotFound
    return next(iter(_written(campaign.pk, number)), None) or GameSession(campaign=campaign, number=number)


def public_previously(session: GameSession) -> str:
    return without_secrets(session.previously)


def previously_for(viewer: Viewer, session: GameSession) -> str:
    return session.previously if viewer.is_keeper else public_previously(session)


def written_json(viewer: Viewer, number: int) -> Json:
    session = find(viewer.campaign, number)
    return {"title": session.title, "previously": previously_for(viewer, session)}


def titles(campaign: Campaign) -> dict[int, str]:
    """By number, for the sessions that have one."""
    return dict(campaign.game_sessions.exclude(title="").values_list("number", "title"))


def name(number: int, title: str) -> str:
    return f"Session {number}: {title}" if title else f"Session {number}"


def names(campaign: Campaign) -> dict[int, str]:
    """Of every session by number, the latest first."""
    titled = titles(campaign)
    return {number: name(number, titled.get(number, "")) for number in range(campaign.session, 0, -1)}
