from msgspec import to_builtins

from rules.percentile.skills.values import with_value
from tests.rules.stage import person


def test_a_document_is_the_whole_sheet_in_its_order_and_shares_only_the_skills_that_are_alike():
    one = with_value(with_value(person(), "Swim", 40), "Climb", 50)
    other = with_value(with_value(person(), "Swim", 40), "Climb", 60)
    assert repr(one.document()) == repr(to_builtins(one))
    ours, theirs = one.document()["skills"], other.document()["skills"]
    assert ours["swim"] is theirs["swim"]
    assert (ours["climb"]["value"], theirs["climb"]["value"]) == (50, 60)
