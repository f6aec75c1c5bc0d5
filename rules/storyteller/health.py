"""The seven health levels."""

from rules.storyteller.dots import Damage

LEVELS = {"Bruised": 0, "Hurt": 1, "Injured": 1, "Wounded": 2, "Mauled": 2, "Crippled": 5, "Incapacitated": None}
KINDS = ("aggravated", "lethal", "bashing")  # the worst fills the first boxes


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
    """On a full track the lightest marks give way, and each level with no box turns a bashing one lethal (W13)."""
    marks = sorted(boxes(damage) + [kind] * levels, key=KINDS.index)
    kept, spilled = marks[: len(LEVELS)], len(marks[len(LEVELS) :])
    for index, mark in enumerate(kept):
        if mark == "bashing" and spilled:
            kept[index], spilled = "lethal", spilled - 1
    return _counted(kept)


def cycled(damage: Damage, mark: str) -> Damage:
    """A tap on a box: empty, bashing, lethal, aggravated, and empty again."""
    marks, order = boxes(damage), ["empty", *reversed(KINDS), "empty"]
    if mark not in marks and (mark != "empty" or len(marks) == len(LEVELS)):
        return damage
    if mark in marks:
        marks.remove(mark)
    return _counted([*marks, order[order.index(mark) + 1]])
