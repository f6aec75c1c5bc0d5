"""Gear, weapons and money, and handing them from one holder to another (docs/things.md)."""

from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.sheet import Gear, Sheet, Weapon, new_id, plain

MOST_MONEY = 10**12
MOST_OF_A_THING = 10**6
MOST_EXPERIENCE = 9999
# What is held by the number, and can be spent or passed on: the most of each, by a pattern for its path.
STOCKS = {
    "(?:stash/)?money": MOST_MONEY,
    "(?:stash/)?gear/[^/]+/quantity": MOST_OF_A_THING,
    "experience": MOST_EXPERIENCE,
}
MOST_THINGS = 300  # rows of gear, and of weapons
LONGEST_STEM = 94  # so that a name still fits with a number after it


class Stash(Struct, frozen=True):
    """What the party holds in common. It has the same three fields as a sheet."""

    money: int = 0
    gear: dict[str, Gear] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)


Holder = TypeVar("Holder", Sheet, Stash)
Row = TypeVar("Row", Gear, Weapon)


@dataclass(frozen=True)
class Parcel:
    """What changes hands: one thing, or else money."""

    thing: Gear | Weapon | None = None
    money: int = 0

    def __str__(self) -> str:
        if not self.thing:
            return f"{self.money:,} in money"
        if isinstance(self.thing, Gear) and self.thing.quantity > 1:
            return f"{self.thing.name} ×{self.thing.quantity}"
        return self.thing.name


def _find(holder: Sheet | Stash, item: str) -> tuple[str, Gear | Weapon]:
    """By name, by id, or as `gear/ID` or `weapons/ID`. Gear comes before a weapon of the same name."""
    rows: dict[str, Gear | Weapon] = {f"gear/{key}": row for key, row in holder.gear.items()}
    rows |= {f"weapons/{key}": row for key, row in holder.weapons.items()}
    named = [path for path, row in rows.items() if plain(row.name) == plain(item)]
    for path in (item, *named, f"gear/{item}", f"weapons/{item}"):
        if path in rows:
            return path.partition("/")[2], rows[path]
    what = "That" if item.startswith(("gear/", "weapons/")) else f"“{item}”"
    raise Refusal(f"{what} is not there. It may have changed hands already.", "item")


def _without(rows: dict[str, Row], key: str) -> dict[str, Row]:
    return {each: row for each, row in rows.items() if each != key}


def take_out(holder: Holder, *, item: str = "", quantity: int | None = None, money: int = 0) -> tuple[Holder, Parcel]:
    if bool(item) == bool(money):
        raise Refusal("Name an item, or else a sum of money.")
    if money:
        if quantity:
            raise Refusal("A quantity goes with an item. For money, give only the sum.", "quantity")
        if money > holder.money:
            raise Refusal(f"There is only {holder.money:,} in money.", "money")
        return replace(holder, money=holder.money - money), Parcel(money=money)
    key, thing = _find(holder, item)
    wanted, there = quantity or 1, thing.quantity if isinstance(thing, Gear) else 1
    if wanted > there:
        raise Refusal(f"There is not that much of {thing.name}: only {there}.", "quantity")
    if isinstance(thing, Weapon):
        return replace(holder, weapons=_without(holder.weapons, key)), Parcel(replace(thing, dropped=False))
    left = holder.gear | {key: replace(thing, quantity=there - wanted)}
    return replace(holder, gear=left if there > wanted else _without(left, key)), Parcel(
        replace(thing, quantity=wanted)
    )


def _stacks(one: Gear, other: Gear) -> bool:
    alike = (one.description, one.rating, {*one.skills}) == (other.description, other.rating, {*other.skills})
    return alike and one.quantity + other.quantity <= MOST_OF_A_THING


def _with_row(rows: dict[str, Row], thing: Row) -> dict[str, Row]:
    """Like gear stacks. Anything else whose name is taken gets a number after it (G2)."""
    ids = {plain(row.name): key for key, row in rows.items()}
    for number in count(1):
        name = thing.name if number == 1 else f"{thing.name[:LONGEST_STEM]} ({number})"
        if not (key := ids.get(plain(name))):
            break
        there = rows[key]
        if isinstance(there, Gear) and isinstance(thing, Gear) and _stacks(there, thing):
            written_in = there.written_in and thing.written_in
            return rows | {key: replace(there, quantity=there.quantity + thing.quantity, written_in=written_in)}
    if len(rows) >= MOST_THINGS:
        raise Refusal(f"There is no room for it: a list holds at most {MOST_THINGS} things.")
    if isinstance(thing, Weapon) and name != thing.name:
        thing = replace(thing, skill=thing.skill or thing.name)  # or its skill would follow the new name
    return rows | {new_id(name, rows): replace(thing, name=name)}


def put_in(holder: Holder, parcel: Parcel) -> Holder:
    if isinstance(parcel.thing, Gear):
        return replace(holder, gear=_with_row(holder.gear, parcel.thing))
    if parcel.thing:
        return replace(holder, weapons=_with_row(holder.weapons, parcel.thing))
    if holder.money + parcel.money > MOST_MONEY:
        raise Refusal(f"Nobody holds more than {MOST_MONEY:,} in money.", "money")
    return replace(holder, money=holder.money + parcel.money)


def gear_renamed(gear: dict[str, Gear], names: dict[str, str]) -> dict[str, Gear]:
    """`names` has the new ones, by the `plain` form of the old. A row keeps its name if another has the new one."""
    taken = {plain(thing.name) for thing in gear.values()} - names.keys()
    free = {was: now for was, now in names.items() if plain(now) not in taken}
    return {id: replace(thing, name=free.get(plain(thing.name), thing.name)) for id, thing in gear.items()}
