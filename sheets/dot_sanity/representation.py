"""The dot sanity track's JSON."""

from msgspec.structs import asdict

from rules.core.sheet import Sheet
from rules.dot_sanity import track
from sheets.fields import Json
from sheets.representation import listed


def dot_sanity_json(sheet: Sheet) -> Json:
    mind, rows = sheet.dot_sanity, sheet.derangements
    derangements = [
        {
            "id": key,
            "name": row.name,
            "dots": row.dots,
            "severity": track.SEVERITIES[row.dots],
            "breadth": track.BREADTHS[row.dots],
            "difficulty": track.difficulty(row),
            "linked_to": [it.name for other, it in rows.items() if other in row.linked_to or key in it.linked_to],
        }
        for key, row in rows.items()
    ]
    return {
        "permanent": mind.permanent,
        "temporary": mind.temporary,
        "max_temporary": track.max_temporary(sheet),
        "humanity": mind.humanity,
        "foul": mind.foul,
        "willpower": asdict(mind.willpower),
        "lores": listed(sheet.lores),
        "derangements": derangements,
        "dots_owed": len(mind.owed),
        "out_of_play": mind.permanent == 0,
    }
