"""Sending an action's example, as anyone at the table."""

from campaigns.actions.common.members import JOIN
from tests.campaigns.examples import EXAMPLES


class Move:
    def __init__(self, table, action):
        self.table, self.action = table, action
        example = EXAMPLES[action.slug](table)
        target = f"characters/{example.on or table.hero}" if action.on_character else f"campaigns/{table.id}"
        self.method, self.path = example.request or ("post", f"{target}/actions/{action.slug}/")
        self.data, self.keepers, self.own = example.data, example.keepers, example.own
        self.usual = table.outsider if action is JOIN else table.keeper

    def by(self, person, extra=None, **headers):
        data = self.data | self.own(person) | (self.keepers if person is self.table.keeper else {}) | (extra or {})
        return person.send(self.method, self.path, data, **headers)

    def make(self, **extra):
        seq = self.table.seq
        response = self.by(self.usual, extra)
        assert response.status_code < 300, response.content
        return self.table.events(self.table.keeper, seq)
