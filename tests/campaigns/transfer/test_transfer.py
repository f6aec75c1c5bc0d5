"""Imports and exports, over REST."""

import base64
import csv
import io
import json

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from campaigns.models import Campaign
from rules.core.documents import with_value
from tests.campaigns.examples import STAT_BLOCK
from tests.campaigns.exports import assert_survives_export, download, exported, portable
from tests.campaigns.transfer.bringing import bring, upload
from tests.cast import HIDDEN_NAME, KEEPERS_NOTE, PRIVATE_NOTE, Chronicle, png, row
from tests.schema import assert_matches

pytestmark = pytest.mark.postgres


def test_a_preview_is_what_would_be_saved_and_saves_nothing(table):
    before = table.state()
    preview = bring(table, table.keeper, text=STAT_BLOCK, preview=True).json()
    assert_matches("Imported", preview)
    assert table.state() == before and any("LiSe" in note for note in preview["notes"])
    [saved] = upload(table, table.keeper, STAT_BLOCK.replace("\n", "\r\n").encode("utf-8-sig")).json()["characters"]
    assert saved == preview["characters"][0] | {"id": saved["id"]} == table.keeper.sheet(saved["id"])
    assert (saved["kind"], saved["shown"], row(saved, "LiSe")["value"]) == ("npc", False, 45)


def test_an_import_is_all_or_nothing_and_one_undo(table):
    before = table.state()
    refused = upload(table, table.keeper, STAT_BLOCK.encode(), b'{"Investigator": ')
    assert "file2.txt: The JSON is broken at line 1" in refused.json()["file"][0] and table.state() == before
    made = upload(table, table.keeper, STAT_BLOCK.encode(), STAT_BLOCK.replace("Ezra", "Obed").encode()).json()
    assert [each["name"] for each in made["characters"]] == ["Ezra Marsh", "Obed Marsh"]
    assert "Marsh" not in json.dumps(table.events(table.player))
    table.keeper.undo({"id": made["event"]})
    assert table.state() == before


def test_what_a_player_brings_is_theirs_and_its_secrets_are_the_keepers(table):
    text = download(table.keeper, f"characters/{table.hero}/export/").decode()
    answer = bring(table, table.other, text=text, kind="npc")
    [made] = answer.json()["characters"]
    assert (made["kind"], made["player"]) == ("pc", "dev") and KEEPERS_NOTE not in answer.text
    assert table.keeper.sheet(made["id"])["keeper_notes"] == KEEPERS_NOTE


def test_a_character_keeps_its_time_to_run_and_its_portrait_in_another_campaign(table):
    table.player.tap(f"/characters/{table.hero}/portrait/", file=png())
    table.keeper.act(table.hero, "set-disorder", condition="temporary", length=3, unit="hours")
    there = table.keeper.start_campaign(name="Later", clock="2050-01-01T00:00")
    text = download(table.keeper, f"characters/{table.hero}/export/").decode()
    [made] = table.keeper.ok("post", f"campaigns/{there}/imports/", {"text": text})["characters"]
    assert made["sanity"]["condition_ends"] == "2050-01-01T03:00:00"
    assert len({download(table.keeper, f"characters/{each}/portrait/") for each in (table.hero, made["id"])}) == 1


words = st.text(st.characters(exclude_categories=["Cs", "Cc"]), min_size=1, max_size=20).filter(str.strip)
sheets = st.fixed_dictionaries(
    {
        "name": words,
        "private_notes": words,
        "braincased": st.booleans(),
        "characteristics": st.dictionaries(
            st.sampled_from(["str", "con", "pow", "dex"]), st.none() | st.integers(0, 999)
        ),
        "skills": st.lists(
            st.fixed_dictionaries({"name": words, "value": st.integers(0, 999), "ticked": st.booleans()}), max_size=3
        ),
        "weapons": st.lists(
            st.fixed_dictionaries({"name": words | st.just("Sabre"), "holds": st.integers(0, 9)}), max_size=2
        ),
        "sanity": st.fixed_dictionaries({"order": st.integers(0, 10), "current": st.integers(0, 99)}),
    }
)


@settings(
    max_examples=25, phases=[Phase.generate], derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(sheet=sheets, wound=st.integers(0, 30))
def test_any_character_comes_back_as_it_left(table, sheet, wound):
    character = table.make(table.keeper, **sheet)
    table.keeper.act(character, "wound", damage=str(wound))
    text = download(table.keeper, f"characters/{character}/export/").decode()
    [back] = table.keeper.ok("post", f"campaigns/{table.id}/imports/", {"text": text})["characters"]
    assert portable(back) == portable(table.keeper.sheet(character))


def test_a_stat_block_is_read_back_and_is_only_for_those_who_may_read_the_sheet(table):
    text = download(table.player, f"characters/{table.hero}/stat-block.txt").decode()
    [back] = bring(table, table.player, text=text).json()["characters"]
    mine = table.player.sheet(table.hero)
    assert (back["skills"], back["characteristics"]) == (mine["skills"], mine["characteristics"])
    assert table.other.send("get", f"characters/{table.hero}/stat-block.txt").status_code == 403


@pytest.fixture
def played(table):
    table.player.tap(f"/characters/{table.hero}/portrait/", file=png())
    table.entry = table.run("write-entry", title="Map", text=KEEPERS_NOTE)["result"]["entry"]
    table.keeper.tap(f"/journal/{table.entry}/pictures/", file=png())
    table.run("save-horror", name=HIDDEN_NAME, cost="1/1D10")
    table.check = table.run("group-san-check", characters=[table.hero, table.villain], loss="2/2", cause=HIDDEN_NAME)
    table.keeper.act(table.hero, "observe", target=table.villain, dice=[1])
    table.keeper.undo(table.keeper.act(table.hero, "wound", damage="3"))
    table.run("start-fight", characters=[table.hero, table.villain])
    table.keeper.act(table.villain, "attack", weapon="Fist", target=table.hero, dice=[30, 2])
    return table


def test_a_campaign_moves_whole_and_play_goes_on(played):
    assert_survives_export(played)
    zed = played.outsider
    copy = zed.get("campaigns/")["results"][0]["id"]
    hero, *_ = zed.get(f"characters/?campaign={copy}")["results"]
    [entry] = zed.get(f"campaigns/{copy}/journal/")["results"]
    for picture in hero["portrait"], *entry["pictures"]:
        assert zed.client.get(picture).content.startswith(b"RIFF")
    assert [point["value"] for point in zed.get(f"characters/{hero['id']}/course/")["results"]] == [60, 58]

    # The same name on this site is not the same person, and nobody can help themselves to the private notes.
    assert (hero["player"], hero["free"]) == (None, False)
    assert played.player.send("get", f"characters/{hero['id']}/").status_code == 404
    played.player.ok("post", f"invites/{zed.ok('post', f'campaigns/{copy}/invites/')['code']}/accept/")
    assert played.player.tries(hero["id"], "claim").status_code == 403
    zed.edit(hero["id"], player="ana")
    [request] = played.player.get(f"campaigns/{copy}/requests/")["results"]
    taken = played.player.ok("post", f"requests/{request['id']}/answer/")
    assert zed.sheet(hero["id"])["hp"]["current"] == 10 and zed.undo(taken).status_code == 201
    old = zed.get(f"campaigns/{copy}/events/")["results"][-5]
    assert "before the campaign was imported" in zed.undo(old).text
    assert "Father Michael" in zed.page(f"/campaigns/{copy}/log/")


@pytest.mark.parametrize(("role", "secrets"), [("player", []), ("other", [PRIVATE_NOTE])])
def test_a_players_exports_hold_only_what_they_see(played, role, secrets):
    person = getattr(played, role)
    paths = [f"campaigns/{played.id}/{it}" for it in ("roster.csv", "log.csv", "export/")]
    files = b"".join(download(person, path) for path in [*paths, f"characters/{played.hero}/export/"]).decode()
    assert [word for word in [KEEPERS_NOTE, HIDDEN_NAME, *secrets] if word in files] == []
    export = exported(played, person)
    assert (len(export["pictures"]), export["journal"], list(export["fight"]["combatants"])) == (
        1,
        [],
        [str(played.hero)],
    )
    copy = person.ok("post", "campaigns/import/", export)["id"]
    assert len(person.get(f"campaigns/{copy}/events/")["results"]) == len(played.events(person))
    assert "Father Michael" in person.page(f"/campaigns/{copy}/")


def test_a_chronicle_moves_too_even_as_a_player_sees_it(db):
    table = Chronicle()
    copy = table.player.ok("post", "campaigns/import/", exported(table, table.player))
    assert "Candide Rotor" in table.player.page(f"/campaigns/{copy['id']}/")
    text = download(table.player, f"characters/{table.hero}/export/").decode()
    assert bring(table, table.player, text=text).json()["characters"][0]["attributes"]["wits"] == 3
    other = table.player.start_campaign(name="Percentile")
    assert "other rules" in table.player.send("post", f"campaigns/{other}/imports/", {"text": text}).text


def damaged(export, rows, path, value):
    if not rows:
        return with_value(export, path, value)
    return export | {rows: [with_value(export[rows][0], path, value), *export[rows][1:]]}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "path", "value", "why"),
    [
        ("", "format", 3, "newer Endtimes"),
        ("", "clock", "noon", "`$.clock`"),
        ("", "pictures", {"1": base64.b64encode(b"<svg>").decode()}, "not a whole"),
        ("", "options", {"sanity": "none"}, "not a valid choice"),
        ("characters", "sheet/hp", "many", "`$.characters[0].sheet.hp`"),
        ("characters", "sheet/sanity/order", 11, "Order"),
        ("characters", "sheet/hit_points", 3, "“hit_points” is no part"),
        ("characters", "sheet/portrait", 999, "picture 999"),
        ("characters", "sheet/effects", {"x": {"kind": "cursed"}}, "cannot read"),
        ("characters", "sheet/bouts", {"x": "The walls breathe."}, "“bouts”"),
        ("journal", "pictures", [999], "picture 999"),
        ("journal", "title", "a\0b", "`$.journal[0].title`"),
        ("events", "member", 999, "member 999"),
        ("events", "seq", 10**6, "out of order"),
        (
            "events",
            "story/steps",
            [{"key": "san.lost", "args": {}, "whose": None, "hearer": "table"}],
            "cannot be read",
        ),
        ("events", "story/result", {"roll": "high"}, "`$.events[0].story.roll`"),
    ],
)
def test_a_damaged_export_is_refused_whole_with_its_cause(played, rows, path, value, why):
    refused = played.outsider.send(
        "post", "campaigns/import/", damaged(exported(played, played.keeper), rows, path, value)
    )
    assert (refused.status_code, Campaign.objects.count()) == (400, 1)
    assert why in json.dumps(refused.json(), ensure_ascii=False)


def test_a_file_that_was_cut_short_says_so(table):
    cut = download(table.keeper, f"campaigns/{table.id}/export/")[:-40]
    assert "not a whole Endtimes export" in table.keeper.send("post", "campaigns/import/", cut).text


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_csv_is_safe_in_a_spreadsheet(table, name):
    table.keeper.edit(table.hero, name=name, occupation='Père, "the Elder"', hp={"current": -2})
    roster, log = (
        list(csv.DictReader(io.StringIO(download(table.keeper, f"campaigns/{table.id}/{it}.csv").decode("utf-8-sig"))))
        for it in ("roster", "log")
    )
    assert [roster[0][key] for key in ("Name", "Occupation", "HP")] == [f"'{name}", 'Père, "the Elder"', "-2"]
    assert (len(log), log[-1]["Characters"]) == (table.seq, f"'{name}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_campaign_that_windows_has_saved_again_is_the_same(table, encoding):
    table.keeper.edit(table.hero, name="Père Michel")
    text = download(table.keeper, f"campaigns/{table.id}/export/").decode().replace("\n", "\r\n")
    copy = table.outsider.ok("post", "campaigns/import/", text.encode(encoding))
    assert table.outsider.get(f"characters/?campaign={copy['id']}")["results"][0]["name"] == "Père Michel"
