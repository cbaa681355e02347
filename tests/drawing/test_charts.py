"""Charts tell the truth: even bins, short labels, an axis, and any tail."""

import re
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dogfight_nb as df
from dogfight_nb.drawing.bins import Bins
from dogfight_nb.drawing.charts import bar_chart, bars_of, exact_words
from dogfight_nb.drawing.displays import ways_table
from dogfight_nb.drawing.distribution_chart import distribution_chart
from dogfight_nb.drawing.dot_plot import dot_plot
from dogfight_nb.drawing.running_chart import running_frequency, running_mean
from dogfight_nb.probability.estimates import Estimate

ROLL = df.experiment("aces.roll").exact()


def words_in(chart):
    return re.findall(r">([^<]+)</text>", chart)


def test_a_symmetric_law_is_drawn_symmetric_with_short_labels():
    for law in (ROLL.repeated(30).map(lambda total: total / 30), ROLL.repeated(7) * 3 - 500):
        bars = bars_of(law)
        chances = [bar.exact for bar in bars]
        assert chances == chances[::-1] and sum(chances) == 1
        assert max(len(bar.name) for bar in bars) <= 13
    assert [bar.name for bar in bars_of(ROLL / 3)][:3] == ["0.6667", "1.0", "1.333"]
    assert len({bar.name for bar in bars_of(ROLL / 3e6 + 1)}) == len(ROLL)


@pytest.mark.slow
@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.dictionaries(st.integers(-3000, 3000), st.integers(1, 10**5), min_size=1, max_size=60),
    st.sampled_from([1, 7, F(1, 30), 0.1, 10**9, 2**0.5]),
    st.sampled_from([18, 130]),
)
def test_bins_lose_nothing_and_are_equally_roomy(weights, scale, most):
    law = df.Distribution(weights) * scale
    bins = Bins.of(law.ways, most)
    totals = bins.totals(law.ways)
    assert sum(totals.values()) == law.total and bins.count <= most + 2
    assert totals[-1] + totals[bins.count] <= law.total / 1000
    assert not bins.step or bins.width % bins.step == 0
    assert len({bins.name(place) for place in totals}) == len(totals)
    assert "nan" not in distribution_chart(law, normal=True) + bar_chart(bars_of(law))


def test_numbers_that_no_axis_can_hold_get_rows():
    for outcomes in (
        [10**400 * n for n in range(30)],
        [*range(30), float("inf")],
        [*range(30), "x"],
    ):
        assert "all others" in distribution_chart(
            df.Distribution(dict.fromkeys(outcomes, 1)), normal=True
        )


def test_a_histogram_says_what_it_joined_and_left_out():
    said = " ".join(words_in(distribution_chart(ROLL.repeated(100), normal=True)))
    assert "Exact mean 700, standard deviation 24.2." in said
    assert "Each bar is 3 wide. Beyond the axis: 0.1%." in said and "normal" in said


def test_a_bar_fills_its_share_of_an_axis_that_is_shown():
    chart = bar_chart(bars_of(df.Distribution({"hit": 1, "miss": 1})), top=0.8)
    track, bar = map(float, re.findall(r'<rect[^>]* width="([\d.]+)"', chart)[1:3])
    assert bar == track / 2 and words_in(chart)[-2:] == ["0%", "100%"]


def test_a_name_made_of_wide_symbols_starts_inside_the_chart():
    orders = {"○" * place + "●" + "○" * (9 - place): 1 for place in range(10)}
    chart = bar_chart(bars_of(df.Distribution(orders)))
    end = float(re.search(r'<text[^>]* x="([\d.]+)"[^>]*>●', chart)[1])
    assert end >= 10 * 11  # Each circle is 11 wide in DejaVu Sans.


def test_a_rare_chance_can_be_seen():
    assert exact_words(F(1, 7776)) == "1/7776 ≈ 0.013%"
    assert "0.1%" in words_in(running_frequency([Estimate(13, 100_000)], F(1, 7776)))


def test_every_chart_and_table_says_a_tail():
    wait = df.Distribution({n: F(1, 2**n) for n in range(1, 41)}, tail=F(1, 2**40))
    for shown in (
        distribution_chart(wait),
        distribution_chart(wait.map(lambda n: n > 1)),
        ways_table(wait),
        exact_words(wait[1]),
        dot_plot([], exact=wait[1]),
        running_frequency([], wait[1]),
        running_mean([], wait.mean(), wait.sd()),
    ):
        words = re.sub("<[^>]+>", "", shown)
        assert len(re.findall("under 1 in a trillion|tail with chance 9.1e-13", words)) == 1
