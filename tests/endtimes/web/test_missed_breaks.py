"""A disorder that begins and ends while its player's phone sleeps."""

import json
import re
from html import unescape

SIX_HOURS = {"loss": "0/6", "dice": [98, 99, 8, 6]}


def wake(table, seen):
    """The screen that the phone opens, if any. `seen` remembers it, as the browser does."""
    html = table.player.browser.get(f"/campaigns/{table.id}/break/", {"seen": json.dumps(seen)}).text
    if glance := re.search(r'data-glance="([^"]*)"', html):
        seen[f"{table.hero}-san"] = json.loads(unescape(glance[1]))
    return html


def come_and_go(table):
    event = table.keeper.act(table.hero, "san-check", **SIX_HOURS)
    table.keeper.act(table.hero, "set-bout", words="The bell is for you.")
    table.run("advance-clock", minutes=360)
    return event


def test_it_is_told_once(table):
    come_and_go(table)
    screen = wake(table, seen := {})
    assert all(words in screen for words in ("It came and went", "The bell is for you.", "SAN 60 to 54"))
    assert not wake(table, seen)


def test_also_during_a_long_one(table):
    table.keeper.act(table.hero, "san-check", loss="0/12", dice=[98, 2])
    assert "for 2 months" in wake(table, seen := {})
    come_and_go(table)
    assert "It came and went" in wake(table, seen)
    assert not wake(table, seen)


def test_one_that_was_seen_ends_in_a_recovery(table):
    table.keeper.act(table.hero, "san-check", **SIX_HOURS)
    assert "You come loose" in wake(table, seen := {})
    table.run("advance-clock", minutes=360)
    assert "It lets you go" in wake(table, seen)
    assert not wake(table, seen)


def test_one_that_was_undone_is_no_news(table):
    event = table.keeper.act(table.hero, "san-check", **SIX_HOURS)
    table.run("advance-clock", minutes=360)
    assert table.keeper.undo(event).status_code == 201
    assert not wake(table, {})


def test_a_new_phone_is_not_told_of_old_sessions(table):
    come_and_go(table)
    for action in ("end-session", "start-session", "end-session"):
        table.run(action)
    assert not wake(table, {})
