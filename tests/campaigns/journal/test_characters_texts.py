import re

import pytest

from tests.campaigns.exports import download, exported
from tests.campaigns.journal.entries import titles, write
from tests.campaigns.journal.hiding_places import AT_THE_START, HIDING_PLACES
from tests.schema import assert_matches

pytestmark = pytest.mark.postgres

SECRETS = "\n\n# Open\n\n".join([AT_THE_START[0], *HIDING_PLACES, "[[XYZZY|a woman]] ![[XYZZY.png]] PLUGH"])


def test_a_characters_secrets_reach_only_those_who_may_edit_the_text(table):
    write(table, "XYZZY")
    ida = table.make(table.player, "Ida")
    table.player.edit(ida, description=SECRETS, shared=True, spells=[{"name": "Call", "notes": SECRETS}])
    table.keeper.edit(table.villain, description=SECRETS, shown=True)
    assert table.player.get(f"characters/{ida}/")["description"] == SECRETS
    assert table.other.get(f"characters/{ida}/")["description"].endswith("a woman  PLUGH")

    paths = [f"characters/{ida}/{path}" for path in ("", "export/", "stat-block.txt")]
    paths += [f"characters/{table.villain}/", f"characters/?campaign={table.id}"]
    paths += [f"campaigns/{table.id}/{path}" for path in ("export/", "events/", "roster.csv", "log.csv", "fight/")]
    pages = [f"/characters/{ida}/", f"/characters/{ida}/print/", f"/characters/{table.villain}/"]
    fetched = [download(table.other, path).decode() for path in paths] + list(map(table.other.page, pages))
    assert not [each for each in fetched if re.search("(?i)xyzzy", each)]
    assert all("PLUGH" in each for each in fetched[-3:])


def test_a_characters_links_are_backlinks_and_survive_renames_undo_and_export(table):
    mill, ida = write(table, "Mill", shared=True), table.make(table.player, "Ida")
    table.player.edit(ida, private_notes="I fear the [[mill]].")
    table.keeper.edit(table.villain, name="Marsh", description="Of the [[Mill]]", keeper_notes="Hunts [[Ida]]")
    table.run("edit-entry", entry=mill, title="Ashes")
    table.keeper.edit(table.villain, description="")
    table.keeper.undo(table.keeper.get(f"campaigns/{table.id}/events/")["results"][-1])
    assert titles(table.keeper, mill, "backlinks") == ["Ida", "Marsh"]
    assert (titles(table.player, mill, "backlinks"), titles(table.other, mill, "backlinks")) == (["Ida"], [])
    table.keeper.edit(table.villain, shown=True)
    assert titles(table.other, mill, "backlinks") == ["Marsh"]
    assert f'href="/characters/{table.villain}/"' in table.keeper.page(f"/characters/{ida}/backlinks/")
    assert "Marsh" not in table.player.page(f"/characters/{ida}/backlinks/")

    copy = table.outsider.ok("post", "campaigns/import/", exported(table, table.keeper))["id"]
    first = table.outsider.get(f"campaigns/{copy}/journal/")["results"][0]
    assert titles(table.outsider, first["id"], "backlinks") == ["Ida", "Marsh"]


def texts(person, character):
    seen = person.get(f"characters/{character}/texts/")
    assert_matches("Texts", seen)
    return {each["field"]: each for each in seen["texts"]}


def test_one_tap_reveals_a_passage_of_a_description_with_its_links(table):
    mill = write(table, "Mill", shared=True)
    table.keeper.edit(table.villain, shown=True, description="Pale. %%Of the [[Mill]].%% %%XYZZY%%")
    assert texts(table.player, table.villain) == {"description": {"field": "description", "text": "Pale.", "links": []}}
    key = texts(table.keeper, table.villain)["description"]["secrets"][0]["key"]
    assert f'id="reveal-{key}"' in table.keeper.page(f"/characters/{table.villain}/")
    revealed = table.keeper.act(table.villain, "reveal-passage", passage=key)
    assert f'Pale. Of the <a href="/journal/{mill}/">Mill</a>.</p>' in table.player.page(
        f"/characters/{table.villain}/"
    )
    table.keeper.undo(revealed)
    assert table.player.get(f"characters/{table.villain}/")["description"] == "Pale."


def test_a_keeper_is_told_that_a_player_will_read_her_secret(table):
    told = "ana can edit this text, and will read any secret"
    assert told in table.keeper.page(f"/characters/{table.hero}/edit/")
    assert told not in table.player.page(f"/characters/{table.hero}/edit/")
    table.keeper.edit(table.hero, description="%% He is the killer %%")
    for person in table.keeper, table.player:
        steps = " ".join(person.get(f"campaigns/{table.id}/events/")["results"][-1]["steps"])
        assert ("ana can edit this text" in steps) == (person is table.keeper)
    assert "Secret, but ana will read it" in table.keeper.page(f"/characters/{table.hero}/")


def test_a_previously_links_to_what_its_reader_may_follow(table):
    mill, _ = write(table, "Mill", shared=True), write(table, "XYZZY")
    table.run("edit-session", session=1, previously="At the [[mill]] was [[XYZZY|a woman]].")
    table.run("edit-entry", entry=mill, title="Ashes")
    page = table.player.page(f"/campaigns/{table.id}/sessions/1/")
    assert f'At the <a href="/journal/{mill}/">mill</a> was a woman.' in page and "XYZZY" not in page


def test_the_share_preview_has_the_links_that_players_will_get(table):
    mill, _ = write(table, "Mill", shared=True), write(table, "Crypt")
    entry = write(table, "Notes", "[[Mill#Cellar]], [[Crypt|a door]] and [[Notes]] %% [[Mill|x]] %%")
    read = f'<p><a href="/journal/{mill}/">Mill</a>, a door and <a href="/journal/{entry}/">Notes</a></p>'
    assert read in table.keeper.page(f"/campaigns/{table.id}/actions/share-entry/?entry={entry}")
    table.run("share-entry", entry=entry, audience="all")
    assert read in table.player.page(f"/journal/{entry}/")
