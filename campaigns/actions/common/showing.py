"""Showing the players a quotation or a picture, without its entry."""

from rest_framework import serializers

from campaigns.actions.builders import keepers_action
from campaigns.actions.common import journal, scenes
from campaigns.actions.fields import LARGEST_ID
from campaigns.engine.action import Inputs
from campaigns.engine.action_parts import InLog
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.journal import link_syntax, showing
from campaigns.journal.secret_passages import public_form
from campaigns.models import Event, JournalEntry
from rules.core.refusal import Refusal
from sheets.fields import number, prose

MOST_UP = 50
HIDDEN = styled(hidden=True)


class ShowInputs(Inputs):
    quotation = prose(help_text="Plain text. Secret passages are cut, and links become their words.", style=HIDDEN)
    entry = scenes.AnyEntryField(required=False, help_text="The entry that holds the picture.", style=HIDDEN)
    picture = number(1, LARGEST_ID, help_text="The number at the end of the picture's address.", style=HIDDEN)
    readers = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=100,
        label="Who sees it",
        help_text="With nobody named, everyone does.",
        style=styled(choices=journal.players),
    )


def show(
    context: ActionContext,
    *,
    quotation: str = "",
    entry: JournalEntry | None = None,
    picture: int | None = None,
    readers: list[str] | None = None,
) -> None:
    words = link_syntax.rewritten(public_form(quotation).text, lambda link: link.words).replace("\\:", ":").strip()
    if picture and not (entry and picture in entry.pictures):
        raise Refusal("The entry has no such picture.", "picture")
    if not (words or picture):
        raise Refusal("There is nothing to show. Give a quotation that is not all secret, or a picture.", "quotation")
    context.play.result |= ({"quotation": words} if words else {}) | ({"picture": picture} if picture else {})
    context.play.announce("scene.picture" if picture else "scene.quotation")
    if context.play.secret:
        return
    context.readers = sorted({context.viewer.roster.member_called(name, "readers").pk for name in readers or []})
    if context.readers:
        context.audience = Event.Audience.PRIVATE
    whom = showing.EVERYONE if context.audience == Event.Audience.PUBLIC else showing.CHOSEN
    earlier = sorted(context.campaign.showing.items(), key=lambda pair: int(pair[0]))[1 - MOST_UP :]
    context.set(context.campaign, showing=dict(earlier) | {str(context.campaign.seq + 1): whom})


def take_down(context: ActionContext) -> None:
    if not (up := showing.still_up(context.viewer)):
        raise Refusal("Nothing is on show.")
    context.set(context.campaign, showing={})
    context.play.announce("scene.taken_down")
    if not (context.play.secret or any(shown.to_everyone for shown in up)):
        context.audience = Event.Audience.PRIVATE
        context.readers = sorted({reader for shown in up for reader in shown.event.details.readers})


SHOW = keepers_action(
    showing.SHOW,
    "Shown",
    show,
    ShowInputs,
    log=InLog("journal", link="shown", news=False),
    says="You show this to {readers|every player}.",
    help="It appears on their screens at once, and stays in their log. They learn nothing else of the entry.",
)
TAKE_DOWN = keepers_action(
    "take-down",
    "Taken down",
    take_down,
    log=InLog("journal", link="taken-down", news=False),
    says="You clear the players' screens.",
    help="Clear the players' screens of what you have shown. It stays in their log.",
)
