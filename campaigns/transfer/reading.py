"""Making a new campaign from an export. Every id in the file is replaced, so it can name nothing else on this site."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import msgspec
from django.db import transaction
from msgspec.structs import asdict
from rest_framework.exceptions import ValidationError

from campaigns import actions
from campaigns.actions.fields import CharacterField, EventField
from campaigns.actions.settings import start_campaign
from campaigns.browsing import KIND_OF
from campaigns.models import Campaign, Change, Event, Member, Note, Request, Seat
from campaigns.story import Story
from campaigns.transfer import shapes
from campaigns.transfer.checking import checked
from rules import clock, moving
from rules.refusal import Refusal
from rules.sheet import Sheet, new_id
from sheets.models import Character, Picture

BATCH = 500
NAMED_IN_RESULTS = {"entry": Note.KIND, "event": Event.KIND, "character": Seat.KIND}


def import_campaign(user: Any, content: bytes) -> Member:
    """All or nothing. Whoever brings it is its keeper, and its old members are only names in its log."""
    try:
        export = checked(content)
        with transaction.atomic():
            return Arrival(user, export).unpack()
    except Refusal as refusal:
        raise ValidationError({"detail": [str(refusal)]}) from None


class Arrival:
    def __init__(self, user: Any, export: shapes.CampaignExport) -> None:
        settings = {"name": export.name, "ruleset": export.ruleset, "options": export.options}
        self.keeper = start_campaign(user, settings | {"clock": clock.to_date(export.clock)})
        self.export, self.campaign = export, self.keeper.campaign
        self.ids: dict[str, dict[int, int]] = defaultdict(dict)  # by kind of record: the file's ids, and ours
        self.waiting: dict[int, shapes.Logged] = {}  # events that have no id of ours yet
        self.places: dict[int | None, int] = {}  # by the file's id: see `Event.place`

    def id(self, kind: str, theirs: int) -> int:
        if theirs not in self.ids[kind]:
            raise Refusal(f"The export is damaged: it names the {kind} {theirs}, which it does not hold.")
        return self.ids[kind][theirs]

    def _create(self, kind: str, theirs: list[int], rows: list[Any]) -> None:
        if len(set(theirs)) < len(theirs):
            raise Refusal(f"The export is damaged: it holds one {kind} twice.")
        if rows:
            type(rows[0]).objects.bulk_create(rows, BATCH)
        self.ids[kind] |= {key: row.pk for key, row in zip(theirs, rows, strict=True)}

    def unpack(self) -> Member:
        export, campaign, pictures = self.export, self.campaign, self.export.pictures
        self.ids[Campaign.KIND] = defaultdict(lambda: campaign.pk)
        self._create("picture", list(pictures), [Picture(content=content) for content in pictures.values()])
        former = [Member(campaign=campaign, name=each.name, active=False) for each in export.members]
        self._create(Member.KIND, [each.id for each in export.members], former)
        self._characters()
        self._create(Note.KIND, [each.id for each in export.journal], [self._note(each) for each in export.journal])
        requests = [self._request(each) for each in export.requests]
        self._create(Request.KIND, [each.id for each in export.requests], requests)
        self._log()
        for request in (request for request in requests if request.open):
            request.inputs = self._inputs(request)
            request.save()

        campaign.scene, campaign.session, campaign.playing = export.scene, export.session, export.playing
        campaign.seq, campaign.fight = export.seq, export.fight.renumbered(self.ids[Seat.KIND])
        for horror in export.horrors:
            campaign.horrors[new_id(horror.name, campaign.horrors)] = msgspec.to_builtins(horror)
        campaign.save()
        return self.keeper

    def _characters(self) -> None:
        listed = self.export.characters
        characters = [Character(sheet=Sheet("")) for _ in listed]
        self._create(Seat.KIND, [each.id for each in listed], characters)
        for each, character in zip(listed, characters, strict=True):
            sheet = each.sheet
            portrait = sheet.portrait and self.id("picture", sheet.portrait)
            character.store(msgspec.structs.replace(moving.renumbered(sheet, self.ids[Seat.KIND]), portrait=portrait))
        Seat.objects.bulk_create(
            Seat(
                character=character,
                campaign=self.campaign,
                player_id=each.player and self.id(Member.KIND, each.player),
                **{key: getattr(each, key) for key in Seat.TRACKED if key != "player_id"},
            )
            for each, character in zip(listed, characters, strict=True)
        )

    def _note(self, entry: shapes.Entry) -> Note:
        return Note(
            campaign=self.campaign,
            author_id=self.id(Member.KIND, entry.author),
            pictures=[self.id("picture", picture) for picture in entry.pictures],
            readers=[self.id(Member.KIND, reader) for reader in entry.readers],
            **{key: getattr(entry, key) for key in ("clock", "title", "text", "audience", "deleted")},
        )

    def _request(self, asked: shapes.Asked) -> Request:
        fields = asdict(asked)
        del fields["id"]
        return Request(campaign=self.campaign, seat_id=self.id(Seat.KIND, fields.pop("character")), **fields)

    def _inputs(self, request: Request) -> dict[str, Any]:
        if not (action := actions.ROUTED.get((True, request.action))):
            raise Refusal(f"The export is damaged: it asks for “{request.action}”, which is no action.")
        inputs = dict(request.inputs)
        for key, field in action.inputs._declared_fields.items():
            if str(inputs.get(key)).isdecimal() and (
                isinstance(field, CharacterField | EventField) or key == "attacker"
            ):
                inputs[key] = self.id(Event.KIND if isinstance(field, EventField) else Seat.KIND, int(inputs[key]))
        return inputs

    def _log(self) -> None:
        for raw in self.export.events:
            logged = msgspec.json.decode(raw, type=shapes.Logged)
            earlier = {logged.cites, logged.story.corrects, logged.story.result.get("event")}
            if len(self.waiting) == BATCH or not self.waiting.keys().isdisjoint(earlier):
                self._flush()
            self.waiting[logged.id] = logged
        self._flush()

    def _flush(self) -> None:
        batch, self.waiting = list(self.waiting.values()), {}
        events = [self._event(logged) for logged in batch]
        self._create(Event.KIND, [logged.id for logged in batch], events)
        Event.others.through.objects.bulk_create(
            Event.others.through(event_id=event.pk, seat_id=seat_id)
            for event in events
            for seat_id in {part.id for part in event.story.parts} - {event.character_id}
        )
        # A player's export may tell of a change to something that it does not hold.
        Change.objects.bulk_create(
            Change(event_id=event.pk, **asdict(change) | {"record": self.ids[change.kind][change.record]})
            for logged, event in zip(batch, events, strict=True)
            for change in logged.changes
            if change.kind == Campaign.KIND or change.record in self.ids[change.kind]
        )

    def _event(self, logged: shapes.Logged) -> Event:
        as_they_are = ("seq", "action", "title", "audience", "undone", "clock", "scene", "session", "created")
        revises = self.places.get(logged.cites if logged.action == "undo" else logged.story.corrects)
        self.places[logged.id] = revises or logged.seq
        return Event(
            campaign_id=self.campaign.pk,
            revises=revises,
            imported=True,
            kind=KIND_OF.get(logged.action, ""),
            member_id=self.id(Member.KIND, logged.member),
            character_id=logged.character and self.id(Seat.KIND, logged.character),
            cites_id=self.ids[Event.KIND].get(logged.cites or 0),
            answers_id=self.ids[Request.KIND].get(logged.answers or 0),
            marks={str(self.id(Seat.KIND, key)): marks for key, marks in logged.marks.items()},
            story=self._story(logged.story),
            **{key: getattr(logged, key) for key in as_they_are},
        )

    def _story(self, story: Story) -> Story:
        def seat(theirs: int | None) -> Any:
            return theirs and self.id(Seat.KIND, theirs)

        named = {
            key: self.ids[kind].get(story.result[key], 0)
            for key, kind in NAMED_IN_RESULTS.items()
            if key in story.result
        }
        if "characters" in story.result:
            named["characters"] = list(map(seat, story.result["characters"]))  # type: ignore[assignment]
        return replace(
            story,
            parts=[replace(part, id=self.id(Seat.KIND, part.id)) for part in story.parts],
            rolls=[replace(roll, whose=seat(roll.whose)) for roll in story.rolls],
            steps=[replace(step, whose=seat(step.whose)) for step in story.steps],
            result=story.result | named,
            readers=[self.id(Member.KIND, reader) for reader in story.readers],
            corrects=self.ids[Event.KIND].get(story.corrects or 0),
        )
