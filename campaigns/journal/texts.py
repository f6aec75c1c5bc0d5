"""Who may read and edit each Markdown text: an entry's, a character's, or a game session's "Previously"."""

from campaigns.journal import journal_access, prose
from campaigns.models import GameSession, JournalEntry, Member, Seat
from campaigns.visibility.viewer import Sight, Viewer

Written = JournalEntry | Seat | GameSession  # a record that has texts


def of(record: Written) -> dict[str, str]:
    """Whole, by field."""
    if isinstance(record, Seat):
        return prose.texts_of(record.sheet)
    return {"text": record.text} if isinstance(record, JournalEntry) else {"previously": record.previously}


def public(record: Written, field: str) -> str:
    """Without its secret passages. Its links still name their targets, so it is not yet for a reader."""
    return record.public_text if isinstance(record, JournalEntry) else prose.cut(of(record)[field])


def may_edit(viewer: Viewer, record: Written, field: str) -> bool:
    if isinstance(record, JournalEntry):
        return journal_access.may_edit(viewer, record)
    return viewer.is_keeper or (isinstance(record, Seat) and field != "keeper_notes" and viewer.controls(record))


def may_read(viewer: Viewer, record: Written, field: str) -> bool:
    if isinstance(record, JournalEntry):
        return journal_access.may_read(viewer, record)
    if isinstance(record, GameSession):
        return viewer.is_keeper or record.number <= viewer.campaign.session
    needs = {"description": Sight.GLIMPSE, "private_notes": Sight.OWN, "keeper_notes": Sight.KEEPER}
    return viewer.sees(record) and viewer.sight(record) >= needs.get(field, Sight.SHEET)


def has_mere_readers(field: str) -> bool:
    """Of a character's text. Whoever reads either kind of notes may also edit them."""
    return field not in ("private_notes", "keeper_notes")


def readable(viewer: Viewer, seat: Seat, field: str) -> str:
    """The Markdown of a character's text as this viewer may read it, which may be nothing. It makes no query."""
    text = of(seat)[field]
    if may_edit(viewer, seat, field):
        return text
    return prose.without_secrets(text) if may_read(viewer, seat, field) else ""


def player_of(viewer: Viewer, record: Written, field: str) -> Member | None:
    """The player whose own text it is, and who therefore gets its secrets."""
    if isinstance(record, JournalEntry):
        owner = None if record.by_keeper else record.author_id
    else:
        owner = record.player_id if isinstance(record, Seat) and field != "keeper_notes" else None
    member = viewer.member if owner == viewer.member.pk else viewer.roster.members[owner] if owner else None
    return member if member and member.active and not member.is_keeper else None


def who_else_edits(viewer: Viewer, seat: Seat, field: str) -> str | None:
    """For a keeper who writes on a sheet: the player who will read her secrets, now or on taking the character."""
    if not viewer.is_keeper or field == "keeper_notes":
        return None
    if player := player_of(viewer, seat, field):
        return player.name
    return "Whoever takes this character" if seat.kind == Seat.Kind.PC and not seat.player_id else None
