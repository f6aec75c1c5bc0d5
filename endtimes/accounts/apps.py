from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.http import HttpRequest


def close_sockets(request: HttpRequest, **kwargs: Any) -> None:
    from campaigns.live import hub

    hub.dismiss(str(request.session.session_key))


class AccountsConfig(AppConfig):
    name = "endtimes.accounts"

    def ready(self) -> None:
        user_logged_out.connect(close_sockets)
