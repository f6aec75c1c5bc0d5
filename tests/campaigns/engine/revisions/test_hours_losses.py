"""An overrule counts the hour's earlier losses as they now stand, however they were corrected and undone (T8)."""

from random import Random

import pytest

from tests.campaigns.correcting import keep, lose, made, mind, overrule


@pytest.fixture(autouse=True)
def classic(table):
    table.configure(sanity="classic")
    table.keeper.edit(table.hero, sanity={"current": 85})


def correct(table, event, lost):
    return made(overrule(table, event, lost=lost, keep_later=True))


def told(event):
    return " ".join(event["steps"])


def test_a_loss_counts_though_it_was_corrected_under_a_correction_that_is_undone(table):
    first, second, third = (lose(table, amount) for amount in (3, 0, 1))
    mistake = correct(table, first, 4)
    correct(table, second, 4)
    made(keep(table, mistake))
    assert "9 lost this hour; 17 would" in told(correct(table, third, 2))  # 3 + 4 + 2, and a fifth of 85


@pytest.mark.parametrize("seed", range(20))
def test_the_hour_is_what_the_versions_in_force_add_up_to(table, seed):
    chance = Random(seed)
    versions = [[(lose(table, amount), amount)] for amount in chance.choices(range(4), k=3)]
    last = lose(table, 1)
    for each in chance.choices(versions, k=7):
        if len(each) > 1 and chance.random() < 0.5:
            made(keep(table, each.pop()[0]))
        else:
            amount = chance.choice([0, 0, 2, 4])
            each.append((correct(table, each[-1][0], amount), amount))
    hour = sum(each[-1][1] for each in versions) + 2
    assert f" {hour} lost this hour; 17 would" in told(correct(table, last, 2))
    assert mind(table) == 85 - hour
