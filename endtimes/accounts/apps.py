from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.http import HttpRequest


def close_sockets(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    from campaigns.live.listeners import hub

    if user:
        request.session.flush()  # before Django does, because the sockets check the session at once
        hub.recheck_sign_ins(user.pk)


class AccountsConfig(AppConfig):
    name = "endtimes.accounts"

    def ready(self) -> None:
        user_logged_out.connect(close_sockets)
