"""Invitations, and joining by one."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from rest_framework.exceptions import NotFound

from campaigns.actions import members
from campaigns.models import Campaign, Invite, Member
from campaigns.perform import perform_locked
from campaigns.viewer import Viewer

LIFETIME = timedelta(days=7)


def code(invite: Invite) -> str:
    """Signed with the site's key, so a keeper can show it again and a copy of the database does not hold it."""
    signature = salted_hmac("invite", f"{invite.pk} {invite.expires.timestamp()}", algorithm="sha256")
    return f"{invite.pk}-{signature.hexdigest()[:24]}"


def usable() -> QuerySet[Invite]:
    return Invite.objects.filter(revoked=False, campaign__deleted=False, expires__gt=timezone.now()).order_by("pk")


def open_to(viewer: Viewer) -> QuerySet[Invite]:
    viewer.require_keeper("see to invitations")
    return usable().filter(campaign=viewer.campaign)


def create(viewer: Viewer) -> Invite:
    viewer.require_keeper("invite")
    return viewer.campaign.invites.create(expires=timezone.now() + LIFETIME)


def revoke(viewer: Viewer, invite_id: int) -> None:
    if not open_to(viewer).filter(pk=invite_id).update(revoked=True):
        raise NotFound


def find(sent: str) -> Invite:
    number = sent.partition("-")[0]
    invite = usable().filter(pk=number).first() if number.isdecimal() and len(number) < 18 else None
    if not invite or not constant_time_compare(code(invite), sent):
        raise NotFound("This invitation has expired or was withdrawn. Ask whoever sent it for a new one.")
    return invite


def accept(user: Any, sent: str) -> Member:
    with transaction.atomic():
        invite = find(sent)
        campaign = Campaign.objects.select_for_update(no_key=True).get(pk=invite.campaign_id)
        member, _ = campaign.members.get_or_create(user=user, defaults={"name": user.get_username(), "active": False})
        member.campaign = campaign
        if not member.active:
            if invite.pk <= member.spent_invite:
                raise NotFound(campaign.worded("You have left this table. Ask its keeper for a new invitation."))
            perform_locked(Viewer(member), members.JOIN, None, {})
    return member
