"""The roster and the log as CSV, made from what the viewer would see as JSON."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any

from msgspec.structs import asdict

from campaigns.log import log_reading
from campaigns.models import Seat
from campaigns.progress import Progress
from campaigns.visibility import listings
from campaigns.visibility.viewer import Viewer
from rules.core.documents import value_at
from rules.core.world import World
from sheets.dot_sanity import sheet_type as dot_sheets
from sheets.registry import sheet_type
from sheets.representation import game_time

EVERYONE = {
    "Name": "name",
    "Kind": "kind",
    "Player": "player",
    "Status": "status",
    "Occupation": "occupation",
    "Age": "age",
}
LOG = ("Number", "Session", "Game time", "By", "Action", "Characters", "Dice", "Outcome", "Steps", "Audience", "Undone")
FORMULA_STARTS = frozenset("=+-@＝＋－＠")


def _cell(value: Any) -> Any:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    risky = isinstance(value, str) and (value.lstrip()[:1] in FORMULA_STARTS or value[:1] in ("\t", "\r"))
    return f"'{value}" if risky else value


def _written(rows: Iterable[Iterable[Any]], *, first: bool = False) -> bytes:
    csv.writer(text := StringIO()).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig" if first else "utf-8")  # without the BOM, Excel misreads accents


def _columns(world: World) -> dict[str, str]:
    return EVERYONE | dict(sheet_type(world).csv_columns) | (dot_sheets.CSV_COLUMNS if world.dots else {})


def _character(viewer: Viewer, seat: Seat) -> bytes:
    # A character's whole JSON takes twice as long, and these columns need only its vitals and a few plain fields.
    seen = asdict(viewer.sheet(seat)) | viewer.character(seat, brief=True)
    return _written([[value_at(seen, path) for path in _columns(viewer.campaign.world).values()]])


def roster(viewer: Viewer) -> Iterator[bytes]:
    seats = Seat.objects.filter(viewer.seen).order_by("pk")
    kinds = (seats.filter(kind=kind) for kind in Seat.Kind)  # to sort by kind, the database would copy every sheet
    rows = (row for some in kinds for _, row in listings.written([viewer], some, _character))
    yield b"".join([_written([_columns(viewer.campaign.world)], first=True), *rows])


def log(viewer: Viewer, progress: Progress) -> Iterator[bytes]:
    yield _written([LOG], first=True)
    for entries in log_reading.batches(viewer):
        progress.report("Writing the log", entries[0].event.seq, viewer.campaign.seq)
        yield _written(
            (
                entry.event.seq,
                entry.event.session,
                game_time(entry.event.clock).replace("T", " "),
                entry.by,
                entry.title,
                ", ".join(line.name for line in entry.lines),
                ", ".join(f"D{roll.sides}: {roll.value}" for roll in entry.rolls),
                ", ".join(line.result["outcome"] for line in entry.lines if "outcome" in line.result),
                " ".join(entry.steps),
                entry.event.audience,
                "yes" if entry.event.undone else "",
            )
            for entry in entries
        )
