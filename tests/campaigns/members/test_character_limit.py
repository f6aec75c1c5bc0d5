from campaigns.members import character_limit
from tests.campaigns.examples import STAT_BLOCK
from tests.routes import taken_back


def test_no_route_takes_a_player_past_the_limit(table, monkeypatch):
    """test_limits.py holds the limit to the figure in the docs."""
    monkeypatch.setattr(character_limit, "MOST_CHARACTERS", 2)
    ana, kim, actions = table.player, table.keeper, f"campaigns/{table.id}/actions"
    gone = table.make(ana, "Gone")
    ana.ok("delete", f"characters/{gone}/")
    deletion, free = table.last, table.make(kim, "Free", player=None)
    routes = [
        lambda: ana.send("post", "characters/", {"campaign": table.id, "name": "More"}),
        lambda: ana.send("post", f"{actions}/random-character/"),
        lambda: ana.send("post", f"{actions}/copy-character/", {"character": table.hero}),
        lambda: ana.send("post", f"campaigns/{table.id}/imports/", {"text": STAT_BLOCK}),
        lambda: ana.tries(free, "claim"),
        lambda: ana.undo(deletion),
        lambda: kim.send("patch", f"characters/{free}/", {"player": "ana"}),
        lambda: kim.send("post", f"{actions}/restore-character/", {"character": gone}),
    ]
    for route in routes:
        with taken_back():
            assert route().status_code < 300
    assert (
        ana.send("post", f"campaigns/{table.id}/imports/", {"text": f"{STAT_BLOCK}\n{STAT_BLOCK}"}).status_code == 400
    )
    table.make(ana, "Second")
    for route in routes:
        assert "at most 2 characters" in route().text
    for number in range(3):
        table.make(kim, f"Ready {number}")
