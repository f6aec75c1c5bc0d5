"""Attacks. A person here has 12 HP, CON 10 and no damage bonus."""

import pytest
from msgspec.structs import replace

from rules.core import effects, turns
from rules.core.clock import MINUTE
from rules.core.refusal import Refusal
from rules.core.sheet import Effect
from rules.percentile import injury
from rules.percentile.combat import defences, exchange, limbs, recovery, weapons
from rules.percentile.skills.chance import of_skill
from tests.rules.stage import WORLD, armed, at, attack, fighting, person, staged

NINE = "9mm automatic"
GUNMAN = armed(NINE, skills={"Handgun": 60}, stats={"dex": 15})
OX = person(hp=100, extra_hp=88)


@pytest.mark.parametrize(
    ("aim", "dice", "chance", "damage"),
    [
        ("torso", [60, 7], 60, 7),
        ("torso", [61], 60, 0),
        ("torso", [12, 7, 3], 60, 10),  # an impale rolls twice
        ("head", [30, 7], 30, 14),
        ("head", [7, 7], 30, 14),  # within a fifth of the skill, but not of the halved chance
        ("head", [6, 7], 30, 28),
        ("death", [12, 7], 12, 35),
        ("death", [1, 7], 12, 35),  # flat, even on an impale
    ],
)
def test_aimed_shots(aim, dice, chance, damage):
    attacker, target = attack(GUNMAN, OX, dice, weapon=NINE, aim=aim)
    assert (attacker.result["chance"], attacker.result["dealt"], target.sheet.hp) == (chance, damage, 100 - damage)
    assert weapons.require(attacker.sheet, NINE, WORLD).loaded == 16


def test_the_aim_multiplies_before_armour():
    _, target = attack(GUNMAN, replace(OX, armour=3), [30, 5], weapon=NINE, aim="head")
    assert target.result["damage"] == 7


@pytest.mark.parametrize(("yards", "chance"), [(5, 120), (6, 60), (20, 60), (21, 30), (40, 30), (60, 15), (80, 7)])
def test_range(yards, chance):
    assert attack(GUNMAN, OX, [100], weapon=NINE, yards=yards)[0].result["chance"] == chance


def test_nothing_reaches_past_four_times_its_range():
    with pytest.raises(Refusal, match="80 yards at most"):
        attack(GUNMAN, OX, [], weapon=NINE, yards=81)


@pytest.mark.parametrize(("yards", "dice"), [(10, [1, 1, 1, 1]), (11, [1, 1]), (50, [1])])
def test_a_shotgun_loses_dice_with_range_and_never_impales(yards, dice):
    attacker, _ = attack(armed("12-gauge pump"), OX, [1, *dice], weapon="12-gauge pump", yards=yards)
    assert (attacker.result["chance"], attacker.result["dealt"]) == (30, len(dice))


@pytest.mark.parametrize(
    ("weapon", "stats", "dice", "damage"),
    [
        ("Fighting knife", {"str": 15}, [25, 3, 4], 9),  # 1D4+2, +1D4
        ("Fighting knife", {"str": 15}, [5, 3, 1, 4], 12),  # the weapon twice, the bonus once
        ("Thrown rock", {"str": 15}, [20, 2, 3], 3),
        (".45 automatic", {"str": 15}, [20, 2], 4),
        ("Small club", {"str": 3}, [20, 1, 4], 0),  # 1D6, -1D4
        ("Palm pistol", {}, [20, 6], 6),  # Smallfire starts at 20
    ],
)
def test_damage(weapon, stats, dice, damage):
    assert attack(armed(weapon, stats=stats), OX, dice, weapon=weapon)[0].result["dealt"] == damage


def test_a_malfunction_beats_any_skill_and_must_be_cleared():
    ace = armed(NINE, skills={"Handgun": 99})
    assert attack(ace, OX, [97, 1], weapon=NINE)[0].result["outcome"] == "success"
    attacker, _ = attack(ace, OX, [98], weapon=NINE)
    assert attacker.result["outcome"] == "fumble"
    with pytest.raises(Refusal, match="jammed"):
        attack(attacker.sheet, OX, [], weapon=NINE)
    with staged([attacker.sheet], [50]) as [actor]:
        recovery.clear_jam(actor, weapon=NINE)
    assert not weapons.require(actor.sheet, NINE, WORLD).jammed


def test_an_empty_gun_takes_an_action_to_reload():
    with fighting([armed("Palm pistol", stats={"dex": 14}), OX], [90]) as (attacker, target):
        exchange.attack(attacker, weapon="palm pistol", target=target)
        with pytest.raises(Refusal, match="empty"):
            exchange.attack(attacker, weapon="palm pistol", target=target)
        recovery.reload(attacker, weapon="palm pistol")
        assert (weapons.require(attacker.sheet, "Palm pistol", WORLD).loaded, turns.left(attacker)) == (1, [])


@pytest.mark.parametrize(
    ("dice", "health"),
    [([50, 5], "hurt"), ([50, 6, 50], "hurt"), ([50, 6, 51], "unconscious"), ([50, 10], "unconscious"),
     ([5, 6, 6], "dying")],
)  # fmt: skip
def test_shock_and_unconsciousness_follow(dice, health):
    assert attack(GUNMAN, person(), dice, weapon=NINE)[1].result["health"] == health


def test_an_imbalanced_target_adds_disorder_to_con():
    raging = person(san=40, disorder=7)
    assert attack(GUNMAN, raging, [50, 6, 85], weapon=NINE, surge=True)[1].result["health"] == "hurt"
    assert attack(GUNMAN, raging, [50, 6, 86], weapon=NINE, surge=True)[1].result["health"] == "unconscious"
    with pytest.raises(Refusal, match="Only an Imbalanced"):
        attack(GUNMAN, person(), [], weapon=NINE, surge=True)


@pytest.mark.parametrize(("test", "hp", "health"), [([30], 10, "unconscious"), ([31, 1], 4, "hurt")])
def test_a_knock_out(test, hp, health):
    """8 against 12 HP is a chance of 30."""
    _, target = attack(armed("Large club"), person(), [20, 8, *test], weapon="Large club", manoeuvre="knock-out")
    assert (target.sheet.hp, target.result["health"]) == (hp, health)


def test_a_shot_limb_is_useless_for_minutes_and_then_at_half_until_healed():
    attacker, target = attack(GUNMAN, GUNMAN, [30, 9, 35], weapon=NINE, aim="limb")
    sheet, later = target.sheet, at(5 * MINUTE)
    assert (attacker.result["chance"], sheet.hp) == (30, 9)
    assert [of_skill(sheet, "Handgun", world).value for world in (WORLD, later)] == [0, 30]
    assert of_skill(sheet, "Kick", later).value == 25
    assert of_skill(injury.with_hp(sheet, 11), "Handgun", later).value == 30
    assert of_skill(injury.with_hp(sheet, 12), "Handgun", later).value == 60
    leg = attack(GUNMAN, person(), [30, 9, 35], weapon=NINE, aim="limb", limb="leg")[1].sheet
    assert [limbs.move(leg, world) for world in (WORLD, later)] == [0, 4]


@pytest.mark.parametrize(
    ("key", "effect", "chance"),
    [
        ("limb_hurt-arm", Effect("limb_hurt", about="arm"), (40 + 40) // 2),
        ("shaken", Effect("shaken", about="Humanity"), (40 + 40) // 2),
        ("torn", Effect("torn", amount=10), 40 + 40 - 10),
        ("limb_useless-arm", Effect("limb_useless", about="arm"), 0),
    ],
)
def test_a_burst_doubles_the_skill_before_whatever_hinders_it(key, effect, chance):
    gun = "9mm submachine gun"
    gunner = armed(gun, skills={"Submachine Gun": 40}, effects={key: effect})
    attacker, _ = attack(gunner, OX, [90], weapon=gun, burst=10)
    assert attacker.result["chance"] == chance


def test_a_limb_that_withstands_the_shot_takes_it_all():
    _, target = attack(GUNMAN, person(), [30, 5, 16], weapon=NINE, aim="limb")
    assert (target.sheet.hp, target.sheet.effects) == (7, {})


def test_a_grapple_holds_and_then_hurts_until_it_is_broken():
    with staged([person(), person(stats={"str": 12})], [25, 25, 3, 61, 60]) as (wrestler, victim):
        exchange.attack(wrestler, weapon="Grapple", target=victim)
        assert victim.sheet.hp == 12
        exchange.attack(wrestler, weapon="Grapple", target=victim)
        assert victim.sheet.hp == 9
        recovery.break_free(victim, holder=wrestler)
        assert effects.find(victim.sheet, "held", WORLD)
        recovery.break_free(victim, holder=wrestler)
        assert not effects.find(victim.sheet, "held", WORLD)


@pytest.mark.parametrize(("dodge", "hp"), [(20, 12), (21, 9)])
def test_the_targets_dice_come_last(dodge, hp):
    assert attack(person(), person(), [50, 3, dodge], weapon="Fist/Punch", defence="dodge")[1].sheet.hp == hp


def test_only_the_first_bullet_is_dodged_and_a_dodger_cannot_attack():
    with fighting([GUNMAN, person()], [50, 3, 10, 50, 3], by_keeper=False, guns_drawn=True) as (gunman, target):
        turns.take_stance(target, guard="dodge")
        exchange.attack(gunman, weapon=NINE, target=target)
        exchange.attack(gunman, weapon=NINE, target=target)
        assert target.sheet.hp == 9
        with pytest.raises(Refusal, match="dodged"):
            exchange.attack(target, weapon="Fist", target=gunman)


def test_one_declared_parry_a_round():
    sheets = [person(stats={"dex": 14}), armed("Sabre", skills={"Sabre": 70})]
    with fighting(sheets, [50, 3, 70, 50, 3], by_keeper=False) as (thug, fencer):
        with pytest.raises(Refusal, match="declared"):
            exchange.attack(thug, weapon="Fist", target=fencer, defence="parry")
        turns.take_stance(fencer, guard="parry")
        exchange.attack(thug, weapon="Fist", target=fencer)
        assert (fencer.sheet.hp, fencer.result["label"]) == (12, "Sabre")
        blow = exchange.attack(thug, weapon="Fist", target=fencer)
        assert [defence.guard for defence in defences.allowed(fencer, blow.kind)] == ["dodge"]
        exchange.defend(fencer, blow=blow, attacker=thug)
        assert fencer.sheet.hp == 9


@pytest.mark.parametrize(
    ("inputs", "why"),
    [
        ({"weapon": "Fist", "aim": "head"}, "can be aimed"),
        ({"weapon": NINE, "manoeuvre": "knock-out"}, "cannot do that"),
        ({"weapon": NINE, "defence": "parry"}, "hand-to-hand"),
        ({"weapon": "Sabre"}, "no weapon called"),
    ],
)
def test_refusals_come_before_any_die(inputs, why):
    with pytest.raises(Refusal, match=why):
        attack(GUNMAN, person(), [], **inputs)
