"""The roster and the log as CSV, made from what the viewer would see as JSON."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any

from msgspec.structs import asdict

from campaigns.log import log_reading
from campaigns.models import Seat
from campaigns.progress import Progress
from campaigns.visibility.viewer import Viewer
from rules.core.documents import value_at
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


def roster(viewer: Viewer) -> Iterator[bytes]:
    world = viewer.campaign.world
    columns = EVERYONE | dict(sheet_type(world).csv_columns) | (dot_sheets.CSV_COLUMNS if world.dots else {})
    seats = Seat.objects.filter(viewer.seen).select_related("character").order_by("-kind", "pk")
    # A character's whole JSON takes twice as long, and these columns need only its vitals and a few plain fields.
    known = (asdict(viewer.sheet(seat)) | viewer.character(seat, brief=True) for seat in seats.iterator(20))
    rows = ([value_at(seen, path) for path in columns.values()] for seen in known)
    yield _written([columns, *rows], first=True)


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
