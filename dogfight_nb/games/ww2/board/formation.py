"""The planes in the air: Black's above and Red's below, each with a marker that holds its crew."""

from collections.abc import Iterator

from dogfight_nb.games.ww2.rules import experiments
from dogfight_nb.games.ww2.rules.experiments import SHOT_DOWN
from dogfight_nb.games.ww2.rules.lines import named
from dogfight_nb.games.ww2.rules.rules import FULL_FORMATION
from dogfight_nb.games.ww2.rules.state import PLANE_KINDS, SIDES, Battle, Plane
from dogfight_nb.games.ww2.rules.strikes import Strike
from dogfight_nb.kit import CARDS, Card, drawing
from dogfight_nb.kit.drawing import (
    FLAME,
    GOLD,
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
from .plotting_table import CREAM, GREEN, HEIGHT, WIDTH, WOOD, airframe, dial, tag

SEATS = ("Pilot", "Crew")

# A bay is the space for one plane and its marker. The planes are nearest the middle.
_BAY_WIDTH, BAY_HEIGHT = 144, 140
_MARKER_HEIGHT = 78
_MARKER_TOP = (BAY_HEIGHT - _MARKER_HEIGHT, 0)  # for each seat
_PLANE_Y = (30, BAY_HEIGHT - 30)
_OUTLINE = {"width": _BAY_WIDTH, "height": BAY_HEIGHT, "rx": 6}
_CARD_X = (4, 48)
_WIDTH_OF_CARDS = 94


def _bay(seat: int, place: int, places: int = FULL_FORMATION) -> tuple[float, float]:
    step = (WIDTH - _BAY_WIDTH - 2) / (places - 1)
    return 1 + step * place, 2 if seat else HEIGHT - BAY_HEIGHT - 2


def plane_at(seat: int, place: int) -> Pose:
    """Find where a plane is drawn, and which way it faces."""
    x, y = _bay(seat, place)
    return x + _BAY_WIDTH / 2, y + _PLANE_Y[seat], 180 * seat


def dealt_card(x: float, y: float, card: Card | None, scale: float, look: str = "") -> Markup:
    """Draw a card that turns over when it first appears here, or an empty place for one."""
    face = card and el("g.df-flip", drawing.card_face(card), data_key=card, class_=look)
    return moved(x, y, face or drawing.card_outline(), scale=scale)


def _marker(airmen: list[Card], has_dial: bool) -> Markup:
    """Draw the block that holds a plane's two cards, with room beside them for any dial."""
    width = _BAY_WIDTH if has_dial else _WIDTH_OF_CARDS
    return moved(
        (_BAY_WIDTH - width) / 2,
        0,
        el("rect.ww2-marker", width=width, height=_MARKER_HEIGHT, rx=5, fill=WOOD),
        (dealt_card(x, 4, card, 0.7) for x, card in zip(_CARD_X, airmen, strict=False)),
        (text(x + 21, 74, name, 11, fill=CREAM) for x, name in zip(_CARD_X, SEATS, strict=True)),
    )


def _crewed_plane(choices: Choices, seat: int, plane: Plane) -> Markup:
    body = el("g", airframe(plane.card, seat, 68), transform=f"rotate({180 * seat})")
    crew = ", ".join(card.name for card in plane.airmen) or "not dealt"
    has_dial = choices.scene.show_odds and choices.battle.phase != "waiting"
    marker = _marker(choices.seated(plane), has_dial)
    return el(
        "g",
        bool(plane.airmen) and moved(0, _MARKER_TOP[seat], marker),
        moved(_BAY_WIDTH / 2, _PLANE_Y[seat], el("g", body, class_=f"ww2-arrives-{seat}")),
        moved(6, _PLANE_Y[seat] - 14, drawing.card_chip(plane.card), scale=0.9),
        role="img",
        aria_label=f"{SIDES[seat]}'s {named(plane.card)}. Pilot and crew: {crew}.",
    )


def _is_crewed(battle: Battle) -> bool:
    planes = battle.planes[0] + battle.planes[1]
    return battle.phase in ("crews", "attacks") and all(len(plane.airmen) == 2 for plane in planes)


def _risk(choices: Choices, seat: int, plane: Plane, is_beatable: bool) -> Markup | None:
    """Draw the dial of a plane's chance of falling, which opens the working when it is clicked."""
    scene = choices.scene
    battle = choices.battle
    if not (scene.show_odds and _is_crewed(battle)):
        return None
    if is_beatable:
        words = "If spared"
        when = "a later attack"
        danger = experiments.danger_if_spared(battle, plane)
    else:
        words = "Risk"
        when = "an attack"
        danger = experiments.danger(battle, plane)
    chance = danger.exact().probability(SHOT_DOWN)
    gauge = join(
        el("rect", x=-26, y=-36, width=52, height=_MARKER_HEIGHT, fill="transparent"),
        text(0, -22, words, 10.5, fill=CREAM, textLength=is_beatable and 48),
        dial(chance, 18),
        text(0, 36, percent(chance), 14, fill=CREAM, font_weight=800),
    )
    if not scene.event:
        label = f"The {named(plane.card)} falls to {when} with chance {chance_text(chance)}."
        working = scene.lab_command(danger, SHOT_DOWN)
        gauge = hotspot(f"{label} See the working.", gauge, data_ui=working)
    return moved(117, _MARKER_TOP[seat] + 36, gauge, data_key="risk")


def _verdicts(seat: int, strike: Strike) -> Iterator[Markup]:
    """Draw a tick on each of a plane's cards that the attacker beats, and a cross on any other."""
    for x, is_hit in zip(_CARD_X, strike.hits, strict=True):
        sign = "M-5 0l3.5 4L5-4" if is_hit else "M-4-4l8 8m0-8l-8 8"
        yield moved(
            x + 31,
            _MARKER_TOP[seat] + 51,
            el("circle", r=10, fill=GREEN if is_hit else "#6b6f73", stroke="#fff"),
            el("path", d=sign, fill="none", stroke="#fff", stroke_width=2.4),
        )


def _aim_control(choices: Choices, seat: int, offer: Strike, key: int) -> Markup:
    is_beatable = choices.foretells and offer.kills
    is_lit = is_beatable or not choices.foretells
    return hotspot(
        f"Aim at the {named(offer.target)}{', which you can beat' if is_beatable else ''}",
        el("rect.ww2-lit", fill="transparent", stroke=is_lit and GOLD, stroke_width=3, **_OUTLINE),
        choices.foretells and _verdicts(seat, offer),
        data_ui=consider.given(offer.move),
        data_hotkey=key,
        data_key="aim",
    )


def _in_the_sights(seat: int) -> Markup:
    frame = el("rect", fill="none", stroke=FLAME, stroke_width=4, pointer_events="none", **_OUTLINE)
    return el("g", frame, drawing.reticle(_BAY_WIDTH / 2, _PLANE_Y[seat], 20), data_key="sights")


def draw(choices: Choices, seat: int) -> Iterator[Markup]:
    """Draw one side's planes, with the controls for aiming at them."""
    battle = choices.battle
    attack = choices.attack
    aimed = attack.strike if attack else None
    offers = {offer.target: offer for offer in choices.offers}
    places = max(FULL_FORMATION, len(battle.planes[seat]))  # An experiment may have more.
    for key, plane in enumerate(battle.planes[seat], 1):
        offer = offers.get(plane.card)
        is_target = aimed is not None and aimed.target == plane.card
        is_beatable = bool(offer and offer.kills and choices.foretells)
        if offer and aimed and is_target:
            offer = aimed  # The ticks follow the player's own seating.
        is_falling = bool(is_target and attack and attack.is_over and aimed and aimed.kills)
        yield moved(
            *_bay(seat, plane.place, places),
            _crewed_plane(choices, seat, plane),
            offer and _aim_control(choices, seat, offer, key),
            is_target and _in_the_sights(seat),
            not is_falling and _risk(choices, seat, plane, is_beatable),
            data_key=f"{battle.number}-{plane.card}",
        )


def on_the_ground(seat: int) -> Iterator[Markup]:
    """Draw a side's three kinds of plane, as they wait for the first scramble."""
    for place, (rank, kind) in enumerate(PLANE_KINDS.items()):
        x, y = _bay(seat, place)
        body = el("g", airframe(CARDS[f"{rank}S"], seat, 90), transform=f"rotate({180 * seat})")
        yield moved(x + _BAY_WIDTH / 2, y + 58, body)
        yield tag(x + _BAY_WIDTH / 2, y + 120, f"{rank}: {kind}", 140, WOOD, CREAM)
