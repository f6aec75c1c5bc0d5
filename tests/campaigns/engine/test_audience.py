from dataclasses import replace

import pytest

from campaigns.actions.common.dice import ROLL
from campaigns.engine.perform import perform
from campaigns.models import Event


@pytest.mark.parametrize("manner", [{}, {"private": True}, {"secret": False}])
def test_an_action_for_keepers_is_seen_by_no_player(table, manner):
    action = replace(ROLL, audience=Event.Audience.KEEPERS)
    event = perform(table.keeper.user, action, table.hero, {"formula": "1D6", **manner}).event
    statuses = [each.send("get", f"events/{event.pk}/").status_code for each in (table.keeper, table.player)]
    assert statuses == [200, 404]
