"""Random small programs, with every call of `chance` and much that could fool a clever method."""

import re
from random import Random

# In a pattern, N stands for a number, T for a test, V for a variable and S for a statement.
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
    "chance.shuffle({1, 2, 3}).index(2)",
    "int(chance.choose([0.5, 1.5]) * 2)",
    "helper(chance, N)",
    "Die(2).roll(chance)",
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
]
STATEMENTS = [
    *["V = N", "V += N", "kept.append(N)", "if T:\n S\nelse:\n S", "if T:\n S"] * 3,
    *["for _ in range(2):\n S\n S", "for _ in range(3):\n S"] * 2,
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
OUTCOMES = ["N", "N", "T", "(x, y)", "(N, N)", "tuple(kept)", "x / 2", "'yes' if T else 'no'"]

PREAMBLE = """
import json, math, statistics
from collections import Counter
from fractions import Fraction
import numpy as np
import dogfight_nb as df

TABLE, SCRATCH, ARRAY = [2, 0, 1], [], np.zeros(1)

class Die:
    def __init__(self, sides):
        self.sides = self.held = sides

    def roll(self, chance):
        return chance.roll(self.sides)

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
            numbers = NUMBERS if depth < 3 else NUMBERS[:16]
            patterns = TESTS if letter == "T" else THROWS if luck.random() < 0.25 else numbers
            return f"{indent}({filled(luck.choice(patterns), depth + 1)})"

        return re.sub(r"( *)\b([NTVS])\b", part, pattern)

    lines = [
        f"x, y = {luck.choice(THROWS[:3])}, 1",
        "pile, kept, box, tally = [1, 2, 1, 3], [], Die(1), {0: 0, 1: 0}",
        *(filled(luck.choice(STATEMENTS), 0) for _ in range(luck.randint(1, 3))),
        filled(f"return {luck.choice(OUTCOMES)}", 1),
    ]
    return _indented("\n".join(["def rule(chance):", *lines]))


def compiled(source):
    cell = {"__name__": "__main__"}
    exec(PREAMBLE + source, cell)
    return cell["rule"]
