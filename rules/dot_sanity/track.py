"""The sanity track: its limits, and what happens when it or Humanity runs out."""

from msgspec.structs import replace

from rules.core.play import Actor
from rules.core.sheet import Sheet, new_id, plain
from rules.core.vitals import Vital
from rules.dot_sanity.results import Refill
from rules.storyteller.dots import Derangement, lore_subject

FULL = 10
WORST = 5
SEVERITIES = {1: "A minor habit", 2: "Noticeable", 3: "A serious problem", 4: "On the edge", 5: "Far gone"}
BREADTHS = {
    1: "Only the thing itself sets it off, when it is there in front of you.",
    2: "A picture of it sets it off, or talk of it, or a good reason to think that it is near.",
    3: "Anything that looks, sounds or feels vaguely like it sets it off.",
    4: "Anyone or anything that might be hiding it sets it off. You plan your days around it.",
    5: "Everything that shares a feature with it sets it off, and every place where it might ever have been.",
}


def max_temporary(sheet: Sheet) -> int:
    """The most T.S.: 10 minus all Lore dots (but at least 1), and never more than P.S. (W2)."""
    permanent = sheet.dot_sanity.permanent
    return min(permanent, max(1, FULL - sum(lore.dots for lore in sheet.lores.values())))


def difficulty(derangement: Derangement) -> int:
    """To resist it or to cure it."""
    return 5 + derangement.dots


def within_limits(sheet: Sheet) -> Sheet:
    """Clamp T.S., Humanity and Willpower to their limits. This never causes a break (W2, W8, W9)."""
    mind = sheet.dot_sanity
    temporary = max(min(1, mind.permanent), min(mind.temporary, max_temporary(sheet)))
    humanity = min(max(mind.humanity, 0 if mind.foul else 1), mind.permanent)
    will = replace(mind.willpower, temporary=min(mind.willpower.temporary, mind.willpower.permanent))
    return replace(sheet, dot_sanity=replace(mind, willpower=will, temporary=temporary, humanity=humanity))


def lore_id(sheet: Sheet, name: str) -> str | None:
    wanted = plain(lore_subject(name))
    return next((key for key, row in sheet.lores.items() if plain(lore_subject(row.name)) == wanted), None)


def derangement_id(sheet: Sheet, name: str) -> str | None:
    return next((key for key, row in sheet.derangements.items() if plain(row.name) == plain(name)), None)


def gain_dot(actor: Actor, name: str = "", *, linked_to: str = "") -> None:
    """Add a derangement dot. With no name, or if that derangement is full, it is owed until placed (W7)."""
    sheet = actor.sheet
    key = derangement_id(sheet, name) or new_id(name, sheet.derangements)
    row = sheet.derangements.get(key, Derangement(name, 0))
    if not name or row.dots == WORST:
        actor.change_dots(owed=(*sheet.dot_sanity.owed, key if name else ""))
        return actor.say("dots.sixth" if name else "dots.owed", name=row.name)
    links = (*row.linked_to, linked_to) if linked_to and linked_to not in row.linked_to else row.linked_to
    actor.change(derangements=sheet.derangements | {key: Derangement(row.name, row.dots + 1, links)})
    actor.say("dots.deranged", name=row.name, dots=row.dots + 1, severity=SEVERITIES[row.dots + 1].lower())
    if linked_to in sheet.derangements:
        actor.say("dots.linked", name=row.name, other=sheet.derangements[linked_to].name)


def _lose_permanent(actor: Actor, derangement: str) -> None:
    before = actor.sheet.dot_sanity.permanent
    actor.change_dots(permanent=before - 1)
    actor.sheet = within_limits(actor.sheet)
    actor.say("dots.permanent_lost", before=before, after=before - 1)
    gain_dot(actor, derangement)
    if before == 1:
        actor.say("dots.gone")


def lose_temporary(actor: Actor, amount: int, derangement: str = "") -> bool:
    """Returns whether T.S. reached 0, which costs 1 P.S. and refills T.S. Any excess loss is dropped (W1)."""
    before = actor.sheet.dot_sanity.temporary
    actor.say("dots.lost", lost=amount, before=before, after=max(0, before - amount))
    if amount < before:
        actor.change_dots(temporary=before - amount)
        return False
    _lose_permanent(actor, derangement)
    actor.change_dots(temporary=max_temporary(actor.sheet))
    if actor.sheet.dot_sanity.temporary:
        actor.say("dots.refilled", temporary=actor.sheet.dot_sanity.temporary)
        actor.report(Refill(refilled=actor.sheet.dot_sanity.temporary))
    return True


def regain_temporary(actor: Actor, amount: int) -> int:
    before = actor.sheet.dot_sanity.temporary
    after = min(before + amount, max_temporary(actor.sheet))
    actor.change_dots(temporary=after)
    actor.say("dots.regained", regained=after - before, before=before, after=after)
    return after - before


def lose_humanity(actor: Actor, *, amount: int = 1, derangement: str = "") -> None:
    """A mortal who reaches Humanity 0 returns to 1, and loses 1 P.S. instead (W8)."""
    mind = actor.sheet.dot_sanity
    after = max(0, mind.humanity - amount)
    actor.change_dots(humanity=after)
    actor.say("edit.changed", label="Humanity", before=mind.humanity, after=after)
    if not after and not mind.foul and mind.permanent:
        if mind.permanent > 1:  # with the last P.S. gone, it stays at 0
            actor.change_dots(humanity=1)
            actor.say("dots.rebound")
        _lose_permanent(actor, derangement)


def vitals(sheet: Sheet) -> dict[str, Vital]:
    dots, will = sheet.dot_sanity, sheet.dot_sanity.willpower
    return {
        "ts": Vital("dot_sanity/temporary", dots.temporary, min(1, dots.permanent), max_temporary(sheet)),
        "willpower": Vital("dot_sanity/willpower/temporary", will.temporary, 0, will.permanent),
    }
