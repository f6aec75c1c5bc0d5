"""Making a new campaign from an export.

It is written in short transactions, so as not to block other campaigns, and nobody can see it until the last one.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar

import msgspec
from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone
from msgspec.structs import asdict
from rest_framework.exceptions import ValidationError

from campaigns import plain_writes
from campaigns.actions.common.settings import start_campaign
from campaigns.engine import packing
from campaigns.errors import Conflict
from campaigns.journal import learning, link_index
from campaigns.journal.texts import Written
from campaigns.models import (
    Change,
    Event,
    GameSession,
    Import,
    JournalEntry,
    Link,
    Member,
    PdfPiece,
    Request,
    Seat,
)
from campaigns.progress import UNWATCHED, Progress
from campaigns.rulebook import exports
from campaigns.transfer import leftovers, shapes
from campaigns.transfer.checking import CheckedExport
from campaigns.transfer.event_ids import EventIds
from campaigns.transfer.scanning import Outline, as_utf8
from campaigns.transfer.translating import Translator
from campaigns.visibility.viewer import Viewer
from rules.core import clock
from rules.core.refusal import Refusal
from rules.core.sheet import new_id
from sheets.models import Character, Picture

T = TypeVar("T")
SMALL_ROWS = 500  # in one step


@contextmanager
def unpacked(user: Any, file: IO[bytes], progress: Progress = UNWATCHED) -> Iterator["CampaignImporter"]:
    """Write the whole campaign, hidden from everyone. It is deleted on exit unless the caller calls `hand_over`."""
    try:
        with TemporaryFile() as spare, closing(EventIds()) as event_ids:
            export = CheckedExport(Outline(as_utf8(file, spare), progress))
            importer = CampaignImporter(user, export, event_ids, progress)
            try:
                importer.unpack()
                yield importer
            finally:
                leftovers.clear(Import.objects.filter(campaign=importer.campaign))
    except Refusal as refusal:
        raise ValidationError({"detail": [str(refusal)]}) from None


class CampaignImporter:
    def __init__(self, user: Any, export: CheckedExport, event_ids: EventIds, progress: Progress) -> None:
        head = export.head
        settings = {"name": head.name, "ruleset": head.ruleset, "options": head.options}
        settings |= {"rulebook": head.rulebook} if head.rulebook else {}
        with transaction.atomic():
            self.keeper = start_campaign(user, settings | {"clock": clock.to_date(head.clock)})
            self.user, self.export, self.campaign, self.progress = user, export, self.keeper.campaign, progress
            Member.objects.filter(pk=self.keeper.pk).update(user=None)
            Import.objects.create(campaign=self.campaign, user=user)
        self.ours = Translator(self.campaign, event_ids)
        self.event_ids = event_ids
        self.undated: list[int] = []  # entries from an export that does not say when they were learned

    def hand_over(self) -> Member:
        """Finish the import: the importing user becomes the keeper. The old members remain only as names in the log."""
        with self._step():
            self.keeper.save()
            Import.objects.filter(campaign=self.campaign).delete()
        return self.keeper

    @contextmanager
    def _step(self) -> Iterator[None]:
        """One short transaction. It blocks other campaigns, so build the rows first."""
        made, records = len(self.ours), sum(self.export.outline.counts.values())
        self.progress.report(f"Importing {self.campaign}", made, records + 1)
        going = Import.objects.filter(campaign=self.campaign, user=self.user, abandoned=False)
        with transaction.atomic():
            if not going.update(touched=timezone.now()):
                raise Conflict("The import stood still for too long, and was given up. Send the file again.")
            yield

    def _create(self, kind: str, records: Sequence[Any], rows: list[Any]) -> None:
        with self._step():
            type(rows[0]).objects.bulk_create(rows)
        for record, row in zip(records, rows, strict=True):
            self.ours.remember(kind, record.id, row)

    def unpack(self) -> None:
        export, head, campaign = self.export, self.export.head, self.campaign
        campaign.house_rules = exports.imported(head.house_rules, campaign.world)
        self._pictures()
        for people in export.listed("members", shapes.Person):
            self._create(Member.KIND, people, [Member(campaign=campaign, name=it.name, active=False) for it in people])
        self._characters()
        for pieces in export.listed("pdf_pieces", shapes.Piece):
            self._create("piece", pieces, [PdfPiece(campaign=campaign, content=each.content) for each in pieces])
        self._journal()
        for files in export.listed("imported_files", shapes.SourceFile):
            self._insert([self.ours.imported_file(each) for each in files])
        self._sessions()
        self._links()
        for asked in export.listed("requests", shapes.Asked):
            self._create(Request.KIND, asked, [self.ours.request(each) for each in asked])
        for events in export.events():
            self._log(events)
        self._open_requests()
        self._date_old_entries()

        campaign.scene, campaign.session, campaign.playing = head.scene, head.session, head.playing
        campaign.seq, campaign.fight = head.seq, head.fight.renumbered(self.ours.ids[Seat.KIND])
        campaign.pinned_id = head.pinned and self.ours.id(JournalEntry.KIND, head.pinned)
        campaign.fallen_due = [self.ours.id(JournalEntry.KIND, entry) for entry in head.fallen_due]
        campaign.paused = head.paused
        campaign.showing = {str(seq): whom for seq, whom in head.showing.items()}
        campaign.stash = msgspec.to_builtins(head.stash)
        for horror in head.horrors:
            campaign.horrors[new_id(horror.name, campaign.horrors)] = msgspec.to_builtins(horror)
        with self._step():
            campaign.save()

    def _pictures(self) -> None:
        for theirs, content in self.export.pictures():
            with self._step():
                self.ours.remember("picture", theirs, Picture.objects.create(content=content))
                Import.objects.filter(campaign=self.campaign).update(pictures=[*self.ours.ids["picture"].values()])

    def _characters(self) -> None:
        """Sheets name each other, so every character has its id before any has its sheet."""
        for listed in self.export.listed("characters", shapes.Seated):
            seats = [self.ours.seat(each) for each in listed]
            with self._step():
                Character.objects.bulk_create(seat.character for seat in seats)
                Seat.objects.bulk_create(seats)
            for each, seat in zip(listed, seats, strict=True):
                self.ours.remember(Seat.KIND, each.id, seat)
        for listed in self.export.characters():
            sheets = {self.ours.id(Seat.KIND, each.id): self.ours.sheet(each.sheet) for each in listed}
            with self._step():
                for ours, sheet in sheets.items():
                    Character(pk=ours).store(sheet)

    def _journal(self) -> None:
        for entries in self.export.listed("journal", shapes.Entry):
            rows = [self.ours.journal_entry(each) for each in entries]
            self._create(JournalEntry.KIND, entries, rows)
            self.undated += [row.pk for entry, row in zip(entries, rows, strict=True) if entry.learned is None]

    def _sessions(self) -> None:
        for sessions in self.export.sessions():
            rows = [
                GameSession(campaign=self.campaign, number=each.number, title=each.title, previously=each.previously)
                for each in sessions
            ]
            self._create(GameSession.KIND, sessions, rows)

    def _links(self) -> None:
        """Texts link to each other, so every record has its id before any link is bound."""
        binder = link_index.Binder(Viewer(self.keeper))
        for batch in self._texts():
            links = []
            for record, bound in batch:
                for link in link_index.rows_for(record):
                    if target := bound.get(link.field, {}).get(link.path):
                        setattr(link, f"{target[0]}_id", self.ours.id(*target))
                    else:
                        binder.bind(link)
                    links.append(link)
            self._insert(links, Link)

    def _texts(self) -> Iterator[list[tuple[Written, dict[str, shapes.Bound]]]]:
        """In batches, each saved record that has texts, and where the file says that their links lead."""
        for listed in self.export.listed("characters", shapes.Seated):
            yield self._saved(Seat.objects.select_related("character"), {it.id: it.links for it in listed})
        for entries in self.export.listed("journal", shapes.Entry):
            yield self._saved(JournalEntry.objects.all(), {it.id: {"text": it.links} for it in entries})
        for sessions in self.export.sessions():
            yield self._saved(GameSession.objects.all(), {it.id: {"previously": it.links} for it in sessions})

    def _saved(self, rows: QuerySet[Any], by_their_id: dict[int, T]) -> list[tuple[Written, T]]:
        ours = {self.ours.id(rows.model.KIND, theirs): value for theirs, value in by_their_id.items()}
        return [(row, ours[row.pk]) for row in rows.filter(pk__in=ours).order_by("pk")]

    def _date_old_entries(self) -> None:
        for start in range(0, len(self.undated), SMALL_ROWS):
            entries = self.campaign.journal.filter(pk__in=self.undated[start : start + SMALL_ROWS])
            learning.date_from_the_log(entries, self.campaign.events)

    def _open_requests(self) -> None:
        """Translate the ids in open requests' inputs. This runs after the log, since they may refer to events."""
        for asked in self.export.listed("requests", shapes.Asked):
            if inputs := {each.id: self.ours.inputs(self.ours.request(each)) for each in asked if each.open}:
                with self._step():
                    for theirs, ours in inputs.items():
                        Request.objects.filter(pk=self.ours.id(Request.KIND, theirs)).update(inputs=ours)

    def _log(self, batch: list[shapes.Logged]) -> None:
        events = [self.ours.event(logged) for logged in batch]
        with self._step():
            Event.objects.bulk_create(events)
            for logged, event in zip(batch, events, strict=True):
                named = logged.cites, logged.story.corrects, logged.story.result.get("event")
                if any(theirs in self.event_ids.latest for theirs in named):
                    linked = self.ours.event(logged)  # again, now that what it names has an id
                    linked.pk = event.pk
                    linked.save()
                self.event_ids.add(logged.id, event.pk)
        others = [
            Event.others.through(event_id=event.pk, seat_id=seat_id)
            for event in events
            for seat_id in {part.id for part in event.details.parts} - {event.character_id}
        ]
        # A player's export may tell of a change to something that it does not hold.
        changes = [
            Change(event_id=event.pk, **asdict(change) | {"record": record})
            for logged, event in zip(batch, events, strict=True)
            for change in logged.changes
            if (record := self.ours.find(change.kind, change.record))
        ]
        self.event_ids.put_away()
        self._insert(others)
        self._insert(list(map(packing.packed, changes)))

    def _insert(self, rows: list[Any], model: type[Model] | None = None) -> None:
        for start in range(0, len(rows), SMALL_ROWS):
            with self._step():
                plain_writes.insert_all(rows[start : start + SMALL_ROWS], model)
