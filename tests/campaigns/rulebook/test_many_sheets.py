"""A change of the rulebook takes the sheets a few at a time, and is still saved whole or not at all."""

import pytest

from campaigns.models import Seat
from campaigns.visibility import roster
from sheets import models
from tests.campaigns.rulebook.books import change, skill, tries, undo

pytestmark = pytest.mark.postgres
BEES = {"name": "Beekeeping", "default": 15}


@pytest.fixture(autouse=True)
def two_at_a_time(monkeypatch):
    monkeypatch.setattr(roster, "AT_A_TIME", 2)


def test_every_sheet_follows_an_edit_its_undo_and_its_redo(table):
    cast = [table.hero, table.friend, table.villain]
    state = table.state()
    event = change(table, skills=[BEES])
    assert [skill(table, "Beekeeping", each)["value"] for each in cast] == [15] * 3
    undone = undo(table, event)
    assert table.state() == state
    undo(table, undone)
    assert [skill(table, "Beekeeping", each)["value"] for each in cast] == [15] * 3


def test_neither_the_edit_nor_its_undo_holds_more_than_a_few_sheets(table, monkeypatch):
    written, write_all = [], Seat.write_all
    monkeypatch.setattr(Seat, "write_all", lambda seats: (written.append(len(seats)), write_all(seats)))
    undo(table, change(table, skills=[BEES]))
    assert list(filter(None, written)) == [2, 1, 2, 1]


def test_a_refusal_at_the_last_sheet_saves_none_of_the_earlier_ones(table, monkeypatch):
    last = max(table.hero, table.friend, table.villain)
    table.keeper.edit(last, keeper_notes="Long. " * 2000)
    monkeypatch.setattr(models, "LARGEST_SHEET", models.stored_size(Seat.objects.get(pk=last).sheet))
    state = table.state()
    assert tries(table, skills=[BEES]).status_code == 400
    assert table.state() == state
