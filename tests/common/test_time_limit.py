"""Limits on processor time, one inside another."""

import pytest

import dogfight_nb as df
from dogfight_nb.classroom.analysis import Analysis
from dogfight_nb.common.time_limit import check_time, time_limit

PASSED, AMPLE = -1, 1000


@pytest.mark.parametrize(
    ("outer_seconds", "inner_seconds", "reached"),
    [(AMPLE, AMPLE, ["inner", "outer"]), (AMPLE, PASSED, ["outer"]), (PASSED, AMPLE, [])],
)
def test_a_limit_stops_its_own_block_and_those_inside_it(outer_seconds, inner_seconds, reached):
    ends = []
    with time_limit(outer_seconds) as outer:
        with time_limit(inner_seconds) as inner:
            check_time()
            ends.append("inner")
        check_time()
        ends.append("outer")
    check_time()
    assert ends == reached
    assert (outer.ran_out, inner.ran_out) == (outer_seconds == PASSED, inner_seconds == PASSED)


def test_a_labs_first_trials_do_not_outlast_the_limit_on_a_click(monkeypatch):
    def too_large(experiment):
        raise df.TooLarge

    def one_die(chance):
        return chance.roll()

    experiment = df.experiment(one_die)
    monkeypatch.setattr(type(experiment), "exact", too_large)
    assert Analysis(experiment).outcomes == [1, 2, 3, 4, 5, 6]
    with time_limit(PASSED) as click:
        Analysis(experiment)
    assert click.ran_out
