"""How an estimate and its 95% interval change as trials are added, on a log scale."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import log10

from dogfight_nb.probability.estimates import Estimate, Mean
from dogfight_nb.probability.tails import tail_of

from .bins import round_up, short, ticks
from .charts import (
    ACCENT,
    WARM,
    WIDTH,
    chart,
    diamond,
    grid_line,
    key,
    line,
    polyline,
    small_text,
    swatch,
    tail_note,
)
from .markup import Attribute, Markup, el, join

_LEFT, _RIGHT, _TOP, _BOTTOM = 46, WIDTH - 22, 32, 236
_RARE = 0.05


def running_frequency(
    points: Sequence[Estimate], exact: Fraction | None = None, guess: Fraction | None = None
) -> Markup:
    """Chart a relative frequency. The axis zooms in on a rare event, once it can be seen."""
    reach = max(points[-1].interval[1], exact or 0) if points else 1
    top = round_up(3 * reach) if reach < _RARE else Fraction(1)
    guess = guess if guess is not None and guess <= top else None
    return _running(points, (0, top), lambda share: f"{float(100 * share):g}%", exact, guess)


def running_mean(points: Sequence[Mean], exact: Fraction | None, sd: float) -> Markup:
    """Chart a mean. The axis reaches two standard deviations each side of the expected value."""
    middle = float(points[-1] if exact is None else exact)
    reach = 2 * sd or 1
    scale = middle - reach, middle + reach
    return _running(points, scale, lambda mark: short(mark, round_up(reach / 4)), exact, None)


def _running(
    points: Sequence[Estimate | Mean],
    scale: tuple[Fraction | float, Fraction | float],
    written: Callable[[Fraction], str],
    exact: Fraction | None,
    guess: Fraction | None,
) -> Markup:
    low, high = map(float, scale)
    decades = max(1, log10(points[-1].trials)) if points else 1

    def x(trials: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * log10(trials) / decades

    def y(value: Fraction | float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * min(1, max(0, (float(value) - low) / (high - low)))

    parts = [grid_line(_LEFT, _RIGHT, y(mark), written(mark)) for mark in ticks(*scale, 7)]
    parts += [small_text(x(10**n), _BOTTOM + 15, f"{10**n:,}") for n in range(int(decades) + 1)]
    parts.append(small_text((_LEFT + _RIGHT) / 2, _BOTTOM + 31, "trials"))
    trace = line(0, 12, 18, 12, ACCENT, stroke_width=2)
    keys = [(join(swatch(pale=True), trace), "estimated, 95% band")]
    if exact is not None:
        level = y(exact)
        parts += [line(_LEFT, level, _RIGHT, level, WARM, stroke_width=2), diamond(_RIGHT, level)]
        keys.append((diamond(12, 12), "exact"))
    if guess is not None:
        dotted: dict[str, Attribute] = {
            "stroke": "currentColor",
            "stroke_width": 2,
            "stroke_dasharray": "2 4",
        }
        parts.append(line(_LEFT, y(guess), _RIGHT, y(guess), **dotted))
        keys.append((line(0, 12, 18, 12, **dotted), "your prediction"))
    if points:
        band = [(x(point.trials), y(point.interval[1])) for point in points]
        band += [(x(point.trials), y(point.interval[0])) for point in reversed(points)]
        last = points[-1]
        parts += [
            polyline(band, ACCENT, style=f"fill:{ACCENT}", opacity=0.22),
            polyline([(x(point.trials), y(point.value)) for point in points], ACCENT),
            el("circle", cx=x(last.trials), cy=y(last.value), r=3.5, style=f"fill:{ACCENT}"),
        ]
    now = f"After {points[-1].trials:,} trials: {points[-1]!r}" if points else "No trials yet"
    return chart(_BOTTOM + 36, key(keys), parts, label=now, notes=[tail_note(tail_of(exact))])
