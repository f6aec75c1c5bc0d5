"""Revealing a secret passage, which rewrites its marks in the text."""

from rest_framework import serializers

from campaigns.actions.common import journal
from campaigns.actions.common.characters import an_edit
from campaigns.engine.action import Inputs, Who
from campaigns.engine.action_parts import InLog, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.errors import Conflict
from campaigns.journal import prose, secret_passages, texts
from campaigns.models import JournalEntry
from rules.core.refusal import Refusal
from sheets.fields import LONGEST_PROSE


def _key(help_text: str) -> serializers.CharField:
    return serializers.CharField(max_length=16, help_text=help_text, style=styled(hidden=True))


def _revealed(text: str, passage: str) -> str:
    text = secret_passages.tidied(text)
    found = next((each for each in secret_passages.known_passages(text) if each.key == passage), None)
    if found is None:
        raise Conflict("That secret has been revealed or changed meanwhile.")
    if (revealed := secret_passages.revealing(text, found)) is None:
        raise Refusal("This passage can be revealed only by editing the text.", "passage")
    if len(revealed) > LONGEST_PROSE:
        raise Refusal("The text would be too long. Shorten it first.")
    return revealed


class RevealSecretInputs(journal.NoteInputs):
    passage = _key("The `key` of one of the entry's `secrets`.")


def reveal(context: ActionContext, *, entry: JournalEntry, passage: str) -> None:
    context.set(entry, text=_revealed(entry.text, passage))
    context.play.announce("journal.revealed", title=entry.title)
    context.play.result["entry"] = entry.pk


REVEAL_SECRET = journal.journal_edit(
    "reveal-secret",
    "Journal",
    reveal,
    RevealSecretInputs,
    log=InLog("journal", in_runs=False),
    says="You tell this entry's readers one of its secrets.",
    help="Let an entry's readers see one of its secret passages.",
)


class RevealPassageInputs(Inputs):
    field = serializers.CharField(
        required=False,
        max_length=200,
        help_text="`description`, the default, or `spells.ID.notes`.",
        style=styled(hidden=True),
    )
    passage = _key("The `key` of one of that text's `secrets`.")


def reveal_on_a_sheet(context: ActionContext, *, passage: str, field: str = "description") -> None:
    actor = context.actor(context.subject)
    written = prose.texts_of(actor.sheet)
    if field not in written or not texts.has_mere_readers(field):
        raise Refusal("Only a description or a spell's notes have other readers to reveal a secret to.", "field")
    actor.sheet = prose.with_text(actor.sheet, field, _revealed(written[field], passage))


REVEAL_PASSAGE = an_edit(
    "reveal-passage",
    "Reveal",
    reveal_on_a_sheet,
    RevealPassageInputs,
    who=Who.PLAYER,
    page=OnPage(shows_result=False),
    log=InLog("edits", in_runs=False),
    says="You tell the players a secret about {who}.",
    help="Let those who know a character see a secret passage of its description.",
)
