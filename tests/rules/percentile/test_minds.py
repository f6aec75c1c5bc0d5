"""Psychology and Psychostructure."""

import pytest

from rules.core import effects
from rules.core.clock import DAY, WEEK
from rules.core.refusal import Refusal
from rules.percentile.sanity import disorders, traits
from rules.percentile.skills import psychology, psychostructure
from rules.percentile.skills.checks import chance_for
from tests.rules.stage import WORLD, at, person, played, staged

READER = person(skills={"Psychology": 60, "Persuade": 60, "Fast Talk": 60})
OPERATOR = person(skills={"Psychostructure": 80, "Medicine": 60, "Hypertech": 40})
SUBJECT = person(stats={"pow": 12})


def halved(actor, other, skill):
    return chance_for(actor, skill, against=other).value < chance_for(actor, skill).value


@pytest.mark.parametrize(
    ("dice", "reading", "observer_halved", "target_halved"),
    [([60, 60], "mutual", False, False), ([61, 61], "unsure", False, False), ([60, 61], "analysed", False, True),
     ([61, 60], "fooled", True, False)],
)  # fmt: skip
def test_the_four_outcomes_of_observation(dice, reading, observer_halved, target_halved):
    with staged([READER, READER, READER], dice) as (observer, target, bystander):
        psychology.observe(observer, target=target)
    assert observer.result["reading"] == reading
    assert (halved(observer, target, "Persuade"), halved(target, observer, "Fast Talk")) == (
        observer_halved,
        target_halved,
    )
    assert not (halved(target, observer, "Climb") or halved(target, bystander, "Fast Talk"))


def test_it_takes_26_and_a_target_with_no_roll_has_failed():
    assert [psychology.trained(person(skills={"Psychology": skill}), WORLD) for skill in (25, 26)] == [False, True]
    for target_sheet, off_guard in (person(skills={"Psychology": 25}), False), (READER, True):
        with staged([READER, target_sheet], [60]) as (observer, target):
            psychology.observe(observer, target=target, off_guard=off_guard)
        assert observer.result["reading"] == "analysed"


def test_the_halving_never_stacks():
    with staged([READER, READER], [1, 99, 1, 99, 99, 1]) as (ana, dev):
        psychology.observe(ana, target=dev)
        psychology.observe(ana, target=dev)
        psychology.observe(dev, target=ana)
    assert chance_for(dev, "Persuade", against=ana).value == 30


def reprogrammed(dice, subject=SUBJECT, world=WORLD, rule=psychostructure.reprogram, **inputs):
    with staged([OPERATOR, subject], dice, world) as (operator, subject):
        rule(operator, subject=subject, **inputs)
    return operator.result, subject.sheet


@pytest.mark.parametrize(
    ("length", "unit", "chance"),
    [(9, "days", 80), (7, "days", 80), (6, "days", 40), (4, "days", 40), (3, "days", 16), (1, "days", 16),
     (23, "hours", 8), (5, "hours", 8)],
)  # fmt: skip
def test_haste(length, unit, chance):
    assert reprogrammed([95], complexity=1, length=length, unit=unit)[0]["chance"] == chance


def test_under_five_hours_is_impossible():
    with pytest.raises(Refusal):
        reprogrammed([], complexity=1, length=4, unit="hours")


@pytest.mark.parametrize("factor", [1, 2, 3, 4, 5])
def test_the_subject_resists_with_pow_times_the_factor(factor):
    assert reprogrammed([80, 12 * factor], complexity=factor)[0]["resisted"]
    assert reprogrammed([80, 12 * factor + 1], complexity=factor)[0]["took_hold"]


def test_a_simple_task_is_not_resisted_and_fades():
    _, subject = reprogrammed([80], complexity=0, task="Stop smoking")
    assert effects.find(subject, "programmed", at(2 * DAY)).about == "Stop smoking"
    assert not effects.find(subject, "programmed", at(3 * DAY))
    assert reprogrammed([96], complexity=0)[1] == SUBJECT


def test_a_critical_failure_costs_san_and_a_successful_week_for_each_multiplier():
    _, subject = reprogrammed([96, 1, 1, 2], complexity=3)
    assert subject.sanity.current == 56
    for week, roll in enumerate([80, 81, 80, 80]):
        with pytest.raises(Refusal, match="studied first"):
            reprogrammed([], subject, complexity=1)
        _, subject = reprogrammed([roll], subject, at(week * WEEK), psychostructure.study_subject)
    assert reprogrammed([80, 99], subject, complexity=1)[0]["took_hold"]


@pytest.mark.parametrize(("resistance", "condition"), [(36, "indefinite"), (37, "none")])
def test_a_cure_is_resisted_at_three_times_pow(resistance, condition):
    subject = played(disorders.overrule, SUBJECT, [], condition="indefinite", length=3, unit="months").sheet
    _, subject = reprogrammed([80, resistance], subject, rule=psychostructure.cure)
    assert traits.condition(subject, WORLD) == condition


def test_lies_are_spotted_from_twenty_and_a_corpse_takes_three_skills():
    assert [psychostructure.adept(person(skills={"Psychostructure": n}), WORLD) for n in (19, 20)] == [False, True]
    outcomes = [played(psychostructure.read_corpse, OPERATOR, [roll]).result["outcome"] for roll in (40, 41)]
    assert outcomes == ["success", "failure"]
