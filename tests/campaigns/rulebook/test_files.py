"""A rulebook as a TOML file."""

import tomllib

import pytest

from tests.campaigns.rulebook.books import HOMEBREW, book, change, names, put, skill, toml

AWKWARD = {
    "skills": [{"name": "Пчеловодство", "default": "INT+5", "offline": 0}, {"id": "climb", "name": "Scale"}],
    "spells": [{"name": 'The "Red" Sign', "notes": "One line\n\n\n[another]\n\\ and a slash"}],
    "tables": [{"name": "Long", "rows": [f"1-{n} rats come up the drain" for n in range(2, 12)]}],
    "weapons": [{"name": "Crossbow", "holds": 1, "impales": False, "bonus": "full"}, {"name": "Sabre", "remove": True}],
}


@pytest.mark.parametrize("cast", ["table", "chronicle"])
def test_a_file_comes_back_with_no_change(cast, request):
    table = request.getfixturevalue(cast)
    change(table, **AWKWARD if cast == "table" else {"pools": [{"name": "Blood", "current": 0}]})
    seq = table.seq
    assert put(table, toml(table)).json()["changes"] == []
    assert table.seq == seq


def test_a_file_gives_another_campaign_the_same_rulebook(table):
    change(table, **HOMEBREW)
    change(table, **AWKWARD)
    other = table.keeper.start_campaign()
    assert put(table, toml(table), campaign=other).status_code == 200
    assert table.keeper.get(f"campaigns/{other}/rulebook/") == book(table)
    assert "Elephant gun" in names(tomllib.loads(toml(table))["weapons"])


def test_a_preview_says_what_would_change_and_saves_nothing(table):
    text = (
        toml(table).replace('name = "Spot Hidden"', 'name = "Notice"').replace("fumble_from = 96", "fumble_from = 99")
    )
    text = text.replace('name = "Ride"\nid = "ride"', 'name = "Sail"')
    state, changes = table.state(), put(table, text, "?preview=true").json()["changes"]
    assert table.state() == state
    assert {
        "Skill “Spot Hidden”, name: Spot Hidden → Notice",
        "Skill “Sail” added.",
        "Skill “Ride” removed.",
        "A miss fumbles from: 96 → 99",
    } <= set(changes)
    assert put(table, text).json()["changes"] == changes
    assert skill(table, "Notice")["value"] == 55


def test_a_file_that_is_not_complete_only_adds_and_changes(table):
    assert put(table, '[[skills]]\nname = "Beekeeping"\ndefault = 15').json()["changes"] == [
        "Skill “Beekeeping” added."
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_what_notepad_saves(table, encoding):
    assert put(table, toml(table).replace("\n", "\r\n").encode(encoding)).json()["changes"] == []


def test_another_encoding_is_refused_and_not_misread(table):
    assert (
        put(table, '[[skills]]\nname = "Épée"'.encode("cp1252"))
        .json()["detail"]
        .startswith("Line 2: This is not UTF-8")
    )


GOOD = '# Ours\n[[skills]]\nname = "Beekeeping"\ndefault = 15\n\n'


@pytest.mark.parametrize(
    ("rest", "line", "cause"),
    [
        ('[[skills]]\nname = "Odd\n', 7, "not TOML"),
        ('[[skills]]\nname = "Odd"\ndefault = DEX\n', 8, "not TOML"),
        (
            '[[skills]]\nname = "Odd"\ndefault = "DEX/0"\ninformative = true\n',
            8,
            "“Odd”, default: That divides",
        ),
        ('[[skills]]\nname = "Odd"\n\ndefualt = 5\n', 9, "defualt: There is no such field"),
        ('[[skills]]\nname = "beekeeping"\n', 7, "twice"),
        ("[[skills]]\ndefault = 5\n", 6, "Give it a name"),
        ('[[skils]]\nname = "Odd"\n', 6, "skils: There is no such field"),
        ('[spells]\nname = "Odd"\n', 6, "Expected a list"),
        ('[[occupations]]\nname = "Odd"\nskills = [\n"Climb",\n"Swiming",\n]\n', 8, "Did you mean Swim?"),
        ('[[tables]]\nname = "Odd"\nrows = [\n"Fog",\n"",\n"Rain",\n]\n', 10, "may not be blank"),
        ('[[tomes]]\nname = "Odd"\nnotes = """\nweeks\n"""\nweeks = 1979-05-27\n', 11, "a whole number"),
        ("[thresholds]\ntemporary_loss = 5\nfumble_from = 101\n", 8, "less than or equal to 100"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(table, rest, line, cause):
    state, response = table.state(), put(table, GOOD + rest)
    assert (response.status_code, response.json()["line"]) == (400, line)
    assert response.json()["detail"].startswith(f"Line {line}: ")
    assert cause in response.json()["detail"]
    assert table.state() == state


@pytest.mark.parametrize(
    "content", [b"", b"complete = true", b"\x81\x00\xff", b"a = " + b"[" * 5000, b"#" * 1_000_001], ids=len
)
def test_what_is_no_rulebook_is_refused(table, content):
    assert put(table, content).status_code == 400


def test_a_new_shotgun_impales_only_if_its_row_says_so(table):
    gun = {"holds": 2, "damage": "4D6/1D6", "range": "5/10"}
    rows = [{"name": "Sawn-off", **gun}, {"name": "Flechette gun", "impales": True, **gun}]
    change(table, weapons=[*rows, {"name": "Luger", "holds": 8, "damage": "1D10"}])
    impales = {row["name"]: row["impales"] for row in book(table)["weapons"]}
    assert [impales[name] for name in ("Sawn-off", "Flechette gun", "Luger")] == [False, True, True]
    assert put(table, toml(table)).json()["changes"] == []
