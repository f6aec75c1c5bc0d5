"""Afflictions, and who may know of them."""

import json

from tests.cast import row
from tests.schema import assert_matches

DREAD = {"name": "Dread of wells", "trait": "insanity", "cause": "The pump house", "trigger": "Dripping"}


def test_an_affliction_can_be_latent_grow_and_be_cured(table):
    table.keeper.edit(table.hero, afflictions=[DREAD | {"latent": True}])
    sheet = table.player.edit(table.hero, afflictions=[{"name": "dread of wells", "severity": 2}])
    assert row(sheet, "Dread of wells", "afflictions").items() >= (DREAD | {"latent": True, "severity": 2}).items()
    assert_matches("Character", sheet)
    assert table.keeper.edit(table.hero, afflictions=[{"name": "Dread of wells", "remove": True}])["afflictions"] == []
    assert table.keeper.undo(table.last).status_code == 201
    assert table.player.sheet(table.hero)["afflictions"] == sheet["afflictions"]


def test_a_shared_sheet_keeps_its_afflictions_to_itself(table):
    table.player.edit(table.hero, shared=True, afflictions=[DREAD])
    seen = [table.other.sheet(table.hero), table.events(table.other), table.other.page(f"/characters/{table.hero}/")]
    assert "of wells" not in json.dumps(seen)
    assert "Dread of wells" in table.player.page(f"/characters/{table.hero}/edit/")
