"""Addresses that are given to other people."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from campaigns.members import invites, screens
from campaigns.models import Invite, Screen


def on_loopback(request: HttpRequest) -> bool:
    return split_domain_port(request.get_host())[0] in settings.LOOPBACK


def public_url(request: HttpRequest, path: str) -> str:
    """An address that works on other devices, even if the keeper is browsing at localhost."""
    base = settings.PUBLIC_URL or (settings.LAN_URL if on_loopback(request) else "")
    return base + path if base else request.build_absolute_uri(path)


def invite_url(request: HttpRequest, invite: Invite) -> str:
    return public_url(request, reverse("join", args=[invites.code(invite)]))


def screen_url(request: HttpRequest, screen: Screen) -> str:
    return public_url(request, reverse("screen", args=[screens.code(screen)]))
