"""Several servers on one Postgres. Each has a data folder of its own, as on another host."""

import re
from contextlib import ExitStack

import httpx
import pytest
from django.db import connections

from endtimes.accounts.models import Token
from tests.cast import png
from tests.postgres import INITDB, Postgres
from tests.remote import assert_dismissed, campaign_with, heard, page_socket, roll, stream
from tests.site import PASSWORD, PLAIN, eventually

KEY = {"ENDTIMES_SECRET_KEY": "the same on every host " * 3}


@pytest.fixture
def hosts(new_site):
    def hosts(**env):
        here = new_site("postgres", **KEY, **env)
        there = new_site(**KEY | env | {"DATABASE_URL": here.env["DATABASE_URL"]})
        (there.data / "secret-key").unlink()
        return here.start(), there.start()

    return hosts


def test_what_is_done_on_one_host_holds_on_the_other(hosts):
    here, there = hosts(ENDTIMES_RATE_LIMIT="20")
    keeper, browser = here.account("kim"), here.signed_in("kim")
    campaign = campaign_with(keeper)
    sheet = keeper.post("characters/", json={"campaign": campaign, "name": "Seen"}).json()["id"]
    keeper.put(f"characters/{sheet}/portrait/", files={"file": png()}).raise_for_status()
    code = keeper.post(f"campaigns/{campaign}/invites/").json()["code"]
    assert browser.get(f"{there.direct}/characters/{sheet}/portrait/").content.startswith(b"RIFF")

    player = there.account("ana")
    player.post(f"invites/{code}/accept/").raise_for_status()
    answers = [player.get(f"{host.direct}/api/v1/campaigns/").status_code for host in [there, here] * 10]
    assert answers == [200] * 19 + [429]

    for host in [here, there] * 5:
        browser.post(f"{host.direct}/login/", data={"username": "ana", "password": "guess"})
    assert browser.post("/login/", data={"username": "ana", "password": PASSWORD}).status_code == 429


def test_sockets_on_the_other_host_hear_rolls_and_close_with_their_right_to_listen(hosts):
    here, there = hosts()
    keeper, player = here.account("kim"), here.account("ana")
    campaign, new = campaign_with(keeper, player), "another good password"
    with stream(there, keeper, campaign, "") as bystander, stream(there, player, campaign) as script:
        for path, form, ends_all in [
            ("/logout/", {}, False),
            ("/account/sign-out-everywhere/", {"keep_tokens": "on"}, True),
            ("/account/password/", {"password": PASSWORD, "new_password": new, "keep_tokens": "on"}, True),
        ]:
            phone, laptop = here.signed_in("ana"), here.signed_in("ana")
            with page_socket(there, phone, campaign) as own, page_socket(there, laptop, campaign) as other:
                heard(own), heard(other)
                phone.post(path, data=form)
                assert_dismissed(own)
                event = roll(keeper, campaign)
                assert heard(bystander) == event
                if ends_all:
                    assert_dismissed(other)
                else:
                    assert heard(other)["seq"] == event["seq"]
            assert laptop.get(f"{there.direct}/account/").status_code == (302 if ends_all else 200)

        phone.post("/account/", data={"revoke": 2})
        assert_dismissed(script)
        player = here.client(re.search(r"et_[^\"]+", phone.post("/account/", data={"label": "Again"}).text).group())
        with stream(there, player, campaign) as script, page_socket(there, phone, campaign) as page:
            heard(script), heard(page)
            phone.post("/account/delete/", data={"password": new})
            assert_dismissed(script), assert_dismissed(page)
        assert heard(bystander)["steps"] == ["ana leaves the table."]
    assert "Traceback" not in here.output + there.output


def test_workers_share_a_port_and_carry_on_after_postgres_restarts(new_site, require):
    require("Postgres", INITDB)
    with Postgres() as postgres, ExitStack() as held:
        site = held.push(new_site(DATABASE_URL=postgres.create()).start("--workers", "2"))
        other = held.enter_context(new_site(DATABASE_URL=site.env["DATABASE_URL"]))
        keeper, player = site.account("kim"), site.account("ana")
        campaign = campaign_with(keeper, player)

        def listening():
            with site.orm(), connections["default"].cursor() as cursor:
                cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE query = 'LISTEN endtimes'")
                return cursor.fetchone()[0]

        def health(host):
            return httpx.get(f"{host.direct}/health/", **PLAIN, timeout=30).status_code

        eventually(lambda: listening() == 3)
        feeds = [held.enter_context(stream(host, keeper, campaign)) for host in [site] * 6 + [other]]
        revoked = held.enter_context(stream(other, player, campaign))
        assert all(map(heard, [*feeds, revoked]))
        assert [roll(keeper, campaign)] * 7 == list(map(heard, feeds))
        heard(revoked)

        with site.orm():
            Token.objects.filter(user__username="ana").delete()  # as if its notice had been lost
        postgres.stop()
        assert health(site) == 503
        assert "cannot be reached" in keeper.get("campaigns/").json()["detail"]
        postgres.start()
        for _ in range(2):  # the first comes before the workers are listening again
            assert [roll(keeper, campaign)] * 7 == list(map(heard, feeds))
            eventually(lambda: listening() == 3)
        assert_dismissed(revoked)
        assert health(other) == 200 and site.stop() == 0
