"""Estimates, intervals and tests of fit, against SciPy."""

import pickle
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import dogfight_nb as df
from dogfight_nb.probability.estimates import t_critical_value
from dogfight_nb.probability.p_values import chi_squared_tail
from dogfight_nb.probability.sample import Sample

DIE = df.Distribution(dict.fromkeys(range(1, 7), 1))
ROLL = df.experiment("aces.roll")
LEVELS = 0.5, 0.9, 0.95, 0.999


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (7, 10), (10, 10), (6667, 10_000)])
def test_the_interval_is_scipys_wilson(hits, trials):
    for level in LEVELS:
        expected = stats.binomtest(hits, trials).proportion_ci(level, method="wilson")
        found = Sample.of({"hit": hits, "miss": trials - hits}).estimate("hit", confidence=level)
        assert pickle.loads(pickle.dumps(found)).interval == pytest.approx(tuple(expected))
        assert f"{100 * level:g}% interval" in repr(found) and found == (hits, trials)


def test_a_rare_event_is_shown_with_enough_digits():
    rare = Sample({"yes": 13, "no": 99_987})
    assert repr(rare.estimate("yes")) == "estimated 0.013% (95% interval 0.008% to 0.022%, Wilson)"
    assert (
        repr(rare.estimate("no")) == "estimated 99.987% (95% interval 99.978% to 99.992%, Wilson)"
    )
    assert "0.013% (0.008–0.022%)" in rare._repr_html_()


def test_students_t_and_the_chi_squared_tail_are_scipys():
    for level, freedom in product(LEVELS, (1, 2, 3, 10, 99, 100, 10**6)):
        assert t_critical_value(level, freedom) == pytest.approx(
            stats.t.ppf((1 + level) / 2, freedom)
        )
    for statistic, freedom in product((0, 0.3, 4, 11.07, 90, 4000), (1, 2, 5, 10, 99)):
        expected = stats.chi2.sf(statistic, freedom)
        assert chi_squared_tail(statistic, freedom) == pytest.approx(expected, abs=1e-12)


def test_the_mean_its_interval_and_the_spread_are_scipys():
    sample = ROLL.sample(40, seed=1)
    results = [each for each, count in sample.items() for _ in range(count)]
    assert (sample.mean(), sample.sd()) == pytest.approx((sum(results) / 40, stats.tstd(results)))
    expected = stats.ttest_1samp(results, 0).confidence_interval(0.99)
    assert sample.mean(confidence=0.99).interval == pytest.approx(tuple(expected))
    assert (
        repr(Sample({1: 5, 2: 5}).mean())
        == "estimated 1.50 (95% interval 1.12 to 1.88, Student's t)"
    )


def test_a_sample_takes_conditions_and_new_outcomes():
    sample = ROLL.sample(200, seed=1)
    assert sample["never seen"] == 0 and "never seen" not in sample
    assert sample.given(range(11, 13)).estimate(12) == (sample[12], sample[11] + sample[12])
    assert sample.map(lambda total: total == 7) == {False: 200 - sample[7], True: sample[7]}


@pytest.mark.parametrize(
    ("ask", "advice"),
    [
        (lambda: Sample({1: 2}).estimate(1, confidence=95), "such as 0.99"),
        (lambda: Sample({True: 2}).estimate("heads"), "Give True"),
        (lambda: Sample({"a": 2}).mean(), "needs numbers"),
        (lambda: Sample().mean(), "1 or more trials"),
        (lambda: Sample({1: 1}).sd(), "2 or more trials"),
        (lambda: DIE.test({}), "nothing to test"),
        (lambda: DIE.test({1: 0.5, 2: 0.5}), "whole numbers"),
        (lambda: DIE.test({"1": 4}), "Give 1"),
    ],
)
def test_a_slip_is_told_what_would_work(ask, advice):
    with pytest.raises(df.BadOption, match=advice):
        ask()


def test_plenty_of_results_get_pearsons_test():
    sample, law = ROLL.sample(1000, seed=1), ROLL.exact()
    expected = stats.chisquare(list(sample.values()), [1000 * float(p) for p in law.values()])
    assert sample.test(law)[:3] == pytest.approx((expected.pvalue, expected.statistic, 10))
    results = [each for each, count in sample.items() for _ in range(count)]
    for data in (results, pd.Series(results), pd.Series(results).value_counts()):
        assert law.test(data) == sample.test(law)


def test_few_results_get_an_exact_test():
    found = df.Distribution({"hit": 7, "miss": 17}).test({"hit": 7, "miss": 3})
    assert found.p_value == pytest.approx(stats.binomtest(7, 10, 7 / 24).pvalue)
    assert "exact" in repr(found)
    coin = df.Distribution({"H": 1, "T": 1})
    for heads, tosses in ((8, 10), (530, 1000), (500_900, 10**6)):
        found = coin.test({"H": heads, "T": tosses - heads})
        assert found.p_value == pytest.approx(stats.binomtest(heads, tosses).pvalue, rel=3e-3)
    peer = stats.multinomial(6, [0.2, 0.3, 0.5])
    every = peer.pmf([(a, b, 6 - a - b) for a in range(7) for b in range(7 - a)])
    found = df.Distribution({"a": 2, "b": 3, "c": 5}).test({"a": 4, "c": 2})
    assert found.p_value == pytest.approx(every[every <= peer.pmf([4, 0, 2]) * 1.000001].sum())
    assert DIE.test([1, 7]).p_value == 0


@pytest.mark.slow
def test_with_rare_outcomes_a_true_distribution_fails_one_time_in_twenty():
    four = df.experiment(lambda chance: chance.total(4))
    found = [four.sample(30, seed=seed).test(four.exact()) for seed in range(60)]
    assert 1 <= sum(result.p_value < 0.05 for result in found) <= 7
    assert 20 <= sum(result.p_value < 0.5 for result in found) <= 40
    assert "simulated" in repr(found[0])
    assert four.sample(60, seed=1).test(four.exact().map(lambda n: min(24, n + 3))).p_value < 0.01


def test_a_simulated_p_value_is_scipys():
    weights = np.array([40, 25, 15, 10, 5, 3, 1, 1])
    counts = np.array([18, 19, 7, 9, 2, 2, 2, 1])
    tables = stats.multinomial(60, weights / 100).rvs(20_000, random_state=1)
    ratios = stats.power_divergence(tables, 0.6 * weights, axis=1, lambda_=0).statistic
    seen = stats.power_divergence(counts, 0.6 * weights, lambda_=0).statistic
    found = df.Distribution(dict(enumerate(weights))).test(dict(enumerate(counts)))
    assert found.p_value == pytest.approx((ratios >= seen).mean(), rel=0.15)


@pytest.mark.parametrize("common", [2, 12])
def test_a_rare_outcome_that_keeps_coming_up_is_not_hidden_among_common_ones(common):
    chances = df.Distribution({**dict.fromkeys(range(common), 10_000 // common), "edge": 1})
    assert chances.test({**dict.fromkeys(range(common), 1000 // common), "edge": 10}).p_value < 1e-3


@pytest.mark.parametrize("alternative", ["two-sided", "less", "greater"])
def test_a_binomial_test_is_scipys(alternative):
    for hits, trials in ((0, 5), (5, 5), (3, 10), (8, 10), (270, 1000), (3_003_000, 10**7)):
        expected = pytest.approx(stats.binomtest(hits, trials, 0.3, alternative).pvalue, rel=1e-6)
        for hit, miss in (("hit", "miss"), (True, False), (1, 0)):
            counts = {miss: trials - hits, hit: hits}
            assert df.Distribution({hit: 3, miss: 7}).test(counts, alternative).p_value == expected
    sixes = DIE.test([6, 6, 6, 1, 2, 6], alternative=alternative, event=6)
    assert sixes.p_value == pytest.approx(stats.binomtest(4, 6, 1 / 6, alternative).pvalue)
    assert alternative in repr(sixes) and "“6”" in repr(sixes)


def test_a_one_tailed_test_of_numbers_is_of_their_total():
    heads = df.Distribution({0: 1, 1: 1}).repeated(20)
    assert heads.test([15], "greater").p_value == pytest.approx(stats.binom.sf(14, 20, 0.5))
    found = heads.test([7, 9, 8], "less")
    assert found.p_value == pytest.approx(stats.binom.cdf(24, 60, 0.5))
    assert "less: a total of 24 or less in 3 trials" in repr(found)
    many = heads.test({10: 950, 11: 50}, "greater")
    assert many.p_value == pytest.approx(stats.binom.sf(10_049, 20_000, 0.5), rel=0.15)
    with pytest.raises(df.BadOption, match="event="):
        df.Distribution({"a": 1, "b": 1, "c": 1}).test(["a"], "less")
    with pytest.raises(df.BadOption, match="'less' or 'greater'"):
        DIE.test([1], "more")


def test_a_series_is_read_by_what_it_can_be_and_not_by_its_name():
    heads = df.Distribution({0: 1, 1: 2, 2: 1})
    column = pd.Series([0, 1, 1, 2] * 10, name="count")
    for data in (column, column.value_counts(), column.groupby(column).size()):
        assert heads.test(data).p_value == 1
    assert df.Distribution(column.value_counts()) == heads
    for unclear in (pd.Series([1, 2, 1]), pd.Series([0, 1, 1, 7]).value_counts()):
        with pytest.raises(df.BadOption, match="tolist"):
            heads.test(unclear)
    with pytest.raises(df.BadOption, match="value_counts"):
        df.Distribution(pd.Series([10, 20, 20, 30]))


def test_quantiles_are_numpys():
    sample = ROLL.sample(40, seed=1)
    results = [result for result, count in sample.items() for _ in range(count)]
    for share in (0, 0.025, 0.25, 0.5, 0.975, 1):
        assert sample.quantile(share) == np.quantile(results, share, method="inverted_cdf")


def test_a_mean_claims_no_interval_that_its_data_cannot_support():
    assert "no interval" in repr(Sample({0: 50}).mean())
    rare = Sample({False: 999, True: 1})
    assert rare.mean().interval == rare.estimate(True).interval
    assert "only rough" in repr(Sample({0: 999, 1000: 1}).mean())


def test_a_tail_makes_a_mean_a_bound_and_can_make_a_quantile_unknown():
    tail = Fraction(1, 2**40)
    tosses = df.Distribution({n: Fraction(1, 2**n) for n in range(1, 41)}, tail=tail)
    assert 2 - 1e-9 < tosses.mean() < 2 and 2 - 1e-8 < tosses.variance() < 2
    assert repr(tosses.map(lambda n: 2**n).mean()).startswith("at least ≈40 (a bound")
    assert (-tosses).mean() > -2 and "at most" in repr((-tosses).mean())
    assert tosses.quantile(0.5) == 1
    with pytest.raises(df.BadOption, match="unknown"):
        tosses.given(range(2, 99, 2)).quantile(0.75)  # It is exactly on a step.
