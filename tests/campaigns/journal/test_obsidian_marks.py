import pytest

from campaigns.search.readable import plain
from endtimes.web.prose.markdown import formatted
from endtimes.web.prose.secret_passages import Frames


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("==brown **water**== and ==mud==", "<mark>brown <strong>water</strong></mark> and <mark>mud</mark>"),
        ("a == b == c, ===d===, \\==e== and `==f==`", "a == b == c, ===d===, ==e== and <code>==f==</code>"),
        ("**a ==b** c==", "<strong>a ==b</strong> c=="),
        ("a<br>b<BR />c `<br>` <b>", "a<br>\nb<br>\nc <code>&lt;br&gt;</code> &lt;b&gt;"),
        ("The door is warm. ^3fa9c1", "The door is warm."),
        ("2 ^1024", "2 ^1024"),
    ],
)
def test_a_text_reads_as_it_does_in_obsidian(text, html):
    assert formatted(text, {}) == f"<p>{html}</p>\n"


def test_an_html_comment_is_framed_as_a_secret_without_its_marks():
    html = formatted("Tam rows. <!-- He is dead. -->", {}, Frames())
    assert '<span class="secret-label">Secret</span> He is dead.' in html
    assert "--" not in html


def test_an_excerpt_has_none_of_them():
    assert plain("==Brown==<br>water <!-- deep --> ^3fa9c1", editor=True) == "Brown water deep"
