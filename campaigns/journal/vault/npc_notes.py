"""An imported NPC's notes: its file, less the lines that its stat block and its portrait now show."""

import re
from itertools import groupby

from campaigns.journal import embeds, link_syntax
from campaigns.journal.vault.notes import Note

NOT_ON_A_SHEET = re.compile(r"\[\[|\]\(|%%|<!--|[^\W\d]-$")  # a link, a comment, or a word that runs on
LETTER = re.compile(r"[^\W\d]")
CUT = "\0"  # stands for a line that goes, until what held it has gone too. No text has this character.
EMPTY_FENCE = re.compile(rf"^(```|~~~).*\n[{CUT}\n]*{CUT}\n+\1$", re.M)
EMPTY_SECTION = re.compile(rf"^(#+) .*\n[{CUT}\n]*{CUT}\n*(?=\Z|^(?!\1#)#+ )", re.M)
GAP = re.compile(rf"(?<!\n)\n*+{CUT}[{CUT}\n]*")


def notes_of(note: Note) -> str:
    read = note.character.read_lines if note.character else set()
    read = {line for line in read if not NOT_ON_A_SHEET.search(line)}
    kept: list[str] = []
    for is_table, run in groupby(note.text.split("\n"), lambda line: line.lstrip("> ").startswith("|")):
        lines = list(run)
        if is_table:
            kept += [CUT] if _table_was_read(lines, read) else lines
        else:
            kept += [CUT if line in read or _is_the_portrait(line, note) else line for line in lines]
    text = EMPTY_SECTION.sub(f"{CUT}\n", EMPTY_FENCE.sub(CUT, "\n".join(kept)))
    return GAP.sub("\n\n", text).strip("\n")


def _table_was_read(rows: list[str], read: set[str]) -> bool:
    """It goes whole or not at all. Figures are read as part of their heading's line, and a list row by row."""
    heading, *body = rows
    if heading in read:
        return not any(map(LETTER.search, body))
    return not read.isdisjoint(body) and all(row in read or not re.search(r"\w", row) for row in body)


def _is_the_portrait(line: str, note: Note) -> bool:
    if not line.lstrip().startswith("!["):
        return False
    whole = [each for each in link_syntax.embeds_in(line) if line[each.start : each.end] == line.strip()]
    return any(embeds.place_of(each.path, list(note.pictures)) and not each.words for each in whole)
