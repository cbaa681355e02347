"""Small games that give nothing but their rules, as an author's first try would."""

from dataclasses import dataclass, field

import dogfight_nb as df
from dogfight_nb import kit


@dataclass
class Heights(kit.State):
    heights: list[int] = field(default_factory=lambda: [0, 0])
    dice: list[int] = field(default_factory=list)


class Climb(kit.Rules[Heights]):
    """Climb to 20 first.

    Roll one die or two, and climb by their total. A 1 stalls you.
    """

    def actions(self, state, seat):
        return ["one", "two"]

    def apply(self, state, seat, action, chance, log):
        state.dice = [chance.roll(6) for _ in range(1 if action == "one" else 2)]
        if 1 not in state.dice:
            state.heights[seat] += sum(state.dice)
        state.to_act = (1 - seat,)
        if state.heights[seat] >= 20:
            state.end(seat, f"{self.sides[seat]} reaches 20.")

    def at_stake(self, before, after, seat, action):
        return "stall" if 1 in after.dice else "climb"


@dataclass
class Hands(kit.SimultaneousState):
    deck: kit.Hidden[list[kit.Card]] = field(default_factory=list)
    hands: kit.Own[list[kit.Card]] = field(default_factory=lambda: [[], []])
    tricks: list[int] = field(default_factory=lambda: [0, 0])


class Tricks(kit.SimultaneousRules[Hands]):
    """Both play a card at once, and the higher takes the trick."""

    def begin(self, state, chance, log):
        state.deck = kit.cards("2H 3H 4H 5H 6H 7H 8H 9H 10H JH")
        state.hands = [[chance.draw(state.deck) for _ in range(3)] for _ in (0, 1)]
        state.to_act = (0, 1)

    def actions(self, state, seat):
        return list(state.hands[seat])

    def resolve(self, state, choices, chance, log):
        for hand, card in zip(state.hands, choices, strict=True):
            hand.remove(card)
        state.tricks[choices[1].value > choices[0].value] += 1
        if not state.hands[0]:
            state.end(int(state.tricks[1] > 1), "Two tricks win.")

    def at_stake(self, before, after, seat, action):
        return "take it" if after.tricks[seat] > before.tricks[seat] else "lose it"


@dataclass
class Grid(kit.State):
    squares: list[list[str]] = field(default_factory=lambda: [[""] * 3 for _ in range(3)])


class Noughts(kit.Rules[Grid]):
    sides = ("X", "O")

    def actions(self, state, seat):
        rows = enumerate(state.squares)
        return [f"{'abc'[x]}{y + 1}" for y, row in rows for x, mark in enumerate(row) if not mark]

    def apply(self, state, seat, action, chance, log):
        rows, mark = state.squares, self.sides[seat]
        rows[int(action[1]) - 1]["abc".index(action[0])] = mark
        state.to_act = (1 - seat,)
        diagonals = [[rows[n][n] for n in range(3)], [rows[n][2 - n] for n in range(3)]]
        if [mark] * 3 in [*rows, *map(list, zip(*rows, strict=True)), *diagonals]:
            state.end(seat, f"{mark} has three in a row.")
        elif not self.actions(state, seat):
            state.end(None, "The grid is full.")


@dataclass
class Pack(kit.State):
    deck: kit.Hidden[list[kit.Card]] = field(default_factory=df.deck)
    hands: kit.Own[list[kit.Card]] = field(default_factory=lambda: [[], []])
    bid: tuple[int, int] | None = None


class Bid(kit.Move):
    count: int


class GoFish(kit.Rules[Pack]):
    """Turns are taken, with a whole deck, and typed moves stand beside plain ones."""

    notation = kit.Notation(Bid)

    def begin(self, state, chance, log):
        state.hands = [chance.deal(state.deck, 7) for _ in (0, 1)]
        state.to_act = (0,)

    def actions(self, state, seat):
        return [Bid(1), Bid(2), "draw", "top", "steal"]

    def apply(self, state, seat, action, chance, log):
        if action == "top":
            state.hands[seat].append(state.deck.pop(0))
        elif action in ("draw", "steal"):
            pile = state.deck if action == "draw" else state.hands[1 - seat]
            state.hands[seat].append(chance.draw(pile))
        else:
            state.bid = seat, action.count
        state.to_act = (1 - seat,)
        if len(state.hands[seat]) > 9 or len(state.deck) < 30:
            state.end(seat, "That is a handful.")

    def at_stake(self, before, after, seat, action):
        if action == "bid 2":
            return sum(card.red for card in before.hands[1 - seat])
        if action != "bid 1" and after.hands[seat][-1].rank == "A":
            return "ace"
        return None
