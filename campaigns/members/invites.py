"""Invitations, and joining by one."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from rest_framework.exceptions import NotFound

from campaigns.actions.common import members
from campaigns.engine.perform import perform_locked
from campaigns.live import listeners
from campaigns.models import Campaign, Invite, Member
from campaigns.visibility.viewer import Viewer

LIFETIME = timedelta(days=7)
NO_GOOD = "This invitation has expired or was withdrawn. Ask your keeper for a new one."


def code(invite: Invite) -> str:
    """Signed with the site's key, so a keeper can show it again and a copy of the database does not hold it."""
    signature = salted_hmac("invite", f"{invite.pk} {invite.expires.timestamp()}", algorithm="sha256")
    return f"{invite.pk}-{signature.hexdigest()[:24]}"


def usable() -> QuerySet[Invite]:
    """Removing a member voids all earlier invitations, or that member could rejoin under a new name."""
    spent = Member.objects.filter(campaign=OuterRef("campaign"), spent_invite__gte=OuterRef("pk"))
    current = Invite.objects.filter(revoked=False, campaign__deleted=False, expires__gt=timezone.now())
    return current.exclude(Exists(spent)).order_by("pk")


def open_to(viewer: Viewer) -> QuerySet[Invite]:
    viewer.require_keeper("see to invitations")
    return usable().filter(campaign=viewer.campaign)


def create(viewer: Viewer) -> Invite:
    viewer.require_keeper("invite")
    invite = viewer.campaign.invites.create(expires=timezone.now() + LIFETIME)
    _redraw_pages(viewer)
    return invite


def revoke(viewer: Viewer, invite_id: int) -> None:
    if not open_to(viewer).filter(pk=invite_id).update(revoked=True):
        raise NotFound
    _redraw_pages(viewer)


def _redraw_pages(viewer: Viewer) -> None:
    """Invitations are not events, so wake the listeners here: another keeper may have the list open."""
    transaction.on_commit(partial(listeners.hub.wake, viewer.campaign.pk))


def find(sent: str) -> Invite:
    number = sent.partition("-")[0]
    invite = Invite.objects.filter(pk=number).first() if number.isdecimal() and len(number) < 18 else None
    if not invite or not constant_time_compare(code(invite), sent):
        raise NotFound(NO_GOOD)
    if not usable().filter(pk=invite.pk).exists():
        raise NotFound(invite.campaign.worded(NO_GOOD))
    return invite


def accept(user: Any, sent: str) -> Member:
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update(no_key=True).get(pk=find(sent).campaign_id)
        find(sent)  # again, since someone may have been removed while this waited for the lock
        member, _ = campaign.members.get_or_create(user=user, defaults={"name": user.get_username(), "active": False})
        member.campaign = campaign
        if not member.active:
            perform_locked(Viewer(member), members.JOIN, None, {})
    return member
