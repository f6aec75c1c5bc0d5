"""A sheet offers no button that its character is too hurt, or too far gone, to press."""

import re

import pytest

from campaigns.actions import BY_SLUG


def efforts_offered(person, character):
    page = re.sub(r"<button[^>]* disabled[^>]*>", "", person.page(f"/characters/{character}/"))
    slugs = set(re.findall(rf"/characters/{character}/actions/([a-z-]+)/", page))
    return {BY_SLUG[slug].needs.effort for slug in slugs} - {None, "will"}


@pytest.mark.parametrize(
    ("game", "harm"), [("table", {"hp": {"current": 1}}), ("chronicle", {"damage": {"lethal": 7}})]
)
def test_who_is_down_makes_checks_only_at_the_keepers_word(request, game, harm):
    table = request.getfixturevalue(game)
    assert efforts_offered(table.player, table.hero) == {"action", "check"}
    table.keeper.edit(table.hero, **harm)
    assert efforts_offered(table.player, table.hero) == set()
    assert efforts_offered(table.keeper, table.hero) == {"check"}


def test_the_incapacitated_keep_willpower_and_the_mindless_nothing(chronicle):
    chronicle.keeper.edit(chronicle.hero, damage={"lethal": 7})
    page = chronicle.player.page(f"/characters/{chronicle.hero}/")
    assert "pick-attribute-Willpower" in page and "pick-attribute-Wits" not in page
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"permanent": 0})
    assert "pick-attribute" not in chronicle.player.page(f"/characters/{chronicle.hero}/")
