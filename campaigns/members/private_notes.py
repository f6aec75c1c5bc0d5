"""Private notes belong to the player who wrote them. If they lose the character, the notes go to their journal."""

from django.db.models import Q, QuerySet

from campaigns.engine import packing
from campaigns.engine.action_parts import KINDS_OF_PLAY
from campaigns.engine.context import ActionContext
from campaigns.models import Change, Event, JournalEntry, Member, Seat
from campaigns.models.log import UNDO
from sheets.fields import LONGEST_NAME


def follow(context: ActionContext) -> None:
    for draft in list(context.drafts.values()):
        seat, new_player = draft.record, draft.after.get("player_id")
        if not isinstance(seat, Seat):
            continue
        if context.revised:
            _keep_from_a_later_player(context, seat, context.revised.place)
        if seat.player_id == new_player or not seat.sheet.private_notes:
            continue
        writer = _written_since(context, seat) if context.revised else owner(seat, stays_played=bool(new_player))
        if writer and writer.pk != new_player:
            _move(context, seat, writer)


def owner(seat: Seat, *, stays_played: bool = False) -> Member | None:
    """The member who owns the private notes. None if they stay on the sheet, as on a pregenerated character."""
    member = seat.player or _last_player(seat)
    if member is None:
        return None
    if member.user_id is None and stays_played and not _events_of(member).exists():
        return None  # an imported member with no account here, whose character is being handed back
    return member if _has_played(member, seat) else None


def _events_of(member: Member) -> QuerySet[Event]:
    return Event.objects.filter(member=member, imported=False)


def _has_played(member: Member, seat: Seat) -> bool:
    if not member.is_keeper:
        return True
    hers = _events_of(member).filter(Q(character=seat) | Q(others=seat), undone=False)
    return any(event.kind in KINDS_OF_PLAY or not event.details.by_keeper for event in hers.iterator())


def _keep_from_a_later_player(context: ActionContext, seat: Seat, place: int) -> None:
    """Stop an undo or a redo from restoring a former player's notes onto a character that someone else now plays."""
    after = context.draft(seat).after
    player = after.get("player_id")
    if any(it.path == "player_id" and it.after != player for it in context.then.get((Seat.KIND, seat.pk), [])):
        for entry in _entries(context, deleted=True):  # the character does not go back, so neither do its notes
            context.set(entry, deleted=False)
    if after["private_notes"] == seat.sheet.private_notes:
        return
    writer = _player_then(context, seat, place)
    if writer and writer.pk != player and _has_played(writer, seat):
        context.actor(seat).change(private_notes=seat.sheet.private_notes)
        if after["private_notes"]:
            _file(context, seat, writer, after["private_notes"])


def _player_then(context: ActionContext, seat: Seat, place: int) -> Member | None:
    """The character's player just before the event that is undone, or just after the one that is redone."""
    records = (draft.record for draft in context.drafts.values())
    redone = any(isinstance(each, Event) and each.seq == place and each.undone for each in records)
    since = Change.objects.filter(kind=Seat.KIND, record=seat.pk, path="player_id", event__seq__gte=place + redone)
    change = since.order_by("event").first()
    return context.viewer.roster.members.get(change.before or 0) if change else seat.player


def _history(seat: Seat, *paths: str) -> QuerySet[Change]:
    """The changes that are in force, newest first."""
    changes = Change.objects.filter(kind=Seat.KIND, record=seat.pk, path__in=paths, event__undone=False)
    return changes.exclude(event__action=UNDO).select_related("event").order_by("-event", "-path")


def _last_player(seat: Seat) -> Member | None:
    """Release 0.1.0 left the notes on a character that was set free."""
    for change in _history(seat, "private_notes", "player_id"):
        if change.path == "private_notes" and not packing.unpack([change])[0].after:
            return None
        if change.path == "player_id" and change.before:
            return seat.campaign.members.filter(pk=change.before).first() if not change.event.imported else None
    return None


def _written_since(context: ActionContext, seat: Seat) -> Member | None:
    """When an undo changes the player: the departing player, if they wrote notes that must leave with them."""
    if _entries(context, deleted=False):
        return owner(seat)  # a redo, which restores the journal entry that the notes were first moved to
    edits = (change.event for change in _history(seat, "private_notes"))
    return seat.player if any(event.member_id == seat.player_id and event.action == "edit" for event in edits) else None


def _entries(context: ActionContext, *, deleted: bool) -> list[JournalEntry]:
    """The journal entries that this event deletes or, with `deleted=False`, restores."""
    drafts = [
        (draft.record, draft.after) for draft in context.drafts.values() if isinstance(draft.record, JournalEntry)
    ]
    return [entry for entry, after in drafts if entry.deleted != after["deleted"] == deleted]


def _move(context: ActionContext, seat: Seat, writer: Member) -> None:
    notes, actor = seat.sheet.private_notes, context.actor(seat)
    _file(context, seat, writer, notes)
    if actor.sheet.private_notes == notes:  # unless this event has already replaced them with other notes
        # An undo that keeps later edits has left the earlier player's notes in the entry that it deletes.
        actor.change(private_notes="".join(earlier.text for earlier in _entries(context, deleted=True)))


def _file(context: ActionContext, seat: Seat, writer: Member, notes: str) -> None:
    """Put the notes in a new journal entry, unless this event restores or keeps an entry with the same text."""
    for draft in context.drafts.values():
        if isinstance(draft.record, JournalEntry) and (draft.after["text"], draft.after["deleted"]) == (notes, False):
            return
    title = f"Private notes: {seat}"[:LONGEST_NAME]
    campaign = context.campaign
    entry = campaign.journal.create(author=writer, title=title, text=notes, clock=campaign.clock, seq=campaign.seq + 1)
    context.set(entry, deleted=False)
    context.readers = [*context.readers, writer.pk]
    context.play.announce("journal.moved", name=writer.name)
