"""Charts as SVG. Each needs no style sheet, follows the theme, and reads in greyscale.

An exact value is a solid bar or a line with a diamond. An estimate always has its interval.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, log10
from numbers import Real
from typing import Any, NamedTuple

from dogfight_nb.common.display import label
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.estimates import Estimate
from dogfight_nb.probability.outcomes import in_natural_order

from .markup import Markup, el, image, join, number, svg, text
from .odds import percent

WIDTH = 380  # fits a phone, or half a laptop's widget
MOST_BARS = 20

ACCENT = "var(--df-accent,#1559c4)"
EDGE = "var(--df-edge,#b9c8d8)"
GROUND = "var(--df-paper,#fff)"
WASH = "var(--df-wash,#eef4fa)"
WARM = "#d97706"
_LONGEST_FRACTION = 10**7
_ROOMY_BARS, _ROOMY_PITCH = 3, 72  # So few get the whole width, with their words above.


class Bar(NamedTuple):
    name: str
    exact: Fraction | None = None
    estimate: Estimate | None = None


def tenths(chance: Fraction | float) -> str:
    """'66.7%', but never 0% or 100% unless it is."""
    return percent(chance, places=1)


def exact_words(chance: Fraction) -> str:
    """'2/3 ≈ 66.7%'. A fraction too long to read is left out."""
    if chance.denominator > _LONGEST_FRACTION:
        return tenths(chance) if tenths(chance)[0] in "<>" else f"≈ {tenths(chance)}"
    if tenths(chance)[0] in "<>":
        return f"{chance} {tenths(chance)}"
    return f"{chance} {'≈' if 1000 % chance.denominator else '='} {tenths(chance)}"


def estimate_words(estimate: Estimate) -> str:
    """'66.2% (63.2–69.1%)'."""
    low, high = estimate.interval
    places = estimate.places
    return f"{percent(estimate.value, places)} ({low * 100:.{places}f}–{high:.{places}%})"


def clipped(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1] + "…"


def line(x1: float, y1: float, x2: float, y2: float, stroke: str = EDGE, **more: Any) -> Markup:
    ends = f"M{number(x1)} {number(y1)}L{number(x2)} {number(y2)}"
    return el("path", d=ends, style=f"stroke:{stroke}", **more)


def diamond(x: float, y: float) -> Markup:
    return el("path", d=f"M{number(x)} {number(y - 5)}l5 5-5 5-5-5Z", fill=WARM)


def whisker(low: float, high: float, y: float) -> Markup:
    shape = f"M{number(low)} {number(y - 4)}v8m0-4H{number(high)}m0-4v8"
    return el("path", d=shape, stroke="currentColor", stroke_width=1.5, fill="none")


def on_paper(chart: Markup, alt: str) -> Markup:
    """A chart as an <img> on white, for a stored notebook in either theme."""
    width = float(chart.partition('viewBox="0 0 ')[2].split()[0])
    ground = '><rect width="100%" height="100%" rx="6" fill="#fff"/>'
    return image(Markup(chart.replace(">", ground, 1)), alt, round(width * 1.15))


def bunches(outcomes: Sequence[Any], weights: Mapping[Any, Any]) -> dict[str, list[Any]]:
    """At most MOST_BARS named rows: ranges of numbers, or the likeliest and then the rest."""
    if len(outcomes) <= MOST_BARS:
        rows: dict[str, list[Any]] = {}
        for each in outcomes:
            rows.setdefault(label(each), []).append(each)
        return rows
    if all(isinstance(each, Real) for each in outcomes):
        rising, size = sorted(outcomes), ceil(len(outcomes) / MOST_BARS)
        ranges = (rising[start : start + size] for start in range(0, len(rising), size))
        return {f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]): run for run in ranges}
    likeliest = set(sorted(outcomes, key=lambda each: -weights.get(each, 0))[: MOST_BARS - 1])
    rest = [each for each in outcomes if each not in likeliest]
    return {label(each): [each] for each in outcomes if each in likeliest} | {"all others": rest}


def bars_of(
    exact: Distribution | None, counts: Mapping[Any, int] | None = None, also: Sequence[Any] = ()
) -> list[Bar]:
    """Rows for exact values, counts or both. `also` adds outcomes that may be missing."""
    ways, seen = exact.ways if exact else {}, counts or {}
    outcomes = list(dict.fromkeys([*also, *ways, *seen]))
    trials = sum(seen.values())
    return [
        Bar(
            name,
            Fraction(sum(ways.get(each, 0) for each in bunch), exact.total) if exact else None,
            Estimate(sum(seen.get(each, 0) for each in bunch), trials) if trials else None,
        )
        for name, bunch in bunches(in_natural_order(outcomes), ways or seen).items()
    ]


def bar_chart(bars: Sequence[Bar], title: str = "", top: float | None = None) -> Markup:
    """A row for each outcome, with its figures. `top` is the chance that fills a row."""
    estimated = any(bar.estimate for bar in bars)
    roomy = len(bars) <= _ROOMY_BARS and all(len(bar.name) <= 20 for bar in bars)
    both = estimated and any(bar.exact is not None for bar in bars)
    pitch = _ROOMY_PITCH if roomy else 44 if len(bars) <= 6 else 29 if both else 24
    left = min(140, 16 + 8 * max((len(bar.name) for bar in bars), default=0))
    figures = [_figures(bar) for bar in bars]
    right = 16 + 6.3 * max((len(words) for row in figures for words in row), default=0)
    span = WIDTH - left - max(right, 132 if estimated else 0)
    if top is None:
        top = min(1.0, 1.3 * max((float(bar.exact or 0) for bar in bars), default=0)) or 1.0
        if estimated:
            reach = max(bar.estimate.interval[1] for bar in bars if bar.estimate)
            top = max(top, ceil(5 * reach) / 5)
    rows = []
    for row, (bar, words) in enumerate(zip(bars, figures, strict=True)):
        y = 26 + 4 * roomy + pitch * (row + 0.5)
        if roomy:
            name = text(6, y - 11, bar.name, 15, text_anchor="start", font_weight=700)
            drawn, baseline = _bar(bar, 6, y + 13, WIDTH - 12, top, 28), y - 24 + 12 * (not both)
        else:
            name = text(left - 8, y + 4, clipped(bar.name, 17), 12.5, text_anchor="end")
            drawn = _bar(bar, left, y, span, top, min(26, pitch - 8))
            baseline = y + 4 - 6.5 * (len(words) - 1)
        beside = (
            text(
                WIDTH - 6,
                baseline + (15 if roomy else 13) * place,
                each,
                13 if roomy else 11.5,
                text_anchor="end",
                font_weight=400 if place else 650,
            )
            for place, each in enumerate(words)
        )
        rows.append(el("g", name, drawn, beside, data_key=bar.name))
    spoken = "; ".join(
        f"{bar.name}: {'estimated ' * bool(bar.estimate)}{', '.join(words)}"
        for bar, words in zip(bars, figures, strict=True)
    )
    return svg(
        WIDTH,
        30 + pitch * len(bars),
        _legend(estimated, both),
        rows,
        label=f"{title or ('Estimated' if estimated else 'Exact')}. {spoken}",
        class_="dfl-chart",
    )


def _figures(bar: Bar) -> list[str]:
    if bar.estimate:
        exact = [] if bar.exact is None else [f"exact {exact_words(bar.exact)}"]
        return [estimate_words(bar.estimate), *exact]
    return [] if bar.exact is None else [exact_words(bar.exact)]


def _bar(bar: Bar, left: float, y: float, span: float, top: float, thick: int) -> Markup:
    def x(chance: Fraction | float) -> float:
        return left + span * min(1.0, float(chance) / top)

    length = x(bar.estimate.value if bar.estimate else bar.exact or 0) - left
    box = {"x": left, "y": y - thick / 2, "height": thick, "rx": 3}
    return join(
        el("rect", width=float(span), style=f"fill:{WASH}", **box),
        el(
            "rect.dfl-bar",
            width=length,
            style=f"fill:{ACCENT};width:{number(length)}px",
            fill_opacity=0.5 if bar.estimate else None,
            **box,
        ),
        bar.estimate and whisker(*map(x, bar.estimate.interval), y=y),  # type: ignore[misc]
        bar.estimate
        and bar.exact is not None
        and join(
            line(x(bar.exact), y - thick / 2, x(bar.exact), y + thick / 2, WARM, stroke_width=2.5),
            diamond(x(bar.exact), y - thick / 2),
        ),
    )


def _legend(estimated: bool, both: bool) -> Markup:
    def words(x: float, each: str) -> Markup:
        return text(x, 16, each, 12, text_anchor="start")

    swatch = el("rect", x=6, y=6, width=18, height=12, rx=2, style=f"fill:{ACCENT}")
    if not estimated:
        return join(swatch, words(30, "exact"))
    return join(
        el("g", swatch, opacity=0.5),
        words(30, "estimated"),
        whisker(112, 132, 12),
        words(138, "95% interval"),
        both and join(diamond(240, 12), words(250, "exact")),
    )


def running_chart(
    points: Sequence[Estimate],
    exact: Fraction | None = None,
    guess: Fraction | None = None,
    height: int = 250,
) -> Markup:
    """A frequency as the trials mount up, in its 95% band. The trials are on a log scale."""
    left, right, top, bottom = 42, WIDTH - 22, 30, height - 36
    decades = max(1, log10(points[-1].trials)) if points else 1

    def at(trials: int, chance: Fraction | float) -> tuple[float, float]:
        return left + (right - left) * log10(trials) / decades, bottom - (bottom - top) * chance

    def through(places: Sequence[tuple[float, float]]) -> str:
        return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in places)

    def level(chance: Fraction, stroke: str, dashes: str | None) -> Markup:
        y = at(1, chance)[1]
        return line(left, y, right, y, stroke, stroke_width=2, stroke_dasharray=dashes)

    parts = []
    for quarter in range(5):
        y = at(1, quarter / 4)[1]
        parts += [
            line(left, y, right, y, stroke_opacity=0.6),
            text(left - 6, y + 4, f"{25 * quarter}%", 11, text_anchor="end", font_weight=400),
        ]
    parts += [
        text(at(10**power, 0)[0], bottom + 15, f"{10**power:,}", 11, font_weight=400)
        for power in range(int(decades) + 1)
    ]
    key = [
        el("rect", x=6, y=6, width=18, height=12, style=f"fill:{ACCENT}", opacity=0.25),
        line(6, 12, 24, 12, ACCENT, stroke_width=2),
        text(29, 16, "estimated, 95% band", 12, text_anchor="start"),
    ]
    if exact is not None:
        parts += [level(exact, WARM, None), diamond(right, at(1, exact)[1])]
        key += [diamond(186, 12), text(195, 16, "exact", 12, text_anchor="start")]
    if guess is not None:
        parts.append(level(guess, "currentColor", "2 4"))
        key += [
            line(250, 12, 268, 12, "currentColor", stroke_width=2, stroke_dasharray="2 4"),
            text(273, 16, "your prediction", 12, text_anchor="start"),
        ]
    if points:
        band = [at(each.trials, each.interval[1]) for each in points]
        band += [at(each.trials, each.interval[0]) for each in reversed(points)]
        trace = [at(each.trials, each.value) for each in points]
        ink = f"stroke:{ACCENT};fill:{ACCENT}"
        parts += [
            el("path", d=through(band) + "Z", style=ink, opacity=0.22),
            el("path", d=through(trace), style=f"stroke:{ACCENT}", fill="none", stroke_width=2),
            el("circle", cx=trace[-1][0], cy=trace[-1][1], r=3.5, style=ink),
        ]
    now = f"After {points[-1].trials:,} trials: {points[-1]!r}" if points else "No trials yet"
    axis = text((left + right) / 2, height - 4, "trials", 11, font_weight=400)
    return svg(WIDTH, height, key, parts, axis, label=now, class_="dfl-chart")


def dot_plot(
    values: Sequence[Fraction],
    pooled: Estimate | None = None,
    exact: Fraction | None = None,
    height: int = 220,
    hollow: bool = False,
) -> Markup:
    """One dot for each value from 0 to 1, with the pooled estimate under the axis."""
    left, right, top, bottom = 24, WIDTH - 24, 26, height - (62 if pooled else 24)

    def x(chance: Fraction | float) -> float:
        return left + (right - left) * float(chance)

    piles = Counter(Fraction(round(value * 20), 20) for value in values)
    pitch = min(16.0, (bottom - top) / max(piles.values(), default=1))
    paint = f"fill:{GROUND if hollow else ACCENT};stroke:{ACCENT if hollow else GROUND}"
    parts = [line(left, bottom, right, bottom, "currentColor")]
    for tenth in range(11):
        parts.append(line(x(tenth / 10), bottom, x(tenth / 10), bottom + 4, "currentColor"))
        if tenth % 2 == 0:
            parts.append(text(x(tenth / 10), bottom + 17, f"{10 * tenth}%", 11, font_weight=400))
    spoken = f"{len(values)} dots."
    if exact is not None:
        words = f"exact {exact_words(exact)}"
        spoken += f" {words}."
        parts += [
            line(x(exact), top - 4, x(exact), bottom + (34 if pooled else 0), WARM, stroke_width=2),
            diamond(x(exact), top - 4),
            text(min(max(x(exact), 90), WIDTH - 90), 13, words, 12.5),
        ]
    parts += [
        el(
            "circle.dfl-dot",
            cx=x(place),
            cy=bottom - 8 - pitch * stacked,
            r=7,
            style=paint,
            stroke_width=1.5,
            data_key=f"{place}-{stacked}",
        )
        for place, count in sorted(piles.items())
        for stacked in range(count)
    ]
    if pooled:
        low, high = pooled.interval
        spoken += f" Pooled: {pooled!r}."
        middle = min(max(x(pooled.value), 130), WIDTH - 130)
        parts += [
            whisker(x(low), x(high), bottom + 30),
            el(
                "rect", x=x(pooled.value) - 4, y=bottom + 26, width=8, height=8, fill="currentColor"
            ),
            text(middle, bottom + 53, f"pooled: estimated {estimate_words(pooled)}", 12.5),
        ]
    return svg(WIDTH, height, parts, label=spoken, class_="dfl-chart")
