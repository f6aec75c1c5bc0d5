"""What each role gets from each URL. It is written by hand, and test_every_url.py holds the site to it."""

import re
from dataclasses import dataclass, field

from tests.campaigns.examples import STAT_BLOCK
from tests.roles import EVERY_MEMBER, ITS_PLAYER, KEEPERS, WHO_MAY

ROLES = ["keeper", "player", "other", "outsider", "nobody"]
METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
OK = "ok"  # it succeeds, or goes on to some other page than signing in
HEARD = "heard"  # it gets past the question of who is asking: it succeeds, or its input is refused
SIGN_IN = "sign in"

# What each of ROLES gets. The character, entry, event and request in a URL are the player's.
ANYONE = (OK, OK, OK, OK, OK)
ACCOUNTS = (OK, OK, OK, OK, SIGN_IN)
MEMBERS = (OK, OK, OK, 404, SIGN_IN)
OWNER = (OK, OK, 403, 404, SIGN_IN)
OWNERS_SECRET = (OK, OK, 404, 404, SIGN_IN)
KEEPER = (OK, 403, 403, 404, SIGN_IN)
ADMINISTRATOR = (403, 403, 403, 403, SIGN_IN)
NOT_SHOWN = (404, 404, 404, 404, SIGN_IN)  # the event is a roll
NO_PDF = (404, 404, 404, 404, SIGN_IN)  # the entry has none: see the tests of the journal's import
NOTHING_BEGUN = (404, 404, 404, 404, SIGN_IN)
SPENT = (404,) * 5


@dataclass
class Sending:
    answers: tuple
    data: dict = field(default_factory=dict)
    picture: bool = False


def heard(answers):
    return tuple(HEARD if answer == OK else answer for answer in answers)


DOWNLOADS = {
    "campaigns/<id>/export/": {"GET": MEMBERS},
    "campaigns/<id>/journal.zip": {"GET": MEMBERS},
    "campaigns/<id>/roster.csv": {"GET": MEMBERS},
    "campaigns/<id>/log.csv": {"GET": MEMBERS},
    "characters/<id>/export/": {"GET": MEMBERS},
    "characters/<id>/stat-block.txt": {"GET": OWNER},
}
PAGES = {
    "/": {"GET": ACCOUNTS, "POST": Sending(ACCOUNTS, {"name": "New"})},
    "/login/": {"GET": ANYONE, "POST": ANYONE},
    "/logout/": {"POST": (SIGN_IN,) * 5},
    "/welcome/<code>/": {"GET": SPENT, "POST": SPENT},
    "/join/<code>/": {"GET": ANYONE, "POST": ANYONE},
    "/reset/<code>/": {"GET": ANYONE, "POST": ANYONE},
    "/account/": {"GET": ACCOUNTS, "POST": ACCOUNTS},
    "/account/password/": {"GET": ACCOUNTS, "POST": ACCOUNTS},
    "/account/delete/": {"GET": ACCOUNTS, "POST": ACCOUNTS},
    "/account/sign-out-everywhere/": {"POST": (SIGN_IN,) * 5},
    "/site/": {"GET": ADMINISTRATOR, "POST": Sending(ADMINISTRATOR, {"account": 2})},
    "/progress/": {"GET": ACCOUNTS},
    "/site/backup/": {"POST": ADMINISTRATOR},
    "/api/docs/": {"GET": ANYONE},
    "/campaigns/<id>/rules/": {"GET": MEMBERS},
    "/campaigns/<id>/rules/<name>.md": {"GET": MEMBERS},
    "/rules/": {"GET": ANYONE},
    "/rules/<name>.md": {"GET": ANYONE},
    "/health/": {"GET": ANYONE},
    "/campaigns/<id>/": {"GET": MEMBERS},
    "/campaigns/<id>/actions/<slug>/": {"GET": MEMBERS, "POST": Sending(MEMBERS, {"formula": "1D6"})},
    "/campaigns/<id>/actions/<slug>/preview/": {"GET": MEMBERS},
    "/campaigns/<id>/characters/": {"GET": MEMBERS, "POST": Sending(MEMBERS, {"name": "New"})},
    "/campaigns/<id>/mine/": {"GET": MEMBERS},
    "/campaigns/<id>/break/": {"GET": MEMBERS},
    "/campaigns/<id>/forecast/": {"GET": KEEPER},
    "/campaigns/<id>/cast/": {"GET": MEMBERS},
    "/campaigns/<id>/palette/": {"GET": MEMBERS},
    "/campaigns/<id>/stash/": {"GET": MEMBERS},
    "/campaigns/<id>/journal/": {"GET": MEMBERS},
    "/campaigns/<id>/journal/import/": {"GET": KEEPER, "POST": Sending(KEEPER, picture=True)},
    "/journal/<id>/pdf/": {"GET": NO_PDF},
    "/campaigns/<id>/journal/names/": {"GET": MEMBERS},
    "/characters/<id>/backlinks/": {"GET": MEMBERS},
    "/campaigns/<id>/sessions/<session>/": {
        "GET": MEMBERS,
        "POST": Sending(KEEPER, {"path": "title", "value": "Low tide", "was": ""}),
    },
    "/campaigns/<id>/sessions/<session>/previously/": {"GET": MEMBERS},
    "/campaigns/<id>/log/": {"GET": MEMBERS},
    "/campaigns/import/": {"POST": heard(ACCOUNTS)},
    "/campaigns/<id>/import/": {"GET": MEMBERS, "POST": Sending(MEMBERS, {"text": STAT_BLOCK})},
    "/campaigns/<id>/print/blank/": {"GET": MEMBERS},
    "/campaigns/<id>/print/party/": {"GET": MEMBERS},
    "/characters/<id>/print/": {"GET": OWNER},
    **{f"/{route}": methods for route, methods in DOWNLOADS.items()},
    "/campaigns/<id>/people/": {"GET": MEMBERS},
    "/campaigns/<id>/invites/": {"POST": KEEPER},
    "/campaigns/<id>/discord/": {"GET": KEEPER, "POST": Sending(KEEPER, {"stop": ""})},
    "/campaigns/<id>/screens/": {"POST": KEEPER},
    "/screen/<code>/": {"GET": ANYONE},
    "/screen/<code>/pictures/<picture>/": {"GET": SPENT},  # the picture is not on show
    "/events/<id>/note/": {"GET": NOT_SHOWN},
    "/campaigns/<id>/rulebook/": {"GET": MEMBERS},
    "/campaigns/<id>/rulebook.toml": {"GET": MEMBERS},
    "/campaigns/<id>/rulebook/file/": {"POST": Sending(KEEPER, {"text": 'skills = [{ name = "Beekeeping" }]'})},
    "/campaigns/<id>/rulebook/<part>/": {"GET": KEEPER, "POST": Sending(KEEPER, {"name": "Beekeeping"})},
    "/campaigns/<id>/settings/": {
        "GET": KEEPER,
        "POST": Sending(KEEPER, {"path": "name", "was": "The Drowned Link", "value": "New"}),
    },
    "/characters/<id>/": {"GET": MEMBERS},
    "/characters/<id>/actions/<slug>/": {"GET": OWNER, "POST": Sending(OWNER, {"formula": "1D6"})},
    "/characters/<id>/actions/<slug>/preview/": {"GET": OWNER},
    "/characters/<id>/beside/": {"GET": KEEPER},
    "/characters/<id>/combatant/": {"GET": OWNER},
    "/characters/<id>/history/": {"GET": OWNER},
    "/characters/<id>/trend.svg": {"GET": OWNER},
    "/characters/<id>/hand-over/": {"GET": KEEPER},
    "/characters/<id>/copy/": {"GET": OWNER},
    "/characters/<id>/edit/": {"GET": OWNER},
    "/characters/<id>/make/<step>/": {"GET": MEMBERS},
    "/characters/<id>/field/": {"POST": Sending(OWNER, {"path": "home", "was": "", "value": "Arkham"})},
    "/characters/<id>/row/": {"POST": Sending(OWNER, {"rows": "gear", "name": "Rope"})},
    "/characters/<id>/portrait/": {"GET": MEMBERS, "POST": Sending(OWNER, picture=True)},
    "/characters/<id>/delete/": {"POST": OWNER},
    "/events/<id>/undo/": {"POST": KEEPER},
    "/events/<id>/over-an-hour-ago/": {"POST": heard(KEEPER)},
    "/events/<id>/overrule/": {"GET": KEEPER, "POST": Sending(KEEPER, {"outcome": "critical"})},
    "/events/<id>/shown/": {"GET": NOT_SHOWN},
    "/events/<id>/picture/": {"GET": NOT_SHOWN},
    "/journal/<id>/": {
        "GET": OWNERS_SECRET,
        "POST": Sending(OWNERS_SECRET, {"path": "text", "was": "", "value": "New"}),
    },
    "/journal/<id>/beside/": {"GET": (OK, 403, 404, 404, SIGN_IN)},
    "/journal/<id>/handout/": {"GET": OWNERS_SECRET},
    "/journal/<id>/pictures/": {"POST": Sending(OWNERS_SECRET, picture=True)},
    "/journal/<id>/pictures/<picture>/": {"GET": OWNERS_SECRET},
    "/requests/<id>/answer/": {"POST": OWNERS_SECRET},
    "/requests/<id>/decline/": {"POST": (OK, 403, 404, 404, SIGN_IN)},
}
API = {
    "schema/": {"GET": ANYONE},
    "campaigns/": {"GET": ACCOUNTS, "POST": Sending(ACCOUNTS, {"name": "New"})},
    "campaigns/<id>/": {"GET": MEMBERS, "PATCH": Sending(KEEPER, {"name": "New"}), "DELETE": KEEPER},
    **DOWNLOADS,
    "progress/": {"GET": NOTHING_BEGUN},
    "campaigns/sample/": {"POST": ACCOUNTS},
    "campaigns/import/": {"POST": heard(ACCOUNTS)},
    "campaigns/<id>/imports/": {"POST": Sending(MEMBERS, {"text": STAT_BLOCK})},
    "characters/<id>/actions/<slug>/preview/": {"POST": Sending(OWNER, {"formula": "1D6"})},
    "campaigns/<id>/events/": {"GET": MEMBERS},
    "campaigns/<id>/rulebook/": {"GET": MEMBERS, "PATCH": Sending(KEEPER, {"skills": [{"name": "Beekeeping"}]})},
    "campaigns/<id>/rulebook.toml": {"GET": MEMBERS, "PUT": (415, 403, 403, 404, SIGN_IN)},  # it takes no JSON
    "campaigns/<id>/fight/": {"GET": MEMBERS},
    "campaigns/<id>/members/": {"GET": MEMBERS},
    "campaigns/<id>/webhook/": {"GET": KEEPER, "PUT": heard(KEEPER), "DELETE": KEEPER},
    "campaigns/<id>/invites/": {"GET": KEEPER, "POST": KEEPER},
    "campaigns/<id>/invites/<invite>/": {"DELETE": KEEPER},
    "campaigns/<id>/screens/": {"GET": KEEPER, "POST": KEEPER},
    "campaigns/<id>/screens/<screen>/": {"DELETE": KEEPER},
    "campaigns/<id>/sessions/<session>/": {"GET": MEMBERS},
    "campaigns/<id>/search/": {"GET": MEMBERS},
    "campaigns/<id>/journal/": {"GET": MEMBERS},
    "campaigns/<id>/requests/": {"GET": MEMBERS},
    "invites/<code>/accept/": {"POST": ACCOUNTS},
    "characters/": {"GET": ACCOUNTS, "POST": Sending(MEMBERS, {"campaign": 1, "name": "New"})},
    "characters/<id>/": {"GET": MEMBERS, "PATCH": Sending(OWNER, {"age": 58}), "DELETE": OWNER},
    "characters/<id>/portrait/": {"GET": MEMBERS, "PUT": Sending(OWNER, picture=True), "DELETE": OWNER},
    "campaigns/<id>/stress/": {"GET": KEEPER},
    "characters/<id>/clues/": {"GET": KEEPER},
    "characters/<id>/texts/": {"GET": MEMBERS},
    "characters/<id>/course/": {"GET": OWNER},
    "events/<id>/": {"GET": MEMBERS},
    "events/<id>/undo/": {"POST": KEEPER},
    "events/<id>/over-an-hour-ago/": {"POST": heard(KEEPER)},
    "events/<id>/overrule/": {"POST": Sending(KEEPER, {"outcome": "critical"})},
    "campaigns/<id>/showing/": {"GET": MEMBERS},
    "events/<id>/picture/": {"GET": NOT_SHOWN},
    "journal/<id>/": {"GET": OWNERS_SECRET},
    "campaigns/<id>/journal/imports/": {"POST": Sending(KEEPER, picture=True)},
    "journal/<id>/pdf/": {"GET": NO_PDF},
    "journal/<id>/pictures/": {"POST": Sending(OWNERS_SECRET, picture=True)},
    "journal/<id>/pictures/<picture>/": {"GET": OWNERS_SECRET},
    "requests/<id>/answer/": {"POST": OWNERS_SECRET},
    "requests/<id>/decline/": {"POST": (OK, 403, 404, 404, SIGN_IN)},
}
WITH_A_URL_ABOVE = {
    "create-character", "import-characters", "import-journal",
    "edit", "set-portrait", "delete-character", "add-picture", "configure",
    "join", "edit-rulebook",
}  # fmt: skip
WITH_ODDS = {
    "skill-check", "combined-roll", "resistance", "san-check", "lose-san", "attack", "clear-jam", "get-up", "no-mind",
    "pool-roll", "sanity-loss", "resist-derangement", "weapon-attack", "degeneration", "extended-roll", "long-search",
    "rehabilitate", "rationalize", "treat-derangement", "resisted-roll", "give-therapy",
}  # fmt: skip


def of_actions():
    """test_every_action.py sends them real input."""
    for (on_character, slug), who in WHO_MAY.items():
        if slug in WITH_A_URL_ABOVE:
            continue
        answers = heard({KEEPERS: KEEPER, ITS_PLAYER: OWNER, EVERY_MEMBER: MEMBERS}[who])
        route = f"{'characters' if on_character else 'campaigns'}/<id>/actions/{slug}/"
        yield route, {"POST": answers}
        if slug in WITH_ODDS:
            yield f"{route}odds/", {"POST": answers}


EXPECTED = PAGES | {f"/api/v1/{route}": methods for route, methods in [*API.items(), *of_actions()]}
EXPECTED["/api/v1/characters/<id>/actions/claim/"] = {"POST": (403, 403, 403, 404, SIGN_IN)}  # it has a player


def bare(route):
    return re.sub(r"<\w+:", "<", route)
