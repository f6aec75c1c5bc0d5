"""What an NPC wants, from its file's front matter."""

import pytest

from tests.campaigns.journal.vault.vaults import BLOCK, bring


def ezra(table, wants):
    bring(table, {"Ezra.md": f"---\nwants: {wants}\n---\n{BLOCK}"})
    [found] = (it for it in table.keeper.get(f"characters/?campaign={table.id}")["results"] if it["name"] == "Ezra")
    return table.keeper.sheet(found["id"])


@pytest.mark.parametrize("written", ["Sleep, and the key", "[Sleep, and the key]"])
def test_it_leaves_the_notes_for_its_own_field(table, written):
    sheet = ezra(table, written)
    assert (sheet["wants"], sheet["keeper_notes"]) == ("Sleep, and the key", BLOCK)


def test_importing_again_follows_the_file(table):
    ezra(table, "Sleep")
    assert ezra(table, "The key")["wants"] == "The key"


def test_more_than_a_line_stays_in_the_notes(table):
    sheet = ezra(table, long := "Sleep and more sleep. " * 50)
    assert sheet["wants"] == "" and long in sheet["keeper_notes"]
