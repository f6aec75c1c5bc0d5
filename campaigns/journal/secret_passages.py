"""Finding a text's secret passages, and cutting them out. What might be meant as a secret is taken for one."""

import hashlib
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Literal

from campaigns.journal import asides, embeds, footnotes, hidden_html, markdown
from campaigns.journal.definitions import COMMENT, labels_defined
from campaigns.journal.footnotes import BEFORE_ITS_WORDS
from campaigns.journal.markdown import TooIntricate
from campaigns.journal.secret_titles import FOR_THE_KEEPER, is_secret_label, is_secret_title

if TYPE_CHECKING:
    from markdown_it.token import Token

MOST_PASSAGES = 500
MOST_CUTS = 3  # a cut can bring the halves of another mark together, so what is left is read again

COMMENT_MARKS = {"%%": "%%", "<!--": "-->"}  # Obsidian shows neither kind, so a keeper trusts both
COMMENT_MARK = re.compile(r"%%|<!--|-->")
MARK_AND_OFFSET = re.compile(rf"(?:{COMMENT_MARK.pattern}|<|{asides.MARK.pattern})(\d+);", re.I)
MARK_OR_TAG = re.compile(rf"{COMMENT_MARK.pattern}|{asides.MARK.pattern}|(?={hidden_html.TAG.pattern})<", re.I)
# Obsidian shows what such a block finds or draws, and never the names in it.
QUERY = re.compile(r"(?:```|~~~)[ \t]*(?:dataview|dataviewjs|query|tasks|base|leaflet)[ \t]*$", re.I | re.M)
CALLOUT = re.compile(
    rf"^{BEFORE_ITS_WORDS}[-+*>\d.) \t]*(?:\[[ x]\][ >]*)?(\[! *([^\]\n]{{0,60}})\]?)(?=(.*))", re.I | re.M
)
SECRET_KIND = re.compile(r"(?:secret|gm|dm|keeper|storyteller)s?(?:notes?|only)?\b", re.I)
MAYBE_HEADING = re.compile(rf"^{BEFORE_ITS_WORDS}[-+*>\d.) \t]*#.*|^.+(?=\n[> \t]*[-=]+[ \t]*$)", re.M)
BEFORE_BOLD = rf"^({BEFORE_ITS_WORDS}[-+>\d.) \t]*+(?:\* ++)?)"
BOLD_LINE = re.compile(BEFORE_BOLD + r"((?:[^\w\s*]{1,4} *)?(?:\*\*|__)[*_]?[^*_\n]{1,200}[*_]{2,3})[: \t]*$", re.M)
BOLD_LABEL = re.compile(BEFORE_BOLD + r"(?:\*\*|__)([^*_\n:]{1,60})(?::[*_]{2}|[*_]{2}:)(?=[ \t]*\S)", re.M)
PLAIN_LABEL = re.compile(BEFORE_BOLD + rf"[*_]?[(\[]?({FOR_THE_KEEPER})[*_]?:", re.I | re.M)
PROPERTY = re.compile(r"---+[ \t]*\n[\w -]+:")
BLANK_LINE = re.compile(r"\n[ \t]*(?=\n)|\Z")
LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
ODD_SPACE = re.compile(r"[^\S\n\t ]")
INVISIBLE = re.compile(r"[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
MARKED_LINE = re.compile(r"[-+*>\d.) \t]*(?:#|\[!)|[> \t]*(?:--|==|\*\*|__)")


@dataclass(frozen=True)
class Passage:
    kind: Literal["callout", "comment", "section", "front matter"]
    start: int  # in the tidied text
    end: int
    revealed: str | None = None  # what takes its place when it is revealed, if it can be
    key: str = ""  # names it for as long as its words stay the same


@dataclass(frozen=True)
class PublicForm:
    text: str  # its pictures are numbered as if there were no secret ones
    secret_pictures: list[int]  # by their places, from 1


def tidied(text: str) -> str:
    """Without the unseen characters that would keep a heading, a callout or front matter from being one."""
    lines = LINE_END.sub("\n", text).split("\n")
    plain = (ODD_SPACE.sub(" ", INVISIBLE.sub("", line)) for line in lines)
    text = "\n".join(new if MARKED_LINE.match(new) else old for old, new in zip(lines, plain, strict=True))
    return re.sub(r"\A[\s\ufeff]+(?=---)", "", text)


def _secret_callouts(text: str) -> Iterator[re.Match[str]]:
    """By their kind, or by their title: `> [!info] GM notes`."""
    return (found for found in CALLOUT.finditer(text) if SECRET_KIND.match(found[2]) or is_secret_label(found[3]))


def _secret_labels(text: str) -> Iterator[re.Match[str]]:
    yield from (found for found in BOLD_LABEL.finditer(text) if is_secret_label(found[2]))
    yield from PLAIN_LABEL.finditer(text)


def _comment_marks(text: str) -> int:
    return text.count("%%") + 2 * text.count("<!--")


def _may_have_secrets(text: str) -> bool:
    """Most texts have none, and need not be parsed."""
    marked = _comment_marks(text) or text.startswith("---") or any(_secret_callouts(text)) or any(_secret_labels(text))
    titles = MAYBE_HEADING.findall(text) + [title for _, title in BOLD_LINE.findall(text)]
    marked = marked or bool(QUERY.search(text) or asides.MARK.search(text))
    return bool(marked) or any(hidden_html.elements(text)) or any(map(is_secret_title, titles))


class _Finder:
    def __init__(self, text: str) -> None:
        self.text, self.line_starts = text, _line_starts(text)
        # Tokens have lines but no offsets. So give each mark and tag its offset, and see which end up in code.
        self.tokens = markdown.parsed(MARK_OR_TAG.sub(lambda found: f"{found[0]}{found.start()};", text))
        code = (each for each in (*self.tokens, *markdown.inline(self.tokens)) if each.type in ("fence", "code_inline"))
        self.in_code = {int(offset) for each in code for offset in MARK_AND_OFFSET.findall(each.content)}

    def _span(self, token: "Token") -> tuple[int, int]:
        assert token.map
        return self.line_starts[token.map[0]], self.line_starts[token.map[1]]

    def _by_line(self, kind: str) -> dict[int, "Token"]:
        """The innermost block of this kind on each line."""
        return {line: each for each in self.tokens if each.type == kind and each.map for line in range(*each.map)}

    @cached_property
    def _fences(self) -> dict[int, "Token"]:
        return self._by_line("fence")

    def in_fence(self, offset: int) -> bool:
        return bisect_right(self.line_starts, offset) - 1 in self._fences

    def _next_blank_line(self, start: int) -> int:
        found = BLANK_LINE.search(self.text, start)
        assert found
        return min(found.start() + 1, len(self.text))

    def front_matter(self) -> Iterator[Passage]:
        if self.tokens and self.tokens[0].type == "front_matter":
            yield Passage("front matter", *self._span(self.tokens[0]))
            if "\n\n" in self.tokens[0].content:  # it may be prose between two rules, where a longer secret begins
                as_prose = _Finder("***" + self.text[3:])
                yield from as_prose.blocks()
        elif PROPERTY.match(self.text):  # it was never closed
            yield Passage("front matter", 0, self._next_blank_line(0))

    def blocks(self) -> list[Passage]:
        titled = [*self.callouts(), *self.sections(), *self.bold_sections(), *self.labelled_paragraphs()]
        return [*titled, *self.queries(), *self.hidden_elements(), *self.asides_in_lines()]

    def queries(self) -> Iterator[Passage]:
        for fence in self.tokens:
            if fence.type == "fence" and QUERY.search(fence.markup + fence.info):
                start, end = self._span(fence)
                yield Passage("section", start, end, self.text[start:end].replace(fence.info, "", 1))

    def hidden_elements(self) -> Iterator[Passage]:
        return (Passage("comment", *found) for found in hidden_html.elements(self.text, self.in_code))

    def asides_in_lines(self) -> Iterator[Passage]:
        spans = [*asides.bracketed(self.text, self.in_code), *self._ends_of_paragraphs()]
        return (Passage("comment", start, end, asides.revealed(self.text[start:end])) for start, end in spans)

    def _ends_of_paragraphs(self) -> Iterator[tuple[int, int]]:
        """From a label that follows a sentence: `He nods. GM note: he lies.`"""
        paragraphs, end = self._by_line("paragraph_open"), 0
        for found in asides.AFTER_A_SENTENCE.finditer(self.text):
            start, line = found.start(), bisect_right(self.line_starts, found.start()) - 1
            if start >= end and start not in self.in_code:
                end = self._span(paragraphs[line])[1] if line in paragraphs else self.line_starts[line + 1]
                yield start, end - (self.text[end - 1] == "\n")

    def callouts(self) -> Iterator[Passage]:
        quotations, end = self._by_line("blockquote_open"), 0
        for found in _secret_callouts(self.text):
            start, line = found.start(), bisect_right(self.line_starts, found.start()) - 1
            if not self.in_fence(start) and start >= end:
                end = self._span(quotations[line])[1] if line in quotations else self._next_blank_line(start)
                rest = self.text[found.end(3 if is_secret_label(found[3]) else 1) : end].lstrip("+-")
                yield Passage("callout", start, end, f"{self.text[start : found.start(1)]}[!note]{rest}")

    def sections(self) -> Iterator[Passage]:
        opening = None
        for index, heading in enumerate(self.tokens):
            if heading.type != "heading_open":
                continue
            title = self.tokens[index + 1].content
            # A heading in a quotation belongs to the section, and so does a paragraph that has a rule under it.
            if opening and heading.tag <= opening.tag and heading.level <= opening.level and "\n" not in title:
                yield self._section(opening, self._span(heading)[0])
                opening = None
            if is_secret_title(title) and (not opening or heading.tag < opening.tag):
                if opening:
                    yield self._section(opening, self._span(heading)[0])
                opening = heading
        if opening:
            yield self._section(opening, len(self.text))

    def _section(self, heading: "Token", end: int) -> Passage:
        start, body = self._span(heading)
        container = re.split(r"[^-+*>\d.) \t]", self.text[start:body], maxsplit=1)[0] if heading.level else ""
        return Passage("section", start, end, f"{container}{'#' * int(heading.tag[1])} Revealed\n{self.text[body:end]}")

    def bold_sections(self) -> Iterator[Passage]:
        """Under a line such as `**GM notes**`. Another bold line does not end one: it may only be emphasis."""
        paragraphs, quotations, end = self._by_line("paragraph_open"), self._by_line("blockquote_open"), 0
        headings = [self._span(each)[0] for each in self.tokens if each.type == "heading_open" and not each.level]
        for found in BOLD_LINE.finditer(self.text):
            start, line = found.start(), bisect_right(self.line_starts, found.start()) - 1
            if line in paragraphs and start >= end and is_secret_title(found[2]):
                end = next((heading for heading in headings if heading > start), len(self.text))
                if line in quotations and ">" in found[1]:
                    end = self._span(quotations[line])[1]
                yield Passage("section", start, end, f"{found[1]}**Revealed**{self.text[found.end() : end]}")

    def labelled_paragraphs(self) -> Iterator[Passage]:
        """From a line such as `**GM note:** He lies.` to the end of its paragraph."""
        paragraphs = self._by_line("paragraph_open")
        for found in _secret_labels(self.text):
            if paragraph := paragraphs.get(bisect_right(self.line_starts, found.start()) - 1):
                start, end = found.start(), self._span(paragraph)[1]
                revealed = f"{self.text[start : found.start(2)]}Revealed{self.text[found.end(2) : end]}"
                yield Passage("section", start, end, revealed)

    def comments(self, blocks: list[Passage]) -> Iterator[Passage]:
        marks = COMMENT_MARK.finditer(self.text)
        for opening in marks:
            start, closing = opening.start(), COMMENT_MARKS.get(opening[0])
            if start in self.in_code or not closing:
                continue
            close = next((mark.start() for mark in marks if mark[0] == closing), len(self.text))
            if close in self.in_code or any(block.start <= start < block.end <= close for block in blocks):
                yield Passage("comment", start, len(self.text))  # there is no telling which mark was meant to close it
                return
            words = self.text[opening.end() : close]
            opens_another = words.count("%%") % 2 or words.count("<!--") > words.count("-->")
            yield Passage("comment", start, min(close + len(closing), len(self.text)), None if opens_another else words)


def without_marks(comment: str) -> str:
    """Hidden HTML keeps its tags, which say why it is a secret."""
    opening = next((mark for mark in COMMENT_MARKS if comment.startswith(mark)), None)
    return comment.removeprefix(opening).removesuffix(COMMENT_MARKS[opening]) if opening else comment


def _line_starts(text: str) -> list[int]:
    return [0, *(min(start, len(text)) for start in accumulate(len(line) + 1 for line in text.split("\n")))]


def passages(text: str) -> list[Passage]:
    """The outermost passages of a tidied text, in order. Raises `TooIntricate`."""
    if not _may_have_secrets(text):
        return []
    finder = _Finder(text)
    blocks = [*finder.front_matter(), *finder.blocks()]
    if len(blocks) + _comment_marks(text) // 2 > MOST_PASSAGES:
        raise TooIntricate(f"it has over {MOST_PASSAGES} secret passages")
    found: list[Passage] = []
    for each in sorted([*blocks, *finder.comments(blocks)], key=lambda each: (each.start, -each.end)):
        if not found or each.start >= found[-1].end:
            found.append(each)
        elif each.end > found[-1].end:  # they overlap, so neither can be revealed alone
            found[-1] = replace(found[-1], end=each.end, revealed=None)
    return list(_with_keys(text, found))


def known_passages(text: str) -> list[Passage]:
    """Like `passages`, but a text that is too intricate has none that can be pointed to."""
    try:
        return passages(text)
    except TooIntricate:
        return []


def secrets_in(text: str) -> list[dict[str, Any]]:
    """As REST gives them."""
    text = tidied(text)
    return [
        {"key": each.key, "text": text[each.start : each.end], "revealable": each.revealed is not None}
        for each in known_passages(text)
    ]


def has_secrets(text: str) -> bool:
    try:
        return bool(passages(tidied(text)))
    except TooIntricate:
        return True


def revealing(text: str, passage: Passage) -> str | None:
    """The text with this passage in the open, unless that would uncover another, as a fence that it opens would."""
    if passage.revealed is None:
        return None
    after = text[: passage.start] + passage.revealed + text[passage.end :]
    still, growth = known_passages(after), len(after) - len(text)
    for other in passages(text):
        shift = growth if other.start > passage.start else 0
        covered = any(each.start <= other.start + shift and other.end + shift <= each.end for each in still)
        if other != passage and not covered:
            return None
    return after.strip("\n")


def _with_keys(text: str, found: list[Passage]) -> Iterator[Passage]:
    """Twins are counted, so that the key of one that has been revealed does not pass to the next."""
    twins, seen = Counter(text[each.start : each.end] for each in found), Counter[str]()
    for each in found:
        words = text[each.start : each.end]
        seen[words] += 1
        yield replace(each, key=hashlib.sha256(f"{seen[words]}/{twins[words]} {words}".encode()).hexdigest()[:16])


def _without(text: str, spans: list[tuple[int, int]]) -> str:
    """Leaves no gap that would show where something was."""
    kept, position = "", 0
    for start, end in sorted(spans):
        kept, position = kept + text[position:start], max(position, end)
        following = text[position : position + 1]
        had_the_line = kept.endswith("\n") and following == "\n" and text[position - 1] != "\n"
        if had_the_line or (kept.endswith(" ") and following == " "):
            position += 1
        elif following in ("\n", "", ".", ","):
            kept = kept.rstrip(" ")
        while kept.endswith("\n\n") and text.startswith("\n", position):
            position += 1
    kept = (kept + text[position:]).lstrip("\n").rstrip()
    # A rule that now comes first must not be read as the start of front matter.
    return kept if PROPERTY.match(kept) else re.sub(r"\A\s*---+(?=[ \t]*\n)", "***", kept)


def _unused_footnotes(text: str) -> list[tuple[int, int]]:
    """In a fence, what looks like one is only text."""
    if not (spans := footnotes.unused(text)):
        return []
    finder = _Finder(text)
    return [(start, end) for start, end in spans if not finder.in_fence(start)]


def _without_unused_definitions(text: str, whole: str) -> str:
    """Those that only the secrets of the `whole` text used would otherwise be left as prose."""
    if "]:" not in whole:
        return text
    text = footnotes.without_marks_of_cut_ones(_without(text, _unused_footnotes(text)), whole)
    env: dict[str, Any] = {"labels": labels_defined(whole)}
    used = {token.meta.get("label") for token in markdown.inline(markdown.parsed(text, env))}
    unused = [each for label, each in env.get("references", {}).items() if label not in used]
    starts = _line_starts(text)
    lines = (each["map"] for each in (*unused, *env.get("duplicate_refs", [])))
    return _without(text, [(starts[first], starts[last]) for first, last in lines])


def _cut(text: str) -> str:
    for _ in range(MOST_CUTS):
        if not (found := passages(text)):
            return _without_unused_definitions(text, text) if COMMENT.search(text) or _unused_footnotes(text) else text
        text = tidied(_without_unused_definitions(_without(text, [(each.start, each.end) for each in found]), text))
    raise TooIntricate("its secret passages are entangled")


def _secret_pictures(whole: str, public: str, were_secret: Sequence[int]) -> list[int]:
    """A picture in a comment may not parse as one, so whatever looks like one counts."""
    cut = Counter(markdown.MAYBE_PICTURE.findall(whole)) - Counter(markdown.MAYBE_PICTURE.findall(public))
    places = (markdown.pictures_in(whole) | set(cut) | set(map(str, were_secret))) - markdown.pictures_in(public)
    return [place for place in markdown.PLACES if str(place) in places]


def public_form(text: str, were_secret: Sequence[int] = (), names: Sequence[str] = ()) -> PublicForm:
    """What is left for those who may not edit the text: nothing, if its secrets cannot be told from the rest.

    Pictures that `were_secret` stay so until the public text places them. Deleting a secret must not show its picture.
    `names` are those of its pictures' files, which the public text does not have.
    """
    whole = tidied(text)
    try:
        if (public := _cut(whole)) == whole and not were_secret:
            return PublicForm(embeds.numbered(text, names), [])
        were_secret = [*were_secret, *embeds.named_in_secrets(whole, public, names)]
        whole, public = embeds.numbered(whole, names), embeds.numbered(public, names)
        secret = (
            _secret_pictures(whole, public, were_secret) if markdown.MAYBE_PICTURE.search(whole) else [*were_secret]
        )
    except TooIntricate:
        return PublicForm("", list(markdown.PLACES))
    shown = [place for place in markdown.PLACES if place not in secret]
    return PublicForm(markdown.renumbered(public, list(markdown.PLACES), shown) if secret else public, secret)
