"""Playing a rule in a Storyteller chronicle."""

from msgspec.structs import replace

from rules.core.world import Options
from rules.storyteller import mortal
from rules.storyteller.dots import Damage, Derangement, DotSanity, Rating
from rules.storyteller.ruleset import STORYTELLER
from tests.rules.stage import played as played_in

CHRONICLE = STORYTELLER.world()


def played(rule, sheet, dice, options=None, **inputs):
    return played_in(rule, sheet, dice, replace(CHRONICLE, options=Options(**options or {})), **inputs)


def someone(permanent=10, temporary=None, *, lore=0, snakes=0, abilities=(), specialty="", damage=None, **mind):
    sheet = mortal.blank("Someone", CHRONICLE.rulebook, draft=False)
    rows = {
        key: replace(row, dots=2, specialty=specialty) for key, row in sheet.abilities.items() if row.name in abilities
    }
    return replace(
        sheet,
        attributes=dict.fromkeys(sheet.attributes, 2),
        abilities=sheet.abilities | rows,
        damage=damage or Damage(),
        dot_sanity=DotSanity(
            permanent, permanent if temporary is None else temporary, **{"humanity": min(7, permanent)} | mind
        ),
        lores={"vampire": Rating("Vampire", lore)} if lore else {},
        derangements={"snakes": Derangement("Snakes", snakes)} if snakes else {},
    )
