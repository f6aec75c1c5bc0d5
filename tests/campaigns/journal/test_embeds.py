import re

import pytest

from tests.campaigns.exports import download, exported
from tests.campaigns.journal.entries import write
from tests.cast import png

pytestmark = pytest.mark.postgres


def illustrated(table, text, *names):
    entry = write(table, "A letter", text, shared=True)
    for name in names:
        file = png()
        file.name = name
        table.keeper.tap(f"/journal/{entry}/pictures/", file=file)
    return entry


def pictures(person, entry):
    return re.findall(
        r'<img src="[^"]*/(\d+)/" alt="(.*?)"(?: width="(\d+)")?', person.page(f"/journal/{entry}/handout/")
    )


def test_a_name_places_its_picture_and_readers_never_learn_it(table):
    text = "![The door](art/xyzzy%20d%C3%B6r.png) ![[Xyzzy_Map.PNG|300]] ![[xyzzy lost.png]]"
    text += "\n\na|b\n-|-\n![[xyzzy map.png|9]]|c"
    entry = illustrated(table, text, "xyzzy map.png", "Xyzzy dör.png")
    first, second = (url.split("/")[-2] for url in table.keeper.get(f"journal/{entry}/")["pictures"])
    placed = [(second, "The door", ""), (first, "Picture 1", "300"), (first, "Picture 1", "9")]
    assert pictures(table.keeper, entry) == pictures(table.player, entry) == placed
    assert "xyzzy" not in table.player.page(f"/journal/{entry}/").lower()
    for path in "journal/", "export/", "events/":
        assert b"xyzzy" not in download(table.player, f"campaigns/{table.id}/{path}").lower()

    copy = table.outsider.ok("post", "campaigns/import/", exported(table, table.keeper))["id"]
    again = table.outsider.get(f"campaigns/{copy}/journal/")["results"][0]["id"]
    assert [each[1:] for each in pictures(table.outsider, again)] == [each[1:] for each in placed]


@pytest.mark.parametrize(
    "secret",
    ["%% ![[ghoul.png]] %%", "> [!gm]\n> ![](ghoul.png)", "**GM notes**\n[[ghoul.png]]", "---\nart: ghoul.png\n---"],
)
def test_a_picture_that_only_a_secret_names_is_secret(table, secret):
    entry = illustrated(table, f"{secret}\n\n# Door\n![[door.png]]", "ghoul.png", "door.png")
    ghoul, door = table.keeper.get(f"journal/{entry}/")["pictures"]
    assert table.player.get(f"journal/{entry}/")["pictures"] == [door]
    assert [each[0] for each in pictures(table.player, entry)] == [door.split("/")[-2]]
    table.run("edit-entry", entry=entry, text="![[door.png]]")
    assert table.player.get(f"journal/{entry}/")["pictures"] == [door]
    table.run("edit-entry", entry=entry, text="![[ghoul.png]]")
    assert table.player.get(f"journal/{entry}/")["pictures"] == [ghoul, door]
