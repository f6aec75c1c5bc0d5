"""Links that show the table to a television or a stream, without an account."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac
from rest_framework.exceptions import NotFound, ValidationError

from campaigns.live.listeners import hub
from campaigns.models import Screen
from campaigns.visibility.viewer import Viewer

MOST = 10
NO_GOOD = "This screen has been switched off. Its link no longer works."


def code(screen: Screen) -> str:
    """Signed with the site's key, as an invitation's is."""
    signature = salted_hmac("screen", f"{screen.pk} {screen.created.timestamp()}", algorithm="sha256")
    return f"{screen.pk}-{signature.hexdigest()[:24]}"


def usable() -> QuerySet[Screen]:
    return Screen.objects.filter(revoked=False).order_by("pk")


def holds(screen: Screen) -> bool:
    return usable().filter(pk=screen.pk).exists()


def open_to(viewer: Viewer) -> QuerySet[Screen]:
    viewer.require_keeper("see to screens")
    return usable().filter(campaign=viewer.campaign)


def create(viewer: Viewer) -> Screen:
    if open_to(viewer).count() >= MOST:
        raise ValidationError({"detail": [f"A campaign has at most {MOST} links for screens. Revoke one first."]})
    screen = viewer.campaign.screens.create()
    _tell_sockets(viewer)
    return screen


def revoke(viewer: Viewer, screen_id: int) -> None:
    if not open_to(viewer).filter(pk=screen_id).update(revoked=True):
        raise NotFound
    _tell_sockets(viewer)


def revoke_all(viewer: Viewer) -> int:
    """Gives how many there were."""
    _tell_sockets(viewer)
    return usable().filter(campaign=viewer.campaign).update(revoked=True)


def _tell_sockets(viewer: Viewer) -> None:
    """A screen that is revoked closes, and another keeper may have the list open."""
    transaction.on_commit(partial(hub.recheck_screens, viewer.campaign.pk))


def find(sent: str) -> Screen:
    number = sent.partition("-")[0]
    screens = usable().filter(campaign__deleted=False).select_related("campaign")
    screen = screens.filter(pk=number).first() if number.isdecimal() and len(number) < 18 else None
    if not screen or not constant_time_compare(code(screen), sent):
        raise NotFound(NO_GOOD)
    return screen
