"""A link that sets a forgotten password. It is signed together with the old password, so it works once."""

from axes.utils import reset as forgive
from django.contrib.auth.tokens import default_token_generator as signatures
from django.db import transaction
from django.urls import reverse
from rest_framework.exceptions import NotFound

from endtimes.accounts.models import User

SPENT = "This link has been used, or has expired. Ask whoever runs this site for a new one."


def path(user: User) -> str:
    return reverse("reset", args=[f"{user.pk}-{signatures.make_token(user)}"])


def find(code: str) -> User:
    number, _, signature = code.partition("-")
    user = User.objects.filter(pk=number).first() if number.isdecimal() and len(number) < 18 else None
    if not user or not signatures.check_token(user, signature):
        raise NotFound(SPENT)
    return user


def use(user: User, password: str, *, keep_tokens: bool) -> None:
    old = user.password
    user.set_password(password)
    with transaction.atomic():
        if not User.objects.filter(pk=user.pk, password=old).update(password=user.password):
            raise NotFound(SPENT)
        user.sign_out_everywhere(keep_tokens=keep_tokens)
        forgive(username=user.folded_name)
