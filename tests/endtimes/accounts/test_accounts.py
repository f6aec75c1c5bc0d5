import re
from datetime import datetime, timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db.models import F
from django.test import Client
from django.utils import timezone

from campaigns.models import Campaign, Invite
from endtimes.accounts import first_account, resets
from endtimes.accounts.models import User
from tests.cast import Person
from tests.remote import assert_dismissed, campaign_with, stream
from tests.site import PASSWORD

pytestmark = pytest.mark.postgres

NEW = "that is not dead"


def with_password(person):
    person.user.set_password(PASSWORD)
    person.user.save()
    person.browser = signed_in(person.user.username, PASSWORD)
    return person


def signed_in(name, password):
    browser = Client()
    return browser if browser.post("/login/", {"username": name, "password": password}).status_code == 302 else None


def is_in(browser):
    return browser.get("/account/").status_code == 200


@pytest.fixture
def admin(table):
    person = Person("root")
    User.objects.filter(username="root").update(is_admin=True)
    person.user.refresh_from_db()
    return with_password(person)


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
    with_password(table.player), with_password(table.other)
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


def test_a_forgotten_password_is_set_once_by_the_administrators_link(table, admin):
    ana = with_password(table.player)
    for _ in range(10):
        assert not signed_in("ana", "guess")
    link = re.search(r"/reset/[^\"]+", admin.browser.post("/site/", {"account": ana.user.pk}).text).group()
    phone = Client()
    assert phone.get(link.replace(f"/{ana.user.pk}-", f"/{table.other.user.pk}-")).status_code == 404
    assert "too short" in phone.post(link, {"new_password": "abc"}).text
    assert is_in(ana.browser)

    assert phone.post(link, {"new_password": NEW}).url == "/"
    assert is_in(phone) and not is_in(ana.browser) and ana.send("get", "campaigns/").status_code == 401
    assert "has been used" in Client().post(link, {"new_password": PASSWORD}).text
    assert signed_in("ana", NEW) and not signed_in("ana", PASSWORD)


@pytest.mark.parametrize(("hours", "status"), [(23.9, 200), (24.1, 404)])
def test_a_reset_link_lasts_a_day(table, client, monkeypatch, hours, status):
    link, later = resets.path(User.objects.get(username="ana")), datetime.now() + timedelta(hours=hours)
    monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda self: later)
    assert client.get(link).status_code == status


def test_a_keeper_gets_no_link_and_the_administrator_no_campaign(table, admin):
    assert table.keeper.browser.post("/site/", {"account": table.player.user.pk}).status_code == 403
    assert admin.browser.get(f"/campaigns/{table.id}/").status_code == 404


def test_changing_a_password_needs_the_old_one_and_signs_out_the_rest(table):
    phone, laptop = with_password(table.player).browser, signed_in("ana", PASSWORD)
    assert "not your password" in phone.post("/account/password/", {"password": "guess", "new_password": NEW}).text
    assert is_in(laptop)
    assert "is changed" in phone.post("/account/password/", {"password": PASSWORD, "new_password": NEW}).text
    assert is_in(phone) and not is_in(laptop) and signed_in("ana", NEW)


def test_guesses_from_within_are_counted_and_no_secret_is_stored_with_them(table, client):
    phone = with_password(table.player).browser
    answers = [phone.post("/account/password/", {"password": "guess", "new_password": NEW}) for _ in range(10)]
    assert [answer.status_code for answer in answers] == [200] * 9 + [429]
    there = f"/join/{table.code}/"
    client.post(f"/login/?next={there}", {"username": "dev", "password": "guess", "next": there})
    stored = str(list(AccessAttempt.objects.values()))
    assert not any(secret in stored for secret in ["guess", NEW, table.code])


def test_signing_out_everywhere(table):
    phone, laptop = with_password(table.player).browser, signed_in("ana", PASSWORD)
    phone.post("/account/sign-out-everywhere/")
    assert not is_in(phone) and not is_in(laptop) and is_in(table.other.browser)
    assert is_in(signed_in("ana", PASSWORD))


@pytest.mark.parametrize(("choice", "status"), [({}, 401), ({"keep_tokens": "on"}, 200)])
@pytest.mark.parametrize("way", ["sign out", "change", "reset"])
def test_tokens_end_with_the_sign_ins_unless_they_are_kept(table, way, choice, status):
    ana = with_password(table.player)
    laptop = signed_in("ana", PASSWORD)
    ana.user.refresh_from_db()
    path, page = {
        "sign out": ("/account/sign-out-everywhere/", "/account/"),
        "change": ("/account/password/",) * 2,
        "reset": (resets.path(ana.user),) * 2,
    }[way]
    assert 'name="keep_tokens"' in ana.page(page)
    ana.browser.post(path, {"password": PASSWORD, "new_password": NEW, **choice})
    assert not is_in(laptop) and is_in(ana.browser) == (way != "sign out")
    assert ana.send("get", "campaigns/").status_code == status
    assert table.other.send("get", "campaigns/").status_code == 200


def test_a_tokens_socket_closes_when_its_owner_signs_out_everywhere(site):
    keeper = site.account("kim")
    with stream(site, keeper, campaign_with(keeper), "") as script:
        site.signed_in("kim").post("/account/sign-out-everywhere/")
        assert_dismissed(script)


def test_tries_during_a_lockout_do_not_lengthen_it(table):
    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    with_password(table.player)
    for _ in range(10):
        signed_in("ana", "guess")
    wait(9)
    assert not signed_in("ana", "guess") and not signed_in("ana", PASSWORD)
    wait(2)
    assert signed_in("ana", PASSWORD)


def test_a_reload_makes_no_second_token(table):
    first, again = (table.player.browser.post("/account/", {"label": "Overlay"}).text for _ in range(2))
    assert 'value="et_' in first and 'value="et_' not in again and "a token for “Overlay” already" in again
    assert table.player.user.tokens.filter(label="Overlay").count() == 1
    assert 'value="et_' in table.other.browser.post("/account/", {"label": "Overlay"}).text


def test_a_deleted_account_leaves_its_campaign_whole(table):
    ana, kim = with_password(table.player), table.keeper
    roll = ana.act(table.hero, "skill-check", skill="Climb")
    entry = table.does(ana, "write-entry", title="Diary")["result"]["entry"]
    ana.start_campaign(name="Hers alone")
    assert "not your password" in ana.browser.post("/account/delete/", {"password": "guess"}).text
    assert ana.browser.post("/account/delete/", {"password": PASSWORD}).url == "/login/?deleted=1"
    assert not signed_in("ana", PASSWORD) and ana.send("get", "campaigns/").status_code == 401

    assert table.last["steps"] == ["ana leaves the table."]
    assert kim.get(f"journal/{entry}/")["author"] == "ana"
    for path in [f"/campaigns/{table.id}/{page}" for page in ("", "log/", "people/")] + [
        f"/characters/{table.hero}/edit/"
    ]:
        kim.page(path)
    assert kim.undo(roll).status_code == 201

    namesake = Person("ana")
    namesake.ok("post", f"invites/{table.code}/accept/")
    assert "private_notes" not in namesake.sheet(table.hero)
    kim.edit(table.hero, player="dev")
    assert "private_notes" in table.other.sheet(table.hero)


def test_an_account_that_others_depend_on_hands_over_first(table, admin):
    kim = with_password(table.keeper)
    assert "only administrator" in admin.browser.post("/account/delete/", {"password": PASSWORD}).text
    assert "The Drowned Link" in kim.browser.post("/account/delete/", {"password": PASSWORD}).text
    table.run("set-role", member="dev", role="keeper")
    assert kim.browser.post("/account/delete/", {"password": PASSWORD}).url == "/login/?deleted=1"

    dev = table.other
    dev.undo(table.events(dev, table.seq - 1)[0])  # her name is back on the list, but she is not
    stepping_down = dev.send("post", f"campaigns/{table.id}/actions/set-role/", {"member": "dev", "role": "player"})
    assert "at least one keeper" in stepping_down.text
