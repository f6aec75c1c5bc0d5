"""The named parts of an `Action`. Each has defaults, so an action states only what is unusual."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from campaigns.models import Event
from campaigns.visibility.viewer import Viewer
from rules.core.odds import Odds
from rules.core.play import Actor
from rules.core.sheet import Sheet
from rules.core.world import World
from sheets.fields import Json

Destination = tuple[str, list[int]]  # the name of a page's URL, and its arguments

Effort = Literal["action", "check", "will"]
Kind = Literal["rolls", "sanity", "combat", "minds", "growth", "care", "edits", "time", "journal"]
KINDS_IN_SESSION: tuple[Kind, ...] = ("rolls", "sanity", "combat", "minds")  # other kinds also occur between sessions
KINDS_OF_PLAY: tuple[Kind, ...] = (*KINDS_IN_SESSION, "care")  # other kinds also occur while making a character


def always(sheet: Sheet, world: World) -> bool:
    return True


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


@dataclass(frozen=True, kw_only=True)
class Needs:
    """What must be true of the character, or the action is refused."""

    when: Callable[[Sheet, World], bool] = always
    draft: bool = False  # True: the character must not have entered play yet
    # Set it on what the character does: that is refused while they are down, are out of play or have a hit to defend.
    # A keeper may allow a "check" while down, and "will" leaves it to the rule, since Willpower needs no body.
    effort: Effort | None = None
    premise: Callable[[Moment], bool] | None = None  # a correction that makes this false leaves the event impossible


@dataclass(frozen=True, kw_only=True)
class Rolling:
    """The action as a roll: it can be made in secret, previewed, and played with real dice."""

    throws_dice: bool = True  # False: the result follows from the inputs alone
    odds: Callable[..., Odds] | bool = False  # True: those of its first roll. Or a function of sheet, world and inputs.
    previewed: bool = True  # False if it writes a row before its first die
    # Called with the inputs. If true, the server rolls for a player, who sees neither the chance nor the dice.
    chance_is_secret: Callable[[dict[str, Any], World], bool] = lambda inputs, world: False


NO_ROLL = Rolling(throws_dice=False, previewed=False)  # for an action that is no roll at all, such as an edit


@dataclass(frozen=True, kw_only=True)
class AsRequest:
    """How the action waits for a person: a player for the keeper's approval, or a keeper for a player's roll."""

    approval_for: str = ""  # names an input: a player who sets it needs approval, except for their own character
    approval_if: Callable[[Actor, Any], bool] | None = None  # given that input, if approval is only sometimes needed
    ways_to_answer: Callable[[Actor, dict[str, Any]], list[Json]] | None = None  # a button each, in place of "Roll"
    must_match: tuple[str, ...] | None = None  # the inputs that make a roll the one asked for; by default, all
    players_choices: tuple[str, ...] = ()  # inputs that the player may still add to their answer
    small_print: str = ""  # what else an asked player is told. It may name inputs that are no secret: `{derangement}`

    @property
    def is_usual(self) -> bool:
        """Whether a keeper's form for the action is mostly her reply to a player."""
        return bool(self.approval_for) and not self.approval_if


@dataclass(frozen=True, kw_only=True)
class OnPage:
    """Where pages offer the action, and what they do after it."""

    menu: str = ""  # the panel of the sheet that lists it, if it has no button of its own
    in_palette: bool = False  # the keyboard palette finds it, as it does all that have a menu
    on_fight_card: bool = False  # the fight's tracker offers it too
    order: int = 10_000  # its place in those lists, lowest first
    offered_if: Callable[[Sheet, World], bool] = always  # if false, no list shows the action, but it still works
    shows_result: bool = True  # False: the change can be seen on the page, and needs no announcing
    leads_to: Callable[[Viewer, Event], Destination] | None = None  # the page to open next


@dataclass(frozen=True)
class InLog:
    """How the log files and shows the action's events."""

    kind: Kind | Literal[""] = ""  # for the log's filter
    _: KW_ONLY
    in_session: bool | None = None  # whether it proves that a game session has begun; None leaves that to its kind
    overrulable: bool = True  # a keeper may correct the dice in its result
    news: bool = True  # False: with no roll in it, it is not announced on other people's screens
    titled: bool = True  # False: its result names the roll, so it needs no heading
    by_name: bool = True  # False: with one or two characters in it, it is still headed by its title
    steps_open: bool = True  # False: its steps always start folded
    in_runs: bool = True  # False: each of its changes to a text keeps its own line, and its own undo
    prepares: bool | None = None  # whether it folds away as preparation when outside play; None: if it is an edit
    link: str = ""  # a template in `log/links/`, shown after its steps
