"""The seven health levels."""

from rules.storyteller.dots import Damage

LEVELS = {"Bruised": 0, "Hurt": 1, "Injured": 1, "Wounded": 2, "Mauled": 2, "Crippled": 5, "Incapacitated": None}
KINDS = ("aggravated", "lethal", "bashing")  # the worst fills the first boxes
NEXT = {"empty": "bashing", "bashing": "lethal", "lethal": "aggravated", "aggravated": "empty"}  # at a tap


def boxes(damage: Damage) -> list[str]:
    return [kind for kind in KINDS for _ in range(getattr(damage, kind))]


def level(damage: Damage) -> str:
    return ["Unhurt", *LEVELS][len(boxes(damage))]


def penalty(damage: Damage) -> int | None:
    """Dice lost from a pool. None: incapacitated."""
    return LEVELS.get(level(damage), 0)


def _counted(marks: list[str]) -> Damage:
    return Damage(**{kind: marks.count(kind) for kind in KINDS})


def hurt(damage: Damage, kind: str, levels: int) -> Damage:
    """Add damage. Past seven levels the lightest marks drop off, and each turns a bashing one lethal (W13)."""
    marks = sorted(boxes(damage) + [kind] * levels, key=KINDS.index)
    kept, spilled = marks[: len(LEVELS)], len(marks[len(LEVELS) :])
    for index, mark in enumerate(kept):
        if mark == "bashing" and spilled:
            kept[index], spilled = "lethal", spilled - 1
    return _counted(kept)


def cycled(damage: Damage, mark: str) -> Damage:
    """Change one box that shows `mark` to the next mark in `NEXT`."""
    marks = boxes(damage)
    if mark not in marks and (mark != "empty" or len(marks) == len(LEVELS)):
        return damage
    return _counted([*boxes(healed(damage, mark)), NEXT[mark]])


def tapped(damage: Damage, level: int, mark: str) -> Damage:
    """Change box number `level` (from 1) from `mark` to the next mark. Does nothing if it no longer shows `mark`.

    The worst marks come first, so lighter boxes above it change with it, and emptying it empties those below.
    """
    marks = [*boxes(damage), *["empty"] * len(LEVELS)]
    if marks[level - 1] != mark:
        return damage
    if NEXT[mark] == "empty":
        return _counted(marks[: level - 1])
    order = [*KINDS, "empty"]
    return _counted([min(each, NEXT[mark], key=order.index) for each in marks[:level]] + marks[level:])


def healed(damage: Damage, kind: str) -> Damage:
    """Less one level of that kind, if it has any."""
    marks = boxes(damage)
    if kind in marks:
        marks.remove(kind)
    return _counted(marks)
