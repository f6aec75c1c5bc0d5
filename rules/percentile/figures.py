"""The figures that follow from the characteristics."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.clock import DAY
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.sanity.mind import Mind
from rules.percentile.skills.values import braincase

LOWEST_HP = -999
NAMED_ROLLS = {"Idea": "int", "Know": "edu", "Luck": "pow"}
DAMAGE_BONUS = {12: "-1D6", 16: "-1D4", 24: "0", 32: "+1D4", 40: "+1D6"}  # by STR+SIZ, up to


def characteristic(sheet: Sheet, name: str) -> int | None:
    """The effective value: a braincase caps INT, EDU and DEX at a fifth of the Braincase skill (S4)."""
    stored = sheet.characteristics.get(name)
    if stored is not None and sheet.braincased and name in ("int", "edu", "dex"):
        return min(stored, braincase(sheet) // 5)
    return stored


def named_roll(sheet: Sheet, name: str) -> int | None:
    base = characteristic(sheet, NAMED_ROLLS[name])
    if base is None:
        return None
    return 5 * base if name == "Luck" else min(99, 5 * base)


def max_hp(sheet: Sheet) -> int:
    """The mean of CON and SIZ, rounded up. A being with only one of them has that one."""
    body = [sheet.characteristics[name] for name in ("con", "siz") if name in sheet.characteristics]
    return max(0, sheet.extra_hp + (-(-sum(body) // len(body)) if body else 0))


def max_mp(sheet: Sheet) -> int:
    return sheet.characteristics.get("pow", 0)


def current_mp(sheet: Sheet, world: World) -> int:
    """Spent points come back evenly, a whole pool in a day."""
    if sheet.mp_since is None:
        return sheet.mp
    most = max_mp(sheet)
    return max(sheet.mp, min(most, sheet.mp + (world.now - sheet.mp_since) * most // DAY))


def with_mp(sheet: Sheet, mp: int, world: World) -> Sheet:
    return replace(sheet, mp=mp, mp_since=world.now if mp < max_mp(sheet) else None)


def with_characteristics(old: Sheet, changed: Mapping[str, int | None], world: World) -> Sheet:
    """Wounds and spent magic points are kept, and the SAN score follows POW. None takes a characteristic away."""
    present = {key: figure for key, figure in {**old.characteristics, **changed}.items() if figure is not None}
    sheet = replace(old, characteristics=present)
    sheet = replace(sheet, hp=max(LOWEST_HP, old.hp + max_hp(sheet) - max_hp(old)))
    power, old_power = max_mp(sheet), max_mp(old)
    if present.get("pow") == old.characteristics.get("pow"):
        return sheet
    sheet = replace(sheet, sanity=_mind_with_pow(old, present.get("pow")))
    return with_mp(sheet, max(0, current_mp(old, world) + power - old_power), world)


def _mind_with_pow(old: Sheet, power: int | None) -> Mind:
    """Move the SAN score with POW. A blank POW leaves it alone, since users clear the field before retyping it."""
    mind = old.sanity
    before = old.characteristics.get("pow", mind.last_pow)
    if power is None:
        return replace(mind, last_pow=before)
    score = mind.score + min(99, 5 * power) - min(99, 5 * before)
    return replace(mind, score=max(0, min(99, score)), last_pow=0)


def rebuilt(old: Sheet, changed: Mapping[str, int | None], world: World) -> Sheet:
    """Like `with_characteristics`, but current SAN also follows the score if play has not changed it yet."""
    sheet, mind = with_characteristics(old, changed, world), old.sanity
    if mind.current != mind.score or mind.losses or mind.bout:
        return sheet
    return replace(sheet, sanity=replace(sheet.sanity, current=sheet.sanity.score))


def damage_bonus(sheet: Sheet) -> str | None:
    if not {"str", "siz"} <= sheet.characteristics.keys():
        return None
    bulk = sheet.characteristics["str"] + sheet.characteristics["siz"]
    return next((bonus for top, bonus in DAMAGE_BONUS.items() if bulk <= top), f"+{2 + (bulk - 41) // 16}D6")


def by_name(sheet: Sheet, name: str) -> int | str | None:
    """For a formula. `name` is in lower case."""
    if name in ("db", "damage bonus"):
        return damage_bonus(sheet) or 0
    if name.title() in NAMED_ROLLS:
        return named_roll(sheet, name.title())
    return sheet.move if name == "move" else characteristic(sheet, name)


def action_order(sheet: Sheet, *, dex_rule: bool = True) -> list[int]:
    """By the DEX rule, DEX 21 acts at 21, 11 and 1."""
    times = list(range(characteristic(sheet, "dex") or 0, 0, -10))
    return times if dex_rule else times[:1]
