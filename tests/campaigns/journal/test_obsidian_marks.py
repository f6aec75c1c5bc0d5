import pytest

from campaigns.journal.secret_passages import public_form
from campaigns.search.readable import plain
from endtimes.web.prose.markdown import formatted
from endtimes.web.prose.secret_passages import Frames
from tests.campaigns.journal.entries import write


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("==brown **water**== and ==mud==", "<mark>brown <strong>water</strong></mark> and <mark>mud</mark>"),
        ("a == b == c, ===d===, \\==e== and `==f==`", "a == b == c, ===d===, ==e== and <code>==f==</code>"),
        ("**a ==b** c==", "<strong>a ==b</strong> c=="),
        ("a<br>b<BR />c `<br>` <b>", "a<br>\nb<br>\nc <code>&lt;br&gt;</code> &lt;b&gt;"),
        ("The door is warm. ^3fa9c1", "The door is warm."),
        ("Signed.^[In *green* ink] `a^[b]` [^a-z]", "Signed. [In <em>green</em> ink] <code>a^[b]</code> [^a-z]"),
        ('<U>No</u> <font color="#c00">*red* <b>ink</b></font>', "No <em>red</em> ink"),
        ('<div align="center">\nBoil it\n</div>', "Boil it"),
        ("<summary>Menu</summary>Eels", "Menu Eels"),
        ("`<u>a</u>` \\<u>b</u>", "<code>&lt;u&gt;a&lt;/u&gt;</code> &lt;u&gt;b&lt;/u&gt;"),
        ("To <All Staff>: 10<sup>3</sup>", "To &lt;All Staff&gt;: 10&lt;sup&gt;3&lt;/sup&gt;"),
        ("<b><script>a</script></b>", "&lt;script&gt;a&lt;/script&gt;"),
        ("<u hidden>a</u>", "&lt;u hidden&gt;a&lt;/u&gt;"),
        ("a < b ==c== d > e", "a &lt; b <mark>c</mark> d &gt; e"),
        ("Who rang? ^q1", "Who rang?"),
        ("2 ^1024", "2 ^1024"),
    ],
)
def test_a_text_reads_as_it_does_in_obsidian(text, html):
    assert formatted(text, {}) == f"<p>{html}</p>\n"


def test_an_html_comment_is_framed_as_a_secret_without_its_marks():
    html = formatted("Tam rows. <!-- He is dead. -->", {}, Frames())
    assert '<span class="secret-label">Secret</span> He is dead.' in html
    assert "--" not in html


@pytest.mark.parametrize("frames", [None, Frames()])
def test_footnotes_are_numbered_on_both_sides_of_a_secret(frames):
    html = formatted("A[^lie] b[^1]\n\n> [!secret] c\n\n[^1]: Sundays\n[^lie]: *Never*", {}, frames)
    assert "A<sup>1</sup> b<sup>2</sup>" in html
    assert "<sup>2</sup> <p>Sundays</p>" in html and "<sup>1</sup> <p><em>Never</em></p>" in html


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("A[^1] b.\n\n[^1]: Sundays\n[^2]: Unused", "A[^1] b.\n\n[^1]: Sundays"),
        ("A[^1] b.\n\n## Secrets\n\n[^1]: He lies.", "A b."),
        ("A\n\n[^old]: Unused\n## The back\nA number", "A\n\n## The back\nA number"),
        ("A\n\n[^old]: Unused\n> Read aloud", "A\n\n> Read aloud"),
        ("A[^1]\n\n[^1]: b[^2]\n[^2]: c\n[^3]: d[^4]\n[^4]: e[^3]", "A[^1]\n\n[^1]: b[^2]\n[^2]: c"),
        ('<p style="overflow: hidden">a</p>', '<p style="overflow: hidden">a</p>'),
        ("<p title='the hidden door'>a</p>", "<p title='the hidden door'>a</p>"),
        ("```\n[^a-z]: not a letter\n```\n\nA", "```\n[^a-z]: not a letter\n```\n\nA"),
        ("A <span hidden>b</span> <span>c</span> `<p hidden>` d", "A <span>c</span> `<p hidden>` d"),
        ("<details><summary>The menu</summary>Eels</details>", "<details><summary>The menu</summary>Eels</details>"),
    ],
)
def test_readers_get_what_obsidian_would_show_them(text, public):
    assert public_form(text).text == public


def test_an_excerpt_has_none_of_them():
    assert plain("==Brown==<br><u>w</u>ater[^1] <!-- deep --> ^3fa9c1", editor=True) == "Brown water deep"


def test_an_excerpt_has_a_tables_cells_and_not_its_pipes():
    assert plain("| Who | Age |\n|---|--:|\n| Tam \\| Tom || 9 |", editor=False) == "Who · Age\nTam | Tom · 9"


def test_an_excerpt_has_a_pictures_caption_and_not_its_width():
    assert plain("![|400](1) ![The map|300](2) [400](/a)", editor=False) == "The map 400"


def test_a_secret_is_labelled_once():
    assert formatted("> [!secret]\n> He is dead.", {}, Frames()).count("Secret") == 1


@pytest.mark.parametrize(("heading", "shown"), [("Tam & Ann's", False), ("The ferry", True)])
def test_a_first_heading_does_not_repeat_the_title(table, heading, shown):
    entry = write(table, "Tam & Ann's", f"---\nstatus: draft\n---\n# {heading}\nBrick.", shared=True)
    for person in (table.keeper, table.player):
        html = person.page(f"/journal/{entry}/handout/")
        assert ("<h1>" in html, "Brick." in html) == (shown, True)
