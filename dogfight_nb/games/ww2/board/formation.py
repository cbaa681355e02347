"""The planes in the air: Black's above and Red's below, each with its pilot and crew."""

from collections.abc import Iterator
from typing import Any

from dogfight_nb.games.ww2.rules import experiments
from dogfight_nb.games.ww2.rules.experiments import SHOT_DOWN
from dogfight_nb.games.ww2.rules.lines import named
from dogfight_nb.games.ww2.rules.rules import FULL_FORMATION
from dogfight_nb.games.ww2.rules.state import PLANE_KINDS, SIDES, Plane
from dogfight_nb.games.ww2.rules.strikes import Strike
from dogfight_nb.kit import CARDS, Card, drawing
from dogfight_nb.kit.drawing import (
    BLACK,
    FLAME,
    GOLD,
    RED,
    Markup,
    Pose,
    chance_text,
    el,
    hotspot,
    join,
    moved,
    percent,
    text,
)

from .choices import Choices, consider

WIDTH, HEIGHT = 408, 488
LIVERIES = (RED, BLACK)
SEATS = ("Pilot", "Crew")
CARD_SCALE = 0.8

_BAY = {"width": 130, "height": 160, "rx": 12}
_GREEN = "#0c6b3d"

# Within a bay, for each seat. Planes are nearest the middle, and face each other.
_PLANE_X, _PLANE_Y, _CARDS_Y = 44, (40, 122), (78, 5)


def _bay(seat: int, place: int) -> tuple[float, float]:
    return 3 + 136 * place, 2 if seat else HEIGHT - _BAY["height"] - 2


def plane_at(seat: int, place: int) -> Pose:
    x, y = _bay(seat, place)
    return x + _PLANE_X, y + _PLANE_Y[seat], 180 * seat


def airframe(card: Card, seat: int, span: float) -> Markup:
    return drawing.plane(PLANE_KINDS[card.rank], LIVERIES[seat], span)


def dealt_card(x: float, y: float, card: Card | None, look: str = "") -> Markup:
    """A card that turns over when it first appears here, or an empty place for one."""
    face = card and el("g.df-flip", drawing.card_face(card), data_key=card, class_=look)
    return moved(x, y, face or drawing.card_outline(), scale=CARD_SCALE)


def tag(x: float, y: float, words: Any, width: float, fill: str, ink: str = "#fff") -> Markup:
    pill = el("rect", x=-width / 2, y=-11, width=width, height=22, rx=11, fill=fill, stroke="#fff")
    return moved(x, y, pill, text(0, 4.5, words, 13, fill=ink, font_weight=800))


def _crewed_plane(choices: Choices, seat: int, plane: Plane) -> Markup:
    airmen, top = [*choices.seated(plane), None, None], _CARDS_Y[seat]
    body = el("g", airframe(plane.card, seat, 72), transform=f"rotate({180 * seat})")
    crew = ", ".join(each.name for each in plane.airmen) or "not dealt"
    return el(
        "g",
        el("rect.ww2-bay", fill="#fff", fill_opacity=0.6, **_BAY),
        moved(_PLANE_X, _PLANE_Y[seat], el("g", body, class_=f"ww2-arrives-{seat}")),
        moved(5, 131 if seat else 5, drawing.card_chip(plane.card), scale=0.8),
        (dealt_card(10 + 62 * index, top, airmen[index]) for index in (0, 1)),
        (text(34 + 62 * index, top + 78, name, 11.5) for index, name in enumerate(SEATS)),
        role="img",
        aria_label=f"{SIDES[seat]}'s {named(plane.card)}. Pilot and crew: {crew}.",
    )


def _risk(choices: Choices, seat: int, plane: Plane) -> Markup | None:
    scene, battle = choices.scene, choices.battle
    is_crewed = all(len(each.airmen) == 2 for planes in battle.planes for each in planes)
    if not (scene.show_odds and is_crewed and battle.phase in ("crews", "attacks")):
        return None
    danger = experiments.danger(battle, plane)
    chance = danger.exact().probability(SHOT_DOWN)
    gauge = join(
        el("rect", x=-30, y=-28, width=56, height=56, fill="transparent"),
        text(0, -6, "Risk", 11.5),
        text(0, 11, percent(chance), 15, font_weight=800),
    )
    if not scene.event:
        label = f"The {named(plane.card)} falls to an attack with chance {chance_text(chance)}."
        working = scene.lab_command(danger, SHOT_DOWN)
        gauge = hotspot(f"{label} See the working.", gauge, data_ui=working)
    return moved(104, _PLANE_Y[seat], gauge, data_key="risk")


def _aim_control(choices: Choices, seat: int, offer: Strike, key: int) -> Markup:
    beatable = choices.foretells and offer.kills
    return hotspot(
        f"Aim at the {named(offer.target)}{', which you can beat' if beatable else ''}",
        el("rect.ww2-lit", fill="transparent", stroke=GOLD, stroke_width=3, **_BAY),
        beatable and tag(65, _CARDS_Y[seat] + 52, "Beatable", 84, _GREEN),
        data_ui=consider.given(offer.move),
        data_hotkey=key,
        data_key="aim",
    )


def _in_the_sights(seat: int) -> Markup:
    frame = el("rect", fill="none", stroke=FLAME, stroke_width=5, pointer_events="none", **_BAY)
    return el("g", frame, drawing.reticle(_PLANE_X, _PLANE_Y[seat], 22), data_key="sights")


def draw(choices: Choices, seat: int) -> Iterator[Markup]:
    battle, attack = choices.battle, choices.attack
    offers = {offer.target: offer for offer in choices.offers}
    target = attack.strike.target if attack and attack.strike else None
    if battle.phase == "scramble":
        place = el("rect", fill="#fff", fill_opacity=0.2, **_BAY)
        yield from (moved(*_bay(seat, n), place) for n in range(FULL_FORMATION))
    for key, plane in enumerate(battle.planes[seat], 1):
        yield moved(
            *_bay(seat, plane.place),
            _crewed_plane(choices, seat, plane),
            plane.card in offers and _aim_control(choices, seat, offers[plane.card], key),
            plane.card == target and _in_the_sights(seat),
            _risk(choices, seat, plane),
            class_=attack and attack.seat == seat and "ww2-watching",
            data_key=f"{battle.number}-{plane.card}",
        )


def on_the_ground(seat: int) -> Iterator[Markup]:
    """Before the first scramble, a side's three kinds of plane."""
    for place, (rank, kind) in enumerate(PLANE_KINDS.items()):
        x, y = _bay(seat, place)
        body = el("g", airframe(CARDS[f"{rank}S"], seat, 96), transform=f"rotate({180 * seat})")
        yield moved(x + 65, y + 68, body, opacity=0.85)
        yield text(x + 65, y + 144, f"{rank}: {kind}", 13)
