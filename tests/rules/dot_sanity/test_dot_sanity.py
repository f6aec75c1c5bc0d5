"""The Sanity track in dots: losses, breaks, rationalizing, derangements and Humanity."""

import pytest

from rules.core import effects
from rules.core.refusal import Refusal
from rules.dot_sanity import sanity, track
from rules.percentile.ruleset import PERCENTILE
from rules.storyteller.dots import Derangement, Willpower
from tests.rules.stage import staged
from tests.rules.storyteller.stage import CHRONICLE, played, someone


def figures(actor):
    mind = actor.sheet.dot_sanity
    return mind.permanent, mind.temporary, len(mind.owed)


@pytest.mark.parametrize(
    ("permanent", "number", "after"),
    [
        pytest.param(10, 10, (10, 10, 0), id="walking down the street"),
        pytest.param(10, 8, (10, 8, 0), id="Potence costs a beginner two"),
        pytest.param(7, 8, (7, 7, 0), id="and Sanity 7 nothing"),
        pytest.param(10, 0, (9, 9, 1), id="Great Cthulhu"),
        pytest.param(4, 0, (3, 3, 1), id="Great Cthulhu, to anyone"),
    ],
)
def test_loss(permanent, number, after):
    assert figures(played(sanity.sanity_loss, someone(permanent), [], loss=number)) == after


def test_a_break_refills_to_the_lore_cap_and_the_excess_is_dropped():
    actor = played(sanity.sanity_loss, someone(10, 2, lore=3), [], loss=1, derangement="Snakes")
    assert (figures(actor), actor.result["broke"], actor.sheet.derangements["snakes"].dots) == ((9, 7, 0), True, 1)
    assert [track.max_temporary(someone(8, lore=lore)) for lore in (1, 3, 10)] == [8, 7, 1]


def test_the_last_point_takes_everything():
    actor = played(sanity.sanity_loss, someone(1), [], loss=0)
    assert (figures(actor), actor.sheet.dot_sanity.humanity) == ((0, 0, 1), 0)


def rationalized(sheet, dice, recoverable=4, **ruling):
    return played(
        sanity.rationalize,
        sheet,
        dice + [2] * (sheet.dot_sanity.permanent - len(dice)),
        recoverable=recoverable,
        **ruling,
    )


@pytest.mark.parametrize(("base", "difficulty", "raw"), [(3, 5, 5), (5, 7, 7), (7, 9, 9), (9, 10, 11)])
def test_a_guy_on_pcp_is_harder_to_believe_with_vampire_lore(base, difficulty, raw):
    result = rationalized(someone(10, 4, lore=2), [], difficulty=base, lore="vampire lore").result
    assert (result["pool"], result["difficulty"], result["raw_difficulty"]) == (10, difficulty, raw)


def test_a_toxic_mutant_is_four_plus_science():
    assert rationalized(someone(abilities=["Science"]), [], difficulty=4, science=True).result["difficulty"] == 6


def test_a_serial_killer_costs_a_point_after_the_roll_and_can_break():
    assert figures(rationalized(someone(10, 5), [3, 3], difficulty=3, side_cost=1)) == (10, 6, 0)
    assert figures(rationalized(someone(10, 1), [], difficulty=3, side_cost=1)) == (9, 9, 1)


def test_it_regains_at_most_what_the_event_cost_and_what_there_is_room_for():
    assert rationalized(someone(10, 2), [9] * 10, 3, difficulty=3).result["regained"] == 3
    assert rationalized(someone(10, 9), [9] * 10, 3, difficulty=3).result["regained"] == 1


def test_a_botch_gives_a_dot_and_maybe_lore():
    actor = rationalized(someone(10, 9, lore=1), [1], difficulty=5, lore="Vampire", lore_on_botch=True)
    assert (figures(actor), actor.sheet.lores["vampire"].dots) == ((10, 8, 1), 2)


@pytest.mark.parametrize(("dots", "difficulty"), [(1, 6), (2, 7), (3, 8), (4, 9), (5, 10)])
def test_resisting_costs_a_point_and_holds_for_the_scene(dots, difficulty):
    actor = played(sanity.resist, someone(snakes=dots), [difficulty, 2, 2, 2, 2], derangement="snakes")
    assert (actor.result["difficulty"], actor.result["successes"]) == (difficulty, 1)
    assert actor.sheet.dot_sanity.willpower == Willpower(5, 4)
    assert [bool(effects.find(actor.sheet, "resisting-snakes", PERCENTILE.world(scene=scene))) for scene in (1, 2)] == [
        True,
        False,
    ]


def test_there_is_no_attempt_without_willpower():
    with pytest.raises(Refusal, match="no Willpower"):
        played(sanity.resist, someone(snakes=1, willpower=Willpower(5, 0)), [], derangement="Snakes")


def test_a_sixth_dot_goes_to_a_linked_derangement():
    sheet = played(sanity.resist, someone(snakes=5), [1, 2, 2, 2, 2], derangement="Snakes").sheet
    with pytest.raises(Refusal, match="another derangement"):
        played(sanity.place_dot, sheet, [], derangement="Snakes")
    sheet = played(sanity.place_dot, sheet, [], derangement="Ropes").sheet
    assert sheet.derangements == {"snakes": Derangement("Snakes", 5), "ropes": Derangement("Ropes", 1, ("snakes",))}
    assert not sheet.dot_sanity.owed


def treated(patient, therapist, dice, ability):
    with staged([patient, therapist], dice, CHRONICLE) as (patient, therapist):
        sanity.treat(patient, derangement="Snakes", therapist=therapist, ability=ability)
    return therapist.result["difficulty"], [row.dots for row in patient.sheet.derangements.values()]


def test_therapy():
    doctor = someone(abilities=["Medicine"], specialty="Psychiatry")
    assert treated(someone(snakes=3), doctor, [8, 8, 8, 2], "Medicine") == (8, [2])
    assert treated(someone(snakes=3), doctor, [1, 2, 2, 2], "Medicine") == (8, [3])
    assert treated(someone(snakes=1), someone(), [7, 2], "Empathy") == (7, [])
    with pytest.raises(Refusal, match="specialty"):
        treated(someone(snakes=1), someone(abilities=["Medicine"], specialty="Surgery"), [], "Medicine")


@pytest.mark.parametrize(
    ("dice", "humanity", "conscience"), [([8, 2, 2, 2], 7, 4), ([7, 2, 2, 2], 6, 4), ([1, 2, 2, 2], 6, 3)]
)
def test_degeneration(dice, humanity, conscience):
    sheet = played(sanity.degenerate, someone(), dice).sheet
    assert (sheet.dot_sanity.humanity, sheet.virtues["conscience"]) == (humanity, conscience)


@pytest.mark.parametrize(("foul", "humanity", "after"), [(False, 1, (7, 3, 1)), (True, 0, (8, 3, 0))])
def test_humanity_rebounds_at_the_price_of_sanity(foul, humanity, after):
    actor = played(track.lose_humanity, someone(8, 3, humanity=1, foul=foul), [])
    assert (actor.sheet.dot_sanity.humanity, figures(actor)) == (humanity, after)


def test_humanity_is_never_above_sanity():
    assert played(sanity.sanity_loss, someone(7), [], loss=0).sheet.dot_sanity.humanity == 6


def test_resisting_again_in_one_scene_is_warned_of():
    first = played(sanity.resist, someone(snakes=1), [6, 2, 2, 2, 2], derangement="snakes")
    again = played(sanity.resist, first.sheet, [6, 2, 2, 2, 2], derangement="snakes")
    warned = ["dots.already_resisted" in [step.key for step in actor.play.steps] for actor in (first, again)]
    assert warned == [False, True]
