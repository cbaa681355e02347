"""One scene of Circuit, with the few things that every part of the board asks of it."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from typing import cast

from dogfight_nb.games.circuit.rules import experiments, rules
from dogfight_nb.games.circuit.rules.experiments import Approach, Damage
from dogfight_nb.games.circuit.rules.state import CircuitOptions, Space
from dogfight_nb.games.circuit.rules.view import CircuitView
from dogfight_nb.kit import CARDS, Card, Scene


def in_order(cards: list[str]) -> list[Card]:
    """Sort cards by value, and then by suit."""
    return sorted((CARDS[card] for card in cards), key=lambda card: (card.value, card))


class Table:
    """Reads a scene. It knows only what the person at the screen may know."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.view = cast(CircuitView, scene.view)
        self.options = CircuitOptions(**scene.view["options"])
        self.track = self.options.track
        self.planes = [
            Approach(space, CARDS[last] if last else None)
            for space, last in zip(self.view["spaces"], self.view["last"], strict=True)
        ]
        self.hand = in_order(self.view["hand"])
        allowed = scene.actions
        self.choices = [card for card in self.hand if card in allowed]

    @property
    def seat(self) -> int:
        """The seat of the person who is choosing a card."""
        assert self.scene.me
        return self.scene.me.number

    def path(self, seat: int, card: Card) -> tuple[Space, ...]:
        """List the spaces through which a card would take a plane."""
        space, last = self.planes[seat]
        return rules.flight_path(self.track, space, card, last)

    def damage(self, mine: Card, reply: Card) -> Damage:
        """Work out what one of the person's cards does against one reply."""
        planes = self.planes[self.seat], self.planes[1 - self.seat]
        return experiments.exchange(self.track, *planes, mine, reply)

    @cached_property
    def replies(self) -> dict[Card, Fraction]:
        """The chance of each card that the enemy may play. It is empty if no odds are shown."""
        me = self.scene.me
        if not (me and self.scene.show_odds):
            return {}
        return dict(experiments.reply(me.guess(), me.number).exact().items())

    @cached_property
    def landings(self) -> dict[Space, Fraction]:
        """The chance that the enemy lands on each space, from `replies`."""
        chances: dict[Space, Fraction] = defaultdict(Fraction)
        for reply, chance in self.replies.items():
            chances[self.path(1 - self.seat, reply)[-1]] += chance
        return dict(chances)
