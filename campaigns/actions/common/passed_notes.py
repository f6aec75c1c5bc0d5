"""Passing a note, from a keeper to one player or from a player to the keepers."""

from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog
from campaigns.engine.context import ActionContext
from campaigns.members import passed_notes
from campaigns.models import Event, Member
from rules.core.refusal import Refusal
from sheets.fields import Text, line

LONGEST = 2000


class PassNoteInputs(Inputs):
    to = line(help_text="From a keeper: the player's name. A player's note goes to the keepers.")
    text = Text(max_length=LONGEST, help_text="Plain text.")


def _recipient(context: ActionContext, to: str) -> Member | None:
    """None stands for the keepers."""
    viewer = context.viewer
    member = viewer.roster.member_called(to, "to") if to else None
    if viewer.is_keeper and (not member or member.is_keeper):
        raise Refusal("Choose the player who gets the note.", "to")
    if member and not (viewer.is_keeper or member.is_keeper):
        raise Refusal(context.campaign.worded("A player passes notes only to the keeper."), "to")
    return member if viewer.is_keeper else None


def pass_note(context: ActionContext, *, text: str, to: str = "") -> None:
    player, play = _recipient(context, to), context.play
    play.result |= {"message": text, "recipient": player and player.name}
    if not player:
        play.announce("note.to_keeper")
    else:
        play.announce("note.withheld" if play.secret else "note.to_player", name=player.name)
    if not play.secret:  # a sender is named too, so that they hear of a keeper's undo
        context.readers = [(player or context.viewer.member).pk]


PASS_NOTE = Action(
    passed_notes.PASS,
    "Note",
    pass_note,
    PassNoteInputs,
    who=Who.MEMBER,
    on_character=False,
    audience=Event.Audience.PRIVATE,
    roll=NO_ROLL,
    log=InLog("journal", link="passed-note", news=False),
    says="You pass a note to {to|the other side of the screen}.",
    help="No other player learns that it was passed.",
)
