"""What a table's own scripts send, and what they would be hurt by if it were quietly ignored."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from websockets.exceptions import InvalidStatus

from tests.cast import png
from tests.remote import all_events, assert_dismissed, campaign_with, heard, roll, stream
from tests.schema import assert_matches

STAT_BLOCK = "Ezra\nSTR 12 CON 11 SIZ 13 INT 14 POW 10 DEX 9 APP 8 EDU 12 SAN 50 HP 12"


def import_files(table, query="", **texts):
    files = [SimpleUploadedFile(f"{title}.md", text.encode()) for title, text in texts.items()]
    path = f"/api/v1/campaigns/{table.id}/journal/imports/{query}"
    return table.keeper.client.post(path, {"file": files}).json()


def test_a_stream_as_a_player_has_no_secrets_and_ends_when_they_leave(site):
    keeper, player = map(site.account, ["kim", "ana"])
    campaign = campaign_with(keeper, player)
    roll(keeper, campaign, secret=True)
    with pytest.raises(InvalidStatus, match="403"):
        stream(site, player, campaign, "?as=kim")
    with pytest.raises(InvalidStatus, match="404"):
        stream(site, keeper, campaign, "?as=nobody")
    with stream(site, keeper, campaign, "?after=0&as=ana") as feed:
        roll(keeper, campaign, secret=True)
        roll(keeper, campaign)
        theirs = all_events(player, campaign)
        assert [heard(feed) for _ in theirs] == theirs
        keeper.post(f"campaigns/{campaign}/actions/remove-member/", json={"member": "ana"}).raise_for_status()
        assert_dismissed(feed)


def test_a_stream_is_narrowed_as_the_list_is(site):
    keeper = site.account("kim")
    campaign = campaign_with(keeper)
    one, other = (keeper.post("characters/", json={"campaign": campaign, "name": name}).json()["id"] for name in "AB")

    def play():
        roll(keeper, campaign)
        for character in (other, one):
            keeper.post(f"characters/{character}/actions/san-check/", json={"loss": "0/0"}).raise_for_status()

    play()
    keeper.post(f"campaigns/{campaign}/actions/end-session/", json={}).raise_for_status()
    play()
    for query in (f"character={one}", "kind=sanity", "session=2"):
        listed = keeper.get(f"campaigns/{campaign}/events/?{query}").json()["results"]
        assert 0 < len(listed) < len(all_events(keeper, campaign))
        with stream(site, keeper, campaign, f"?after=0&{query}") as feed:
            assert [heard(feed) for _ in listed] == listed


@pytest.mark.parametrize("key, value", [("as", "ana"), ("preview", "true"), ("preview", ""), ("preview", "maybe")])
def test_a_write_refuses_a_query_that_it_would_ignore(table, key, value):
    before = table.seq
    rolled = table.keeper.send("post", f"campaigns/{table.id}/actions/roll/?{key}={value}", {"formula": "1D6"})
    edited = table.keeper.send("patch", f"characters/{table.hero}/?{key}={value}", {"age": 50})
    assert [(answer.status_code, list(answer.json())) for answer in (rolled, edited)] == [(400, [key])] * 2
    assert table.seq == before


def test_as_is_never_answered_with_the_keepers_view(table):
    assert table.keeper.send("get", "campaigns/?as=ana").status_code == 400
    assert table.keeper.send("get", f"campaigns/{table.id}/webhook/?as=ana").status_code == 403


def test_pictures_are_read_as_a_player_too(table):
    keeper, entry = table.keeper, table.run("write-entry", title="Mill")["result"]["entry"]
    [address] = keeper.client.post(f"/api/v1/journal/{entry}/pictures/", {"file": png()}).json()["pictures"]
    shown = table.run("show-players", entry=entry, picture=int(address.split("/")[-2]), readers=["dev"])
    keeper.tap(f"/characters/{table.villain}/portrait/", file=png())
    for path in (address, f"/api/v1/events/{shown['id']}/picture/", f"/api/v1/characters/{table.villain}/portrait/"):
        assert [keeper.client.get(path + query).status_code for query in ("", "?as=ana")] == [200, 404]


def test_imports_take_preview_in_the_query_too(table):
    before = table.seq
    journal = import_files(table, "?preview=true", Mill="Dark.")
    cast = table.keeper.ok("post", f"campaigns/{table.id}/imports/?preview=true", {"text": STAT_BLOCK})
    assert (journal["entries"][0]["title"], cast["characters"][0]["name"], table.seq) == ("Mill", "Ezra", before)
    assert_matches("JournalImport", journal)


@pytest.mark.postgres
def test_imported_entries_have_their_links(table):
    table.keeper.edit(table.villain, description="Born at the [[Mill]].")
    mill, pond = import_files(table, Mill="By the [[Pond]].", Pond="[[Mill]], [[Pond]] and [[Nowhere]]")["entries"]
    assert [each["title"] for each in mill["links"]] == ["Pond"]
    assert sorted(each["type"] for each in mill["backlinks"]) == ["character", "entry"]
    for entry in (mill, pond):
        assert entry.items() <= table.keeper.get(f"journal/{entry['id']}/").items()


def test_a_post_that_lacks_its_final_slash_stays_a_post(table):
    answer = table.keeper.send("post", "characters", {"campaign": table.id, "name": "Ezra"})
    assert (answer.status_code, answer["Location"]) == (308, "/api/v1/characters/")


@pytest.mark.parametrize("indent, end", [("    ", "\n"), ("\t", "\r\n")])
def test_a_text_that_is_indented_throughout_keeps_its_shape_and_its_secrets(table, indent, end):
    lines = ["- Rope", "- Lamp", "", "## GM notes", "He lies."]
    text = end + "".join(f"{indent}{line}{end}" for line in lines)
    written = table.run("write-entry", title="Mill", text=text)["result"]["entry"]
    entry = table.keeper.get(f"journal/{written}/")
    assert (entry["text"], entry["public_text"]) == ("\n".join(lines), "- Rope\n- Lamp")


def test_a_second_overrule_is_told_of_the_first(table):
    check = table.keeper.act(table.hero, "skill-check", skill="Climb", dice=[95])
    first, second = (
        table.keeper.send("post", f"events/{check['id']}/overrule/", {"outcome": "success"}) for _ in range(2)
    )
    assert (first.status_code, second.status_code) == (201, 400)
    assert "corrected already" in second.json()["character"][0]
