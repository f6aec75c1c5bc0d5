"""The tracker: starting a fight, joining and leaving it, and its turns and rounds."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from campaigns.actions.builders import keepers_action, played
from campaigns.actions.common.characters import PRIVATE
from campaigns.actions.common.clock import let_pass
from campaigns.actions.fields import CharactersField
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Needs, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.errors import Overtaken
from campaigns.models import Event, Seat
from campaigns.visibility import tracker
from rules.core import clock, rounds, turns
from rules.core.fight import Fight
from rules.core.play import Actor
from rules.core.refusal import Refusal
from sheets.fields import flag, line

THE_ROUND = "combat.md#the-round"


def fight_under_way(context: ActionContext) -> Fight:
    if not context.campaign.fight.round:
        raise Refusal("There is no fight under way.")
    return context.campaign.fight


class JoinInputs(Inputs):
    characters = CharactersField(label="Who", style=styled(with_npcs=True))
    surprised = CharactersField(
        required=False,
        style=styled(starts_ticked=False),
        help_text="Of those who join, the ones who act at half DEX this round.",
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
    fight_under_way(context)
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
    turn = line(
        style=styled(hidden=True), help_text="The turn to end, as the fight names it. 409 if it is over already."
    )


def _require_still_due(named: str | None, due: str | None) -> None:
    """Refuse if the named turn is already over, so that two simultaneous taps end only one turn."""
    if named and named != due:
        raise Overtaken("That turn is over already.")


class NextInputs(TurnInputs):
    whole_round = flag(label="Skip the rest of the round")


def next_turn(context: ActionContext, /, *, whole_round: bool = False, **inputs: str) -> None:
    fight, now = fight_under_way(context), tracker.current(tracker.places(context.viewer))
    _require_still_due(inputs.get("turn"), now.key if now else str(fight.round))
    if now and not whole_round:
        turns.use(Actor(now.seat.sheet, context.play, now.seat.pk), now.slot)
        context.audience = Event.Audience.KEEPERS
        return context.play.announce("fight.passed", name=str(now.seat))
    context.play.fight = rounds.next_round(fight)
    context.play.announce("fight.round", number=fight.round + 1)
    let_pass(context, clock.ROUND, quietly=True)


def end(context: ActionContext) -> None:
    """Keep the tallies if a hit still awaits a defence: it is defended under its own round's limits (C16)."""
    fight = fight_under_way(context)
    context.play.fight = replace(fight, round=0, quick_thinking=False) if context.viewer.roster.hits else Fight()
    context.play.announce("fight.ends")
    let_pass(context, clock.ROUND, quietly=True)


START_FIGHT = keepers_action(
    "start-fight",
    "Start a fight",
    start,
    StartFightInputs,
    page=OnPage(in_palette=True, order=200),
    log=InLog("combat", news=False),
    rule=THE_ROUND,
    says="A fight begins, with {characters|whoever you choose}.",
)
JOIN_FIGHT = keepers_action(
    "join-fight",
    "Join the fight",
    join_fight,
    JoinInputs,
    log=InLog("combat"),
    rule=THE_ROUND,
    says="The fight is joined by {characters|whoever you choose}.",
)
NEXT_TURN = keepers_action(
    "next-turn",
    "Next",
    next_turn,
    NextInputs,
    page=OnPage(shows_result=False),
    log=InLog("combat", news=False),
    says="You move the fight on.",
    help="End the present turn or, after the last, begin the next round.",
)
END_FIGHT = keepers_action(
    "end-fight",
    "End the fight",
    end,
    log=InLog("combat"),
    says="You end the fight for everyone.",
    help="Wounds and lasting effects stay.",
)


# For an action that changes only the fight's tracker, where its result can be seen.
tracker_action = partial(
    Action, audience=PRIVATE, roll=NO_ROLL, page=OnPage(shows_result=False), log=InLog("combat"), rule=THE_ROUND
)


class EndTurnInputs(TurnInputs):
    whole_round = flag(label="And every other turn of this round")


def end_turn(context: ActionContext, /, *, whole_round: bool = False, **inputs: str) -> None:
    due = tracker.current(tracker.places(context.viewer), of=context.subject.pk)
    _require_still_due(inputs.get("turn"), due.key if due else None)
    turns.end_turn(context.actor(context.subject), whole_round=whole_round)


END_TURN = tracker_action(
    "end-turn",
    "End a turn",
    end_turn,
    EndTurnInputs,
    who=Who.PLAYER,
    needs=Needs(effort="action"),
    says="{who} is done for this turn.",
    help="For what needs no roll here.",
)
LEAVE_FIGHT = tracker_action(
    "leave-fight", "Leave the fight", played(rounds.leave), who=Who.KEEPER, says="{who} leaves the fight."
)
