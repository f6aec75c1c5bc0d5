"""The ways to mark a passage as a secret. Each that needs a label takes any of those in `sheets/secret_labels.py`.

A leak cannot be taken back, and a wrong guess is one tap to reveal. So what might be meant as a secret is one.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from campaigns.journal import hidden_html
from campaigns.journal.footnotes import BEFORE_ITS_WORDS
from campaigns.journal.source_text import SourceText
from sheets.secret_labels import ADJECTIVE, LABEL, SURE_LABEL, has_label, is_secret_title


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.I | re.M)


COMMENT_MARKS = {"%%": "%%", "<!--": "-->"}  # Obsidian shows neither kind, so a keeper trusts both
SPOILER_MARKS = {"||": "||", ">!": "!<"}  # Discord's and Reddit's
COMMENT_MARK = re.compile(r"%%|<!--|-->")
SPOILER_PAIRS = (re.compile(r"\|\|(?!\|)"), re.compile(r"(?<![\w/\"'])>!(?!\[)|!<"))
QUERY = "dataview|dataviewjs|query|tasks|base|leaflet"  # Obsidian shows what these find, and never the names in them
NEEDS_NO_LABEL = re.compile(r"%%|<!--|<\w+\s|\|\||>!|```|~~~|---")

# Parts of the patterns below.
MASK = "\ue002"  # of private use. It stands for each character of a comment while labels are looked for.
WHICH = r"\([^():\\\n]{1,40}\)|#?\d{1,3}|(?:(?<=note )|(?<=notes ))(?:on|about) [^.:\\\n]{1,40}"  # GM note (later):
NAMED = rf"(?P<label>{LABEL})(?:[*_= ]|</\w+>){{0,6}}(?:(?:{WHICH})[*_]{{0,3}}(?=:))?"  # with the end of its emphasis
DASH = r"\\?[-–—]+ "
LINE = rf"^(?P<container>{BEFORE_ITS_WORDS}(?:[-+>\d.) \t{MASK}]|\* |\[[ x]\] )*+)"  # a list's or a quotation's marks
ORNAMENT = rf"(?:[^\w\n%<\[({{|`\"“'‘#\\:{MASK}]|_|<\w+(?: [^<>\n]{{0,200}})?>){{0,12}}+"  # emphasis, an emoji, a tag
SENTENCE_END = r"(?:[.!?…][_='’»]{0,4}(?:</\w+>){0,3}|[\"”;)\]}*–—-])"
NOT_ADDRESSED = "".join(rf"(?<!\b{word})" for word in ("the", "a", "my", "our", "your", "to", "for"))  # Ask the GM: …
MID_SENTENCE = rf"(?<=[\w,]){NOT_ADDRESSED} ++(?=[*_]{{0,3}}{SURE_LABEL})"

# A title has a line to itself, and a label has words after it. Bold ones may say more than `LABEL`.
HEADING = _pattern(rf"{LINE}#.*|^.+(?=\n[> \t]*[-=]+[ \t]*$)")
CALLOUT = _pattern(rf"{LINE}(?P<mark>\[! *(?P<kind>[^\[\]\n]{{0,60}})\]?)(?=(?P<title>.*))")
BOLD_TITLE = _pattern(
    rf"{LINE}(?:[^\w\s*]{{1,4}} *)?(?:\*\*|__)[*_]?(?P<label>[^*_\n]{{1,200}})[*_]{{2,3}}"
    rf"(?:[: \t]*$|(?<!:..)(?=[ {MASK}]+$))"
)
PLAIN_TITLE = _pattern(rf"{LINE}{ORNAMENT}(?:\\?[(\[])?(?P<label>{LABEL})(?:[^\w\n{MASK}]|_){{0,40}}(?=\n)")
BOLD_LABEL = _pattern(rf"{LINE}(?:\*\*|__)(?P<label>[^*_\n:\\]{{1,60}})(?::[*_]{{2}}|[*_]{{2}}:)(?=[ \t]*\S)")
PLAIN_LABEL = _pattern(rf"{LINE}{ORNAMENT}{NAMED}(?::|{DASH}|\.(?=\*\*|__))(?=[*_ \t]*+\S)")
WITHIN_A_LINE = _pattern(rf"(?P<container>{SENTENCE_END}[ \t{MASK}]++|{MID_SENTENCE}|<br ?/?>|\]\]){ORNAMENT}{NAMED}:")
OPENING = _pattern(rf"(?:[!^\\]?(?P<bracket>[\[({{<【（]){{1,2}}{ORNAMENT}{NAMED}(?:[:：]|{DASH})|{{{{{LABEL}[\s,])")
CLOSING = dict(zip("[({<【（", "])}>】）", strict=True))
# In round brackets, one word that follows another is ordinary prose: Ezra Pike (keeper).
TAG = _pattern(
    rf"(?<![^\s.,!?])(?:[*_]{{0,3}}(?:#{LABEL}(?![\w-])|\\?[\[{{]\.?{LABEL}\\?[\]}}](?![(\[])|\((?!\w+\)){LABEL}\))"
    rf"|(?<![\w:,] )(?<!\S[*_\]\"”'’] )[*_]{{0,3}}\({LABEL}\))[*_]*:?"
)
FENCE = _pattern(rf"{LINE}(?:```+|~~~+)[ \t]*(?:(?P<query>{QUERY})|(?:ad-)?{LABEL}\b.*|ad-.*\n[> \t]*title:.*)[ \t]*$")
COLONS = _pattern(rf"^(:::+)[ {{.]*{LABEL}\b.*(?P<words>(?s:.*?))(?:^\1:*[ \t]*$\n?|\Z)")

CELL = re.compile(r"((?:\\\|?|\[\[[^\[\]]*+\]\]|[^|\\])*+)(?:\||$)")
PROPERTY = re.compile(r"---+[ \t]*\n[\w -]+:")
BLANK_LINE = re.compile(r"\n[ \t]*(?=\n)")
LINK_ADDRESS = re.compile(r"\([^()\n]*\)")


@dataclass(frozen=True)
class Passage:
    kind: Literal["in a line", "block", "front matter"]
    start: int  # in the tidied text
    end: int
    revealed: str | None = None  # what takes its place when it is revealed, if it can be
    doubtful: bool = False  # in a name or a label, it would be ordinary text
    kept: str = ""  # what readers get of a table
    parts: tuple[str, ...] = ()  # the cells that make the rest of that table a secret
    key: str = ""  # names it for as long as its words stay the same


def may_have_secrets(text: str) -> bool:
    """Most texts have none, and this is all that they cost."""
    return bool(NEEDS_NO_LABEL.search(text)) or has_label(text)


def without_marks(words: str) -> str:
    """A label and a tag stay, since they say why it is a secret."""
    marks = COMMENT_MARKS | SPOILER_MARKS
    opening = next((mark for mark in marks if words.startswith(mark)), None)
    return words.removeprefix(opening).removesuffix(marks[opening]) if opening else words


def _next_blank_line(text: str, start: int) -> int:
    found = BLANK_LINE.search(text, start)
    return found.start() + 1 if found else len(text)


def _unlabelled(text: str, found: re.Match[str], start: int, end: int) -> str:
    """One word may be a speaker, a letter's stamp or a sign, so it stays: `GM\\: The door opens.`"""
    first, last = found.span("label")
    if found["label"].isalpha() and re.search(f":|{DASH}", text[last : found.end()]):
        return text[start:last] + re.sub(rf":| *{DASH[:-1]}", r"\\:", text[last:end], count=1)
    return f"{text[start:first]}Revealed{text[last:end]}"


def marked(source: SourceText) -> list[Passage]:
    """All but the comments, in no order. One may lie within another."""
    spoilers = list(_spoilers(source))
    found = [*_front_matter(source), *spoilers, *_fences(source)]
    elements = [Passage("in a line", *each) for each in hidden_html.elements(source.text, source.in_code)]
    if has_label(source.text):
        found += [*_headings(source), *_callouts(source), *_brackets(source), *_tables(source)]
        masked = _masked(source.text, [*comments(source, found), *spoilers, *elements])
        opened = {each.start for each in elements}  # `[spoiler]` is a title or a tag only if it is never closed
        found += [*_labelled(source, masked), *_titled(source, masked, opened), *_tagged(source, opened)]
    return found + elements


def _masked(text: str, enclosed: list[Passage]) -> str:
    """A label within a comment then hides nothing beyond it, and one that follows a comment still begins its line."""
    masked = ""
    for each in sorted(enclosed, key=lambda each: each.start):
        masked = (masked + text[len(masked) : each.start]).ljust(each.end, MASK)
    return masked + text[len(masked) :]


def comments(source: SourceText, others: list[Passage]) -> Iterator[Passage]:
    text, marks = source.text, COMMENT_MARK.finditer(source.text)
    for opening in marks:
        start, closing = opening.start(), COMMENT_MARKS.get(opening[0])
        if not closing or source.in_code(start):
            continue
        close = next((mark.start() for mark in marks if mark[0] == closing), len(text))
        if source.in_code(close) or any(other.start <= start < other.end <= close for other in others):
            yield Passage("in a line", start, len(text))  # there is no telling which mark was meant to close it
            return
        words, end = text[opening.end() : close], min(close + len(closing), len(text))
        opens_another = words.count("%%") % 2 or words.count("<!--") > words.count("-->")
        yield Passage("in a line", start, end, None if opens_another else words, doubtful=close == len(text))


def _spoilers(source: SourceText) -> Iterator[Passage]:
    """In a table, `||` is an empty cell unless it clings to the words."""
    text = source.text
    for marks in SPOILER_PAIRS:
        opening = None
        for mark in marks.finditer(text):
            start, end = mark.span()
            if not (opening or mark[0] in SPOILER_MARKS) or source.in_code(start):
                continue
            in_table = mark[0] == "||" and source.around(start, "table")
            before, after = text[start - 1 : start], text[end : end + 1]
            if opening and mark[0] == SPOILER_MARKS[opening[0]]:
                first, words, opening = opening.start(), text[opening.end() : start], None
                is_stray = BLANK_LINE.search(words) and before.isspace() and before + after not in "\n\n"
                if not (is_stray or (in_table and (before == " " or "\n" in words))):
                    yield Passage("in a line", first, end, words)
                    continue
            if mark[0] in SPOILER_MARKS and (not in_table or (before == " " and after.strip())):
                opening = mark


def _front_matter(source: SourceText) -> Iterator[Passage]:
    if source.text.startswith("---") and (span := source.around(0, "front_matter")):
        yield Passage("front matter", *span, doubtful=True)
        if "\n\n" in source.tokens[0].content:  # it may be prose between two rules, where a longer secret begins
            yield from marked(SourceText("***" + source.text[3:]))
    elif PROPERTY.match(source.text):  # it was never closed
        yield Passage("front matter", 0, _next_blank_line(source.text, 0), doubtful=True)


def _fences(source: SourceText) -> Iterator[Passage]:
    """```` ```ad-secret ````, `::: spoiler`, or a query."""
    for found in FENCE.finditer(source.text):
        is_secret = "\n" not in found[0] or is_secret_title(found[0].partition("title:")[2])
        if is_secret and (span := source.around(found.start(), "fence")) and span[0] == found.start():
            whole, words = source.text[span[0] : span[1]], source.text[found.end() + 1 : span[1]]
            words = re.sub(r"(?m)^[> \t]*[`~]{3,}[ \t]*\n?\Z", "", words)
            yield Passage("block", *span, whole.replace(found["query"], "", 1) if found["query"] else words)
    for found in source.outside_code(COLONS):
        yield Passage("block", *found.span(), found["words"])


def _headings(source: SourceText) -> Iterator[Passage]:
    """To the next of the same or a higher level."""
    if not any(is_secret_title(found[0]) for found in HEADING.finditer(source.text)):
        return
    headings = [
        (each, source.tokens[at + 1].content) for at, each in enumerate(source.tokens) if each.type == "heading_open"
    ]
    end = 0
    for at, (heading, title) in enumerate(headings):
        start, body = source.span(heading)
        if start < end or not is_secret_title(title):
            continue
        end = len(source.text)
        for later, its_title in (headings[place] for place in range(at + 1, len(headings))):
            # A heading in a quotation belongs to the section, and so does a paragraph that has a rule under it.
            is_beside = later.tag <= heading.tag and later.level <= heading.level and "\n" not in its_title
            if is_beside or (later.tag < heading.tag and is_secret_title(its_title)):
                end = source.span(later)[0]
                break
        container = re.split(r"[^-+*>\d.) \t]", source.text[start:body], maxsplit=1)[0] if heading.level else ""
        yield Passage("block", start, end, f"{container}{'#' * int(heading.tag[1])} Revealed\n{source.text[body:end]}")


def _callouts(source: SourceText) -> Iterator[Passage]:
    """By their kind, or by their title: `> [!info] GM notes`. The title of a `[!quote]` may be its speaker."""
    text, end = source.text, 0
    for found in CALLOUT.finditer(text):
        is_speaker = found["kind"].lower() == "quote" and found["title"].strip().isalpha()
        start, is_titled = found.start(), is_secret_title(found["title"]) and not is_speaker
        if start >= end and (is_titled or has_label(found["kind"])) and not source.in_code(start):
            _, end = source.around(start, "blockquote") or (start, _next_blank_line(text, start))
            rest = text[found.end("title" if is_titled else "mark") : end].lstrip("+-")
            yield Passage("block", start, end, f"{found['container']}[!note]{rest}")


def _brackets(source: SourceText) -> Iterator[Passage]:
    """`He smiles [GM: he lies] and bows`, with any emphasis around the brackets."""
    text, end = source.text, 0
    for opening in source.outside_code(OPENING):
        if (start := opening.start()) >= end:
            end = _closed(opening)
            while start and text[start - 1] in "*_=" and text.startswith(text[start - 1], end):
                start, end = start - 1, end + 1
            yield Passage("in a line", start, end, re.sub(LABEL, "Revealed", text[start:end], count=1, flags=re.I))


def _closed(opening: re.Match[str]) -> int:
    """After its closing bracket, or a spare one later in that paragraph, as in `(GM: 1) he lies, 2) he runs)`."""
    text, left = opening.string, opening["bracket"] or "{"
    depth, end, last = 0, 0, 0
    for bracket in re.compile(f"[{re.escape(left + CLOSING[left])}]").finditer(text, opening.start()):
        if end and (BLANK_LINE.search(text, last, bracket.end()) or OPENING.match(text, bracket.start())):
            break
        last = bracket.end()
        depth += 1 if bracket[0] == left else -1
        if depth < 0 or not (depth or end):
            depth, end = 0, last
    address = LINK_ADDRESS.match(text, end)
    return len(text) if not end else address.end() if address else end


def _end_of_block(source: SourceText, offset: int) -> int:
    """Of the paragraph and any list that it introduces, or of the list item or quotation that this line opens."""
    line = source.line_around(offset)
    _, end = source.around(offset, "paragraph", "code_block") or line
    following = re.compile(r"\s*").match(source.text, end)
    assert following
    introduces = following.end() == end or source.text.endswith(":\n", 0, end)
    below = introduces and source.around(following.end(), "bullet_list", "ordered_list")
    opened = (source.around(offset, kind) for kind in ("list_item", "blockquote"))
    ends = [span[1] for span in opened if span and span[0] == line[0]]
    return max([end, *ends, below[1] if below and below[0] >= end else 0])


def _end_of_words(source: SourceText, masked: str, offset: int) -> int:
    """Of the paragraph or the table's cell. In a row with a pipe too many, there is no telling where a cell ends."""
    start, end = source.around(offset, "paragraph") or source.line_around(offset)
    end -= source.text[end - 1] == "\n"
    if (table := source.around(offset, "table")) and (cell := CELL.match(masked, offset, end)):
        head = source.text[slice(*source.line_around(table[0]))]
        if _width(masked[start:end]) <= _width(head):
            return offset + len(cell[1].rstrip())
    return end


def _labelled(source: SourceText, masked: str) -> Iterator[Passage]:
    """`GM: he lies`, at the start of a line or after other words."""
    text, end = source.text, 0
    bold = (found for found in BOLD_LABEL.finditer(masked) if is_secret_title(found["label"]))
    for found in sorted([*bold, *PLAIN_LABEL.finditer(masked), *WITHIN_A_LINE.finditer(masked)], key=re.Match.start):
        if (label := found.start("label")) < end or source.in_code(label):
            continue
        kind: Literal["in a line", "block"]
        if found.re is WITHIN_A_LINE:
            kind, start, end = "in a line", found.end("container"), _end_of_words(source, masked, label)
        else:
            kind, start, end = "block", found.start(), _end_of_block(source, label)
        mark = masked[start : found.end()]
        doubtful = ":" not in mark or bool(re.fullmatch(f"(?:{ADJECTIVE})(?: (?:{WHICH}))?:", mark, re.I))
        yield Passage(kind, start, end, _unlabelled(text, found, start, end), doubtful)


def _titled(source: SourceText, masked: str, opened: set[int]) -> Iterator[Passage]:
    """From a line such as `**GM notes**` or `GM:` to the next heading. Another bold line may be only emphasis."""
    text, end = source.text, 0
    bold = (found for found in BOLD_TITLE.finditer(masked) if is_secret_title(found["label"]))
    plain = (
        found for found in PLAIN_TITLE.finditer(masked) if found.start("label") - 1 not in opened and _is_set_off(found)
    )
    if not (titles := sorted([*bold, *plain], key=re.Match.start)):
        return
    headings = [source.span(each)[0] for each in source.tokens if each.type == "heading_open" and not each.level]
    headings.append(len(text))
    for found in titles:
        if (start := found.start()) >= end and source.around(start, "paragraph"):
            end = headings[bisect_right(headings, start)]
            item, quotation = source.around(start, "list_item"), source.around(start, "blockquote")
            if quotation and ">" in found["container"]:
                end = quotation[1]
            elif item and item[0] == start and text[found.end() : item[1]].strip():
                end = item[1]
            revealed = f"{text[start : found.end('container')]}**Revealed**{text[found.end() : end]}"
            yield Passage("block", start, end, revealed, doubtful=found.re is PLAIN_TITLE and ":" not in found[0])


def _is_set_off(title: re.Match[str]) -> bool:
    """Unlike one word, which may sign a letter, or the last words of a sentence that was wrapped."""
    return bool(re.search(r"[:\[=]|--", title[0])) or not (title["label"].isalpha() or title["label"][0].islower())


def _tagged(source: SourceText, opened: set[int]) -> Iterator[Passage]:
    """A paragraph or a list item with `#secret`, `[GM]` or `(GM only)` anywhere in it."""
    end = 0
    for tag in source.outside_code(TAG):
        span = source.around(tag.start(), "paragraph")
        if not span and tag[0].endswith("]:"):  # `[GM]: dead` parses as a link's definition
            span = source.line_around(tag.start())
        if span and tag.start() >= end and tag.start() not in opened:
            start, end = span[0], _end_of_block(source, span[0])
            yield Passage("block", start, end, TAG.sub("", source.text[start:end]), doubtful=True)


def _tables(source: SourceText) -> Iterator[Passage]:
    """A column or a row that is headed by a label, a row with a tag, and a cell that begins with a label."""
    if not any("|" in line and has_label(line) for line in source.text.split("\n")):
        return
    for start, end in (source.span(each) for each in source.tokens if each.type == "table_open"):
        rows = [_cells(line) for line in source.text[start:end].rstrip("\n").split("\n")]
        columns = {at for at, title in enumerate(rows[0][1]) if is_secret_title(title)}
        kept, revealed, parts = "", "", []
        for number, (container, cells) in enumerate(rows):
            heads = {0} if number and _is_label(cells[0]) else set() if number else columns
            opened = [" Revealed " if at in heads else _opened(cell) for at, cell in enumerate(cells)]
            parts += [cell.strip() for cell, other in zip(cells, opened, strict=True) if cell != other]
            revealed += f"{container}|{'|'.join(opened)}|\n"
            if number and (heads or any(map(TAG.search, cells))):
                continue
            # With a pipe too many, there is no telling which of the later cells is the secret one.
            width = min(columns) if columns and len(cells) > len(rows[0][1]) else len(cells)
            left = [cell if cell == opened[at] else " " for at, cell in enumerate(cells[:width]) if at not in columns]
            kept += f"{container}|{'|'.join(left)}|\n" if left else ""
        if parts:
            yield Passage("block", start, end, revealed, kept=kept, parts=tuple(parts))


def _cells(row: str) -> tuple[str, list[str]]:
    """What indents or quotes the row, and its cells."""
    words = row.lstrip("> \t")
    return row.removesuffix(words), CELL.findall(words.removeprefix("|").rstrip())[:-1] or [""]


@lru_cache(maxsize=2)  # a table's head and one row, which may have thousands of labels
def _width(row: str) -> int:
    return len(_cells(row)[1])


def _is_label(cell: str) -> bool:
    return bool(re.fullmatch(LABEL, cell.strip(" *_:"), re.I))


def _opened(cell: str) -> str:
    label = PLAIN_LABEL.match(cell)
    return TAG.sub("", _unlabelled(cell, label, 0, len(cell)) if label else cell)
