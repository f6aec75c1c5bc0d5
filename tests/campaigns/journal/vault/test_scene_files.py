"""A scene's file often holds the stat block of what waits there."""

import pytest

from tests.campaigns.journal.vault.vaults import BLOCK, bring, journal

TEXT = f"The pumps are off.\n\n{BLOCK}"


@pytest.mark.parametrize(("path", "matter"), [("Sump.md", "---\ntype: scene\n---\n"), ("02 Scenes/Sump.md", "")])
def test_a_scene_that_gains_a_stat_block_is_still_that_entry(table, path, matter):
    bring(table, {path: f"{matter}The pumps are off."})
    bring(table, {path: matter + TEXT})
    sump = journal(table)["Sump"]
    assert (sump["kind"], sump["text"]) == ("note", TEXT)


@pytest.mark.parametrize(
    ("path", "matter"),
    [("Scenes/Ezra.md", "---\ntype: npc\n---\n"), ("Scenes/NPCs/Ezra.md", ""), ("Scene 1/Ezra.md", "")],
)
def test_an_npc_may_be_filed_with_its_scene(table, path, matter):
    bring(table, {path: matter + BLOCK})
    assert "Ezra" in [each["name"] for each in table.keeper.get(f"characters/?campaign={table.id}")["results"]]
