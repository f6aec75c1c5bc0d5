"""Getting an account, signing in, and looking after it."""

from typing import Any, cast

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from rest_framework.exceptions import NotFound

from campaigns.live.listeners import hub
from campaigns.members import account_deletion, invites
from campaigns.sample import add_scenario, start_sample
from campaigns.visibility.viewer import memberships
from endtimes.accounts import first_account, resets
from endtimes.accounts.forms import (
    ChangePasswordForm,
    ConfirmForm,
    FirstAccountForm,
    LoginForm,
    ResetForm,
    SignOutForm,
    SignUpForm,
    TokenForm,
)
from endtimes.accounts.models import Token, User
from endtimes.common.queries import whole_number

either = require_http_methods(["GET", "POST"])


class Login(LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm
    http_method_names = ["get", "head", "post"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(no_accounts=first_account.wanted(), **kwargs)


def _sign_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, settings.AUTHENTICATION_BACKENDS[-1])


@login_not_required
@either
def first(request: HttpRequest, code: str) -> HttpResponse:
    form = FirstAccountForm(request.POST or None)
    with transaction.atomic():
        if not first_account.allows(code):
            raise NotFound("This link has been used, or is not whole. Sign in, or ask a keeper for an invitation.")
        if not form.is_valid():
            return render(request, "accounts/first.html", {"form": form})
        user = form.save()
        _sign_in(request, user)
    if not form.cleaned_data["sample"]:
        return redirect("home")
    keeper = start_sample(user, form.cleaned_data["sample"])
    if not form.cleaned_data["characters_only"]:
        add_scenario(keeper)
    return redirect(keeper.campaign)


@login_not_required
@either
def join(request: HttpRequest, code: str) -> HttpResponse:
    campaign, form = invites.find(code).campaign, SignUpForm(request.POST or None)
    if request.user.is_authenticated:
        if request.method == "POST":
            invites.accept(request.user, code)
        if memberships(request.user).filter(campaign=campaign).exists():
            return redirect(campaign)
    elif form.is_valid():
        try:
            user = form.save()
        except IntegrityError:  # a double tap
            form.add_error("username", "That name has just been taken. If it was by you, sign in.")
        else:
            _sign_in(request, user)
            invites.accept(user, code)
            return redirect(campaign)
    return render(request, "accounts/join.html", {"form": form, "name": campaign.name})


@either
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if "revoke" in request.POST:
        for token in user.tokens.filter(pk=whole_number(request.POST, "revoke", 0)):
            token.revoke()
        return redirect("account")
    form, secret = TokenForm(user, request.POST or None), None
    if form.is_bound:
        with transaction.atomic():
            User.objects.select_for_update(no_key=True).get(pk=user.pk)  # serialises a double submit
            if form.is_valid():
                secret, form = Token.issue(user, **form.cleaned_data), TokenForm(user)
    context = {"form": form, "secret": secret, "tokens": user.tokens.order_by("pk"), "signing_out": SignOutForm()}
    return render(request, "accounts/account.html", context)


@either
def change_password(request: HttpRequest) -> HttpResponse:
    user, form = cast(User, request.user), ChangePasswordForm(request)
    if changed := form.is_valid():
        user.set_password(form.cleaned_data["new_password"])
        with transaction.atomic():
            user.save(update_fields=["password"])
            user.sign_out_everywhere(keep_tokens=form.cleaned_data["keep_tokens"])
            auth.update_session_auth_hash(request, user)
    return render(request, "accounts/password.html", {"form": form, "changed": changed})


@login_not_required
@either
def reset(request: HttpRequest, code: str) -> HttpResponse:
    user, form = resets.find(code), ResetForm(request.POST or None)
    if form.is_valid():
        resets.use(user, form.cleaned_data["new_password"], keep_tokens=form.cleaned_data["keep_tokens"])
        _sign_in(request, user)
        return redirect("home")
    return render(request, "accounts/reset.html", {"form": form, "name": user.username})


@require_POST
def sign_out_everywhere(request: HttpRequest) -> HttpResponse:
    cast(User, request.user).sign_out_everywhere(keep_tokens=SignOutForm(request.POST)["keep_tokens"].data)
    return redirect("login")


@either
def delete(request: HttpRequest) -> HttpResponse:
    user, form = cast(User, request.user), ConfirmForm(request)
    # The last administrator must stay. With no accounts at all, the link that makes the first would work again.
    last_admin = user.is_admin and not User.objects.filter(is_admin=True).exclude(pk=user.pk).exists()
    needed_by = account_deletion.needed_by(user)
    if not last_admin and not needed_by and form.is_valid():
        with transaction.atomic():
            account_deletion.leave_all(user)
            hub.recheck_sign_ins(user.pk)
            user.delete()
        request.session.flush()
        return redirect(reverse("login", query={"deleted": 1}))
    return render(request, "accounts/delete.html", {"form": form, "last_admin": last_admin, "needed_by": needed_by})
