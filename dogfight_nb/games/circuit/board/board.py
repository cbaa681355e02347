"""The board of Dogfight Circuit."""

from collections.abc import Callable, Iterator
from pathlib import Path

from dogfight_nb.games.circuit.rules import rules
from dogfight_nb.games.circuit.rules.experiments import Damage
from dogfight_nb.games.circuit.rules.state import SIDES
from dogfight_nb.kit import CARDS, Board, Experiment, Scene, drawing
from dogfight_nb.kit.drawing import FLAME, Markup, el, in_the_sky, join, moved, odds_bar, svg, text

from . import track
from .track import options, seen

_PANEL_WIDTH, _PANEL_HEIGHT = 132, 290
_TONES = {Damage(2, 0): "good", Damage(1, 0): "fair", Damage(0, 1): "poor", Damage(0, 2): "bad"}


def _in_order(hand: list[str]) -> list[str]:
    return sorted(hand, key=lambda each: (CARDS[each].value, each))


def _damage(taken: int, limit: int) -> Iterator[Markup]:
    step = min(17, 116 / limit)
    for index in range(limit):
        x = 66 + step * (index - limit / 2) + 1
        look = {"stroke": "currentColor", "fill": FLAME if index < taken else "none"}
        yield el("rect", x=x, y=36, width=step - 2.5, height=13, rx=3, **look)


def _restriction(last: str | None) -> str:
    card = CARDS.get(last or "")
    if rules.too_fast_to_turn(card):
        return "Too fast to turn"
    return f"Must beat a {card.rank}" if card and card in rules.SLOW_CARDS else ""


def _cockpit(scene: Scene, seat: int) -> Markup:
    """A pilot's damage, last card, draw pile and discards."""
    view, livery = seen(scene), track.LIVERIES[seat]
    taken, limit = view["damage"][seat], options(scene).damage_limit
    discards, left = view["discards"][seat], view["pile_sizes"][seat]
    slot = drawing.card_outline()
    top = (
        el("g.df-flip", drawing.card_face(discards[-1]), data_key=discards[-1])
        if discards
        else slot
    )
    choosing = not scene.event and not scene.view["outcome"]
    earlier = _in_order(discards[:-1])
    return join(
        el("rect.circuit-panel", width=_PANEL_WIDTH, height=_PANEL_HEIGHT, rx=12, fill="#fffb"),
        moved(19, 18, drawing.plane("biplane", livery, 26)),
        text(36, 23, SIDES[seat], 14, text_anchor="start", font_weight=700),
        _damage(taken, limit),
        text(66, 64, f"Damage {min(taken, limit)} of {limit}", 12),
        moved(8, 84, drawing.card_back(livery.body) if left else slot, scale=0.75),
        text(30, 172, f"Pile {left}", 11),
        moved(64, 73, top),
        text(94, 172, "Last card", 11),
        text(66, 190, _restriction(view["last"][seat] if choosing else None), 12, font_weight=800),
        (
            moved(6 + 24.3 * (n % 5), 197 + 30 * (n // 5), drawing.card_chip(each), scale=0.93)
            for n, each in enumerate(earlier)
        ),
    )


def _about_pilot(scene: Scene, seat: int) -> str:
    view = seen(scene)
    discards = ", ".join(CARDS[each].name for each in view["discards"][seat]) or "none"
    return f"{SIDES[seat]}: {view['damage'][seat]} damage. Discards: {discards}."


def _about_track(scene: Scene) -> str:
    return "Richthofen is on space {} and Coppens on space {}.".format(*seen(scene)["spaces"])


class CircuitBoard(Board):
    airframe = "biplane"
    style = Path(__file__).with_name("board.css")

    def picture(self, scene: Scene) -> Markup:
        width, hand = track.WIDTH + 2 * _PANEL_WIDTH + 20, _in_order(seen(scene)["hand"])
        return in_the_sky(
            width,
            track.HEIGHT + (114 if hand else 20),
            moved(10, 10, _cockpit(scene, 0)),
            moved(10 + _PANEL_WIDTH, 10, track.draw(scene)),
            moved(width - 10 - _PANEL_WIDTH, 10, _cockpit(scene, 1)),
            (
                moved(
                    width / 2 + 66 * (n - len(hand) / 2) + 3,
                    track.HEIGHT + 20,
                    drawing.card_face(each),
                )
                for n, each in enumerate(hand)
            ),
            label=_about_track(scene),
        )

    def stage(self, scene: Scene) -> Markup:
        left, right = (
            svg(_PANEL_WIDTH, _PANEL_HEIGHT, _cockpit(scene, seat), label=_about_pilot(scene, seat))
            for seat in (0, 1)
        )
        loop = svg(track.WIDTH, track.HEIGHT, track.draw(scene), label=_about_track(scene))
        return el("div.circuit-stage", left, loop, right)

    def prompt(self, scene: Scene) -> str:
        assert scene.me
        last = CARDS.get(seen(scene)["last"][scene.me.number] or "")
        if last and last in rules.SLOW_CARDS:
            return f"play a card higher than {last.rank}, or you would stall."
        limit = options(scene).damage_limit
        return f"play a card to fly that far. Red cards also fire. Deal {limit} damage to win."

    def tray(self, scene: Scene) -> Markup:
        view, stakes = seen(scene), {card: scene.stake(card) for card in scene.actions}
        slots = [
            _slot(scene, card, index, stakes.get(card))
            for index, card in enumerate(_in_order(view["hand"]))
        ]
        backs = [el("div.circuit-slot", drawing.card_picture(None))] * view["hand_sizes"][0]
        stake = next(iter(stakes.values()), None)
        return el(
            "div.circuit-tray",
            el("div.circuit-hand", backs if scene.view["seat"] is None else slots),
            stake and el("p.df-assumption", f"Odds assume: {stake.assumption}"),
            class_=scene.show_odds and "circuit-with-odds",
        )


def _slot(scene: Scene, card: str, index: int, stake: Experiment | None) -> Markup:
    """A card in the hand, with where it goes and what it risks."""
    picture, name = drawing.card_picture(card), CARDS[card].name
    if not scene.me:
        is_chosen = card == seen(scene)["chosen"]
        words, look = el("span", is_chosen and "chosen"), is_chosen and "circuit-chosen"
        return el(
            "div.circuit-slot", el("div.circuit-card", picture, words, class_=look), data_key=card
        )
    if card not in scene.actions:
        why = el("span", "too slow")
        refused = el(
            "button.circuit-card.circuit-barred", picture, why, type="button", data_try=card
        )
        return el("div.circuit-slot", refused, data_key=card)
    # In a challenge, working out where the card goes is the reader's task.
    where = "" if scene.in_challenge else _destination(scene, scene.me.number, card)
    play = el(
        "button.circuit-card",
        picture,
        el("span", where),
        type="button",
        data_action=card,
        data_hotkey=(index + 1) % 10,
        aria_label=f"Play the {name} {where}".strip(),
    )
    return el(
        "div.circuit-slot", play, stake and _odds(scene, stake), data_key=card, data_preview=card
    )


def _destination(scene: Scene, seat: int, card: str) -> str:
    end = track.path_of(scene, seat, card)[-1]
    return f"to {end}, fire" if CARDS[card].red and isinstance(end, int) else f"to {end}"


def _odds(scene: Scene, stake: Experiment) -> Markup:
    """Each chance opens its own working."""
    odds = stake.exact()

    def link(words: str, event: Callable[[Damage], bool], tone: str) -> Markup:
        chance = odds.probability(event)
        shown = el("span", words), el("b", chance, class_=bool(chance) and tone)
        return scene.lab_link(stake, shown, outcome=event, headline=words.lower())

    return el(
        "div.circuit-odds",
        link("Hit", lambda damage: damage.dealt > 0, "df-gain"),
        link("Be hit", lambda damage: damage.taken > 0, "df-risk"),
        odds_bar(odds, _TONES),
    )


BOARD = CircuitBoard()
