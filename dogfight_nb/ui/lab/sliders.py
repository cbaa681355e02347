"""A slider for a whole or decimal parameter, beside a box that takes any other value."""

from fractions import Fraction
from typing import NamedTuple

from dogfight_nb.common.options import Number, RealNumber
from dogfight_nb.drawing.bins import round_up
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.markup import Markup, el

_WHOLE_STEPS = 30  # at least, where a parameter has that many values
_REACH = 3  # times the value from which the slider starts


class SliderRange(NamedTuple):
    """The values that a slider runs through."""

    low: float
    high: float
    step: float


def slider_range(kind: Number | RealNumber, start: float | Fraction) -> SliderRange:
    """Choose values near `start`. A parameter may allow millions, which no hand could pick from."""
    size = abs(float(start))
    if isinstance(kind, Number):
        if kind.high - kind.low <= _WHOLE_STEPS:
            return SliderRange(kind.low, kind.high, 1)
        reach = max(_WHOLE_STEPS, _REACH * int(size))
        low = 1 if start > 0 and kind.low < 0 else 0 if start >= 0 else -reach
        return SliderRange(max(kind.low, low), min(kind.high, reach), 1)
    far = 1.0 if size < 1 or kind.high <= 1 else float(round_up(_REACH * size))
    step = max(kind.step, float(round_up(far / 200))) if far > 1 else kind.step
    return SliderRange(max(kind.low, 0 if start >= 0 else -far), min(kind.high, far), step)


def slider_name(name: str) -> str:
    """Return the name of a parameter's slider in a form. Its box has the parameter's own name."""
    return f"{name} slider"


def slider(
    name: str,
    kind: Number | RealNumber,
    start: float | Fraction,
    value: float | Fraction,
    on_slide: Command,
    on_type: str,
) -> Markup:
    """Draw the two controls for one parameter, which began at `start` and is now at `value`."""
    low, high, step = slider_range(kind, start)
    track = el(
        "input",
        type="range",
        name=slider_name(name),
        min=f"{min(low, float(value)):.10g}",
        max=f"{max(high, float(value)):.10g}",
        step=f"{step:.10g}",
        value=f"{float(value):.10g}",
        data_input=on_slide.given(name),
        aria_label=kind.label,
        data_focus=True,
    )
    box = el(
        "input",
        type="text",
        name=name,
        value=kind.to_text(value),
        autocomplete="off",
        data_change=on_type,
        data_select=True,
        aria_label=f"{kind.label}, typed",
    )
    return el("div.df-field.dfl-slider", el("span", kind.label), track, box)
