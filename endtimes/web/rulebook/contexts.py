"""What the rulebook's page is drawn from, and its tables and saved rolls where other pages offer them."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from itertools import chain

from django.http import QueryDict

from campaigns.models import Seat
from campaigns.rulebook.serializers import RulebookSerializer
from campaigns.rulebook.wording import NOUNS
from campaigns.visibility import rulebook
from campaigns.visibility.viewer import Viewer
from endtimes.web.display import Choice, Context, dotted
from endtimes.web.reversing import url
from rules.core import random_tables, readings
from rules.core.formulas import Formula
from rules.core.rulebook import FIGURES, Row, preset


@dataclass(frozen=True)
class Part:
    title: str
    about: str  # for keepers
    summary: Callable[[Row], str] = lambda row: ""
    brief: bool = False  # its rows are short, so two fit across a phone


def _skill(row: Row) -> str:
    others = (f"{key} {row[key]}" for key in ("marginal", "offline", "illegal") if row[key] is not None)
    return dotted(str(row["default"]), *others)


def _weapon(row: Row) -> str:
    damage = row["damage"] + {"none": "", "half": "+½DB", "full": "+DB"}[row.get("bonus", "none")]
    return dotted(
        row["skill"],
        damage,
        row.get("range") and f"{row['range']} yards",
        row.get("shots", "1") != "1" and f"{row['shots']} a round",
        row["holds"] and f"holds {row['holds']}",
        row.get("automatic") and "bursts",
        row.get("malfunction", 100) < 100 and f"jams from {row['malfunction']}",
    )


def _spell(row: Row) -> str:
    return dotted(*(f"{row[key]} {key.upper()}" for key in ("mp", "pow", "san") if row[key] != "0")) or "No cost"


def _tome(row: Row) -> str:
    weeks = f"{row['weeks']} week{'s' * (row['weeks'] != 1)}"
    return dotted(row["language"], weeks, f"SAN {row['loss']}", f"Mythos +{row['mythos']}", ", ".join(row["spells"]))


PARTS = {
    "skills": Part("Skills", "Every person has these. A change never takes points from a sheet.", _skill, brief=True),
    "occupations": Part("Occupations", "Offered when a character is made.", lambda row: ", ".join(row["skills"])),
    "abilities": Part("Abilities", "Every sheet has these.", lambda row: row["group"].title(), brief=True),
    "backgrounds": Part("Backgrounds", "Suggested when a character takes one.", brief=True),
    "traits": Part("Traits", "Every sheet starts with these.", lambda row: f"Starts at {row['dots']}", brief=True),
    "pools": Part("Pools", "Every sheet starts with these.", lambda row: f"Holds {row['max']}", brief=True),
    "weapons": Part("Weapons", "A sheet needs only the name. Weapons already on sheets stay as they are.", _weapon),
    "spells": Part("Spells", "Players see only those that they have met.", _spell),
    "tomes": Part("Tomes", "Players see only those that they have met.", _tome),
    "tables": Part("Tables", "Only keepers see these, and what they roll.", lambda row: f"D{len(row['rows'])}"),
    "rolls": Part("Saved rolls", "One tap from the keeper's table, and from Find.", lambda row: row["formula"], True),
    "thresholds": Part("Thresholds", "They hold from the next roll on."),
    "prices": Part("Prices", "In experience. A dot costs the present rating times its price."),
}


def _card(part: str, id: str, row: Row, usual: dict[str, Row], unused: Container[str]) -> Context:
    return {
        "id": id,
        "name": row["name"],
        "summary": PARTS[part].summary({key: value for key, value in row.items() if key not in unused}),
        "text": row.get("about") or row.get("notes"),
        "mark": "added" if id not in usual else "changed" if row != usual[id] else "",
        "results": random_tables.with_faces(row.get("rows", ())),
    }


def _readers(viewer: Viewer) -> dict[str, list[str]]:
    """By a tome's id: who has read it, and who carries it or has begun it."""
    book, found = viewer.campaign.world.rulebook, defaultdict(list)
    for seat in chain.from_iterable(viewer.roster.everyone_in_turn()):
        for id in [] if seat.deleted else readings.met(seat.sheet, book):
            if readings.reading_id(seat.sheet, book, id):
                found[id].append(f"Read by {seat}")
            else:
                begun = id in seat.sheet.weeks_studied
                found[id].append(
                    f"{seat}: {readings.standing(seat.sheet, book, id)}" if begun else f"Carried by {seat}"
                )
    return dict(found)


def page(viewer: Viewer, subject: int, query: QueryDict) -> Context:
    world, seen = viewer.campaign.world, rulebook.contents(viewer)
    parts = [part for part in world.ruleset.rulebook_parts if viewer.is_keeper or seen[part]]
    part = next((part for part in parts if part == query.get("list")), parts[0] if parts else "tables")
    rows, usual = seen[part], preset(world.rulebook.preset).contents[part]
    context = {
        "regions": ["lists"],
        "parts_of_book": {key: PARTS[key] for key in parts},
        "key": part,
        "part": PARTS[part],
    }
    if part in FIGURES:
        fields = RulebookSerializer().fields[part].fields  # type: ignore[attr-defined]
        return context | {"figures": [(fields[name].label, value, usual[name]) for name, value in rows.items()]}
    names = {row["name"] for row in rows.values()}
    readers = _readers(viewer) if part == "tomes" and viewer.is_keeper else {}
    return context | {
        "noun": NOUNS[part],
        "readers": readers,
        "rows": [_card(part, id, row, usual, world.ruleset.rulebook_rules.unused) for id, row in rows.items()],
        "removed": [row["name"] for id, row in usual.items() if id not in rows and row["name"] not in names],
    }


def table_rolls(viewer: Viewer) -> Iterator[Choice]:
    """For keepers: the tables, and the saved rolls that need no character."""
    book, campaign = viewer.campaign.world.rulebook, viewer.campaign.pk
    for table in book.tables.values() if viewer.is_keeper else ():
        address = url("table-act", campaign, "roll-table")
        yield Choice(f"{table.name} (table)", "post", address, {"table": table.name})
    yield from _saved_rolls(viewer, url("table-act", campaign, "roll"), "", with_figures=False)


def own_rolls(viewer: Viewer, seat: Seat) -> Iterator[Choice]:
    """For keepers: the saved rolls that name a character's figures, as that character's."""
    return _saved_rolls(viewer, url("act", seat.pk, "roll"), f"{seat} · ", with_figures=True)


def _saved_rolls(viewer: Viewer, address: str, prefix: str, *, with_figures: bool) -> Iterator[Choice]:
    for roll in viewer.campaign.world.rulebook.rolls.values() if viewer.is_keeper else ():
        if bool(Formula.parse(roll.formula, figures=True).figures) == with_figures:
            values = {"formula": roll.formula, "label": roll.name}
            yield Choice(f"{prefix}{roll.name} ({roll.formula})", "post", address, values)


def at_hand(viewer: Viewer) -> Context:
    """For the keeper's table."""
    own = [choice for seat in viewer.roster.party for choice in own_rolls(viewer, seat)]
    return {"table_rolls": list(table_rolls(viewer)), "own_rolls": own}
