"""One request to each route and action, from the examples that the tests keep complete."""

import json
from functools import partial
from random import Random
from typing import NamedTuple

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils.crypto import get_random_string

from benchmark.table import full_sheet
from campaigns.actions import ACTIONS
from campaigns.actions.common.journal import ADD_PICTURE
from campaigns.actions.common.journal_imports import IMPORT
from endtimes.accounts.models import User
from rules.percentile.ruleset import PERCENTILE
from tests.campaigns.moves import Move
from tests.cast import Chronicle, Table, png
from tests.endtimes.expected_answers import ADMINISTRATOR, EXPECTED, OK, SIGN_IN, Sending, bare
from tests.routes import Props, routes

CSRF = get_random_string(32)


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes | None


def request(person, method, path, data=None, *, picture=False):
    api = path.startswith("/api/v1/")
    cookie = f"sessionid={person.browser.cookies['sessionid'].value}; csrftoken={CSRF}"
    headers = {"Authorization": f"Bearer {person.token}"} if api else {"Cookie": cookie, "X-CSRFToken": CSRF}
    if method == "GET":
        return Request(method, path, headers, None)
    if api and not picture:
        return Request(method, path, headers | {"Content-Type": "application/json"}, json.dumps(data).encode())
    form = encode_multipart(BOUNDARY, data | ({"file": png()} if picture else {}))
    return Request(method, path, headers | {"Content-Type": MULTIPART_CONTENT}, form)


def in_play(kind):
    """The tests' table, with four more characters and an evening in its log."""
    table, chance = kind(), Random(1)
    User.objects.filter(pk=table.keeper.user.pk).update(is_admin=True)
    for n in range(4):
        table.make(table.other, **full_sheet(chance, f"Investigator {n}") if kind is Table else {"name": f"Mortal {n}"})
    for _ in range(200):
        table.player.act(table.hero, "roll", formula="1D100")
    return table


def every_route(table):
    props, found = Props(table), []
    for route in routes():
        for method, sending in EXPECTED[bare(route)].items():
            sending = sending if isinstance(sending, Sending) else Sending(sending)
            if sending.answers[0] not in (OK, SIGN_IN) and sending.answers != ADMINISTRATOR:
                continue  # the tests' input is refused: an action, an import or a correction is timed on its own
            sent = request(table.keeper, method, props.path(route), sending.data, picture=sending.picture)
            found.append((f"{method} `{bare(route)}`", sent))
    return found


def a_forgotten_hour(table):
    table.player.act(table.hero, "san-check", loss="0/9", dice=[99, 1])
    tipped = table.player.act(table.hero, "san-check", loss="0/1D6", dice=[73, 3, 6])
    paths = [f"{prefix}/events/<id>/over-an-hour-ago/" for prefix in ("", "/api/v1")]
    return [
        (f"POST `{path}`", request(table.keeper, "POST", path.replace("<id>", str(tipped["id"])), {})) for path in paths
    ]


def one_action(action, table):
    move = Move(table, action)
    data, name = move.data | move.own(move.usual) | move.keepers, f"{action.slug} ({move.path.partition('/')[0]})"
    found = [(f"REST: {name}", request(move.usual, move.method.upper(), f"/api/v1/{move.path}", data))]
    if action.roll.odds:
        found.append((f"REST: odds of {name}", request(move.usual, "POST", f"/api/v1/{move.path}odds/", data)))
    if not action.own_url:
        found.append((f"The form of {name}", request(move.usual, "GET", f"/{move.path}")))
    return found


def actions(*, endtimes):
    listed = [each for each in ACTIONS if each not in (ADD_PICTURE, IMPORT)]  # uploads, so among the routes
    return [partial(one_action, each) for each in listed if each.played_in(PERCENTILE.world()) == endtimes]


SCENES = [
    (partial(in_play, Table), [every_route, a_forgotten_hour, *actions(endtimes=True)]),
    (partial(in_play, Chronicle), actions(endtimes=False)),
]
