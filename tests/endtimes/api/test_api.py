import pytest
from django.core.management import call_command
from django.test import Client

from endtimes.accounts.models import Token
from tests.schema import assert_matches

pytestmark = pytest.mark.postgres


def test_the_schema_is_valid_and_describes_the_answers(table, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    assert "/api/v1/characters/{id}/actions/san-check/" in Client().get("/api/v1/schema/").json()["paths"]
    table.keeper.edit(table.hero, gear=[{"name": "Kit"}], weapons=[{"name": "Knife"}], reputations=[{"group": "Poor"}])
    table.make(table.keeper, "Hound", creature=True)
    for sheet in table.keeper.get("characters/")["results"]:
        assert_matches("Character", sheet)
    assert_matches("Campaign", table.keeper.get(f"campaigns/{table.id}/"))


def test_tokens(table):
    path = f"/api/v1/characters/{table.hero}/"
    assert Client().get(path).status_code == 401
    assert table.player.browser.get(path).status_code == 401
    assert Client().get(path, headers={"Authorization": "Bearer wrong"}).status_code == 401
    secret = Token.issue(table.player.user, "reader", can_write=False)
    reader = Client(headers={"Authorization": f"Bearer {secret}"})
    assert reader.get(path).status_code == 200
    assert reader.patch(path, {"age": 3}, "application/json").status_code == 403
    assert secret not in str(list(Token.objects.values()))


def test_etags(table):
    path = f"characters/{table.hero}/"
    etag = table.player.send("get", path)["ETag"]
    assert table.player.send("get", path, If_None_Match=f"W/{etag}").status_code == 304
    assert table.player.send("patch", path, {"age": 58}, If_Match=etag).status_code == 200
    assert table.player.send("patch", path, {"age": 59}, If_Match=etag).status_code == 412
    assert table.player.send("delete", path, If_Match=etag).status_code == 412
    assert table.player.send("get", path, If_None_Match=etag).json()["age"] == 58


def test_real_dice(table):
    def check(**dice):
        return table.player.tries(table.hero, "san-check", loss="1/1D4", **dice)

    seq = table.seq
    short = check(dice=[99])
    assert (short.status_code, short.json()) == (422, {"needs": {"sides": 4, "for": "SAN loss"}})
    for faces in [99, 5], [99, 2, 2], [0], [101]:
        assert list(check(dice=faces).json()) == ["dice"]
    assert table.seq == seq
    assert [roll["typed"] for roll in check(dice=[99], rest="roll").json()["rolls"]] == [True, False]


def test_a_key_belongs_to_one_user_and_one_request_and_a_refusal_does_not_use_it(table):
    def roll(person, formula):
        return person.send("post", f"campaigns/{table.id}/actions/roll/", {"formula": formula}, Idempotency_Key="k")

    assert roll(table.player, "nonsense").status_code == 400
    first = roll(table.player, "1D100").json()
    assert roll(table.other, "1D100").json()["id"] != first["id"]
    assert roll(table.player, "1D6").status_code == 409


@pytest.mark.parametrize("path", ["campaigns/", "campaigns/{}/invites/"])
def test_other_posts_honour_a_key_too(table, path):
    data = {"name": "Again"} if path == "campaigns/" else None
    first, second = (table.keeper.send("post", path.format(table.id), data, Idempotency_Key="k") for _ in range(2))
    assert (first.status_code, first.json()) == (201, second.json())


def test_lists_come_in_pages(table):
    for _ in range(120):
        table.run("advance-clock", minutes=1)
    first = table.player.get(f"campaigns/{table.id}/events/")
    second = table.player.client.get(first["next"]).json()
    actions = [event["action"] for event in first["results"] + second["results"]]
    assert (len(first["results"]), actions.count("advance-clock"), second["next"]) == (100, 120, None)
    assert [sheet["id"] for sheet in table.player.get(f"characters/?campaign={table.id}")["results"]] == [
        table.hero,
        table.friend,
    ]
    assert table.outsider.get("characters/") == {"results": [], "next": None}
    assert table.outsider.send("get", f"characters/?campaign={table.id}").status_code == 404
    assert list(table.player.send("get", f"campaigns/{table.id}/events/?after=x").json()) == ["after"]


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 400), (b"[]", 400), (b"\xff", 400), (b"[" * 100_000, 400), (b" " * 2**20 + b"{}", 413),
     ('\ufeff{"name": "Zoë"}'.encode(), 201)],
    ids=["cut", "list", "bytes", "deep", "large", "byte-order mark"],
)  # fmt: skip
def test_odd_bodies(table, body, status):
    response = table.keeper.client.post("/api/v1/campaigns/", body, "application/json")
    assert (response.status_code, response["Content-Type"]) == (status, "application/json")


def test_an_id_too_large_for_the_database_is_not_found(table):
    assert table.keeper.send("get", f"characters/{10**30}/").status_code == 404
    assert table.keeper.send("post", "characters/", {"campaign": 10**30, "name": "x"}).status_code == 404


def test_the_rate_limit_is_for_one_account(table, settings):
    settings.RATE_LIMIT = 3
    answers = [table.player.send("get", "campaigns/") for _ in range(7)]  # seven, in case the minute turns
    assert (answers[0].status_code, max(answer.status_code for answer in answers)) == (200, 429)
    assert table.other.send("get", "campaigns/").status_code == 200


def test_characters_are_searched_and_the_deleted_are_listed_for_keepers(table):
    def names(person, query):
        return [each["name"] for each in person.get(f"characters/?campaign={table.id}&{query}")["results"]]

    table.keeper.edit(table.friend, tags=["doomed"])
    assert (names(table.keeper, "q=doom"), names(table.player, "q=doom")) == (["Candide Rotor"], [])
    assert (len(names(table.keeper, "kind=npc")), names(table.player, "kind=npc")) == (1, [])
    table.player.ok("delete", f"characters/{table.hero}/")
    assert names(table.keeper, "deleted=1") == ["Father Michael"]
    assert table.player.send("get", f"characters/?campaign={table.id}&deleted=1").status_code == 403


def test_a_deleted_entry_is_listed_for_its_author(table):
    entry = table.does(table.player, "write-entry", title="Diary")["result"]["entry"]
    table.does(table.player, "delete-entry", entry=entry)
    found = [
        person.get(f"campaigns/{table.id}/journal/?deleted=1")["results"] for person in (table.player, table.other)
    ]
    assert list(map(len, found)) == [1, 0]


def test_a_preview_explains_a_chance(table):
    seen = table.player.ok(
        "post", f"characters/{table.hero}/actions/skill-check/preview/", {"skill": "Climb", "modifier": 5}
    )
    assert seen == {"chance": 45, "steps": ["Climb 40, +5 modifier: a chance of 45."]}
