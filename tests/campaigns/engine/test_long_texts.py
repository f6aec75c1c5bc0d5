"""Saving a long text over and over: what it stores, how it reads, and its one line in the log."""

from random import Random
from string import ascii_lowercase

import pytest
from django.db import connection

from tests.cast import Table

pytestmark = pytest.mark.postgres


def stored_bytes():
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT pg_total_relation_size('campaigns_change') + pg_total_relation_size('campaigns_event')"
            )
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()")
        return cursor.fetchone()[0]


def drafts(count, size):
    """Words that hardly compress, with a sentence put in at two places for each save."""
    chance = Random(1)

    def words(length):
        return "".join(chance.choices(ascii_lowercase + "é   ", k=length))

    text = f"A{words(size)}z"
    for _ in range(count):
        for _ in range(2):
            place = chance.randrange(1, size - 50)
            text = text[:place] + words(40) + text[place + 40 :]
        yield text


class Writer:
    def __init__(self, table: Table, where):
        self.table, self.where = table, where
        self.entry = table.does(table.player, "write-entry", title="Diary")["result"]["entry"]

    def save(self, text, by=None):
        person = by or self.table.player
        if self.where == "entry":
            return self.table.does(person, "edit-entry", entry=self.entry, text=text)
        person.edit(self.table.hero, description=text)
        return self.table.last

    def text(self):
        if self.where == "entry":
            return self.table.player.get(f"journal/{self.entry}/")["text"]
        return self.table.player.sheet(self.table.hero)["description"]


@pytest.fixture(params=["entry", "sheet"])
def writer(table, request):
    return Writer(table, request.param)


def log_page(table):
    return table.player.page(f"/campaigns/{table.id}/log/")


@pytest.mark.slow
def test_300_saves_of_25_kb_store_under_2_mb_and_read_as_they_were_written(table):
    writer, texts, first = Writer(table, "entry"), list(drafts(300, 25_000)), table.seq
    before = stored_bytes()
    for text in texts:
        writer.save(text)
    assert stored_bytes() - before < 2_000_000
    changes = [event["changes"] for start in (0, 100, 200) for event in table.events(table.keeper, first + start)]
    assert [(change["before"], change["after"]) for [change] in changes] == list(zip(["", *texts], texts, strict=False))
    assert "300 saves" in log_page(table)


def test_a_run_is_one_line_with_one_undo_and_one_redo(table, writer):
    texts = list(drafts(5, 2000))
    saves = []
    for text in texts:
        saves.append(writer.save(text))
        table.other.act(table.friend, "skill-check", skill="Climb")
    page = log_page(table)
    assert [f'id="event-{save["id"]}"' in page for save in saves] == [False] * 4 + [True] and "5 saves" in page

    def undone():
        return [table.keeper.get(f"events/{save['id']}/")["undone"] for save in saves]

    assert table.player.tap(f"/events/{saves[-1]['id']}/undo/").status_code == 201
    assert (writer.text(), undone()) == ("", [True] * 5)
    assert table.keeper.tap(f"/events/{table.last['id']}/undo/").status_code == 201
    assert (writer.text(), undone()) == (texts[-1], [False] * 5)
    assert table.keeper.tap(f"/events/{table.last['id']}/undo/").status_code == 201
    assert (writer.text(), undone()) == ("", [True] * 5)


def test_over_rest_a_save_is_undone_alone_and_the_one_before_has_a_line_again(table, writer):
    texts = list(drafts(3, 2000))
    first, second, third = map(writer.save, texts)
    assert table.player.undo(first).json()["blocked_by"] == [second["id"], third["id"]]
    assert table.player.undo(third).status_code == 201
    assert writer.text() == texts[1] and "2 saves" in log_page(table)
    assert table.player.undo(second, whole_run=True).status_code == 201
    assert writer.text() == ""


def test_someone_elses_save_ends_a_run(table, writer):
    writer.save("One"), writer.save("Two"), writer.save("Three", by=table.keeper), writer.save("Four")
    last = writer.save("Five")
    assert last["result"]["saves"] == 2
    table.player.tap(f"/events/{last['id']}/undo/")
    assert writer.text() == "Three"


def test_a_run_moves_with_its_campaign(table):
    writer, texts = Writer(table, "entry"), list(drafts(3, 2000))
    for text in texts:
        writer.save(text)
    export = table.keeper.send("get", f"campaigns/{table.id}/export/").getvalue()
    table.id = table.keeper.ok("post", "campaigns/import/", export)["id"]
    assert [event["changes"][0]["after"] for event in table.events(table.keeper)[-3:]] == texts
    page = table.keeper.page(f"/campaigns/{table.id}/log/")
    assert "3 saves" in page and "2 saves" not in page


def test_a_run_whose_last_save_was_undone_keeps_its_line_after_a_move(table):
    *_, last = map(Writer(table, "entry").save, ["One", "Two", "Three"])
    table.player.undo(last)
    export = table.keeper.send("get", f"campaigns/{table.id}/export/").getvalue()
    assert "2 saves" in table.keeper.page(
        f"/campaigns/{table.keeper.ok('post', 'campaigns/import/', export)['id']}/log/"
    )
