"""Every URL, as each of the four roles and as nobody. A new route fails here until it is given an expectation."""

import json
from copy import deepcopy

import pytest
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.cast import HIDDEN_NAME, KEEPERS_NOTE, PRIVATE_NOTE, png
from tests.endtimes.expected_answers import EXPECTED, HEARD, METHODS, OK, ROLES, SIGN_IN, Sending, bare
from tests.routes import Props, routes, taken_back

pytestmark = pytest.mark.postgres


def call(person, method, path, sending):
    api = path.startswith("/api/v1/")
    client = (person.client if api else deepcopy(person).browser) if person else Client()  # it may sign out
    if method == "GET":
        return client.get(path)
    if api and not sending.picture:
        return client.generic(method, path, json.dumps(sending.data), "application/json")
    form = sending.data | ({"file": png()} if sending.picture else {})
    return client.generic(method, path, encode_multipart(BOUNDARY, form), MULTIPART_CONTENT)


def outcome(response, expected):
    status = response.status_code
    if status == 401 or response.get("Location", "").startswith("/login/"):
        return SIGN_IN
    if expected == HEARD and (status < 400 or status in (400, 409)):
        return HEARD
    return OK if status < 400 else status


def test_every_route_has_an_expectation():
    assert set(map(bare, routes())) == EXPECTED.keys()


@pytest.mark.parametrize("role", ROLES)
def test_every_route(table, role):
    props, person, wrong = Props(table), getattr(table, role, None), []
    secrets = {"keeper": [], "player": [KEEPERS_NOTE, HIDDEN_NAME]}.get(role, [KEEPERS_NOTE, HIDDEN_NAME, PRIVATE_NOTE])
    for route in routes():
        methods = EXPECTED[bare(route)]
        # A method that nobody has thought of must be refused even to the keeper.
        for method in METHODS if role == "keeper" else methods:
            sending = methods.get(method, (405,))
            sending = sending if isinstance(sending, Sending) else Sending(sending)
            expected, seq = sending.answers[ROLES.index(role)], table.seq
            with taken_back():
                response = call(person, method, props.path(route), sending)
                body = response.getvalue()
                leaked = [word for word in secrets if word.encode() in body]
                wrote = expected not in (OK, HEARD) and table.seq != seq
            if (got := outcome(response, expected)) != expected or leaked or wrote:
                wrong.append(f"{method} {route}: {got}, expected {expected}; leaked {leaked}, wrote {wrote}")
    assert not wrong, "\n".join(wrong)
