"""Meeting a blow that has hit."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace
from rest_framework.serializers import IntegerField, ListField

from campaigns.actions.fields import KEEPERS, LARGEST_ID, NEVER
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import AsRequest, InLog
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from rules.core import effects
from rules.core.fight import Fight
from rules.core.play import Actor, Play
from rules.core.results import find_or_blank
from rules.core.sheet import Sheet
from rules.percentile.combat import blows, bursts, defences, exchange
from rules.percentile.combat.blows import Blow
from rules.percentile.results import Fate, Harm
from sheets.fields import Json, Strict, choice, flag, number, short_name


def offer_defences(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    return {"": "As usual"} | defences.guards_played(viewer.campaign.world)


class DefenceInputs(Strict):
    defence = choice(defences.GUARDS, label="The target", style=KEEPERS | styled(choices=offer_defences))
    parry_with = short_name(style=KEEPERS | NEVER, help_text="A weapon. Otherwise, whichever is best.")
    blocks = number(1, 9, style=KEEPERS | NEVER, help_text="With Double Block: the parries declared this round.")
    combination = short_name(style=KEEPERS | NEVER, help_text="Its move, if they know several.")
    surge = flag(
        label="The target adds Disorder to CON",
        style=KEEPERS | styled(shown_if=lambda sheet, world, sent: world.options.traits),
    )


class DefendInputs(Inputs, DefenceInputs):
    damage = number(0, 99_999, required=True)
    kind = choice(blows.KINDS, help_text="Of weapon: bare hands, small, large, thrown, or a bullet.")
    manoeuvre = choice(blows.MANOEUVRES)
    more = ListField(
        child=number(0, 99_999),
        required=False,
        max_length=bursts.LONGEST,
        style=NEVER,
        help_text="The damage of each further bullet of a burst.",
    )
    attacker = IntegerField(min_value=1, max_value=LARGEST_ID, required=False, style=styled(hidden=True))
    round = number(0, 10**9, style=styled(hidden=True), help_text="The one in which it landed. Its limits apply.")
    fight = number(0, 2**31, style=styled(hidden=True), help_text="The one in which it landed, if not the latest.")


def still_here(context: ActionContext, seat_id: int) -> Actor | None:
    """The attacker or grappler, or None if they have since died or been deleted."""
    seat = context.viewer.roster.get(seat_id)
    return context.actor(seat) if seat and not seat.deleted and seat.status != Seat.Status.DEAD else None


def _blow(inputs: dict[str, Any]) -> Blow:
    first = {key: inputs.pop(key) for key in ("damage", "kind", "manoeuvre") if key in inputs}
    return Blow(**first, more=tuple(inputs.pop("more", ())))


@contextmanager
def _in_its_round(play: Play, inputs: Mapping[str, Any]) -> Iterator[None]:
    """A hit is defended in the round in which it landed, even if that is over (C16)."""
    today = play.fight
    same_fight = inputs.get("fight", today.number) == today.number
    play.fight = replace(today, round=inputs.get("round", today.round)) if same_fight else Fight()
    yield
    play.fight = replace(today, tallies=today.tallies | play.fight.tallies)


def defend(context: ActionContext, *, attacker: int = 0, **inputs: Any) -> None:
    context.play.by_keeper = context.viewer.is_keeper  # a player who answers is still bound by the round's limits
    target, blow, by = context.actor(context.subject), _blow(inputs), still_here(context, attacker)
    landed: dict[str, int] = {key: inputs.pop(key) for key in ("fight", "round") if key in inputs}
    today = context.play.fight
    with _in_its_round(context.play, landed):
        exchange.defend(target, blow=blow, attacker=by, **inputs)
    over = landed.get("round") and not (today.round and landed.get("fight", today.number) == today.number)
    if find_or_blank(target.results, Harm).fate == Fate.HELD and (over or (attacker and not by)):
        effects.end(target, "held")
        target.say("blow.let_go")


def ways_to_defend(target: Actor, inputs: dict[str, Any]) -> list[Json]:
    def way(defence: defences.Defence) -> Json:
        move = defence.combination and (defence.combination.move or defence.combination.attack)
        label = defences.guard_label(defence.guard, target.world)
        if defence.counter:
            label = f"Parry, then {move or defence.counter.name}" + (" for free" if move else "")
        elif defence.blocks > 1:
            label = f"Parry, as one of {defence.blocks}"
        answer = {"defence": defence.guard, "blocks": defence.blocks} | ({"combination": move} if move else {})
        return {"label": label, "chance": defence.chance and defence.chance.value, "answer": answer}

    with _in_its_round(target.play, inputs):
        return [*map(way, defences.allowed(target, inputs.get("kind", Blow.kind))), way(defences.Defence())]


DEFEND = Action(
    "defend",
    "Defence",
    defend,
    DefendInputs,
    who=Who.KEEPER,
    request=AsRequest(ways_to_answer=ways_to_defend),
    log=InLog("combat"),
    rule="combat.md#dodging-and-parrying",
    says="{who} meets the blow.",
    help="Meet a blow that has hit. An attack asks for this when its target is to choose.",
)
