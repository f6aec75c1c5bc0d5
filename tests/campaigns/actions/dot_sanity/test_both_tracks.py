"""An Endtimes campaign that keeps Sanity in dots beside SAN."""

from tests.campaigns.examples import expert


def test_the_two_tracks_are_counted_apart_and_a_break_shows(table):
    table.configure(dot_sanity=True)
    table.keeper.edit(table.hero, dot_sanity={"lores": [{"name": "Ghoul", "dots": 1}]})
    table.player.act(table.hero, "san-check", loss="2/2")
    table.player.act(table.hero, "sanity-loss", loss=0, derangement="Graves")
    assert (
        table.player.get(f"campaigns/{table.id}/sessions/1/")["characters"][0].items()
        >= {"lost": 2, "lost_dots": 10}.items()
    )
    course = table.player.get(f"characters/{table.hero}/course/?dots=1")["results"]
    assert [(point["value"], point["broke"]) for point in course] == [(10, False), (9, False), (0, True), (9, False)]
    of_san = table.player.get(f"characters/{table.hero}/course/")
    assert table.player.get(f"characters/{table.hero}/course/?dots=0") == of_san and of_san["results"] != course
    table.player.page(f"/characters/{table.hero}/history/"), table.player.page(f"/campaigns/{table.id}/sessions/1/")
    therapy = table.keeper.act(
        table.hero, "treat-derangement", derangement="Graves", therapist=expert(table, table.friend)
    )
    assert (therapy["result"]["pool"], therapy["result"]["difficulty"]) == (6, 6)
