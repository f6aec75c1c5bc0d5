"""The entry on the keeper's table, what she shows of it, and the log beside it."""

import html
import json
import re

import pytest

from tests.campaigns.exports import exported
from tests.cast import HIDDEN_NAME, png

TITLE = "The Cold Store"
TEXT = f"""> Black water, and [[{HIDDEN_NAME}|a shape]]. %%It is hungry.%%
>
> It *rises*.

[[{HIDDEN_NAME}]] has [[the keycard]]. Stairs lead to [[the Crypt]].

> [!secret]
> The hatch is open.
"""


def write(table, title, **fields):
    return table.run("write-entry", title=title, **fields)["result"]["entry"]


@pytest.fixture
def scene(table):
    write(table, "The Attic", kind="place")
    write(table, "The Crypt", kind="place")
    write(table, "The keycard", kind="clue", text="It opens [[the Crypt]].")
    write(table, "The tide", due="2100-01-01 02:00")
    table.run("set-scene", entry=(entry := write(table, TITLE, kind="place", text=TEXT)))
    return entry


def the_table(table, person=None):
    return (person or table.keeper).page(f"/campaigns/{table.id}/")


def region(page, name):
    return re.search(rf'<section id="{name}".*?</section>', page, re.S)[0]


def all_that_is_known(table, person):
    fetched = [table.events(person), person.get(f"campaigns/{table.id}/"), exported(table, person)]
    return json.dumps([*fetched, on_show(table, person)]) + the_table(table, person)


def on_show(table, person):
    return person.get(f"campaigns/{table.id}/showing/")["results"]


def test_the_table_has_the_scene_and_what_it_links_to(table, scene):
    page = the_table(table)
    assert TITLE in page and "The hatch is open." in page and ">Reveal<" in page
    assert f'aria-label="Show {HIDDEN_NAME}"' in region(page, "here")
    assert "0 of 1 found" in region(page, "clues") and "Give The keycard" in region(page, "clues")
    assert "The tide" in region(page, "coming")
    assert table.keeper.get(f"campaigns/{table.id}/")["pinned"] == scene


def test_the_players_learn_nothing_even_of_an_entry_that_they_can_read(table):
    table.run("share-entry", entry=(entry := write(table, TITLE)), audience="all")
    seq = table.seq
    table.keeper.undo(table.keeper.undo(table.run("set-scene", entry=entry)).json())
    assert table.events(table.player, seq) == []
    assert exported(table, table.player)["pinned"] is None
    assert "pinned" not in table.player.get(f"campaigns/{table.id}/")
    assert TITLE not in re.search("<main.*</main>", the_table(table, table.player), re.S)[0]


def test_pinning_does_not_end_what_lasts_for_a_scene(table):
    event = table.run("set-scene", entry=write(table, TITLE))
    assert [change["path"] for change in event["changes"]] == ["pinned_id"]


@pytest.mark.parametrize("inputs", [{}, {"entry": None}])
def test_it_is_unpinned_and_that_is_undone(table, scene, inputs):
    event = table.run("set-scene", **inputs)
    assert "The hatch" not in the_table(table)
    table.keeper.undo(event)
    assert "The hatch" in the_table(table)


def test_a_deleted_scene_is_off_the_table_until_it_is_restored(table, scene):
    table.run("delete-entry", entry=scene)
    assert "Choose a scene" in the_table(table)
    assert table.keeper.send("post", f"campaigns/{table.id}/actions/set-scene/", {"entry": scene}).status_code == 400
    table.run("restore-entry", entry=scene)
    assert "The hatch" in the_table(table)


def test_next_scene_offers_the_linked_places_first(table, scene):
    def offered(query=""):
        return re.findall(r'name="entry" value="\d+">(.*?) <', table.keeper.page(f"{form}?{query}"))

    form = f"/campaigns/{table.id}/actions/set-scene/"
    assert offered() == ["The Crypt", "The Attic", "The keycard", "The tide"]
    assert offered("q=ATT") == ["The Attic"]


def test_a_fight_starts_with_the_scenes_npcs(table, scene):
    table.make(table.keeper, "Elsewhere", kind="npc")
    form = table.keeper.page(f"/campaigns/{table.id}/actions/start-fight/")
    ticked = re.findall(r'name="characters" value="(\d+)" checked', form)
    assert set(map(int, ticked)) == {table.hero, table.friend, table.villain}


@pytest.mark.parametrize("crowd", [0, 10])
def test_query_count(table, scene, django_assert_max_num_queries, crowd):
    for number in range(crowd):
        table.make(table.keeper, f"Cultist {number}", kind="npc")
        write(table, f"Clue {number}", kind="clue", text=f"[[Cultist {number}]]")
    table.run(
        "edit-entry",
        entry=scene,
        text=f"{TEXT}\nAnd" + "".join(f"\n[[Cultist {n}]] [[Clue {n}]]" for n in range(crowd)),
    )
    with django_assert_max_num_queries(15):
        the_table(table)


def show_buttons(table):
    found = re.findall(r'class="show-buttons" hx-vals="([^"]*)"', the_table(table))
    return [json.loads(html.unescape(each)) for each in found]


def test_a_quotation_is_shown_without_its_entry_its_links_or_its_comments(table, scene):
    table.keeper.tap(f"/campaigns/{table.id}/actions/show-players/", **show_buttons(table)[0])
    [shown] = on_show(table, table.player)
    assert (shown["quotation"], shown["audience"]) == ("Black water, and a shape.\n\nIt rises.", "all")
    known = all_that_is_known(table, table.player) + table.player.page(f"/events/{shown['event']}/shown/")
    assert [word for word in (TITLE, HIDDEN_NAME, "hungry", "hatch") if word in known] == []


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("1926. A wet year.", "1926. A wet year."),
        ("1. Knock\n   - twice\n   1) softly\n1. Wait", "1. Knock\n\n• twice\n\n1) softly\n\n2. Wait"),
        ("| Deck | Souls |\n|-|-|\n| A | 14 |\n| B | %%3%% |", "Deck · Souls\n\nA · 14\n\nB · –"),
        ("It reads:\n```\nCOME AT ONCE\nSTOP\n```", "It reads:\n\nCOME AT ONCE\nSTOP"),
        ("It reads:\n\n    COME", "It reads:\n\nCOME"),
        ("Stamped:\nSecret\\: burn it. **GM\\:** Now.", "Stamped:\nSecret: burn it. GM: Now."),
        ("```\nSECRET: COME\n```", "SECRET: COME"),
        ("[!secret]\nA bell: one. GM: It lies. %%Run.%%", "A bell: one."),
        ("- %%Run.%%\n\nA bell.\n```dataview\nLIST FROM #cult\n```", "A bell."),
    ],
)
def test_a_quotation_keeps_its_numbers_its_rows_and_its_typed_lines(table, written, read):
    table.run("set-scene", entry=write(table, TITLE, text="> " + written.replace("\n", "\n> ")))
    table.keeper.tap(f"/campaigns/{table.id}/actions/show-players/", **show_buttons(table)[0])
    assert [shown["quotation"] for shown in on_show(table, table.player)] == [read]


def test_words_that_are_sent_as_markdown_lose_their_secrets_too(table):
    event = table.run("show-players", quotation=f"See [[{HIDDEN_NAME}|him]].%% Run. %%")
    assert event["result"] == {"quotation": "See him."}
    refused = table.keeper.send("post", f"campaigns/{table.id}/actions/show-players/", {"quotation": "%% Run. %%"})
    assert refused.status_code == 400


@pytest.mark.postgres
def test_a_picture_is_shown_to_one_player_and_comes_along_in_their_export(table, scene):
    table.keeper.tap(f"/journal/{scene}/pictures/", file=png())
    event = table.run("show-players", **show_buttons(table)[-1], readers=["ana"])
    path = f"events/{event['id']}/picture/"
    assert table.player.send("get", path).status_code == 200
    assert (table.other.send("get", path).status_code, on_show(table, table.other)) == (404, [])
    assert not exported(table, table.other)["pictures"]

    copy = table.outsider.ok("post", "campaigns/import/", exported(table, table.player))["id"]
    [shown] = table.outsider.get(f"campaigns/{copy}/showing/")["results"]
    assert table.outsider.client.get(shown["picture"]).content == table.player.send("get", path).content

    seq = table.seq
    table.run("take-down")
    assert table.events(table.other, seq) == []
    table.keeper.undo(event, with_later=True)
    assert table.player.send("get", path).status_code == 404


def test_only_the_entrys_own_picture_can_be_shown(table, scene):
    table.player.tap(f"/characters/{table.hero}/portrait/", file=png())
    picture = table.player.sheet(table.hero)["portrait"].rpartition("=")[2]
    sent = table.keeper.send(
        "post", f"campaigns/{table.id}/actions/show-players/", {"entry": scene, "picture": picture}
    )
    assert sent.json() == {"picture": ["The entry has no such picture."]}


def test_what_is_taken_down_stays_in_the_log_and_what_is_undone_does_not(table):
    first, second = (table.run("show-players", quotation=words) for words in ("A bell.", "A mistake."))
    table.run("show-players", quotation="A whisper.", readers=["ana"])
    assert [each["quotation"] for each in on_show(table, table.player)] == ["A mistake.", "A whisper."]
    assert table.keeper.undo(second).status_code == 201
    assert [each["event"] for each in on_show(table, table.other)] == [first["id"]]
    assert "A mistake." not in all_that_is_known(table, table.player)

    table.run("take-down")
    assert on_show(table, table.player) == []
    assert "A bell." in the_table(table, table.other) and "A whisper." not in all_that_is_known(table, table.other)


def test_preparation_folds_away_and_play_does_not(table):
    table.player.act(table.hero, "skill-check", skill="Climb")
    for number in range(14):
        write(table, f"Room {number}")
    table.run("start-session")
    for number in range(3):
        write(table, f"Note {number}")
    page = the_table(table)
    assert re.findall(r"(\d+) edits while preparing", page)[0] == "14"
    assert page.index("Note 0") < page.index("edits while preparing") < page.index("Room 13") < page.index("Climb")


@pytest.mark.parametrize(("edits", "fold", "reached"), [(59, "59", True), (61, "60 or more", False)])
def test_the_table_looks_sixty_events_back_for_the_last_evening(table, edits, fold, reached):
    roll = table.player.act(table.hero, "skill-check", skill="Climb", dice=[99])
    for age in range(edits):
        table.keeper.send("patch", f"characters/{table.hero}/", {"age": 100 + age})
    page = the_table(table)
    assert f">{fold} " in re.search(r"<summary>.* edits while preparing", page)[0]
    assert "The rest of them" in page
    assert (f'id="event-{roll["id"]}"' in page) == reached


def test_a_linked_handout_is_shared_from_the_table(table):
    letter = write(table, "A letter", kind="handout", aliases=["the post"])
    table.run("set-scene", entry=write(table, "The Hall", text="[[A letter]] came with [[the post]]."))
    assert region(the_table(table), "clues").count("Share A letter") == 1
    table.run("share-entry", entry=letter, audience="all")
    assert "Share A letter" not in (shared := region(the_table(table), "clues")) and "Shared" in shared
