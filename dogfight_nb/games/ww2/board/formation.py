"""The sky of WW2 Dogfight: Black's planes above, Red's below, and the cards between them."""

from collections.abc import Iterator, Sequence
from typing import Any

from dogfight_nb.common.errors import counted
from dogfight_nb.drawing import cards, dice
from dogfight_nb.drawing import sky as effects
from dogfight_nb.drawing.aircraft import Pose, heading, posed, sized
from dogfight_nb.drawing.controls import hotspot
from dogfight_nb.drawing.markup import Markup, el, join, moved, text
from dogfight_nb.drawing.odds import exactly, percent
from dogfight_nb.drawing.palette import BLACK, FLAME, GOLD, INK, PAPER, RED
from dogfight_nb.engine.rules import View
from dogfight_nb.games.ww2.bots.tactics import Strike
from dogfight_nb.games.ww2.rules.experiments import SHOT_DOWN
from dogfight_nb.games.ww2.rules.lines import named
from dogfight_nb.games.ww2.rules.state import PLANE_KINDS, SIDES
from dogfight_nb.kit.board import Scene
from dogfight_nb.probability.cards import CARDS

from . import choices

WIDTH, HEIGHT = 408, 488
LIVERIES = (RED, BLACK)

_BAY_WIDTH, _BAY_HEIGHT = 130, 166
_MIDDLE = HEIGHT / 2
_CARD_SCALE = 0.8
_CARD_WIDTH, _CARD_HEIGHT = cards.WIDTH * _CARD_SCALE, cards.HEIGHT * _CARD_SCALE
_SEATS = ("Pilot", "Crew")
_GREEN, _GREY, _NEUTRAL_BACK = "#0c6b3d", "#55616f", "#3f6b4f"
_MOST_DISCARDS_SHOWN = 12

# Within a bay, for each seat. Planes are nearest the middle, and face each other.
_PLANE_X, _PLANE_Y, _CARDS_Y = 43, (42, 126), (83, 5)


def _bay(seat: int, place: int) -> tuple[float, float]:
    return 3 + 136 * place, 1 if seat else HEIGHT - _BAY_HEIGHT - 1


def _plane_at(seat: int, place: int) -> Pose:
    x, y = _bay(seat, place)
    return x + _PLANE_X, y + _PLANE_Y[seat], 180 * seat


def airframe(card: str, seat: int, span: float) -> Markup:
    return sized(PLANE_KINDS[CARDS[card].rank], LIVERIES[seat], span)


def _outline(width: float, height: float, radius: float) -> Markup:
    look = {"fill": "none", "stroke": "currentColor", "stroke_dasharray": "5 5", "opacity": 0.35}
    return el("rect", width=width, height=height, rx=radius, **look)


def _card(x: float, y: float, name: str | None, look: str = "") -> Markup:
    """A card that turns over when it first appears here, or an empty place for one."""
    if not name:
        return moved(x, y, _outline(_CARD_WIDTH, _CARD_HEIGHT, 5))
    face = el("g.df-flip", cards.face(name), data_key=name, class_=look)
    return moved(x, y, face, scale=_CARD_SCALE)


def _tag(x: float, y: float, words: str, width: float, fill: str, ink: str = "#fff") -> Markup:
    pill = el("rect", x=-width / 2, y=-10, width=width, height=20, rx=10, fill=fill, stroke="#fff")
    return moved(x, y, pill, text(0, 4.5, words, 12.5, fill=ink, font_weight=800))


def _chip(x: float, y: float, name: str) -> Markup:
    return moved(x, y, cards.chip(name), scale=0.8)


# The formations


def _comparison(seat: int, airmen: Sequence[str], hits: Sequence[bool]) -> Iterator[Markup]:
    """The attacker's two cards, against the target's."""
    for index, (name, hit) in enumerate(zip(airmen, hits, strict=True)):
        words = f"{CARDS[name].rank}: {'hit' if hit else 'miss'}"
        yield _tag(34 + 62 * index, _CARDS_Y[seat] + 54, words, 59, _GREEN if hit else _GREY)


def _crewed_plane(scene: Scene, seat: int, plane: View) -> Markup:
    airmen: list[Any] = [*choices.as_seated(scene, plane), None, None]
    top = _CARDS_Y[seat]
    body = el("g", airframe(plane["card"], seat, 76), transform=f"rotate({180 * seat})")
    return join(
        el(
            "rect.ww2-bay",
            width=_BAY_WIDTH,
            height=_BAY_HEIGHT,
            rx=12,
            fill="#fff",
            fill_opacity=0.6,
        ),
        moved(_PLANE_X, _PLANE_Y[seat], el("g", body, class_=f"ww2-arrives-{seat}")),
        _chip(5, 137 if seat else 5, plane["card"]),
        (_card(10 + 62 * index, top, airmen[index]) for index in (0, 1)),
        (text(34 + 62 * index, top + 79, name, 11.5) for index, name in enumerate(_SEATS)),
    )


def _chance_of_falling(scene: Scene, seat: int, plane: View, live: bool) -> Markup | None:
    danger = choices.danger(scene, plane)
    if not danger:
        return None
    chance = danger.exact().probability(SHOT_DOWN)
    fraction = str(chance) if 0 < chance < 1 else ""
    gauge = join(
        el("rect", x=-30, y=-32, width=56, height=64, fill="transparent"),
        text(0, -15, "Risk", 11.5),
        text(0, 2, percent(chance), 16, font_weight=800),
        el("rect", x=-19, y=7, width=38, height=5, rx=2.5, fill="currentColor", opacity=0.2),
        el("rect", x=-19, y=7, width=38 * float(chance), height=5, rx=2.5, fill=FLAME),
        text(0, 24, fraction, 10.5 if len(fraction) < 8 else 9),
    )
    if live and not scene.event:
        label = (
            f"The {named(CARDS[plane['card']])} falls to an attack with chance {exactly(chance)}"
        )
        gauge = hotspot(
            f"{label}. See the working.", gauge, data_ui=scene.lab_command(danger, SHOT_DOWN)
        )
    return moved(105, _PLANE_Y[seat], gauge, data_key="risk")


def _target(scene: Scene, seat: int, strike: Strike) -> Markup:
    kills = scene.show_odds and strike.kills
    return hotspot(
        f"Attack the {named(strike.target)}",
        el(
            "rect.ww2-lit",
            width=_BAY_WIDTH,
            height=_BAY_HEIGHT,
            rx=12,
            fill="transparent",
            stroke=FLAME if kills else GOLD,
            stroke_width=5 if kills else 3,
        ),
        scene.show_odds and _comparison(seat, strike.airmen, strike.hits),
        kills and effects.reticle(_PLANE_X, _PLANE_Y[seat], 24),
        data_action=strike.action,
        data_key="target",
    )


def _formation(scene: Scene, seat: int, live: bool) -> Iterator[Markup]:
    view, shot = scene.view, scene.showing("attacked")
    flying = {plane["place"]: plane for plane in view["planes"][seat]}
    offers = {strike.target: strike for strike in choices.strikes(scene)} if live else {}
    for place in range(3):
        if not (plane := flying.get(place)):
            yield moved(*_bay(seat, place), _outline(_BAY_WIDTH, _BAY_HEIGHT, 12))
            continue
        name, airmen = plane["card"], ", ".join(CARDS[each].name for each in plane["airmen"])
        about = f"{SIDES[seat]}'s {named(CARDS[name])}. Pilot and crew: {airmen or 'not dealt'}."
        under_fire = shot and shot["target"] == name
        yield moved(
            *_bay(seat, place),
            el("g", _crewed_plane(scene, seat, plane), role="img", aria_label=about),
            shot and under_fire and el("g", _comparison(seat, shot["airmen"], shot["hits"])),
            name in offers and _target(scene, seat, offers[name]),
            _chance_of_falling(scene, seat, plane, live),
            data_key=f"{view['battle']}-{name}",
        )


# The middle of the table


def _draw_pile(x: float, y: float, count: int, colour: str) -> Markup:
    if not count:
        return _card(x, y, None)
    layers = range((count + 7) // 8)
    return join(
        (moved(x + 1.2 * n, y - 1.2 * n, cards.back(colour), scale=_CARD_SCALE) for n in layers),
        _tag(x + 26, y + 60, str(count), 30, PAPER, INK),
    )


def _own_decks(scene: Scene) -> Iterator[Markup]:
    """Each side's deck and the card that it last flipped, with the coin between them."""
    flip, top = scene.showing("flipped", "took_off"), _MIDDLE - 40
    for seat, deck in enumerate(scene.view["own_decks"]):
        latest = flip["card"] if flip and flip["seat"] == seat else [None, *deck["discards"]][-1]
        deck_x, flipped_x = (338, 272) if seat else (20, 88)
        yield el("g", _draw_pile(deck_x, top, len(deck["cards"]), LIVERIES[seat].body))
        yield _card(flipped_x, top, latest)
        yield text(330 if seat else 78, top + 90, f"{SIDES[seat]}'s deck", 13)
    if toss := scene.latest("tossed"):
        coin = el("g.df-flip", dice.coin(toss.facts["seat"] == 0), data_key=toss.facts["number"])
        yield moved(WIDTH / 2 - 22, top + 8, coin)
        yield text(WIDTH / 2, top + 70, f"{SIDES[toss.facts['seat']]} flips first", 12)


def _attacker_pose(scene: Scene) -> Pose:
    seat, here = scene.view["attacker"]["seat"], (WIDTH / 2, _MIDDLE - 20)
    target = _under_fire(scene)
    return *here, heading(here, target) if target else 180 * seat


def _under_fire(scene: Scene) -> Pose | None:
    shot = scene.showing("attacked", "shot_down")
    if not shot:
        return None
    enemy = 1 - shot["seat"]
    places = {plane["card"]: plane["place"] for plane in scene.view["planes"][enemy]}
    return _plane_at(enemy, places.get(shot["target"], shot.get("place", 0)))


def _attack(scene: Scene) -> Iterator[Markup]:
    view, top = scene.view, _MIDDLE - 58
    deck, attacker = view["deck"], view["attacker"]
    yield el("g", _draw_pile(14, top + 4, len(deck["cards"]), _NEUTRAL_BACK))
    yield text(40, top + 90, "Deck", 12)
    shown = deck["discards"][-_MOST_DISCARDS_SHOWN:]
    chips = (
        moved(
            112 + 23 * index,
            top + 102,
            el("g.df-flip.ww2-discard", _chip(0, 0, name), style=f"--nth:{index}"),
            data_key=name,
        )
        for index, name in enumerate(shown)
    )
    yield el("g", bool(shown) and text(104, top + 119, "Discards", 12, text_anchor="end"), chips)
    if not attacker:
        return
    seat, name = attacker["seat"], attacker["card"]
    airmen: list[Any] = [*choices.as_seated(scene, attacker), None, None]
    plane = el("g.ww2-arrives-0", airframe(name, seat, 88))
    yield el(
        "g",
        posed("attacker", _attacker_pose(scene), plane),
        (_card(104 + 152 * n, top + 4, airmen[n], f"ww2-drawn-{n}") for n in (0, 1)),
        (text(128 + 152 * n, top + 86, label, 12) for n, label in enumerate(_SEATS)),
        _card(346, top + 4, name),
        text(370, top + 86, "Attacker", 12),
        data_key=f"{name}-{len(deck['cards'])}",
    )


def _gunfire(scene: Scene) -> Iterator[Markup]:
    target = _under_fire(scene)
    if target and (shot := scene.showing("attacked")):
        x, y, _ = _attacker_pose(scene)
        yield effects.tracer((x + (target[0] - x) / 4, y + (target[1] - y) / 4), target, scene.beat)
        for index, hit in enumerate(shot["hits"]):
            if hit:
                yield effects.burst(target[0] - 16 + 32 * index, target[1], (scene.beat, index))
    elif target and (down := scene.showing("shot_down")):
        plane = airframe(down["target"], 1 - down["seat"], 76)
        yield effects.falling(*target, plane, scene.beat)


def _headline(scene: Scene) -> tuple[str, str] | None:
    view, event = scene.view, scene.event
    if event and event.kind == "redealt":
        return "Four aces seated!" if event.rule == "W11" else "Deadlock!", "Deal the crews again"
    if event and event.kind == "reshuffled":
        return "Reshuffle", "The deck has run out"
    if view["phase"] == "waiting" and (scored := scene.latest("scored")):
        side, points = SIDES[scored.facts["seat"]], counted(scored.facts["points"], "point")
        how = "Caught on the ground" if scored.rule == "W4" else "The sky is clear"
        won = "the match" if view["outcome"] else f"battle {view['battle']}"
        return f"{side} wins {won}", f"{how}: {points}"
    return None


def _banner(title: str, words: str) -> Markup:
    return el(
        "g.ww2-banner",
        el("rect", x=54, y=_MIDDLE - 44, width=300, height=88, rx=14, fill=INK, stroke=GOLD),
        text(WIDTH / 2, _MIDDLE - 5, title, 25, fill=GOLD, font_weight=800),
        text(WIDTH / 2, _MIDDLE + 23, words, 15, fill="#fff"),
        data_key=title,
    )


def _on_the_ground(scene: Scene) -> Iterator[Markup]:
    """Before the first scramble, each side's three kinds of plane wait in outline."""
    for seat in (0, 1):
        for place, rank in enumerate(PLANE_KINDS):
            x, y = _bay(seat, place)
            body = el("g", airframe(f"{rank}S", seat, 96), transform=f"rotate({180 * seat})")
            yield moved(x + 65, y + 72, body, opacity=0.85)
            yield text(x + 65, y + 148, f"{rank}: {PLANE_KINDS[rank]}", 13)


def draw(scene: Scene, live: bool) -> Markup:
    """`live` adds the parts that can be clicked."""
    view, headline = scene.view, _headline(scene)
    middle = _attack(scene) if view["phase"] == "attacks" else _own_decks(scene)
    if headline and view["phase"] == "waiting":
        middle = iter(())
    return join(
        el("g", not view["battle"] and _on_the_ground(scene)),
        (el("g", _formation(scene, seat, live)) for seat in (1, 0)),
        el("g", middle, data_key=view["phase"] == "attacks" and "attacks"),
        el("g", _gunfire(scene), headline and _banner(*headline)),
    )
