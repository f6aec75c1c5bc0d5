"""Exports. All data is filtered by `Viewer` and `LogEntry`, so a player's export holds only what they may see."""

from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Any

import msgspec

from campaigns.journal import entry_notes, journal_access, links, pdfs, showing, texts
from campaigns.log import discoveries, game_sessions, log_entries, log_reading
from campaigns.log.periods import periods
from campaigns.models import JournalEntry, Seat
from campaigns.progress import Progress
from campaigns.queries import seats_of
from campaigns.rulebook import exports
from campaigns.transfer import shapes
from campaigns.visibility.viewer import Sight, Viewer
from rules.core.fight import Fight
from sheets.formats import own
from sheets.models import Picture

PIECE = 2**20
EVENTS_AT_ONCE = 250

encode = msgspec.json.encode


def _common(viewer: Viewer) -> dict[str, Any]:
    campaign = viewer.campaign
    return {"format": own.FORMAT, "ruleset": campaign.ruleset, "clock": campaign.clock, "scene": campaign.scene}


def _character(viewer: Viewer, seat: Seat) -> dict[str, Any]:
    whole = viewer.sight(seat) >= (Sight.KEEPER if seat.deleted else Sight.SHEET)
    return {
        "id": seat.pk,
        "kind": seat.kind,
        "sheet": viewer.sheet(seat),
        "in_play": seat.in_play or not whole,
        "tags": seat.tags if viewer.is_keeper else [],
        "deleted": seat.deleted,
        "whole": whole,
    }


def _pictures(ids: Iterable[int | None]) -> Iterator[tuple[int, bytes]]:
    """One query per picture, because a single cursor would stay open for the whole of a slow download."""
    return ((pk, bytes(Picture.objects.get(pk=pk).content)) for pk in sorted({pk for pk in ids if pk}))


def character(viewer: Viewer, seat: Seat) -> bytes:
    world = viewer.campaign.world
    sheet = world.ruleset.rulebook_rules.portable(viewer.sheet(seat), world)
    characters = [msgspec.structs.replace(own.Exported(**_character(viewer, seat)), sheet=sheet)]
    pictures = dict(_pictures([seat.sheet.portrait]))
    export = own.Export(type="endtimes-characters", characters=characters, pictures=pictures, **_common(viewer))
    return msgspec.json.format(encode(export))


def campaign(viewer: Viewer, progress: Progress) -> Iterator[bytes]:
    """In pieces, so that years of play are never in memory at once."""
    pictures: list[int | None] = []
    pieces: list[int] = []
    yield from _spooled(_present(viewer, pictures, pieces, progress))

    yield b',\n"pdf_pieces":['
    pieces = sorted(set(pieces))
    yield from _lines(shapes.Piece(pk, pdfs.piece(pk)) for pk in progress.through("Writing PDFs", pieces, len(pieces)))

    yield b'],\n"events":['
    for index, entries in enumerate(log_reading.batches(viewer, EVENTS_AT_ONCE)):
        progress.report("Writing the log", entries[0].event.seq, viewer.campaign.seq)
        pictures += [shown.picture for entry in entries if (shown := showing.shown_in(entry))]
        yield b"," * bool(index)
        yield from _spooled(_lines(_events(entries)))

    yield b'],\n"pictures":{'
    count = len({*pictures} - {None})
    for index, (pk, content) in enumerate(_pictures(pictures)):
        progress.report("Writing pictures", index, count)
        yield b'%s\n"%d":%s' % (b"," * bool(index), pk, encode(content))

    yield b"}}\n"


def _spooled(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Spool all pieces to a file first, so that they are consistent and a slow download holds no memory or cursor."""
    with SpooledTemporaryFile(PIECE) as file:
        for piece in pieces:
            file.write(piece)
        file.seek(0)
        yield from iter(lambda: file.read(PIECE), b"")


def _lines(records: Iterable[Any]) -> Iterator[bytes]:
    return (b"," * bool(index) + b"\n" + encode(record) for index, record in enumerate(records))


def _present(viewer: Viewer, pictures: list[int | None], pieces: list[int], progress: Progress) -> Iterator[bytes]:
    """All but the log, the pictures and the PDFs, whose ids it adds to `pictures` and `pieces`."""
    seats: list[Seat] = []
    meetings = {} if viewer.is_keeper else discoveries.meetings(viewer, periods(viewer.campaign))

    def characters() -> Iterator[shapes.Seated]:
        rows = seats_of(viewer.campaign.pk)
        for seat in progress.through("Writing characters", rows.iterator(20), rows.count()):
            if viewer.sight(seat):
                seats.append(seat)
                pictures.append(seat.sheet.portrait)
                yield _seated(viewer, seat, seat.met if viewer.is_keeper else meetings.get(seat.pk))
            del seat.character.sheet  # the log needs only the seat and its name
            viewer.roster.keep([seat])

    def entries() -> Iterator[shapes.Entry]:
        rows = viewer.campaign.journal.order_by("pk")
        for entry in progress.through("Writing the journal", rows.iterator(20), rows.count()):
            if viewer.is_keeper or journal_access.may_read(viewer, entry):
                pictures.extend(journal_access.pictures_for(viewer, entry))
                pieces.extend(entry.pdf)
                yield _entry(viewer, entry)

    def imported_files() -> Iterator[shapes.SourceFile]:
        for it in viewer.campaign.imported_files.order_by("pk").iterator(100) if viewer.is_keeper else ():
            yield shapes.SourceFile(
                it.seq, it.entry_id, it.character_id, it.path, it.root, it.stamp, it.base, it.pictures
            )

    def sessions() -> Iterator[shapes.Session]:
        for each in viewer.campaign.game_sessions.order_by("number").iterator(20):
            if viewer.is_keeper or each.number <= viewer.campaign.session:  # an undone end leaves a later one
                previously, bound = game_sessions.previously_for(viewer, each), _bound(viewer, each)
                if viewer.is_keeper or each.title or previously:
                    yield shapes.Session(each.pk, each.number, each.title, previously, bound.get("previously", {}))

    long = {
        "characters": characters(),
        "journal": entries(),
        "sessions": sessions(),
        "imported_files": imported_files(),
    }
    yield encode({"format": own.FORMAT, "type": "endtimes-campaign"})[:-1]  # first, to identify even a truncated file
    for key, records in long.items():
        yield b',\n"%s":[' % key.encode()
        yield from _lines(records)
        yield b"]"
    for key, value in msgspec.structs.asdict(_head(viewer, seats)).items():
        if key not in (*long, "format", "type", "pictures", "pdf_pieces", "events"):
            yield b',\n"%s":%s' % (key.encode(), encode(value))


def _events(entries: list[log_entries.LogEntry]) -> Iterator[shapes.Logged]:
    changes = log_entries.changes_of(entry.event for entry in entries)
    for entry in entries:
        yield _logged(entry, changes[entry.event.pk])


def _head(viewer: Viewer, seats: list[Seat]) -> shapes.CampaignExport:
    campaign = viewer.campaign
    requests = campaign.requests.order_by("pk") if viewer.is_keeper else []
    return shapes.CampaignExport(
        type="endtimes-campaign",
        **_common(viewer),
        name=campaign.name,
        options=campaign.options,
        rulebook=campaign.preset,
        house_rules=exports.exported(viewer),
        session=campaign.session,
        playing=campaign.playing,
        seq=campaign.seq,
        horrors=[shapes.Horror(**horror) for horror in campaign.horrors.values() if viewer.is_keeper],
        pinned=campaign.pinned_id if viewer.is_keeper else None,
        fallen_due=campaign.fallen_due if viewer.is_keeper else [],
        paused=campaign.paused if viewer.is_keeper else None,
        showing={shown.event.seq: shown.json()["audience"] for shown in showing.still_up(viewer)},
        stash=campaign.stashed,
        fight=_fight(viewer, seats),
        members=[shapes.Person(member.pk, member.name) for member in viewer.roster.members.values()],
        characters=[],
        journal=[],
        requests=[
            shapes.Asked(r.pk, r.seq, r.seat_id, r.action, r.inputs, r.label, r.for_keeper, r.open, r.begun)
            for r in requests
        ],
    )


def _fight(viewer: Viewer, seats: list[Seat]) -> Fight:
    own = {seat.pk for seat in seats if viewer.controls(seat)}
    return viewer.campaign.fight.only(own).renumbered({seat.pk: seat.pk for seat in seats})


def _paths(leading: links.Targets) -> shapes.Bound:
    """Only for a text's editors: the names that were written may be secret, and a mere reader's text has none."""
    return {path: (to.type, to.id) for path, to in leading.items()}


def _bound(viewer: Viewer, record: texts.Written) -> dict[str, shapes.Bound]:
    found = links.by_field(viewer, record)
    return {field: _paths(leading) for field, leading in found.items() if texts.may_edit(viewer, record, field)}


def _seated(viewer: Viewer, seat: Seat, met: int | None) -> shapes.Seated:
    """A player's log does not tell when an NPC was shown, so `met` does."""
    known: Any = {"player": seat.player_id, "status": seat.status, "shared": seat.shared}
    known = known if seat.kind == Seat.Kind.PC or viewer.controls(seat) else {}
    return shapes.Seated(**_character(viewer, seat), shown=seat.shown, met=met, links=_bound(viewer, seat), **known)


def _entry(viewer: Viewer, entry: JournalEntry) -> shapes.Entry:
    sharing: Any = {"audience": entry.audience, "readers": entry.readers, "learned": entry.learned}
    if not journal_access.may_edit(viewer, entry):
        reader, lesson = viewer.member.pk, journal_access.lesson_for(viewer, entry)
        sharing = {"audience": "chosen", "readers": [reader], "learned": lesson and {str(reader): lesson}}
    seq, clock = journal_access.dated(viewer, entry)
    leading = links.targets_of(viewer, entry)
    filing = journal_access.filing(entry) if journal_access.may_edit(viewer, entry) else {}
    fields = {key: getattr(entry, key) for key in ("title", "kind", "deleted", "pdf")}
    fields |= {
        "seq": seq,
        "clock": clock,
        "due": entry.due if viewer.is_keeper else None,
        "notes": entry_notes.notes_for(viewer, entry),
        "text": links.text_as_read(viewer, entry, leading),
        "pictures": (pictures := journal_access.pictures_for(viewer, entry)),
        "secret_pictures": [picture for picture in pictures if picture in entry.secret_pictures],
    }
    if journal_access.may_edit(viewer, entry):
        fields["picture_names"] = dict(zip(entry.pictures, entry.file_names, strict=True))
    return shapes.Entry(
        id=entry.pk,
        author=entry.author_id,
        links=_paths(leading) if journal_access.may_edit(viewer, entry) else {},
        **filing,
        **fields,
        **sharing,
    )


def _logged(entry: log_entries.LogEntry, changes: list[Any]) -> shapes.Logged:
    event, details = entry.event, entry.details_as_seen()
    known = {part.id for part in details.parts}
    marks: Any = {int(key): value for key, value in event.marks.items() if entry.open and int(key) in entry.own}
    return shapes.Logged(
        id=event.pk,
        seq=event.seq,
        action=entry.action,
        title=entry.title,
        member=event.member_id,
        character=event.character_id if event.character_id in known else None,
        cites=event.cites_id if entry.open else None,
        answers=event.answers_id if entry.open else None,
        marks=marks,
        audience=event.audience,  # type: ignore[arg-type]
        undone=event.undone,
        folded=event.folded,
        clock=event.clock,
        scene=event.scene,
        session=event.session,
        created=event.created,
        story=details,
        changes=[shapes.Changed(c.kind, c.record, c.path, c.before, c.after) for c in entry.seen(changes)],  # type: ignore[arg-type]
    )
