"""What a sheet offers its player, and what is left to the keeper."""

from tests.campaigns.examples import expert


def test_going_over_the_budget_is_shown_and_not_forbidden(table):
    draft = table.make(
        table.player, "Greedy", in_play=False, skills=[{"name": n, "value": 99} for n in ("Law", "Ride")]
    )
    assert "Over the budget by 58" in table.keeper.page(f"/campaigns/{table.id}/")
    table.player.act(draft, "enter-play")
    assert "Over the budget by 58" in table.last["steps"][1]


def test_the_sheet_offers_only_what_applies(table):
    def offers(title):
        return title in table.player.page(f"/characters/{table.hero}/").partition("<aside")[0]

    assert offers("Observe someone")
    assert not any(map(offers, ["Reprogram", "A week of healing", "rehabilitation", "SAN reward", "Stay up"]))
    table.keeper.edit(expert(table, table.hero), hp={"current": 5})
    assert offers("Reprogram") and offers("A week of healing")


def test_only_a_keeper_ends_permanent_insanity(table):
    table.keeper.act(table.hero, "lose-san", loss="99")
    assert table.player.tries(table.hero, "adjust", vital="san", by=1).status_code == 403
    assert table.keeper.tries(table.hero, "psychoanalysis", chance=50).status_code == 400
