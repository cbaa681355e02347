"""The map table: the two formations, and between them the decks and the attacker."""

from collections.abc import Iterator

from dogfight_nb.games.ww2.rules import lines
from dogfight_nb.games.ww2.rules.state import SIDES
from dogfight_nb.kit import Card, Scene, counted, drawing
from dogfight_nb.kit.drawing import (
    FLAME,
    GOLD,
    Markup,
    Pose,
    el,
    heading,
    join,
    moved,
    posed,
    svg,
    text,
)

from . import formation
from .choices import Choices, ShownAttack
from .formation import BAY_HEIGHT, SEATS, dealt_card
from .plotting_table import CREAM, DARK, GREEN, HEIGHT, LIVERIES, MAP, SEA, WIDTH, airframe, tag

_CENTRE = WIDTH / 2, HEIGHT / 2
_CARD_SCALE = 0.85
_TOP = HEIGHT / 2 - 44  # of the cards in the middle
_CAPTIONS = _TOP + 86
_DECK_BACK, _DISCARDS_BACK = "#4d5d33", "#8a8672"


def _pile(x: float, name: str, pile: list[Card], colour: str) -> Markup:
    card = drawing.card_back(colour) if pile else drawing.card_outline()
    return el(
        "g",
        moved(x, _TOP, card, scale=_CARD_SCALE),
        tag(x + 25.5, _TOP + 36, len(pile), 28, CREAM, DARK),
        text(x + 25.5, _CAPTIONS, name, 12),
    )


def _own_decks(choices: Choices) -> Iterator[Markup]:
    """Draw each side's deck and the card that it last flipped, with the coin between them."""
    scene = choices.scene
    flip = scene.showing("flipped", "took_off")
    for seat, deck in enumerate(choices.battle.own_decks):
        latest = deck.discards[-1] if deck.discards else None
        if flip and flip["seat"] == seat:
            latest = flip["card"]
        deck_x, flipped_x = (364, 296) if seat else (25, 93)
        yield _pile(deck_x, f"{SIDES[seat]}'s deck", deck.cards, LIVERIES[seat].body)
        yield dealt_card(flipped_x, _TOP, latest, _CARD_SCALE)
    if toss := scene.latest("tossed"):
        coin = el("g.df-flip", drawing.coin(toss.facts["seat"] == 0), data_key=toss.facts["number"])
        yield moved(WIDTH / 2 - 22, _TOP + 8, coin)
        yield text(WIDTH / 2, _TOP + 70, f"{SIDES[toss.facts['seat']]} flips first", 12)
    if flip:
        yield el("g", data_sound="card", data_key=scene.beat)


def _target_pose(choices: Choices, attack: ShownAttack) -> Pose | None:
    if not attack.strike:
        return None
    enemy = 1 - attack.seat
    if attack.strike.target in choices.battle.flying(enemy):
        return formation.plane_at(enemy, choices.battle.plane(enemy, attack.strike.target).place)
    fallen = choices.scene.latest("shot_down")
    return formation.plane_at(enemy, fallen.facts["place"]) if fallen else None


def _attacker(attack: ShownAttack, target: Pose | None) -> Markup:
    """Draw the attacker between its two airmen, pointing at its target."""
    colour = LIVERIES[attack.seat].body
    airmen = [*attack.airmen, None, None]
    plane = el("g.ww2-arrives-0", airframe(attack.plane, attack.seat, 84))
    angle = heading(_CENTRE, target) if target else 180 * attack.seat
    words = f"{SIDES[attack.seat]}'s attacker: {attack.plane.symbol}"

    def airman(index: int) -> Markup:
        x = 104 + 181 * index
        return join(
            el("rect", x=x - 5, y=_TOP - 5, width=61, height=96, rx=6, fill=colour),
            dealt_card(x, _TOP, airmen[index], _CARD_SCALE, f"ww2-drawn-{index}"),
            text(x + 25.5, _CAPTIONS, SEATS[index], 12, fill="#fff"),
        )

    return el(
        "g",
        airman(0),
        airman(1),
        posed("attacker", (*_CENTRE, angle), plane),
        moved(166, _TOP + (-6 if attack.seat else 66), drawing.card_chip(attack.plane), scale=0.9),
        role="img",
        aria_label=words,
        data_key=attack.plane,
    )


def _lines_of_fire(choices: Choices, attack: ShownAttack, target: Pose | None) -> Iterator[Markup]:
    """Draw a green line to each plane that can be shot down, and a dotted one to the target."""
    enemy = 1 - attack.seat
    for offer in choices.offers:
        if choices.foretells and offer.kills:
            end = formation.plane_at(enemy, choices.battle.plane(enemy, offer.target).place)
            line = drawing.polyline((_CENTRE, end))
            yield el("path.ww2-kill", d=line, stroke=GREEN, stroke_width=12, opacity=0.5)
    if target:
        line = drawing.polyline((_CENTRE, target))
        yield el("path", d=line, stroke=FLAME, stroke_width=3, stroke_dasharray="3 7")


def _gunfire(scene: Scene, attack: ShownAttack, target: Pose) -> Iterator[Markup]:
    if shot := scene.showing("attacked"):
        yield drawing.tracer(_CENTRE, target, scene.beat)
        for index, hit in enumerate(shot["hits"]):
            if hit:
                yield drawing.burst(target[0] - 16 + 32 * index, target[1], (scene.beat, index))
    elif down := scene.showing("shot_down"):
        yield drawing.falling(*target, airframe(down["target"], 1 - down["seat"], 68), scene.beat)
    elif attack.is_over and attack.strike and attack.strike.kills:
        yield drawing.smoke(target[0], target[1], scene.beat, 1.6)
        yield tag(target[0] + 12, target[1] + 26, "Shot down", 96, DARK)


def _headline(choices: Choices) -> tuple[str, str] | None:
    scene = choices.scene
    battle = choices.battle
    if scene.event and scene.event.kind == "redealt":
        four_aces = scene.event.rule == lines.FOUR_ACES.rule
        return "Four aces seated!" if four_aces else "Deadlock!", "Deal the crews again"
    if scene.event and scene.event.kind == "reshuffled":
        return "Reshuffle", "The deck has run out"
    if battle.phase == "waiting" and (scored := scene.latest("scored")):
        side = SIDES[scored.facts["seat"]]
        points = counted(scored.facts["points"], "point")
        how = "Caught on the ground" if scored.rule == lines.WALKOVER.rule else "The sky is clear"
        won = "the match" if scene.view["outcome"] else f"battle {battle.number}"
        return f"{side} wins {won}", f"{how}: {points}"
    return None


def _banner(title: str, words: str) -> Markup:
    return el(
        "g.ww2-banner",
        el("rect", x=60, y=HEIGHT / 2 - 44, width=320, height=88, rx=3, fill=DARK, stroke=GOLD),
        text(WIDTH / 2, HEIGHT / 2 - 5, title, 23, fill=GOLD, font_weight=800),
        text(WIDTH / 2, HEIGHT / 2 + 23, words, 15, fill=CREAM),
        data_key=title,
    )


def _middle(choices: Choices, target: Pose | None) -> Iterator[Markup]:
    if choices.battle.phase != "attacks":
        yield from _own_decks(choices)
        return
    yield _pile(10, "Deck", choices.battle.deck.cards, _DECK_BACK)
    yield _pile(379, "Discards", choices.battle.deck.discards, _DISCARDS_BACK)
    if attack := choices.attack:
        yield _attacker(attack, target)
        yield el("g", target and _gunfire(choices.scene, attack, target))


def draw(choices: Choices) -> Markup:
    """Draw everything on the table, in a space of `WIDTH` by `HEIGHT`."""
    battle = choices.battle
    attack = choices.attack
    headline = _headline(choices)
    target = attack and _target_pose(choices, attack)
    return join(
        MAP,
        el("g", attack and _lines_of_fire(choices, attack, target), stroke_linecap="round"),
        el("g", not battle.number and map(formation.on_the_ground, (0, 1))),
        (el("g", formation.draw(choices, seat)) for seat in (1, 0)),
        el("g", not headline and _middle(choices, target), data_key=battle.phase),
        el("g", headline and _banner(*headline)),
    )


def picture(choices: Choices) -> Markup:
    """Draw the table with no style sheet. An attacker that has no formation is shown close up."""
    battle = choices.battle
    attack = choices.attack
    top = 0
    height = HEIGHT
    if attack and not battle.planes[attack.seat]:
        height -= BAY_HEIGHT
        top = BAY_HEIGHT * attack.seat
    table = moved(0, -top, SEA, draw(choices))
    # The inner picture cuts off the map's edges, whatever shape the outer one is given.
    return svg(
        WIDTH, height, el("svg", table, width=WIDTH, height=height), label="The board", color=DARK
    )
