"""The whole sky: the goal, the two formations, and between them the decks and the attacker."""

from collections.abc import Iterator

from dogfight_nb.games.ww2.rules import lines
from dogfight_nb.games.ww2.rules.state import SIDES, Battle
from dogfight_nb.kit import Card, Scene, counted, drawing
from dogfight_nb.kit.drawing import (
    FLAME,
    GOLD,
    INK,
    PAPER,
    Markup,
    Pose,
    el,
    heading,
    join,
    moved,
    posed,
    text,
)

from . import formation
from .choices import Choices, ShownAttack
from .formation import CARD_SCALE, HEIGHT, LIVERIES, SEATS, WIDTH, airframe, dealt_card, tag

GOAL_HEIGHT = 44

_CENTRE = WIDTH / 2, HEIGHT / 2
_TOP = HEIGHT / 2 - 42  # of the cards in the middle
_DECK_BACK, _DISCARDS_BACK = "#3f6b4f", "#8794a3"


def _pile(x: float, name: str, pile: list[Card], colour: str) -> Markup:
    layers = range((len(pile) + 7) // 8)
    return el(
        "g",
        dealt_card(x, _TOP, None),
        (moved(x + n, _TOP - n, drawing.card_back(colour), scale=CARD_SCALE) for n in layers),
        tag(x + 25, _TOP + 56, len(pile), 30, PAPER, INK),
        text(x + 25, _TOP + 84, name, 12),
    )


def _own_decks(choices: Choices) -> Iterator[Markup]:
    """Each side's deck and the card that it last flipped, with the coin between them."""
    flip = choices.scene.showing("flipped", "took_off")
    for seat, deck in enumerate(choices.battle.own_decks):
        latest = flip["card"] if flip and flip["seat"] == seat else [None, *deck.discards][-1]
        deck_x, flipped_x = (338, 272) if seat else (20, 88)
        yield _pile(deck_x, f"{SIDES[seat]}'s deck", deck.cards, LIVERIES[seat].body)
        yield dealt_card(flipped_x, _TOP, latest)
    if toss := choices.scene.latest("tossed"):
        coin = el("g.df-flip", drawing.coin(toss.facts["seat"] == 0), data_key=toss.facts["number"])
        yield moved(WIDTH / 2 - 22, _TOP + 8, coin)
        yield text(WIDTH / 2, _TOP + 70, f"{SIDES[toss.facts['seat']]} flips first", 12)


def _target_pose(choices: Choices, attack: ShownAttack) -> Pose | None:
    if not attack.strike:
        return None
    enemy = 1 - attack.seat
    if attack.strike.target in choices.battle.flying(enemy):
        return formation.plane_at(enemy, choices.battle.plane(enemy, attack.strike.target).place)
    fallen = choices.scene.latest("shot_down")
    return formation.plane_at(enemy, fallen.facts["place"]) if fallen else None


def _attacker(attack: ShownAttack, target: Pose | None) -> Markup:
    """In a frame of its side's colour, under its name, and pointing at its target."""
    livery, airmen = LIVERIES[attack.seat], [*attack.airmen, None, None]
    frame = {"x": 72, "y": HEIGHT / 2 - 60, "width": 264, "height": 120, "rx": 16}
    plane = el("g.ww2-arrives-0", airframe(attack.plane, attack.seat, 96))
    words = f"{SIDES[attack.seat]}'s attacker: {attack.plane.symbol}"
    return el(
        "g",
        el("rect.ww2-attacker", fill="#fff", stroke=livery.wing, stroke_width=5, **frame),
        (dealt_card(86 + 188 * n, _TOP, airmen[n], f"ww2-drawn-{n}") for n in (0, 1)),
        (text(110 + 188 * n, _TOP + 82, label, 12) for n, label in enumerate(SEATS)),
        tag(WIDTH / 2, HEIGHT / 2 + (-62 if attack.seat else 62), words, 176, livery.body),
        target and _sight_line(target),
        posed(
            "attacker", (*_CENTRE, heading(_CENTRE, target) if target else 180 * attack.seat), plane
        ),
        data_key=attack.plane,
    )


def _sight_line(target: Pose) -> Markup:
    look = {
        "stroke": FLAME,
        "stroke_width": 3,
        "stroke_dasharray": "3 7",
        "stroke_linecap": "round",
    }
    return el("path", d=drawing.polyline((_CENTRE, target)), pointer_events="none", **look)


def _gunfire(scene: Scene, attack: ShownAttack, target: Pose) -> Iterator[Markup]:
    if shot := scene.showing("attacked"):
        yield drawing.tracer(_CENTRE, target, scene.beat)
        for index, hit in enumerate(shot["hits"]):
            if hit:
                yield drawing.burst(target[0] - 16 + 32 * index, target[1], (scene.beat, index))
    elif down := scene.showing("shot_down"):
        yield drawing.falling(*target, airframe(down["target"], 1 - down["seat"], 72), scene.beat)
    elif attack.is_over and attack.strike and attack.strike.kills:
        yield drawing.smoke(target[0], target[1], scene.beat, 1.6)
        yield tag(target[0] + 12, target[1] + 26, "Shot down", 96, INK)


def _headline(choices: Choices) -> tuple[str, str] | None:
    scene, battle = choices.scene, choices.battle
    if scene.event and scene.event.kind == "redealt":
        four_aces = scene.event.rule == lines.FOUR_ACES.rule
        return "Four aces seated!" if four_aces else "Deadlock!", "Deal the crews again"
    if scene.event and scene.event.kind == "reshuffled":
        return "Reshuffle", "The deck has run out"
    if battle.phase == "waiting" and (scored := scene.latest("scored")):
        side, points = SIDES[scored.facts["seat"]], counted(scored.facts["points"], "point")
        how = "Caught on the ground" if scored.rule == lines.WALKOVER.rule else "The sky is clear"
        won = "the match" if scene.view["outcome"] else f"battle {battle.number}"
        return f"{side} wins {won}", f"{how}: {points}"
    return None


def _banner(title: str, words: str) -> Markup:
    return el(
        "g.ww2-banner",
        el("rect", x=54, y=HEIGHT / 2 - 44, width=300, height=88, rx=14, fill=INK, stroke=GOLD),
        text(WIDTH / 2, HEIGHT / 2 - 5, title, 25, fill=GOLD, font_weight=800),
        text(WIDTH / 2, HEIGHT / 2 + 23, words, 15, fill="#fff"),
        data_key=title,
    )


def _middle(choices: Choices) -> Iterator[Markup]:
    if choices.battle.phase != "attacks":
        yield from _own_decks(choices)
        return
    yield _pile(8, "Deck", choices.battle.deck.cards, _DECK_BACK)
    yield _pile(348, "Discards", choices.battle.deck.discards, _DISCARDS_BACK)
    if attack := choices.attack:
        target = _target_pose(choices, attack)
        yield _attacker(attack, target)
        yield el("g", target and _gunfire(choices.scene, attack, target))


def _goal(battle: Battle) -> Iterator[Markup]:
    for seat, x in enumerate((68, WIDTH - 68)):
        points = counted(battle.score[seat], "point")
        yield tag(x, 12, f"{SIDES[seat]}: {points}", 132, LIVERIES[seat].body)
    yield text(WIDTH / 2, 17, f"First to {battle.options.points} wins", 14)
    yield text(WIDTH / 2, 38, "Shoot down every enemy plane to score a point.", 13)


def draw(choices: Choices) -> Markup:
    battle, headline = choices.battle, _headline(choices)
    sky = (
        el("g", not battle.number and map(formation.on_the_ground, (0, 1))),
        (el("g", formation.draw(choices, seat)) for seat in (1, 0)),
        el("g", not headline and _middle(choices), data_key=battle.phase),
        el("g", headline and _banner(*headline)),
    )
    return join(_goal(battle), moved(0, GOAL_HEIGHT, sky))
