"""A keeper's secret passage is either kept from the players or refused, wherever she types it."""

import pytest

from tests.campaigns.rulebook.books import change, put, tries
from tests.cast import row

REFUSAL = "cannot keep a secret"
SECRETS = [
    "A key %%cursed%%",
    "%%50% cursed%%",
    "A <!-- cursed -->",
    "A\n\n> [!secret]\n> Cursed",
    "**Secret:** cursed",
]


def edits(person, character, **patch):
    return person.send("patch", f"characters/{character}/", patch)


@pytest.mark.parametrize("text", SECRETS)
def test_gear_keeps_no_secret(table, text):
    response = edits(table.keeper, table.hero, gear=[{"name": "Key", "description": text}])
    assert response.status_code == 400
    assert REFUSAL in response.text


def test_nor_does_any_other_plain_text(table):
    text = SECRETS[0]
    for response in (
        edits(table.keeper, table.hero, name=text),
        edits(table.keeper, table.hero, weapons=[{"name": "Cane", "notes": text}]),
        edits(table.keeper, table.hero, afflictions=[{"name": "Fear of keys", "trigger": text}]),
        table.keeper.send("post", f"characters/{table.hero}/actions/skill-check/", {"skill": "Climb", "label": text}),
        table.keeper.send("post", f"campaigns/{table.id}/actions/pass-note/", {"text": text}),
        tries(table, tables=[{"name": "Finds", "rows": f"1-3 Dust\n4 {text}"}]),
        put(table, f'[[tomes]]\nname = "{text}"', "?preview=true"),
    ):
        assert response.status_code == 400
        assert REFUSAL in response.text


def test_texts_that_keep_secrets_take_them(table):
    text = SECRETS[0]
    table.keeper.edit(table.hero, description=text, keeper_notes=text, wants=text)
    change(table, weapons=[{"name": "Cane", "notes": text}], occupations=[{"name": "Locksmith", "about": text}])
    assert table.keeper.sheet(table.hero)["wants"] == text


@pytest.mark.parametrize("text", ["**Secrets of the Deep**, #2: <10% is legible", "100%% proof", "North <!-- here"])
def test_marks_that_hide_nothing_are_only_text(table, text):
    table.keeper.edit(table.hero, gear=[{"name": "Secrets", "description": text}])
    assert row(table.player.sheet(table.hero), "Secrets", "gear")["description"] == text


def test_what_a_player_typed_can_be_sent_back_by_a_keeper(table):
    table.player.edit(table.hero, gear=[{"name": "Rum", "description": SECRETS[0]}])
    gear = row(table.keeper.sheet(table.hero), "Rum", "gear")
    table.keeper.edit(table.hero, gear=[gear | {"quantity": 3}])
    assert row(table.player.sheet(table.hero), "Rum", "gear") == gear | {"quantity": 3}
