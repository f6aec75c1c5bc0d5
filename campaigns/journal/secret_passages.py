"""Listing a text's secret passages, revealing one, and cutting them out."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from campaigns.journal import embeds, footnotes, markdown, secret_marks
from campaigns.journal.definitions import COMMENT, labels_defined
from campaigns.journal.markdown import TooIntricate
from campaigns.journal.secret_marks import PROPERTY, Passage, may_have_secrets
from campaigns.journal.source_text import SourceText
from sheets.secret_labels import INVISIBLE

MOST_PASSAGES = 500
MOST_CUTS = 3  # a cut can bring the halves of another mark together, so what is left is read again

LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
ODD_SPACE = re.compile(r"[^\S\n\t ]")
BULLET = re.compile(r"[ \t]*(?:[-+*]|\d+[.)]) +")
MARKED_LINE = re.compile(r"[-+*>\d.) \t]*(?:#|\[!)|[> \t]*(?:--|==|\*\*|__)")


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


def passages(text: str) -> list[Passage]:
    """The outermost passages of a tidied text, in order. Raises `TooIntricate`."""
    if not may_have_secrets(text):
        return []
    marked = secret_marks.marked(source := SourceText(text))
    if len(marked) + text.count("%%") // 2 + text.count("<!--") > MOST_PASSAGES:
        raise TooIntricate(f"it has over {MOST_PASSAGES} secret passages")
    found: list[Passage] = []
    for each in sorted([*marked, *secret_marks.comments(source, marked)], key=lambda each: (each.start, -each.end)):
        if not found or each.start >= found[-1].end:
            found.append(each)
        elif text[found[-1].end : each.end].strip():  # they overlap, so neither can be revealed alone
            found[-1] = Passage(found[-1].kind, found[-1].start, each.end)
        elif found[-1].doubtful and not each.doubtful:
            found[-1] = replace(found[-1], doubtful=False)
        elif found[-1].kept and "|" in text[each.start : each.end]:  # to drop a cell might drop its opening mark
            found[-1] = replace(found[-1], kept="", parts=())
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


def has_secrets(text: str, *, for_certain: bool = False) -> bool:
    if not may_have_secrets(text):
        return False
    try:
        return any(not (for_certain and each.doubtful) for each in passages(tidied(text)))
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


def _without(text: str, cuts: Iterable[tuple[int, int, str]]) -> str:
    """Each cut is a start, an end and what stays of it. Leaves no gap that would show where something was."""
    kept, position = "", 0
    for start, end, stays in sorted(cuts):
        kept, position = kept + text[position:start] + stays, max(position, end)
        following = text[position : position + 1]
        if following in ("\n", "") and (bullet := BULLET.fullmatch(kept, kept.rfind("\n") + 1)):
            kept = kept[: bullet.start()]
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


def _unused_footnotes(text: str) -> list[tuple[int, int, str]]:
    """In a fence, what looks like one is only text."""
    source = SourceText(text)
    return [(start, end, "") for start, end in footnotes.unused(text) if not source.in_code(start)]


def _without_unused_definitions(text: str, whole: str) -> str:
    """Those that only the secrets of the `whole` text used would otherwise be left as prose."""
    if "]:" not in whole:
        return text
    text = footnotes.without_marks_of_cut_ones(_without(text, _unused_footnotes(text)), whole)
    env: dict[str, Any] = {"labels": labels_defined(whole)}
    used = {token.meta.get("label") for token in markdown.inline(markdown.parsed(text, env))}
    unused = [each for label, each in env.get("references", {}).items() if label not in used]
    starts = SourceText(text).line_starts
    lines = (each["map"] for each in (*unused, *env.get("duplicate_refs", [])))
    return _without(text, [(starts[first], starts[last], "") for first, last in lines])


def _cut(text: str) -> str:
    for _ in range(MOST_CUTS):
        if not (found := passages(text)):
            return _without_unused_definitions(text, text) if COMMENT.search(text) or _unused_footnotes(text) else text
        left = _without(text, [(each.start, each.end, each.kept) for each in found])
        text = tidied(_without_unused_definitions(left, text))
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
