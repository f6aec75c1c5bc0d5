"""The keeper's say in the words of a disorder."""

from campaigns.actions.builders import played
from campaigns.actions.percentile.sanity import in_disorder
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Needs
from campaigns.models import Event
from rules.percentile.sanity import bouts
from sheets.fields import Text


class BoutInputs(Inputs):
    words = Text(max_length=1000, required=False, allow_blank=True, help_text="Leave it out to draw again.")


SET_BOUT = Action(
    "set-bout",
    "Words to play from",
    played(bouts.reword),
    BoutInputs,
    who=Who.KEEPER,
    audience=Event.Audience.PRIVATE,
    is_edit=True,
    needs=Needs(when=in_disorder),
    roll=NO_ROLL,
    log=InLog("sanity"),
    says="You give {who} other words to play from.",
    help="Draw other words for the running disorder, or give your own. Only its player sees them.",
)
