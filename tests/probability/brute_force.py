"""Exact answers the slow way, sharing no code with the package."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction


class Fork(BaseException):
    def __init__(self, weights):
        self.weights = weights


class Rejected(BaseException):
    pass


def in_order(items):
    return sorted(items) if isinstance(items, set) else list(items)


class Scripted:
    """Follows a list of places, and raises `Fork` when it runs out."""

    def __init__(self, script):
        self.script = iter(script)

    def pick(self, weights):
        for place in self.script:
            return place
        raise Fork([Fraction(str(each)) for each in weights])

    def roll(self, sides=6, why=""):
        return 1 + self.pick([1] * int(sides))

    def total(self, count, sides=6):
        return sum(self.roll(sides) for _ in range(count))

    def toss(self, p=0.5):
        heads = Fraction(1, 2) if isinstance(p, str) else Fraction(str(p))
        return self.pick([heads, 1 - heads]) == 0

    def choose(self, among, weights=None):
        if isinstance(among, Mapping):
            weights = list(among.values())
        items = in_order(among.tolist() if hasattr(among, "tolist") else among)
        return items[self.pick([1] * len(items) if weights is None else weights)]

    def draw(self, pile, alike=None):
        if not isinstance(pile, list):  # The programs draw only once from a set or a dict.
            return self.choose(pile)
        return pile.pop(self.pick([1] * len(pile)))

    def draw_until(self, wanted, pile, discards):
        while pile:
            if (card := self.draw(pile)) in wanted:
                return card
            discards.append(card)
        return None

    def deal(self, pile, count, alike=None):
        return [self.draw(pile) for _ in range(count)]

    def shuffle(self, items):
        pile = in_order(items)
        return [self.draw(pile) for _ in range(len(pile))]

    def given(self, condition):
        if not condition:
            raise Rejected

    def loop(self):
        return lambda *state: None


def brute_force(rule, most_runs):
    """The chance of each outcome, and of the paths that there was no time for. Before `given`."""
    found, waiting = Counter(), [((), Fraction(1))]
    for runs, (script, chance) in enumerate(waiting):
        if runs == most_runs:
            return found, sum(chance for _, chance in waiting[runs:])
        try:
            found[rule(Scripted(script))] += chance
        except Rejected:
            pass
        except Fork as fork:
            ways, total = enumerate(fork.weights), sum(fork.weights)
            waiting += [((*script, at), chance * each / total) for at, each in ways if each]
    return found, 0
