"""The language files, which people edit by hand."""

import pytest

from sheets.formats.languages import ENGLISH, LABEL_TABLES, LANGUAGES, english_skill, folded, with_english_labels


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_uses_only_the_keys_that_english_has(code):
    for title in (*LABEL_TABLES, "guns"):
        assert LANGUAGES[code].get(title, {}).keys() <= ENGLISH[title].keys()


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_word_means_two_skills(code):
    for name, words in LANGUAGES[code].get("skills", {}).items():
        assert [english_skill(word) for word in words] == [name] * len(words)


def test_words_in_names_and_prose_are_no_labels():
    lines = ["DAS DING IN DER GRUBE", "ST 20 KO 18 MA 14", "Es kommt in 2 Runden."]
    assert with_english_labels(lines) == [lines[0], "STR 20 CON 18 POW 14", lines[2]]
    assert folded("Écouter") == folded("ECOUTER")
