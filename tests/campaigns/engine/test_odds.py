"""Asking for the odds of an action."""

from django.test import Client

from endtimes.accounts.models import Token


def test_odds_change_nothing_and_give_no_secret_away(table):
    seq, path = table.seq, f"/api/v1/characters/{table.hero}/actions"
    reader = Client(headers={"Authorization": f"Bearer {Token.issue(table.player.user, 'r', can_write=False)}"})
    odds = reader.post(f"{path}/san-check/odds/", {"loss": "1/1D4"}, "application/json").json()
    assert odds == {"passed": "3/5", "temporary": "0", "indefinite": "0", "permanent": "0", "expected_loss": "8/5"}
    assert table.player.tries(table.hero, "resistance/odds", active=20, passive=1).json()["success"] == "1"
    assert table.player.tries(table.hero, "skill-check/odds", skill="Persuade", against=table.friend).status_code == 403
    assert table.other.tries(table.hero, "san-check/odds", loss="1/1").status_code == 403
    assert table.player.tries(table.hero, "san-check/odds", loss="1/100D1000").status_code == 400
    assert table.player.browser.get(f"/campaigns/{table.id}/forecast/?loss=1/1").status_code == 403
    assert table.seq == seq
