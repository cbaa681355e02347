"""The sky: a cell for each pair, with the pursuer behind, and a half cell for each free plane."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dogfight_nb.kit import Scene
from dogfight_nb.kit.drawing import (
    GOLD,
    INK,
    PAPER,
    Markup,
    Pose,
    el,
    falling,
    join,
    moved,
    posed,
    reticle,
    text,
    tracer,
)

from ..rules.cutting import BOTH_DOWN, MISS, SHOOTER_DOWN, TARGET_DOWN
from ..rules.options import SIDES
from ..rules.state import UNSEEN
from ..rules.view import PlaneView
from . import comic, pieces
from .reading import able_to_answer, acting, choosing_for, is_crowded, planes_of, view_of

UNIT, HEIGHT = 72, 82  # a free plane's cell; a pair's is twice as wide
_SPAN, _ALTITUDE = 42, 35
_SLOT = {"width": 14, "height": 18, "rx": 2.2}
_BANK = {"C": -28, "S": 28}
_ZOOM = {"H": "squadron-climb", "D": "squadron-dive"}


class Cell(NamedTuple):
    """One panel of the sky: a pair of planes, two units wide, or a free plane, one wide."""

    units: int
    drawing: Markup
    label: str
    key: str
    lit: bool


def _in_chase(scene: Scene, seat: int, number: int) -> bool:
    chase = view_of(scene)["chase"]
    return bool(chase and number == chase["tailed" if seat == chase["seat"] else "pursuer"])


def _manoeuvre(scene: Scene, seat: int, number: int) -> str:
    """Give the suit that a plane is flying at this moment, if any."""
    chase = view_of(scene)["chase"]
    levelled_out = scene.showing("swapped", "escaped", "fired", "cut")
    if not chase or levelled_out or not _in_chase(scene, seat, number):
        return ""
    return chase["flips" if seat == chase["seat"] else "answers"][-1:]


def _falls(scene: Scene, seat: int, number: int) -> bool:
    cut = scene.showing("cut")
    if not (cut and _in_chase(scene, seat, number)):
        return False
    return cut["result"] in (BOTH_DOWN, SHOOTER_DOWN if seat == cut["seat"] else TARGET_DOWN)


def _aircraft(scene: Scene, seat: int, plane: PlaneView, x: float) -> Markup:
    number = plane["number"]
    drawn = pieces.plane(seat, plane["bomber"], _SPAN)
    if _falls(scene, seat, number):
        return falling(x, _ALTITUDE, 90, drawn, f"{seat}-{scene.beat}")
    suit = _manoeuvre(scene, seat, number)
    bank = _BANK.get(suit, 0)
    via: Sequence[Pose] = ()
    if scene.showing("swapped") and _in_chase(scene, seat, number) and plane["role"] == "tailing":
        via = ((122, 16, 0), (UNIT, 6, 270), (22, 16, 180))  # It loops over and behind.
    body = el("g.squadron-plane", drawn, class_=_ZOOM.get(suit))
    return posed(f"plane-{seat}-{number}", (x, _ALTITUDE + bank / 7, 90 + bank), body, via=via)


def _tag(scene: Scene, seat: int, plane: PlaneView, x: float) -> Markup:
    """Draw a plane's name and cards. In a crowd, cards that say nothing are left out."""
    crowd = is_crowded(scene)
    size = 3 if plane["bomber"] else 2
    held = zip(plane["cards"], plane["flipped"], strict=True)
    hand = [pieces.small_card(seat, *card) for card in held if not (crowd and card[0] == UNSEEN)]
    if plane is choosing_for(scene):
        hand = [el("rect", **_SLOT, fill=PAPER, stroke=INK, stroke_dasharray="2 1.5")] * size
    elif not (hand or crowd or view_of(scene)["phase"] == "bomb"):
        hand = [el("rect", **_SLOT, fill="none", stroke="currentColor", opacity=0.35)] * size
    name, pill = (plane["number"], 17) if crowd else (f"{SIDES[seat]} {plane['number']}", 39)
    width = pill + 15 * len(hand) + bool(hand)
    scale = min(1.3 if crowd else 0.9, 62 / width)
    return moved(
        x - width * scale / 2,
        79 - 19 * scale,
        el("rect", y=1, width=pill, height=16, rx=8, fill=pieces.LIVERIES[seat].body),
        text(pill / 2, 12.8, name, 11.5 if crowd else 9.5, fill="#fff", font_weight=700),
        (moved(pill + 2 + 15 * n, 0, card) for n, card in enumerate(hand)),
        scale=scale,
    )


def _name(seat: int, plane: PlaneView) -> str:
    kind = "bomber " if plane["bomber"] else ""
    return f"{SIDES[seat]} {kind}{plane['number']}"


def _can_help(scene: Scene, seat: int, plane: PlaneView) -> bool:
    return bool(scene.me and scene.me.number == seat) and plane["number"] in able_to_answer(scene)


def _backdrop(scene: Scene, seat: int, plane: PlaneView, x: float) -> Markup:
    """Write a plane's role, on a gold panel if it is the one that acts."""
    if scene.view["outcome"] and not scene.event:
        return Markup()
    if plane["number"] not in acting(scene, seat):
        role = "free: can help" if _can_help(scene, seat, plane) else plane["role"]
        return text(x, 8.5, role, 7.5, class_="squadron-word")
    word = "your move" if scene.me else plane["role"]
    return join(
        el("rect.squadron-acting", x=x - 34, y=1, width=68, height=HEIGHT - 2, fill=GOLD),
        text(x, 8.5, word, 7.5, fill=INK, font_weight=800),
    )


def _gunfire(scene: Scene) -> Markup:
    """Draw the shot that is being shown, with its noise."""
    behind, ahead = (58, _ALTITUDE), (104, _ALTITUDE)
    if scene.showing("fired"):
        sight = reticle(1.5 * UNIT, _ALTITUDE, 17)
        return join(tracer(behind, ahead, scene.beat), sight, _noise(scene, "RAT-TAT!"))
    if not (cut := scene.showing("cut")):
        return Markup()
    if cut["result"] == MISS:
        return join(tracer(behind, (140, 4), scene.beat), _noise(scene, "ZIP!"))
    if cut["result"] == SHOOTER_DOWN:
        behind, ahead = (88, _ALTITUDE), (44, _ALTITUDE)
    return join(tracer(behind, ahead, scene.beat), _noise(scene, "BLAM!"))


def _noise(scene: Scene, word: str) -> Markup:
    return comic.noise(UNIT, 21, word, scene.beat)


def _planes(scene: Scene, *placed: tuple[int, PlaneView, float], between: Markup) -> Markup:
    return join(
        el("g", (_backdrop(scene, *place) for place in placed)),
        between,
        el("g", (_aircraft(scene, *place) for place in placed)),
        el("g", (_tag(scene, *place) for place in placed)),
    )


def _pair(scene: Scene, red: PlaneView, blue: PlaneView) -> Cell:
    pair = red, blue
    seat = int(blue["role"] == "tailing")  # the pursuer's
    placed = [(side, pair[side], UNIT * (0.5 if side == seat else 1.5)) for side in (0, 1)]
    fighting = _in_chase(scene, 0, red["number"])
    beam = el("path", d="M55 35L118 14Q130 35 118 56Z", fill=pieces.LIVERIES[seat].wing)
    planes = _planes(scene, *placed, between=el("g.squadron-sight", beam, opacity=0.3))
    return Cell(
        2,
        join(planes, fighting and _gunfire(scene)),
        f"{_name(seat, pair[seat])} is tailing {_name(1 - seat, pair[1 - seat])}",
        f"pair-{red['number']}",
        fighting or any(pair[side]["number"] in acting(scene, side) for side in (0, 1)),
    )


def _free(scene: Scene, seat: int, plane: PlaneView) -> Cell:
    return Cell(
        1,
        _planes(scene, (seat, plane, UNIT / 2), between=Markup()),
        f"{_name(seat, plane)} is free",
        f"free-{seat}-{plane['number']}",
        plane["number"] in acting(scene, seat) or _can_help(scene, seat, plane),
    )


def cells(scene: Scene) -> Iterator[Cell]:
    """Draw Red's free planes, then the pairs, then Blue's free planes."""
    reds = planes_of(scene, 0)
    blues = planes_of(scene, 1)
    yield from (_free(scene, 0, plane) for plane in reds.values() if not plane["foe"])
    yield from (_pair(scene, red, blues[red["foe"]]) for red in reds.values() if red["foe"])
    yield from (_free(scene, 1, plane) for plane in blues.values() if not plane["foe"])


def in_rows(laid: Sequence[Cell], width: float, height: float) -> tuple[int, list[list[Cell]]]:
    """Wrap cells so that they are largest in a space. Return the units to a row, and the rows."""

    def wrap(across: int) -> list[list[Cell]]:
        rows: list[list[Cell]] = [[]]
        room = across
        for cell in laid:
            if cell.units > room:
                rows.append([])
                room = across
            rows[-1].append(cell)
            room -= cell.units
        return rows

    def scale(across: int) -> float:
        return min(width / across / UNIT, height / len(wrap(across)) / HEIGHT)

    across = max(range(2, 31), key=scale)
    return across, wrap(across)
