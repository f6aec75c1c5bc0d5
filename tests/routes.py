"""Every route of the site, and a table that has something for each to point at."""

import re
from contextlib import contextmanager

from django.db import transaction
from django.urls import get_resolver

from endtimes.accounts import first_account, resets
from endtimes.accounts.models import User
from tests.cast import png


def routes(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


class Props:
    """All of them are the player's: her character, her entry, her roll, a roll that she is asked for."""

    def __init__(self, table, *, fight=True):
        kim, ana = table.keeper, table.player
        entry = table.does(ana, "write-entry", title="Diary")["result"]["entry"]
        ana.tap(f"/journal/{entry}/pictures/", file=png())
        ana.tap(f"/characters/{table.hero}/portrait/", file=png())
        if table.ruleset == "endtimes":
            slug, inputs, faces = "skill-check", {"skill": "Climb"}, [90]
        else:
            slug, inputs, faces = "pool-roll", {"pool": 2}, [2, 3]
        event = ana.act(table.hero, slug, **inputs, dice=faces)["id"]
        kim.act(table.hero, slug, **inputs, ask=True)
        self.draft = table.make(kim, "Draft", in_play=False, player=ana.user.username)
        if fight and table.ruleset == "endtimes":
            table.run("start-fight", characters=[table.hero, table.friend, table.villain])
        screen = kim.ok("post", f"campaigns/{table.id}/screens/")
        # By the part of the path that comes before.
        self.values = {
            "campaigns": table.id,
            "characters": table.hero,
            "events": event,
            "journal": entry,
            "pictures": ana.get(f"journal/{entry}/")["pictures"][0].split("/")[-2],
            "requests": table.waiting(ana)[-1]["id"],
            "sessions": 1,
            "actions": "roll",
            "rulebook": "skills",
            "make": "start",
            "rules": "sanity",
            "invites": table.code,
            "screens": screen["id"],
            "screen": screen["url"].split("/")[-2],
            "join": table.code,
            "welcome": first_account.path().split("/")[2],
            "reset": resets.path(User.objects.get(pk=ana.user.pk)).split("/")[2],
        }

    def path(self, route, **instead):
        def fill(match):
            before, converter = match.groups()
            value = str((self.values | instead)[before])
            return f"{before}/{value.partition('-')[0] if converter == 'int' else value}"

        return re.sub(r"([\w-]+)/<(\w+):\w+>", fill, route)


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
