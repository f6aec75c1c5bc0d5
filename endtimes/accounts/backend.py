from typing import Any

from django.contrib.auth.backends import ModelBackend

from campaigns.prepared import prepared
from endtimes.accounts.models import User

_user = prepared(lambda pk: User.objects.filter(pk=pk))


class Backend(ModelBackend):
    """Django's backend, but it finds a session's user with a query that is compiled once."""

    def get_user(self, user_id: Any) -> Any:
        return next(filter(self.user_can_authenticate, _user(user_id)), None)
