"""A Markov chain as a diagram: its states in a row, and its ends below them."""

from math import hypot

from dogfight_nb.common.display import label
from dogfight_nb.common.errors import TooLarge
from dogfight_nb.probability.chain import Chain, End
from dogfight_nb.probability.outcomes import Outcome
from dogfight_nb.probability.tails import written

from .charts import ACCENT, GROUND, WARM, WASH, clipped
from .markup import Markup, el, join, svg, text

MOST_PLACES = 12  # in a row
_HALF_HEIGHT = 17
_LETTER = 7.2
_LOOP_HEIGHT = 62

Point = tuple[float, float]


def fits_a_diagram(chain: Chain) -> bool:
    """Tell whether a chain has few enough states to draw."""
    return max(len(chain.states), len(chain.ends)) <= MOST_PLACES


def chain_picture(chain: Chain) -> Markup:
    """Draw a box for each state, and an arrow with its chance for each transition."""
    if not fits_a_diagram(chain):
        raise TooLarge(f"A diagram has room for {MOST_PLACES} states. For more, use to_frame().")
    names = {place: clipped(label(place), 22) for place in chain.places}
    halves = {place: max(20, 10 + _LETTER * len(name) / 2) for place, name in names.items()}
    width = max(len(row) * (2 * max(halves[place] for place in row) + 64) for row in _rows(chain))
    across = {
        place: width * (column + 0.5) / len(row)
        for row in _rows(chain)
        for column, place in enumerate(row)
    }
    hops = [across[to] - across[at] for at in chain for to in chain[at] if to in chain]
    above = max(_LOOP_HEIGHT + 14 if 0 in hops else 30, _rise(max(hops, default=0)) + 16)
    below = above + 84 + _rise(min(0, min(hops, default=0)))
    where = {place: (x, below if isinstance(place, End) else above) for place, x in across.items()}
    lines = []
    words = []
    for state, onward in chain.items():
        for to, chance in onward.items():
            arrow, (x, y) = _arrow(where[state], where[to], halves[to])
            lines.append(arrow)
            said = written(chance, longest=20)
            room = 6 + _LETTER * len(said)
            patch = {"x": x - room / 2, "y": y - 8, "width": room, "height": 16, "rx": 5}
            words += [el("rect", style=f"fill:{GROUND}", **patch), text(x, y + 4.5, said)]
    boxes = (_box(place, names[place], where[place], halves[place]) for place in chain.places)
    height = below + _HALF_HEIGHT + 6
    return svg(width, height, lines, boxes, words, label=f"Markov chain, exact. {chain!r}")


def _rows(chain: Chain) -> list[list[Outcome]]:
    """Each end goes under the states that lead to it, so that few arrows cross."""

    def sources(end: End) -> float:
        columns = [column for column, state in enumerate(chain) if end in chain[state]]
        return sum(columns) / len(columns) if columns else 0

    return [row for row in (chain.states, sorted(chain.ends, key=sources)) if row]


def _rise(hop: float) -> float:
    return 12 + abs(hop) / 7


def _arrow(start: Point, end: Point, half: float) -> tuple[Markup, Point]:
    """Return an arrow, and the place for its label. It bows up to go right, and down to go left."""
    (x, y) = start
    (to_x, to_y) = end
    if start == end:
        tip = (x + 9, y - _HALF_HEIGHT)
        bend = (x + 34, y - _LOOP_HEIGHT - 14)
        path = f"M{x - 9:.0f} {tip[1]:.0f}C{x - 34:.0f} {bend[1]:.0f} "
        middle = x, y - _LOOP_HEIGHT
    elif y == to_y:
        side = 1 if to_x > x else -1
        tip = to_x - side * (half - 6), y - side * (_HALF_HEIGHT - 3)
        bend = (x + to_x) / 2, y - side * (2 * _rise(to_x - x) - 5)
        path = f"M{x:.0f} {y:.0f}Q"
        middle = (bend[0], y - side * _rise(to_x - x))
    else:
        tip = to_x + max(-half / 2, min(half / 2, (x - to_x) / 6)), to_y - _HALF_HEIGHT
        bend = middle = x + 0.7 * (tip[0] - x), y + 0.68 * (tip[1] - y)
        path = f"M{x:.0f} {y:.0f}Q"
    length = hypot(tip[0] - bend[0], tip[1] - bend[1])
    dx, dy = (tip[0] - bend[0]) / length, (tip[1] - bend[1]) / length
    wings = (f"{tip[0] - 10 * dx + s * dy:.1f} {tip[1] - 10 * dy - s * dx:.1f}" for s in (4, -4))
    point = f"{tip[0]:.0f} {tip[1]:.0f}"
    shaft = f"{path}{bend[0]:.0f} {bend[1]:.0f} {point}"
    return join(
        el("path", d=shaft, fill="none", stroke="currentColor", stroke_width=1.3),
        el("path", d=f"M{point}L{'L'.join(wings)}Z", fill="currentColor"),
    ), middle


def _box(place: Outcome, name: str, at: Point, half: float) -> Markup:
    (x, y) = at
    is_end = isinstance(place, End)
    box = {"x": x - half, "y": y - _HALF_HEIGHT, "width": 2 * half, "height": 2 * _HALF_HEIGHT}
    paint = f"fill:{GROUND};stroke:{WARM}" if is_end else f"fill:{WASH};stroke:{ACCENT}"
    return join(
        el("rect", rx=4 if is_end else _HALF_HEIGHT, style=paint, stroke_width=2, **box),
        text(x, y + 4.5, name, 12.5),
    )
