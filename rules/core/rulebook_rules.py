"""What a game must say about editing its rulebook: which rows it accepts, and how sheets follow a change."""

from typing import ClassVar

from rules.core.formulas import Formula
from rules.core.refusal import Refusal
from rules.core.rulebook import Contents, Row, Rulebook
from rules.core.sheet import Sheet, plain
from rules.core.world import World


class RulebookRules:
    """These fit the lists that any game has. A game overrides what it has a rule for."""

    on_sheets: ClassVar[tuple[str, ...]] = ()  # the lists whose changes `following` takes to sheets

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
        return contents

    def with_references_kept(self, before: Rulebook, contents: Contents) -> Contents:
        """After an edit: carry its renames, and tidy any other name that one row has for another."""
        return self.with_renames_carried(before, contents)

    def following(self, sheet: Sheet, before: World, after: World) -> Sheet:
        """The sheet once its rulebook has changed. It never loses points or things."""
        return sheet
