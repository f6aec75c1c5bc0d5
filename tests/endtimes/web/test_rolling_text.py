"""Which words of a text become buttons, and what they send."""

import html
import json
import re

import pytest

from campaigns.journal.markdown import parsed
from endtimes.web.prose.markdown import rendered
from endtimes.web.prose.rolling_text import DICE, MOST_BUTTONS, Rolls
from endtimes.web.rulesets import RULESET_PAGES
from rules.registry import RULESETS
from tests.campaigns.rulebook.books import change
from tests.cast import row

BUTTON = re.compile(r'<button [^>]*class="cue \w+" hx-(\w+)="([^"]*)" hx-vals="([^"]*)"[^>]*>([^<]*)</button>')


def buttons(page):
    return [(words, how, url, json.loads(html.unescape(sent))) for how, url, sent, words in BUTTON.findall(page)]


def drawn(text, ruleset="endtimes"):
    phrases = (*RULESET_PAGES[ruleset].phrases(RULESETS[ruleset].world()), DICE)
    return rendered(parsed(text), {"rolls": Rolls(phrases, 1, True, (1,)), "pictures": {}})


def found(text, ruleset="endtimes"):
    plumbing = ("characters", "ask", "track", "in_place")
    return [
        (words, *(value for key, value in sent.items() if key not in plumbing))
        for words, _, _, sent in buttons(drawn(text, ruleset))
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "It costs SAN 1/1D6.": [("SAN 1/1D6", "1/1D6")],
        "SAN loss 0/1D4": [("SAN loss 0/1D4", "0/1D4")],
        "They lose 1/1D6 SAN": [("1/1D6 SAN", "1/1D6")],
        "a Sanity roll (1/1d8).": [("1/1d8", "1/1D8")],
        "**Sanity Loss:** 1d4+1 / 2d10 to see it": [("1d4+1 / 2d10", "1D4+1/2D10")],
        "1D3/1D10 Sanity points": [("1D3/1D10 Sanity", "1D3/1D10")],
        "(SAN 0/1)": [("SAN 0/1", "0/1")],
        "The sight costs 0/d3.": [("0/d3", "0/1D3")],
        "A Spot Hidden roll finds it": [("Spot Hidden", "Spot Hidden")],
        "a spot hidden check": [("spot hidden", "Spot Hidden")],
        "make a Listen check": [("Listen", "Listen")],
        "a **Luck** roll": [("Luck", "Luck")],
        "a Listen or Spot Hidden roll": [("Listen", "Listen"), ("Spot Hidden", "Spot Hidden")],
        "a Hard Climb roll": [("Hard Climb", "Climb", "half")],
        "They roll Dodge.": [("Dodge", "Dodge")],
        "a POW×5 roll, then CON x 3": [("POW×5", "POW", 5), ("CON x 3", "CON", 3)],
        "2D6 rats, 1d4+2 hours, a D100.": [("2D6", "2D6"), ("1d4+2", "1D4+2"), ("D100", "1D100")],
        "| Bite | 1D10×10 |\n|-|-|": [("1D10×10", "1D10×10")],
    }.items(),
)
def test_the_ways_that_people_write_a_percentile_roll(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "The thing is Loss 7.": [("Loss 7", 7)],
        "sanity loss: 0": [("sanity loss: 0", 0)],
        "Wits + Alertness notices": [("Wits + Alertness", "Wits", "Alertness")],
        "perception+animal ken (difficulty 8)": [("perception+animal ken", "Perception", "Animal Ken", "8")],
        "Intelligence + Ghoul Lore": [("Intelligence + Ghoul Lore", "Intelligence", "Ghoul Lore")],
        "Wits + Dodge vs. difficulty 4": [("Wits + Dodge", "Wits", "Dodge", "4")],
        "Roll Wits + Dodge to duck, at a difficulty of nine": [("Wits + Dodge", "Wits", "Dodge", "9")],
        "Wits + Dodge, or roll Courage (diff. 8)": [("Wits + Dodge", "Wits", "Dodge"), ("Courage", "Courage", "8")],
        "Wits + Dodge. The lock is difficulty 8": [("Wits + Dodge", "Wits", "Dodge")],
        "It is an 8 Loss.": [("8 Loss", 8)],
        "a Willpower roll, difficulty 7": [("Willpower", "Willpower", "7")],
        "a Spot Hidden roll, Loss 12, a loss 3 years ago, Loss 1920, salt + pepper, a strength test": [],
    }.items(),
)
def test_and_a_chronicles(text, expected):
    assert found(text, "storyteller") == expected


@pytest.mark.parametrize(
    "text",
    [
        "On 1/12/1925, or 3/4, in San Diego 1/2 a mile off",
        "SAN 45/60, HP 3/12",
        "R2D2 is in 3D, in room D6, on vitamin D3, at 12-3d4, as 1d6a",
        "Listen, roll the barrel. A hide check coat. They roll over. The con x 3.",
        "Wits + Alertness, Loss 7",
        "`2D6` and [a Listen roll, SAN 1/1D6](/a/) and <https://a.test/2d6>",
        "    SAN 1/1D6\n\n```\n2D6\n```",
        "0D6, 2D1, 500D6",
    ],
)
def test_what_stays_plain(text):
    assert drawn(text) == rendered(parsed(text), {})


def test_the_words_around_a_button_stay_text():
    page = drawn('<b> 2D6 & "so"')
    assert BUTTON.sub(r"\4", page) == "<p>&lt;b&gt; 2D6 &amp; &quot;so&quot;</p>\n"


def test_a_text_of_nothing_but_dice_has_a_limited_number_of_buttons():
    assert len(found("1d6 " * 2000 + "\n\n2d6")) == MOST_BUTTONS


def shared(table, text):
    entry = table.run("write-entry", title="Cellar", text=text)["result"]["entry"]
    table.run("share-entry", entry=entry, audience="all")
    return f"/journal/{entry}/"


def test_a_keeper_asks_the_party_and_sees_the_forecast(table):
    check, loss, dice = buttons(table.keeper.page(shared(table, "POW×3, SAN 1/1D6, 2D6")))
    assert table.keeper.tap(check[2], **check[3]).status_code == 201
    assert {each["character"] for each in table.waiting(table.keeper)} == {table.hero, table.friend}
    answer = table.player.ok("post", f"requests/{table.waiting(table.player)[0]['id']}/answer/")
    assert answer["result"]["chance"] == 3 * table.player.sheet(table.hero)["characteristics"]["pow"]

    forecast = table.keeper.browser.get(loss[2], loss[3]).text
    assert all(words in forecast for words in ("60%", "Ask the players", "Roll for them", "In secret"))
    table.keeper.tap(dice[2], **dice[3])
    assert [roll["sides"] for roll in table.last["rolls"]] == [6, 6]


def test_a_player_rolls_only_for_their_own(table):
    check, loss, _ = buttons(table.player.page(shared(table, "a Spot Hidden roll, SAN 1/1D6, 2D6")))
    assert loss[1:3] == ("get", f"/characters/{table.hero}/actions/san-check/")
    table.player.tap(check[2], **check[3])
    assert table.last["result"]["chance"] == row(table.player.sheet(table.hero), "Spot Hidden")["value"] == 55


def test_a_chronicle_asks_for_a_pool_and_foresees_a_loss(chronicle):
    pool, loss = buttons(chronicle.keeper.page(shared(chronicle, "Wits + Alertness, Loss 7")))
    chronicle.keeper.tap(pool[2], **pool[3])
    chronicle.player.ok("post", f"requests/{chronicle.waiting(chronicle.player)[0]['id']}/answer/", {"dice": [2] * 5})
    assert "Show them" in chronicle.keeper.browser.get(loss[2], loss[3]).text


def test_a_renamed_skill_rolls_by_either_name(table):
    change(table, skills=[{"id": "climb", "name": "Scramble"}])
    page = table.keeper.page(shared(table, "A Climb roll, or a Scramble roll."))
    assert [(words, sent["skill"]) for words, *_, sent in buttons(page)] == [("Climb", "Scramble"), ("Scramble",) * 2]


def test_and_so_does_a_renamed_ability(chronicle):
    change(chronicle, abilities=[{"id": "alertness", "name": "Awareness"}])
    page = chronicle.keeper.page(shared(chronicle, "Roll Wits + Alertness."))
    assert [sent["ability"] for *_, sent in buttons(page)] == ["Awareness"]
