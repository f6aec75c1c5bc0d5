"""Making a new campaign from an export. Every id in the file is replaced, so it can name nothing else on this site.

It is written in short transactions, so as not to block other campaigns, and nobody can see it until the last one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from msgspec.structs import asdict
from rest_framework.exceptions import ValidationError

from campaigns import actions, plain_writes
from campaigns.actions.common.sessions import CARE_ROLES
from campaigns.actions.common.settings import start_campaign
from campaigns.actions.fields import CharacterField, EventField
from campaigns.engine import packing
from campaigns.errors import Conflict
from campaigns.journal import learning, link_index
from campaigns.journal.texts import Written
from campaigns.log.details import EventDetails, Part
from campaigns.models import (
    Campaign,
    Change,
    Event,
    GameSession,
    Import,
    ImportedFile,
    JournalEntry,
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
from campaigns.visibility.viewer import Viewer
from rules.core import clock
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet, new_id
from sheets.models import Character, Picture

T = TypeVar("T")
SMALL_ROWS = 500  # in one step
NAMED_IN_RESULTS = {"entry": JournalEntry.KIND, "event": Event.KIND, "character": Seat.KIND, "picture": "picture"}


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
        self.ids: dict[str, dict[int, int]] = defaultdict(dict)  # by kind of record: the file's ids, and ours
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
        made, records = sum(map(len, self.ids.values())) + len(self.event_ids), sum(self.export.outline.counts.values())
        self.progress.report(f"Importing {self.campaign}", made, records + 1)
        going = Import.objects.filter(campaign=self.campaign, user=self.user, abandoned=False)
        with transaction.atomic():
            if not going.update(touched=timezone.now()):
                raise Conflict("The import stood still for too long, and was given up. Send the file again.")
            yield

    def _find(self, kind: str, theirs: int) -> int | None:
        if kind == Campaign.KIND:
            return self.campaign.pk
        return self.event_ids.get(theirs) if kind == Event.KIND else self.ids[kind].get(theirs)

    def id(self, kind: str, theirs: int) -> int:
        if not (ours := self._find(kind, theirs)):
            raise Refusal(f"The export is damaged: it names the {kind} {theirs}, which it does not hold.")
        return ours

    def _remember(self, kind: str, theirs: int, row: Any) -> None:
        if theirs in self.ids[kind]:
            raise Refusal(f"The export is damaged: it holds one {kind} twice.")
        self.ids[kind][theirs] = row.pk

    def _create(self, kind: str, records: Sequence[Any], rows: list[Any]) -> None:
        with self._step():
            type(rows[0]).objects.bulk_create(rows)
        for record, row in zip(records, rows, strict=True):
            self._remember(kind, record.id, row)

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
            self._insert([self._imported_file(each) for each in files])
        self._sessions()
        self._links()
        for asked in export.listed("requests", shapes.Asked):
            self._create(Request.KIND, asked, [self._request(each) for each in asked])
        for events in export.events():
            self._log(events)
        self._open_requests()
        self._date_old_entries()

        campaign.scene, campaign.session, campaign.playing = head.scene, head.session, head.playing
        campaign.seq, campaign.fight = head.seq, head.fight.renumbered(self.ids[Seat.KIND])
        campaign.pinned_id = head.pinned and self.id(JournalEntry.KIND, head.pinned)
        campaign.fallen_due = [self.id(JournalEntry.KIND, entry) for entry in head.fallen_due]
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
                self._remember("picture", theirs, Picture.objects.create(content=content))
                Import.objects.filter(campaign=self.campaign).update(pictures=[*self.ids["picture"].values()])

    def _characters(self) -> None:
        """Sheets name each other, so every character has its id before any has its sheet."""
        for listed in self.export.listed("characters", shapes.Seated):
            seats = [self._seat(each) for each in listed]
            with self._step():
                Character.objects.bulk_create(seat.character for seat in seats)
                Seat.objects.bulk_create(seats)
            for each, seat in zip(listed, seats, strict=True):
                self._remember(Seat.KIND, each.id, seat)
        for listed in self.export.characters():
            sheets = {self.id(Seat.KIND, each.id): self._sheet(each.sheet) for each in listed}
            with self._step():
                for ours, sheet in sheets.items():
                    Character(pk=ours).store(sheet)

    def _seat(self, seated: shapes.Seated) -> Seat:
        return Seat(
            character=Character(sheet=Sheet("")),
            campaign=self.campaign,
            met=seated.met,
            player_id=seated.player and self.id(Member.KIND, seated.player),
            **{key: getattr(seated, key) for key in Seat.TRACKED if key != "player_id"},
        )

    def _sheet(self, sheet: Sheet) -> Sheet:
        portrait = sheet.portrait and self.id("picture", sheet.portrait)
        return msgspec.structs.replace(
            self.campaign.world.ruleset.renumbered(sheet, self.ids[Seat.KIND]), portrait=portrait
        )

    def _journal(self) -> None:
        for entries in self.export.listed("journal", shapes.Entry):
            rows = [self._journal_entry(each) for each in entries]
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
                        setattr(link, f"{target[0]}_id", self.id(*target))
                    else:
                        binder.bind(link)
                    links.append(link)
            self._insert(links)

    def _texts(self) -> Iterator[list[tuple[Written, dict[str, shapes.Bound]]]]:
        """In batches, each saved record that has texts, and where the file says that their links lead."""
        for listed in self.export.listed("characters", shapes.Seated):
            yield self._saved(Seat.objects.select_related("character"), {it.id: it.links for it in listed})
        for entries in self.export.listed("journal", shapes.Entry):
            yield self._saved(JournalEntry.objects.all(), {it.id: {"text": it.links} for it in entries})
        for sessions in self.export.sessions():
            yield self._saved(GameSession.objects.all(), {it.id: {"previously": it.links} for it in sessions})

    def _saved(self, rows: QuerySet[Any], by_their_id: dict[int, T]) -> list[tuple[Written, T]]:
        ours = {self.id(rows.model.KIND, theirs): value for theirs, value in by_their_id.items()}
        return [(row, ours[row.pk]) for row in rows.filter(pk__in=ours).order_by("pk")]

    def _journal_entry(self, entry: shapes.Entry) -> JournalEntry:
        row = JournalEntry(
            campaign=self.campaign,
            author_id=self.id(Member.KIND, entry.author),
            pictures=[self.id("picture", picture) for picture in entry.pictures],
            secret_pictures=[self.id("picture", picture) for picture in entry.secret_pictures],
            picture_names={str(self.id("picture", picture)): name for picture, name in entry.picture_names.items()},
            readers=[self.id(Member.KIND, reader) for reader in entry.readers],
            pdf=[self.id("piece", piece) for piece in entry.pdf],
            learned=self._learned(entry),
            notes={str(key): it | {"author": self.id(Member.KIND, it["author"])} for key, it in entry.notes.items()},
            **{key: getattr(entry, key) for key in ("kind", "folder", "tags", "aliases", "seq", "due")},
            **{key: getattr(entry, key) for key in ("clock", "title", "text", "audience", "deleted")},
        )
        row.cut_secrets()
        return row

    def _imported_file(self, file: shapes.SourceFile) -> ImportedFile:
        ours = self.ids["picture"]
        return ImportedFile(
            campaign=self.campaign,
            entry_id=None if file.entry is None else self.id(JournalEntry.KIND, file.entry),
            character_id=None if file.character is None else self.id(Seat.KIND, file.character),
            pictures={name: [digest, ours[id]] for name, (digest, id) in file.pictures.items() if id in ours},
            **{key: getattr(file, key) for key in ("seq", "path", "root", "stamp", "base")},
        )

    def _learned(self, entry: shapes.Entry) -> learning.Learned:
        def member(theirs: int | None) -> int | None:
            return theirs and self.id(Member.KIND, theirs)

        def ours(key: str) -> str:
            reader, *again = key.partition(learning.AGAIN)
            return key if reader == learning.EVERYONE else "".join([str(member(int(reader))), *again])

        return {
            ours(key): lesson | {"shown_by": member(lesson["shown_by"])}
            for key, lesson in (entry.learned or {}).items()
        }

    def _date_old_entries(self) -> None:
        for start in range(0, len(self.undated), SMALL_ROWS):
            entries = self.campaign.journal.filter(pk__in=self.undated[start : start + SMALL_ROWS])
            learning.date_from_the_log(entries, self.campaign.events)

    def _request(self, asked: shapes.Asked) -> Request:
        fields = asdict(asked)
        del fields["id"]
        return Request(campaign=self.campaign, seat_id=self.id(Seat.KIND, fields.pop("character")), **fields)

    def _inputs(self, request: Request) -> dict[str, Any]:
        if not (action := actions.ROUTED.get((True, request.action))):
            raise Refusal(f"The export is damaged: it asks for “{request.action}”, which is no action.")
        inputs = dict(request.inputs)
        for key, field in action.inputs.declared().items():
            if str(inputs.get(key)).isdecimal() and (
                isinstance(field, CharacterField | EventField) or key == "attacker"
            ):
                inputs[key] = self.id(Event.KIND if isinstance(field, EventField) else Seat.KIND, int(inputs[key]))
        return inputs

    def _open_requests(self) -> None:
        """Translate the ids in open requests' inputs. This runs after the log, since they may refer to events."""
        for asked in self.export.listed("requests", shapes.Asked):
            if inputs := {each.id: self._inputs(self._request(each)) for each in asked if each.open}:
                with self._step():
                    for theirs, ours in inputs.items():
                        Request.objects.filter(pk=self.id(Request.KIND, theirs)).update(inputs=ours)

    def _log(self, batch: list[shapes.Logged]) -> None:
        events = [self._event(logged) for logged in batch]
        with self._step():
            Event.objects.bulk_create(events)
            for logged, event in zip(batch, events, strict=True):
                named = logged.cites, logged.story.corrects, logged.story.result.get("event")
                if any(theirs in self.event_ids.latest for theirs in named):
                    linked = self._event(logged)  # again, now that what it names has an id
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
            if (record := self._find(change.kind, change.record))
        ]
        self.event_ids.put_away()
        self._insert(others)
        self._insert(list(map(packing.packed, changes)))

    def _insert(self, rows: list[Any]) -> None:
        for start in range(0, len(rows), SMALL_ROWS):
            with self._step():
                plain_writes.insert_all(rows[start : start + SMALL_ROWS])

    def _event(self, logged: shapes.Logged) -> Event:
        as_they_are = ("seq", "action", "title", "audience", "undone", "folded", "clock", "scene", "session", "created")
        revised = self.event_ids.get(logged.cites if logged.action == "undo" else logged.story.corrects)
        return Event(
            campaign_id=self.campaign.pk,
            revises=revised and Event.objects.only("seq", "revises").get(pk=revised).place,
            imported=True,
            kind=actions.in_log(logged.action).kind,
            member_id=self.id(Member.KIND, logged.member),
            character_id=logged.character and self.id(Seat.KIND, logged.character),
            cites_id=self.event_ids.get(logged.cites),
            answers_id=self.ids[Request.KIND].get(logged.answers or 0),
            marks={str(self.id(Seat.KIND, key)): marks for key, marks in logged.marks.items()},
            details=self._details(logged.story),
            **{key: getattr(logged, key) for key in as_they_are},
        )

    def _details(self, details: EventDetails) -> EventDetails:
        def seat(theirs: int | None) -> Any:
            return theirs and self.id(Seat.KIND, theirs)

        named: dict[str, Any] = {
            key: self._find(kind, details.result[key]) or 0
            for key, kind in NAMED_IN_RESULTS.items()
            if key in details.result
        }
        if "due" in details.result:
            named["due"] = [self.id(JournalEntry.KIND, it) for it in details.result["due"]]
        if "characters" in details.result:
            named["characters"] = list(map(seat, details.result["characters"]))
        if "care" in (rest := details.result.get("stopped", {})):
            plans = [plan | {role: seat(plan[role]) for role in CARE_ROLES if role in plan} for plan in rest["care"]]
            named["stopped"] = rest | {"care": plans}
        return replace(
            details,
            parts=[Part(self.id(Seat.KIND, part.id), part.hidden, part.results) for part in details.parts],
            rolls=[replace(roll, whose=seat(roll.whose)) for roll in details.rolls],
            steps=[replace(step, whose=seat(step.whose)) for step in details.steps],
            result=details.result | named,
            readers=[self.id(Member.KIND, reader) for reader in details.readers],
            corrects=self.event_ids.get(details.corrects),
        )
