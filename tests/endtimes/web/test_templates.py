"""What keeps the templates readable."""

import re
from pathlib import Path

from django.conf import settings

from endtimes.web.rulesets import RULESET_PAGES
from endtimes.web.rulesets.base import RulesetPages
from rules.registry import RULESETS
from tests.routes import Props

FOLDER = Path(settings.TEMPLATES[0]["DIRS"][0])
LINES = {
    f"{path.relative_to(FOLDER)}:{number}": line
    for path in FOLDER.rglob("*.*")
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
}


def test_no_line_is_longer_than_160_characters():
    assert len(LINES) > 1000
    assert [place for place, line in LINES.items() if len(line) > 160] == []


def test_no_template_asks_which_ruleset_it_is():
    assert [
        place for place, line in LINES.items() if re.search(r"\.storyteller\b|ruleset(\.key| [=!]=| in )", line)
    ] == []


def test_every_ruleset_has_its_pages_and_looks_in_its_own_folder_first():
    assert {key: pages.folders[0] for key, pages in RULESET_PAGES.items()} == {
        key: ruleset.folder for key, ruleset in RULESETS.items()
    }


def test_a_ruleset_that_overrides_nothing_has_every_page(chronicle, monkeypatch):
    monkeypatch.setitem(RULESET_PAGES, "storyteller", RulesetPages())
    props, table = Props(chronicle), f"/campaigns/{chronicle.id}/"
    chronicle.run("start-fight", characters=[chronicle.hero, chronicle.villain])
    paths = [table + page for page in ("", "settings/", "import/", "print/party/", "print/blank/", "actions/downtime/")]
    paths += [f"/characters/{chronicle.hero}/{page}" for page in ("", "edit/", "print/", "combatant/", "history/")]
    paths += [f"/characters/{props.draft}/make/{step}/" for step in RulesetPages.steps]
    for path in paths:
        assert "Derangements" not in chronicle.keeper.page(path)
    sheet = chronicle.player.page(f"/characters/{chronicle.hero}/")
    assert "Father Michael" in sheet and "Round 1" in sheet and "Derangements" not in sheet
