"""Which of the rulebook's tomes and spells a character has met, and how far they have come with each.

A sheet remembers a tome by its id in the rulebook. That row is `made_once` in the `UndoRules`, so no redo or
correction can leave two first readings in force.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core import clock
from rules.core.rulebook import Rulebook
from rules.core.sheet import Gear, Reading, Sheet, plain


def spell_id(sheet: Sheet, name: str) -> str | None:
    return next((id for id, spell in sheet.spells.items() if plain(spell.name) == plain(name)), None)


def spells_known(sheet: Sheet, book: Rulebook) -> set[str]:
    """By `plain` name. A learned spell has the rulebook's id, so it is still known once either has been renamed."""
    listed = book.contents["spells"]
    learned = {id: spell.name for id, spell in sheet.spells.items() if not spell.written_in}
    return {*map(plain, learned.values()), *(plain(listed[id]["name"]) for id in learned if id in listed)}


def knows(sheet: Sheet, book: Rulebook, name: str) -> bool:
    return plain(name) in spells_known(sheet, book)


def reading_id(sheet: Sheet, book: Rulebook, tome_id: str) -> str | None:
    """A tome that was removed and listed again may have a new id, so its name counts too."""
    if tome_id in sheet.tomes_read:
        return tome_id
    name, listed = book.tome(tome_id).name, book.contents["tomes"]
    return next((id for id, it in sheet.tomes_read.items() if id not in listed and it.is_of(name)), None)


def following(sheet: Sheet, before: Rulebook, after: Rulebook) -> dict[str, Reading]:
    """The readings once the rulebook has changed. One whose id has left the list needs the tome's latest name."""
    read, listed = dict(sheet.tomes_read), after.contents["tomes"]
    for tome_id, row in before.contents["tomes"].items():
        id, name = reading_id(sheet, before, tome_id), (listed.get(tome_id) or row)["name"]
        if id and id not in listed and not read[id].is_of(name):
            read[id] = replace(read[id], later_names=(*read[id].later_names, name))
    return read


def carried(gear: Iterable[Gear], book: Rulebook) -> set[str]:
    """The ids of the tomes among some gear."""
    return {id for thing in gear if not thing.written_in and (id := book.tome_ids.get(plain(thing.name)))}


def met(sheet: Sheet, book: Rulebook) -> list[str]:
    """The ids of the tomes that a character carries, has begun or has read."""
    at_hand = carried(sheet.gear.values(), book) | sheet.weeks_studied.keys()
    if not (at_hand or sheet.tomes_read):
        return []
    return [id for id in book.contents["tomes"] if id in at_hand or reading_id(sheet, book, id)]


def has_more_to_teach(sheet: Sheet, book: Rulebook, tome_id: str) -> bool:
    taught = set(map(plain, book.tome(tome_id).spells))
    return not (reading_id(sheet, book, tome_id) and taught <= spells_known(sheet, book))


def standing(sheet: Sheet, book: Rulebook, tome_id: str) -> str:
    """How far a character has come with a tome, in a few words."""
    weeks = clock.counted(book.tome(tome_id).weeks, "weeks")
    if done := sheet.weeks_studied.get(tome_id):
        return f"{done} of {weeks}"
    return "read" if reading_id(sheet, book, tome_id) else weeks


def begun(sheet: Sheet, book: Rulebook) -> str:
    """The name of the tome that a character is part of the way through, if any."""
    return next((book.tome(id).name for id in reversed(sheet.weeks_studied) if id in book.contents["tomes"]), "")
