"""An export's records as unsaved rows. Every id in the file is replaced, so it can name nothing else on this site."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import msgspec
from msgspec.structs import asdict

from campaigns import actions
from campaigns.actions.common.downtime import CARE_ROLES
from campaigns.actions.fields import CharacterField, EventField
from campaigns.journal import learning
from campaigns.log.details import EventDetails, Part
from campaigns.models import Campaign, Event, ImportedFile, JournalEntry, Member, Request, Seat
from campaigns.models.log import UNDO
from campaigns.transfer import shapes
from campaigns.transfer.event_ids import EventIds
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from sheets.models import Character

NAMED_IN_RESULTS = {"entry": JournalEntry.KIND, "event": Event.KIND, "character": Seat.KIND, "picture": "picture"}


class Translator:
    def __init__(self, campaign: Campaign, event_ids: EventIds) -> None:
        self.campaign, self.event_ids = campaign, event_ids
        self.ids: dict[str, dict[int, int]] = defaultdict(dict)  # by kind of record: the file's ids, and ours

    def __len__(self) -> int:
        """How many records have an id of ours."""
        return sum(map(len, self.ids.values())) + len(self.event_ids)

    def find(self, kind: str, theirs: int) -> int | None:
        if kind == Campaign.KIND:
            return self.campaign.pk
        return self.event_ids.get(theirs) if kind == Event.KIND else self.ids[kind].get(theirs)

    def id(self, kind: str, theirs: int) -> int:
        if not (ours := self.find(kind, theirs)):
            raise Refusal(f"The export is damaged: it names the {kind} {theirs}, which it does not hold.")
        return ours

    def remember(self, kind: str, theirs: int, row: Any) -> None:
        if theirs in self.ids[kind]:
            raise Refusal(f"The export is damaged: it holds one {kind} twice.")
        self.ids[kind][theirs] = row.pk

    def seat(self, seated: shapes.Seated) -> Seat:
        return Seat(
            character=Character(sheet=Sheet("")),
            campaign=self.campaign,
            met=seated.met,
            player_id=seated.player and self.id(Member.KIND, seated.player),
            **{key: getattr(seated, key) for key in Seat.TRACKED if key != "player_id"},
        )

    def sheet(self, sheet: Sheet) -> Sheet:
        portrait = sheet.portrait and self.id("picture", sheet.portrait)
        return msgspec.structs.replace(
            self.campaign.world.ruleset.renumbered(sheet, self.ids[Seat.KIND]), portrait=portrait
        )

    def journal_entry(self, entry: shapes.Entry) -> JournalEntry:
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

    def imported_file(self, file: shapes.SourceFile) -> ImportedFile:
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

    def request(self, asked: shapes.Asked) -> Request:
        fields = asdict(asked)
        del fields["id"]
        return Request(campaign=self.campaign, seat_id=self.id(Seat.KIND, fields.pop("character")), **fields)

    def inputs(self, request: Request) -> dict[str, Any]:
        if not (action := actions.ROUTED.get((True, request.action))):
            raise Refusal(f"The export is damaged: it asks for “{request.action}”, which is no action.")
        inputs = dict(request.inputs)
        for key, field in action.inputs.declared().items():
            if str(inputs.get(key)).isdecimal() and (
                isinstance(field, CharacterField | EventField) or key == "attacker"
            ):
                inputs[key] = self.id(Event.KIND if isinstance(field, EventField) else Seat.KIND, int(inputs[key]))
        return inputs

    def event(self, logged: shapes.Logged) -> Event:
        as_they_are = ("seq", "action", "title", "audience", "undone", "folded", "clock", "scene", "session", "created")
        revised = self.event_ids.get(logged.cites if logged.action == UNDO else logged.story.corrects)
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
            key: self.find(kind, details.result[key]) or 0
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
