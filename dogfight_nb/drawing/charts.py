"""Charts as SVG. Each needs no style sheet, follows the theme, and reads in greyscale.

An exact value is a solid bar or a line with a diamond. An estimate always has its interval.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from html import unescape
from math import ceil
from typing import NamedTuple

from dogfight_nb.common.display import label
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.estimates import Estimate
from dogfight_nb.probability.outcomes import Outcome, in_natural_order
from dogfight_nb.probability.tails import tail_of, tail_words

from .bins import Bins, are_numbers, round_up
from .markup import Attribute, Markup, coordinate, el, image, join, moved, standalone, svg, text
from .odds import percent

WIDTH = 380  # fits a phone, or half a laptop's widget
MOST_BARS = 20

ACCENT = "var(--df-accent,#1559c4)"
EDGE = "var(--df-edge,#b9c8d8)"
GROUND = "var(--df-paper,#fff)"
WASH = "var(--df-wash,#eef4fa)"
PALE = "var(--dfp-pale,#8fb3e6)"
WARM = "#d97706"
_LONGEST_FRACTION = 10**7
_ROOMY_BARS = 3  # So few get the whole width, with their words above.
_ROOMY_PITCH = 58
_THEME_COLOUR = re.compile(r"var\(--[\w-]+,(#\w+)\)")
# An image cannot read the page's colours, but it is told whether the page is dark.
_DARK_THEME = (
    "<style>@media screen and (prefers-color-scheme:dark){svg{color:#eef4fb;--df-paper:#161e2b;"
    "--df-wash:#222d3f;--df-edge:#43536b;--df-accent:#8dbbff;--dfp-pale:#5f82b8}}</style>"
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


class Bar(NamedTuple):
    """One row of a bar chart."""

    name: str
    exact: Fraction | None = None
    estimate: Estimate | None = None
    tail: Fraction = Fraction(0)  # of the distribution that `exact` comes from


def tenths(chance: Fraction | float) -> str:
    """Write a percentage such as "66.7%", which is 0% or 100% only if it is exactly so."""
    return percent(chance, places=1)


def exact_words(chance: Fraction) -> str:
    """Write a chance such as "2/3 ≈ 66.7%". A fraction that is too long to read is left out."""
    if tail := tail_of(chance):
        return f"{exact_words(Fraction(chance))} ({tail_words(tail)})"
    share = tenths(chance)
    if share[0] == "<":
        rounded = Decimal(f"{float(100 * chance):.2g}")
        share = f"{rounded:f}%" if chance > 1e-10 else f"{float(chance):.1e}"
    if chance.denominator > _LONGEST_FRACTION:
        return share if share[0] == ">" else f"≈ {share}"
    if share[0] == ">":
        return f"{chance} {share}"
    is_rounded = 1000 % chance.denominator != 0
    return f"{chance} {'≈' if is_rounded else '='} {share}"


def tail_note(tail: Fraction) -> str:
    """Say that the rarest outcomes of an endless experiment are missing, if they are."""
    if not tail:
        return ""
    for name, size in (("trillion", 10**12), ("billion", 10**9), ("million", 10**6)):
        if tail * size < 1:
            return f"Not shown: rare results, under 1 in a {name} in all."
    return f"Not shown: rare results, {float(tail):.2g} of the chance in all."


def estimate_words(estimate: Estimate) -> str:
    """Write an estimate with its interval, such as "66.2% (63.2–69.1%)"."""
    low, high = estimate.interval
    places = estimate.places
    return f"{percent(estimate.value, places)} ({low * 100:.{places}f}–{high:.{places}%})"


def clipped(words: str, most: int) -> str:
    """Cut text to at most `most` characters."""
    return words if len(words) <= most else words[: most - 1] + "…"


def line(
    x1: float, y1: float, x2: float, y2: float, stroke: str = EDGE, **more: Attribute
) -> Markup:
    ends = f"M{coordinate(x1)} {coordinate(y1)}L{coordinate(x2)} {coordinate(y2)}"
    return el("path", d=ends, style=f"stroke:{stroke}", **more)


def diamond(x: float, y: float) -> Markup:
    """Draw the mark for an exact value."""
    return el("path", d=f"M{coordinate(x)} {coordinate(y - 5)}l5 5-5 5-5-5Z", fill=WARM)


def whisker(low: float, high: float, y: float) -> Markup:
    """Draw an interval."""
    shape = f"M{coordinate(low)} {coordinate(y - 4)}v8m0-4H{coordinate(high)}m0-4v8"
    return el("path", d=shape, stroke="currentColor", stroke_width=1.5, fill="none")


def polyline(points: Iterable[tuple[float, float]], stroke: str, **more: Attribute) -> Markup:
    shape = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
    return el("path", d=shape, **{"style": f"stroke:{stroke};fill:none", "stroke_width": 2} | more)


def small_text(x: float, y: float, words: str, anchor: str = "middle") -> Markup:
    return text(x, y, words, 11, text_anchor=anchor, font_weight=400)


def grid_line(left: float, right: float, y: float, words: str) -> Markup:
    across = line(left, y, right, y, stroke_opacity=0.6)
    return join(across, small_text(left - 6, y + 4, words, "end"))


def swatch(pale: bool = False) -> Markup:
    """Draw a legend's mark for bars."""
    box = {"y": 6, "width": 18, "height": 12, "rx": 2}
    return el("rect", style=f"fill:{ACCENT}", opacity=0.45 if pale else None, **box)


def key(entries: Iterable[tuple[Markup, str]]) -> Markup:
    """Draw a legend along the top of a chart. Each mark is 18 wide."""
    x = 4.0
    parts = []
    for mark, words in entries:
        parts.append(moved(x, 0, mark, small_text(22, 16, words, "start")))
        x += 31 + 6.1 * len(words)
    return join(parts)


def chart(height: float, *parts: object, label: str, notes: Iterable[str] = ()) -> Markup:
    """Finish a chart. Its notes go inside it, so that they stay with it on a slide."""
    notes = list(filter(None, notes))
    foot = [small_text(WIDTH / 2, height + 12 + 15 * row, note) for row, note in enumerate(notes)]
    height += 15 * len(notes) + 3 * bool(notes)
    return svg(WIDTH, height, parts, foot, label=" ".join([label, *notes]), class_="dfl-chart")


def _size(picture: Markup) -> list[float]:
    return [float(length) for length in picture.partition('viewBox="0 0 ')[2].split('"')[0].split()]


def side_by_side(pictures: Mapping[str, Markup]) -> Markup:
    """Join charts into one picture, each under its title."""
    parts = []
    left = 0.0
    height = 0.0
    for title, picture in pictures.items():
        wide, tall = _size(picture)
        size = f'width="{coordinate(wide)}" height="{coordinate(tall)}"'
        place = f'<svg x="{coordinate(left)}" y="24" {size}'
        heading = text(left + 6, 17, clipped(title, 56), 12.5, text_anchor="start")
        parts += [heading, Markup(picture.replace("<svg", place, 1))]
        left = left + wide + 16
        height = max(height, tall + 24)
    return svg(left - 16, height, parts, label=", ".join(pictures))


def _on_a_ground(picture: Markup, style: str = "") -> str:
    ground = f'>{style}<rect width="100%" height="100%" rx="6" style="fill:{GROUND}"/>'
    return _NOT_XML.sub("", picture.replace(">", ground, 1))


def on_paper(picture: Markup, alt: str) -> Markup:
    """Make a chart into an image for a stored notebook, which follows the notebook's theme.

    A screen reader hears `alt`, and then the chart's own description with its figures.
    """
    described = re.search(r'aria-label="([^"]*)"', picture.partition(">")[0])
    figures = unescape(described[1]) if described else ""
    spoken = figures or alt
    if not spoken.startswith(alt):
        spoken = f"{alt}. {figures}"
    themed = Markup(_on_a_ground(picture, _DARK_THEME))
    return image(themed, _NOT_XML.sub("", spoken), round(_size(picture)[0] * 1.15))


def svg_file(picture: Markup) -> bytes:
    """Make a chart into a file, in plain colours on white: slides do not read CSS variables."""
    width, height = _size(picture)
    sized = f'<svg width="{coordinate(2 * width)}" height="{coordinate(2 * height)}"'
    plain = _THEME_COLOUR.sub(r"\1", _on_a_ground(picture))
    return standalone(Markup(plain.replace("<svg", sized, 1)))


def named_groups(
    outcomes: Sequence[Outcome], weights: Mapping[Outcome, int], most: int = MOST_BARS
) -> list[tuple[str, list[Outcome]]]:
    """Gather outcomes into about `most` named groups: ranges of numbers, or else the likeliest."""
    if len(outcomes) <= most:
        names = [label(outcome) for outcome in outcomes]
        if len(set(names)) < len(names):
            names = list(map(repr, outcomes))
        return [(name, [outcome]) for name, outcome in zip(names, outcomes, strict=True)]
    if are_numbers(outcomes):
        bins = Bins.of(weights, most - 2)
        members: dict[int, list[Outcome]] = {place: [] for place in range(bins.count)}
        for outcome in outcomes:
            members.setdefault(bins.place(outcome), []).append(outcome)
        return [(bins.name(place), members[place]) for place in sorted(members)]
    likeliest = set(sorted(outcomes, key=lambda outcome: -weights.get(outcome, 0))[: most - 1])
    named = [(label(outcome), [outcome]) for outcome in outcomes if outcome in likeliest]
    return [*named, ("all others", [outcome for outcome in outcomes if outcome not in likeliest])]


def bars_of(
    exact: Distribution | None,
    counts: Mapping[Outcome, int] | None = None,
    also: Sequence[Outcome] = (),
) -> list[Bar]:
    """Make rows of exact values, counts or both. The outcomes in `also` always get a row."""
    ways = exact.ways if exact else {}
    seen = counts or {}
    outcomes = in_natural_order(list(dict.fromkeys([*also, *ways, *seen])))
    weights = dict.fromkeys(outcomes, 1) if also and are_numbers(outcomes) else ways or seen
    trials = sum(seen.values())
    return [
        Bar(
            name,
            Fraction(sum(ways.get(member, 0) for member in members), exact.total)
            if exact
            else None,
            Estimate(sum(seen.get(member, 0) for member in members), trials) if trials else None,
            exact.tail if exact else Fraction(0),
        )
        for name, members in named_groups(outcomes, weights)
    ]


def axis_end(bars: Sequence[Bar], least: float | None) -> float:
    """Choose a round chance for the end of the axis, with room for every bar and interval."""
    reach = (max(bar.exact or 0, bar.estimate.interval[1] if bar.estimate else 0) for bar in bars)
    needed = least or max(reach, default=1) or 1
    gap = round_up(needed / 5)
    return 1.0 if needed > 0.5 else float(gap * ceil(needed / gap))


def _row_pitch(rows: int, is_roomy: bool, has_two_figures: bool) -> int:
    """Give the distance from one row of a bar chart to the next."""
    if is_roomy:
        return _ROOMY_PITCH + 12 if has_two_figures else _ROOMY_PITCH
    if rows <= 6:
        return 36
    return 29 if has_two_figures else 24


def bar_chart(bars: Sequence[Bar], title: str = "", top: float | None = None) -> Markup:
    """Draw a row for each outcome, with its figures. The axis reaches at least `top`."""
    estimated = any(bar.estimate for bar in bars)
    roomy = len(bars) <= _ROOMY_BARS and all(len(bar.name) <= 20 for bar in bars)
    both = estimated and any(bar.exact is not None for bar in bars)
    pitch = _row_pitch(len(bars), roomy, both)
    figures = [_figures(bar) for bar in bars]
    right = 16 + 6.9 * max((len(words) for row in figures for words in row), default=0)
    left = 6 if roomy else min(140, 16 + max((_name_width(bar) for bar in bars), default=0))
    span = WIDTH - left - (6 if roomy else max(right, 132 if estimated else 0))
    top = axis_end(bars, top)
    rows = []
    for row, (bar, words) in enumerate(zip(bars, figures, strict=True)):
        y = 26 + pitch * (row + 0.5)
        if roomy:
            name = text(6, y - 6, bar.name, 15, text_anchor="start", font_weight=700)
            drawn = _bar(bar, left, y + 15, span, top, 26)
            baseline = y - (20 if both else 6)
        else:
            name = text(left - 8, y + 4, clipped(bar.name, 17), 12.5, text_anchor="end")
            drawn = _bar(bar, left, y, span, top, min(24, pitch - 8))
            baseline = y + 4 - 6.5 * (len(words) - 1)
        beside = (
            text(
                WIDTH - 6,
                baseline + (14 if roomy else 13) * place,
                figure,
                13 if roomy else 11.5,
                text_anchor="end",
                font_weight=400 if place else 650,
            )
            for place, figure in enumerate(words)
        )
        rows.append(el("g", name, drawn, beside, data_key=bar.name))
    foot = 38 + pitch * len(bars)
    axis = small_text(left, foot, "0%", "start"), small_text(left + span, foot, tenths(top), "end")
    keys = [(swatch(estimated), "estimated" if estimated else "exact")]
    if estimated:
        keys.append((whisker(1, 17, 12), "95% interval"))
    if both:
        keys.append((diamond(12, 12), "exact"))
    spoken = "; ".join(
        f"{bar.name}: {'estimated ' if bar.estimate else ''}{', '.join(words)}"
        for bar, words in zip(bars, figures, strict=True)
    )
    return chart(
        foot + 5,
        key(keys),
        rows,
        axis,
        label=f"{title or ('Estimated' if estimated else 'Exact')}. {spoken}",
        notes={tail_note(bar.tail) for bar in bars},
    )


def _name_width(bar: Bar) -> int:
    """Allow more room for a symbol, such as ● or ♥, than for a letter or a digit."""
    return sum(8 if sign.isascii() or sign.isalpha() else 12 for sign in bar.name)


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
            style=f"fill:{ACCENT};width:{coordinate(length)}px",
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
