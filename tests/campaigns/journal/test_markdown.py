import re
from html import unescape

import pytest

from campaigns.journal.markdown import TooIntricate, parsed, renumbered
from campaigns.models import JournalEntry
from tests.cast import png

PADDED_TABLES = ("|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "x\n" * 250 + "\n") * 33


def write(table, text):
    return table.run("write-entry", title="A wet letter", text=text)["result"]["entry"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PADDED_TABLES, "too many cells"),
        ("![" * 25_000, "too many brackets"),
        ("[a]: /" + "x" * 25_000 + "\n\n" + "[a] " * 6000, "too long an address"),
        ("> # a\nb\n" * 6000, "unfinished blocks"),
        ((">\n" * 60 + "> # a\nb\n") * 380, "unfinished blocks"),
        ("[a\n" * 16_000, "unfinished blocks"),
        (">" * 19 + "a\n" + "a\n" * 24_000, "unfinished blocks"),
        ("> " * 120 + "the last word", "nested too deeply"),
        ("[^a]: b\n\n" + "[^" * 24_000, "too many brackets"),
    ],
    ids=["padding", "brackets", "address", "quotations", "long quotations", "labels", "lazy lines", "depth", "notes"],
)
def test_a_text_that_would_cost_more_than_its_length_is_given_up(text, cause):
    with pytest.raises(TooIntricate, match=cause):
        parsed(text)


@pytest.mark.parametrize(
    ("text", "kind", "count"),
    [
        ("The *cellar* is dark. See [the map](http://example.test/a).\n\n" * 800, "paragraph_open", 800),
        ("|a|b|c|\n|-|-|-|\n" + "| 12 | Ghoul | 1D6 |\n" * 2300, "td_open", 6900),
        ("- a rope ladder\n  - **frayed**\n" * 1600, "list_item_open", 3200),
        ("> It waits,\n> and dreams.\n\n" * 1800, "blockquote_open", 1800),
        ("".join("  " * depth + "- deeper\n" for depth in range(14)), "list_item_open", 14),
    ],
    ids=["prose", "table", "list", "quotations", "depth"],
)
def test_the_longest_texts_that_people_write_are_formatted(text, kind, count):
    assert [token.type for token in parsed(text)].count(kind) == count


def test_an_intricate_entry_opens_as_it_was_typed_with_its_pictures(table):
    entry, text = write(table, ""), "<b>" + PADDED_TABLES
    JournalEntry.objects.filter(pk=entry).update(text=text)
    table.keeper.tap(f"/journal/{entry}/pictures/", file=png())
    page = table.keeper.page(f"/journal/{entry}/handout/")
    assert "because its tables have too many cells" in page and page.count("<img") == 1
    assert "<b>" not in page and text in unescape(page)


def test_columns_align_without_a_style(table):
    entry = write(table, "a|b|c\n-|:-:|-:")
    page = table.keeper.page(f"/journal/{entry}/handout/")
    assert re.findall("<th[ >][^<]*", page) == ["<th>a", '<th class="align-center">b', '<th class="align-right">c']
    assert "style=" not in page


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("![a](1) ![b](2) ![c](3) ![d](10)", "![a](1) ![b](0) ![c](2) ![d](9)"),
        ('![c]( 3 "3") ![c](<3>) [![c](3)](3)', '![c]( 2 "3") ![c](<2>) [![c](2)](3)'),
        ("![c][map]\n\n[map]: 3\n[link]: 3", "![c][map]\n\n[map]: 2\n[link]: 3"),
        ("a|b\n-|-\n![c](3)|3", "a|b\n-|-\n![c](2)|3"),
        ("`![c](3)` \\![c](3) ![c](3.png) ![c](03)\n\n    ![c](3)",) * 2,
        (">" * 40 + "![c](3)", ">" * 40 + "![c](2)"),
    ],
)
def test_only_the_numbers_of_pictures_move_up(before, after):
    assert renumbered(before, [71, 72, 73], [71, 73]) == after


def test_pictures_keep_their_captions_when_one_is_removed_and_brought_back(table):
    entry = write(table, "![Door](1) ![Stair](2) ![Well](3)")
    for _ in range(3):
        table.keeper.tap(f"/journal/{entry}/pictures/", file=png())

    def shown():
        page = table.keeper.page(f"/journal/{entry}/handout/")
        return {caption: address for address, caption in re.findall('<img src="(.*?)" alt="(.*?)"', page)}

    at_first = shown()
    removal = table.run("remove-picture", entry=entry, picture=1)
    assert shown() == {"Stair": at_first["Stair"], "Well": at_first["Well"]}
    assert "Door" not in table.keeper.page(f"/journal/{entry}/handout/")
    table.keeper.undo(removal)
    assert shown() == at_first
