"""A class's means and totals, the sliders under Change, and the shaded tail."""

import random
import re
from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb.classroom import pool
from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.p_value import Conclusion, TailTest
from dogfight_nb.classroom.result_codes import Result
from dogfight_nb.classroom.statistic import Statistic
from dogfight_nb.classroom.totals import chances_of_totals
from dogfight_nb.classroom.work import new_work
from dogfight_nb.classroom.work_file import read_work, write_work
from dogfight_nb.drawing.dot_plot import dot_plot
from tests.classroom.classes import clicks, lab, mistyped, pupil, shown_code, words

DIE = df.Distribution(dict.fromkeys(range(1, 7), 1))


def biased(chance, n=10, p=0.25):
    return sum(chance.choose((1, 0), weights=(p, 1 - p)) for _ in range(n))


def class_on_two_dice(statistic, trials="4"):
    teacher = lab("two dice", start="class")
    teacher.ui("start", trials=trials, statistic=statistic)
    clicks(teacher, "step:pool")
    clicks(teacher, "step:class")
    code = shown_code(teacher, "class")
    clicks(teacher, "step:pool")
    return teacher, code


@pytest.mark.parametrize(("statistic", "exact"), [("mean", 7), ("total", 28)])
def test_each_pupils_number_lands_on_the_dot_plot_by_code(statistic, exact):
    teacher, code = class_on_two_dice(statistic)
    child = lab()
    child.ui("enter", code=code, seat="1")
    assert f"What is the {statistic}" in child.text and "guess:5" not in child.having("data-ui")
    child.ui("lock", guess="6.5")
    clicks(child, "step:play", "source:real")
    child.ui("supply", result="6 6 6 5 1 1 2 3")
    own = {"mean": "7.5", "total": "30"}[statistic]
    assert f"The {statistic} of 4 trials: {own}" in child.text
    others = [pupil(Class.read(code), seat).result_code(False) for seat in range(2, 12)]
    teacher.ui("add", codes="\n".join([f"me: {shown_code(child, 'result').lower()}", *others]))
    assert teacher.html.count("dfl-dot") == 11 and f"exact mean {exact}" in teacher.text
    assert f"A dot plot. 1 at {own}." in teacher.html
    clicks(teacher, "view:predictions", "table")
    assert "1 at 6.5" in teacher.html
    assert f'1,"real",4,{float(own)},6.5,' in teacher.orders[-1][1].decode()


def test_a_total_that_the_seat_did_not_get_is_flagged():
    teacher, code = class_on_two_dice("total")
    honest = pupil(Class.read(code), 3).result(False)
    as_a_count = honest._replace(total=1, is_of_numbers=False)
    sent = [honest._replace(total=honest.total + 1).code, mistyped(honest.code), as_a_count.code]
    teacher.ui("add", codes="\n".join(sent))
    flagged = teacher.widget._session.top.work.pool.flagged
    assert list(flagged) == [pool.WRONG_DICE, pool.TYPO, pool.OTHER_RULES]


def test_a_result_code_holds_fractions_and_negative_numbers_exactly():
    luck = random.Random(1)
    for _ in range(200):
        total = Fraction(luck.randint(-30_000, 30_000), luck.choice((1, 3, 25, 1000)))
        prediction = luck.choice((None, Fraction(luck.randint(-8000, 8000), luck.choice((7, 100)))))
        result = Result(3, 77, luck.randint(1, 120), True, 100, total, prediction, True)
        assert Result.read(result.code) == result


def test_a_numeric_prediction_is_kept_and_never_shown_as_a_chance():
    page = lab("two dice", statistic="mean")
    page.ui("lock", guess="9^9")
    assert "too large" in page.text
    page.ui("lock", guess="8")
    clicks(page, "step:simulate", "run:10", "step:explain")
    assert "800" not in page.text
    again = read_work(write_work(page.widget._session.top.work))
    assert (again.statistic, again.prediction) == ("mean", 8)


def test_only_numbers_have_a_mean():
    with pytest.raises(df.BadOption, match="all numbers"):
        df.Lab("aces.duel", statistic="mean")
    with pytest.raises(df.BadOption, match="no statistic"):
        df.Lab("two dice", statistic="median")


def test_a_dot_at_the_exact_chance_is_on_its_line():
    plot = dot_plot([Fraction(2, 3)], exact=Fraction(2, 3))
    dot = re.search(r'cx="([\d.]+)"', plot)[1]
    assert f'd="M{dot} 22L{dot} ' in plot and "1 at 66.7%" in plot


def test_sliders_move_whole_and_decimal_parameters():
    page = lab(biased, event=range(6, 100), start="change")
    assert page.having("data-input") == ["slide:n", "slide:p"]
    assert 'aria-label="n"' in page.html and 'min="0" max="1" step="0.01"' in page.html
    page.ui("slide:p", **{"p slider": "0.5", "n slider": "99"})
    assert "mean 2.5, standard deviation ≈ 1.369" in words(page)
    assert "mean 5, standard deviation ≈ 1.581" in words(page) and "193/512" in page.text
    page.ui("slide:n", **{"n slider": "16"})
    assert "After, exact: mean 8, standard deviation 2." in page.html
    page.ui("change:n", n="many", p="0.5")
    assert page.notice.startswith("n cannot be 'many'.") and "mean 8," in page.text


def test_a_classs_total_agrees_with_the_sum_worked_out_in_fractions():
    scores = {Fraction(-1, 2): 0.25, Fraction(1): 0.5, Fraction(7): 0.25}
    exact = df.Distribution({score: Fraction(chance) for score, chance in scores.items()})
    for trials in (1, 2, 7, 40):
        quick, slow = chances_of_totals(scores, trials), exact.repeated(trials)
        assert quick.keys() <= slow.keys()
        assert all(abs(quick.get(total, 0) - chance) < 1e-11 for total, chance in slow.items())
    assert (
        chances_of_totals({Fraction(0): 0.5, Fraction(1): 0.25, Fraction(10**9): 0.25}, 2) is None
    )


@pytest.mark.parametrize(("is_upper", "alternative"), [(True, "greater"), (False, "less")])
def test_the_shaded_tail_is_the_p_value_of_the_librarys_own_test(is_upper, alternative):
    event = new_work(df.experiment(lambda chance: chance.roll(6)), event=6).event
    rolls = {1: 40, 2: 45, 3: 50, 4: 50, 5: 52, 6: 63}
    total = Fraction(sum(face * count for face, count in rolls.items()))
    of_mean = TailTest(DIE, event, Statistic.MEAN, total, 300)
    assert of_mean.p_value(is_upper) == pytest.approx(DIE.test(rolls, alternative).p_value)
    of_count = TailTest(DIE, event, Statistic.PROPORTION, Fraction(2100), 12_000)
    expected = DIE.test({6: 2100, 1: 9900}, alternative, event=6).p_value
    assert of_count.p_value(is_upper) == pytest.approx(expected)


def test_a_one_tailed_binomial_test_is_shaded_and_put_in_words():
    page = lab(biased, event=range(6, 11), start="p-value")
    assert "p = 0.0197" in page.text and "a result of 6 or more is 2%" in page.text
    assert "that is significant" in page.text and "this result: 6" in page.text
    page.ui("outcome", result="4")
    assert "p = 0.224" in page.text and "not significant" in page.text
    clicks(page, "tail:lower")
    assert "p = 0.922" in page.text and "4 or less" in page.text
    page.ui("count", hits="11", trials="10")
    assert "from 0 to 10" in page.notice
    clicks(page, "tail:upper")
    page.ui("count", hits="10", trials="10")
    assert "less than 1 in a million" in page.text


def test_the_classs_own_result_is_marked_on_the_tail():
    teacher, code = class_on_two_dice("mean", trials="1")
    loaded = [pupil(Class.read(code), seat, "66").result_code(True) for seat in (1, 2)]
    teacher.ui("add", codes=" ".join(loaded))
    clicks(teacher, "step:p-value")
    assert "the class: 12" in teacher.text and "p = 0.000772" in teacher.text
    assert "a mean of 12 or more in 2 trials is about 1 in 1,300" in words(teacher)


@pytest.mark.parametrize(
    ("tail", "level", "p_value", "region"),
    [
        # From tables of B(20, 1/4): P(X ≤ 0, 1, 2) = 0.0032, 0.0243, 0.0913,
        # and P(X ≥ 9, 10, 11) = 0.0409, 0.0139, 0.0039.
        ("upper", 5, 0.0409, "9 or more"),
        ("upper", 1, 0.0409, "11 or more"),
        ("lower", 10, 0.9861, "2 or less"),
        ("both", 5, 0.0819, "1 or less, and 10 or more"),
        ("both", 10, 0.0819, "1 or less, and 9 or more"),
    ],
)
def test_the_critical_region_is_that_of_the_tables(tail, level, p_value, region):
    page = lab(biased, n=20, start="p-value")
    page.ui("outcome", result="9")
    clicks(page, f"tail:{tail}", f"level:{level}")
    assert f"p = {p_value:.3g}" in page.text and f"The critical region is {region}." in words(page)
    assert ("that is significant" in page.text) == (p_value <= level / 100)


@pytest.mark.parametrize("tail", ["lower", "upper", "both"])
def test_a_result_is_significant_just_when_it_is_in_the_critical_region(tail):
    work = new_work(df.experiment(lambda chance: chance.roll(40)))  # Each level is met exactly.
    significant = []
    for face in range(1, 41):
        test = TailTest(work.analysis.exact, work.event, Statistic.TOTAL, Fraction(face), 1)
        conclusion = Conclusion(test, tail, 5)
        region = conclusion.critical_region
        is_in = any(face >= start if is_upper else face <= start for start, is_upper in region)
        assert is_in == ("is significant" in conclusion.verdict)
        significant += [face] * is_in
    assert significant == {"lower": [1, 2], "upper": [39, 40], "both": [1, 40]}[tail]
    assert "No result is rare enough" in Conclusion(test, tail, 1).critical_words


def test_change_shows_just_the_event_when_the_outcomes_are_too_many_to_read():
    page = lab("two sweets", start="change")
    assert "it happens" not in page.text
    page.ui("change:number_of_sweets", number_of_sweets="4")
    assert "it happens: 46.7%, then 7.6%" in page.html
