"""The description of an action. It gives the form, the REST endpoint and the schema."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from typing import Any

from rest_framework.serializers import ListField

from campaigns.engine.action_parts import NO_ROLL, AsRequest, Effort, InLog, Needs, OnPage, Rolling
from campaigns.engine.context import ActionContext
from campaigns.errors import refused
from campaigns.models import Event, Seat
from campaigns.visibility.viewer import Viewer
from rules.core import turns
from rules.core.dice import NeedsDie
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.world import World
from sheets.fields import Strict, choice, flag, line, number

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


@dataclass(frozen=True)
class Action:
    """Define one at the top level of a module in `campaigns/actions/`, and it is registered."""

    slug: str
    title: str
    run: Callable[..., None]  # takes an ActionContext, and the inputs by name
    inputs: type[Strict] = Inputs
    _: KW_ONLY
    who: Who
    on_character: bool = True  # False: it is on the campaign
    audience: Event.Audience | Callable[[dict[str, Any]], Event.Audience] = Event.Audience.PUBLIC
    is_edit: bool = False  # logged as a list of changes; limited to what a player may edit; a player can undo it
    is_exchange: bool = False  # one thing goes so that another comes: it is undone whole, or not at all
    own_url: bool = False  # it is reached by a URL such as a PATCH or a DELETE, and not under `actions/`
    for_one: "Action | None" = None  # on a group action: the single-character action that it runs for each
    part_of: str = ""  # one of its ruleset's `optional_rules`, without which it is not played
    needs: Needs = field(default_factory=Needs)
    roll: Rolling = field(default_factory=Rolling)
    request: AsRequest = field(default_factory=AsRequest)
    page: OnPage = field(default_factory=OnPage)
    log: InLog = field(default_factory=InLog)
    rule: str = ""  # its place in the rules reference
    # Who does what to whom, for its dialog. `{who}` is the character, and `{target|someone}` an input or its stand-in.
    # A clause in square brackets, such as `[, helped by {helper}]`, is left out while its input is empty.
    says: str = ""
    help: str = ""

    @property
    def key(self) -> tuple[bool, str]:
        return self.on_character, self.slug

    @property
    def rolls(self) -> bool:
        return self.roll is not NO_ROLL

    def viewer_and_seat(self, user: Any, target: int, *, lock: bool = False) -> tuple[Viewer, Seat | None]:
        """`target` is the id of the character or campaign that the action is on."""
        if not self.on_character:
            return Viewer.of(user, lock=lock, pk=target), None
        viewer = Viewer.of(user, lock=lock, seats=target)
        return viewer, viewer.seat(target)

    def allows(self, viewer: Viewer, seat: Seat | None) -> bool:
        if self.who is Who.PLAYER and seat:
            return viewer.controls(seat)
        return viewer.is_keeper or self.who is Who.MEMBER

    def usual_audience(self, inputs: dict[str, Any], world: World) -> Event.Audience:
        if self.roll.chance_is_secret(inputs, world):
            return Event.Audience.SECRET
        return self.audience(inputs) if callable(self.audience) else self.audience

    def play(self, context: ActionContext, inputs: dict[str, Any]) -> None:
        try:
            if self.needs.effort:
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
        if self.needs.effort == "action":
            turns.require_awake(actor)
        elif self.needs.effort == "check" and not actor.world.ruleset.can_act(actor.sheet, actor.world):
            turns.refuse_unless_keeper(actor, "This character is down.")

    def played_in(self, world: World) -> bool:
        from campaigns import actions  # here, because every action imports this module

        return actions.is_played(self, world)

    def why_not_played(self, world: World) -> str:
        rule = world.ruleset.optional_rules.get(self.part_of)
        return f"“{self.title}” does not apply under these rules. {rule.why_not if rule else ''}".strip()

    def applies(self, viewer: Viewer, seat: Seat | None) -> bool:
        if not self.played_in(viewer.campaign.world):
            return False
        if seat is None:
            return True
        if self.rolls and seat.status == Seat.Status.DEAD:
            return False
        return self.suits(seat.sheet, viewer.campaign.world) and not (self.needs.draft and seat.in_play)

    def suits(self, sheet: Sheet, world: World) -> bool:
        return not self.is_beyond(sheet, world) and self.needs.when(sheet, world)

    def is_beyond(self, sheet: Sheet, world: World) -> bool:
        """Whether it is barred because the character is out of play. A keeper can still hand on their things."""
        hands_on = self.needs.effort == "check" and not self.rolls
        return bool(self.needs.effort) and not hands_on and world.out_of_play(sheet)

    def offered(self, viewer: Viewer, seat: Seat) -> bool:
        return (
            self.allows(viewer, seat)
            and self.applies(viewer, seat)
            and self.page.offered_if(seat.sheet, viewer.campaign.world)
            and (not self.needs.effort or is_up_to(self.needs.effort, viewer, seat))
        )


def is_up_to(effort: Effort, viewer: Viewer, seat: Seat) -> bool:
    """Someone who is down takes no action, and makes a check only at a keeper's word."""
    world = viewer.campaign.world
    return effort == "will" or (effort == "check" and viewer.is_keeper) or world.ruleset.can_act(seat.sheet, world)
