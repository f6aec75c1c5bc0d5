"""Other tables wait while input is checked, so the work must not grow with what is sent."""

from django.db import connection
from django.test.utils import CaptureQueriesContext


def check(table, **inputs):
    with CaptureQueriesContext(connection) as queries:
        answer = table.keeper.send(
            "post", f"campaigns/{table.id}/actions/group-skill-check/", {"skill": "Listen"} | inputs
        )
    return answer, sum(query["sql"].startswith("SELECT") for query in queries)


def test_a_long_list_is_counted_before_its_entries_are_looked_up(table):
    answer, queries = check(table, characters=list(range(1000, 100_000)))
    assert answer.json() == {"characters": ["Ensure this field has no more than 100 elements."]} and queries < 5


def test_a_refusal_names_only_the_first_unknown_fields(table):
    answer, _ = check(table, **{f"k{number}": 0 for number in range(50_000)})
    assert list(answer.json()) == [f"k{number}" for number in range(50)]


def test_a_group_is_read_in_one_query(table):
    crowd = table.keeper.act(table.villain, "duplicate", copies=20)["result"]["characters"]
    (_, for_two), (answer, for_twenty) = check(table, characters=crowd[:2]), check(table, characters=crowd)
    assert answer.status_code == 201 and for_twenty == for_two
