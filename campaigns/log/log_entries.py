"""Who sees what of an event."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from campaigns import queries
from campaigns.engine import packing
from campaigns.log.details import EventDetails, Part
from campaigns.models import Change, Event, Seat
from campaigns.visibility import allow_lists
from campaigns.visibility.viewer import Viewer
from rules.core.dice import Roll
from rules.core.play import Step
from rules.core.results import Result, Whose, as_json
from rules.core.sentences import sentences
from rules.core.sheet import Sheet
from sheets.fields import Json
from sheets.representation import game_time

Audience = Event.Audience
UNSEEN = {*Sheet.__struct_fields__, *Seat.TRACKED} - allow_lists.CHANGES[Seat.KIND]  # of a character
KEEPERS_RESULTS = ("due", "stopped")  # players do not get these keys, even of an event that is open to them

# The steps that tell of harm or healing. A character feels these even in someone else's private action.
FELT = ("san.", "collapse.", "disorder.", "dots.", "therapy.", "injury.", "edit.changed")
SHOWN = ("quotation", "picture", "message")  # the parts of a result that an undo takes away from the players


@dataclass(frozen=True)
class Line:
    """A character in an entry. `id` is None for one whom the viewer may not know."""

    id: int | None
    name: str
    results: list[Result]
    replaced: bool

    @property
    def result(self) -> Json:
        return as_json(self.results)

    @property
    def grave(self) -> bool:
        return any(result.grave for result in self.results)

    def json(self) -> Json:
        return {"id": self.id, "name": self.name, "result": self.result, "replaced": self.replaced}


class LogEntry:
    """An event, as one viewer may know it."""

    def __init__(self, viewer: Viewer, event: Event) -> None:
        self.viewer, self.event, self.details = viewer, event, event.details
        viewer.roster.fetch(part.id for part in self.details.parts)
        self.seats = viewer.roster.seats
        self.own = {part.id for part in self.details.parts if viewer.controls(self.seats[part.id])}
        # Being the target of someone else's private action does not let a player see it.
        concerned = event.character_id in self.own if event.character_id else bool(self.own)
        # A former keeper gets no access to an event just because they made it while a keeper.
        self.by_this_player = event.member_id == viewer.member.pk and not self.details.by_keeper
        involved = concerned or self.by_this_player or viewer.member.pk in self.details.readers
        self.open = (
            viewer.is_keeper or event.audience == Audience.PUBLIC or (event.audience == Audience.PRIVATE and involved)
        )

    @property
    def visible(self) -> bool:
        return self.open or any(map(self._hears, self.details.steps))

    @property
    def lines(self) -> list[Line]:
        """A hidden character who rolled nothing goes unmentioned, unless the action is its own."""
        found = ((part, self._line(part)) for part in self.details.parts if self.open or part.id in self.own)
        return [line for part, line in found if line.id or line.results or part.id == self.event.character_id]

    def _line(self, part: Part) -> Line:
        seat = self.seats[part.id]
        replaced = self.open and self.event.replaced(part.id)
        if part.id in self.own:
            return Line(part.id, str(seat), part.results if self.open else [], replaced)
        nameless = part.hidden or seat.hidden
        whose: Whose = "hidden" if nameless else "npc" if seat.kind == Seat.Kind.NPC else "pc"
        seen = [shown for result in part.results if (shown := result.as_seen(whose))]
        return Line(None, "Someone", seen, replaced) if nameless else Line(part.id, str(seat), seen, replaced)

    @property
    def result(self) -> dict[str, Any]:
        if self.event.undone and not self.viewer.is_keeper and self.open:
            return {key: value for key, value in self.details.result.items() if key not in SHOWN}
        if self.viewer.is_keeper:
            return self.details.result
        whole = self.details.result if self.open else {}
        return {key: value for key, value in whole.items() if key not in KEEPERS_RESULTS}

    @property
    def is_free_roll(self) -> bool:
        return self.open and self.details.is_free_roll

    @property
    def by(self) -> str | None:
        return self.viewer.name_of(self.event.member_id)

    @property
    def title(self) -> str:
        """A secret action's name is part of the secret."""
        return self.event.title if self.open else "Something happens"

    @property
    def action(self) -> str:
        return self.event.action if self.open else "secret"

    @property
    def label(self) -> str:
        """What the keeper has told the players that it is for."""
        return next((step.args["label"] for step in self._heard if step.key == "request.label"), "")

    def cause(self, seat_id: int) -> str:
        heard = (step for step in self.details.steps if step.key == "san.cause" and self._hears(step))
        return next((step.args["cause"] for step in heard if step.whose == seat_id), "")

    def _hears(self, step: Step) -> bool:
        if self.viewer.is_keeper:
            return True
        if self.event.undone and step.key == "journal.shared" and not self.by_this_player:
            return False  # it has the title of an entry that is hidden again
        mine = step.whose in self.own
        felt = self.open or (self.event.audience == Audience.PRIVATE and step.key.startswith(FELT))
        return {"table": self.open, "player": mine and felt, "told": mine, "keeper": False}[step.hearer]

    @property
    def _heard(self) -> list[Step]:
        return [step for step in self.details.steps if self._hears(step)]

    @property
    def steps(self) -> list[str]:
        names = {part.id: self._line(part).name for part in self.details.parts}
        of_a_group = not self.event.character_id and sum(id in self.own for id in names) > 1
        return sentences(self._heard, names, self.viewer.campaign.world, of_a_group=of_a_group)

    @property
    def rolls(self) -> list[Roll]:
        """Of another character's dice, only the one that heads its result: the rest would give its figures away."""
        if not self.open:
            return []
        heading = {part.id: result.die for part in self.details.parts for result in part.results if result.die}
        seen = []
        for roll in self.details.rolls:
            if roll.whose is None or roll.whose in self.own:
                seen.append(roll)
            elif heading.get(roll.whose) == roll.value:
                seen.append(Roll(roll.sides, roll.value, "", None, roll.typed))
                del heading[roll.whose]
        return seen

    def _sees_change(self, change: Change) -> bool:
        if self.viewer.is_keeper:
            return True
        if not (self.open and allow_lists.is_listed(change.kind, change.path)):
            return False
        if change.path == "private_notes" and (not self.by_this_player or self.event.action == "claim"):
            return False  # they may be a former player's
        return change.kind != Seat.KIND or change.record in self.own

    def seen(self, changes: Iterable[Change]) -> list[Change]:
        return list(filter(self._sees_change, changes))

    def details_as_seen(self) -> EventDetails:
        """The details as this viewer may export them. The steps of a hidden character are attributed to nobody."""
        if self.viewer.is_keeper:
            return self.details
        parts = [Part(line.id, False, line.results) for line in self.lines if line.id]
        named = {part.id for part in parts}
        heard = [step if step.whose in named else replace(step, whose=None) for step in self._heard]
        return EventDetails(parts, self.rolls, heard, self.result, {}, [], self.details.corrects if self.open else None)

    def json(self, changes: Iterable[Change]) -> Json:
        event, lines = self.event, [line.json() for line in self.lines]
        result = dict(self.result)
        if event.character_id:
            for line in reversed(lines):  # the action's own character is first in `lines`, so its keys win
                result |= line["result"]
        if "dealt" in result:  # a viewer who may not see the damage after armour gets the damage dealt
            result.setdefault("damage", result["dealt"])
        return {
            "id": event.pk,
            "seq": event.seq,
            "action": self.action,
            "by": self.by,
            "audience": event.audience,
            "clock": game_time(event.clock),
            "session": event.session,
            "characters": lines,
            "rolls": [{"sides": r.sides, "value": r.value, "for": r.purpose, "typed": r.typed} for r in self.rolls],
            "result": result,
            "steps": self.steps,
            "changes": [
                {"record": c.kind, "id": c.record, "path": c.path, "before": c.before, "after": c.after}
                for c in self.seen(changes)
            ],
            "cites": event.cites_id if self.open else None,
            "corrects": self.details.corrects if self.open else None,
            "answers": event.answers_id if self.open else None,
            "undone": event.undone,
        }


def changes_of(events: Iterable[Event]) -> dict[int, list[Change]]:
    by_event = defaultdict(list)
    ids = [event.pk for event in events]
    for change in packing.unpack(queries.changes_by(*ids)) if ids else []:
        by_event[change.event_id].append(change)
    return by_event


def entries(viewer: Viewer, events: list[Event]) -> list[LogEntry]:
    viewer.roster.fetch(part.id for event in events for part in event.details.parts)
    return [entry for event in events if (entry := LogEntry(viewer, event)).visible]
