"""The state of one action while it runs: what it has read, and what it wants written."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec

from campaigns.engine.changes import Difference, differences
from campaigns.journal import link_index
from campaigns.models import Change, Document, Event, JournalEntry, Record, Request, Seat
from campaigns.visibility import tracker
from campaigns.visibility.viewer import Viewer
from rules.core.dice import Dice, NeedsDie, TypedDice
from rules.core.play import Actor, Play, Step
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.world import World

if TYPE_CHECKING:
    from campaigns.engine.action import Action


@dataclass
class Draft:
    record: Record
    before: Document
    after: Document

    def changes(self) -> Iterator[Change]:
        for path, before, after in differences(self.before, self.after):
            yield Change(kind=self.record.KIND, record=self.record.pk, path=path, before=before, after=after)


class ActionContext:
    def __init__(self, viewer: Viewer, seat: Seat | None, dice: Dice, answering: Request | None = None) -> None:
        self.viewer, self.seat, self.campaign = viewer, seat, viewer.campaign
        # An answer to a request runs with keeper rights, since a keeper asked for it, but uses the answerer's dice.
        self.authority = viewer.as_keeper() if answering else viewer
        world = msgspec.structs.replace(self.campaign.world, event=self.campaign.seq + 1)
        self.play = Play(world, dice, by_keeper=self.authority.is_keeper, fight=self.campaign.fight)
        self.play.told = answering.label if answering else ""
        self.play.phase = partial(tracker.phase, viewer)
        self.revised: Event | None = None  # what this undoes or corrects
        self.then: Difference = {}  # what the undo or correction changes as of the original event
        self.logged_as: Action | None = None  # another action, if its own name would tell players too much
        self.asks = False  # True: file the action as a request instead of playing it
        self.requests: list[Request] = []  # the requests that this event files
        self.readers: list[int] = []
        self.answers: Request | None = None
        self.actors: dict[int, Actor] = {}
        self.drafts: dict[tuple[str, int], Draft] = {}
        self.saved_early: list[Change] = []  # see `rewrite_every_sheet`
        self.gains: Difference = {}  # for the undo of a rulebook's edit: the rows that sheets lose again
        self.links: link_index.Prepared = {}  # for an action that writes many texts
        self.cites: Event | None = None
        self.audience: str = Event.Audience.PUBLIC
        if seat:
            self.actor(seat)

    def actor(self, seat: Seat) -> Actor:
        """Bring a character into the event."""
        if seat.pk not in self.actors:
            known_as = "someone" if seat.hidden else str(seat)
            self.actors[seat.pk] = Actor(seat.sheet, self.play, seat.pk, known_as, self.authority.controls(seat))
        return self.actors[seat.pk]

    @property
    def subject(self) -> Seat:
        """The character that the action is on."""
        assert self.seat
        return self.seat

    def may_type(self, whose: int | None) -> bool:
        """A player's real dice cover only their own characters' rolls."""
        return whose is None or self.viewer.controls(self.viewer.roster.seats[whose])

    def draft(self, record: Record) -> Draft:
        key = (record.KIND, record.pk)
        if key not in self.drafts:
            document = record.document()
            self.drafts[key] = Draft(record, document, document)
        return self.drafts[key]

    def after(self, record: Record) -> Document | None:
        """The document that the action has drafted for a record, if it has."""
        draft = self.drafts.get((record.KIND, record.pk))
        return draft.after if draft else None

    def set(self, record: Record, /, **values: Any) -> None:
        self.draft(record).after = self.draft(record).after | values

    def rehearse(self, run: Callable[["ActionContext"], None]) -> None:
        """Dry-run up to the first die. A rule raises any refusal, and states its chance, before it rolls."""
        self.play.dice = TypedDice(self.play.dice.chance, faces=[])
        with suppress(NeedsDie):
            run(self)

    def those_who_can(
        self, actors: list[Actor], applies: Callable[[Sheet, World], bool], run: Callable[["ActionContext"], None]
    ) -> list[Actor]:
        """Dry-run the action for each actor, and drop those for whom it is refused. Raises if that is all of them."""
        excuses = {}
        for actor in actors:
            try:
                if not applies(actor.sheet, actor.world):
                    raise Refusal("This does not apply to them.")
                ActionContext(self.viewer, self.viewer.roster.seats[actor.id], self.play.dice).rehearse(run)
            except Refusal as refusal:
                excuses[actor.id] = f"{actor.sheet.name}: {refusal}"
        if len(excuses) == len(actors):
            raise Refusal(excuses[actors[0].id], "characters")
        for seat_id, excuse in excuses.items():
            del self.actors[seat_id]
            self.play.steps.append(Step("table.sits_out", {"why": excuse}, None, "keeper"))
        return [actor for actor in actors if actor.id not in excuses]

    @property
    def secrecy(self) -> dict[str, bool]:
        """The `secret` and `private` inputs to store in a request, so that its answer has this event's audience."""
        return {"secret": self.audience == Event.Audience.SECRET, "private": self.audience == Event.Audience.PRIVATE}

    def require_unhit(self, actor: Actor) -> None:
        """A character who has a hit waiting for a defence can do nothing else (C16)."""
        if self.viewer.roster.is_hit(actor.id):
            raise Refusal("A hit is waiting for this character's defence. Answer that first.")

    def close(self, request: Request) -> None:
        self.answers = request
        self.set(request, open=False)

    def file(self, seat: Seat, action: str, inputs: dict[str, Any], label: str = "", *, for_keeper: bool) -> None:
        self.requests.append(Request(seat=seat, action=action, inputs=inputs, label=label, for_keeper=for_keeper))

    def open_requests(self) -> None:
        """Create each request closed and have the event open it, so that undoing the event closes it again."""
        for request in self.requests:
            request.campaign, request.seq = self.campaign, self.campaign.seq + 1
        for request in Request.objects.bulk_create(self.requests):
            self.set(request, open=True)

    def changes(self) -> Iterator[Change]:
        for seat_id, actor in self.actors.items():
            seat = self.viewer.roster.seats[seat_id]
            if actor.sheet is not seat.sheet:
                self.set(seat, **actor.sheet.document())
        if self.play.fight is not self.campaign.fight:
            self.set(self.campaign, fight=msgspec.to_builtins(self.play.fight))
        for draft in self.drafts.values():
            yield from draft.changes()
        yield from self.saved_early

    def sheet_of(self, seat: Seat) -> Sheet:
        """As it has been drafted."""
        return msgspec.convert(after, Sheet) if (after := self.after(seat)) else seat.sheet

    def rewrite_every_sheet(self, rewritten: Callable[[int, Sheet], Sheet]) -> None:
        """Those that the action has not read are saved as it goes, so that hundreds are never in memory together."""
        for seats in self.viewer.roster.everyone_in_turn():
            for seat in seats:
                was = self.sheet_of(seat)
                if (sheet := rewritten(seat.pk, was)) != was:
                    self.set(seat, **sheet.document())
            unread = [seat for seat in seats if seat.pk not in self.viewer.roster.seats and self.after(seat)]
            drafts = [self.drafts.pop((Seat.KIND, seat.pk)) for seat in unread]
            self.saved_early += [change for draft in drafts for change in draft.changes()]
            self._write(drafts)

    def write(self) -> None:
        """Saves the drafts."""
        self._write(self.drafts.values())

    def _write(self, drafts: Collection[Draft]) -> None:
        seats, entries = [], []
        for draft in drafts:
            if isinstance(draft.record, Seat):
                seats.append((draft.record, draft.after))
            elif isinstance(draft.record, JournalEntry):
                entries.append((draft.record, draft.after))
            else:
                draft.record.save(update_fields=draft.record.assign(draft.after))
        Seat.write_all(seats)
        JournalEntry.write_all(entries)
        written = [(draft.record, draft.before, draft.after) for draft in drafts]
        link_index.follow(self.viewer, written, self.links, undoing=bool(self.revised))
