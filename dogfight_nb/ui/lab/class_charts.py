"""What a class predicted and what it got: one dot for each pupil."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from statistics import fmean, stdev

from dogfight_nb.classroom.paper import spread_note
from dogfight_nb.classroom.pool import Pool
from dogfight_nb.classroom.statistic import Statistic
from dogfight_nb.classroom.totals import chances_of_totals
from dogfight_nb.classroom.work import Work
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.dot_plot import dot_plot, number_dot_plot
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.numbers import number_words

from .step import SOURCES, LabStep

_FULL_HEIGHT = 256
_HALF_HEIGHT = 150


@lru_cache(maxsize=4)
def _chances_of_values(
    scores: tuple[tuple[Fraction, float], ...], statistic: Statistic, trials: int
) -> dict[Fraction, float]:
    """The projector redraws at every pupil's click, so this is remembered."""
    totals = chances_of_totals(dict(scores), trials) or {}
    return {statistic.from_total(total, trials): chance for total, chance in totals.items()}


def _sampling_distribution(work: Work) -> dict[Fraction, float]:
    """Return the chance of each value of one pupil's statistic, if that may be shown."""
    if not (exact := work.shown_analysis.exact):
        return {}
    scores = work.statistic.chances_of_scores(exact, work.event)
    return _chances_of_values(tuple(scores.items()), work.statistic, work.trials_each)


def _summary(values: Sequence[Fraction]) -> str:
    if len(values) < 2:
        return ""
    mean, sd = number_words(fmean(values)), number_words(stdev(map(float, values)), 3)
    return f"These dots have mean {mean} and standard deviation {sd}."


def _lane(step: LabStep, pool: Pool, real: bool, height: int) -> Markup:
    """Draw the results with one kind of dice, under a heading."""
    work, statistic = step.work, step.work.statistic
    results = pool.lane(real)
    # A total of fewer trials would look like bad luck, so it waits until it is finished.
    plotted = [
        r for r in results if statistic is not Statistic.TOTAL or r.trials == work.trials_each
    ]
    values = [statistic.from_total(result.total, result.trials) for result in plotted]
    total, trials = pool.total(real)
    if statistic.is_of_numbers:
        expected = _sampling_distribution(work)
        chart = number_dot_plot(values, work.exact_answer, expected, height - 30, hollow=real)
        tally = counted(trials, work.lesson.noun)
        note = _summary(values)
        if unfinished := len(results) - len(plotted):
            note += f" Not finished, so not plotted: {unfinished}."
    else:
        chart = dot_plot(values, pool.estimate(real), work.chance, height, hollow=real)
        tally = f"{int(total):,} of {trials:,} {work.lesson.noun}s"
        note = spread_note(work, len(results), work.trials_each) if height == _FULL_HEIGHT else ""
    source = SOURCES["real" if real else "screen"]
    return el(
        "div.dfl-lane",
        el("h3", f"{source}: {counted(len(results), 'pupil')}, {tally}"),
        step.figure(chart, "real-dice" if real else "pool"),
        note and el("p.df-muted", note),
        data_key=f"lane-{real}",
    )


def _empty(work: Work) -> Markup:
    return number_dot_plot([]) if work.statistic.is_of_numbers else dot_plot([])


def results_chart(step: LabStep, pool: Pool) -> Markup:
    """Draw each pupil's statistic. Real dice and screen dice get a plot each."""
    lanes = [real for real in (False, True) if pool.lane(real)]
    if not lanes:
        return el("div.dfl-lane", el("h3", "Each pupil will be one dot."), _empty(step.work))
    height = _FULL_HEIGHT if len(lanes) == 1 else _HALF_HEIGHT
    return join(_lane(step, pool, real, height) for real in lanes)


def predictions_chart(step: LabStep, predictions: Sequence[Fraction]) -> Markup:
    """Draw each pupil's prediction, with the exact answer if that may be shown."""
    work = step.work
    if not predictions:
        return el("div.dfl-lane", el("h3", "Each prediction will be one dot."), _empty(work))
    plot = number_dot_plot if work.statistic.is_of_numbers else dot_plot
    return el(
        "div.dfl-lane",
        el("h3", f"What {counted(len(predictions), 'pupil')} predicted"),
        step.figure(plot(predictions, exact=work.exact_answer, height=_FULL_HEIGHT), "predictions"),
    )
