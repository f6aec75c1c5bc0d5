"""Bringing files into the journal. All is read and merged before the lock is taken, in `journal/vault/`."""

from rest_framework.serializers import Field

from campaigns import plain_writes
from campaigns.actions.common.characters import take_seats
from campaigns.engine import size_limits
from campaigns.engine.action import Action, Who
from campaigns.engine.action_parts import NO_ROLL, InLog
from campaigns.engine.context import ActionContext
from campaigns.errors import Conflict, Unchanged
from campaigns.journal.vault.planning import Plan, Step
from campaigns.models import Change, Event, JournalEntry, Seat
from sheets.fields import Strict


class PlanField(Field):
    def to_internal_value(self, data: Plan) -> Plan:
        return data


class PlanInputs(Strict):
    plan = PlanField()


def bring_in(context: ActionContext, *, plan: Plan) -> None:
    if not plan.steps:
        raise Unchanged
    _require_current(context, plan)
    seq = context.campaign.seq + 1
    _write_entries(context, [(step, step.after) for step in plan.steps if isinstance(step.after, JournalEntry)], seq)
    _write_characters(context, [(step, step.after) for step in plan.steps if isinstance(step.after, Seat)])
    for step in plan.steps:
        step.file.seq = seq
        setattr(step.file, "character_id" if step.merge.is_character else "entry_id", step.after.pk)
    plain_writes.insert_all([step.file for step in plan.steps])
    _bind_links(context, plan)
    counts = {each: sum(step.merge.outcome == each for step in plan.steps) for each in ("new", "updated")}
    context.play.steps.clear()  # a line for each NPC would fill the log
    context.play.announce("journal.imported", **counts)
    context.play.result["characters"] = list(context.actors)


def _require_current(context: ActionContext, plan: Plan) -> None:
    """Play may have gone on meanwhile, but not with these records, and no other import may have come between."""
    since = context.campaign.events.filter(seq__gt=plan.viewer.campaign.seq)
    merged = {(step.merge.record.KIND, step.merge.record.pk) for step in plan.steps if step.merge.record}
    changed = Change.objects.filter(event__in=since).values_list("kind", "record")
    if not merged.isdisjoint(changed) or since.filter(action=IMPORT.slug).exists():
        raise Conflict("The journal changed while the files were being read. Nothing is saved. Send them again.")


def _write_entries(context: ActionContext, entries: list[tuple[Step, JournalEntry]], seq: int) -> None:
    """Each new row is created as deleted and the event restores it, so that undoing the event deletes it again."""
    new = [entry for step, entry in entries if not step.merge.record]
    for entry in new:
        entry.deleted, entry.seq = True, seq
    JournalEntry.objects.bulk_create(new)
    for step, entry in entries:
        if isinstance(old := step.merge.record, JournalEntry):
            context.set(old, **entry.document())
        else:
            context.set(entry, deleted=False)


def _write_characters(context: ActionContext, seats: list[tuple[Step, Seat]]) -> None:
    if new := [(seat, seat.sheet) for step, seat in seats if not step.merge.record]:
        take_seats(context, *new)
    known = [seat for step, seat in seats if step.merge.record and step.merge.taken]
    context.viewer.roster.fetch(seat.pk for seat in known)
    for after in known:
        seat = context.viewer.roster.seats[after.pk]
        context.actor(seat).sheet = after.sheet
        context.set(seat, **{key: getattr(after, key) for key in Seat.TRACKED})
    if known:
        size_limits.require_room(context.campaign)


def _bind_links(context: ActionContext, plan: Plan) -> None:
    """Those that lead to no file of this import are left to `link_index`."""
    records = {merge: merge.record for merge in plan.merges} | {step.merge: step.after for step in plan.steps}
    for step in plan.steps:
        for link, target in zip(step.links, step.targets, strict=True):
            if record := target and records[target]:
                setattr(link, "character_id" if isinstance(record, Seat) else "entry_id", record.pk)
        context.links[step.after] = step.links


IMPORT = Action(
    "import-journal",
    "Import into the journal",
    bring_in,
    PlanInputs,
    on_character=False,
    who=Who.KEEPER,
    audience=Event.Audience.KEEPERS,
    own_url=True,
    roll=NO_ROLL,
    log=InLog("journal", by_name=False),
)
