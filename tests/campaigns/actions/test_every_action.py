"""What holds for all actions. A new one is covered by being listed, and fails here until it has an example."""

import json

import pytest

from campaigns.actions import ACTIONS, ROUTED
from campaigns.actions.common.journal import ADD_PICTURE
from campaigns.actions.common.journal_imports import IMPORT
from campaigns.actions.common.members import JOIN
from campaigns.models import Campaign
from rules.core.documents import with_value
from rules.percentile.ruleset import PERCENTILE
from tests.campaigns.exports import assert_survives_export, exported
from tests.campaigns.moves import Move
from tests.cast import HIDDEN_NAME, KEEPERS_NOTE, PRIVATE_NOTE, Chronicle, Table
from tests.roles import EVERY_MEMBER, ITS_PLAYER, KEEPERS, WHO_MAY
from tests.routes import taken_back
from tests.schema import assert_matches


@pytest.fixture(
    params=[action for action in ACTIONS if action not in (ADD_PICTURE, IMPORT)],
    ids=lambda action: action.slug + ("" if action.on_character else " (campaign)"),
)
def action(request):
    """An upload is not JSON, so the journal's tests put those two through the same."""
    return request.param


@pytest.fixture
def table(db, action):
    return Table() if action.played_in(PERCENTILE.world()) else Chronicle()


@pytest.fixture
def move(table, action):
    return Move(table, action)


def test_every_action_is_given_its_roles():
    assert {(action.on_character, action.slug) for action in ACTIONS} == WHO_MAY.keys()


@pytest.mark.slow
@pytest.mark.parametrize("role", ["player", "other", "outsider"])
def test_who_may(table, move, role):
    who = WHO_MAY[move.action.on_character, move.action.slug]
    allowed = {KEEPERS: [], ITS_PLAYER: ["player"], EVERY_MEMBER: ["player", "other"]}[who]
    person, before = getattr(table, role), table.state()
    if role in allowed or move.action is JOIN:
        assert move.by(person).status_code < 300
        return
    refusal = 404 if role == "outsider" or move.action.slug == "restore-campaign" else 403
    assert move.by(person).status_code == refusal
    if not move.action.own_url:
        assert person.tap(f"/{move.path}", **move.data).status_code == refusal
        assert person.browser.get(f"/{move.path}").status_code == refusal
    assert table.state() == before


@pytest.mark.slow
def test_the_state_before_plus_the_event_is_the_state_after(table, move):
    state = table.state()
    events = move.make()
    after = table.state()
    for event in events:
        assert_matches("Event", event)
        for change in event["changes"]:
            if (key := (change["record"], change["id"])) in state:
                state[key] = with_value(state[key], change["path"], change["after"])
    for key in state.keys() & after.keys():
        assert bare(state[key]) == bare(after[key])
    assert events[-1]["steps"]
    if not after[Campaign.KIND, table.id]["deleted"]:
        assert_survives_export(table)


def bare(document):
    """As JSON has it, and without its nulls."""
    return json.loads(json.dumps(document), object_hook=lambda o: {k: v for k, v in o.items() if v is not None})


@pytest.mark.postgres
def test_undo_restores_and_can_itself_be_undone(table, move):
    before = table.state()
    events = move.make()
    after = table.state()
    undos = [table.keeper.undo(event).json() for event in reversed(events)]
    assert table.state() == before
    if move.action.slug in ("random-character", "duplicate", "create-character", "write-entry"):
        with taken_back():
            assert_survives_export(table)
    for undo in reversed(undos):
        assert table.keeper.undo(undo).status_code == 201
    assert table.state() == after


def test_a_retry_is_harmless(table, move):
    first = move.by(move.usual, Idempotency_Key="k")
    state, seq = table.state(), table.seq
    second = move.by(move.usual, Idempotency_Key="k")
    assert (table.state(), table.seq) == (state, seq)
    if move.method == "post":
        assert (second.status_code, second.json()) == (first.status_code, first.json())


@pytest.mark.slow
def test_no_secret_shows(table, move):
    table.keeper.undo(move.make()[-1])
    if move.action.slug == "restore-campaign":
        move.make()
    for person, secrets in [(table.player, []), (table.other, [PRIVATE_NOTE])]:
        seen = json.dumps([table.events(person), person.get("characters/"), exported(table, person)])
        seen += "".join(map(person.page, [f"/campaigns/{table.id}/", f"/characters/{table.hero}/"]))
        if not move.action.own_url:
            seen += person.browser.get(f"/{move.path}", move.data).text
        assert [word for word in [KEEPERS_NOTE, HIDDEN_NAME, *secrets] if word in seen] == []


@pytest.mark.slow
@pytest.mark.parametrize("action", ROUTED.values(), ids=lambda action: action.slug)
def test_it_has_a_form_and_can_be_secret(table, action):
    move = Move(table, action)
    dialog = table.keeper.page(f"/{move.path}")
    assert "<form" in dialog or f'<button class="choice" hx-post="/{move.path}"' in dialog  # or one tap for each choice
    assert move.by(table.keeper, {"no_such_key": 1}).json() == {"no_such_key": ["There is no such field."]}
    event = move.make(secret=True)[-1]
    for person in table.player, table.other:
        if person.send("get", f"campaigns/{table.id}/").json().get("role") != "player":
            continue  # the action has promoted them, or shut them out
        for seen in table.events(person, event["seq"] - 1):
            assert (seen["action"], seen["rolls"], seen["result"], seen["changes"]) == ("secret", [], {}, [])
            assert action.slug == "observe"  # it alone tells its players something
