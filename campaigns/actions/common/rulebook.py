"""Editing the campaign's rulebook, and rolling on its tables."""

from typing import Any

from campaigns.actions.builders import keepers_action
from campaigns.engine.action import Inputs
from campaigns.engine.action_parts import InLog, OnPage, Rolling
from campaigns.engine.context import ActionContext
from campaigns.engine.revisions.past import RULEBOOK_EDIT
from campaigns.engine.style import styled
from campaigns.journal import plain_texts
from campaigns.models import Event
from campaigns.rulebook import editing, wording
from campaigns.rulebook.serializers import RulebookSerializer
from campaigns.visibility.viewer import Viewer
from rules.core import random_tables
from rules.core.sentences import sentences
from sheets.fields import short_name


def edit_rulebook(context: ActionContext, **patch: Any) -> None:
    world = context.play.world
    contents = editing.edited(world, patch)
    context.set(context.campaign, house_rules=editing.as_stored(world, contents))
    steps = list(wording.steps(world.rulebook.contents, contents))
    context.play.steps += wording.for_the_log(steps)
    if all(step.hearer == "keeper" for step in steps):
        context.audience = Event.Audience.KEEPERS


EDIT_RULEBOOK = keepers_action(
    RULEBOOK_EDIT,
    "Rulebook",
    edit_rulebook,
    RulebookSerializer,
    is_edit=True,
    own_url=True,
    log=InLog("edits", news=False),
)


def previewed(viewer: Viewer, patch: Any) -> list[str]:
    """What an edit would change, in sentences. It is refused as the edit itself would be."""
    viewer.require_keeper("change the rulebook")
    (form := RulebookSerializer(data=patch, context=plain_texts.checking(viewer))).is_valid(raise_exception=True)
    world = viewer.campaign.world
    contents = editing.edited(world, form.validated_data)
    editing.as_stored(world, contents)
    return sentences(list(wording.steps(world.rulebook.contents, contents)), {}, world)


def _tables(viewer: Viewer, *_: Any) -> dict[str, str]:
    return {
        table.name: f"{table.name} (D{len(table.rows)})" for table in viewer.campaign.world.rulebook.tables.values()
    }


class TableInputs(Inputs):
    table = short_name(required=True, help_text="One of the rulebook's, by name.", style=styled(choices=_tables))


ROLL_TABLE = keepers_action(
    "roll-table",
    "Roll on a table",
    lambda context, **inputs: random_tables.roll_on(context.play, **inputs),
    TableInputs,
    audience=Event.Audience.SECRET,
    roll=Rolling(),
    page=OnPage(order=75),
    log=InLog("rolls", in_session=False, overrulable=False),
    says="You roll on {table|one of your tables}.",
    help="One die, with a side for each row. Only keepers see it, unless you choose otherwise.",
)
