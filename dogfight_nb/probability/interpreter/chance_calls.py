"""Calls of the chance source. Most give a pending value, and so make no fork."""

from collections import Counter
from collections.abc import Mapping
from math import comb, factorial
from typing import Any

from ..chance import IN_THE_TAIL, Chance, ChanceNode
from ..distribution import Distribution
from ..libraries import root_of
from ..solving import NoOutcome
from . import prelude
from .boundary import Crossing
from .machine import ENTERED, Arrived, Finished, Machine, is_set
from .objects import Cursor, Foreign, Frame, Marker, Method, Table
from .operators import CHANCE, is_value, key_of, truth
from .pending import Column, Deck, DrawnCard, Pending, Throw, decided, possible, simplest, tabulated
from .sequences import Seq
from .sites import Detail, Interrupted, Unsupported
from .values import Value, is_plain, is_plain_throughout, strict

AT = Marker()  # what `chance.loop()` gives
_MOST_IN_A_COUNTED_SHUFFLE = 10


class AtAChanceCall(Interrupted):
    """The script has run out during this instruction, which began after so many of its picks."""

    def __init__(self, depth: int) -> None:
        self.depth = depth


class _Noting(Chance):
    """Checks a call's arguments as every source does, and gives back its node."""

    is_exact = True

    def outcome_of(self, node: ChanceNode) -> Any:
        self.node = node
        return None


def ask(machine: Machine, name: str, arguments: list[Value], keywords: dict[str, Value]) -> Value:
    """Return the result of a call of one of the chance source's methods."""
    if name not in _CALLS:
        raise Unsupported(f"`chance.{name}`")
    if name in ("choose", "shuffle") and arguments and type(arguments[0]) in (Frame, Cursor):
        return machine.drain_then_call(Method(CHANCE, name), arguments, keywords)
    return _CALLS[name](machine, *arguments, **keywords)


def key_for(real: Any) -> Any:
    """Return a key that is equal only for real arguments that behave the same."""
    if isinstance(real, dict):
        return type(real), key_for(list(real.items()))
    if isinstance(real, list | tuple) and not is_plain_throughout(real):
        return type(real), tuple(map(key_for, real))
    return strict(frozenset(real) if type(real) is set else real)


def _check_purpose(why: Value) -> None:
    for value in possible(why):
        if not isinstance(value, str) and getattr(value, "kind", None) is not str:
            raise TypeError("`why` must be text")


def _real(machine: Machine, value: Value) -> Any:
    if type(value) is Foreign:
        real = value.real
        if type(real) is Distribution or root_of(type(real).__module__) in ("numpy", "pandas"):
            return real
    return Crossing(machine.site()).reveal(value, with_sets=is_set(value))


def _by_script(machine: Machine, function: Value, *arguments: Value) -> Any:
    """Make a real call, whose forks the script settles."""
    depth = machine.script.depth
    try:
        return function(*arguments)
    except machine.script.RanOut:
        raise AtAChanceCall(depth) from None


def _throw(machine: Machine, name: str, *arguments: Value) -> Value:
    reals: list[Any] = [
        argument if type(argument) is int else _real(machine, argument) for argument in arguments
    ]
    if machine.script:
        result = _by_script(machine, getattr(machine.script, name), *reals)
        if not is_plain_throughout(result) or isinstance(result, frozenset):
            raise Unsupported("a choice among objects")
        return result
    key = name, *map(key_for, reals)
    machine.budget.spend(120 + 8 * sum(len(real) for real in reals if type(real) in (list, dict)))
    if key not in machine.results:
        machine.results[key] = *_cases(machine, name, reals), reals
    column, ways, total, _ = machine.results[key]
    if column.values[-1] is IN_THE_TAIL:
        picked = machine.pick(range(len(ways)), ways)
        if picked == len(ways) - 1:
            raise Finished(NoOutcome.UNFOLLOWED)
        return column.values[picked]
    machine.out_of *= total
    return column.values[0] if column.is_constant else Pending(Throw(ways), column)


def _cases(machine: Machine, name: str, reals: list[Any]) -> tuple[Column, tuple[int, ...], int]:
    getattr(source := _Noting(), name)(*reals)
    values, ways = source.node.outcomes, source.node.weights
    machine.budget.spend(300 + 25 * len(values))
    ways = ways or (1,) * len(values)
    if name == "toss":
        values = tuple(value == "heads" for value in values)
    if type(values) is not range:
        if not all(is_plain(machine.boundary.load(value)) for value in values):
            raise Unsupported("a choice among objects")
        if values[-1] is IN_THE_TAIL:
            return Column(values), tuple(ways), sum(ways)
        values, ways = tabulated(values, ways)
    return machine.snapshots.shared(Column(values)), tuple(ways), sum(ways)


def _roll(machine: Machine, /, sides: Value = 6, why: Value = "") -> Value:
    _check_purpose(why)
    return _throw(machine, "roll", sides)


def _total(machine: Machine, /, count: Value, sides: Value = 6, why: Value = "") -> Value:
    _check_purpose(why)
    return _throw(machine, "total", count, sides)


def _toss(machine: Machine, /, p: Value = None, why: Value = "") -> Value:
    _check_purpose(why)
    return _throw(machine, "toss", p)


def _choose(machine: Machine, /, among: Value, weights: Value = None, why: Value = "") -> Value:
    _check_purpose(why)
    if type(among) is Seq and among.kind in (list, tuple):
        items = among.in_any_order().items if weights is None else among.in_order()
        if _is_a_mapping(weights):  # It is looked up by the items themselves.
            if not all(map(is_value, items)):
                raise Unsupported("a dict of weights for objects")
        elif any(not is_value(item) or _is_card(item) for item in items):
            place = _throw(machine, "choose", range(len(items)), weights)
            if type(place) is Pending:  # The items cannot go in a column.
                place = machine.pick(place.column.values, place.source.ways)
            return items[place]
        among = tuple(map(decided, items))
        machine.budget.spend(4 * len(among))
    return _throw(machine, "choose", among, weights)


def _is_a_mapping(value: Value) -> bool:
    if type(value) is Foreign:
        return isinstance(value.real, Mapping)
    return type(value) is Table or (type(value) is Seq and value.kind is Counter)


def _is_card(value: Value) -> bool:
    return type(value := simplest(value)) is Pending and type(value.source) is DrawnCard


def _new_deck(machine: Machine, items: list[Value]) -> Deck:
    machine.budget.spend(100 + 12 * len(items))
    values, copies = tabulated(items, [1] * len(items))
    deck = Deck(machine.snapshots.shared(Column(values)), tuple(copies))
    machine.cards.add(deck.values)
    return deck


def _cards_from(deck: Deck, count: int) -> list[Value]:
    kinds = tuple(range(len(deck.copies)))
    return [Pending(DrawnCard(deck, kinds), deck.values).simplest() for _ in range(count)]


def _unseen_deck(items: list[Value]) -> Deck | None:
    """Return the deck that some values are all different cards of, if none has been looked at."""
    if not all(map(_is_card, items)) or len({item.source for item in items}) < len(items):
        return None
    deck: Deck = items[0].source.deck
    is_unseen = all(item.source.deck is deck and item.source.is_unseen for item in items)
    return deck if is_unseen and all(item.column is deck.values for item in items) else None


def _as_deck(machine: Machine, pile: Value) -> Deck | None:
    """Turn a list into a deck from which cards can be drawn unseen, if that is allowed."""
    if type(pile) is not Seq or pile.kind is not list or pile.is_empty():
        return None
    machine.changing(pile)
    if not pile.deck and not pile.forgotten and pile.site.draws_lazily:
        items = list(map(simplest, pile.items))
        if all(map(is_plain, items)):
            deck: Deck | None = _new_deck(machine, items)
        elif deck := _unseen_deck(items):  # A shuffled deck: new cards take the old ones' place.
            for item in items:
                item.source.used_up = pile.site, "draws_lazily"
        else:
            return None
        pile.replace(())
        pile.deck, pile.forgotten = deck, len(items)
    return pile.deck


def _draw(machine: Machine, /, pile: Value, why: Value = "", alike: Value = None) -> Value:
    _check_purpose(why)
    if machine.script:
        return _draw_by_script(machine, "draw", pile)
    if deck := _as_deck(machine, pile):
        machine.out_of *= pile.forgotten
        pile.forgotten -= 1
        return _cards_from(deck, 1)[0]
    machine.hides_no_card = False
    if type(pile) is Table:
        counts = Crossing(machine.site()).reveal(pile)
        if not all(type(count) is int and count >= 0 for count in counts.values()):
            raise TypeError("a dict to draw from must hold counts")
        machine.changing(pile)
        drawn = machine.pick(*zip(*[entry for entry in counts.items() if entry[1]], strict=True))
        pile.entries[drawn] = counts[drawn] - 1
        return drawn
    if type(pile) is not Seq or pile.kind not in (list, set) or pile.is_empty():
        raise TypeError("there is no pile to draw from")
    return _draw_at_once(machine, pile)


def _draw_at_once(machine: Machine, pile: Seq) -> Value:
    machine.changing(pile)
    bag = pile.in_any_order()
    items, unordered = list(map(simplest, bag.items)), bag.unordered
    machine.budget.spend(10 * len(items))
    if pile.site.detail is not Detail.ORDERED:
        unordered |= {pile.site}
    if (unordered or is_set(pile)) and all(map(is_plain, items)):
        drawn = machine.pick(*tabulated(items, [1] * len(items)))
        del items[list(map(strict, items)).index(strict(drawn))]
    else:
        drawn = items.pop(machine.pick(range(len(items)), [1] * len(items)))
    pile.replace(items, frozenset() if is_set(pile) else unordered)
    return drawn


def _draw_by_script(machine: Machine, name: str, pile: Value, *count: Value) -> Value:
    machine.changing(pile)
    crossing = Crossing(machine.site())
    real = crossing.reveal(pile, with_sets=is_set(pile))
    drawn = _by_script(machine, getattr(machine.script, name), real, *count)
    crossing.write_back(pile)
    return crossing.adopt(drawn)


def _deal(
    machine: Machine, /, pile: Value, count: Value, alike: Value = None, why: Value = ""
) -> Value:
    _check_hints(alike, why)
    if type(count := decided(count)) is not int or count < 0:
        raise TypeError("a hand needs a number of cards")
    if machine.script:
        return _draw_by_script(machine, "deal", pile, count)
    deck = _as_deck(machine, pile)
    if deck is None or count > pile.forgotten:
        machine.hides_no_card = False
        return machine.run_prelude(prelude.deal, CHANCE, pile, count)
    machine.budget.spend(20 * count)
    machine.out_of *= comb(pile.forgotten, count)
    pile.forgotten -= count
    hand = Seq(list, machine.site(), _cards_from(deck, count))
    machine.hands.add(hand.site)
    if hand.site.detail is not Detail.ORDERED:
        hand.unordered = frozenset([hand.site])
    return hand


def _check_hints(alike: Value, why: Value) -> None:
    _check_purpose(why)
    if alike is not None and (is_value(alike) or type(alike) in (Seq, Table)):
        raise TypeError("`alike` must be a function")


def _shuffle(machine: Machine, /, items: Value, alike: Value = None, why: Value = "") -> Value:
    _check_hints(alike, why)
    if machine.script:
        raise Unsupported("a shuffle")
    if type(items) is Table:
        counts = Crossing(machine.site()).reveal(items)
        if not all(type(count) is int and 0 <= count <= 1000 for count in counts.values()):
            raise TypeError("a dict to shuffle must hold counts")
        listed = [kind for kind, count in counts.items() for _ in range(count)]
    else:
        listed = list(map(simplest, machine.sequence(items).in_any_order().items))
    if not listed or not all(map(is_plain, listed)):
        pile = Seq(list, machine.site(), listed)
        return machine.run_prelude(prelude.deal, CHANCE, pile, len(listed))
    machine.budget.spend(20 * len(listed))
    if len(listed) <= _MOST_IN_A_COUNTED_SHUFFLE:
        machine.out_of *= factorial(len(listed))
    return Seq(list, machine.site(), _cards_from(_new_deck(machine, listed), len(listed)))


def _draw_until(
    machine: Machine,
    /,
    wanted: Value,
    pile: Value,
    discards: Value,
    why: Value = "",
    alike: Value = None,
) -> Value:
    return machine.run_prelude(prelude.draw_until, CHANCE, wanted, pile, discards)


def _given(machine: Machine, /, condition: Value) -> Value:
    if not is_value(condition) and type(condition) not in (Seq, Table):
        raise TypeError("given() needs something true or false")
    machine.require_order()
    if decided(truth(machine, condition)):
        return None
    inner_trial = machine.boundary.load(prelude.trial_inside).program
    for depth, frame in reversed(list(enumerate(machine.frames))):
        if frame.program is inner_trial:  # An inner experiment tries again, as it does in a sample.
            del machine.frames[depth:]
            machine.run_prelude(prelude.trial_inside, *frame.variables[:2])
            raise Retried
    raise Finished(NoOutcome.RULED_OUT)


class Retried(BaseException):
    """An inner experiment has been ruled out, and has begun again."""


def arrive(machine: Machine, state: list[Value], keywords: dict[str, Value]) -> Value:
    """Do `at(...)`, which means nothing unless a chain is being made."""
    if keywords or any(
        type(part) is Table or getattr(part, "kind", 0) in (list, set) for part in state
    ):
        raise TypeError("a loop's state cannot hold a list, set or dict")
    if not machine.stops_at_named_states:
        return None
    machine.require_order()
    crossing = Crossing(machine.site())
    values = [
        crossing.reveal(part, True) if is_set(part) else key_of(machine, part) for part in state
    ]
    raise Arrived(tuple(values) if len(values) > 1 else values[0] if values else None)


def run_inside(machine: Machine, experiment: Any, chance: Any) -> Value:
    """Do `experiment.run(chance)`."""
    if chance is not CHANCE:
        raise TypeError("run() needs the chance source")
    if experiment._own:
        rule = machine.results.setdefault(id(experiment), experiment._rule)
        machine.run_prelude(prelude.trial_inside, machine.boundary.load(rule), CHANCE)
        return ENTERED
    if machine.script:
        return machine.boundary.load(_by_script(machine, experiment.run, machine.script))
    return _throw(machine, "choose", machine.boundary.foreign(experiment.exact()))


_CALLS: dict[str, Any] = {
    "roll": _roll,
    "total": _total,
    "toss": _toss,
    "choose": _choose,
    "draw": _draw,
    "deal": _deal,
    "shuffle": _shuffle,
    "draw_until": _draw_until,
    "given": _given,
    "loop": lambda machine, /: AT,
}
