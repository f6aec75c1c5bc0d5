"""Lengthening a log in the server's database, which is far quicker than playing it."""

import sqlite3
from functools import cached_property


class Copier:
    """It copies only rolls that changed nothing, so the log still adds up to the sheets."""

    def __init__(self, site, campaign):
        self.campaign, self.database = campaign, sqlite3.connect(site.data / "endtimes.sqlite3", timeout=60)
        self.database.row_factory = sqlite3.Row
        self.database.execute("PRAGMA synchronous=OFF")

    @cached_property
    def rolls(self):
        query = """SELECT * FROM campaigns_event WHERE campaign_id = ? AND action = 'skill-check'
            AND id NOT IN (SELECT event_id FROM campaigns_change)"""
        return [dict(row) for row in self.database.execute(query, [self.campaign])]

    def repeat_a_roll(self, chance):
        roll = chance.choice(self.rolls)
        with self.database:
            advance = "UPDATE campaigns_campaign SET seq = seq + 1 WHERE id = ? RETURNING seq, session, scene, clock"
            [now] = self.database.execute(advance, [self.campaign])
            copy = roll | dict(now) | {"id": None}
            self.database.execute(f"INSERT INTO campaigns_event VALUES (:{', :'.join(copy)})", copy)

    def close(self):
        self.database.close()
