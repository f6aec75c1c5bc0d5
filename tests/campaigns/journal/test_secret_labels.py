"""Any label, in any place where a label can stand, makes a secret."""

from time import process_time

import pytest

from campaigns.journal.prose import without_secrets
from campaigns.journal.secret_passages import has_secrets, passages, public_form, revealing
from endtimes.web.prose.markdown import formatted
from endtimes.web.prose.secret_passages import Frames
from tests.campaigns.journal.hiding_places import AT_THE_START, HIDING_PLACES, TO_THE_END

LABELS = [
    *("GM", "dm", "G.M.", "Game Master", "Keeper", "KP", "ST", "Storyteller", "Referee"),
    *("Secret", "SECRETS", "Spoiler", "Hidden", "Private", "Hidden info"),
    *("GM note", "Keeper’s notes", "dm-only", "For the Storyteller", "Note to GM", "GM's eyes only"),
    *("Not for players", "Don't tell the players", "Do not read aloud"),
]
PLACES = [
    *("a [@: XYZZY] b", "a (@ - XYZZY) b", "a {@: XYZZY} b", "a <@: XYZZY> b", "a [@:: XYZZY] b", "a 【@：XYZZY】 b"),
    *("@: XYZZY", "**@:** XYZZY", "***@.*** XYZZY", "🔒 @ — XYZZY", "<b>@:</b> XYZZY", "He nods. @: XYZZY"),
    "**Tam** @: XYZZY",
    *("- [ ] @: XYZZY\n    - XYZZY", "> @: XYZZY\n>\n> XYZZY", "@: he knows:\n\n1. XYZZY", "    @: XYZZY"),
    *("## @\nXYZZY", "## Cellar [@]\nXYZZY", "**@**\n\nXYZZY", "@:\n\nXYZZY", "=== @ ===\n\nXYZZY", "[@]\n\nXYZZY"),
    *("> [!@]\n> XYZZY", "> [!note] @\n> XYZZY", "```ad-@\nXYZZY\n```", "::: @\nXYZZY\n\nXYZZY\n:::", "{{@\nXYZZY\n}}"),
    *("<details><summary>@</summary>XYZZY</details>", "a <@>XYZZY</@> b", "a [@]XYZZY[/@] b", "<p>@: XYZZY</p>"),
    *("a|@\n-|-\nb|XYZZY", "a|b\n-|-\n**@**|XYZZY", "a|b\n-|-\nc|@: XYZZY", "a|b\n-|-\nXYZZY|c [@]"),
    *("XYZZY #@", "[@] XYZZY", "- XYZZY {@}", "[@]: XYZZY XYZZY", "[@]: XYZZY", "(@) XYZZY", "XYZZY. (@)"),
    *("‘No.’ @: XYZZY", "_No._ @: XYZZY", "==No.== @: XYZZY", "<i>No.</i> @: XYZZY", "No.\t@: XYZZY", "a<br/>@: XYZZY"),
    *("@ (later): XYZZY", "No. **@ 2:** XYZZY", "XYZZY.[@]", "a|b\n-|-\nNo. @: XYZZY|c"),
]


@pytest.mark.parametrize("place", PLACES)
def test_it_is_cut_and_framed_and_can_be_revealed(place):
    for label in LABELS:
        text = f"Before.\n\n{place.replace('@', label)}\n\n# After"
        public = without_secrets(text)
        assert "XYZZY" not in public and public.startswith("Before.") and public.endswith("# After"), text
        (passage,) = passages(text)
        assert public_form(revealing(text, passage)).text.count("XYZZY") == text.count("XYZZY"), text
    assert "XYZZY" in formatted(text, {}, Frames()).partition('class="secret-passage"')[2]


def test_a_text_that_is_nothing_but_the_secret_is_not_taken_for_plain():
    for text in (*HIDING_PLACES, *AT_THE_START, *TO_THE_END, *(place.replace("@", "GM") for place in PLACES)):
        assert "XYZZY" not in without_secrets(text), text


@pytest.mark.parametrize("comment", ["%%hush%%", "<!-- hush -->", "||hush||", "%%hush\nhush%%"])
@pytest.mark.parametrize(
    "place", ["@ GM: XYZZY", "@GM: XYZZY", "- @ **GM:** XYZZY", "No. @ GM: XYZZY", "**GM notes** @\n\nXYZZY"]
)
def test_a_label_beside_a_comment_has_a_frame_and_is_revealed_without_the_comment(place, comment):
    text = place.replace("@", comment)
    (passage,) = (each for each in passages(text) if "XYZZY" in text[each.start : each.end])
    assert "XYZZY" not in without_secrets(text)
    revealed = revealing(text, passage)
    assert comment in revealed and "XYZZY" in without_secrets(revealed) and "hush" not in without_secrets(revealed)


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("He nods <!-- GM: XYZZY --> and bows.", "He nods and bows."),
        ("He nods %%Slowly. GM: XYZZY%% and bows.", "He nods and bows."),
        ("%%\nGM: XYZZY\n%%\nHe bows.", "He bows."),
        ("%%\n**GM notes**\nXYZZY\n%%\n\nHe bows.", "He bows."),
        ("**Spoiler:** ||XYZZY||\n\nSpoiler: ||XYZZY||\n\nHe bows.", "He bows."),
        ("Keeper's note on Tam: XYZZY\n\nHe bows.", "He bows."),
        ("a|b\n-|-\n| He nods. GM: XYZZY | He bows. |", "a|b\n-|-\n| He nods. | He bows. |"),
        ("a|b\n-|-\n| He nods. GM: XYZZY | XYZZY | c |", "a|b\n-|-\n| He nods."),
        ("He nods, GM: XYZZY\n\nHe bows **Keeper's note:** XYZZY", "He nods,\n\nHe bows"),
        ("Ask the GM: may we? Ezra, keeper: eels.", "Ask the GM: may we? Ezra, keeper: eels."),
        ("**Ezra** (keeper) knows the Smiths' secret: eels.", "**Ezra** (keeper) knows the Smiths' secret: eels."),
    ],
)
def test_the_words_around_a_secret_stay(text, public):
    assert public_form(text).text == public


def test_a_stray_mark_does_not_take_the_opening_of_a_later_spoiler():
    assert public_form("a || b\n\n|| XYZZY || c\n\n||\nXYZZY\n\nXYZZY\n||").text == "a || b\n\n c"


def test_a_secret_on_a_sheet_needs_no_other_markup(table):
    table.keeper.edit(table.villain, shown=True, description="Pale (GM: XYZZY).\nKeeper: XYZZY")
    assert table.player.get(f"characters/{table.villain}/")["description"] == "Pale."
    assert "XYZZY" not in table.player.page(f"/characters/{table.villain}/")
    assert table.keeper.page(f"/characters/{table.villain}/").count('class="secret-passage"') == 2


def test_the_rest_of_a_table_stays_and_the_frame_names_what_does_not():
    text = "| Who | GM notes | Age |\n|-|-|-|\n| Tam | Dead | 9 |\n| Secret | A twin | 9 |\n| Ann || GM: 200 |"
    assert public_form(text).text == "| Who | Age |\n|-|-|\n| Tam | 9 |\n| Ann | |"
    assert "Secret in part (GM notes, Secret, GM: 200)" in formatted(text, {}, Frames())


@pytest.mark.parametrize("line", ["GM: The door opens.", "Secret: I hear them."])
def test_a_speaker_or_a_stamp_reads_as_it_was_written_once_revealed(line):
    assert formatted(public_form(revealing(line, passages(line)[0])).text, {}) == f"<p>{line}</p>\n"


def test_a_sign_keeps_its_first_word_once_revealed():
    sign = "PRIVATE - KEEP OUT"
    assert formatted(public_form(revealing(sign, passages(sign)[0])).text, {}) == "<p>PRIVATE: KEEP OUT</p>\n"


@pytest.mark.parametrize(
    ("text", "refused"),
    [
        *((text, True) for text in ("GM: cursed", "A key {Keeper: cursed}", "A key ||cursed||", "#gm %%cursed%%")),
        *((text, False) for text in ("Secret: the mill", "GM - overview", "Cellar (GM only)", "#secret", "GM notes")),
    ],
)
def test_a_name_may_have_a_label_that_hides_no_part_of_it(text, refused):
    assert has_secrets(text, for_certain=True) == refused


def test_a_character_reference_too_long_to_be_a_number_is_only_text():
    text = f"He nods &#{'9' * 5000};"
    assert public_form(f"{text} [GM: XYZZY]").text == text


def test_a_wide_table_is_not_read_again_for_each_label():
    text, started = "a|" * 6000 + "\n" + "-|" * 6000 + "\n" + "x. GM: y|" * 2800, process_time()
    assert public_form(text).text == ""
    assert process_time() - started < 2
