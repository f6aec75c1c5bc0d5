import pytest
from django.core.management import call_command

from tests.cast import KEEPERS_NOTE, row

pytestmark = pytest.mark.postgres

MARKUP = '<img src=x onerror="alert(1)">'


def pages(table):
    campaign = [f"/campaigns/{table.id}/{page}" for page in ("", "log/", "people/", "settings/")]
    return ["/", "/account/", *campaign, f"/characters/{table.hero}/", f"/characters/{table.hero}/edit/"]


def save(person, table, path, value, was):
    return person.tap(f"/characters/{table.hero}/field/", path=path, value=value, was=was)


def test_pages_need_an_account_and_stay_out_of_caches(table, client):
    for path in pages(table):
        assert client.get(path).url.startswith("/login/")
        answer = table.keeper.browser.get(path)
        assert "no-store" in answer["Cache-Control"]
        assert "default-src 'self'" in answer["Content-Security-Policy"]
    assert [table.outsider.browser.get(path).status_code for path in pages(table)[2:]] == [404] * 6


def test_text_stays_text(table):
    rows = [{"name": MARKUP}]
    words = dict.fromkeys(["name", "description", "occupation", "private_notes", "keeper_notes"], MARKUP)
    table.keeper.edit(table.hero, **words, skills=rows, gear=rows, weapons=rows, sanity={"forms": {"survival": MARKUP}})
    table.keeper.ok("patch", f"campaigns/{table.id}/", {"name": MARKUP})
    table.keeper.act(table.hero, "skill-check", skill=MARKUP)
    table.keeper.act(table.hero, "san-check", loss="0/0", cause="{0.__class__}" + MARKUP)
    for path in pages(table):
        assert "<img src=x" not in table.keeper.page(path)
    assert "&lt;img src=x" in table.keeper.page(f"/campaigns/{table.id}/log/")


def test_two_people_edit_different_fields_and_the_second_on_one_field_is_told(table):
    assert save(table.player, table, "occupation", "Priest", "").status_code == 200
    assert save(table.keeper, table, "skills.climb.value", " 65% ", "40").status_code == 200
    clash = save(table.keeper, table, "occupation", "Monk", "")
    assert clash.status_code == 409 and "Priest" in clash.text
    sheet = table.player.sheet(table.hero)
    assert (sheet["occupation"], row(sheet, "Climb")["value"]) == ("Priest", 65)


def test_a_repeated_save_is_no_conflict_and_no_second_event(table):
    save(table.player, table, "description", "One\r\nTwo ", "")
    seq = table.seq
    assert save(table.player, table, "description", "One\r\nTwo ", "").status_code == 200
    assert table.seq == seq


@pytest.mark.parametrize(
    "path", ["keeper_notes", "", "skills", "skills.climb", "skills.gone.value", "name.x", "sanity"]
)
def test_a_field_that_is_not_there_is_refused(table, path):
    answer = save(table.player, table, path, "x", "y")
    assert answer.status_code == 400
    assert KEEPERS_NOTE not in answer.text


def test_real_dice_are_asked_for_one_at_a_time(table):
    path, form = f"/characters/{table.hero}/actions/san-check/", {"loss": "0/1d6", "real_dice": "on"}
    assert "Roll a D100" in table.player.tap(path, **form).text
    assert "Roll a D6" in table.player.tap(path, **form, face="00", sides="100").text
    assert "cannot show 7" in table.player.tap(path, **form, dice="100", face="7", sides="6").text
    assert "loses 4 SAN" in table.player.tap(path, **form, dice="100", face="4", sides="6").text


def test_a_bad_cost_comes_back_in_its_form(table):
    answer = table.player.tap(f"/characters/{table.hero}/actions/san-check/", loss="1d6")
    assert answer.status_code == 400
    assert 'value="1d6"' in answer.text and "a slash" in answer.text


def test_the_form_explains_a_chance_before_it_is_rolled(table):
    seq = table.seq
    page = table.player.page(
        f"/characters/{table.hero}/actions/skill-check/preview/?skill=Climb&modifier=10&fraction=half"
    )
    assert "25%" in page and "Climb 40, +10 modifier, ×½" in page
    assert table.seq == seq


@pytest.mark.parametrize("size", ["small", "grown"])
def test_query_counts(table, django_assert_max_num_queries, size):
    for number in range(30 if size == "grown" else 0):
        table.keeper.act(table.make(table.keeper, f"Cultist {number}", kind="npc"), "skill-check", skill="Hide")
    hero, person = f"characters/{table.hero}/", table.player
    # Writes include a savepoint and its release, which stand in for the transaction.
    for most, request in [
        (8, lambda: person.page(f"/{hero}")),  # one is for its most used rolls
        (8, lambda: table.keeper.page(f"/campaigns/{table.id}/")),
        (3, lambda: person.get(hero)),
        (4, lambda: table.keeper.get(f"characters/?campaign={table.id}")),
        (6, lambda: person.get(f"campaigns/{table.id}/events/")),
        (10, lambda: person.act(table.hero, "skill-check", skill="Climb", dice=[1])),
        (9, lambda: save(person, table, "age", "58", "")),
        (9, lambda: person.send("patch", hero, {"occupation": "Bishop"})),
    ]:
        with django_assert_max_num_queries(most):
            request()


@pytest.mark.parametrize("copies", [1, 20])
def test_query_counts_in_a_fight_and_an_export(table, django_assert_max_num_queries, copies):
    crowd = table.keeper.act(table.villain, "duplicate", copies=copies)["result"]["characters"]
    table.run("start-fight", characters=[table.hero, *crowd], show=True)
    for most, request in [
        (9, lambda: table.player.page(f"/characters/{table.hero}/")),
        (10, lambda: table.keeper.page(f"/campaigns/{table.id}/")),
        (3, lambda: table.player.get(f"campaigns/{table.id}/fight/")),
        (15, lambda: table.player.act(table.hero, "attack", weapon="Fist", target=crowd[0], dice=[9, 1])),
        (11, lambda: table.run("next-turn", whole_round=True)),  # one asks whether an entry has fallen due
        (13, lambda: table.keeper.send("get", f"campaigns/{table.id}/export/").getvalue()),  # two count, for progress
    ]:
        with django_assert_max_num_queries(most):
            request()


def test_the_migrations_are_current(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert capsys.readouterr().out == "No changes detected\n"
