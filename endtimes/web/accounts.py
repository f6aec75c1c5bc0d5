"""Getting an account, signing in, and looking after it."""

from typing import Any, cast

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from rest_framework.exceptions import NotFound

from campaigns import invites
from campaigns.sample import start_sample
from campaigns.viewer import memberships
from endtimes.accounts import first_account
from endtimes.accounts.forms import FirstAccountForm, LoginForm, SignUpForm, TokenForm
from endtimes.accounts.models import Token, User
from endtimes.queries import whole_number

either = require_http_methods(["GET", "POST"])


class Login(LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm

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
        if form.is_valid():
            user = form.save()
            _sign_in(request, user)
            sample = form.cleaned_data["sample"]
            return redirect(start_sample(user, sample).campaign if sample else "home")
    return render(request, "accounts/first.html", {"form": form})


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
        user = form.save()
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
    form, secret = TokenForm(request.POST or None), None
    if form.is_valid():
        secret, form = Token.issue(user, **form.cleaned_data), TokenForm()
    return render(request, "accounts/account.html", {"form": form, "secret": secret, "tokens": user.tokens.all()})
