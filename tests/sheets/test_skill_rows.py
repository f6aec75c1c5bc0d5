"""A sheet's rows of skills take short cuts. Each must still give what the rules give for that skill alone."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.core.rulebook import from_contents
from rules.core.sheet import Effect, Gear, Skill
from rules.core.world import Options
from rules.percentile.skills import values
from rules.percentile.skills.chance import best_gear, of_skill
from sheets.percentile.representation import skills_json
from tests.rules.stage import WORLD, person


def with_odd_skills(book):
    """Each skill that has a rule of its own is listed at a plain number, and Meditation has two names."""
    names = {"lise": "LiSe", "braincase": "Braincase", "meditation": "Stillness", "a": "Meditation"}
    odd = {id: {"name": name, "default": 90} for id, name in (names | {"b": "Reputation (Dockers)"}).items()}
    skills = book.contents["skills"] | odd
    return from_contents(book.contents | {"skills": skills}, book.preset)


def anyone(chance, world):
    names = list(dict.fromkeys([*world.rulebook.skills, "Art (Ink)", "Reputation (Dockers)", "Beekeeping"]))
    skills = {
        str(n): Skill(name, chance.choice([None, chance.randrange(99)]), start=chance.choice([None, None, 7]))
        for n, name in enumerate(names)
    }
    return replace(
        person(),
        skills=skills,
        braincased=chance.random() < 0.2,
        link_rating=chance.randrange(10),
        background=chance.choice(["urban", "marginal", "offline"]),
        citizenship=chance.choice(["legal", "illegal"]),
        gear={name: Gear(name, chance.randint(-20, 20), ("Art", *chance.sample(names, 3))) for name in "ab"},
        effects={"shaken": Effect("shaken")} if chance.random() < 0.2 else {},
    )


@pytest.mark.parametrize("book", [WORLD.rulebook, with_odd_skills(WORLD.rulebook)], ids=["preset", "odd"])
def test_each_row_is_what_the_rules_give(book):
    chance = Random(1)
    for _ in range(40):
        world = replace(WORLD, rulebook=book, options=Options(meditation=chance.random() < 0.5))
        sheet = anyone(chance, world)
        found = skills_json(sheet, world)
        rows = found["skills"] + found["reputations"]
        assert {row["id"]: (row["default"], row["effective"], row["chance"]) for row in rows} == {
            id: (
                values.start(sheet, skill, world),
                values.effective(sheet, skill, world),
                of_skill(sheet, skill.name, world).value,
            )
            for id, skill in sheet.skills.items()
            if values.available(sheet, skill, world)
        }
        assert not any(row["name"].startswith("Reputation") for row in found["skills"])


def test_of_gear_that_is_as_good_the_first_on_the_sheet_counts():
    gear = [Gear("Stub", 5, ("Art (Ink)",)), Gear("Easel", 10, ("Art",)), Gear("Brush", 10, ("Art (Ink)",))]
    assert best_gear(person(gear={it.name: it for it in gear}), Skill("Art (Ink)")).name == "Easel"
