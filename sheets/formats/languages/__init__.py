"""The labels and skill names of each language, from the TOML files here. The readers themselves know only English."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, partial
from importlib.resources import files

from rules.core.sheet import plain

Table = dict[str, list[str]]
LABEL_TABLES = ("figures", "fields", "sections", "words")
FEWEST_LABELS = 3  # that show a text to be in a language
# Where a word is a label, and no part of a name: `word` stands for it.
BEFORE_A_COLON = r'word(?= ?[:=]| \([^()\n]{1,30}\):)|(?:^|(?<=[\t,;"])) ?word(?= *+(?:[\t,;"]|$))'
BEFORE_A_VALUE = r"word(?=\.?[ \t]*+(?:\([A-Z]{1,3}\)[ :\t]*+)?(?:[-+(]? ?\d|-(?!\w)))"
PLACES = dict.fromkeys(("skills", "spells", "languages"), r"^word(?= (?-i:[A-Z]))") | {
    "years": r"(?<=\d) ?word",
    "none": r"(?<=[:\t]) ?word",
    "db": r"(?<=[+2]) ?word|" + BEFORE_A_VALUE,
    "weapons": r"word(?= \d:)",
}


def folded(words: str) -> str:
    """As words are compared: `Écouter` is `ecouter`."""
    return plain(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", words.replace(".", " ")))).replace("ł", "l")


def _load(text: str) -> dict[str, Table]:
    return {
        title: {key: [word.strip() for word in words.split(",") if word.strip()] for key, words in table.items()}
        for title, table in tomllib.loads(text).items()
    }


def _labels(language: dict[str, Table]) -> Table:
    return {key: words for title in LABEL_TABLES for key, words in language.get(title, {}).items()}


FILES = sorted((file for file in files(__name__).iterdir() if file.name.endswith(".toml")), key=str)
LANGUAGES = {file.name.removesuffix(".toml"): _load(file.read_text("utf-8")) for file in FILES}
ENGLISH = LANGUAGES.pop("en")
LABELS = _labels(ENGLISH)
KEYS = {folded(word): key for key, words in LABELS.items() for word in words}
SKILLS = {
    folded(word): name
    for language in (*LANGUAGES.values(), ENGLISH)
    for name, words in language.get("skills", {}).items()
    for word in (name, *words)
}
GUNS = {
    skill: [folded(word) for each in (ENGLISH, *LANGUAGES.values()) for word in each.get("guns", {}).get(skill, [])]
    for skill in ENGLISH["guns"]
}


def any_of(words: Iterable[str]) -> str:
    """A pattern for those words, longest first."""
    return "|".join(re.escape(word).replace(r"\ ", r"\s") for word in sorted(words, key=len, reverse=True))


def pattern(*keys: str) -> str:
    """A pattern for the English labels of those keys."""
    return any_of(word for key in keys for word in LABELS[key])


def key_of(label: str) -> str:
    """What an English label means, or "". `Strength (STR)` and `Value (%)` are what they start with."""
    return KEYS.get(folded(label[:60])) or KEYS.get(folded(label[:60].partition("(")[0]), "")


def english_skill(name: str) -> str:
    """`Nauka (Chemia)` is `Science (Chemistry)`. What no language lists stays as it is."""
    if known := SKILLS.get(folded(name)):
        return known
    if not (parts := re.fullmatch(r"([^(:]+)[(:](.*?)\)?", name)) or not (head := SKILLS.get(folded(parts[1]))):
        return name
    subject = parts[2].strip() if "Language" in parts[1] else SKILLS.get(folded(parts[2]), parts[2].strip())
    return f"{head} ({subject})" if subject else head


def with_english_labels(text: str) -> str:
    """Each language that the text has enough labels of is put into English. Names and prose are left alone."""
    for code, language in LANGUAGES.items():
        translated, found = _translated(text, code)
        if len(found) >= FEWEST_LABELS or not "".join(found).isascii():
            dice = any_of(language.get("words", {}).get("die", ["D"]))
            text = re.sub(rf"(?i)(?<![^\W\d])(?:{dice})(?=(?:[23468]|10|12|20|100)\b)", "D", translated)
    return text


@cache
def _vocabulary(code: str) -> tuple[dict[str, str], re.Pattern[str]]:
    words = {word: key for key, words in _labels(LANGUAGES[code]).items() if key != "die" for word in words}
    unaccented = [folded(word) for word in words if not word.isascii() and folded(word).isascii() and len(word) > 3]
    finder = re.compile(rf"(?i)“[^“”\n]*+”|(?<![^\W\d])(?:{any_of([*words, *unaccented])})(?![^\W\d])")
    return {folded(word): key for word, key in words.items()}, finder


@cache
def _place(key: str) -> re.Pattern[str]:
    """Matches a line in which the label has been replaced by NUL, if it stands where that label would."""
    return re.compile(f"{BEFORE_A_COLON}|{PLACES.get(key, BEFORE_A_VALUE)}".replace("word", "\0"))


def _translated(text: str, code: str) -> tuple[str, set[str]]:
    """The text with that language's labels in English, and the labels that it had."""
    keys, finder = _vocabulary(code)
    found: set[str] = set()

    def english(match: re.Match[str], heads_a_table: bool) -> str:
        word, key, line = match[0], keys.get(folded(match[0])), match.string
        around = f"{line[max(0, match.start() - 3) : match.start()]}\0{line[match.end() : match.end() + 40]}"
        everyday = len(word) <= 3 and word.islower() and key in ENGLISH["figures"] and key != "db"  # `in 2 rounds`
        if not key or everyday or not (heads_a_table or _place(key).search(around)):
            return word
        found.add(word)
        before, _, after = around.partition("\0")
        return " " * before[-1:].isdigit() + LABELS[key][0] + " " * after[:1].isdigit()

    lines = text.split("\n")
    for index, line in enumerate(lines):
        figures = {word for word in finder.findall(line) if keys.get(folded(word)) in ENGLISH["figures"]}
        heads_a_table = len(figures) >= FEWEST_LABELS and not re.search(r"\d|[a-z]{2} [a-z]{4}", line)
        lines[index] = finder.sub(partial(english, heads_a_table=heads_a_table), line)
    return "\n".join(lines), found
