"""The link that makes a site's first account. It needs the site's key, and dies once any account exists."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from endtimes.accounts.models import User


def wanted() -> bool:
    return not User.objects.exists()


def _code() -> str:
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]


def path() -> str:
    return reverse("first-account", args=[_code()])


def allows(code: str) -> bool:
    return constant_time_compare(code, _code()) and wanted()
