import pytest

from campaigns.journal.link_syntax import rewritten


@pytest.mark.parametrize(
    "text",
    [
        "[[Crypt|see [a woman](Mother.md)]]",
        "[[Crypt|see [[Mother|a woman]]]]",
        "[see [[Mother|a woman]]](Crypt.md)",
        "[see [a woman](Mother.md)](Crypt.md)",
    ],
)
def test_a_link_within_a_link_gives_neither_name_away(text):
    assert rewritten(text, lambda link: link.words) == "see a woman"
