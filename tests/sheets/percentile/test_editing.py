import pytest

from tests.cast import row

pytestmark = pytest.mark.postgres

CANDIDE = {"str": 11, "con": 12, "siz": 10, "int": 14, "pow": 16, "dex": 14, "app": 13, "edu": 14}


def test_a_new_sheet_takes_the_defaults(table):
    sheet = table.player.sheet(table.make(table.player, "Candide", characteristics=CANDIDE))
    assert (sheet["kind"], sheet["player"], sheet["in_play"]) == ("pc", "ana", True)
    assert (sheet["hp"], sheet["mp"]) == ({"current": 11, "max": 11}, {"current": 16, "max": 16})
    assert sheet["sanity"].items() >= {"current": 80, "score": 80, "order": 9, "disorder": 9, "humanity": 72}.items()
    assert (sheet["action_order"], sheet["idea"], sheet["luck"]) == ([14, 4], 70, 80)
    assert [row(sheet, name)["value"] for name in ("Dodge", "LiSe", "Climb")] == [28, 28, 40]


def test_what_was_fetched_can_be_sent_back_and_changes_nothing(table):
    table.player.edit(table.hero, gear=[{"name": "Kit", "rating": 10, "skills": ["first aid"]}], mp={"current": 3})
    table.player.act(table.hero, "san-check", loss="0/1", dice=[99])
    seq = table.seq
    for person in table.player, table.keeper:
        sheet = person.sheet(table.hero)
        assert person.ok("patch", f"characters/{table.hero}/", sheet) == sheet
    assert table.seq == seq


def test_a_fetched_sheet_makes_a_copy(table):
    names = [{"name": "Кузнец", "value": 30}, {"name": "鍛冶", "value": 40}]
    sheet = table.player.edit(table.hero, skills=names, reputations=[{"group": "Clergy"}])
    assert table.player.ok("post", "characters/", sheet) | {"id": table.hero} == sheet


def test_figures_follow_the_characteristics_and_keep_wounds(table):
    table.player.edit(table.hero, hp={"current": 9})
    sheet = table.player.edit(table.hero, characteristics={"con": 14, "dex": 17, "pow": 14})
    assert sheet["hp"] == {"current": 11, "max": 14}
    assert row(sheet, "Dodge")["value"] == 34
    assert (sheet["sanity"]["score"], sheet["sanity"]["current"]) == (70, 60)


def test_rows_merge_by_id_or_name(table):
    sheet = table.player.edit(table.hero, skills=[{"name": "art: Painting"}, {"name": "CLIMB", "value": 70}])
    painting = row(sheet, "Art (Painting)")
    assert (painting["value"], row(sheet, "Climb")["value"]) == (5, 70)
    sheet = table.player.edit(table.hero, skills=[{"id": painting["id"], "name": "Art (Oils)"}])
    assert row(sheet, "Art (Oils)")["id"] == painting["id"]
    sheet = table.player.edit(table.hero, skills=[{"name": name, "remove": True} for name in ("Art (Oils)", "Climb")])
    assert "Art (Oils)" not in str(sheet)
    assert row(sheet, "Climb")["value"] == 40


def test_the_first_reputation_starts_at_twenty_and_can_be_rolled(table):
    sheet = table.player.edit(table.hero, reputations=[{"group": "Clergy"}, {"group": "Elite"}])
    assert [(each["group"], each["value"]) for each in sheet["reputations"]] == [("Clergy", 20), ("Elite", 0)]
    table.player.act(table.hero, "skill-check", skill="Reputation: Clergy", dice=[20])
    assert row(table.player.sheet(table.hero), "Clergy", "reputations")["ticked"]


def test_a_creature_starts_hidden_with_no_san_and_no_skills(table):
    sheet = table.keeper.sheet(
        table.make(table.keeper, "Hound", creature=True, characteristics={"str": 40, "con": None})
    )
    assert (sheet["kind"], sheet["shown"], sheet["skills"]) == ("npc", False, [])
    assert (sheet["sanity"]["current"], sheet["sanity"]["state"]) == (None, "survival")
    assert table.keeper.tries(sheet["id"], "san-check", loss="0/1").status_code == 400


@pytest.mark.parametrize(
    ("patch", "field"),
    [
        ({"nmae": "x"}, "nmae"),
        ({"name": " "}, "name"),
        ({"name": "a\0b"}, "name"),
        ({"sanity": {"curent": 1}}, "curent"),
        ({"sanity": {"current": 100}}, "current"),
        ({"characteristics": {"str": "strong"}}, "str"),
        ({"hp": {"current": 99}}, "hp"),
        ({"skills": [{"value": 5}]}, "skills"),
        ({"skills": [{"id": "climb", "name": "Swim"}]}, "skills"),
        ({"gear": [{"name": str(n)} for n in range(301)]}, "gear"),
        ({"player": "nobody"}, "player"),
        ({"description": "x" * 50_001}, "description"),
    ],
)
def test_a_bad_edit_names_its_field_and_saves_nothing(table, patch, field):
    before = table.state()
    response = table.keeper.send("patch", f"characters/{table.hero}/", {"occupation": "Priest", **patch})
    assert response.status_code == 400
    assert f'"{field}"' in response.text
    assert table.state() == before


@pytest.mark.parametrize(
    "patch",
    [
        {"sanity": {"order": 9}},
        {"sanity": {"disorder": 1}},
        {"sanity": {"current": None}},
        {"skills": [{"name": "cthulhu mythos", "value": 9}]},
        {"skills": [{"id": "cthulhu-mythos", "name": "Old"}, {"id": "climb", "name": "Cthulhu Mythos", "value": 40}]},
        {"keeper_notes": ""},
        {"kind": "npc"},
        {"player": "dev"},
        {"in_play": False},
    ],
)
def test_what_only_a_keeper_edits(table, patch):
    before = table.state()
    assert table.player.send("patch", f"characters/{table.hero}/", patch).status_code == 403
    assert table.state() == before
    table.keeper.edit(table.hero, **patch)
    assert table.state() != before


def test_a_draft_is_its_players_to_edit(table):
    draft = table.make(table.player, "Draft", in_play=False)
    assert table.player.edit(draft, sanity={"order": 8})["sanity"]["order"] == 8
    edit = table.last
    table.player.act(draft, "enter-play")
    assert table.player.undo(edit).status_code == 403


def test_a_weapon_that_brings_its_own_skill_is_logged_once(table):
    table.player.edit(table.hero, weapons=[{"name": "Large club"}])
    assert table.last["steps"] == ["Large club added."]


def test_an_edit_reads_well_in_the_log(table):
    table.player.edit(table.hero, hp={"current": 9}, skills=[{"name": "Climb", "value": 60}], gear=[{"name": "Rope"}])
    assert table.last["steps"] == ["HP: 12 → 9", "Climb: 40 → 60", "Rope added."]


def test_changing_one_figure_of_a_fetched_sheet_pins_no_other(table):
    sheet = table.player.sheet(table.hero)
    sheet["characteristics"] |= {"dex": 18, "con": 17}
    sheet["sanity"]["current"] = 30
    sheet = table.player.ok("patch", f"characters/{table.hero}/", sheet)
    assert (row(sheet, "Dodge")["value"], sheet["hp"]["current"], sheet["sanity"]["state"]) == (36, 15, "imbalance")


def test_the_background_group_need_not_come_first(table):
    sheet = table.player.edit(table.hero, reputations=[{"group": "Doctors"}, {"group": "Home", "background": True}])
    assert [each["value"] for each in sheet["reputations"]] == [0, 20]
