"""A keeper who undoes, redoes and overrules at random. Each kind of table adds its own play, and what must hold."""

from contextlib import ExitStack
from random import Random
from unittest.mock import patch

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from campaigns.engine import perform
from campaigns.engine.changes import differences
from campaigns.engine.revisions import corrections
from campaigns.models import Event

pick = st.integers(0, 30)


class Careless(RuleBasedStateMachine):
    def __init__(self, table):
        super().__init__()
        self.table, self.keeper = table, table.keeper
        self.stack = ExitStack()
        self.stack.enter_context(transaction.atomic())
        self.stack.callback(transaction.set_rollback, True)
        self.start, self.first = table.state(), table.seq

    def seed_the_dice(self, seed):
        self.stack.enter_context(patch.object(perform.CHANCE, "getrandbits", Random(seed).getrandbits))
        # A correction seeds its further dice and draws from the time of day.
        self.stack.enter_context(patch.object(corrections, "Random", lambda _: Random(seed)))

    def send(self, person, path, **data):
        answer = person.send("post", path, data)
        assert answer.status_code in (201, 400, 409), answer.content
        return answer.json() if answer.status_code == 201 else None

    def run(self, slug, **data):
        return self.send(self.keeper, f"campaigns/{self.table.id}/actions/{slug}/", **data)

    def changed_since(self, state):
        then, now = ({str(key): document for key, document in each.items()} for each in (state, self.table.state()))
        return list(differences(then, now))

    def earlier(self, back):
        events = Event.objects.filter(seq__gt=self.first, undone=False).order_by("-seq")
        return events[back % events.count()].pk

    @precondition(lambda self: self.table.seq > self.first)
    @rule(back=pick, keep=st.booleans(), along=st.booleans())
    def undo(self, back, keep, along):
        self.correct(f"events/{self.earlier(back)}/undo/", keep_later=keep, with_later=along)

    @precondition(lambda self: self.table.seq > self.first)
    @rule(back=pick, lost=st.integers(0, 20), outcome=st.sampled_from(["critical", "failure"]), along=st.booleans())
    def overrule(self, back, lost, outcome, along):
        for step in range(3):
            for ruling in {"lost": lost}, {"outcome": outcome}:
                path = f"events/{self.earlier(back + step)}/overrule/"
                if self.correct(path, **ruling, keep_later=True, with_later=along):
                    return

    def correct(self, path, **data):
        """A refusal changes nothing, and a correction that stands alone is undone exactly."""
        before, seq = self.table.state(), self.table.seq
        event = self.send(self.keeper, path, **data)
        if not event or event["seq"] == seq + 1:
            with transaction.atomic():
                assert not event or self.send(self.keeper, f"events/{event['id']}/undo/")
                assert self.changed_since(before) == []
                transaction.set_rollback(True)
        return event

    def teardown(self):
        with self.stack:
            in_force = Event.objects.filter(seq__gt=self.first, undone=False).exclude(action="undo").order_by("seq")
            while event := in_force.last():
                answer = self.keeper.undo({"id": event.pk}, with_later=True)
                assert answer.status_code == 201, answer.content
            assert self.changed_since(self.start) == []


def played(machine, table, *, examples):
    """Gives the number of evenings that were played."""
    quick = settings(
        max_examples=examples,
        stateful_step_count=30,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
        report_multiple_bugs=False,
    )  # shrinking would take minutes
    evenings = []

    def start():
        evenings.append(machine(table))
        return evenings[-1]

    run_state_machine_as_test(start, settings=quick)
    return len(evenings)
