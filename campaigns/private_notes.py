"""Private notes belong to the player who wrote them. When a character leaves them, the notes go to their journal."""

from django.db.models import Q, QuerySet

from campaigns import packing
from campaigns.models import Change, Event, Member, Note, Seat
from campaigns.turn import Turn
from sheets.fields import LONGEST_NAME

PLAY = ("rolls", "sanity", "combat", "minds", "care")  # the kinds of event that do more than prepare a character


def follow(turn: Turn) -> None:
    for draft in list(turn.drafts.values()):
        seat, new_player = draft.record, draft.after.get("player_id")
        if not isinstance(seat, Seat) or seat.player_id == new_player or not seat.sheet.private_notes:
            continue
        writer = _written_since(turn, seat) if turn.revised else owner(seat, stays_played=bool(new_player))
        if writer and writer.pk != new_player:
            _move(turn, seat, writer)


def owner(seat: Seat, *, stays_played: bool = False) -> Member | None:
    """Whose the notes are. None: they are part of the character, as on one that a keeper has made ready."""
    member = seat.player or _last_player(seat)
    if member is None:
        return None
    events = Event.objects.filter(member=member, imported=False)
    if member.user_id is None and stays_played and not events.exists():
        return None  # a name from before the campaign moved here, whose character is being handed back
    if member.is_keeper:
        hers = events.filter(Q(character=seat) | Q(others=seat), undone=False)
        return member if any(event.kind in PLAY or not event.story.by_keeper for event in hers.iterator()) else None
    return member


def _history(seat: Seat, *paths: str) -> QuerySet[Change]:
    """The changes that are in force, newest first."""
    changes = Change.objects.filter(kind=Seat.KIND, record=seat.pk, path__in=paths, event__undone=False)
    return changes.exclude(event__action="undo").select_related("event").order_by("-event", "-path")


def _last_player(seat: Seat) -> Member | None:
    """Release 0.1.0 left the notes on a character that was set free."""
    for change in _history(seat, "private_notes", "player_id"):
        if change.path == "private_notes" and not packing.unpack([change])[0].after:
            return None
        if change.path == "player_id" and change.before:
            return seat.campaign.members.filter(pk=change.before).first() if not change.event.imported else None
    return None


def _written_since(turn: Turn, seat: Seat) -> Member | None:
    """An undo puts back what was there. Only what the departing player has written themselves must not stay."""
    if _entries(turn, deleted=False):
        return None  # a redo, which brings back the entry that they went to the first time
    edits = (change.event for change in _history(seat, "private_notes"))
    return seat.player if any(event.member_id == seat.player_id and event.action == "edit" for event in edits) else None


def _entries(turn: Turn, *, deleted: bool) -> list[Note]:
    """Those that this event deletes, or those that it restores."""
    drafts = [(draft.record, draft.after) for draft in turn.drafts.values() if isinstance(draft.record, Note)]
    return [entry for entry, after in drafts if entry.deleted != after["deleted"] == deleted]


def _move(turn: Turn, seat: Seat, writer: Member) -> None:
    notes, title = seat.sheet.private_notes, f"Private notes: {seat}"[:LONGEST_NAME]
    entry = turn.campaign.notes.create(author=writer, title=title, text=notes, clock=turn.campaign.clock)
    turn.set(entry, deleted=False)
    actor = turn.actor(seat)
    if actor.sheet.private_notes == notes:  # and not others, which the same event has put in their place
        # An undo that keeps later edits has left the earlier player's notes in the entry that it deletes.
        actor.change(private_notes="".join(earlier.text for earlier in _entries(turn, deleted=True)))
    turn.readers = [*turn.readers, writer.pk]
    turn.play.announce("journal.moved", name=writer.name)
