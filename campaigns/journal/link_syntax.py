"""The links in a text, as `wikilinks` parses them. The index, the page and a reader's text all start from these."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from hashlib import sha256
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from campaigns.journal import markdown
from campaigns.journal.wikilinks import PICTURE
from rules.core.accents import unaccented

MOST_LINKS = 1000  # different ones in one text
LONGEST_PATH = 400
KEPT = 3 * 2**18  # bytes of parsed links

SIZE = re.compile(r"\\?\| *([0-9]{1,4})(?: *x *[0-9]+)? *$")
HEADING = re.compile(r"(?<! )#")  # but "Room #3" is a name
SPACING = re.compile(r"[\s_\[\]|#/\\`]+")  # what a name in a link cannot hold counts as a space


@dataclass(frozen=True, slots=True)
class WrittenLink:
    start: int
    end: int
    path: str  # folded, as in "places/old mill"
    heading: str
    words: str  # Markdown
    is_picture: bool = False  # an embedded one
    width: str = ""
    whole_name: str = ""  # as it was typed, if it has no words of its own

    def leading_to(self, title: str) -> "WrittenLink":
        """What comes before a slash is a folder, and is not shown, unless it belongs to a title such as AC/DC."""
        is_whole = "/" in self.whole_name and folded(self.whole_name) == folded(title)
        return replace(self, words=self.whole_name) if is_whole else self


def may_have_links(text: str) -> bool:
    """Most texts have none, and need no parsing. A regular expression takes three times as long to say so."""
    return "[[" in text or "](" in text or "]:" in text or ("://" in text and "obsidian://" in text.lower())


def folded(name: str) -> str:
    """A name as links compare it."""
    return SPACING.sub(" ", unaccented(name)).strip()


def folded_path(path: str) -> str:
    return "/".join(part for part in map(folded, path.split("/")) if part not in ("", ".", ".."))


def without_size(caption: str) -> tuple[str, str]:
    """`A map|300` is a caption and a width."""
    size = SIZE.search(caption)
    return (caption[: size.start()], size[1]) if size else (caption, "")


def _link(span: tuple[int, int], target: str, words: str | None, *, embeds: bool) -> WrittenLink:
    path, heading = [*HEADING.split(target.strip(), maxsplit=1), ""][:2]
    path = re.sub(r"(?i)\.md$", "", path.replace("\\", "/").replace("\0", ""))
    is_picture, width = embeds and bool(PICTURE.search(path)), ""
    if embeds and words:
        caption, width = without_size(words if "|" in words else f"|{words}")
        words = (caption if width else words) or None
    whole_name = path.strip() if words is None and not may_have_links(path) else ""
    if words is None:
        words = "" if is_picture else path.rpartition("/")[2].strip() or heading
    link = WrittenLink(*span, folded_path(path), heading, words, is_picture, width, whole_name)
    if not may_have_links(words):
        return link
    # A link within its words leads nowhere, and must not give its name away.
    within = (each for each in _among(markdown.link_tokens_as_prose(words)) if not each.is_picture)
    return replace(link, words=replaced(words, within, lambda inner: inner.words))


def _among(blocks: list[Any]) -> Iterator[WrittenLink]:
    found = [(block, token) for block in blocks for token in block.children if token.type.startswith("wikilink")]
    # CommonMark shows what it does not take for a definition, so `[Ann]: Yes` in a dialogue stays.
    named = {
        folded(token.meta["label"]): token.meta["target"]
        for block, token in found
        if token.type == "wikilink_definition" and (block.meta.get("defines") or ".md" in token.meta["address"].lower())
    }
    position = 0
    for block, token in found:
        meta = token.meta
        start, end = (block.meta.get("offset", 0) + each for each in meta["span"])
        target = meta["target"] if token.type == "wikilink" else named.get(folded(meta["label"]))
        if target is None or start < position:
            continue
        position = end
        if token.type == "wikilink_definition":
            yield WrittenLink(start, end, "", "", "")
        else:
            yield _link((start, end), target, meta["words"], embeds=meta["embeds"])


def _size(links: tuple[WrittenLink, ...]) -> int:
    """Roughly, in bytes. The largest count for less, so that they too are kept."""
    return min(KEPT // 4, 400 + sum(350 + 3 * (link.end - link.start) for link in links))


# A text that is saved is asked for its pictures, its links and its public links, and a list asks for a hundred texts'.
@cached(LRUCache(KEPT, _size), lambda text: sha256(text.encode(errors="surrogatepass")).digest(), Lock())
def _parsed(text: str) -> tuple[WrittenLink, ...]:
    try:
        return tuple(_among(markdown.link_tokens(text)))
    except markdown.TooIntricate:
        return tuple(_among(markdown.link_tokens_as_prose(text)))


def links_in(text: str) -> list[WrittenLink]:
    return [link for link in _parsed(text) if not link.is_picture] if may_have_links(text) else []


def embeds_in(text: str) -> list[WrittenLink]:
    return [link for link in _parsed(text) if link.is_picture] if may_have_links(text) else []


def replaced(text: str, links: Iterable[WrittenLink], replacement: Callable[[WrittenLink], str]) -> str:
    pieces, position = [], 0
    for link in links:
        pieces += [text[position : link.start], replacement(link)]
        position = link.end
    return "".join([*pieces, text[position:]])


def paths_in(text: str) -> list[str]:
    paths = dict.fromkeys(link.path for link in links_in(text) if 0 < len(link.path) <= LONGEST_PATH)
    return list(paths)[:MOST_LINKS]


def rewritten(text: str, replacement: Callable[[WrittenLink], str]) -> str:
    return replaced(text, links_in(text), replacement)


def as_wiki_link(text: str, link: WrittenLink, title: str) -> str:
    """The link's words, leading to a title. Its folder, its heading and any alias that it went by are left out."""
    name = SPACING.sub(" ", title).strip()
    in_table = text.startswith("|", text.rfind("\n", 0, link.start) + 1)
    return f"[[{name}]]" if link.words == name else "[[{}{}{}]]".format(name, "\\|" if in_table else "|", link.words)
