"""The rulebook's page and its dialogs."""

from html.parser import HTMLParser

import pytest

from tests.campaigns.rulebook.books import HOMEBREW, book, change, names
from tests.cast import row

OF_A_CHRONICLE = {"traits": [{"name": "Potence"}], "pools": [{"name": "Blood"}], "tables": HOMEBREW["tables"]}


class Form(HTMLParser):
    """What a browser would send, with nothing touched."""

    def __init__(self, html):
        super().__init__()
        self.values, self.textarea = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "textarea":
            self.textarea = self.values[attrs["name"]] = [""]
        elif tag == "input" and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on"))

    def handle_data(self, data):
        if self.textarea:
            self.textarea[0] += data

    def handle_endtag(self, tag):
        self.textarea = None


def opened(table, part, id=""):
    path = f"/campaigns/{table.id}/rulebook/{part}/"
    values = Form(table.keeper.page(f"{path}?id={id}")).values
    return lambda **typed: table.keeper.tap(path, **values | typed)


@pytest.mark.parametrize(("cast", "own"), [("table", HOMEBREW), ("chronicle", OF_A_CHRONICLE)])
def test_every_list_has_a_page_and_a_form_that_saves_nothing_untouched(cast, own, request):
    table = request.getfixturevalue(cast)
    change(table, **own)
    for part, rows in list(book(table).items())[1:]:
        page = table.keeper.page(f"/campaigns/{table.id}/rulebook/?list={part}")
        assert f"/rulebook/{part}/" in page
        if rows:
            assert opened(table, part, rows[-1]["id"] if isinstance(rows, list) else "")().status_code == 204


def test_a_form_saves_only_what_was_changed_in_it(table):
    send = opened(table, "weapons", "sabre")
    change(table, weapons=[{"name": "Sabre", "damage": "1D10"}])
    assert send(name="Cutlass", impales="on").status_code == 201
    assert row(book(table), "Cutlass", "weapons").items() >= {"damage": "1D10", "impales": True}.items()


def test_emptying_a_field_takes_its_value_away(table):
    opened(table, "skills", "computer-use")(offline="", informative=[])
    assert row(book(table), "Computer Use").items() >= {"default": 20, "offline": None, "informative": False}.items()
    opened(table, "thresholds")(fumble_from="90")
    assert book(table)["thresholds"]["fumble_from"] == 90


def test_a_new_row_does_not_overwrite_its_namesake(table):
    response = opened(table, "skills")(name="climb", default="5")
    assert (response.status_code, "is in the list already" in response.text) == (400, True)


def test_a_removed_row_is_one_tap_from_coming_back(table):
    opened(table, "skills", "climb")(remove="on")
    assert "Climb" not in names(book(table)["skills"])
    assert 'name="restore" value="Climb"' in table.keeper.page(f"/campaigns/{table.id}/rulebook/")
    table.keeper.tap(f"/campaigns/{table.id}/rulebook/skills/", restore="Climb")
    assert row(book(table), "Climb")["default"] == 40


def test_tables_and_saved_rolls_are_on_the_keepers_table_and_in_find(table):
    change(table, **HOMEBREW | {"rolls": [{"name": "Omen sense", "formula": "1D6+POW"}]})
    for path in "", "palette/?q=omen", "rulebook/?list=tables":
        assert "Omens" in table.keeper.page(f"/campaigns/{table.id}/{path}")
        assert "Omen" not in table.player.page(f"/campaigns/{table.id}/{path}")
    assert "Father Michael · Omen sense" in table.keeper.page(f"/campaigns/{table.id}/palette/?q=mich+omen")
