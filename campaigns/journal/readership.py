"""Keeps who may read an entry in step with when they learned of it, whichever event changes either.

So an undo takes back only the readers that its own event added.
"""

from campaigns.engine.context import ActionContext
from campaigns.journal import learning
from campaigns.journal.learning import Lesson
from campaigns.models import JournalEntry


def follow(context: ActionContext) -> None:
    for draft in context.drafts.values():
        before, after = draft.before, draft.after
        if not isinstance(draft.record, JournalEntry):
            continue
        if before["learned"] != after["learned"]:  # an undo, which takes back only the readers that its event added
            context.set(draft.record, **learning.sharing_of(after["learned"]))
        elif (before["audience"], before["readers"]) != (after["audience"], after["readers"]):
            learned = learning.after_sharing(after["learned"], after["audience"], after["readers"], _now(context))
            context.set(draft.record, learned=learned)


def _now(context: ActionContext) -> Lesson:
    campaign, member = context.campaign, context.viewer.member
    shown_by = None if member.is_keeper else member.pk
    return Lesson(seq=campaign.seq + 1, clock=campaign.clock, session=campaign.session, shown_by=shown_by)
