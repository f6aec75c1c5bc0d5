"""The order of a round. The figures are the rule text's own examples, and C1, C2 and C11."""

import pytest
from msgspec.structs import replace

from rules.core import rounds, turns
from rules.core.fight import Fight, Tally
from rules.core.refusal import Refusal
from rules.percentile.combat import exchange, order, spending, weapons
from tests.rules.stage import CLASSIC, WORLD, armed, fighting, person


def times(slots):
    return [(slot.phase, slot.dex) for slot in slots]


@pytest.mark.parametrize(
    ("dex", "shots", "moved_up", "expected"),
    [
        (14, 0, 0, [(2, 14), (2, 4)]),
        (21, 0, 0, [(2, 21), (2, 11), (2, 1)]),
        (21, 0, 1, [(1, 11), (1, 1)]),
        (10, 0, 0, [(2, 10)]),
        (11, 0, 1, [(1, 1)]),
        (14, 2, 0, [(1, 14), (2, 14), (2, 4)]),  # normal shots are free, and one more is a further action
        (14, 2, 1, [(1, 14), (1, 4)]),  # twice in the first phase: the second at DEX-10, and no more
        (14, 3, 0, [(1, 14), (2, 14), (2, 4), (3, 7)]),
        (14, 1, 0, [(1, 14), (1, 4)]),
    ],
)
def test_when_a_character_acts(dex, shots, moved_up, expected):
    assert times(order.laid_out(dex, shots, Tally(moved_up=moved_up))) == expected


def test_moving_up_needs_dex_11():
    with fighting([person(stats={"dex": 11}), person(stats={"dex": 10})]) as (quick, slow):
        spending.move_up(quick)
        assert times(turns.left(quick)) == [(1, 1)]
        for actor in quick, slow:
            with pytest.raises(Refusal, match="DEX 11"):
                spending.move_up(actor)


def test_a_minor_action_costs_what_the_keeper_says():
    with fighting([person(stats={"dex": 14})]) as [actor]:
        spending.minor_action(actor, cost=3)
        assert times(turns.left(actor)) == [(2, 14), (2, 1)]
        spending.minor_action(actor, cost=9)
        assert times(turns.left(actor)) == [(2, 14)]
        with pytest.raises(Refusal, match="Only DEX 2 is left"):
            spending.minor_action(actor, cost=2)


def test_surprise_halves_dex_for_one_round_and_survival_can_shrug_it_off():
    sheets = [person(stats={"dex": 15}), person(order=0, stats={"dex": 15})]
    with fighting(sheets, by_keeper=False, surprised=True) as (human, veteran):
        assert times(turns.left(human)) == [(2, 7)]
        with pytest.raises(Refusal, match="Survival"):
            spending.set_surprise(human, False)
        spending.set_surprise(veteran, False)
        assert times(turns.left(veteran)) == [(2, 15), (2, 5)]
        human.play.fight = rounds.next_round(human.play.fight)
        assert times(turns.left(human)) == [(2, 15), (2, 5)]


@pytest.mark.parametrize(("world", "order_trait", "dex"), [(WORLD, 9, 8), (WORLD, 0, 16), (CLASSIC, 9, 16)])
def test_quick_thinking_halves_dex_outside_survival(world, order_trait, dex):
    with fighting([person(order=order_trait, stats={"dex": 16})], world=world) as [actor]:
        actor.play.fight = replace(actor.play.fight, quick_thinking=True)
        assert turns.left(actor)[0].dex == dex


def test_a_braincase_holds_dex_to_a_fifth_of_its_skill():
    with fighting([person(stats={"dex": 18}, skills={"Braincase": 44}, braincased=True)]) as [actor]:
        assert times(turns.left(actor)) == [(2, 8)]


def test_the_round_goes_by_phase_and_then_by_dex_and_leaves_out_who_is_down():
    sheets = [person(stats={"dex": 18}), armed(".38 revolver", stats={"dex": 8}), person(hp=1)]
    with fighting(sheets, guns_drawn=True) as actors:
        round_ = rounds.round_of({each.id: each.sheet for each in actors}, actors[0].play.fight, WORLD)
    assert [(who, slot.phase, slot.dex) for who, slot in round_] == [(2, 1, 8), (1, 2, 18), (1, 2, 8), (2, 2, 8)]


def shoot(actor, target, gun):
    exchange.attack(actor, weapon=gun, target=target)


def test_a_shot_past_the_rate_of_fire_is_a_further_action_and_then_there_are_no_more():
    sheets = [armed(".38 revolver", stats={"dex": 14}), person()]
    with fighting(sheets, [90] * 4, by_keeper=False, guns_drawn=True) as (gunman, target):
        for _ in range(3):
            shoot(gunman, target, ".38 revolver")
        with pytest.raises(Refusal, match="no action left"):
            shoot(gunman, target, ".38 revolver")
        gunman.play.by_keeper = True
        shoot(gunman, target, ".38 revolver")
    assert weapons.require(gunman.sheet, ".38 revolver", WORLD).loaded == 2


def test_a_gun_that_is_drawn_fires_once_in_the_second_phase_and_is_ready_in_the_next_round():
    with fighting([armed(".38 revolver"), person()], [90]) as (gunman, target):
        assert times(turns.left(gunman)) == [(2, 10)]
        shoot(gunman, target, ".38 revolver")
        assert turns.left(gunman) == []
        gunman.play.fight = rounds.next_round(gunman.play.fight)
        assert times(turns.left(gunman)) == [(1, 10), (2, 10)]


def test_normal_shots_cannot_be_spent_on_blows():
    with fighting([armed("9mm automatic"), person()], [90], guns_drawn=True) as (gunman, target):
        shoot(gunman, target, "Fist")
        assert turns.left(gunman) == []


def test_a_bolt_rifle_has_a_normal_shot_every_other_round():
    rifle = ".30-06 bolt rifle"
    with fighting([armed(rifle), person()], [90, 90], by_keeper=False, guns_drawn=True) as (hunter, target):
        shoot(hunter, target, rifle)
        hunter.play.fight = rounds.next_round(hunter.play.fight)
        with pytest.raises(Refusal, match="no action left"):
            shoot(hunter, target, rifle)
        hunter.play.fight = rounds.next_round(hunter.play.fight)
        assert times(turns.left(hunter)) == [(1, 10)]
        shoot(hunter, target, rifle)


def test_no_fight_is_round_zero():
    with fighting([person()]) as [actor]:
        actor.play.fight = Fight()
        with pytest.raises(Refusal, match="not in a fight"):
            turns.end_turn(actor)
