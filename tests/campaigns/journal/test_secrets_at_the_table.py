import re
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from campaigns.models import JournalEntry
from tests.campaigns.exports import download, exported
from tests.campaigns.journal.hiding_places import AT_THE_START, HIDING_PLACES, TO_THE_END
from tests.cast import png

pytestmark = pytest.mark.postgres
PLANTED = "\n\nOpen.\n\n".join([AT_THE_START[0], *HIDING_PLACES, TO_THE_END[0]])


def shared(table, text, author=None):
    entry = table.does(author or table.keeper, "write-entry", title="The mill", text=text)["result"]["entry"]
    table.run("share-entry", entry=entry, audience="all")
    return entry


def text_of(person, entry):
    return person.get(f"journal/{entry}/")["text"]


def test_a_player_can_fetch_no_secret(table):
    entry = shared(table, PLANTED)
    table.keeper.undo(table.run("edit-entry", entry=entry, text=PLANTED + " XYZZY"))
    player, campaign = table.player, f"campaigns/{table.id}/"
    with_the_text = [
        *(player.page(f"/journal/{entry}/{page}") for page in ("", "handout/")),
        *(
            download(player, path).decode()
            for path in (f"journal/{entry}/", f"{campaign}journal/", f"{campaign}export/")
        ),
    ]
    others = [str(table.events(player)), *(player.page(f"/{campaign}{page}") for page in ("", "journal/", "log/"))]
    assert all(each.count("Open.") == len(HIDING_PLACES) + 1 for each in with_the_text)
    assert not any("XYZZY" in each for each in with_the_text + others)
    assert text_of(table.keeper, entry) == PLANTED


def test_the_public_text_follows_an_edit_an_undo_and_an_import(table):
    entry = shared(table, "One %% XYZZY %%")
    edit = table.run("edit-entry", entry=entry, text="Two %% XYZZY %%")
    assert text_of(table.player, entry) == "Two"
    table.keeper.undo(edit)
    assert text_of(table.player, entry) == "One"
    copy = table.outsider.ok("post", "campaigns/import/", exported(table, table.keeper))
    assert JournalEntry.objects.get(campaign=copy["id"]).public_text == "One"


def test_a_picture_that_only_a_secret_shows_is_secret(table):
    entry = shared(table, "> [!gm]\n> ![Ghoul](1)\n\n![Door](2)")
    for _ in range(3):
        table.keeper.tap(f"/journal/{entry}/pictures/", file=png())
    ghoul, door, loose = table.keeper.get(f"journal/{entry}/")["pictures"]
    seen = table.player.get(f"journal/{entry}/")
    assert (seen["text"], seen["pictures"]) == ("![Door](1)", [door, loose])
    assert table.player.send("get", ghoul.removeprefix("/api/v1/")).status_code == 404
    shown = re.findall('<img src="(.*?)" alt="(.*?)"', table.player.page(f"/journal/{entry}/handout/"))
    assert [("/api/v1" + address, caption) for address, caption in shown] == [(door, "Door"), (loose, "Picture 2")]
    assert len(exported(table, table.player)["pictures"]) == 2


def test_a_link_in_front_matter_is_drawn_as_one(table):
    mill = shared(table, "Wet.")
    entry = table.run("write-entry", title="Night", text='---\nat: "[[The mill|<the> mill]]"\n---\nDark.')["result"][
        "entry"
    ]
    assert f'at: &quot;<a href="/journal/{mill}/">&lt;the&gt; mill</a>&quot;' in table.keeper.page(f"/journal/{entry}/")


def test_callouts_tasks_and_front_matter_are_drawn(table):
    entry = shared(table, "---\na: <b>\n---\n> [!warning]- *Mind* it\n> Wet.\n\n> [!tip]\n\n- [x] rope\n- [ ] lamp")
    page = table.keeper.page(f"/journal/{entry}/")
    assert '<pre class="front-matter">a: &lt;b&gt;</pre>' in page and page.count('aria-label="Done"') == 2
    assert re.findall('"callout-title">(.*)</p>', page) == ["<em>Mind</em> it", "Tip"] and "<p>Wet.</p>" in page


def reveal(table, person, entry, key):
    return person.send("post", f"campaigns/{table.id}/actions/reveal-secret/", {"entry": entry, "passage": key})


def test_one_secret_is_revealed_once_and_can_be_hidden_again(table):
    entry = shared(table, "a %%twin%% b %%twin%%\n\n> [!gm]\n> Below")
    first, _, last = (each["key"] for each in table.keeper.get(f"journal/{entry}/")["secrets"])
    assert "secrets" not in table.player.get(f"journal/{entry}/")
    assert reveal(table, table.player, entry, first).status_code == 403
    assert [reveal(table, table.keeper, entry, first).status_code for _ in range(2)] == [201, 409]
    event = reveal(table, table.keeper, entry, last).json()
    assert "first_save" not in event["result"]  # or a page's Undo would hide both
    assert text_of(table.player, entry) == "a twin b\n\n> [!note]\n> Below"
    table.keeper.undo(event)
    assert text_of(table.player, entry) == "a twin b"
    table.run("edit-entry", entry=entry, text="> [!gm]\n> Below, and more")
    assert reveal(table, table.keeper, entry, last).status_code == 409


def test_an_editor_sees_each_secret_in_a_frame_and_none_in_the_preview(table):
    entry = shared(table, PLANTED)
    page = table.keeper.page(f"/journal/{entry}/handout/")
    assert page.count('class="secret-passage"') == len(table.keeper.get(f"journal/{entry}/")["secrets"]) > 25
    preview = table.keeper.page(f"/campaigns/{table.id}/actions/share-entry/?entry={entry}")
    read = re.search('<div class="long-text">(.*?)</div>', table.player.page(f"/journal/{entry}/handout/"), re.S)[1]
    assert read in preview and "XYZZY" not in preview


def test_a_keeper_is_told_that_a_player_reads_the_secrets_in_their_own_entry(table):
    entry = shared(table, "Dear diary", author=table.player)
    assert "will read any secret" in table.keeper.page(f"/journal/{entry}/")
    assert "will read any secret" not in table.player.page(f"/journal/{entry}/")
    event = table.run("edit-entry", entry=entry, text="Dear diary %% XYZZY %%")
    assert "will read its secret passages" in event["steps"][-1]
    assert "XYZZY" in text_of(table.player, entry) and text_of(table.other, entry) == "Dear diary"


def test_deleting_a_secret_does_not_show_its_picture(table):
    entry = shared(table, "![Door](2)\n\n%% ![Ghoul](1) %%")
    for _ in range(2):
        table.keeper.tap(f"/journal/{entry}/pictures/", file=png())
    ghoul, door = table.keeper.get(f"journal/{entry}/")["pictures"]

    def after(action, **inputs):
        table.keeper.ok("post", f"campaigns/{table.id}/actions/{action}/", {"entry": entry, **inputs})
        seen = table.player.get(f"journal/{entry}/")
        return seen["text"], seen["pictures"]

    assert after("edit-entry", text="![Door](2)") == ("![Door](1)", [door])
    assert after("remove-picture", picture=2)[1] == after("edit-entry", text="")[1] == []
    copy = table.outsider.ok("post", "campaigns/import/", exported(table, table.keeper))
    assert JournalEntry.objects.get(campaign=copy["id"]).public_pictures == []
    assert after("edit-entry", text="![Ghoul](1)") == ("![Ghoul](1)", [ghoul])


def test_the_migration_cuts_the_secrets_of_an_entry_that_was_shared(table):
    entry = shared(table, "Seen\n\n%% ![Ghoul](2) %%")
    JournalEntry.objects.update(public_text="", pictures=[70, 80])
    import_module("campaigns.migrations.0010_public_text").cut_secrets(apps, connection.schema_editor())
    migrated = JournalEntry.objects.get(pk=entry)
    assert (migrated.public_text.strip(), migrated.public_pictures) == ("Seen", [70])


def test_viewing_as_a_player_holds_for_the_handout_the_names_and_the_mentions(table):
    entry = shared(table, "Seen %% XYZZY %%")
    table.run("write-entry", title="XYZZY", text="[[Father Michael]]")
    for path in f"journal/{entry}/handout", f"campaigns/{table.id}/journal/names", f"characters/{table.hero}/backlinks":
        assert "XYZZY" in table.keeper.page(f"/{path}/")
        assert table.keeper.page(f"/{path}/?as=ana") == table.player.page(f"/{path}/")
