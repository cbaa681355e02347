"""What a class predicted and what it got: one dot for each pupil."""

from collections.abc import Sequence
from fractions import Fraction

from dogfight_nb.classroom.paper import spread_note
from dogfight_nb.classroom.pool import Pool
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.charts import dot_plot
from dogfight_nb.drawing.markup import Markup, el, join

from .step import SOURCES, LabStep


def results_chart(step: LabStep, pool: Pool) -> Markup:
    work = step.work
    lanes = [real for real in (False, True) if pool.lane(real)]
    if not lanes:
        return join(el("h3", "Each pupil will be one dot."), dot_plot([]))
    plots = (
        el(
            "div",
            el(
                "h3",
                f"{SOURCES['real' if real else 'screen']}: ",
                f"{counted(len(pool.lane(real)), 'pupil')}, ",
                "{:,} of {:,} ".format(*pool.estimate(real)) + f"{work.lesson.noun}s",
            ),
            step.figure(
                dot_plot(
                    [Fraction(each.hits, each.trials) for each in pool.lane(real)],
                    pool.estimate(real),
                    work.chance,
                    height=256 if len(lanes) == 1 else 150,
                    hollow=real,
                ),
                "real-dice" if real else "pool",
            ),
            data_key=f"lane-{real}",
            class_=len(lanes) > 1 and "dfl-half",
        )
        for real in lanes
    )
    note = len(lanes) == 1 and spread_note(work, len(pool.results), pool.group.trials)
    return join(plots, el("p.df-muted", note))


def predictions_chart(step: LabStep, guesses: Sequence[Fraction]) -> Markup:
    chart = dot_plot(guesses, exact=step.work.chance if guesses else None, height=256)
    heading = f"What {counted(len(guesses), 'pupil')} predicted"
    return join(
        el("h3", heading if guesses else "Each prediction will be one dot."),
        step.figure(chart, "predictions"),
    )
