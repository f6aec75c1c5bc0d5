"""Spells and tomes."""

from campaigns.actions.fields import KEEPERS
from campaigns.engine.action import Inputs, PercentileAction, Who, played
from rules.percentile.sanity import spells
from sheets.fields import FormulaField, choice, flag, number, short_name

IMMUNITY = {
    "label": "Let Insanity take the strain",
    "help_text": "A roll against the Insanity level. On a success, no SAN is lost for a time.",
    "style": {"when": lambda sheet, world, sent: spells.may_seek_immunity(sheet, world)},
}


class CastInputs(Inputs):
    spell = short_name(
        required=True, style={"offer": lambda viewer, sheet, sent: {s.name: s.name for s in sheet.spells.values()}}
    )
    immunity = flag(**IMMUNITY)


CAST = PercentileAction(
    "cast-spell",
    "Cast a spell",
    played(spells.cast),
    CastInputs,
    who=Who.PLAYER,
    effort="action",
    when=lambda sheet, world: bool(sheet.spells),
    rule="magic.md#casting",
    help="Pays its MP, POW and SAN.",
)


class StudyInputs(Inputs):
    source = choice({"tome": "A tome", "teacher": "A teacher"}, label="From")
    times = number(1, 10, label="Multiplier", help_text="For the EDU and INT rolls.", style={"placeholder": "5"})
    spell = short_name(label="A spell to learn")
    loss = FormulaField(required=False, label="SAN that it costs", style={"placeholder": "0"})
    mythos = number(0, 99, label="Cthulhu Mythos that it teaches", style=KEEPERS)
    immunity = flag(**IMMUNITY)


STUDY = PercentileAction(
    "study",
    "Study a tome",
    played(spells.study),
    StudyInputs,
    who=Who.PLAYER,
    effort="action",
    when=lambda sheet, world: "int" in sheet.characteristics,
    useful=lambda sheet, world: not sheet.creature,
    menu="rolls",
    rule="magic.md#study",
    help="EDU to read it, then INT to see what it means. With a teacher, INT alone.",
)
