"""What a viewer may read of an entry, a character or a game session, as plain text."""

import re
from dataclasses import dataclass

from campaigns.journal import entry_notes, footnotes, journal_access, link_syntax, prose, texts
from campaigns.journal.hidden_html import TAG, gap
from campaigns.journal.link_syntax import WrittenLink
from campaigns.journal.obsidian_marks import ASIDE, BLOCK_ID, BREAK
from campaigns.log import game_sessions
from campaigns.models import GameSession, JournalEntry, Seat
from campaigns.visibility.viewer import Viewer

# The changes to a character that alter what `of_character` gives.
READ_OF_A_SEAT = {*prose.FIELDS, "name", "wants", "spells", "tags", "kind", "player_id", "shown", "shared", "deleted"}

LINE_MARKS = re.compile(r"^(?:[>\s]|[-+*] |#+ |\[[ xX]\] |\[![\w-]+\][-+]?)++|^[-=|:` ]++$", re.M)
ADDRESS = re.compile(r"!?\[([^\[\]\n]*+)\]\([^()\n]*+\)")
ROW, CELL_EDGE = re.compile(r"^.*\|.*", re.M), re.compile(r"(?<!\\)\|")
FOOTNOTE_MARK = re.compile(f"{footnotes.LABEL}:?")
EMPHASIS = re.compile(r"[*`]++|~~|==|%%|<!--|-->|(?<![^\W_])_++|_++(?![^\W_])|\\(?=[^\w\s])")


@dataclass(frozen=True)
class Readable:
    title: str
    text: str
    labels: tuple[str, ...] = ()  # tags and the like, which rank between the two


def _with_target(link: WrittenLink) -> str:
    name = link.path.rpartition("/")[2]
    return link.words if name in link_syntax.folded(link.words) else f"{link.words} ({name})"


def _without_address(found: re.Match[str]) -> str:
    return link_syntax.without_size(found[1])[0] if found[0].startswith("!") else found[1]


def _without_pipes(row: re.Match[str]) -> str:
    return " · ".join(cell for cell in CELL_EDGE.split(row[0]) if cell.strip())


def plain(markdown: str, *, editor: bool) -> str:
    """A link is only its words, except to an editor. Dropping the other marks tidies excerpts, and hides nothing."""
    text = link_syntax.replaced(markdown, link_syntax.embeds_in(markdown), lambda picture: picture.words)
    text = link_syntax.rewritten(text, _with_target if editor else lambda link: link.words)
    text = TAG.sub(gap, text)
    text = ASIDE.sub(" [", FOOTNOTE_MARK.sub("", text))
    text = LINE_MARKS.sub("", BREAK.sub(" ", BLOCK_ID.sub("", text)))
    text = EMPHASIS.sub("", ROW.sub(_without_pipes, ADDRESS.sub(_without_address, text)))
    return "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))


def of_entry(viewer: Viewer, entry: JournalEntry) -> Readable | None:
    if not journal_access.may_read(viewer, entry):
        return None
    editor = journal_access.may_edit(viewer, entry)
    labels = (*entry.aliases, *entry.tags, entry.folder) if editor else ()
    parts = [plain(journal_access.text_for(viewer, entry), editor=editor)]
    for note in entry_notes.notes_for(viewer, entry).values():
        parts.append(plain(note["text"], editor=entry_notes.may_change(viewer, note)))
    return Readable(entry.title, "\n".join(parts), labels)


def of_character(viewer: Viewer, seat: Seat) -> Readable | None:
    if not viewer.sees(seat):
        return None
    fields = (field for field, whole in texts.of(seat).items() if whole and texts.may_read(viewer, seat, field))
    read = (plain(texts.readable(viewer, seat, field), editor=texts.may_edit(viewer, seat, field)) for field in fields)
    wants = [seat.sheet.wants] if viewer.is_keeper and seat.sheet.wants else []
    return Readable(str(seat), "\n".join([*wants, *read]), tuple(seat.tags) if viewer.is_keeper else ())


def of_session(viewer: Viewer, session: GameSession) -> Readable | None:
    text = plain(game_sessions.previously_for(viewer, session), editor=viewer.is_keeper)
    return Readable(game_sessions.name(session.number, session.title), text) if session.title or text else None
