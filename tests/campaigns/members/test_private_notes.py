"""Private notes stay with whoever wrote them, wherever their character goes."""

import pytest

from campaigns.models import Change, JournalEntry
from sheets.models import Character
from tests.campaigns.exports import exported
from tests.cast import PRIVATE_NOTE

pytestmark = pytest.mark.postgres


def journal(table, person):
    return [(it["author"], it["text"]) for it in person.get(f"campaigns/{table.id}/journal/")["results"]]


def all_seen_by(table, person):
    return str([exported(table, person), table.events(person), person.page(f"/characters/{table.hero}/")])


def hand_over(table):
    table.keeper.edit(table.hero, player="dev")


def hand_over_on_a_page(table):
    table.keeper.tap(f"/characters/{table.hero}/field/", path="player", was="ana", value="dev")


def send_back_what_was_fetched(table):
    table.keeper.ok("patch", f"characters/{table.hero}/", table.keeper.sheet(table.hero) | {"player": "dev"})


def set_free_and_claim(table):
    table.keeper.edit(table.hero, player=None)
    table.other.act(table.hero, "claim")


def claim_what_an_older_release_set_free(table):
    sheet = Character.objects.get(pk=table.hero).sheet
    table.keeper.edit(table.hero, player=None)
    Character.objects.get(pk=table.hero).store(sheet)
    JournalEntry.objects.all().delete()
    Change.objects.filter(event=table.last["id"]).exclude(path="player_id").delete()
    table.other.act(table.hero, "claim")


@pytest.mark.parametrize(
    "route",
    [
        hand_over,
        hand_over_on_a_page,
        send_back_what_was_fetched,
        set_free_and_claim,
        claim_what_an_older_release_set_free,
    ],
)
def test_they_move_to_their_writers_journal(table, route):
    route(table)
    assert table.other.sheet(table.hero)["private_notes"] == ""
    assert journal(table, table.player) == [("ana", PRIVATE_NOTE)]
    assert PRIVATE_NOTE not in all_seen_by(table, table.other)
    assert "The private notes have gone to ana's journal." in str(table.events(table.player))


def test_undo_moves_them_back_and_redo_moves_them_once(table):
    before = table.state()
    hand_over(table)
    after = table.state()
    assert table.last["steps"][1:] == ["Player: ana → dev", "The private notes have gone to ana's journal."]
    undo = table.keeper.undo(table.last).json()
    assert table.state() == before
    table.keeper.undo(undo)
    assert table.state() == after


def test_those_of_a_removed_or_promoted_player_move_too(table):
    table.other.edit(table.friend, private_notes="Mine")
    table.run("set-role", member="dev", role="keeper")
    table.run("remove-member", member="ana")
    table.keeper.edit(table.hero, player="kim")
    table.keeper.edit(table.friend, player="kim")
    assert journal(table, table.keeper) == [("ana", PRIVATE_NOTE), ("dev", "Mine")]


@pytest.mark.parametrize("had", ["", "A sealed past"])
def test_undoing_a_hand_over_does_not_pass_on_what_the_new_player_wrote(table, had):
    table.player.edit(table.hero, private_notes=had)
    hand_over(table)
    handed = table.last
    table.other.edit(table.hero, private_notes="Secretly a cultist")
    assert table.keeper.undo(handed, keep_later=True).status_code == 201
    assert "cultist" not in all_seen_by(table, table.player)
    assert journal(table, table.other) == [("dev", "Secretly a cultist")]
    assert table.player.sheet(table.hero)["private_notes"] == had


@pytest.mark.parametrize("held", [{}, {"player": None}])
def test_they_stay_on_a_character_that_nobody_has_played(table, held):
    ready = table.make(table.keeper, "Ready", private_notes="Your secret", **held)
    assert table.keeper.edit(ready, player="dev")["private_notes"] == "Your secret"
    table.keeper.undo(table.last)
    assert (table.keeper.sheet(ready)["private_notes"], journal(table, table.keeper)) == ("Your secret", [])


@pytest.mark.parametrize(("player", "notes"), [("ana", PRIVATE_NOTE), (None, "")])
def test_after_a_move_they_stay_on_a_character_that_is_handed_back(table, player, notes):
    zed = table.outsider
    moved = zed.ok("post", "campaigns/import/", exported(table, table.keeper))["id"]
    table.player.ok("post", f"invites/{zed.ok('post', f'campaigns/{moved}/invites/')['code']}/accept/")
    hero = zed.get(f"characters/?campaign={moved}")["results"][0]["id"]
    assert zed.edit(hero, player=player)["private_notes"] == notes


def test_a_duplicate_has_none_and_a_copy_has_only_the_copiers_own(table):
    [twin] = table.keeper.act(table.hero, "duplicate")["result"]["characters"]
    assert table.keeper.sheet(twin)["private_notes"] == ""
    for person, notes in (table.keeper, ""), (table.player, PRIVATE_NOTE):
        elsewhere = person.start_campaign(name="Elsewhere")
        copy = person.ok("post", f"campaigns/{elsewhere}/actions/copy-character/", {"character": table.hero})
        assert person.sheet(copy["result"]["character"])["private_notes"] == notes


def test_undoing_a_former_players_edit_gives_the_notes_to_their_journal(table):
    table.player.edit(table.hero, private_notes="")
    event = table.last
    hand_over(table)
    for expected in [("ana", PRIVATE_NOTE)], [], [("ana", PRIVATE_NOTE)]:  # undo, redo and undo again
        event = table.keeper.ok("post", f"events/{event['id']}/undo/")
        assert journal(table, table.player) == expected
        assert PRIVATE_NOTE not in all_seen_by(table, table.other)


def test_so_does_redoing_one(table):
    table.other.edit(table.friend, private_notes="Secretly a cultist")
    undo = table.other.undo(table.last).json()
    table.keeper.edit(table.friend, player="ana")
    assert table.keeper.undo(undo).status_code == 201
    assert "cultist" not in all_seen_by(table, table.player)
    assert journal(table, table.other) == [("dev", "Secretly a cultist")]


def test_redoing_a_hand_over_takes_away_what_was_written_meanwhile(table):
    hand_over(table)
    undo = table.keeper.undo(table.last).json()
    table.player.edit(table.hero, private_notes="Secretly a cultist")
    assert table.keeper.undo(undo, keep_later=True).status_code == 201
    assert "cultist" not in all_seen_by(table, table.other)
    assert journal(table, table.player) == [("ana", PRIVATE_NOTE), ("ana", "Secretly a cultist")]


def test_a_briefing_that_came_with_a_hand_over_comes_back_with_its_redo(table):
    table.keeper.edit(table.hero, player="dev", private_notes="Your briefing")
    undo = table.keeper.undo(table.last).json()
    assert table.player.sheet(table.hero)["private_notes"] == PRIVATE_NOTE
    table.keeper.undo(undo)
    assert table.other.sheet(table.hero)["private_notes"] == "Your briefing"
    assert journal(table, table.player) == [("ana", PRIVATE_NOTE)]


@pytest.mark.parametrize("theirs", ["", "My own"])
def test_they_stay_in_the_journal_if_an_undo_leaves_the_character_with_someone_else(table, theirs):
    table.keeper.edit(table.hero, player=None)
    freed = table.last
    table.other.act(table.hero, "claim")
    table.other.edit(table.hero, private_notes=theirs)
    assert table.keeper.undo(freed, keep_later=True).status_code == 201
    assert table.other.sheet(table.hero)["private_notes"] == theirs
    assert journal(table, table.player) == [("ana", PRIVATE_NOTE)]
