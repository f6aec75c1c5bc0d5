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
        if before["learned"] != after["learned"]:  # a repeat, or an undo, which takes back only what its event added
            context.set(draft.record, **learning.sharing_of(after["learned"]))
        elif (before["audience"], before["readers"]) != (after["audience"], after["readers"]):
            learned = learning.after_sharing(after["learned"], after["audience"], after["readers"], _now(context))
            context.set(draft.record, learned=learned)


def record_a_repeat(context: ActionContext, entry: JournalEntry, chosen: list[int]) -> None:
    """For a sharing with `chosen` players, or else with everyone, that has left the entry's readers as they were."""
    context.set(entry, learned=learning.after_repeating(entry.learned, chosen or [learning.EVERYONE], _now(context)))


def _now(context: ActionContext) -> Lesson:
    campaign, member = context.campaign, context.viewer.member
    shown_by = None if member.is_keeper else member.pk
    return Lesson(seq=campaign.seq + 1, clock=campaign.clock, session=campaign.session, shown_by=shown_by)
