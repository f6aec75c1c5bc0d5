"""A percentile NPC's figures in brief."""

from endtimes.web.character.stat_blocks import Group, Stat, StatBlock
from endtimes.web.display import Choice, dotted
from endtimes.web.reversing import url
from endtimes.web.rulesets.base import horror_values
from endtimes.web.rulesets.percentile import sheets
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile import figures
from rules.percentile.creation.newcomer import ORDINARY
from sheets.fields import Json


def _check(c: Json, name: str, figure: int) -> Stat:
    return Stat(Choice(name, "post", url("act", c["id"], "skill-check"), {"skill": name}), figure)


def _attacks(c: Json, trained: dict[str, int]) -> list[Stat]:
    return [
        Stat(Choice(each.name, "get", url("act", c["id"], "attack"), {"weapon": each.name}, each.about), each.chance)
        for each in sheets.attacks(c)
        if each.weapon or each.name in trained
    ]


def _spells(c: Json) -> list[Stat]:
    cast = url("act", c["id"], "cast-spell")
    return [Stat(Choice(each["name"], "get", cast, {"spell": each["name"]}, each["cost"])) for each in sheets.spells(c)]


def _sight(c: Json) -> list[Stat]:
    values = horror_values(c["name"], c["san_loss"])
    tap = Choice("They see it", "get", url("table-act", c["campaign"], "group-san-check"), values)
    return [Stat(tap, c["san_loss"])] if c["san_loss"] else []


def _has_characteristics(sheet: Sheet) -> bool:
    return any(figure != ORDINARY[key] for key, figure in sheet.characteristics.items())


def has_body(sheet: Sheet, world: World) -> bool:
    equipped = sheet.weapons or sheet.spells or sheet.armour or sheet.extra_hp
    return bool(_has_characteristics(sheet) or equipped or sheet.hp != figures.max_hp(sheet))


def stat_block(sheet: Sheet, c: Json, world: World) -> StatBlock:
    body = c["effective_characteristics"] if _has_characteristics(sheet) else {}
    trained = {row["name"]: row["chance"] for row in c["skills"] if row["value"] != row["default"]}
    attacks, spells = _attacks(c, trained), _spells(c)
    skills = sorted(trained.keys() - {each.tap.label for each in attacks}, key=lambda name: (-trained[name], name))
    groups = [
        Group("Characteristics", "tiles", [_check(c, key.upper(), body[key]) for key in body if body[key] is not None]),
        Group("Attacks", "rows", attacks),
        Group("Skills", "chips", [_check(c, name, trained[name]) for name in skills]),
        Group("Spells", "rows", spells),
        Group("SAN cost", "rows", _sight(c)),
    ]
    if not has_body(sheet, world):
        return StatBlock(groups=groups)
    vitals = [sheets.hit_points(c, danger=bool(sheets.incapacity(c))), *([sheets.magic_points(c)] if spells else [])]
    bonus = c["damage_bonus"] not in (None, "0") and f"Damage bonus {c['damage_bonus']}"
    san = c["sanity"]["current"] is not None and f"SAN {c['sanity']['current']}"
    about = dotted(
        san, c["armour"] and f"Armour {c['armour']}", c["effective_move"] and f"Move {c['effective_move']}", bonus
    )
    return StatBlock(vitals, about, Choice("Damage", "get", url("act", c["id"], "wound")), groups)
