"""Each entry of layouts.toml is a `text`, and either the characters that it `is` or why it is `refused`.

A character gives only what matters to its layout. `scores` are the characteristics or attributes in a sheet's order.
"""

import tomllib
from pathlib import Path

import pytest

from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS
from rules.percentile.ruleset import PERCENTILE
from rules.storyteller.ruleset import STORYTELLER
from tests.sheets.formats.files import arms, everyone, skills

LAYOUTS = tomllib.loads(Path(__file__).with_name("layouts.toml").read_text("utf-8"))


def read(layout):
    return everyone(layout["text"], (STORYTELLER if layout.get("chronicle") else PERCENTILE).world())


def described(sheet, wanted):
    scores = sheet.attributes.values() or [sheet.characteristics.get(key, "-") for key in CHARACTERISTICS]
    rows = [*sheet.abilities.values(), *sheet.backgrounds.values(), *sheet.traits.values()]
    worked_out = {
        "scores": " ".join(map(str, scores)),
        "san": sheet.sanity.current,
        "skills": {name: skills(sheet, name)[0] for name in wanted.get("skills", ())},
        "arms": [" ".join(map(str, arm)) for arm in arms(sheet)],
        "spells": [spell.name for spell in sheet.spells.values()],
        "dots": {f"{row.name} {getattr(row, 'specialty', '')}".strip(): row.dots for row in rows if row.dots},
        "gear": {thing.name: thing.quantity for thing in sheet.gear.values()},
        "pools": [[pool.name, pool.current, pool.max] for pool in sheet.pools.values()],
        "willpower": sheet.dot_sanity.willpower.permanent,
        "humanity": sheet.dot_sanity.humanity,
    }
    return {key: worked_out[key] if key in worked_out else getattr(sheet, key) for key in wanted}


@pytest.mark.parametrize("name", [name for name, layout in LAYOUTS.items() if "is" in layout])
def test_it_is_read_right_and_raises_no_doubt(name):
    found, wanted = read(LAYOUTS[name]), LAYOUTS[name]["is"]
    assert [described(each.sheet, right) for each, right in zip(found, wanted, strict=True)] == wanted
    assert [doubt.text for each in found for doubt in each.doubts] == []


@pytest.mark.parametrize("name", [name for name, layout in LAYOUTS.items() if "refused" in layout])
def test_it_is_refused_and_told_why(name):
    with pytest.raises(Refusal, match=LAYOUTS[name]["refused"]):
        read(LAYOUTS[name])


def test_a_mortals_listed_weapon_is_ready_to_fire():
    text = "Cop\nStr 3, Dex 2, Sta 3, Cha 2, Man 2, App 2, Per 3, Int 2, Wits 2\nGear: .38 Revolver, radio, Hatchet x2"
    [cop] = read({"text": text, "chronicle": True})
    assert [(gun.skill, gun.damage, gun.loaded) for gun in cop.sheet.weapons.values()] == [("Firearms", "4", 6)]
    assert {thing.name: thing.quantity for thing in cop.sheet.gear.values()} == {"radio": 1, "Hatchet": 2}
