"""Spells and tomes."""

from typing import Any

from campaigns.actions.builders import played
from campaigns.actions.fields import KEEPERS, TomeField
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import AsRequest, InLog, Moment, Needs, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.visibility import rulebook
from campaigns.visibility.viewer import Viewer
from rules.core import readings
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.sanity import spells, tomes
from sheets.fields import FormulaField, Notation, choice, flag, number, short_name, stored_formula

IMMUNITY = {
    "label": "Let Insanity take the strain",
    "help_text": "A roll against the Insanity level. On a success, no SAN is lost for a time.",
    "style": styled(shown_if=lambda sheet, world, sent: spells.may_seek_immunity(sheet, world)),
}


def _stated_cost(key: str) -> Notation:
    def is_unknown(sheet: Sheet, world: World, sent: Any) -> bool:
        name = sent.get("spell") or next(iter(sheet.spells.values())).name
        return key in spells.unknown_costs(sheet, world, name)

    return Notation(
        stored_formula, label=f"Its cost in {key.upper()}", style=KEEPERS | styled(shown_if=is_unknown, placeholder="0")
    )


def _own_spells(viewer: Viewer, sheet: Sheet, sent: Any) -> dict[str, str]:
    return {spell.name: spell.name for spell in sheet.spells.values()}


class CastInputs(Inputs):
    spell = short_name(required=True, style=styled(choices=_own_spells, refreshes_form=True))
    mp = _stated_cost("mp")
    pow = _stated_cost("pow")
    san = _stated_cost("san")
    immunity = flag(**IMMUNITY)


def _knew_the_spell(moment: Moment) -> bool:
    return bool(readings.spell_id(moment.subject, moment.event.details.inputs["spell"]))


CAST = Action(
    "cast-spell",
    "Cast a spell",
    played(spells.cast),
    CastInputs,
    who=Who.PLAYER,
    needs=Needs(when=lambda sheet, world: bool(sheet.spells), effort="action", premise=_knew_the_spell),
    request=AsRequest(
        approval_for="spell",
        approval_if=lambda actor, name: bool(spells.unknown_costs(actor.sheet, actor.world, name)),
        must_match=("spell",),
        players_choices=("immunity",),
    ),
    page=OnPage(in_palette=True, order=470),
    log=InLog("sanity"),
    rule="magic.md#casting",
    says="{who} casts {spell|a spell}.",
    help="Pays its MP, POW and SAN. If the cost is unknown, the keeper states it first.",
)


def _tomes_to_study(viewer: Viewer, sheet: Sheet, sent: Any) -> dict[str, str]:
    return rulebook.tomes_to_offer(viewer, sheet) | {"": "Another book, or a teacher"}


UNLISTED = styled(shown_if=lambda sheet, world, sent: not sent.get("tome"))


class StudyInputs(Inputs):
    tome = TomeField(required=False, style=styled(choices=_tomes_to_study, refreshes_form=True))
    source = choice({"tome": "A tome", "teacher": "A teacher"}, label="From", style=UNLISTED)
    times = number(1, 10, label="Multiplier", help_text="For the EDU and INT rolls.", style=styled(placeholder="5"))
    spell = short_name(label="A spell to learn", style=UNLISTED)
    loss = FormulaField(required=False, label="SAN that it costs", style=UNLISTED | styled(placeholder="0"))
    mythos = number(0, 99, label="Cthulhu Mythos that it teaches", style=KEEPERS | UNLISTED)
    immunity = flag(**IMMUNITY)


def study(context: ActionContext, *, source: str = "tome", **inputs: Any) -> None:
    actor = context.actor(context.subject)
    if "tome" not in inputs:
        return spells.study(actor, source=source, **inputs)
    if source != "tome" or inputs.keys() & {"loss", "mythos"}:
        raise Refusal("The rulebook has this tome's terms. Leave out the teacher, the SAN and the Mythos.", "tome")
    tomes.study(actor, **inputs)


STUDY = Action(
    "study",
    "Study a tome",
    study,
    StudyInputs,
    who=Who.PLAYER,
    needs=Needs(when=lambda sheet, world: "int" in sheet.characteristics, effort="action"),
    page=OnPage(menu="rolls", order=480, offered_if=lambda sheet, world: not sheet.creature),
    log=InLog("minds"),
    rule="magic.md#study",
    says="{who} studies {tome|forbidden lore}.",
    help="EDU to read it, then INT to see what it means. With a teacher, INT alone.",
)
