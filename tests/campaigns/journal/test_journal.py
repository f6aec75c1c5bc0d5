import pytest

from tests.cast import png
from tests.schema import assert_matches

pytestmark = pytest.mark.postgres


def write(table, person, **entry):
    return table.does(person, "write-entry", **{"title": "A wet letter", **entry})["result"]["entry"]


def titles(table, person):
    return [entry["title"] for entry in person.get(f"campaigns/{table.id}/journal/")["results"]]


@pytest.mark.parametrize(
    ("share", "readers"),
    [
        ({"audience": "keepers"}, []),
        ({"audience": "chosen", "readers": ["ANA"]}, ["player"]),
        ({"audience": "all"}, ["player", "other"]),
    ],
)
def test_who_reads_an_entry_and_sees_its_pictures(table, share, readers):
    seq, entry = table.seq, write(table, table.keeper, text="Come at once")
    [picture] = table.keeper.client.post(f"/api/v1/journal/{entry}/pictures/", {"file": png()}).json()["pictures"]
    table.run("share-entry", entry=entry, **share)
    assert_matches("Entry", table.keeper.get(f"journal/{entry}/"))
    for role in "player", "other", "outsider":
        person, status = getattr(table, role), 200 if role in readers else 404
        paths = [f"/journal/{entry}/", f"/journal/{entry}/handout/", picture.removeprefix("/api/v1")]
        answers = [person.client.get(picture), person.send("get", f"journal/{entry}/"), *map(person.browser.get, paths)]
        assert {answer.status_code for answer in answers} == {status}
        if role != "outsider":
            assert [event["steps"] for event in table.events(person, seq)] == [["Shared: A wet letter"]] * (
                role in readers
            )
            assert "readers" not in answers[1].json()


def test_a_players_entry_is_theirs_and_the_keepers(table):
    entry = write(table, table.player)
    assert [titles(table, each) for each in (table.keeper, table.other)] == [["A wet letter"], []]
    table.does(table.player, "share-entry", entry=entry, audience="all")
    assert table.other.send("post", f"campaigns/{table.id}/actions/delete-entry/", {"entry": entry}).status_code == 403
    assert table.other.tap(f"/journal/{entry}/pictures/", file=png()).status_code == 403
    assert table.other.tap(f"/journal/{entry}/", path="title", was="A wet letter", value="Mine").status_code == 403
    table.does(table.player, "delete-entry", entry=entry)
    assert titles(table, table.other) == []
    table.run("restore-entry", entry=entry)
    assert titles(table, table.other) == ["A wet letter"]


def test_a_picture_is_added_once_and_can_be_undone(table):
    entry = write(table, table.player)
    for _ in range(2):
        answer = table.player.client.post(
            f"/api/v1/journal/{entry}/pictures/", {"file": png()}, headers={"Idempotency-Key": "k"}
        )
    assert len(answer.json()["pictures"]) == 1
    table.player.undo(table.last)
    assert table.player.client.get(answer.json()["pictures"][0]).status_code == 404


def test_markdown_is_inert_and_loads_nothing_from_elsewhere(table):
    text = "**Bold** <script>x</script> [a](javascript:alert(1)) ![spy](http://example.test/a.png) ![A map](1)"
    entry = write(table, table.player, text=text)
    table.player.tap(f"/journal/{entry}/pictures/", file=png())
    page = table.keeper.page(f"/journal/{entry}/handout/")
    assert "<strong>Bold</strong>" in page and page.count("<img") == page.count('alt="A map"') == 1
    assert "<script" not in page and 'href="javascript' not in page and "example.test" not in page


def test_naming_readers_never_shares_with_everyone(table):
    entry = table.run("write-entry", title="For Ana")["result"]["entry"]
    both = {"entry": entry, "audience": "all", "readers": ["ana"]}
    assert "not both" in table.keeper.send("post", f"campaigns/{table.id}/actions/share-entry/", both).text
    table.run("share-entry", **both | {"audience": "chosen"})
    assert "Shared with ana" in table.keeper.page(f"/journal/{entry}/")
