"""The roster and the log as CSV, made from what the viewer would see as JSON."""

import csv
from collections.abc import Collection, Iterable, Iterator
from io import StringIO
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast
from msgspec.structs import replace

from campaigns.log import log_reading
from campaigns.models import Seat
from campaigns.progress import Progress
from campaigns.visibility.viewer import Sight, Viewer
from rules.core.sheet import Sheet
from rules.core.world import World
from sheets.dot_sanity import sheet_type as dot_sheets
from sheets.registry import sheet_type
from sheets.representation import game_time
from sheets.sheet_type import Column

OUTLINE = {"Name": "name", "Kind": "kind", "Player": "player", "Status": "status", "Occupation": "occupation"}
LOG = ("Number", "Session", "Game time", "By", "Action", "Characters", "Dice", "Outcome", "Steps", "Audience", "Undone")
FORMULA_STARTS = frozenset("=+-@＝＋－＠")


def _harmless(text: str) -> str:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip()[:1] in FORMULA_STARTS or text[:1] in ("\t", "\r") else text


def _written(rows: Iterable[Iterable[Any]], *, first: bool = False) -> bytes:
    cells = ([_harmless(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text := StringIO()).writerows(cells)
    return text.getvalue().encode("utf-8-sig" if first else "utf-8")  # without the BOM, Excel misreads accents


def _figures(world: World) -> dict[str, Column]:
    age: dict[str, Column] = {"Age": lambda sheet, _: sheet.age}
    return age | dict(sheet_type(world).csv_columns) | (dot_sheets.CSV_COLUMNS if world.dots else {})


def _character(viewer: Viewer, seat: Seat, sheet: Sheet, figures: Collection[Column]) -> list[Any]:
    seen = viewer.outline(seat, replace(sheet, description=""))  # it is no column, and cutting its secrets is slow
    if viewer.sight(seat) < Sight.SHEET:
        return [*map(seen.get, OUTLINE.values()), *[None] * len(figures)]
    seen["occupation"], world = sheet.occupation, viewer.campaign.world
    return [*map(seen.get, OUTLINE.values()), *[figure(sheet, world) for figure in figures]]


def roster(viewer: Viewer) -> Iterator[bytes]:
    world = viewer.campaign.world
    figures, skimmed = _figures(world), sheet_type(world).skimmed
    seats = Seat.objects.filter(viewer.seen).annotate(stored=Cast("character__sheet", TextField())).order_by("pk")
    rows = [
        _character(viewer, seat, skimmed(seat.stored), figures.values())
        for kind in Seat.Kind  # to sort by kind, the database would copy every sheet
        for seat in seats.filter(kind=kind).iterator(20)
    ]
    yield _written([[*OUTLINE, *figures], *rows], first=True)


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
