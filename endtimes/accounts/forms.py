from typing import Any

from django import forms
from django.contrib import auth
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest

from campaigns.visibility.roster import folded
from endtimes.accounts.models import Token, User
from rules.core.ruleset import Ruleset
from rules.registry import DEFAULT, RULESETS

LONGEST_PASSWORD = 1000


def new_password() -> forms.CharField:
    return forms.CharField(
        strip=False,
        max_length=LONGEST_PASSWORD,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="At least 8 characters.",
        validators=[password_validation.validate_password],
    )


def keep_tokens() -> forms.BooleanField:
    return forms.BooleanField(
        required=False, label="Keep my tokens", help_text="Only if nobody else can have used this account."
    )


class SignUpForm(forms.ModelForm):
    password = new_password()

    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "What the table calls you."}
        widgets = {"username": forms.TextInput({"autocomplete": "username"})}

    def clean_username(self) -> str:
        name = " ".join(User.normalize_username(self.cleaned_data["username"]).split())
        if User.objects.filter(folded_name=folded(name)).exists():
            raise forms.ValidationError(f"The name {name} is taken.")
        return name

    def save(self, commit: bool = True) -> Any:
        self.instance.set_password(self.cleaned_data["password"])
        self.instance.is_admin = not User.objects.exists()
        return super().save(commit)


def _sample_label(ruleset: Ruleset) -> str:
    article = "An" if ruleset.name[0] in "AEIOU" else "A"
    return f"{article} {ruleset.name} {ruleset.words.get('campaign', 'campaign')}"


class FirstAccountForm(SignUpForm):
    sample = forms.ChoiceField(
        required=False,
        initial=DEFAULT.key,
        choices={key: _sample_label(ruleset) for key, ruleset in RULESETS.items()} | {"": "No sample"},
        label="Start with a sample",
        help_text="It has characters to pick, and a scenario that takes an hour.",
    )
    characters_only = forms.BooleanField(required=False, label="Only its characters, with no scenario")


class LoginForm(AuthenticationForm):
    error_messages = {"invalid_login": "That name and password do not match."}


class SignOutForm(forms.Form):
    keep_tokens = keep_tokens()


class ResetForm(forms.Form):
    new_password = new_password()
    keep_tokens = keep_tokens()


class ConfirmForm(forms.Form):
    """Asks for the password again, in case the device was left unlocked. Wrong guesses count as at sign-in."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST or None)
        self.request = request

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not auth.authenticate(self.request, username=self.request.user.get_username(), password=password):
            raise forms.ValidationError("That is not your password.")
        return password


class ChangePasswordForm(ConfirmForm):
    new_password = new_password()
    keep_tokens = keep_tokens()


class TokenForm(forms.ModelForm):
    class Meta:
        model = Token
        fields = ["label", "can_write"]
        labels = {"label": "What it is for", "can_write": "It may roll and edit, not only read"}

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user

    def clean_label(self) -> str:
        """Labels are unique, so reloading the page cannot make a second token."""
        label: str = self.cleaned_data["label"]
        if self.user.tokens.filter(label=label).exists():
            raise forms.ValidationError(f"You have a token for “{label}” already. Revoke it, or choose another name.")
        return label


def attempted_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Failed sign-ins are counted by account, however its name was capitalised."""
    return folded((credentials or request.POST).get("username") or "")[:255]
