import pytest

from endtimes.web.jinja import initials


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Ada Marsh", "AM"), ("Dr. Miriam Adler", "MA"), ("prof Armitage", "A"), ("The Doctor", "TD"), ("élodie", "É")],
)
def test_initials_leave_out_a_title_unless_it_is_the_whole_name(name, shown):
    assert initials(name) == shown
