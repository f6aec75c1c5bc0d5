"""Revealing a secret passage, which rewrites its marks in the entry's text."""

from rest_framework import serializers

from campaigns.actions.common import journal
from campaigns.engine.action_parts import InLog
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.errors import Conflict
from campaigns.journal import secret_passages
from campaigns.models import JournalEntry
from rules.core.refusal import Refusal
from sheets.fields import LONGEST_PROSE


class RevealSecretInputs(journal.NoteInputs):
    passage = serializers.CharField(
        max_length=16, help_text="The `key` of one of the entry's `secrets`.", style=styled(hidden=True)
    )


def reveal(context: ActionContext, *, entry: JournalEntry, passage: str) -> None:
    text = secret_passages.tidied(entry.text)
    found = next((each for each in secret_passages.known_passages(text) if each.key == passage), None)
    if found is None:
        raise Conflict("That secret has been revealed or changed meanwhile.")
    if (revealed := secret_passages.revealing(text, found)) is None:
        raise Refusal("This passage can be revealed only by editing the text.", "passage")
    if len(revealed) > LONGEST_PROSE:
        raise Refusal("The entry would be too long. Shorten it first.")
    context.set(entry, text=revealed)
    context.play.announce("journal.revealed", title=entry.title)
    context.play.result["entry"] = entry.pk


REVEAL_SECRET = journal.journal_edit(
    "reveal-secret",
    "Journal",
    reveal,
    RevealSecretInputs,
    log=InLog("journal", in_runs=False),
    help="Let an entry's readers see one of its secret passages.",
)
