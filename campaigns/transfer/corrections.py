"""What someone puts right in the preview of an import."""

from copy import deepcopy
from dataclasses import dataclass, field, replace

from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS
from rules.core.world import World
from sheets.formats.conversion import convert, edited
from sheets.formats.reading import Imported
from sheets.formats.record import Record
from sheets.rows import Patch

POINTS = {"hp": "hp", "mp": "mp", "san": "sanity"}  # each with the part of a sheet that holds it
FIGURES = (*CHARACTERISTICS, *POINTS, "move", "armour")


@dataclass
class Correction:
    name: str = ""
    edition: int | None = None
    figures: dict[str, int] = field(default_factory=dict)  # on our scale, as the preview shows them
    leave_out: bool = False


def corrected(imported: Imported, correction: Correction, world: World) -> Imported:
    if unknown := correction.figures.keys() - set(imported.sheet.attributes or FIGURES):
        raise Refusal(f"There is no figure called “{min(unknown)[:40]}”.")
    if imported.record:  # converted again, since other figures follow from these
        return convert(_record(deepcopy(imported.record), correction), world)
    patch: Patch = {"name": correction.name}
    for key, figure in correction.figures.items():
        if key in imported.sheet.attributes or key in CHARACTERISTICS:
            patch.setdefault("characteristics" if key in CHARACTERISTICS else "attributes", {})[key] = figure
        else:
            patch |= {POINTS[key]: {"current": figure}} if key in POINTS else {key: figure}
    doubts = [
        doubt for doubt in imported.doubts if doubt.about not in (*correction.figures, correction.name and "name")
    ]
    return replace(imported, sheet=edited(imported.sheet, patch, world), doubts=doubts)


def _record(record: Record, correction: Correction) -> Record:
    record.name = correction.name or record.name
    if correction.edition:
        record.edition = correction.edition
        record.doubts = [doubt for doubt in record.doubts if doubt.about != "edition"]
    for key, figure in correction.figures.items():
        if key == "hp" and record.figures.get("hp") == record.figures.get("max_hp"):  # it was not wounded
            record.figures["max_hp"] = figure
        if key in CHARACTERISTICS and record.edition == 7:
            figure = figure + 72 if key == "edu" and figure > 18 else figure * 5
        record.figures[key] = figure
    return record
