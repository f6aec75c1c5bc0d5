import pytest


@pytest.fixture
def brawl(table):
    """The hero has DEX 14 and the thug 12. Each has 12 HP, and no damage bonus."""
    table.keeper.edit(table.hero, characteristics={"dex": 14}, weapons=[{"name": "9mm automatic"}])
    table.thug = table.make(table.keeper, "Thug", kind="npc", shown=True, characteristics={"dex": 12})
    return table
