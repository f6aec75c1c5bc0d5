import secrets
from hashlib import sha256
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.utils.crypto import salted_hmac

from campaigns.live.listeners import hub
from campaigns.prepared import prepared
from campaigns.visibility.roster import folded


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=folded(username or ""))


class User(AbstractBaseUser):
    USERNAME_FIELD = "username"

    username = models.CharField(
        "name",
        max_length=40,
        unique=True,
        validators=[RegexValidator(r"^[^\x00-\x1f\x7f]+\Z", "A name is one line of text.")],
    )
    folded_name = models.CharField(max_length=150, unique=True, editable=False)
    is_admin = models.BooleanField(default=False, help_text="Looks after the site. The first account does.")
    sign_outs = models.PositiveIntegerField(default=0, help_text="How often it has been signed out everywhere.")

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = folded(self.username)
        super().save(*args, **kwargs)

    @property
    def mark(self) -> str:
        """What a browser files unsent work under. An id alone could be someone else's on a new or restored site."""
        return salted_hmac("mark", f"{self.pk} {self.folded_name}", algorithm="sha256").hexdigest()[:16]

    def get_session_auth_hash(self) -> str:
        """Django ends a session when this changes, so raising `sign_outs` signs the user out everywhere."""
        return salted_hmac("session", f"{self.password} {self.sign_outs}", algorithm="sha256").hexdigest()

    @transaction.atomic
    def sign_out_everywhere(self, *, keep_tokens: bool) -> None:
        """End every session. Tokens go too unless kept, because an intruder may have made one."""
        self.sign_outs = models.F("sign_outs") + 1
        self.save(update_fields=["sign_outs"])
        self.refresh_from_db(fields=["sign_outs"])
        if not keep_tokens:
            self.tokens.all().delete()
        hub.recheck_sign_ins(self.pk)


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """Only a hash is stored. A token is too long to guess, so a fast hash is enough."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    can_write = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.label

    @classmethod
    def issue(cls, user: User, label: str, *, can_write: bool) -> str:
        secret = "et_" + secrets.token_urlsafe(32)
        cls.objects.create(user=user, label=label, digest=_digest(secret), can_write=can_write)
        return secret

    @classmethod
    def find(cls, secret: str) -> "Token | None":
        return next(iter(_token(_digest(secret))), None)

    def revoke(self) -> None:
        self.delete()
        hub.recheck_sign_ins(self.user_id)


_token = prepared(lambda digest: Token.objects.select_related("user").filter(digest=digest))


class RequestCount(models.Model):
    """An account's requests in its latest minute, for workers to share: see `rate`."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    ends = models.FloatField(help_text="In seconds since 1970.")
    count = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.count} requests"
