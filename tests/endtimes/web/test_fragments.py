"""What is drawn or decoded once, and then reused, follows every change and stays with those who may see it."""

import pytest
from jinja2 import DictLoader, UndefinedError
from markupsafe import Markup

from campaigns.models import Seat
from endtimes.web import fragments
from endtimes.web.jinja import environment


@pytest.fixture
def env():
    """Its `drawings` has an item for each time that the fragment was really drawn."""
    templates = {"page": "{{ fragment('part', value=value) }}", "part": "{{ drawings.append(1) or '' }}{{ value }}"}
    env = environment(loader=DictLoader(templates), autoescape=True)
    env.globals["drawings"] = []
    return env


def test_equal_values_are_drawn_once_and_any_other_is_drawn_anew(env):
    values = [[1], [1], [2], 1, True, Markup("<b>"), "<b>", [1]]
    drawn = [env.get_template("page").render(value=value) for value in values]
    assert drawn == ["[1]", "[1]", "[2]", "1", "True", "<b>", "&lt;b&gt;", "[1]"]
    assert len(env.globals["drawings"]) == 6


def test_a_fragment_cannot_read_the_page_around_it(env):
    with pytest.raises(UndefinedError, match="'value' is undefined"):
        env.from_string("{{ fragment('part') }}").render(value="a secret")


def test_a_huge_fragment_is_drawn_but_not_kept(env):
    huge = "x" * fragments.KEPT
    assert [env.get_template("page").render(value=huge) for _ in range(2)] == [huge, huge]
    assert len(env.globals["drawings"]) == 2


def test_a_page_follows_each_change_and_each_viewer(table):
    page, adjusts = f"/campaigns/{table.id}/", f"/characters/{table.hero}/actions/adjust/"
    roll = table.player.act(table.hero, "skill-check", skill="Climb", dice=[99])
    undo = f"/events/{roll['id']}/undo/"
    keepers, others = table.keeper.page(page), table.other.page(page)
    assert undo in keepers and adjusts in keepers
    assert undo not in others and adjusts not in others

    table.keeper.undo(roll)
    table.keeper.send("patch", f"characters/{table.hero}/", {"name": "Brother Luke"})
    for person in table.keeper, table.other:
        after = person.page(page)
        assert f'id="event-{roll["id"]}" class="event undone"' in after
        assert after.count("<strong>Brother Luke</strong>") >= 2  # on the card, and over the old roll


def test_a_sheet_is_decoded_again_only_when_it_has_changed(table):
    first = Seat.objects.get(pk=table.hero).sheet
    assert Seat.objects.get(pk=table.hero).sheet is first
    table.keeper.send("patch", f"characters/{table.hero}/", {"age": 99})
    assert (first.age != 99, Seat.objects.get(pk=table.hero).sheet.age) == (True, 99)
