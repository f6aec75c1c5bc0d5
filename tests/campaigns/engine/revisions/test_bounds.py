"""A figure at its bound gives the right result after an undo, a redo or a correction, or the events are named."""

from functools import partial

import pytest

from campaigns.models import Campaign, Seat
from tests.campaigns.correcting import blockers, keep, made, overrule
from tests.campaigns.rulebook.books import change
from tests.cast import row

MAD = {"loss": "0/18", "dice": [98, 2]}


def stored(table):
    return Seat.objects.get(pk=table.hero).sheet


def ids(*events):
    return [event["id"] for event in events]


def deranged(table, dots):
    table.keeper.edit(table.hero, dot_sanity={"derangements": [{"name": "Snakes", "dots": dots}]})


def botch(table):
    return table.keeper.act(table.hero, "resist-derangement", derangement="Snakes", dice=[1, 1, 1])


def counselled(table):
    return table.keeper.act(table.hero, "treat-derangement", derangement="Snakes", pool=1, dice=[10])


def dots_and_owed(table):
    sheet = stored(table)
    return sum(each.dots for each in sheet.derangements.values()), len(sheet.dot_sanity.owed)


def treated(table, months):
    plan = {"character": table.hero, "therapy": "affliction", "skill": 90}
    return table.run("downtime", weeks=-(-30 * months // 7), care=[plan], dice=[20] * months)


def months_treated(table):
    return [each.months_treated for each in stored(table).afflictions.values()]


def studied(table, weeks, *dice):
    return table.run("downtime", weeks=weeks, care=[{"character": table.hero, "tome": "Hours"}], dice=list(dice))


@pytest.fixture
def reader(table):
    change(table, tomes=[{"name": "Hours", "weeks": 6, "loss": "0/0"}])
    table.keeper.act(table.hero, "hand-tome", tome="Hours")
    return table


def test_a_result_does_not_come_back_to_make_a_later_dot_the_sixth(chronicle):
    deranged(chronicle, 4)
    spared = made(overrule(chronicle, botch(chronicle), successes=1))
    second = botch(chronicle)
    assert blockers(keep(chronicle, spared)) == ids(second)
    made(keep(chronicle, spared, with_later=True))
    botch(chronicle)
    assert dots_and_owed(chronicle) == (5, 1)


def test_a_correction_does_not_make_a_later_dot_the_sixth(chronicle):
    deranged(chronicle, 5)
    better, worse = counselled(chronicle), botch(chronicle)
    assert blockers(overrule(chronicle, better, successes=0, keep_later=True)) == ids(worse)


def test_a_dot_is_not_left_owed_once_there_is_room_for_it(chronicle):
    deranged(chronicle, 4)
    fifth, sixth = botch(chronicle), botch(chronicle)
    assert blockers(keep(chronicle, fifth)) == ids(sixth)


def placed(table, name):
    return table.keeper.act(table.hero, "place-dot", derangement=name)


def broken(table):
    return table.keeper.act(table.hero, "sanity-loss", loss=0)


def test_a_sixth_dot_that_was_moved_on_is_not_owed_again(chronicle):
    deranged(chronicle, 4)
    _, fifth = broken(chronicle), placed(chronicle, "Snakes")
    _, sixth, moved = broken(chronicle), placed(chronicle, "Snakes"), placed(chronicle, "Cellars")
    assert blockers(keep(chronicle, fifth)) == ids(sixth, moved)
    made(keep(chronicle, fifth, with_later=True))
    assert dots_and_owed(chronicle) == (4, 2)


def test_a_dot_does_not_stay_placed_because_another_was_owed(chronicle):
    deranged(chronicle, 5)
    sixth, _, moved = botch(chronicle), broken(chronicle), placed(chronicle, "Cellars")
    assert blockers(keep(chronicle, sixth)) == ids(moved)
    made(keep(chronicle, sixth, with_later=True))
    assert dots_and_owed(chronicle) == (5, 1)


def test_undoing_a_break_leaves_the_dots_of_later_breaks_placed(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"temporary": 2})  # so that the second loss breaks the mind anyway
    first, its_dot = broken(chronicle), placed(chronicle, "Snakes")
    broken(chronicle)
    placed(chronicle, "Cellars")
    assert blockers(keep(chronicle, first)) == ids(its_dot)
    made(keep(chronicle, first, with_later=True))
    assert [each.name for each in stored(chronicle).derangements.values()] == ["Cellars"]
    assert dots_and_owed(chronicle) == (1, 0)


def test_a_later_break_refills_to_the_permanent_sanity_that_an_undo_gives_back(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"lores": [{"name": "Vampire", "dots": 2}]})
    first, *_ = [broken(chronicle) for _ in range(4)]
    undone = made(keep(chronicle, first))
    assert (stored(chronicle).dot_sanity.permanent, stored(chronicle).dot_sanity.temporary) == (7, 7)
    made(keep(chronicle, undone))
    assert (stored(chronicle).dot_sanity.permanent, stored(chronicle).dot_sanity.temporary) == (6, 6)


@pytest.mark.parametrize(("dots", "therapy_stands"), [(1, False), (2, True)])
def test_therapy_is_judged_without_all_the_breaks_that_go(chronicle, dots, therapy_stands):
    deranged(chronicle, dots)
    act = partial(chronicle.keeper.act, chronicle.hero)
    first, second = (act("sanity-loss", loss=0, derangement="Snakes") for _ in range(2))  # a 9 is no break at T.S. 10
    therapy = act("treat-derangement", derangement="Snakes", pool=1, dice=[10])
    assert blockers(keep(chronicle, first)) == (ids(second) if therapy_stands else ids(second, therapy))
    made(keep(chronicle, first, with_later=True))
    assert dots_and_owed(chronicle) == (1, 0)


def test_a_cure_goes_with_the_break_that_began_the_derangement(chronicle):
    began = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=0, derangement="Snakes")
    cure = chronicle.keeper.act(chronicle.hero, "treat-derangement", derangement="Snakes", pool=1, dice=[10])
    assert blockers(keep(chronicle, began)) == ids(cure)


def test_dots_typed_since_outlast_the_event_that_began_the_derangement(chronicle):
    began = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=0, derangement="Snakes")
    [key] = stored(chronicle).derangements
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"derangements": [{"id": key, "dots": 4}]})
    undone = made(keep(chronicle, began))
    assert dots_and_owed(chronicle) == (4, 0)
    made(keep(chronicle, undone))
    assert dots_and_owed(chronicle) == (4, 0)


def test_a_redo_that_would_now_be_a_sixth_dot_names_the_earlier_redo(chronicle):
    deranged(chronicle, 4)
    first = made(keep(chronicle, botch(chronicle)))
    second = made(keep(chronicle, botch(chronicle)))
    redone = made(keep(chronicle, first))
    assert blockers(keep(chronicle, second)) == ids(redone)
    made(keep(chronicle, second, with_later=True))
    assert dots_and_owed(chronicle) == (5, 0)


def test_a_derangement_is_not_cured_a_dot_early_or_late(chronicle):
    deranged(chronicle, 1)
    worse, better = botch(chronicle), counselled(chronicle)
    assert blockers(keep(chronicle, worse)) == ids(better)
    cured = counselled(chronicle)
    assert blockers(keep(chronicle, better)) == ids(cured)


def test_dots_short_of_a_bound_are_carried(chronicle):
    deranged(chronicle, 2)
    first, *_ = botch(chronicle), botch(chronicle), counselled(chronicle)
    undone = made(keep(chronicle, first))
    assert dots_and_owed(chronicle) == (2, 0)
    made(keep(chronicle, undone))
    assert dots_and_owed(chronicle) == (3, 0)


def test_a_redone_month_does_not_leave_twelve_without_a_cure(table):
    table.keeper.edit(table.hero, afflictions=[{"name": "Tides", "biological": True}])
    treated(table, 10)
    undone = made(keep(table, treated(table, 1)))
    second = treated(table, 1)
    assert blockers(keep(table, undone)) == ids(second)
    made(keep(table, undone, with_later=True))
    assert months_treated(table) == [11]
    treated(table, 1)
    assert months_treated(table) == []


def test_a_cure_does_not_stand_on_eleven_months(table):
    table.keeper.edit(table.hero, afflictions=[{"name": "Tides", "biological": True}])
    first, _, cure = treated(table, 1), treated(table, 10), treated(table, 1)
    assert blockers(keep(table, first)) == ids(cure)
    made(keep(table, first, with_later=True))
    assert months_treated(table) == [10]


def test_an_affliction_is_not_grown_past_consuming(table):
    table.keeper.edit(table.hero, afflictions=[{"name": "Dread of wells", "trait": "insanity", "severity": 2}])
    undone = made(keep(table, table.keeper.act(table.hero, "san-check", **MAD)))
    second = table.keeper.act(table.hero, "san-check", **MAD)
    assert blockers(keep(table, undone)) == ids(second)


def test_an_affliction_that_never_woke_has_not_grown(table):
    table.keeper.edit(table.hero, afflictions=[{"name": "Dread of wells", "trait": "insanity", "latent": True}])
    woke, grew = (table.keeper.act(table.hero, "san-check", **MAD) for _ in range(2))
    assert blockers(keep(table, woke)) == ids(grew)


def test_a_tome_is_not_rolled_for_before_its_weeks_are_up(reader):
    first, second, third = studied(reader, 1), studied(reader, 4), studied(reader, 3, 99)
    assert blockers(keep(reader, second)) == ids(third)
    undone = made(keep(reader, first))  # seven weeks are left: a failed roll, and one toward the next
    assert stored(reader).weeks_studied == {"hours": 1}
    made(keep(reader, undone))
    assert stored(reader).weeks_studied == {"hours": 2}


def test_weeks_do_not_come_back_to_pass_a_tomes_own_without_a_roll(reader):
    undone = made(keep(reader, studied(reader, 4)))
    second = studied(reader, 3)
    assert blockers(keep(reader, undone)) == ids(second)


def test_weeks_do_not_come_back_to_a_tome_that_has_been_read(reader):
    undone = made(keep(reader, studied(reader, 2)))
    studied(reader, 6, 20, 20)
    made(keep(reader, undone))
    assert stored(reader).weeks_studied == {}


def test_a_redone_loss_does_not_stop_short_of_a_break(chronicle):
    def lost_and_undone():
        return made(keep(chronicle, chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=4)))  # 6 of 10 T.S.

    first, second = lost_and_undone(), lost_and_undone()
    redone = made(keep(chronicle, first))
    assert blockers(keep(chronicle, second)) == ids(redone)


def test_a_virtue_is_not_given_back_twice(chronicle):
    def botched():
        return chronicle.keeper.act(chronicle.hero, "degeneration", dice=[1])

    chronicle.keeper.edit(chronicle.hero, virtues={"conscience": 1})
    undone, second = made(keep(chronicle, botched())), botched()
    redone = made(keep(chronicle, undone))
    made(keep(chronicle, second))
    assert stored(chronicle).virtues["conscience"] == 0
    made(keep(chronicle, redone))
    assert stored(chronicle).virtues["conscience"] == 1


@pytest.mark.parametrize("dots", [0, 6, 9])
def test_a_lore_is_not_taken_back_twice(chronicle, dots):
    def botched():
        return chronicle.keeper.act(chronicle.hero, "rationalize", event=losses.pop()["id"], **lesson)

    def lore():
        return sum(each.dots for each in stored(chronicle).lores.values())

    lesson = {"difficulty": 6, "lore": "Ghouls", "lore_on_botch": True, "dice": [1] * 10}
    losses = [chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=9) for _ in range(2)]
    if dots:
        chronicle.keeper.edit(chronicle.hero, dot_sanity={"lores": [{"name": "Ghouls", "dots": dots}]})
    undone, second = made(keep(chronicle, botched())), botched()
    redone = made(keep(chronicle, undone))
    assert lore() == min(10, dots + 2)
    made(keep(chronicle, second))
    assert lore() == dots + 1
    made(keep(chronicle, redone))
    assert lore() == dots


def test_mythos_stops_at_99_and_is_not_taken_back_twice(table):
    def learned():
        return table.keeper.act(table.hero, "study", mythos=5, dice=[20, 20])

    def mythos():
        return row(table.keeper.sheet(table.hero), "Cthulhu Mythos")["value"]

    table.keeper.edit(table.hero, skills=[{"name": "Cthulhu Mythos", "value": 92}])
    undone, second = made(keep(table, learned())), learned()
    redone = made(keep(table, undone))
    assert mythos() == 99
    made(keep(table, second))
    assert mythos() == 97
    made(keep(table, redone))
    assert mythos() == 92


def test_a_rating_that_was_typed_since_stays_though_it_is_the_same_again(table):
    def fell():
        return table.keeper.act(table.hero, "shift-trait", trait="disorder", by=-1)

    first = fell()
    table.keeper.edit(table.hero, sanity={"disorder": 6})
    fell()
    made(keep(table, first))
    assert stored(table).sanity.disorder == 5


def test_a_dot_that_was_bought_back_rests_on_its_loss(chronicle):
    chronicle.keeper.edit(chronicle.hero, virtues={"conscience": 5}, experience=50)
    loss = chronicle.keeper.act(chronicle.hero, "degeneration", dice=[1] * 5)
    bought = chronicle.keeper.act(chronicle.hero, "spend-experience", trait="Conscience")
    assert blockers(keep(chronicle, loss)) == ids(bought)


def test_the_redo_of_a_gift_names_the_undo_that_took_its_goods(table):
    table.keeper.edit(table.hero, money=50), table.keeper.edit(table.friend, money=0)
    gift = table.keeper.act(table.hero, "give", to=table.friend, money=50)
    second = made(keep(table, table.keeper.act(table.friend, "give", stash=True, money=40)))
    first = made(keep(table, gift))
    assert blockers(keep(table, second)) == ids(first)
    made(keep(table, second, with_later=True))
    assert [table.keeper.sheet(each)["money"] for each in (table.hero, table.friend)] == [0, 10]


def choices_offered(table, path, **form):
    """The dialog's text, once it has been refused."""
    answer = table.keeper.tap(path, **form)
    assert answer.status_code == 409, answer.text
    return " ".join(answer.text.split())


@pytest.mark.parametrize("first,then", [({"money": 50}, {"money": 40}), ({"item": "Rope"}, {"item": "Rope"})])
def test_the_page_names_what_became_of_a_gift_and_undoes_both(table, first, then):
    table.keeper.edit(table.hero, money=50, gear=[{"name": "Rope"}]), table.keeper.edit(table.friend, money=0)
    start = table.state()
    gift = table.keeper.act(table.hero, "give", to=table.friend, **first)
    table.keeper.act(table.friend, "give", stash=True, **then)
    dialog = choices_offered(table, path := f"/events/{gift['id']}/undo/")
    assert "stash" in dialog.partition("This cannot stand")[2]
    assert table.keeper.tap(path, keep_later="true", with_later="true").status_code == 201
    assert table.state() == start


def test_a_loss_that_is_overruled_is_rationalized_anew(chronicle):
    def rationalized(loss):
        dice = [7, 7, 7] + [2] * 7
        return chronicle.keeper.act(chronicle.hero, "rationalize", event=loss["id"], difficulty=6, dice=dice)

    chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=8)
    loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=7)
    excuse = rationalized(loss)
    assert blockers(overrule(chronicle, loss, lost=1, keep_later=True)) == ids(excuse)
    ruling = made(overrule(chronicle, loss, lost=1, keep_later=True, with_later=True))
    assert stored(chronicle).dot_sanity.temporary == 7
    rationalized(ruling)
    assert stored(chronicle).dot_sanity.temporary == 8  # at most what that event cost (W3)


def test_the_undo_of_a_break_gives_back_the_point_that_its_lower_limit_took(chronicle):
    broke = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=0)
    chronicle.keeper.edit(chronicle.hero, age=40)
    undone = made(keep(chronicle, broke))
    assert (stored(chronicle).dot_sanity.temporary, stored(chronicle).dot_sanity.permanent) == (10, 10)
    chronicle.keeper.edit(chronicle.hero, age=41)
    made(keep(chronicle, undone))
    assert (stored(chronicle).dot_sanity.temporary, stored(chronicle).dot_sanity.permanent) == (9, 9)


def test_the_undo_of_a_spell_gives_back_the_magic_point_that_went_with_its_pow(table):
    table.keeper.edit(table.hero, spells=[{"name": "Ward", "mp": "0", "pow": "1", "san": "0"}])
    full = table.keeper.sheet(table.hero)["mp"]
    cast = table.keeper.act(table.hero, "cast-spell", spell="Ward")
    table.keeper.edit(table.hero, age=40)
    made(keep(table, cast))
    assert table.keeper.sheet(table.hero)["mp"] == full


def test_a_break_that_left_the_same_number_rests_on_earlier_losses(chronicle):
    first, broke = (chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=number) for number in (9, 1))  # 9 to 9
    assert blockers(keep(chronicle, first)) == ids(broke)


def test_a_rebound_from_humanity_1_rests_on_earlier_losses(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"humanity": 2})
    first, rebound = (chronicle.keeper.act(chronicle.hero, "lose-humanity") for _ in range(2))
    assert blockers(keep(chronicle, first)) == ids(rebound)


def test_a_break_at_humanity_1_is_no_rebound(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"humanity": 2})
    first = chronicle.keeper.act(chronicle.hero, "lose-humanity")
    chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=0)
    made(keep(chronicle, first))
    assert stored(chronicle).dot_sanity.humanity == 2


def test_no_row_is_left_of_a_thing_that_has_been_passed_on(reader):
    second = reader.keeper.act(reader.hero, "hand-tome", tome="Hours")
    gift = reader.keeper.act(reader.hero, "give", stash=True, item="Hours")
    assert blockers(keep(reader, second)) == ids(gift)


@pytest.mark.parametrize("order", ["give rename back", "give rename unname back", "rename give unname back"])
@pytest.mark.parametrize("how", [{}, {"keep_later": True}])
def test_a_tome_that_comes_back_is_one_copy_with_the_name_of_today(reader, order, how):
    steps = {
        "give": lambda: reader.keeper.act(reader.hero, "give", stash=True, item="gear/hours"),
        "rename": lambda: change(reader, tomes=[{"id": "hours", "name": "Days"}]),
        "unname": lambda: made(reader.keeper.undo(events["rename"], **how)),
        "back": lambda: made(reader.keeper.undo(events["give"], **how)),
    }
    events = {}
    for step in order.split():
        events[step] = steps[step]()
    assert stored(reader).gear["hours"].name == ("Hours" if "unname" in order else "Days")
    assert not Campaign.objects.get(pk=reader.id).stashed.gear
