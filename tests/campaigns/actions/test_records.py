import pytest
from django.core.exceptions import ImproperlyConfigured

from campaigns import actions
from campaigns.actions.common import dice
from campaigns.actions.percentile import care


def test_an_action_held_by_two_modules_is_refused_by_name(monkeypatch):
    """Otherwise importing it into `common/` would hand it to every ruleset."""
    monkeypatch.setattr(dice, "WOUND", care.WOUND, raising=False)
    with pytest.raises(ImproperlyConfigured, match="“wound”"):
        actions._discover()


def test_a_menu_keeps_the_order_of_its_records():
    assert [action.slug for action in actions.ACTIONS if action.page.menu == "urgent"] == [
        "get-up",
        "break-free",
        "stay-up",
        "confirm-death",
    ]


def test_the_log_shows_the_link_that_a_record_names(table):
    roll = table.keeper.act(table.hero, "skill-check", skill="Sneak", secret=True)
    table.run("reveal", event=roll["id"])
    entry = table.run("write-entry", title="The letter")["result"]["entry"]
    table.run("share-entry", entry=entry, audience="all")
    log = table.player.page(f"/campaigns/{table.id}/log/")
    assert f'href="#event-{roll["id"]}">See it' in log
    assert f'data-handout="/journal/{entry}/handout/">Read it' in log
