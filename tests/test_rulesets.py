"""Only the registry and each layer's table know which ruleset is which. Everything else asks the ruleset.

`tests/endtimes/web/test_templates.py` holds the templates to the same.
"""

import ast
from pathlib import Path

import pytest

from campaigns import actions
from endtimes.web.rulesets import RULESET_PAGES
from rules.registry import RULESETS
from sheets.registry import SHEET_TYPES

ROOT = Path(__file__).parent.parent
NAMES = {name for ruleset in RULESETS.values() for name in (ruleset.key, ruleset.folder, ruleset.name)}
TABLES = {
    "rules/registry.py",
    "sheets/registry.py",
    "campaigns/actions/__init__.py",
    "endtimes/web/rulesets/__init__.py",
}
READS_A_FILES_OWN_WORD = {"sheets/formats/stat_block/reader.py"}  # a stat block may say "Rules: Endtimes"
CLASSES = {type(each).__name__ for table in (RULESETS, SHEET_TYPES, RULESET_PAGES) for each in table.values()}
INSTANCES = {ruleset.folder.upper() for ruleset in RULESETS.values()}


def names_a_ruleset(node):
    match node:
        case ast.Constant(value):
            return value in NAMES
        case ast.Name(name):
            return name in INSTANCES | CLASSES
        case ast.Attribute(value, "key" | "folder" | "name"):
            return names_a_ruleset(value)
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return any(map(names_a_ruleset, items))
    return False


def asks_which(node):
    """It compares something with a ruleset, or is a second table of them."""
    match node:
        case ast.Compare(left, _, others):
            return any(map(names_a_ruleset, [left, *others]))
        case ast.MatchValue(value) | ast.Call(ast.Name("isinstance"), [_, value]):
            return names_a_ruleset(value)
        case ast.Dict(keys):
            return any(map(names_a_ruleset, keys))
        case ast.Attribute(_, name):
            return name in NAMES
    return False


def lines_that_ask(source):
    return sorted({node.lineno for node in ast.walk(ast.parse(source)) if asks_which(node)})


@pytest.mark.parametrize(
    "source",
    [
        "world.storyteller",
        "campaign.ruleset == 'endtimes'",
        "world.ruleset.folder in ('percentile',)",
        "world.ruleset is STORYTELLER",
        "key != PERCENTILE.key",
        "isinstance(world.ruleset, Percentile)",
        "{'storyteller': 1}[key]",
    ],
)
def test_each_way_of_asking_is_noticed(source):
    assert lines_that_ask(source) == [1]


def test_only_the_tables_ask_which_ruleset_it_is():
    paths = [
        path for package in ("rules", "sheets", "campaigns", "endtimes") for path in (ROOT / package).rglob("*.py")
    ]
    found = {path.relative_to(ROOT).as_posix(): lines_that_ask(path.read_text("utf-8")) for path in paths}
    assert found.keys() >= TABLES
    assert {path: lines for path, lines in found.items() if lines and path not in TABLES | READS_A_FILES_OWN_WORD} == {}


def test_every_layer_has_a_line_for_every_ruleset():
    assert list(SHEET_TYPES) == list(actions.FOLDERS) == list(RULESET_PAGES) == list(RULESETS)
