"""The tracker: starting a fight, its rounds, and what a combatant declares."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from campaigns.actions.common.characters import PRIVATE
from campaigns.actions.common.clock import keepers, let_pass
from campaigns.actions.fields import KEEPERS, CharactersField
from campaigns.engine.action import Action, Inputs, PercentileAction, StorytellerAction, Who, played
from campaigns.engine.context import ActionContext
from campaigns.errors import Overtaken, Unchanged
from campaigns.models import Event, Seat
from campaigns.visibility import tracker
from campaigns.visibility.viewer import Viewer
from rules.core import clock
from rules.core.fight import Fight
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.percentile.combat import order, rounds, styles, turns, weapons
from rules.percentile.combat.defences import GUARDS
from sheets.fields import choice, flag, line, number, short_name

ORDER = "combat.md#the-round"


def _under_way(context: ActionContext) -> Fight:
    if not context.campaign.fight.round:
        raise Refusal("There is no fight under way.")
    return context.campaign.fight


class JoinInputs(Inputs):
    characters = CharactersField(label="Who", style={"everyone": True})
    surprised = CharactersField(
        required=False, style={"ticked": False}, help_text="Of those who join, the ones who act at half DEX this round."
    )
    guns_drawn = flag(label="Guns are in hand already", help_text="Each one's first gun fires in the first phase.")
    show = flag(help_text="Show these NPCs to the players, who cannot attack what is hidden.")


def join(
    context: ActionContext,
    *,
    characters: list[Actor],
    surprised: Any = (),
    guns_drawn: bool = False,
    show: bool = False,
) -> None:
    fight = context.play.fight
    newcomers = [actor for actor in characters if not fight.combatant(actor.id)]
    if not newcomers:
        raise Refusal("They are in the fight already.", "characters")
    if len(fight.combatants) + len(newcomers) > rounds.MOST_COMBATANTS:
        raise Refusal(f"A fight holds at most {rounds.MOST_COMBATANTS} characters.", "characters")
    for actor in newcomers:
        seat = context.viewer.roster.seats[actor.id]
        guard: Any = "ask" if seat.kind == Seat.Kind.PC else "none"
        rounds.join(actor, guard=guard, surprised=any(each is actor for each in surprised), guns_drawn=guns_drawn)
        if show and seat.hidden:
            context.set(seat, shown=True)


def join_fight(context: ActionContext, **inputs: Any) -> None:
    _under_way(context)
    join(context, **inputs)
    context.audience = Event.Audience.KEEPERS
    context.play.announce("fight.joins")


class StartFightInputs(JoinInputs):
    quick_thinking = flag(label="Quick thinking counts", help_text="Whoever is not in Survival acts at half DEX.")


def start(context: ActionContext, *, quick_thinking: bool = False, **inputs: Any) -> None:
    if context.campaign.fight.round:
        raise Refusal("A fight is under way. End it, or have them join it.")
    context.play.fight = Fight(1, quick_thinking, number=context.campaign.seq + 1)
    context.play.announce("fight.starts")
    join(context, **inputs)


class TurnInputs(Inputs):
    turn = line(style={"hidden": True}, help_text="The turn to end, as the fight names it. 409 if it is over already.")


def _require_still_due(named: str | None, due: str | None) -> None:
    """Two people's taps may cross, and must end one turn between them."""
    if named and named != due:
        raise Overtaken("That turn is over already.")


class NextInputs(TurnInputs):
    whole_round = flag(label="Skip the rest of the round")


def next_turn(context: ActionContext, /, *, whole_round: bool = False, **inputs: str) -> None:
    fight, now = _under_way(context), tracker.current(tracker.places(context.viewer))
    _require_still_due(inputs.get("turn"), now.key if now else str(fight.round))
    if now and not whole_round:
        turns.use(Actor(now.seat.sheet, context.play, now.seat.pk), now.slot)
        context.audience = Event.Audience.KEEPERS
        return context.play.announce("fight.passed", name=str(now.seat))
    context.play.fight = rounds.next_round(fight)
    context.play.announce("fight.round", number=fight.round + 1)
    let_pass(context, clock.ROUND, quietly=True)


def end(context: ActionContext) -> None:
    """A hit that still waits is defended under the limits of its round, so the tallies stay for that (C16)."""
    fight = _under_way(context)
    context.play.fight = replace(fight, round=0, quick_thinking=False) if context.viewer.roster.hits else Fight()
    context.play.announce("fight.ends")
    let_pass(context, clock.ROUND, quietly=True)


class PaceInputs(Inputs):
    quick_thinking = flag(label="Quick thinking counts")


def set_pace(context: ActionContext, *, quick_thinking: bool = False) -> None:
    context.play.fight = replace(_under_way(context), quick_thinking=quick_thinking)
    context.play.announce("fight.quick_thinking" if quick_thinking else "fight.no_quick_thinking")


START_FIGHT = keepers("start-fight", "Start a fight", start, StartFightInputs, rule=ORDER)
JOIN_FIGHT = keepers("join-fight", "Join the fight", join_fight, JoinInputs, rule=ORDER)
NEXT_TURN = keepers(
    "next-turn",
    "Next",
    next_turn,
    NextInputs,
    quiet=True,
    help="End the present turn or, after the last, begin the next round.",
)
END_FIGHT = keepers("end-fight", "End the fight", end, help="Wounds and lasting effects stay.")
SET_PACE = PercentileAction(
    "set-pace",
    "Quick thinking",
    set_pace,
    PaceInputs,
    on_character=False,
    who=Who.KEEPER,
    rolls=False,
    rule=ORDER,
    help="While it counts, whoever is not in Survival acts at half DEX.",
)


def declared(slug: str, title: str, run: Any, inputs: type[Inputs] = Inputs, **rest: Any) -> Action:
    """It changes only the tracker, which shows it."""
    kind = rest.pop("kind", PercentileAction)
    action: Action = kind(slug, title, run, inputs, audience=PRIVATE, rolls=False, quiet=True, rule=ORDER, **rest)
    return action


def move_up(context: ActionContext) -> None:
    actor = context.actor(context.subject)
    slot = order.movable(actor.id, actor.sheet, turns.require_fight(actor), actor.world)
    if slot and tracker.too_late_for(slot.phase - 1, tracker.places(context.viewer)):
        turns.overstep(actor, "The earlier phase is over.")
    turns.move_up(actor)


class EndTurnInputs(TurnInputs):
    whole_round = flag(label="And every other turn of this round")


def end_turn(context: ActionContext, /, *, whole_round: bool = False, **inputs: str) -> None:
    due = tracker.current(tracker.places(context.viewer), of=context.subject.pk)
    _require_still_due(inputs.get("turn"), due.key if due else None)
    turns.end_turn(context.actor(context.subject), whole_round=whole_round)


class MinorInputs(Inputs):
    cost = number(1, 9, required=True, label="DEX that it costs")


def offer_weapons(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    return {weapon.name: weapon.name for weapon in weapons.carried(sheet)}


class StanceInputs(Inputs):
    guard = choice(
        GUARDS, label="When hit", help_text="ask: each hit waits for a tap, if there is a defence to choose."
    )
    blocks = number(1, 9, label="Parries a round", help_text="With Double Block.")
    surge = flag(label="Add Disorder to CON while Imbalanced")
    surprised = flag(help_text="For this round. A player can only shrug it off, and only in Survival.")
    ready = short_name(label="In hand as the round began", style={**KEEPERS, "offer": offer_weapons})


def set_stance(context: ActionContext, *, surprised: bool | None = None, ready: str = "", **stance: Any) -> None:
    actor = context.actor(context.subject)
    if stance.keys() & {"guard", "blocks"}:
        context.require_unhit(actor)  # a parry is declared before the hit (C17)
    if stance.get("blocks", 1) > styles.tries(actor.sheet, actor.world, "Double Block"):
        raise Refusal("That many blocks take more Double Block.", "blocks")
    turns.take_stance(actor, **stance)
    if "guard" in stance:
        actor.say("fight.guard", guard=GUARDS[stance["guard"]].lower())
    if "blocks" in stance:
        actor.say("fight.blocks", blocks=stance["blocks"])
    if "surge" in stance:
        actor.say("fight.surge" if stance["surge"] else "fight.no_surge")
    if surprised is not None:
        rounds.set_surprise(actor, surprised)
    if ready:
        name = weapons.require(actor.sheet, ready, "ready").name
        turns.note(actor, holding=name, from_the_start=True)
        actor.say("fight.holding", weapon=name)
    if not actor.play.steps:
        raise Unchanged


MOVE_UP = declared(
    "move-up", "Move up a phase", move_up, who=Who.PLAYER, effort="action", help="Act a phase earlier, at 10 less DEX."
)
END_TURN = declared(
    "end-turn",
    "End a turn",
    end_turn,
    EndTurnInputs,
    who=Who.PLAYER,
    kind=Action,
    effort="action",
    help="For what needs no roll here.",
)
MINOR_ACTION = declared(
    "minor-action",
    "A minor action",
    played(turns.minor_action),
    MinorInputs,
    who=Who.KEEPER,
    effort="action",
    help="Something brief. It takes no turn, and puts further actions back by its cost.",
)
SET_STANCE = declared(
    "set-stance", "Stance", set_stance, StanceInputs, who=Who.PLAYER, help="It holds until it is changed."
)
LEAVE_FIGHT = declared("leave-fight", "Leave the fight", played(rounds.leave), kind=Action, who=Who.KEEPER)
ROLL_INITIATIVE = StorytellerAction(
    "roll-initiative",
    "Initiative",
    played(rounds.roll_initiative),
    who=Who.KEEPER,
    audience=PRIVATE,
    rule="storyteller.md#initiative",
    help="A D10 plus Dexterity and Wits. It is rolled on joining; this rolls it again.",
)
