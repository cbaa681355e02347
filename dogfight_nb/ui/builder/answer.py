"""The answer beside the sentence: the event's chance, over a chart in which the event is lit."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from dogfight_nb.builder import wording
from dogfight_nb.builder.answer import Answer
from dogfight_nb.builder.model import Model
from dogfight_nb.builder.vocabulary import Shape
from dogfight_nb.drawing.charts import estimate_words, exact_words, named_groups, tail_note, tenths
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.outcomes import in_natural_order
from dogfight_nb.probability.sample import Sample
from dogfight_nb.probability.tails import tail_of

_MOST_ROWS, _MOST_COLUMNS, _MOST_LABELS = 9, 48, 13
_LONGEST_FRACTION = 10**9


class _Bar(NamedTuple):
    name: str
    chance: Fraction
    in_event: Fraction  # the part of `chance` that belongs to the event


def spoken(answer: Answer) -> str:
    """Return the event's chance in words."""
    if isinstance(answer.distribution, Sample):
        return f"Estimated: {estimate_words(answer.distribution.estimate(answer.event))}."
    return f"The chance is {exact_words(answer.distribution.probability(answer.event))}."


def answer_panel(model: Model, answer: Answer) -> Markup:
    """Draw the question, its answer and the chart."""
    is_number = model.shape(model.ask) is Shape.NUMBER
    bars = _bars(answer, is_number)
    chart = _columns(bars) if is_number and len(bars) > 1 else _rows(bars)
    return join(
        el("h3", wording.question_words(model)),
        _headline(answer),
        chart,
        el("p.df-muted.dfb-foot", _footnote(model, answer, is_number)),
    )


def _headline(answer: Answer) -> Markup:
    found = answer.distribution
    if isinstance(found, Sample):
        estimate = found.estimate(answer.event)
        figure, kind = el("b", f"about {tenths(estimate.value)}"), "estimated"
    else:
        chance = found.probability(answer.event)
        figure, kind = _exact_figure(chance), "calculated" if tail_of(chance) else "exact"
    shown = el("span", figure, el("small", kind), aria_hidden="true")
    return el("p.dfb-chance", shown, el("span.df-unseen", spoken(answer)))


def _exact_figure(chance: Fraction) -> Markup:
    if tail_of(chance) or chance.denominator > _LONGEST_FRACTION:
        return el("b", exact_words(Fraction(chance)).rpartition(" ")[2])
    if chance.denominator == 1:
        return join(el("b", chance), el("span", "certain" if chance else "impossible"))
    parts = el("span", chance.numerator), el("span", chance.denominator)
    fraction = el("b.dfb-fraction", parts, style=f"--dfb-digits:{len(str(chance.denominator))}")
    return join(fraction, el("span", exact_words(chance).removeprefix(f"{chance} ")))


def _footnote(model: Model, answer: Answer, is_number: bool) -> str:
    found = answer.distribution
    if isinstance(found, Sample):
        return (
            f"There are too many cases to work out. From {found.trials:,} trials, with a 95% "
            f"interval: {estimate_words(found.estimate(answer.event))}."
        )
    notes = [tail_note(found.tail)]
    if is_number:
        recorded = wording.recorded_words(model, model.ask)
        notes.insert(0, f"The bars show {recorded}. {_centre_and_spread(found)}")
    return " ".join(notes)


def _centre_and_spread(distribution: Distribution) -> str:
    mean, sd = float(distribution.mean()), distribution.sd()
    return f"Its mean is {mean:.4g}, and its standard deviation is {sd:.3g}."


def _bars(answer: Answer, is_number: bool) -> list[_Bar]:
    weights = answer.weights
    outcomes, total = in_natural_order(list(weights)), sum(weights.values())
    if is_number or len(outcomes) <= _MOST_ROWS:
        groups = named_groups(outcomes, weights, _MOST_COLUMNS)
    else:
        groups = [
            ("it happens", [outcome for outcome in outcomes if answer.event(outcome)]),
            ("it does not", [outcome for outcome in outcomes if not answer.event(outcome)]),
        ]
    return [
        _Bar(
            name,
            Fraction(sum(weights[outcome] for outcome in members), total),
            Fraction(sum(weights[outcome] for outcome in members if answer.event(outcome)), total),
        )
        for name, members in groups
    ]


def _sizes(bar: _Bar, bars: Sequence[_Bar]) -> str:
    longest = max(other.chance for other in bars)
    lit = bar.in_event / bar.chance if bar.chance else 0
    return f"--dfb-size:{float(bar.chance / longest):.1%};--dfb-lit:{float(lit):.1%}"


def _chart(look: str, bars: Sequence[_Bar], drawn: object) -> Markup:
    figures = "; ".join(
        f"{bar.name}: {tenths(bar.chance)}{', in the event' if bar.in_event else ''}"
        for bar in bars
    )
    return el("div", drawn, class_=look, role="img", aria_label=figures, data_key=look)


def _rows(bars: Sequence[_Bar]) -> Markup:
    rows = (
        el(
            "div",
            el("span", bar.name),
            el("span", el("i", style=_sizes(bar, bars))),
            el("span", tenths(bar.chance)),
            class_="dfb-in" if bar.in_event else None,
        )
        for bar in bars
    )
    return _chart("dfb-rows", bars, rows)


def _columns(bars: Sequence[_Bar]) -> Markup:
    widest = max(len(bar.name) for bar in bars)
    every = ceil(len(bars) / min(_MOST_LABELS, 44 // (widest + 1)))
    columns = (
        el(
            "div",
            el(
                "span",
                el("i", style=_sizes(bar, bars), data_figure=_figure_above(bar, bars)),
            ),
            el("span", place % every == 0 and bar.name),
            title=f"{bar.name}: {exact_words(bar.chance).rpartition(' ')[2]}",
        )
        for place, bar in enumerate(bars)
    )
    return _chart("dfb-columns", bars, columns)


def _figure_above(bar: _Bar, bars: Sequence[_Bar]) -> str | None:
    """Every column gets its figure where there is room, and otherwise only the tallest."""
    is_tallest = bar is max(bars, key=lambda other: other.chance)
    return tenths(bar.chance) if len(bars) <= 8 or is_tallest else None
