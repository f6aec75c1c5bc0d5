"""Whatever is sent gives a result or a refusal, and soon."""

import json
from contextlib import suppress
from random import Random
from time import process_time

import msgspec
import pytest

from rules.core.formulas import Cost, Formula
from rules.core.refusal import Refusal
from tests.sheets.formats.files import CLASSIC, SEVENTH, actor, everyone, investigator, item

TABLES = "GANG\nSTR CON SIZ HP DB\nAbe 9 9 9 9 0\n#2 8 8 8 8 +1D4\nRATS\nA B\nSTR 3 2D6\nCON 4 5\nDEX 10-11 —\n"
SCRAPS = [
    *"()/%,.:;-+*\n\t“”|½²٣ßİ\ud800", "STR ", " 0", " 99999", "9" * 5000, "1D6", "0D0", "+db", " or ", "Name: ",
    "Skills: ", "Spells: ", "Reputation 5%", "Reputation () 5%", "Rules: Endtimes\n", "Languages ", "x5", "SAN 1/1D6",
    "age ",
]  # fmt: skip
ODD_VALUES = [
    None, True, 0, -5, 10**30, 1.5, float("inf"), float("nan"), "", "x", "\0\ud800", "9" * 5000, "1/0*@DEX", "0D6",
    "()", "Reputation", "<a class=secret>&#99999999999;", [], [None], [[1]], {}, {"value": {}}, {"\ud800": "x"},
]  # fmt: skip
ITEMS = [
    item("skill", "Dodge", base="1/2*@DEX", value=None, adjustments={"personal": 5}),
    item("weapon", "Gun", skill={"main": {"id": "Dodge"}}, range={"normal": {"damage": "1D6", "value": 9}}, bullets=6),
    item("spell", "Hush", costs={"magicPoints": "3"}, description={"value": "<p>Quiet</p>", "keeper": "Loud"}),
    item("item", "Rope", quantity=2),
]


def seconds_to_read(content):
    """It must give characters that can be stored, or a refusal that can be sent."""
    started = process_time()
    try:
        for character in everyone(content):
            assert b"\\u0000" not in msgspec.json.encode([character.sheet, character.notes])
    except Refusal as refusal:
        str(refusal).encode()
    return process_time() - started


def mangled(text, chance):
    for _ in range(chance.randint(1, 8)):
        start, other = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
        scrap = chance.choice([chance.choice(SCRAPS), text[other : other + 30], ""])
        text = text[:start] + scrap + text[start + chance.choice([0, 0, 1, 9]) :]
    return text


def corrupted(value, chance):
    if chance.random() < 0.02:
        return chance.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {key: corrupted(inner, chance) for key, inner in value.items()}
    return [corrupted(inner, chance) for inner in value] if isinstance(value, list) else value


def test_mangled_stat_blocks():
    chance = Random(7)
    for _ in range(200):
        assert seconds_to_read(mangled(chance.choice([CLASSIC, SEVENTH, TABLES]), chance)) < 2


def test_corrupted_json():
    chance = Random(7)
    for _ in range(200):
        document = chance.choice([investigator(), actor(items=ITEMS), actor("npc", ITEMS)])
        assert seconds_to_read(json.dumps(corrupted(document, chance))) < 2


def test_random_bytes():
    chance = Random(7)
    for _ in range(200):
        assert seconds_to_read(chance.choice([b"", b"\xff\xfe", b'{"']) + chance.randbytes(chance.randrange(60))) < 2


def test_mangled_dice():
    chance = Random(7)
    for _ in range(2000):
        text = mangled(chance.choice(["2D6+3", "1D10×10", "1/1D6", "D%"]), chance)
        for notation in Formula, Cost:
            with suppress(Refusal):
                parsed = notation.parse(text)
                assert notation.parse(str(parsed)) == parsed


@pytest.mark.parametrize(
    "scrap", ["(", "STR ", "a ", "1D6+", "1 ", "9%", "Luck 5\n", "a,", "x 5%, ", "|a|b|\n", "FOR 1 "]
)
def test_repetition_takes_no_more_than_its_length(scrap):
    short, long = (
        seconds_to_read(f"{run}\n{CLASSIC}Spells: {run}\nWeapons: {run}") for run in (scrap * 300, scrap * 1500)
    )
    assert long < 2
    assert long < 12 * short + 0.2  # five times the text would take 25 times as long if the work were quadratic
