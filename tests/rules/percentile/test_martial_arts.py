"""Martial arts and each Extra. The artist has Martial Arts 60, Fist 50, Kick 25 and DEX 14."""

import pytest
from msgspec.structs import replace

from rules.core import effects, turns
from rules.core.formulas import Cost, Formula
from rules.core.refusal import Refusal
from rules.core.sheet import Extra
from rules.core.world import Options
from rules.percentile import injury
from rules.percentile.combat import exchange, extras, recovery, styles, weapons
from rules.percentile.ruleset import PERCENTILE
from rules.percentile.sanity import losses, states
from tests.rules.stage import WORLD, armed, attack, fighting, person, played, staged

BASIC, OFF = (PERCENTILE.world(options=Options(martial_arts=level)) for level in ("basic", "off"))
STYLE = "Martial Arts (Silat)"


def artist(*names, attack="Fist", skill=60, **fields):
    bought = {str(n): Extra(name, "martial-arts-silat", attack) for n, name in enumerate(names)}
    return person(skills={STYLE: skill}, stats={"dex": 14}, extras=bought, **fields)


@pytest.mark.parametrize(("skill", "points"), [(24, 0), (25, 2), (29, 2), (30, 3), (99, 9)])
def test_an_extra_for_each_full_ten_from_25(skill, points):
    assert list(styles.unspent(artist(skill=skill), WORLD).values()) == [points]


def test_each_style_spends_its_own_extras():
    sheet = person(skills={STYLE: 25, "Martial Arts (Judo)": 30})
    for extra in "Tumble", "No Mind":
        sheet = played(extras.buy, sheet, [], extra=extra, skill=STYLE).sheet
    with pytest.raises(Refusal, match="no style with an Extra"):
        played(extras.buy, sheet, [], extra="Intimidate", skill=STYLE)
    assert sorted(styles.unspent(sheet, WORLD).values()) == [0, 3]


@pytest.mark.parametrize(("world", "dice"), [(BASIC, [40, 3, 2]), (OFF, [40, 3, 2]), (WORLD, [40, 3])])
def test_without_extras_any_blow_within_the_art_doubles_its_dice(world, dice):
    assert attack(artist(), person(), dice, world, weapon="Fist")[0].result["dealt"] == sum(dice[1:])


@pytest.mark.parametrize(
    ("dice", "expected", "chance"), [([40, 2, 2], False, 50), ([45, 2], False, 50), ([25, 2, 2], True, 25)]
)
def test_deadly_strike(dice, expected, chance):
    sheet = artist("Deadly Strike", skill=40)
    attacker, _ = attack(sheet, person(), dice, weapon="Fist", manoeuvre="deadly-strike", expected=expected)
    assert (attacker.result["chance"], attacker.result["dealt"]) == (chance, sum(dice[1:]))
    with pytest.raises(Refusal, match="cannot do that with Kick"):
        attack(sheet, person(), [], weapon="Kick", manoeuvre="deadly-strike")


@pytest.mark.parametrize(("test", "down"), [(30, True), (31, False)])
@pytest.mark.parametrize(("world", "sheet"), [(BASIC, artist()), (WORLD, artist("Bar/Throw/Sweep"))])
def test_a_sweep_tests_damage_against_con_and_does_a_third_either_way(world, sheet, test, down):
    attacker, target = attack(sheet, person(), [25, 6, test], world, weapon="Kick", manoeuvre="throw")
    assert (attacker.result["chance"], target.sheet.hp) == (25, 10)
    assert bool(effects.find(target.sheet, "knocked_down", world)) == down


@pytest.mark.parametrize("world", [WORLD, OFF])
def test_a_throw_needs_its_extra(world):
    with pytest.raises(Refusal, match="cannot do that"):
        attack(artist(), person(), [], world, weapon="Kick", manoeuvre="throw")


def test_getting_up_costs_an_action_and_dex_times_five():
    with fighting([artist(), person(stats={"dex": 12})], [25, 6, 1, 61, 60], BASIC) as (thrower, thrown):
        exchange.attack(thrower, weapon="Kick", target=thrown, manoeuvre="throw")
        for still_down in True, False:
            recovery.get_up(thrown)
            assert bool(effects.find(thrown.sheet, "knocked_down", BASIC)) == still_down
        assert turns.left(thrown) == []


@pytest.mark.parametrize(("theirs", "chance"), [("Small knife", 40), ("Sabre", 20), ("9mm automatic", 20)])
def test_a_disarm_is_on_the_lower_skill_and_halved_against_a_serious_weapon(theirs, chance):
    attacker, target = attack(artist(skill=40), armed(theirs), [chance, 3, 15], weapon="Fist", manoeuvre="disarm")
    assert (attacker.result["chance"], target.sheet.hp) == (chance, 11)
    with pytest.raises(Refusal, match="dropped"):
        attack(target.sheet, person(), [], weapon=theirs)
    assert not weapons.require(played(recovery.ready, target.sheet, [], weapon=theirs).sheet, theirs, WORLD).dropped


def test_an_artist_parries_on_demand_and_ripostes_with_an_attack_of_the_round():
    with fighting([person(), artist()], [50, 3, 50, 50, 2], by_keeper=False) as (thug, master):
        exchange.attack(thug, weapon="Fist", target=master, defence="riposte")
        assert (master.sheet.hp, thug.sheet.hp, [slot.dex for slot in turns.left(master)]) == (12, 10, [4])
        assert (thug.result["dealt"], thug.result["countered"], master.result["counter"]) == (3, 2, "success")


def test_there_is_no_riposte_without_an_attack_left():
    with fighting([person(), artist()], by_keeper=False) as (thug, master):
        turns.end_turn(master, whole_round=True)
        with pytest.raises(Refusal, match="no attack left"):
            exchange.attack(thug, weapon="Fist", target=master, defence="riposte")


def test_a_combination_is_an_attack_on_top_of_the_rounds():
    sheets = [person(), artist("Combination", attack="Grapple")]
    with fighting(sheets, [50, 3, 50, 25], by_keeper=False) as (thug, master):
        exchange.attack(thug, weapon="Fist", target=master, defence="combination")
        assert effects.find(thug.sheet, "held", WORLD)
        assert len(turns.left(master)) == 2


@pytest.mark.parametrize(("taken", "chance", "dexes"), [(1, 25, [13, 4]), (2, 16, [13, 12, 4])])
def test_double_strike(taken, chance, dexes):
    sheets = [artist(*["Double Strike"] * taken), person()]
    with fighting(sheets, [90] * (taken + 1), by_keeper=False) as (master, target):
        with pytest.raises(Refusal, match="more Double Strike"):
            exchange.attack(master, weapon="Fist", target=target, strikes=taken + 2)
        exchange.attack(master, weapon="Fist", target=target, strikes=taken + 1)
        assert [slot.dex for slot in turns.left(master)] == dexes
        for _ in range(taken):
            exchange.attack(master, weapon="Fist", target=target)
            assert master.result["chance"] == chance
        assert [slot.dex for slot in turns.left(master)] == [4]


def test_double_block_gives_two_parries_at_half():
    sheets = [person(stats={"dex": 21}), artist("Double Block")]
    with fighting(sheets, [50, 1, 25, 50, 1, 26], by_keeper=False) as (thug, master):
        exchange.attack(thug, weapon="Fist", target=master, defence="parry", blocks=2)
        exchange.attack(thug, weapon="Fist", target=master, defence="parry")
        assert (master.result["chance"], master.sheet.hp) == (25, 11)
        with pytest.raises(Refusal, match="has been used"):
            exchange.attack(thug, weapon="Fist", target=master, defence="parry")


@pytest.mark.parametrize(("weapon", "chance"), [("Small knife", 50), ("Large club", 25)])
def test_block_weapon(weapon, chance):
    _, master = attack(armed(weapon), artist("Block Weapon"), [25, 2, chance], weapon=weapon, defence="parry")
    assert (master.result["chance"], master.sheet.hp) == (chance, 12)
    with pytest.raises(Refusal, match="Block Weapon"):
        attack(armed(weapon), artist(), [], weapon=weapon, defence="parry")


def test_tumble_answers_a_throw_on_top_of_a_dodge_and_a_fall():
    thrower = artist("Bar/Throw/Sweep")
    _, target = attack(thrower, artist("Tumble"), [25, 6, 99, 60], weapon="Kick", manoeuvre="throw", defence="dodge")
    assert (target.sheet.hp, target.sheet.effects) == (12, {})
    for roll, hp in (60, 12), (61, 8):
        assert played(injury.wound, artist("Tumble"), [roll], damage=Formula.parse("4"), fall=True).sheet.hp == hp


@pytest.mark.parametrize(("dice", "dex"), [([5, 5, 4], 15), ([5, 4, 4], 14)])
def test_training_is_spent_even_on_a_failure(dice, dex):
    sheet = played(extras.buy, artist(), dice, extra="Training", characteristic="dex").sheet
    assert (sheet.characteristics["dex"], list(styles.unspent(sheet, WORLD).values())) == (dex, [5])


@pytest.mark.parametrize(("san", "after"), [(50, 55), (58, 60), (70, 70)])
def test_centering_gives_five_once_up_to_the_score(san, after):
    sheet = played(extras.buy, artist(san=san, score=60), [], extra="Centering").sheet
    assert sheet.sanity.current == after
    with pytest.raises(Refusal, match="only once"):
        played(extras.buy, sheet, [], extra="Centering")


@pytest.mark.parametrize(("san", "score", "roll", "after"), [(55, 60, 55, 65), (55, 60, 56, 60), (97, 97, 1, 99)])
def test_path_raises_only_the_san_score(san, score, roll, after):
    sheet = played(extras.buy, artist(san=san, score=score), [roll], extra="Path").sheet
    assert (sheet.sanity.score, sheet.sanity.current, sheet.characteristics["pow"]) == (after, san, 13)
    assert len(sheet.extras) == 1


def test_path_needs_san_within_five_of_the_score():
    with pytest.raises(Refusal, match="55 or more"):
        played(extras.buy, artist(san=54, score=60), [], extra="Path")


@pytest.mark.parametrize(("skill", "needed"), [(60, 50), (80, 65)])
def test_intimidate_takes_the_higher_of_a_fifth_and_pow(skill, needed):
    for roll in needed, needed + 1:
        with staged([artist("Intimidate", skill=skill), person()], [roll]) as (master, target):
            extras.intimidate(master, target=target)
        assert bool(effects.find(target.sheet, "intimidated", WORLD)) == (roll == needed)


@pytest.mark.parametrize(("roll", "disciplined"), [(60, True), (61, False)])
def test_no_mind_reads_san_checks_against_the_art_and_counts_as_survival(roll, disciplined):
    calm = played(extras.no_mind, artist("No Mind", san=50), [60]).sheet
    result = played(losses.san_check, calm, [roll], loss=Cost.parse("0/3")).result
    assert (result["disciplined"], result["lost"], result["state"]) == (disciplined, 3, "survival")
    assert states.state(calm, replace(WORLD, scene=2)) == "humanity"


def test_meditation_serves_as_no_mind_where_the_keeper_allows():
    monk, options = person(skills={"Meditation": 70}), Options(meditation=True)
    assert extras.calming(monk, WORLD) is None
    assert extras.calming(monk, PERCENTILE.world(options=replace(options, meditation_calms=False))) is None
    world = PERCENTILE.world(options=options)
    assert states.state(played(extras.no_mind, monk, [70], world).sheet, world) == "survival"
