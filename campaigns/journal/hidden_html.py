"""HTML that other programs hide or fold away, and BBCode such as `[spoiler]`.

We obey neither, so their words would otherwise be shown.
"""

import re
from collections.abc import Callable, Iterator

from sheets.secret_labels import LABEL, is_secret_title

BLOCKS = ("div", "p", "section", "aside", "center", "details", "summary")
STYLES = ("span", "font", "small", "big", "u", "b", "i", "em", "strong", "mark")
TAG = re.compile(rf"<(/?)({'|'.join(BLOCKS + STYLES)})(\s[^<>]{{0,500}})?>", re.I)
NAMED = re.compile(rf"[<\[](/?)({LABEL})([=:|][^<>\[\]]{{0,200}})?[>\]]", re.I)
QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
HIDDEN = re.compile(r"\shidden\b", re.I)
HIDES = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|opacity\s*:\s*0(?![.\d])|[\s\"';]color\s*:\s*transparent"
    rf"|\s(?:class|data-visibility)\s*=\s*[\"']?[\w -]{{0,100}}?\b{LABEL}\b",
    re.I,
)
SUMMARY = re.compile(r"\s{0,100}<summary[^<>]{0,500}>(.{0,200}?)</summary>", re.I | re.S)
FIRST_WORDS = re.compile(rf"\W{{0,20}}{LABEL}[*_]{{0,3}}(?::[*_]{{0,3}}|(?=\n))", re.I)  # as in Notion's <aside>
ANY_TAG = re.compile(r"<[^<>]*>")


def gap(tag: re.Match[str]) -> str:
    """What stands where a `TAG` is dropped: a block parts two words, and a style does not."""
    return " " if tag[2].lower() in BLOCKS else ""


def _hides(tag: re.Match[str]) -> bool:
    """`hidden` counts as an attribute, and not as a word in one: `overflow: hidden` hides nothing."""
    attributes = tag[3] or ""
    return bool(HIDES.search(attributes) or HIDDEN.search(QUOTED.sub(" ", attributes)))


def _words_begin(tag: re.Match[str]) -> int | None:
    """None, unless this tag opens an element that hides them."""
    summary = SUMMARY.match(tag.string, tag.end())
    if summary and is_secret_title(ANY_TAG.sub("", summary[1])):
        return summary.end()
    if tag[2].lower() in BLOCKS and (label := FIRST_WORDS.match(tag.string, tag.end())):
        return label.end()
    return tag.end() if tag[2].lower() not in BLOCKS + STYLES or _hides(tag) else None


def elements(text: str, in_code: Callable[[int], bool] = lambda _: False) -> Iterator[tuple[int, int, str | None]]:
    """Each one's start, end and words. One that is never closed runs to the end, and has no words to reveal."""
    closed = {name.lower() for slash, name, _ in NAMED.findall(text) if slash}  # a lone `[GM]` is no element
    named = (tag for tag in NAMED.finditer(text) if tag[2].lower() in closed)
    tags = iter(sorted([*TAG.finditer(text), *named], key=re.Match.start))
    for opening in tags:
        if opening[1] or (words := _words_begin(opening)) is None or in_code(opening.start()):
            continue
        depth = 1
        for tag in tags:
            is_its_kind = tag[2].lower() == opening[2].lower() and not in_code(tag.start())
            if is_its_kind and not (depth := depth + (-1 if tag[1] else 1)):
                yield opening.start(), tag.end(), text[words : tag.start()]
                break
        else:
            yield opening.start(), len(text), None
