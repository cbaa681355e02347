"""The textbook formula for an exact answer, where it has one.

A formula is guessed from the answer's shape, and is shown only if each of its terms is right.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import comb, log, log2

from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.outcomes import Outcome, is_number
from dogfight_nb.probability.sums import added
from dogfight_nb.probability.tree import Split, Tree

_FEWEST_TRIES, _MOST_SIDES, _WAITS_SHOWN = 3, 100, 20
_DICE = ("1 die", "2 dice", "3 dice")
_LONGEST = 10**6  # denominator of one try's chance

Term = Callable[[Outcome], tuple[str, Fraction]]


@dataclass
class Formula:
    """In its words, "x^3" is a power."""

    name: str
    idea: str
    terms: dict[Outcome, str]
    start: Sequence[Sequence[object]] = ()  # a table of the first steps, under its headings


Guess = tuple[str, str, Term, Sequence[Sequence[object]]]


def _bare(chance: Fraction) -> str:
    """'0.3' for 3/10 and '0.01' for 1/100, as they were typed. Otherwise '1/6'."""
    typed = chance.denominator >= 10 and _LONGEST % chance.denominator == 0
    return f"{float(chance):g}" if typed and chance.denominator % 5 == 0 else str(chance)


def _short(chance: Fraction) -> str:
    """Ready to be raised to a power."""
    return f"({chance})" if "/" in _bare(chance) else _bare(chance)


def _binomial(law: Distribution, tree: Tree | None) -> Iterator[Guess]:
    tries = len(law) - 1
    if tries >= _FEWEST_TRIES and list(law) == list(range(tries + 1)):
        p = law.mean() / tries
        if p.denominator <= _LONGEST:
            yield (
                "Binomial.",
                f"There are {tries} tries, each with chance {_bare(p)}. Multiply along "
                f"one path with k successes, and count the paths: C({tries}, k) ways to choose "
                "which tries succeed.",
                lambda k: (
                    f"C({tries}, {k}) × {_short(p)}^{k} × {_short(1 - p)}^{tries - k}",
                    comb(tries, k) * p**k * (1 - p) ** (tries - k),
                ),
                (),
            )


def _waiting(law: Distribution, tree: Tree | None) -> Iterator[Guess]:
    needed = next(iter(law))
    if all(type(outcome) is int for outcome in law) and needed > 0 and needed + 1 in law:
        miss = Fraction(law[needed + 1] / law[needed] / needed)
        p = 1 - miss
        others = f"the other successes ({needed - 1}) can come anywhere before it"
        yield (
            "Waiting.",
            f"Each try succeeds with chance {_bare(p)}. The last try must succeed, and "
            f"{others if needed > 1 else 'all before it must fail'}.",
            lambda k: (
                f"C({k - 1}, {needed - 1}) × " * (needed > 1)
                + f"{_short(miss)}^{k - needed} × {_short(p)}"
                + f"^{needed}" * (needed > 1),
                comb(k - 1, needed - 1) * miss ** (k - needed) * p**needed,
            ),
            (),
        )


def _draws(tree: Tree) -> int:
    """Count the steps along the likeliest branches, where the things that count last longest."""
    node, passed = tree.follow(*tree.first)
    steps = 0
    while isinstance(node, Split) and node.node.kind == "card":
        node, passed = tree.follow(max(node.groups, key=lambda group: group.ways).then, passed)
        steps += 1
    return steps


def _hands(law: Distribution, tree: Tree | None) -> Iterator[Guess]:
    if not tree or not isinstance(first := tree.first[0], Split):
        return
    if not all(type(outcome) is int and outcome >= 0 for outcome in law):
        return
    size = len(first.node.outcomes)
    is_hand = first.node.kind == "hand"
    drawn = len(first.branches[0].results[0]) if is_hand else _draws(tree)
    marked = int(law.mean() * size / max(drawn, 1))
    if first.node.kind in ("hand", "card") and max(law) <= drawn <= size and marked <= size:
        yield (
            "Counting hands.",
            f"All C({size}, {drawn}) ways to take {drawn} from {size} are equally likely. Choose k "
            f"from the {marked} that count, and the rest from the other {size - marked}.",
            lambda k: (
                f"C({marked}, {k}) × C({size - marked}, {drawn - k}) ÷ C({size}, {drawn})",
                Fraction(comb(marked, k) * comb(size - marked, drawn - k), comb(size, drawn)),
            ),
            (),
        )


def _dice_total(law: Distribution, tree: Tree | None) -> Iterator[Guess]:
    """Also their mean, or any other evenly spaced scale."""
    if len(law) < 2 or not all(map(is_number, law)):
        return
    lowest, next_lowest = list(law.values())[:2]
    dice = int(next_lowest / lowest)
    sides = (len(law) - 1) // max(dice, 1) + 1
    if dice >= _FEWEST_TRIES and 2 < sides <= _MOST_SIDES and lowest == Fraction(1, sides**dice):
        ways, start = [1], []
        for thrown in range(1, dice + 1):
            ways = added(ways, [1] * sides)
            start.append(
                [_DICE[min(thrown, 3) - 1], *([""] * (thrown - 1) + ways + [""] * 7)[:7], "…"]
            )
        places = {outcome: place for place, outcome in enumerate(law)}

        def term(outcome: Outcome) -> tuple[str, Fraction]:
            count = ways[places[outcome]] if places[outcome] < len(ways) else 0
            words = f"{count:,}" if count < 10**12 else f"≈ {Decimal(count):.3g}"
            words = words.replace("e+", " × 10^")
            total = dice + places[outcome]
            words += " ways" if total == outcome else f" ways to total {total}"
            return f"{words} ÷ {sides}^{dice}", Fraction(count, sides**dice)

        yield (
            "Add one die at a time.",
            f"Count the ways to make each total. With one more die, a total's ways are those of "
            f"the {sides} totals just below it, added up. Go on to {dice} dice.",
            term,
            [["Total", *range(1, 8), ""], *start[:3]],
        )


def _highest(law: Distribution, tree: Tree | None) -> Iterator[Guess]:
    sides = len(law)
    if sides > 2 and list(law) == list(range(1, sides + 1)):
        dice = round(log(law[1].denominator, sides))
        if dice >= _FEWEST_TRIES:
            yield (
                "The highest.",
                f"The highest of {dice} dice is k or less if every one is: (k/{sides})^{dice}. "
                "Take away the chance that every one is less than k.",
                lambda k: (
                    f"({k}/{sides})^{dice} − ({k - 1}/{sides})^{dice}",
                    Fraction(k**dice - (k - 1) ** dice, sides**dice),
                ),
                (),
            )


def _every_time(law: Distribution, tree: Tree | None) -> Iterator[Guess]:
    """One of two outcomes needs every try to go the same way."""
    for run in law if len(law) == 2 else ():
        ways, total = law[run].as_integer_ratio()
        for tries in range(total.bit_length(), _FEWEST_TRIES, -1):
            if log2(total) / tries > log2(_LONGEST):
                break
            p = Fraction(*(round(2 ** (log2(count) / tries)) for count in (ways, total)))
            if abs(log2(p.denominator) * tries - log2(total)) < 1e-6:
                power = f"{_short(p)}^{tries}"
                terms = dict.fromkeys(law, (f"1 − {power}", 1 - p**tries))
                yield (
                    "Every time, or not.",
                    f"“{run}” is as likely as {tries} tries in a row all going one way, each with "
                    f"chance {_bare(p)}. Multiply those. All else is 1 minus that.",
                    (terms | {run: (power, p**tries)}).__getitem__,
                    (),
                )


def formula_for(law: Distribution, tree: Tree | None) -> Formula | None:
    outcomes = list(law)[:_WAITS_SHOWN] if law.tail else list(law)
    kinds = [_waiting] if law.tail else [_binomial, _hands, _dice_total, _highest, _every_time]
    for name, idea, term, start in (guess for kind in kinds for guess in kind(law, tree)):
        if all(term(outcome)[1] == law[outcome] for outcome in outcomes):
            return Formula(name, idea, {outcome: term(outcome)[0] for outcome in outcomes}, start)
    return None
