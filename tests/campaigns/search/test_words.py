import pytest

from campaigns.search.hits import excerpt, marked
from campaigns.search.readable import plain
from campaigns.search.words import terms_of


@pytest.mark.parametrize(
    ("query", "text", "marks"),
    [
        ("strass", "Die Straße", ["Straß"]),
        ("stras", "Maß Straße", ["Straß"]),
        ("cafe", "Un cafe\u0301 noir", ["cafe\u0301"]),
        ("mill old", "ﬁne old (Mill)", ["old", "Mill"]),
        ("ol old", "The old mill", ["old"]),
        ("深きもの", "海の深きものども", ["深きもの"]),
        ("ill", "The mill", []),
    ],
)
def test_the_mark_is_on_what_was_written(query, text, marks):
    found = marked(terms_of(query), text)
    assert found.pieces[1::2] == marks
    assert "".join(found.pieces) == text


def test_an_excerpt_is_from_the_line_with_most_of_the_words():
    text = f"A lamp.\n{'Waves break. ' * 50}The lamp burns whale oil. {'Gulls cry. ' * 50}"
    found = excerpt(terms_of("oil lamp"), text)
    assert found.pieces[1::2] == ["lamp", "oil"]
    assert found.text[0] == found.text[-1] == "…"
    assert set(found.text.strip("…").split()) <= set(text.split())
    assert len(found.text) < 170


def test_an_excerpt_has_no_markdown_in_it():
    text = "# The *mill*\n\n> [!note] Mind\n> - [ ] the **wheel**, [see](https://example.org) [[Deep One|it]] a_b"
    assert plain(text, editor=False) == "The mill\nMind\nthe wheel, see it a_b"
