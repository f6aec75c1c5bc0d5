import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaigns.models import Campaign, Invite
from endtimes.accounts import first_account
from endtimes.accounts.models import User
from tests.site import PASSWORD


def test_the_first_link_works_once_and_offers_the_sample(db, client):
    link = first_account.path()
    assert client.get(link[:-2] + "/").status_code == 404
    page = client.post(link, {"username": "Kim", "password": PASSWORD, "sample": "endtimes"}, follow=True).text
    assert all(name in page for name in ["Samantha", "Xltcak", "Father Michael", "Candide Rotor"])
    figures = {str(seat): seat.document()["sanity"] for seat in Campaign.objects.get().seats.all()}
    assert figures["Father Michael"].items() >= {"current": 60, "order": 2, "disorder": 6}.items()
    assert Client().post(link, {"username": "Eve", "password": PASSWORD}).status_code == 404
    assert [(user.username, user.is_admin) for user in User.objects.all()] == [("Kim", True)]


def test_one_form_takes_a_newcomer_to_the_table(table, client):
    link = f"/join/{table.code}/"
    assert "is taken" in client.post(link, {"username": " ANA", "password": PASSWORD}).text
    assert "too short" in client.post(link, {"username": "Zoë Q", "password": "abc"}).text
    assert client.post(link, {"username": "Zoë Q", "password": PASSWORD}).url == f"/campaigns/{table.id}/"
    assert Client().post("/login/", {"username": "zoë q ", "password": PASSWORD}).status_code == 302


def test_someone_with_an_account_joins_by_a_tap_and_not_by_a_visit(table):
    link = f"/join/{table.code}/"
    table.outsider.page(link)
    assert table.outsider.get("campaigns/")["results"] == []
    table.outsider.browser.post(link)
    assert table.outsider.get(f"campaigns/{table.id}/")["role"] == "player"
    assert table.keeper.ok("post", f"invites/{table.code}/accept/")["role"] == "keeper"


@pytest.mark.parametrize("spoil", ["revoked", "expired", "guessed"])
def test_an_invitation_that_is_no_good(table, client, spoil):
    code = "1-" + "0" * 24 if spoil == "guessed" else table.code
    if spoil == "revoked":
        table.keeper.ok("delete", f"campaigns/{table.id}/invites/{Invite.objects.get().pk}/")
    if spoil == "expired":
        Invite.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert "Ask your keeper for a new one" in client.get(f"/join/{code}/").text
    assert table.outsider.send("post", f"invites/{code}/accept/").status_code == 404


def test_only_keepers_see_to_invitations(table):
    for method in "get", "post":
        assert table.player.send(method, f"campaigns/{table.id}/invites/").status_code == 403
    assert table.code not in table.player.page(f"/campaigns/{table.id}/people/")


def test_an_invitation_made_at_localhost_has_the_lan_address(table, settings):
    settings.LAN_URL = "http://192.168.1.9:8000"
    invite = table.keeper.send("post", f"campaigns/{table.id}/invites/", Host="localhost:8000").json()
    assert invite["url"] == f"http://192.168.1.9:8000/join/{invite['code']}/"


def test_guessing_one_password_does_not_lock_out_the_table(table, client):
    for person in table.player, table.other:
        person.user.set_password(PASSWORD)
        person.user.save()
    for name in ["ana", "ANA"] * 5:
        client.post("/login/", {"username": name, "password": "guess"})
    assert client.post("/login/", {"username": "Ana", "password": PASSWORD}).status_code == 429
    assert client.post("/login/", {"username": "dev", "password": PASSWORD}).status_code == 302


def test_a_token_is_shown_once_and_can_be_revoked(table):
    page = table.player.browser.post("/account/", {"label": "Overlay"}).text
    secret = re.search(r'value="(et_[^"]+)', page).group(1)
    reader = Client(headers={"Authorization": f"Bearer {secret}"})
    assert secret not in table.player.page("/account/")
    token = table.player.user.tokens.get(label="Overlay")
    table.other.browser.post("/account/", {"revoke": token.pk})
    assert reader.get("/api/v1/campaigns/").status_code == 200
    table.player.browser.post("/account/", {"revoke": token.pk})
    assert reader.get("/api/v1/campaigns/").status_code == 401
