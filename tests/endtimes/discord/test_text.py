import pytest

from endtimes.discord.text import contents, escaped


@pytest.mark.parametrize(
    ("words", "sent"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[a](https://b.example) <@1> :ghost:", r"\[a\](https\://b.example) \<@1> \:ghost:"),
        *((f"{mark} a", f"\\{mark} a") for mark in ("#", "-#", ">", "-")),
        ("1. a", r"1\. a"),
        ("Half-moon: 1D6+3 (4).", "Half-moon: 1D6+3 (4)."),
    ],
)
def test_words_stay_words(words, sent):
    assert escaped(words) == sent


@pytest.mark.parametrize("word", ["word ", "*", "🐙", "*🐙"])
def test_a_long_text_is_split_and_loses_nothing(word):
    found = contents(f"<p>{word * 2000}</p>")
    assert all(0 < len(each.encode("utf-16-le")) <= 4000 for each in found)
    assert "".join(found).replace("\\", "").replace(" ", "") == word.strip() * 2000


def test_a_book_is_cut_short_and_says_so():
    found = contents("<p>It goes on.</p>" * 5000)
    assert len(found) == 10
    assert len(found[-1]) <= 2000
    assert found[-1].endswith("The rest is on the site.")


@pytest.mark.parametrize(
    ("html", "sent"),
    [
        ("<p><b>Ana</b>\n<b>is dead</b></p>", "**Ana** **is dead**"),
        ("<p>Wins <small>success,</small></p>", "Wins · success"),
        ("<ol start='3'>\n<li>\n<p>a</p>\n<ul><li>b</li></ul></li><li>c</li></ol>", "3\\. a\n• b\n4\\. c"),
        ("<table><tr>\n<td>a</td>\n<td><small>b</small></td><td></td></tr></table>", "a · b"),
        ("<p>Dear Sir,<br>&lt;b&gt;no</p>", "Dear Sir,\n\\<b>no"),
    ],
)
def test_the_layout_is_kept(html, sent):
    assert contents(html) == [sent]
