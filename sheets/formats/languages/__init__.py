"""The labels and skill names of each language, from the TOML files here. The readers themselves know only English."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from rules.core.accents import unaccented
from rules.core.sheet import CHARACTERISTICS, plain

LABEL_TABLES = ("figures", "fields", "sections", "words")
FEWEST_LABELS = 3  # that show a text to be in a language
LONGEST_LINE = 5000  # beyond which no label is looked for
# Where a word is a label, and no part of a name: `word` stands for it.
BEFORE_A_COLON = r'word(?= ?[:=]| \([^()\n]{1,30}\):)|(?:^|(?<=[\t,;"])) ?word(?= *+(?:[\t,;"]|$))'
BEFORE_A_VALUE = r"word(?=\.?[ \t]*+(?:\([A-Z]{1,3}\)[ :\t]*+)?(?:[-+(]? ?\d|-(?!\w)))"
PLACES = dict.fromkeys(("skills", "spells", "languages"), r"^word(?= (?-i:[A-Z]))") | {
    "years": r"(?<=\d) ?word|word(?= \d)",
    "none": r"(?<=[:\t]) ?word",
    "db": r"(?<=[+2]) ?word|" + BEFORE_A_VALUE,
    "damage": r"(?<=\d )word|" + BEFORE_A_VALUE,
    "weapons": r"word(?= \d:)",
}


def folded(words: str) -> str:
    """As words are compared: `Écouter` is `ecouter`."""
    return plain(unaccented(words.replace(".", " ")))


def _load(text: str) -> dict[str, dict[str, list[str]]]:
    return {
        title: {key: [word.strip() for word in words.split(",") if word.strip()] for key, words in table.items()}
        for title, table in tomllib.loads(text).items()
    }


def _merged(title: str) -> list[tuple[str, list[str]]]:
    """The entries of one table in every language. English comes last, so that it has the last word."""
    return [entry for language in (*LANGUAGES.values(), ENGLISH) for entry in language.get(title, {}).items()]


FILES = sorted((file for file in files(__name__).iterdir() if file.name.endswith(".toml")), key=str)
LANGUAGES = {file.name.removesuffix(".toml"): _load(file.read_text("utf-8")) for file in FILES}
ENGLISH = LANGUAGES.pop("en")
LABELS = {key: words for title in LABEL_TABLES for key, words in ENGLISH[title].items()}
KEYS = {folded(word): key for key, words in LABELS.items() for word in words}
SKILLS = {folded(word): name for name, words in _merged("skills") for word in (name, *words)}
FIGURE_KEYS = {folded(word): key for key, words in _merged("figures") for word in words}
GUNS = {key: [folded(w) for skill, words in _merged("guns") if skill == key for w in words] for key in ENGLISH["guns"]}
DIE_LETTERS = "".join(letter for key, letters in _merged("words") if key == "die" for letter in letters)


def any_of(words: Iterable[str]) -> str:
    """A pattern for those words, longest first."""
    return "|".join(re.escape(word).replace(r"\ ", r"\s") for word in sorted(words, key=len, reverse=True))


def pattern(*keys: str) -> str:
    """A pattern for the English labels of those keys."""
    return any_of(word for key in keys for word in LABELS[key])


def key_of(label: str) -> str:
    """What an English label means, or "". `Strength (STR)` and `Value (%)` are what they start with."""
    return KEYS.get(folded(label[:60])) or KEYS.get(folded(label[:60].partition("(")[0]), "")


def names_characteristics(text: str) -> bool:
    """A quick test, which most prose fails. `for` and `in` count only as FOR and IN."""
    words = set(re.findall(r"[^\W\d_]{1,14}", text))
    telling = (word.casefold() for word in words if len(word) > 3 or not word.islower() or word in KEYS)
    return len({FIGURE_KEYS.get(word if word.isascii() else folded(word)) for word in telling} & {*CHARACTERISTICS}) > 1


def english_skill(name: str) -> str:
    """`Nauka (Chemia)` is `Science (Chemistry)`. What no language lists stays as it is."""
    if known := SKILLS.get(folded(name)):
        return known
    if not (parts := re.fullmatch(r"([^(:]+?)(?:[(:]| - )(.*?)\)?", name)) or not (
        head := SKILLS.get(folded(parts[1]))
    ):
        return name
    subject = parts[2].strip() if "Language" in parts[1] else SKILLS.get(folded(parts[2]), parts[2].strip())
    return f"{head} ({subject})" if subject else head


def with_english_dice(text: str) -> str:
    return re.sub(rf"(?i)(?<![^\W\d])[{DIE_LETTERS}](?=(?:[23468]|10|12|20|100)\b)", "D", text)


def with_english_labels(lines: list[str]) -> list[str]:
    """Each language that the lines have enough labels of is put into English. Names and prose are left alone."""
    for code in LANGUAGES:
        found: set[str] = set()
        translated = [_translated(line, code, found) for line in lines]
        if len(found) >= FEWEST_LABELS or not "".join(found).isascii():
            lines = [with_english_dice(line) for line in translated]
    return lines


@cache
def _vocabulary(code: str) -> tuple[dict[str, str], re.Pattern[str]]:
    tables = (LANGUAGES[code].get(title, {}) for title in LABEL_TABLES)
    words = {word: key for table in tables for key in table.keys() & LABELS.keys() - {"die"} for word in table[key]}
    in_ascii = [folded(word) for word in words if not word.isascii() and folded(word).isascii() and len(word) > 3]
    finder = re.compile(rf"(?i)“[^“”\n]*+”|(?<![^\W\d])(?:{any_of([*words, *in_ascii])})(?![^\W\d])")
    return {folded(word): key for word, key in words.items()}, finder


def _translated(line: str, code: str, found: set[str]) -> str:
    """The line with that language's labels in English. They are added to `found`."""
    keys, finder = _vocabulary(code)
    matches = [(match, key) for match in finder.finditer(line[:LONGEST_LINE]) if (key := keys.get(folded(match[0])))]
    figures = {key for _, key in matches if key in ENGLISH["figures"]}
    heads_a_table = len(figures) >= FEWEST_LABELS and not re.search(r"\d|[a-z]{2} [a-z]{4}", line)
    for match, key in reversed(matches):
        before, word, after = line[: match.start()], match[0], line[match.end() :]
        place = f"{BEFORE_A_COLON}|{PLACES.get(key, BEFORE_A_VALUE)}".replace("word", "\0")
        everyday = len(word) <= 3 and word.islower() and key in figures - {"db"}  # `in 2 rounds`
        if not everyday and (heads_a_table or re.search(place, f"{before[-3:]}\0{after[:40]}")):
            found.add(word)
            line = before + " " * before[-1:].isdigit() + LABELS[key][0] + " " * after[:1].isdigit() + after
    return line
