"""Laying out a chart."""

from itertools import combinations

from campaigns.log.periods import Period
from campaigns.log.sanity_history import Point
from endtimes.web.character import charts


def test_labels_keep_clear_of_each_other_and_a_break_keeps_its_own():
    session = Period(1, False, 1, 9)
    points = [Point(60 - n, n == 3, session, (n, 0), n, cause=f"Horror {n} from the deep") for n in range(1, 7)]
    chart = charts.of_party({(1, "Ana"): [Point(60), *points]}, "SAN")
    labels = chart.causes(chart.lines[1, "Ana"])
    assert labels[0].text == "Horror 3 from the…" and len(labels) > 1
    # 18 letters at a phone's 17 px are about 160 units wide.
    assert all(abs(one.x - other.x) > 160 or abs(one.y - other.y) > 17 for one, other in combinations(labels, 2))
    assert all(80 <= label.x <= chart.width - 80 for label in labels)


def test_many_sessions_are_named_by_number_as_far_as_there_is_room():
    points = [Point(50, period=Period(n, False, n, n), moment=(n, 0)) for n in range(1, 101)]
    labels = charts.of_party({(1, "Ana"): [Point(50), *points]}, "SAN").period_labels
    assert labels[0].text == "1" and 10 < len(labels) < 30
