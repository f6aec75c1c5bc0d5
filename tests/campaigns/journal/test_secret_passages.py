import random

import pytest

from campaigns.journal.secret_passages import passages, public_form, revealing, tidied
from tests.campaigns.journal.hiding_places import AT_THE_START, HIDING_PLACES, TO_THE_END


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_mixture_loses_its_secrets_and_keeps_the_rest(line_end):
    dice = random.Random(17)
    for place in HIDING_PLACES * 3:
        places = [place, *dice.sample(HIDING_PLACES, dice.randrange(4))]
        dice.shuffle(places)
        middle = [part for number, each in enumerate(places) for part in (f"Open {number}.", each)]
        parts = [dice.choice([*AT_THE_START, "Hello."]), *middle, "Goodbye.", dice.choice(TO_THE_END)]
        text = "\n\n".join(parts).replace("\n", line_end)
        public = public_form(text).text
        assert "XYZZY" not in public, text
        if parts[0] != AT_THE_START[-1]:  # unclosed front matter runs to the next rule
            assert public.count("Open ") == len(places) and "Goodbye." in public, text
        assert public_form(public).text == public


@pytest.mark.parametrize(
    "text",
    [
        "`%% a %%` and `> [!secret]`",
        "`<!-- a -->` and hall --> cellar",
        "```\n> [!secret]\n%% a %%\n# Secrets\n```\r\n",
        "> [!note] A title\n> Words\n\n## The secret door\n\n## The lighthouse keeper's notes",
        "**Narrator:** The door opens.\n\n> [!quote] Keeper\n\n## Keeper's Cottage\n\n**Secret door:** ajar",
        "Secret\\: I hear them.\nGM\\: Roll.\nThe keeper's notes: damp.",
        "**Private and confidential**\n\nA secret. I left it\nfor the keeper.\n\nEzra Pike (keeper)\nKeeper\n\nP.S.",
        "## May 21st\n\n## St. Mary's\n\nMain St: shut. Kim (GM) has [[GM notes]], [secret](/a) and #secret-door.",
        "|a|b|c|d|e|\n|-|-|-|-|-|\n|1||3||5|\n| 1 || 3 || 5 |\n||2|3|4||\n| Book of Secrets | hidden |||",
        "a || b\n\nc || d, `e || f || g`\n\n>![a](1)!<br>\n\n[![Secret map](1)](/a)",
        "```\nGM: The door opens.\nAna: I run. #secret\n```",
        "Type `a [GM: b]` (the keeper: Kim).",
        "a\n\n---\nb: c\n---\n\n[unused]: /address",
        "> " * 120 + "too deep, but with nothing to hide",
    ],
)
def test_a_text_without_secrets_is_left_as_it_is(text):
    assert public_form(text).text == text


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("a %% b %% c %% d %%\n%% e %%\nf", "a c\nf"),
        ("a **[GM: b]** c [d] (GM: e) f (GM: e). GM note: g\n\n1) h", "a c [d] f.\n\n1) h"),
        ("- a\n- ||b||\n- c\n- [GM: d]", "- a\n- c"),
        ("a\n\n> [!gm]\n> b\n\nc", "a\n\nc"),
        ("[a][x] %% [b][x] [c][y] %%\n\n[x]: /x\n[y]: /y", "[a][x]\n\n[x]: /x"),
        ("%% a %%\n\n---\nb\n\n---", "***\nb\n\n---"),
        ("a %% b %%\n\n" + "> " * 120 + "c", ""),
        ("a %%b%% " * 501, ""),
    ],
    ids=["comments", "asides", "bullets", "callout", "definitions", "rules", "too deep", "too many"],
)
def test_what_is_left_shows_no_gap(text, public):
    assert public_form(text).text == public


def test_secret_pictures_leave_no_gap_in_the_numbers():
    form = public_form("%% ![a](1) ![b](2) ![d][d] %% ![b](2) ![c](3) [d][d]\n\n[d]: 4")
    assert form.secret_pictures == [1, 4] and "![b](1) ![c](2)" in form.text


@pytest.mark.parametrize(
    ("text", "revealed"),
    [
        ("> [!secret]- A title\n> a %% b %%", "> [!note] A title\n> a %% b %%"),
        ("%%a%%", "a"),
        ("a [GM note: b] c", "[Revealed: b]"),
        ("*GM note: a*", "*Revealed: a*"),
        ("Secrets\n---\na\n### GM notes", "## Revealed\na\n### GM notes"),
        ("---\na: b\n---", None),
    ],
)
def test_revealing_a_passage_leaves_those_inside_it_secret(text, revealed):
    assert [passage.revealed for passage in passages(text)] == [revealed]


def test_a_passage_is_not_revealed_if_that_would_uncover_another():
    text = "%%~~~%%\n\n> [!secret] XYZZY"
    assert revealing(text, passages(text)[0]) is None


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_revealing_opens_that_passage_alone(place):
    text = tidied(f"%% PLUGH %%\n\n{place}\n\n> [!gm] PLUGH")
    after = revealing(text, passages(text)[1])
    assert public_form(after).text != public_form(text).text and "PLUGH" not in public_form(after).text
