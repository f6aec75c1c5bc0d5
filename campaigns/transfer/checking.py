"""An export's records, each checked as it is read. None of this happens under the lock."""

import gc
from collections.abc import Iterator
from io import BytesIO
from typing import TypeVar

import msgspec

from campaigns.log.details import EventDetails
from campaigns.transfer import shapes
from campaigns.transfer.scanning import Outline
from rules.core.refusal import Refusal
from rules.core.sentences import sentence
from rules.core.world import World
from sheets.formats import own
from sheets.pictures import as_stored
from sheets.registry import sheet_type

T = TypeVar("T")
MOST_MEMBERS = 2000  # every page of a campaign reads them all
BATCH, BATCH_BYTES = 100, 2**18  # what is written in one step

Batches = Iterator[list[T]]


class CheckedExport:
    def __init__(self, outline: Outline) -> None:
        heading = own.converted(bytes(outline.head), own.Heading)
        own.require_known(heading.format)
        if heading.type != "endtimes-campaign":
            raise Refusal(
                "This export holds characters, and no campaign. Characters come in under Files, in a campaign."
            )
        if outline.counts["members"] > MOST_MEMBERS:
            raise Refusal(f"An export holds at most {MOST_MEMBERS:,} members.")
        self.outline = outline
        self.head = own.converted(bytes(outline.head), shapes.CampaignExport)  # its long lists are empty
        self.world = own.world_of(self.head)
        # The stash's rows will go onto sheets, so they are checked on one.
        bearer = msgspec.to_builtins(self.world.ruleset.new_sheet("Stash", self.world))
        own.checked(bearer | msgspec.to_builtins(self.head.stash), self.world, "$.stash")

    def _batches(self, key: str, kind: type[T]) -> Batches[tuple[str, T]]:
        """Batches of (JSON path, record). The path is for error messages."""
        batch, size = [], 0
        for index, (_, record) in enumerate(self.outline.records(key)):
            batch.append((where := f"$.{key}[{index}]", own.converted(record, kind, where)))
            size += len(record)
            if len(batch) == BATCH or size >= BATCH_BYTES:
                yield batch
                batch, size = [], 0
                if key in ("characters", "journal"):
                    gc.collect()  # their rows are large, and form cycles
        if batch:
            yield batch

    def listed(self, key: str, kind: type[T]) -> Batches[T]:
        """Batches of records that need no validation beyond their type."""
        return ([record for _, record in batch] for batch in self._batches(key, kind))

    def pictures(self) -> Iterator[tuple[int, bytes]]:
        """Each picture's id in the file, and its content re-encoded for storage."""
        for key, record in self.outline.records("pictures"):
            [theirs] = own.converted({key: None}, dict[int, None], "$.pictures")
            yield theirs, as_stored(BytesIO(own.converted(record, bytes, f"$.pictures.{theirs}")))

    def characters(self) -> Batches[shapes.Seated]:
        """Batches of characters, each with its sheet validated and converted to a `Sheet`."""
        for batch in self._batches("characters", shapes.Seated):
            for where, each in batch:
                if not each.whole and isinstance(each.sheet, dict):
                    each.sheet = sheet_type(self.world).from_a_glimpse(each.sheet)
                each.sheet = own.checked(each.sheet, self.world, f"{where}.sheet")
            yield [each for _, each in batch]

    def sessions(self) -> Batches[shapes.Session]:
        numbers = set()
        for batch in self.listed("sessions", shapes.Session):
            for each in batch:
                if each.number in numbers:
                    raise Refusal(f"The export is damaged: it holds game session {each.number} twice.")
                numbers.add(each.number)
            yield batch

    def events(self) -> Batches[shapes.Logged]:
        latest = 0
        for batch in self._batches("events", shapes.Logged):
            for where, logged in batch:
                if not latest < logged.seq <= self.head.seq:
                    raise Refusal(f"The export is damaged: `{where}` is out of order.")
                _require_readable(logged.story, self.world, where)
                if logged.seq == self.head.paused and "stopped" not in logged.story.result:
                    raise Refusal(f"The export is damaged: `{where}` is paused, but has nowhere to go on to.")
                latest = logged.seq
            yield [logged for _, logged in batch]


def _require_readable(details: EventDetails, world: World, where: str) -> None:
    own.converted(details.result, shapes.Figures, f"{where}.story")
    if (rest := details.result.get("stopped")) is not None:
        own.converted(rest, shapes.StoppedDowntime if "weeks" in rest else shapes.StoppedJump, f"{where}.story")
    if {step.whose for step in details.steps} - {None, *(part.id for part in details.parts)}:
        raise Refusal(f"The export is damaged: `{where}` has a step about someone who is not in it.")
    try:
        for step in details.steps:
            sentence(step, world)
    except (LookupError, ValueError, TypeError):
        raise Refusal(f"The export is damaged: `{where}` has a step that cannot be read.") from None
