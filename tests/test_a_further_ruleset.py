"""A game with no rules, which has only its lines in the tables. `CONTRIBUTING.md` promises that it needs no more."""

import json
import re
from collections import Counter
from datetime import datetime
from importlib.resources import files
from pathlib import Path

import msgspec
import pytest

from campaigns import actions, sample
from endtimes.web.rulesets import RULESET_PAGES
from endtimes.web.rulesets.base import RulesetPages
from rules.core.ruleset import Ruleset
from rules.core.sentences import sentences_in
from rules.core.sheet import Sheet
from rules.registry import RULESETS
from sheets.fields import Strict, number
from sheets.registry import SHEET_TYPES
from sheets.sheet_type import SheetType
from tests.cast import Person

KEY = "storyteller"  # borrowed, because the forms' choices are fixed at import


class Figures(msgspec.Struct, frozen=True):
    luck: int = 3


class Bare(Ruleset):
    key, folder, name = KEY, "bare", "Bare"
    first_evening = datetime(2000, 1, 1)

    def new_sheet(self, name, world, **kind):
        return Sheet(name).with_game_part(Figures(luck=5))


class BareSheets(SheetType):
    class serializer(Strict):
        luck = number(0, 9)


@pytest.fixture
def bare(db, monkeypatch, tmp_path):
    """Its keeper, its sample campaign, and the characters in that."""
    for table, line in (RULESETS, Bare()), (SHEET_TYPES, BareSheets()), (RULESET_PAGES, RulesetPages()):
        monkeypatch.setitem(table, KEY, line)
    monkeypatch.setitem(actions.FOLDERS, KEY, ("common",))
    monkeypatch.setattr(sample, "files", lambda package: tmp_path)
    keeper = Person("kim")
    campaign = sample.start_sample(keeper.user, KEY).campaign_id
    return keeper, campaign, keeper.get(f"characters/?campaign={campaign}")["results"]


def test_without_a_written_sample_it_gets_three_characters_to_take(bare):
    keeper, campaign, characters = bare
    assert [(each["kind"], each["free"], each["in_play"]) for each in characters] == [("pc", True, True)] * 3
    table = keeper.page(f"/campaigns/{campaign}/")
    assert "A sample" in table and "Spot Hidden" not in table


def test_with_no_sanity_track_its_course_and_trend_are_empty(bare):
    keeper, _, [character, *_] = bare
    for query in "", "?dots=1":
        assert keeper.get(f"characters/{character['id']}/course/{query}")["results"] == []
    assert 'points=""' in keeper.page(f"/characters/{character['id']}/trend.svg")


def test_its_part_of_a_sheet_is_seen_by_its_player_and_survives_an_export(bare):
    keeper, campaign, [character, *_] = bare
    code = keeper.ok("post", f"campaigns/{campaign}/invites/")["code"]
    (player := Person("ana")).ok("post", f"invites/{code}/accept/")
    player.act(character["id"], "claim")
    text = player.send("get", f"campaigns/{campaign}/export/").getvalue()
    assert [each["sheet"].get("game") for each in json.loads(text)["characters"]] == [{"luck": 5}, None, None]
    [copy] = keeper.ok("post", f"campaigns/{campaign}/imports/", {"text": text.decode()})["characters"]
    assert keeper.get(f"characters/{copy['id']}/export/")["characters"][0]["sheet"]["game"] == {"luck": 5}


def test_a_games_part_is_read_as_its_own_type():
    assert Sheet("Ana").game_part(Figures) == Figures(luck=3)
    stored = msgspec.json.encode(Sheet("Ana").with_game_part(Figures(luck=7)))
    assert msgspec.json.decode(stored, type=Sheet).game_part(Figures) == Figures(luck=7)


def test_a_ruleset_without_such_a_part_neither_stores_nor_imports_one(table):
    export = table.keeper.get(f"characters/{table.hero}/export/")
    sheet = export["characters"][0]["sheet"]
    assert "game" not in sheet
    sheet["game"] = {"luck": 5}
    refused = table.keeper.send("post", f"campaigns/{table.id}/imports/", {"text": json.dumps(export)})
    assert refused.status_code == 400 and "is no part of a sheet" in refused.text


def test_sentences_come_from_every_folder(tmp_path):
    for folder in "core", "bare", "silent":
        (tmp_path / folder).mkdir()
    (tmp_path / "core/sentences.toml").write_text('[effect]\ndazed = "Dazed"')
    (tmp_path / "bare/sentences.toml").write_text('[effect]\nlucky = "Lucky"')
    assert dict(sentences_in(tmp_path)) == {"effect.dazed": "Dazed", "effect.lucky": "Lucky"}


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_no_two_folders_have_the_same_sentence():
    assert repeated(key for key, _ in sentences_in(files("rules"))) == []


def test_no_two_rulesets_have_the_same_field():
    """One serializer holds them all, so the first ruleset's limits would silently apply to the second's field."""
    assert repeated(name for each in SHEET_TYPES.values() for name in each.serializer.declared()) == []


def test_a_phone_can_hide_every_tab_that_a_template_names():
    root = Path(__file__).parent.parent
    named = re.compile(r'data-tab="(\w+)"')
    used = {tab for path in (root / "templates").rglob("*.html") for tab in named.findall(path.read_text("utf-8"))}
    used |= {tab for pages in RULESET_PAGES.values() for tab in (*pages.sheet_tabs, pages.actions_tab)}
    assert used == set(named.findall((root / "static/css/base.css").read_text("utf-8")))
