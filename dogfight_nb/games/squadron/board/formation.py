"""The sky: a cell for each pair, with the pursuer behind, and a half cell for each free plane."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dogfight_nb.drawing.aircraft import Pose, posed
from dogfight_nb.drawing.markup import Markup, el, join, moved, text
from dogfight_nb.drawing.palette import GOLD
from dogfight_nb.drawing.sky import falling, reticle, tracer
from dogfight_nb.kit.board import Scene

from ..rules.options import SIDES
from ..rules.state import CROWD, UNSEEN
from . import pieces

UNIT, HEIGHT = 72, 82  # a free plane's cell; a pair's is twice as wide
_SPAN, _ALTITUDE = 45, 31
_SLOT = {"width": 14, "height": 18, "rx": 2.2}
_BANK = {"C": -28, "S": 28}
_ZOOM = {"H": "squadron-climb", "D": "squadron-dive"}

Seen = dict[str, Any]  # a plane, as a view gives it


class Cell(NamedTuple):
    units: int
    drawing: Markup
    label: str
    key: str
    lit: bool
    tailed: tuple[int, int] | None = None  # seat, number


def planes_of(scene: Scene, seat: int) -> dict[int, Seen]:
    return {plane["number"]: plane for plane in scene.view["sides"][seat]["planes"]}


def crowded(scene: Scene) -> bool:
    return sum(len(side["planes"]) for side in scene.view["sides"]) > CROWD


def choosing_for(scene: Scene) -> Seen | None:
    """The plane that is about to be given its cards."""
    if not scene.me or scene.view["phase"] != "cards":
        return None
    seat = scene.me.number
    return planes_of(scene, seat)[scene.view["sides"][seat]["waiting"][0]]


def _in_chase(scene: Scene, seat: int, number: int) -> bool:
    chase = scene.view["chase"]
    return bool(chase) and number == chase["tailed" if seat == chase["seat"] else "pursuer"]


def _manoeuvre(scene: Scene, seat: int, number: int) -> str:
    """The suit that a plane is flying at this moment."""
    chase = scene.view["chase"]
    if not _in_chase(scene, seat, number) or scene.showing("swapped", "escaped", "fired", "cut"):
        return ""
    return str(chase["flips" if seat == chase["seat"] else "answers"][-1:])


def _falls(scene: Scene, seat: int, number: int) -> bool:
    cut = scene.showing("cut")
    if not (cut and _in_chase(scene, seat, number)):
        return False
    return cut["result"] in ("both down", "shooter down" if seat == cut["seat"] else "target down")


def _aircraft(scene: Scene, seat: int, plane: Seen, x: float) -> Markup:
    number, drawn = plane["number"], pieces.plane(seat, plane["bomber"], _SPAN)
    if _falls(scene, seat, number):
        return falling(x, _ALTITUDE, 90, drawn, f"{seat}-{scene.beat}")
    suit = _manoeuvre(scene, seat, number)
    bank = _BANK.get(suit, 0)
    via: Sequence[Pose] = ()
    if scene.showing("swapped") and _in_chase(scene, seat, number) and plane["role"] == "tailing":
        via = ((122, 16, 0), (UNIT, 6, 270), (22, 16, 180))  # It loops over and behind.
    body = el("g.squadron-plane", drawn, class_=_ZOOM.get(suit))
    return posed(f"plane-{seat}-{number}", (x, _ALTITUDE + bank / 7, 90 + bank), body, via=via)


def _tag(scene: Scene, seat: int, plane: Seen, x: float, lit: bool) -> Markup:
    """A plane's number and cards. In a crowd, cards that say nothing are left out."""
    crowd, size = crowded(scene), 3 if plane["bomber"] else 2
    held = zip(plane["cards"], plane["flipped"], strict=True)
    hand = [pieces.small_card(seat, *card) for card in held if not (crowd and card[0] == UNSEEN)]
    if lit:
        hand = [el("rect.squadron-slot", **_SLOT, fill=GOLD)] * size
    elif not (hand or crowd or scene.view["phase"] == "bomb"):
        hand = [el("rect", **_SLOT, fill="none", stroke="currentColor", opacity=0.35)] * size
    width = 17 + 15 * len(hand) + bool(hand)
    scale = min(1.3, 60 / width) if crowd else 1
    return moved(
        x - width * scale / 2,
        80 - 19 * scale,
        el("rect", y=1, width=17, height=16, rx=8, fill=pieces.LIVERIES[seat].body),
        text(8.5, 13.2, plane["number"], 11.5, fill="#fff", font_weight=700),
        (moved(19 + 15 * n, 0, card) for n, card in enumerate(hand)),
        scale=scale,
    )


def _name(seat: int, plane: Seen) -> str:
    return f"{SIDES[seat]} {'bomber ' * plane['bomber']}{plane['number']}"


def _is_chosen(scene: Scene, seat: int, plane: Seen) -> bool:
    return bool(scene.me and scene.me.number == seat and choosing_for(scene) == plane)


def _gunfire(scene: Scene) -> Markup:
    cut, behind, ahead = scene.showing("cut"), (58, _ALTITUDE), (104, _ALTITUDE)
    if cut and cut["result"] == "miss":
        return tracer(behind, (140, 4), scene.beat)
    if cut and cut["result"] == "shooter down":
        return tracer((88, _ALTITUDE), (44, _ALTITUDE), scene.beat)
    if scene.showing("fired"):
        return join(tracer(behind, ahead, scene.beat), reticle(1.5 * UNIT, _ALTITUDE, 17))
    return tracer(behind, ahead, scene.beat) if cut else Markup()


def _pair(scene: Scene, red: Seen, blue: Seen) -> Cell:
    pair, seat = (red, blue), int(blue["role"] == "tailing")
    places = [UNIT * (0.5 if each == seat else 1.5) for each in (0, 1)]
    chosen = [_is_chosen(scene, each, pair[each]) for each in (0, 1)]
    fighting = _in_chase(scene, 0, red["number"])
    sight = el("path", d="M55 31L118 10Q130 31 118 52Z", fill=pieces.LIVERIES[seat].wing)
    return Cell(
        2,
        join(
            el("g.squadron-sight", sight, opacity=0.3),
            el("g", (_aircraft(scene, each, pair[each], places[each]) for each in (0, 1))),
            el("g", (_tag(scene, each, pair[each], places[each], chosen[each]) for each in (0, 1))),
            fighting and _gunfire(scene),
        ),
        f"{_name(seat, pair[seat])} is tailing {_name(1 - seat, pair[1 - seat])}",
        f"pair-{red['number']}",
        fighting or any(chosen),
        (1 - seat, pair[1 - seat]["number"]),
    )


def _free(scene: Scene, seat: int, plane: Seen) -> Cell:
    chosen, arrival = _is_chosen(scene, seat, plane), scene.showing("joined", "turned_up")
    news = arrival is not None and (arrival["seat"], arrival["plane"]) == (seat, plane["number"])
    return Cell(
        1,
        join(
            _aircraft(scene, seat, plane, UNIT / 2),
            _tag(scene, seat, plane, UNIT / 2, chosen),
            text(4, 10, "free", 8, text_anchor="start", class_="squadron-word"),
        ),
        f"{_name(seat, plane)} is free",
        f"free-{seat}-{plane['number']}",
        chosen or news,
    )


def cells(scene: Scene) -> Iterator[Cell]:
    """Red's free planes, then the pairs, then Blue's free planes."""
    reds, blues = planes_of(scene, 0), planes_of(scene, 1)
    yield from (_free(scene, 0, plane) for plane in reds.values() if not plane["foe"])
    yield from (_pair(scene, red, blues[red["foe"]]) for red in reds.values() if red["foe"])
    yield from (_free(scene, 1, plane) for plane in blues.values() if not plane["foe"])


def in_rows(laid: Sequence[Cell], width: float, height: float) -> tuple[int, list[list[Cell]]]:
    """How many units to a row make the cells largest in that space, and the rows."""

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

    across = max(range(3, 25), key=scale)
    return across, wrap(across)
