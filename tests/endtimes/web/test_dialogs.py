"""No action's dialog is a bare form: it says who does what to whom, and the chance where there is one."""

import pytest
from django.utils.html import strip_tags

from campaigns.actions import ACTIONS
from endtimes.web.dialogs.saying import BLANK, CLAUSE
from tests.cast import HIDDEN_NAME

WITH_A_DIALOG = [action for action in ACTIONS if not action.own_url]


def said(html):
    return strip_tags(html.partition('<p id="says"')[2].partition(">")[2].partition("</p>")[0])


@pytest.mark.parametrize("action", WITH_A_DIALOG, ids=lambda action: action.slug)
def test_every_action_says_who_does_what_to_whom(action):
    assert action.says.endswith("."), "Give it a `says`: see CONTRIBUTING.md."
    blanks = dict(BLANK.findall(action.says))
    assert ("who" in blanks) == action.on_character
    blanks.pop("who", None)
    assert blanks.keys() <= action.inputs.declared().keys()
    always_said = BLANK.findall(CLAUSE.sub("", action.says))
    assert all(stand_in or name == "who" for name, stand_in in always_said), "An input needs words to stand in for it."
    assert not {"target", "opponent", "patient", "subject", "characters"} & required(action) - blanks.keys()


def required(action):
    return {name for name, field in action.inputs.declared().items() if field.required}


def test_the_sentence_and_the_chance_follow_the_form(table):
    form = f"/characters/{table.hero}/actions/first-aid/"
    assert said(table.keeper.page(form)) == "Father Michael tends a wound of their own."
    table.keeper.act(table.friend, "wound", damage="2")
    preview = table.keeper.page(f"{form}preview/?says=1&patient={table.friend}")
    assert said(preview) == "Father Michael tends a wound of Candide Rotor."
    assert "30%" in preview


def test_a_list_of_names_reads_as_one(chronicle):
    form = chronicle.keeper.page(f"/campaigns/{chronicle.id}/actions/group-sanity-loss/?cause=the+<b>thing")
    assert said(form).endswith(" must face the &lt;b&gt;thing.")
    assert set(said(form).partition(" must")[0].split(" and ")) == {"Father Michael", "Candide Rotor"}


def test_it_names_no_hidden_npc_to_a_player(table):
    assert HIDDEN_NAME not in table.player.page(f"/characters/{table.hero}/actions/attack/?target={table.villain}")


def test_a_clause_waits_for_its_input(chronicle):
    form = f"/characters/{chronicle.hero}/actions/pool-roll/?attribute=Wits"
    assert said(chronicle.player.page(form)) == "Father Michael rolls Wits."
    assert said(chronicle.player.page(f"{form}&ability=Alertness")) == "Father Michael rolls Wits + Alertness."


@pytest.mark.parametrize(
    ("query", "chance"), [("group-skill-check/?skill=Spot+Hidden", 55), ("group-san-check/?loss=1/1D6", 60)]
)
def test_a_group_roll_gives_the_chance_of_each(table, query, chance):
    assert f"Father Michael: {chance}%" in table.keeper.page(f"/campaigns/{table.id}/actions/{query}")


@pytest.mark.parametrize("query", ["degeneration/", "extended-roll/?pool=2&task=Lock&needed=5"])
def test_a_pool_has_its_odds(chronicle, query):
    assert "Botch" in chronicle.player.page(f"/characters/{chronicle.hero}/actions/{query}").partition("preview")[2]


def test_a_long_list_of_names_is_cut_short(table):
    ids = [table.make(table.keeper, name) for name in ("Abe", "Bea", "Cal", "Dot", "Eve")]
    form = f"/campaigns/{table.id}/actions/start-fight/?" + "&".join(f"characters={pk}" for pk in ids)
    assert said(table.keeper.page(form)) == "A fight begins, with Abe, Bea and 3 others."
