import re
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.journal.link_syntax import rewritten
from campaigns.log.game_sessions import public_previously
from campaigns.models import GameSession, Link
from tests.campaigns.exports import download, exported
from tests.campaigns.journal.entries import titles, write
from tests.schema import assert_matches

pytestmark = pytest.mark.postgres


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("[[Old_Mill]] [[ÖLD mill|the *mill*]]", "<old mill:Old_Mill> <old mill:the *mill*>"),
        ("[[Places/Old Mill#Cellar]] ![[Room #3]]", "<places/old mill:Old Mill> <room 3:Room #3>"),
        ('[a](../Places/Old%20Mill.md#x "t") [b](<Old Mill.md>)', "<places/old mill:a> <old mill:b>"),
        ("[a](Letter.txt) ![b](sounds/Ghoul.mp3)", "<letter.txt:a> <sounds/ghoul.mp3:b>"),
        ("[a](Old Mill (ruin).md)", "<old mill (ruin):a>"),
        ("[a][m] [m]\n\n[m]: Mill.md", "<mill:a> <mill:m>\n\n<:>"),
        ("a|b\n-|-\n[[Mill|x]]|[[Mill\\|y]]", "a|b\n-|-\n<mill:x>|<mill:y>"),
        ("[[Old\nMill|a [b]]] [see [[Mill|c]]]", "<old mill:a [b]> [see <mill:c>]"),
        ("[a](<Old Mill>) [b](Dr.%20Marsh)", "<old mill:a> <dr. marsh:b>"),
        ("[a][m]\n\n[m]:\n  Mill.md", "<mill:a>\n\n<:>"),
        ("> [a][m]\n>\n> [m]: Mill.md", "> <mill:a>\n>\n> <:>"),
        ("[a](/Places/Mill.md) [b](map.png) ![[Mill|300]]", "<places/mill:a> <map.png:b> <mill:Mill>"),
        ("[a](obsidian://open?vault=V&file=Places%2FOld%20Mill)", "<places/old mill:a>"),
        ("<obsidian://open?file=Mill> (obsidian://open?file=Well)", "<mill:a note> (<well:a note>)"),
        ("[a][r]\n\n[r]: Mill\n[unused]: Well", "<mill:a>\n\n<:>\n<:>"),
        ("[[Mill|a ruin and [[Well|a hole] and [[Pit|it]]", "<:>a ruin and <:a hole> and <pit:it>"),
        ("a|b\r\n-|-\r\n`c|d\r\ne|f|[[Mill|g]] `", "a|b\r\n-|-\r\n`c|d\r\ne|f|<mill:g> `"),
        ("> - [[Old\n>   Mill|a]]", "> - <old mill:a>"),
        (">" * 40 + "[[Mill|a]]", ">" * 40 + "<mill:a>"),
        ("They spoke.\n[Ann]: Yes\n\nSee [one]: Mill.md",) * 2,
        ("![[map.png]] [b](www.example.test) [c](an aside)",) * 2,
        ("[Note]: see [[Mill|it]]", "[Note]: see <mill:it>"),
        ("`[[Mill]]` \\[[Mill]]\n\n```\n[[Mill]]\n```\n\n    [a](Mill.md)",) * 2,
        ("[a](http://example.test/a.md) [b](/rules/sanity.md) ![c](1) [d](#top) [ ] [e]",) * 2,
    ],
)
def test_what_is_a_link(text, found):
    assert rewritten(text, lambda link: f"<{link.path}:{link.words}>") == found


def test_a_link_finds_what_comes_later_and_survives_renames_undo_and_export(table):
    text = "[[cafe_noir]], [[The Pit]] and [[Mrs Marsh]]"
    entry = write(table, "Notes", text)
    cafe, _ = write(table, "Café Noir"), write(table, "Well", aliases=["the pit"])
    marsh = table.keeper.ok("post", "characters/", {"campaign": table.id, "name": "Mrs Marsh", "kind": "npc"})["id"]
    table.run("edit-entry", entry=cafe, title="Ashes")
    table.keeper.ok("patch", f"characters/{marsh}/", {"name": "Ida"})
    write(table, "Café Noir")
    table.keeper.undo(table.run("edit-entry", entry=entry, text="Nothing"))
    seen = table.keeper.get(f"journal/{entry}/")
    assert_matches("Entry", seen)
    assert seen["text"] == text and titles(table.keeper, entry) == ["Ashes", "Well", "Ida"]
    assert titles(table.keeper, cafe, "backlinks") == ["Notes"]
    assert f'<a href="/characters/{marsh}/">Mrs Marsh</a>' in table.keeper.page(f"/journal/{entry}/")
    assert "Notes" in table.keeper.page(f"/characters/{marsh}/backlinks/")

    copy = table.outsider.ok("post", "campaigns/import/", exported(table, table.keeper))["id"]
    first = table.outsider.get(f"campaigns/{copy}/journal/")["results"][0]
    assert titles(table.outsider, first["id"]) == ["Ashes", "Well", "Ida"]


def test_a_folder_chooses_between_namesakes_and_a_deleted_one_gives_way(table):
    north, south = (write(table, "Mill", folder=f"Places/{side}") for side in ("North", "South"))
    entry = write(table, "Notes", "[[south/Mill]]")
    assert table.keeper.get(f"journal/{entry}/")["links"] == [{"type": "entry", "id": south, "title": "Mill"}]
    table.run("delete-entry", entry=south)
    assert table.keeper.get(f"journal/{entry}/")["links"][0]["id"] == north


def test_a_hidden_link_and_a_dead_one_are_the_same_plain_words(table):
    write(table, "The Drowned Mother")
    hidden, dead = (write(table, "A", f"[[The Drowned {it}|a woman]]", shared=True) for it in ("Mother", "Aunt"))
    for entry in hidden, dead:
        seen = table.player.get(f"journal/{entry}/")
        assert (seen["text"], seen["links"]) == ("a woman", [])
        assert "<p>a woman</p>" in table.player.page(f"/journal/{entry}/handout/")
        assert "Drowned M" not in table.player.page(f"/journal/{entry}/")
    for path in "journal/", "export/", "events/", "journal/?deleted=1":
        assert not re.search(b"Mother|mother|Aunt", download(table.player, f"campaigns/{table.id}/{path}"))


def test_a_link_that_may_be_followed_gives_no_alias_folder_or_heading_away(table):
    marsh = write(table, "Mrs Marsh", aliases=["Hydra"], folder="Villains")
    entry = write(table, "Rumours", "[[Villains/Hydra#Gills|a woman]]", shared=True)
    table.run("share-entry", entry=marsh, audience="chosen", readers=["ana"])
    assert table.player.get(f"journal/{entry}/")["text"] == "[[Mrs Marsh|a woman]]"
    assert table.other.get(f"journal/{entry}/")["text"] == "a woman"
    page = table.player.page(f"/journal/{entry}/")
    assert f'<a href="/journal/{marsh}/">a woman</a>' in page
    assert not re.search("(?i)hydra|villains|gills", page + str(exported(table, table.player)))


def test_links_from_secret_passages_and_hidden_entries_are_for_editors(table):
    mill = write(table, "Mill", shared=True)
    entry = write(table, "Rumours", "Quiet.\n\n> [!secret]\n> Under the [[Mill]]", shared=True)
    write(table, "Plot", "[[Mill]]")
    assert titles(table.keeper, mill, "backlinks") == ["Plot", "Rumours"]
    assert titles(table.player, mill, "backlinks") == titles(table.player, entry) == []
    assert f'<a href="/journal/{mill}/">Mill</a>' in table.keeper.page(f"/journal/{entry}/")
    table.run("edit-entry", entry=entry, text="Under the [[Mill]]")
    assert titles(table.player, mill, "backlinks") == ["Rumours"]


def test_a_player_is_offered_and_finds_only_names_that_they_know(table):
    write(table, "Mrs Marsh", aliases=["Mrs Hydra"], shared=True)
    hidden = write(table, "Mrs Gill")
    entry = write(table, "Guesses", "[[Mrs Hydra]] [[Mrs Gill]]", by=table.player)
    names = f"/campaigns/{table.id}/journal/names/?q=mrs"
    assert table.player.browser.get(names).json()["names"] == ["Mrs Marsh"]
    assert table.keeper.browser.get(names).json()["names"] == ["Mrs Gill", "Mrs Hydra", "Mrs Marsh"]
    assert titles(table.player, entry) == []
    table.run("share-entry", entry=hidden, audience="all")
    assert titles(table.player, entry) == ["Mrs Gill"]


def test_links_cost_two_queries_however_many_there_are(table):
    hub = write(table, "Hub", "".join(f"[[Spoke {number}]] " for number in range(5)) + "[[Ida]]", shared=True)
    table.make(table.player, "Ida")
    for number in range(5):
        write(table, f"Spoke {number}", "[[Hub]]", shared=True)
    with CaptureQueriesContext(connection) as queries:
        seen = table.player.get(f"journal/{hub}/")
    assert (len(seen["links"]), len(seen["backlinks"])) == (6, 5)
    assert len(queries) == 6


def test_a_link_in_a_previously_is_only_its_words():
    assert public_previously(GameSession(previously="They met [[The Drowned Mother|a woman]].")) == "They met a woman."


def test_an_upgrade_binds_the_links_that_were_written_before_it(table):
    entry = write(table, "Notes", "[[old_mill]] %% [[Well]] %% [[Nowhere]]", shared=True)
    for title in "Old Mill", "Well":
        write(table, title, shared=True)
    Link.objects.all().delete()
    import_module("campaigns.migrations.0019_links_of_all_texts").index_links(apps, connection.schema_editor())
    assert (titles(table.keeper, entry), titles(table.player, entry)) == (["Old Mill", "Well"], ["Old Mill"])


def test_sharing_an_entry_does_not_look_up_links_to_other_names(table):
    write(table, "Index", "[[Unwritten]] [[Also unwritten]]")
    entry = write(table, "Mill")
    with CaptureQueriesContext(connection) as queries:
        table.run("share-entry", entry=entry, audience="all")
    assert sum('FROM "campaigns_link"' in query["sql"] for query in queries) == 1
    assert not any('JOIN "campaigns_gamesession"' in query["sql"] for query in queries)


def test_a_slash_may_be_part_of_a_title(table):
    write(table, "DC", folder="Cities", shared=True)
    write(table, "AC/DC", shared=True)
    write(table, "Mill", folder="XYZZY", shared=True)
    entry = write(table, "Playlist", "[[AC/DC]] in [[Cities/DC]], at the [[XYZZY/Mill]]", shared=True)
    for person in (table.keeper, table.player):
        assert titles(person, entry) == ["AC/DC", "DC", "Mill"]
        html = person.page(f"/journal/{entry}/handout/")
        assert re.findall(r'<a href="/journal/\d+/">(.*?)</a>', html) == ["AC/DC", "DC", "Mill"]
