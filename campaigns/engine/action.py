"""The record that describes an action. It gives the form, the REST endpoint and the schema."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from functools import partial
from typing import Any, Literal

from rest_framework.serializers import ListField

from campaigns.engine.context import ActionContext
from campaigns.errors import refused
from campaigns.models import Event, Seat
from campaigns.visibility.viewer import Viewer
from rules.core.dice import NeedsDie
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.combat import order, turns
from sheets.fields import Json, Strict, choice, flag, line, number

MOST_FACES = 500


class Who(Enum):
    KEEPER = "keepers"
    PLAYER = "the character's player, and keepers"
    MEMBER = "every member"


class Inputs(Strict):
    """What every action takes."""

    secret = flag(help_text="Only keepers see it, until one reveals it.")
    private = flag(help_text="Only keepers and the character's player see it.")
    dice = ListField(
        child=number(1, 1000), required=False, max_length=MOST_FACES, help_text="Real dice, in the order rolled."
    )
    rest = choice(["roll"], help_text="When `dice` run out, let the server roll the remainder.")
    ask = flag(help_text="For a keeper: do not roll, but send it to the players as a request.")
    label = line(help_text="From a keeper: what the players are told it is for.")


COMMON_INPUTS = tuple(Inputs().fields)


def always(sheet: Sheet, world: World) -> bool:
    return True


def played(function: Callable[..., Any]) -> Callable[..., None]:
    """Run a rule on the character that the action is on."""

    def run(context: ActionContext, **inputs: Any) -> None:
        function(context.actor(context.subject), **inputs)

    return run


@dataclass(frozen=True)
class Moment:
    """The world just before an event, as it was or as a correction would have it."""

    event: Event
    world: World
    sheet: Callable[[int], Sheet]  # by a character's id

    @property
    def subject(self) -> Sheet:
        assert self.event.character_id
        return self.sheet(self.event.character_id)


def while_it_applies(when: Callable[[Sheet, World], bool]) -> dict[str, Any]:
    """For an action on something, such as a disorder, that cannot have happened without that thing."""
    return {"when": when, "premise": lambda moment: when(moment.subject, moment.world)}


@dataclass(frozen=True)
class Action:
    slug: str
    title: str
    run: Callable[..., None]  # takes the turn, and the inputs by name
    inputs: type[Strict] = Inputs
    _: KW_ONLY
    who: Who
    on_character: bool = True
    when: Callable[[Sheet, World], bool] = always
    help: str = ""
    rule: str = ""  # its place in the rules reference
    draft_only: bool = False
    useful: Callable[[Sheet, World], bool] = always  # if not, it works, but the sheet does not offer it
    blind: Callable[[dict[str, Any]], bool] = lambda inputs: False  # its chance is a secret, so its dice are too
    menu: str = ""  # the panel of the sheet that lists it, if it has no button of its own
    audience: Event.Audience | Callable[[dict[str, Any]], Event.Audience] = Event.Audience.PUBLIC
    rolls: bool = True
    previewed: bool = True  # False if it writes a row before its first die
    diceless: bool = False  # it is public or secret like a roll, and previewed, but throws nothing
    odds: Callable[..., None] | bool = False  # True: those of its first roll. For a loss of SAN, the rule to explore.
    quiet: bool = False  # the sheet shows its result, so a page does not announce it
    petition: str = ""  # a player's call waits for the keeper, unless this input is a character of their own
    choices: Callable[[Actor, dict[str, Any]], list[Json]] | None = None  # the ways to answer it, as a request
    # The character does it, so not while down or with a hit waiting. The keeper can still allow a check of the down.
    effort: Literal["action", "check"] | None = None
    premise: Callable[[Moment], bool] | None = None  # a correction that takes this away leaves the event impossible
    same_roll: tuple[str, ...] | None = None  # to be the roll that was asked for, these inputs match; by default, all
    own_choices: tuple[str, ...] = ()  # and these are still the player's to choose
    each: "Action | None" = None  # what a group action is for one character
    by_hand: bool = False  # an edit: logged as its changes, held to what a player may edit, and theirs to undo
    routed: bool = True  # False: it has a URL of its own, such as PATCH or DELETE

    def place(self, user: Any, target: int, *, lock: bool = False) -> tuple[Viewer, Seat | None]:
        """`target` is the id of the character or campaign that the action is on."""
        if not self.on_character:
            return Viewer.of(user, lock=lock, pk=target), None
        viewer = Viewer.of(user, lock=lock, seats=target)
        return viewer, viewer.seat(target)

    def allows(self, viewer: Viewer, seat: Seat | None) -> bool:
        if self.who is Who.PLAYER and seat:
            return viewer.controls(seat)
        return viewer.is_keeper or self.who is Who.MEMBER

    def usual_audience(self, inputs: dict[str, Any]) -> Event.Audience:
        if self.blind(inputs):
            return Event.Audience.SECRET
        return self.audience(inputs) if callable(self.audience) else self.audience

    def play(self, context: ActionContext, inputs: dict[str, Any]) -> None:
        try:
            if self.effort:
                self._require_able(context, context.actor(context.subject))
            self.run(context, **inputs)
            context.play.dice.put_away()
        except NeedsDie as need:
            if need.whose and len(context.actors) > 1:
                need.purpose += f" ({context.actors[need.whose].sheet.name})"
            raise
        except Refusal as refusal:
            raise refused(refusal) from None

    def _require_able(self, context: ActionContext, actor: Actor) -> None:
        context.require_unhit(actor)
        if self.effort == "action":
            turns.require_awake(actor)
        elif not order.can_act(actor.sheet, actor.world):
            turns.overstep(actor, "This character is down.")

    def played_in(self, world: World) -> bool:
        return self.each.played_in(world) if self.each else True

    def applies(self, viewer: Viewer, seat: Seat | None) -> bool:
        if not self.played_in(viewer.campaign.world):
            return False
        if seat is None:
            return True
        if self.rolls and seat.status == Seat.Status.DEAD:
            return False
        return self.when(seat.sheet, viewer.campaign.world) and not (self.draft_only and seat.in_play)

    def offered(self, viewer: Viewer, seat: Seat) -> bool:
        return (
            self.allows(viewer, seat) and self.applies(viewer, seat) and self.useful(seat.sheet, viewer.campaign.world)
        )


class PercentileAction(Action):
    def played_in(self, world: World) -> bool:
        return not world.storyteller


class StorytellerAction(Action):
    def played_in(self, world: World) -> bool:
        return world.storyteller


class DotAction(Action):
    """For a chronicle, and for an Endtimes campaign with the dot track switched on."""

    def played_in(self, world: World) -> bool:
        return world.dots


def for_each(action: Action, slug: str, title: str, inputs: type[Strict]) -> Action:
    """The keeper's version of an action, for several characters as one event."""

    def run(context: ActionContext, *, characters: list[Actor], **shared: Any) -> None:
        for actor in context.able(characters, action.when, partial(action.run, **shared)):
            context.seat = context.viewer.roster.seats[actor.id]
            action.run(context, **shared)
        context.seat = None

    kept = {field: getattr(action, field) for field in ("audience", "blind", "diceless", "rule", "help")}
    return Action(slug, title, run, inputs, on_character=False, who=Who.KEEPER, each=action, **kept)
