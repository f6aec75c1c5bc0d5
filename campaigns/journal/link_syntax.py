"""Finding the links in a text: `[[folder/Name#Heading|words]]` and `[words](../folder/Name.md)`.

They are found in the source, because it is the source that must be rewritten for a reader, and tokens have no offsets.
The parser says which of them are in code. So a link that it would miss, such as one whose `|` splits a table's cell,
still gives no name away.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from campaigns.journal import markdown

MOST_LINKS = 1000  # different ones in one text
LONGEST_PATH = 400

LETTER = r"[^\[\]\\\n]|\\.|\n(?![ \t]*\n)"
WORDS = rf"(?:{LETTER}|\[(?:{LETTER}|\[(?:{LETTER})*+\])*+\])*+"  # with brackets two deep, as a link in a link has
TITLE = r"""(?:\s++(?:"[^"\n]*+"|'[^'\n]*+'))?"""
LINK = re.compile(
    rf"(?<!\\)!?\[\[(?P<wiki>(?!\[){WORDS})\]\]"
    rf"|(?<!\\)!?\[(?P<words>{WORDS})\]\((?P<address>\s*+<[^<>\n]*+>[^()\n]*+|(?:[^()\n]|\([^()\n]*+\))*+)\)"
    rf"|^[> \t]*+\[(?P<defined>[^\[\]^\n]++)\]:[ \t]*+(?:\n[> \t]*+(?!\[))?(?P<definition>.++)"
    rf"|(?<!\\)\[(?!\[)(?P<shown>(?:{LETTER})++)\](?:\[(?P<label>[^\[\]\n]*+)\])?",
    re.M,
)
ADDRESS = re.compile(rf"(?:<([^<>]*+)>|((?:\S|\s++(?![\"']))++)){TITLE}")
ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|[/#?]", re.I)
EXTENSION = re.compile(r"\.(?!%20|[ _])")  # but "Dr. Marsh" is a name
HEADING = re.compile(r"(?<! )#")  # but "Room #3" is a name
SPACING = re.compile(r"[\s_\[\]|#/\\`]+")  # what a name in a link cannot hold counts as a space
ACCENTS = re.compile("[\u0300-\u036f]")
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
MAYBE_CODE = re.compile(r"`|~~~| {4}|\t")


@dataclass(frozen=True)
class WrittenLink:
    start: int
    end: int
    path: str  # folded, as in "places/old mill"
    heading: str
    words: str  # Markdown


def folded(name: str) -> str:
    """A name as links compare it."""
    plain = ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold()).translate(PLAIN_LETTERS)
    return SPACING.sub(" ", plain).strip()


def folded_path(path: str) -> str:
    return "/".join(part for part in map(folded, path.split("/")) if part not in ("", ".", ".."))


def _link(found: re.Match[str], target: str, words: str | None) -> WrittenLink:
    path, heading = [*HEADING.split(target.strip(), maxsplit=1), ""][:2]
    path = re.sub(r"(?i)\.md$", "", path.replace("\\", "/").replace("\0", ""))
    words = (path.rpartition("/")[2].strip() or heading) if words is None else words
    if "[" in words:  # a link within them leads nowhere, and must not give its name away
        words = _replaced(words, list(_candidates(words)), lambda inner: inner.words)
    return WrittenLink(*found.span(), folded_path(path), heading, words)


def _relative(address: str) -> str | None:
    """The address without its title, if it is that of a page in the same collection."""
    if not (found := ADDRESS.fullmatch(address.strip())) or ELSEWHERE.match(bare := found[1] or found[2] or "/"):
        return None
    name = bare.partition("#")[0].rpartition("/")[2]
    is_page = name.lower().endswith(".md") or not (EXTENSION.search(name) or " " in (found[2] or "") or name.isdigit())
    return unquote(bare) if is_page else None


def _candidates(text: str) -> Iterator[WrittenLink]:
    matches = list(LINK.finditer(text))
    definitions = (found for found in matches if found["defined"] and ".md" in found["definition"].lower())
    named = {folded(found["defined"]): _relative(found["definition"]) for found in definitions}
    for found in matches:
        if found["wiki"]:
            target, _, words = found["wiki"].replace("\\|", "|").partition("|")
            is_size = found[0].startswith("!") and re.fullmatch(r"[\dx ]+", words)
            yield _link(found, target, None if is_size else words.strip().replace("|", "\\|") or None)
        elif found["address"] and (address := _relative(found["address"])):
            yield _link(found, address, found["words"])
        elif found["defined"] and named.get(folded(found["defined"])):
            yield WrittenLink(*found.span(), "", "", "")
        elif found["shown"] and named and (address := named.get(folded(found["label"] or found["shown"]))):
            yield _link(found, address, found["shown"])
        elif (inner := found["words"] or found["definition"] or "") and "[" in inner:
            yield from _within(found, "words" if found["words"] else "definition")


def _within(found: re.Match[str], group: str) -> Iterator[WrittenLink]:
    """A link can stand in what only looked like one, as in `[Note]: see [[Name]]`."""
    offset = found.start(group)
    for link in _candidates("." + found[group]):
        yield WrittenLink(link.start + offset - 1, link.end + offset - 1, link.path, link.heading, link.words)


def _replaced(text: str, links: list[WrittenLink], replacement: Callable[[WrittenLink], str]) -> str:
    pieces, position = [], 0
    for link in links:
        pieces += [text[position : link.start], replacement(link)]
        position = link.end
    return "".join([*pieces, text[position:]])


def links_in(text: str) -> list[WrittenLink]:
    links = list(_candidates(text))
    if not links or not MAYBE_CODE.search(text):
        return links
    marked = _replaced(text, links, lambda link: f"\ue000{link.start};{text[link.start : link.end]}")
    try:
        tokens = markdown.parsed(marked)
    except markdown.TooIntricate:
        return links
    code = (each for each in (*tokens, *markdown.inline(tokens)) if each.type in ("fence", "code_block", "code_inline"))
    in_code = {offset for each in code for offset in re.findall("\ue000([0-9]+);", each.content)}
    return [link for link in links if str(link.start) not in in_code]


def paths_in(text: str) -> list[str]:
    paths = dict.fromkeys(link.path for link in links_in(text) if 0 < len(link.path) <= LONGEST_PATH)
    return list(paths)[:MOST_LINKS]


def rewritten(text: str, replacement: Callable[[WrittenLink], str]) -> str:
    return _replaced(text, links_in(text), replacement)


def as_wiki_link(text: str, link: WrittenLink, title: str) -> str:
    """The link's words, leading to a title. Its folder, its heading and any alias that it went by are left out."""
    name = SPACING.sub(" ", title).strip()
    in_table = text.startswith("|", text.rfind("\n", 0, link.start) + 1)
    return f"[[{name}]]" if link.words == name else "[[{}{}{}]]".format(name, "\\|" if in_table else "|", link.words)
