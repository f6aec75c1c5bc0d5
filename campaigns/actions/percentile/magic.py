"""Spells and tomes."""

from campaigns.actions.builders import played
from campaigns.actions.fields import KEEPERS
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import InLog, Needs, OnPage
from campaigns.engine.style import styled
from rules.percentile.sanity import spells
from sheets.fields import FormulaField, choice, flag, number, short_name

IMMUNITY = {
    "label": "Let Insanity take the strain",
    "help_text": "A roll against the Insanity level. On a success, no SAN is lost for a time.",
    "style": styled(shown_if=lambda sheet, world, sent: spells.may_seek_immunity(sheet, world)),
}


class CastInputs(Inputs):
    spell = short_name(
        required=True, style=styled(choices=lambda viewer, sheet, sent: {s.name: s.name for s in sheet.spells.values()})
    )
    immunity = flag(**IMMUNITY)


CAST = Action(
    "cast-spell",
    "Cast a spell",
    played(spells.cast),
    CastInputs,
    who=Who.PLAYER,
    needs=Needs(when=lambda sheet, world: bool(sheet.spells), effort="action"),
    page=OnPage(in_palette=True, order=470),
    log=InLog("sanity"),
    rule="magic.md#casting",
    help="Pays its MP, POW and SAN.",
)


class StudyInputs(Inputs):
    source = choice({"tome": "A tome", "teacher": "A teacher"}, label="From")
    times = number(1, 10, label="Multiplier", help_text="For the EDU and INT rolls.", style=styled(placeholder="5"))
    spell = short_name(label="A spell to learn")
    loss = FormulaField(required=False, label="SAN that it costs", style=styled(placeholder="0"))
    mythos = number(0, 99, label="Cthulhu Mythos that it teaches", style=KEEPERS)
    immunity = flag(**IMMUNITY)


STUDY = Action(
    "study",
    "Study a tome",
    played(spells.study),
    StudyInputs,
    who=Who.PLAYER,
    needs=Needs(when=lambda sheet, world: "int" in sheet.characteristics, effort="action"),
    page=OnPage(menu="rolls", order=480, offered_if=lambda sheet, world: not sheet.creature),
    log=InLog("minds"),
    rule="magic.md#study",
    help="EDU to read it, then INT to see what it means. With a teacher, INT alone.",
)
