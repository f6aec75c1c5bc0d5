import pytest
from django.core.exceptions import ImproperlyConfigured

from campaigns import actions
from campaigns.actions.common import dice
from campaigns.actions.percentile import care


def test_an_action_held_by_two_modules_is_refused_by_name(monkeypatch):
    """Otherwise importing it into `common/` would hand it to every ruleset."""
    monkeypatch.setattr(dice, "WOUND", care.WOUND, raising=False)
    with pytest.raises(ImproperlyConfigured, match="“wound”"):
        actions._discover()


def test_a_menu_keeps_the_order_of_its_records():
    assert [action.slug for action in actions.ACTIONS if action.page.menu == "urgent"] == [
        "get-up",
        "break-free",
        "stay-up",
        "confirm-death",
    ]
