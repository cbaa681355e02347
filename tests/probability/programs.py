"""Random small programs, with every call of `chance` and much that could fool a clever method."""

import re
from random import Random

# In a pattern, N is a number, D a die, T a test, V a variable and S a statement.
THROWS = [
    "chance.roll(2)",
    "chance.roll(3)",
    "chance.roll(np.int64(3))",
    "chance.roll(1 + abs(V) % 3)",
    "chance.total(2, 2)",
    "chance.toss()",
    "chance.toss(why='why')",
    "chance.toss(0.3)",
    "chance.toss(p=Fraction(1, 3))",
    "chance.toss(abs(V) % 3 / 2)",
    "chance.choose([1, True, 2])",
    "chance.choose((0, 1, 1))",
    "chance.choose(range(-1, 2))",
    "chance.choose({3, 1})",
    "chance.choose({0: 2, 1: 0, 5: 1})",
    "chance.choose([-1, 1], [abs(V), 1])",
    "chance.choose(np.arange(2), weights=np.array([0.1, 0.9]))",
    "chance.choose(df.Distribution({0: 1, 2: 3}))",
    "chance.choose(pile or [0])",
    "chance.choose([[1], [1, 2], [1]]).pop()",
    "chance.choose([(1, 2), (True, 2), (0, 0)])[0]",
    "len(chance.choose(['a', 'bb', 'a']))",
    "(chance.draw(pile) if pile else 0)",
    "(chance.draw(pile, alike=lambda card: card % 2) % 2 if pile else 0)",
    "(chance.draw_until({2}, pile, kept) or 0)",
    "sum(chance.deal(pile, min(2, len(pile))))",
    "sum(card % 2 for card in chance.deal([1, 2, 3, 4, 6], 2, alike=lambda card: card % 2))",
    "chance.shuffle([1, 2, 2])[V % 3]",
    "chance.shuffle(range(3)).pop()",
    "chance.deal([Frozen(1), Frozen(True), Frozen(2)], 2)[1].size",
    "chance.shuffle({1, 2, 3}).index(2)",
    "int(chance.choose([0.5, 1.5]) * 2)",
    "helper(chance, N)",
    "Die(2).roll(chance)",
    "chance.draw([1, 2, 3, 4], alike=lambda card: card < 3)",
    "chance.deal([1, 2, 3, 4], 2, alike=lambda card: 0)[0]",
    "chance.choose([Die(1), Die(2)]).sides",
    "chance.choose([Point(1, 2), Point(2, 2)]).across",
    "chance.choose(list(Side)).value",
    "chance.choose([side.value for side in Side])",
    "chance.choose([Frozen(1), Frozen(3)]).size",
    "df.experiment(at_most_two).run(chance)",
    "(chance.draw(bag) if bag else 0)",
    "(bag.pop() if bag else 0)",
    "chance.draw({1: 2, 3: 1})",
    "chance.draw({1, 2})",
]
NUMBERS = [
    *["V"] * 12,
    *"0123",
    *(f"(N {sign} N)" for sign in "++-*"),
    "(N // 2)",
    "(N % 3)",
    "(6 // (N + 1))",
    "-N",
    "abs(N)",
    "max(N, N)",
    "min(N, N, N)",
    "int(T)",
    "(N if T else N)",
    "(N or N)",
    "(N and N)",
    "len(str(N))",
    "len(f'{V!r:>2}{V}')",
    "len('%s' % N)",
    "len(json.dumps([N]))",
    "round(N / 2)",
    "int(Fraction(N, 2))",
    "TABLE[N % 3]",
    "{0: 4, 1: 5}.get(N, 6)",
    "[N, N][N % 2]",
    "sum(kept)",
    "len(kept)",
    "len(set(kept))",
    "kept.count(N)",
    "max(kept, default=0)",
    "(kept[-1] if kept else 0)",
    "(pile[0] if pile else 0)",
    "sorted([N, N, N])[1]",
    "sorted((N for _ in range(2)), reverse=True)[0]",
    "sum(N for _ in range(2))",
    "sum([N for _ in 'ab'], 1)",
    "sum(1 for _ in range(2) if T)",
    "sum(each * at for at, each in enumerate(kept))",
    "sum(one == other for one, other in zip(kept, kept[1:]))",
    "sum(map(lambda each: each + N, [1, 2]))",
    "max(Counter(N for _ in range(2)).values())",
    "int(statistics.mean([N, N]) * 2)",
    "math.prod(N for _ in range(2))",
    "next((at for at in range(2) if T), 7)",
    "(lambda extra=N: extra + V)()",
    "box.held",
    "tally[1]",
    *(
        re.sub(r"\bC\b", collection, reading)
        for collection in ("kept", "hand", "seen")
        for reading in (
            "len(C)",
            "sum(C)",
            "min(C, default=0)",
            "len(set(C))",
            "sum(sorted(C)[-2:])",
            "sum(each % 2 for each in C)",
            "len([each for each in C if each > V])",
            "len(set(C) & {1, 2})",
            "len({each % 2 for each in C})",
            "max(Counter(C).values(), default=0)",
            "Counter(C)[1]",
            "sum(list(C).count(each) for each in C)",
            "sum(key for key, number in Counter(C).items() if number > 1)",
            "max(C, key=lambda each: each % 2, default=0)",
            "next(iter(C), 0)",
            "([each + 1 for each in C] + [0])[0]",
            "int(sum(each / 10 for each in C) * 10)",
            "(Counter(C).most_common(1) or [(0, 0)])[0][0]",
            "(Counter(C).most_common(2) or [(0, 0)])[-1][1]",
            "sum(number for key, number in Counter(C).most_common() if number > 1 or key > V)",
            "sum(one * other for one, other in combinations(C, 2))",
        )
    ),
    "(kept[0] if kept else 0)",
    "(hand[-1] if hand else 0)",
    "max((hand.count(each) for each in hand), default=0)",
    "sum(each for each in kept if kept.count(each) > 1)",
    "len({Frozen(each % 2) for each in hand})",
    "max(Frozen(N), Frozen(N)).size",
    "sum(kept[-2:])",
    "len(bag)",
    "len(text)",
    "text.count('H')",
    "len(repr(max(kept, default=0)))",
    "sum(next(counter) * each for each in hand)",
    "player()",
    "box.double",
    "sum(tally.values())",
]
TESTS = [
    *(f"N {sign} N" for sign in ("<", "==", "!=", ">=")),
    "N",
    "not N",
    "0 < N < 3",
    "(N) is True",
    "(N) is not None",
    "isinstance(N, bool)",
    "type(N) is int",
    "N in (1, 2)",
    "N not in kept",
    "(N, N) == (1, 1)",
    "kept == [1]",
    "any(T for _ in range(2))",
    "all([T, T])",
    "N in seen",
    "N in hand",
    "any(each == V for each in hand)",
    "all(T for each in kept[:2])",
    "any(each > 1 and chance.toss() for each in hand)",
    "set(hand) == {1, 2}",
    "sorted(kept) == [1, 2]",
    "kept[-2:] != [1, 1]",
    "text.endswith(('HT', 'TT'))",
    "'HH' in text",
    "text[-1:] == 'H'",
    "text == 'HT'",
    "player == first",
    "N * 0.1 + 0.2 > 0.3",
]
STATEMENTS = [
    *["V = N", "V += N", "kept.append(N)", "if T:\n S\nelse:\n S", "if T:\n S"] * 3,
    *["for _ in range(2):\n S\n S", "for _ in range(3):\n S"] * 2,
    *["for _ in range(3):\n kept.append(D)", "for _ in range(3):\n seen.add(D)"] * 2,
    *["hand = chance.deal(bag, min(3, len(bag)))", "bag = chance.shuffle(bag)"] * 2,
    "for _ in range(3):\n text += chance.choose('HT')",
    "text = ''.join(chance.choose('HT') for _ in range(3))",
    "for _ in range(3):\n die = chance.roll(3)\n if die in seen:\n  S\n seen.add(die)",
    "for _ in range(3):\n die = D\n kept.append(die)\n if die > 1:\n  S",
    "while len(kept) < 4 and T:\n kept.append(D)",
    "while bag and T:\n hand.append(chance.draw(bag))",
    "hand = chance.shuffle([1, 2, 2, 3])[:3]",
    "hand = [D for _ in range(3)]",
    "hand = [each % 3 for each in hand]",
    "hand = sorted(hand, reverse=True)",
    "hand, kept = kept, hand",
    "kept = kept + hand",
    "kept += hand",
    "seen = set(kept)",
    "seen.discard(N)",
    "seen |= {N}",
    "if V in hand:\n hand.remove(x if x in hand else y)",
    "for each in hand:\n V = V * 2 + each",
    "for each in hand:\n if each > 1:\n  V = each\n  break",
    "for each in hand[:]:\n kept.append(each)",
    "for each in seen:\n V = V * 2 + each",
    "for one, other in zip(hand, kept):\n V += one > other",
    "V, *kept = N, N, N",
    "V = max(*[N, N], 0)",
    "counts = Counter(kept)\ncounts[1] += 1\nV = counts[N]",
    "by = defaultdict(list)\nfor each in hand:\n by[each % 2].append(each)\nV = len(by)",
    "player = second if player == first else first",
    "box = Die(1 + N % 2)",
    "box.add(N)",
    "V, V = N, N",
    "V, V = (N for _ in range(2))",
    "kept = [N for _ in range(2)]",
    "kept += [N]",
    "alias = kept\nalias.append(N)",
    "kept = kept[:]",
    "kept.sort()",
    "pile.append(N % 3)",
    "if pile:\n pile.remove(chance.choose(pile))",
    "box.held += N",
    "tally[N % 2] += 1",
    "chance.given(T)",
    "if T:\n return N",
    "for each in kept[:2]:\n V += each\n S",
    "for each in kept:\n if len(kept) < 3 and T:\n  kept.append(each)",
    "for key, each in tally.items():\n tally[1] += N\n V += each",
    "for _ in range(3):\n if T:\n  break\n S\nelse:\n S",
    "try:\n V = 6 // (N - 1)\nexcept ZeroDivisionError:\n S",
    "try:\n chance.given(T)\nexcept Exception:\n pass",
    "match N:\n case True:\n  S\n case 1 | 2:\n  S",
    "match N:\n case bool():\n  S",
    "def change():\n nonlocal x\n x += N\nchange()\nchange()",
    "def twice():\n yield N\n yield N\nfor each in twice():\n V += each",
    "SCRATCH.clear()\nfor _ in range(2):\n SCRATCH.append(N)\nV = sum(SCRATCH)",
    "ARRAY.fill(0)\nfor _ in range(2):\n np.add(ARRAY, N, out=ARRAY)\nV = int(ARRAY[0])",
    "Noted.made = 0\nfor _ in range(2):\n if T:\n  Noted(2)\nV = Noted.made",
    "Noted(0)\nfor _ in range(2):\n if T:\n  Noted(2)\nV = LATEST",
    "while chance.toss(0.1):\n V += 1",
    "at = chance.loop()\nfor step in range(3):\n at(step, x, y)\n V += chance.roll(2)",
    "at = chance.loop()\nfor step in range(3):\n at(x)\n V += chance.toss()",
    "at = chance.loop()\nwhile 0 < x < 3:\n at(x)\n x += chance.choose([-1, 1])",
]
DICE = [
    *["chance.roll(3)"] * 3,
    "chance.roll(2)",
    "chance.choose([1, 1, 2])",
    "chance.choose([1, True, 2])",
    "chance.toss(0.3)",
]
OUTCOMES = [
    "text",
    "frozenset(seen)",
    "tuple(sorted(hand))",
    "(N, N, N)",
    "(T, N)",
    "N",
    "N",
    "T",
    "(x, y)",
    "(N, N)",
    "tuple(kept)",
    "x / 2",
    "'yes' if T else 'no'",
]

PREAMBLE = """
import json, math, statistics
from collections import Counter, defaultdict, namedtuple
from dataclasses import dataclass
from enum import Enum
from itertools import combinations, count
from fractions import Fraction
import numpy as np
import dogfight_nb as df

TABLE, SCRATCH, ARRAY = [2, 0, 1], [], np.zeros(1)

class Die:
    def __init__(self, sides):
        self.sides = self.held = sides

    def roll(self, chance):
        return chance.roll(self.sides)

    def add(self, more):
        self.held += more

    @property
    def double(self):
        return 2 * self.held

Point = namedtuple("Point", "across up")
Side = Enum("Side", "LEFT RIGHT")

@dataclass(frozen=True, order=True)
class Frozen:
    size: int

def at_most_two(chance):
    chance.given((face := chance.roll(3)) < 3)
    return face

class Noted:
    made = 0

    def __init__(self, number):
        global LATEST
        LATEST, Noted.made = number, Noted.made + 1

def helper(chance, bonus, tries=2):
    return bonus if not tries or chance.toss() else helper(chance, bonus + 1, tries - 1)
"""


def _indented(text):
    return text.replace("\n", "\n ")


def program(seed):
    """The source of a function called `rule`."""
    luck = Random(seed)

    def filled(pattern, depth):
        def part(match):
            indent, letter = match.groups()
            if letter == "S":
                statement = luck.choice(STATEMENTS if depth < 1 else STATEMENTS[:3])
                return indent + filled(statement, depth + 1).replace("\n", "\n" + indent)
            if letter == "V":
                return indent + luck.choice("xy")
            if letter == "D":
                return indent + luck.choice(DICE)
            numbers = NUMBERS if depth < 3 else NUMBERS[:16]
            patterns = TESTS if letter == "T" else THROWS if luck.random() < 0.25 else numbers
            return f"{indent}({filled(luck.choice(patterns), depth + 1)})"

        return re.sub(r"( *)\b([NTVSD])\b", part, pattern)

    lines = [
        f"x, y = {luck.choice(THROWS[:2])}, 1",
        "pile, kept, box, tally = [1, 2, 1, 3], [], Die(1), {0: 0, 1: 0}",
        "bag, hand, seen, text, counter = [1, 2, 3, 2, 4], [], set(), '', count()",
        "player = first = lambda: x\nsecond = lambda: y + 1",
        *(filled(luck.choice(STATEMENTS), 0) for _ in range(luck.randint(1, 4))),
        filled(f"return {luck.choice(OUTCOMES)}", 1),
    ]
    return _indented("\n".join(["def rule(chance):", *lines]))


def compiled(source):
    """The function, and a copy for brute force in which an inner experiment is spelt out."""
    cell = {"__name__": "__main__"}
    exec(PREAMBLE + source, cell)
    rule = cell["rule"]
    exec(source.replace("df.experiment(at_most_two).run(chance)", "chance.roll(2)"), cell)
    return rule, cell["rule"]
