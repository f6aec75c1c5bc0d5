"""What a game must say about editing its rulebook: which rows it accepts, and how sheets follow a change.

Sheets follow in the same event. They follow an undo in the same way and are not rewound, so it takes no points away.
"""

from typing import ClassVar

from rules.core import renaming
from rules.core.formulas import Formula
from rules.core.refusal import Refusal
from rules.core.rulebook import Contents, Row, Rulebook, renames
from rules.core.sheet import Sheet, plain
from rules.core.world import World


def new_names(before: Rulebook, contents: Contents, *parts: str) -> dict[str, str]:
    """For `renaming`. An old name that another row has taken is left to that row."""
    present = {row["name"] for part in parts for row in contents[part].values()}
    pairs = (pair for part in parts for pair in renames(before.contents[part], contents[part]).items())
    return {plain(was): now for was, now in pairs if was not in present}


class RulebookRules:
    """These fit the lists that any game has. A game overrides what it has a rule for."""

    on_sheets: ClassVar[tuple[str, ...]] = ()  # the lists whose changes `following` takes to sheets
    users: ClassVar[tuple[str, ...]] = ()  # the fields of a sheet that can make it keep a row which leaves those lists
    unused: ClassVar[tuple[str, ...]] = ()  # the fields of a weapon that this game's rules never read

    def check(self, part: str, old: Row | None, new: Row | None, world: World) -> None:
        """Refuse a change of one row. `world` has the rulebook as it would be."""
        if part == "tables" and new and not new["rows"]:
            raise Refusal("A table needs at least one row.", "rows")
        if part == "pools" and new and (new["current"] or 0) > new["max"]:
            raise Refusal(f"It holds at most {new['max']}.", "current")
        if part == "rolls" and new:
            sheet = world.ruleset.new_sheet("", world)
            for name in Formula.parse(new["formula"], figures=True).figures:
                if world.ruleset.figure(sheet, world, plain(name)) is None:
                    raise Refusal(
                        f"“{name}” is not a number, dice such as 2D6+3, or a figure on every sheet.", "formula"
                    )

    def with_renames_carried(self, before: Rulebook, contents: Contents) -> Contents:
        """Rows refer to each other by name. Where a name has changed, they follow it."""
        names = new_names(before, contents, *self.on_sheets)
        return contents | {
            "weapons": {
                id: row | {"skill": renaming.weapons_skill(row["name"], row["skill"], names)}
                for id, row in contents["weapons"].items()
            },
            "rolls": {
                id: row | {"formula": renaming.in_formula(row["formula"], names)}
                for id, row in contents["rolls"].items()
            },
        }

    def with_references_kept(self, before: Rulebook, contents: Contents) -> Contents:
        """After an edit: carry its renames, and tidy any other name that one row has for another."""
        return self.with_renames_carried(before, contents)

    def following(self, sheet: Sheet, before: World, after: World) -> Sheet:
        """The sheet once its rulebook has changed. It never loses points or things."""
        return sheet

    def portable(self, sheet: Sheet, world: World) -> Sheet:
        """The sheet for a file that goes without its rulebook."""
        return sheet
