"""Rate limits and errors, and keeping the address secret."""

import logging

import httpx
import pytest
from django.db import OperationalError, connection

from campaigns.models import Change, Event, Receipt
from endtimes.discord import client, delivery
from endtimes.discord.models import Webhook
from tests.campaigns.exports import assert_survives_export, exported
from tests.endtimes.discord.stand_in import TOKEN, StandIn, totals

pytestmark = pytest.mark.postgres


def roll(table, *dice):
    return [table.run("roll", formula="1D100", dice=[die]) for die in dice]


@pytest.mark.parametrize(
    ("answer", "wait"),
    [
        ((429, {"retry_after": 64.5, "global": False}, {}), 64.5),
        ((429, None, {"Retry-After": "30"}), 30),
        ((429, {"retry_after": "soon"}, {}), 5),
        ((503, None, {"Retry-After": "20"}), 20),
    ],
)
def test_it_waits_as_long_as_it_is_told_and_loses_nothing(table, hook, answer, wait):
    hook.script = [answer]
    roll(table, 11, 12)
    assert hook.flush() == []
    assert wait - 3 < hook.wait <= wait
    hook.connect(table)
    assert hook.flush() == []
    assert totals(hook.after_the_wait()) == [11, 12]
    assert hook.status == {"state": "on", "problem": None}


def test_an_empty_bucket_is_not_tried(table, hook):
    hook.headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "9.5"}
    roll(table, 11, 12)
    assert totals(hook.flush()) == [11]
    assert totals(hook.after_the_wait()) == [11, 12]


def test_failures_are_tried_again_ever_more_slowly(table, hook):
    hook.script = [(500, None, {})] * 4
    roll(table, 11)
    for _ in range(4):
        assert hook.after_the_wait() == []
    assert 5 < hook.wait <= 8
    assert hook.status["state"] == "retrying"
    assert totals(hook.after_the_wait()) == [11]


@pytest.mark.parametrize("status", [400, 413])
def test_a_refused_message_does_not_block_the_next(table, hook, status):
    hook.script = [(status, {"code": 50035}, {})]
    roll(table, 11, 12)
    assert totals(hook.flush()) == [12]
    assert hook.status == {"state": "on", "problem": f"Discord refused a post, which was left out ({status})."}


def test_a_post_that_is_not_confirmed_is_not_repeated(table, hook, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE", httpx.Timeout(5, read=0.2))
    hook.awake.clear()
    roll(table, 11)
    hook.flush()
    hook.after_the_wait()
    assert hook.methods == ["POST"]
    assert "did not confirm" in hook.status["problem"]


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (403, 0), (404, 10015), (400, 220001), (307, 0)])
def test_a_dead_webhook_is_reported_and_left_alone(table, hook, status, code):
    with StandIn() as elsewhere:
        hook.script = [(status, {"code": code, "message": hook.url}, {"Location": elsewhere.url})]
        roll(table, 11, 12)
        assert hook.flush() == hook.after_the_wait() == elsewhere.calls == []
    assert hook.methods == ["POST"]
    assert hook.status["state"] == "dead"
    page = table.keeper.page(f"/campaigns/{table.id}/settings/")
    assert "Nothing is being posted" in page
    assert TOKEN not in page
    assert "Discord" in table.last["steps"][0]
    assert "discord" not in str(table.events(table.player)).lower()
    assert_survives_export(table)

    hook.connect(table)
    roll(table, 13)
    assert totals(hook.flush()) == [13]


def test_a_post_that_was_deleted_in_discord_is_no_trouble(table, hook):
    [event] = roll(table, 11)
    hook.flush()
    hook.messages.clear()
    table.keeper.undo(event)
    roll(table, 12)
    assert totals(hook.flush()) == [12]
    assert hook.status == {"state": "on", "problem": None}


def test_the_list_is_checked_again_at_sending(table, hook, settings):
    settings.WEBHOOK_ORIGINS = set()
    roll(table, 11)
    assert hook.flush() == hook.calls == []
    assert "ENDTIMES_WEBHOOK_ORIGINS" in hook.status["problem"]
    refused = table.keeper.send("put", hook.path, {"url": hook.url})
    assert (refused.status_code, list(refused.json())) == (400, ["url"])


def test_ending_it_drops_what_waits(table, hook):
    roll(table, 11)
    table.keeper.ok("delete", hook.path)
    assert hook.status["state"] == "off"
    hook.connect(table)
    assert hook.flush() == []


def test_the_address_is_in_nothing_but_its_row(table, hook, caplog):
    caplog.set_level(logging.DEBUG)
    put = table.keeper.send("put", hook.path, {"url": hook.url}, Idempotency_Key="a")
    bad = table.keeper.browser.post(f"/campaigns/{table.id}/discord/", {"url": hook.url + "?a"})
    assert bad.status_code == 400
    roll(table, 11)
    assert hook.flush()
    export = exported(table, table.keeper)
    rows = [list(model.objects.values()) for model in (Event, Change, Receipt)]
    assert TOKEN not in str([put.text, bad.text, hook.status, export, rows, caplog.text])
    table.keeper.ok("post", "campaigns/import/", export)
    assert Webhook.objects.get().campaign_id == table.id


def test_a_full_disk_does_not_repeat_a_post(table, hook, monkeypatch):
    refusals = [OperationalError("database or disk is full")] * 3

    def full_for_a_while(execute, sql, *arguments):
        if sql.startswith("INSERT") and refusals:
            raise refusals.pop()
        return execute(sql, *arguments)

    monkeypatch.setattr(delivery, "BETWEEN_WRITES", 0)
    first, _ = roll(table, 1, 2)
    with connection.execute_wrapper(full_for_a_while):
        assert (totals(hook.flush()), refusals) == ([1, 2], [])
    table.keeper.undo(first)
    assert totals(hook.flush()) == [2]
