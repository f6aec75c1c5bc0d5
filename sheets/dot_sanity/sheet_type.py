"""What the sheets of both games share, because both can have the dot sanity track."""

from rules.core.sheet import Sheet
from rules.core.world import World
from sheets.sheet_type import Column, SheetType, Wording

CSV_COLUMNS: dict[str, Column] = {
    "T.S.": lambda sheet, _: sheet.dot_sanity.temporary,
    "P.S.": lambda sheet, _: sheet.dot_sanity.permanent,
    "Willpower": lambda sheet, _: sheet.dot_sanity.willpower.permanent,
    "Humanity": lambda sheet, _: sheet.dot_sanity.humanity,
}


class DotSheets(SheetType):
    keepers_figures = {
        "permanent sanity": lambda sheet: sheet.dot_sanity.permanent,
        "derangement dots": lambda sheet: (sheet.derangements, sheet.dot_sanity.owed),
        "whether there is a foul presence": lambda sheet: sheet.dot_sanity.foul,
    }
    labels = {
        "dot_sanity/permanent": "P.S.",
        "dot_sanity/temporary": "T.S.",
        "dot_sanity/owed": "Dots owed",
        "dot_sanity/foul": "A foul inner presence",
        "dot_sanity/willpower/permanent": "Willpower",
        "dot_sanity/willpower/temporary": "Willpower points",
    }

    def wording(self, path: str, stored: Wording, sheets: tuple[Sheet, ...], world: World) -> Wording | None:
        return Wording(stored.label, len(stored.before), len(stored.after)) if path == "dot_sanity/owed" else None
