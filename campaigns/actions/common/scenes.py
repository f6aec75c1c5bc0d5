"""Pinning an entry to the keeper's table. It does not end the scene that the rules count, which `end-scene` does."""

from campaigns.actions.builders import keepers_action
from campaigns.actions.fields import Reference
from campaigns.engine.action import Inputs
from campaigns.engine.action_parts import InLog, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.models import Event, JournalEntry


class AnyEntryField(Reference):
    """For a keeper's action: she may read every entry."""

    def find(self, context: ActionContext, number: int) -> JournalEntry | None:
        return context.campaign.journal.filter(pk=number, deleted=False).first()


class SetSceneInputs(Inputs):
    entry = AnyEntryField(
        required=False, allow_null=True, help_text="Left out, the table is cleared.", style=styled(hidden=True)
    )


def set_scene(context: ActionContext, *, entry: JournalEntry | None = None) -> None:
    context.set(context.campaign, pinned_id=entry.pk if entry else None)
    if entry:
        context.play.announce("scene.pinned", title=entry.title)
        context.play.result["entry"] = entry.pk
    else:
        context.play.announce("scene.unpinned")


SET_SCENE = keepers_action(
    "set-scene",
    "Next scene",
    set_scene,
    SetSceneInputs,
    audience=Event.Audience.KEEPERS,
    page=OnPage(in_palette=True, order=635),
    log=InLog("journal"),
    says="You choose the scene for your table.",
    help="Pin an entry to your table. The players are told nothing.",
)
