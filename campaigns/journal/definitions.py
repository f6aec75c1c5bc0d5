"""Telling a link's definition, `[mill]: Places/Mill.md`, from a line of prose such as `[Contact]: Armitage`.

CommonMark takes both for definitions, and shows neither. Here one counts only if the text uses it.
"""

import re
from typing import Any

LABEL = re.compile(r"\[([^\[\]\\\n]*+)\]:")
LINE = re.compile(rf"^[-+*>\d.) \t]*+{LABEL.pattern}", re.M)
LINES = re.compile(rf"(?:{LINE.pattern}.*+\n?)++", re.M)
WIKI_LINK = re.compile(r"\[\[[^\[\]]*+\]\]")
USE = re.compile(r"\[([^\[\]]*+)\](?!\()")
COMMENT = re.compile(r"\]:[ \t]*+(?:<>|#)\s")  # as in `[//]: # (words)`
# A file's name may be a secret, so such a line is never shown.
NAMES_A_FILE = re.compile(r"\]:[ \t]*+(?:obsidian:|<|\S{0,400}\.(?:md|pdf|png|jpe?g|gif|webp)\b)", re.I)


def _key(label: str) -> str:
    return " ".join(label.split()).casefold()


def labels_defined(text: str) -> set[str]:
    """Lines that stand together are all definitions, or all prose."""
    if "]:" not in text:
        return set()
    used = set(map(_key, USE.findall(WIKI_LINK.sub("", LINE.sub("", text)))))
    defined: set[str] = set()
    for lines in LINES.finditer(text):
        labels = set(map(_key, LINE.findall(lines[0])))
        if labels & used or COMMENT.search(lines[0]) or NAMES_A_FILE.search(lines[0]):
            defined |= labels
    return defined


def definition(state: Any, line: int, end: int, silent: bool) -> bool:
    """In place of the parser's own block rule. `env["labels"]` are the whole text's, if this is only a part of it."""
    from markdown_it.rules_block import reference

    if "labels" not in state.env:
        state.env["labels"] = labels_defined(state.src)
    found = LABEL.match(state.src, state.bMarks[line] + state.tShift[line])
    return (not found or _key(found[1]) in state.env["labels"]) and reference(state, line, end, silent)
