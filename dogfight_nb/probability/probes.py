"""A few trials of a teacher's function, to size it up and to catch slips that would mislead."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice, pairwise
from math import inf
from random import Random
from statistics import fmean
from typing import Any, NoReturn, TypeVar

from dogfight_nb.common.errors import DogfightError, quoted

from .arguments import read_pile, sort_key, take_out
from .chance import Alike, Chance, ChanceNode, RuledOut
from .exhaustive import Rule, state_named, unusable
from .forks import Fork, count_hands, fork_of, groups_of
from .guard import Guard
from .outcomes import as_outcome
from .rare_hands import rare_hands
from .solving import LoopState, NoOutcome, Steps

T = TypeVar("T")

_DEEPEST = 300
_FEW, _MANY = (3, 20, 200), (6, 100, 6000)  # the least and most probes, and the steps for them
_STEPS_FOR_RARE_HANDS, _ANY_HANDS = 1_000_000, 300
_START = object()
IMPURE = (
    "This function depends on more than its dice and cards. Use chance.roll(6) or "
    "chance.choose([...]) in place of the random module, and make every pile and "
    "counter inside the function."
)
_ORDER = (
    "The answer depends on the order of a dealt hand, which comes sorted and tells nothing. "
    "Where the order matters, take the cards one by one with chance.draw(pile)."
)
_STATE = "At the top of each pass of a loop, give all that has changed."


class _Enough(BaseException):
    pass


def _kinds(node: ChanceNode, places: Sequence[int]) -> list[Any]:
    cards = [node.outcomes[place] for place in places]
    return list(map(node.alike, cards)) if node.alike else cards


@dataclass
class Probe(Chance):
    """Takes a branch at each fork, however unlikely. `pick` says which of so many.

    With a path to be `like`, it takes the same branches with other cards of the same kinds,
    or, if it `shuffles_hands`, with the same cards in another order.
    """

    shuffles_lazily = True

    pick: Callable[[int], int]
    like: list[Any] | None = None
    shuffles_hands: bool = False
    wanted: Sequence[Any] = ()  # cards to take, if they are there
    pile: ChanceNode | None = None  # the first that has `alike`
    path: list[Any] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)
    states: list[Any] = field(default_factory=list)
    branches: int = 1  # in a tree that forks everywhere as it does along this path
    out_of: int = 1
    has_loop: bool = False
    has_groups: bool = False
    end: Any = None
    steps: int = 15  # about what the path would cost the exhaustive source

    @property
    def has_hand(self) -> bool:
        return "hand" in self.kinds

    def _next(self, node: ChanceNode) -> Any:
        """What the other path did here."""
        if len(self.path) >= _DEEPEST:
            raise _Enough
        self.kinds.add(node.kind)
        self.sizes.append(len(node.outcomes))
        self.steps += 7 if node.kind in ("die", "coin", "card") else 20
        self.out_of *= sum(node.weights) if node.weights else len(node.outcomes)
        return self.like[len(self.path)] if self.like and len(self.path) < len(self.like) else None

    def outcome_of(self, node: ChanceNode) -> Any:
        size, like = len(node.outcomes), self._next(node)
        self.path.append(like % size if type(like) is int else self.pick(size))
        self.branches *= size if type(node.outcomes) is range else len(fork_of(node).picks)
        return node.outcomes[self.path[-1]]

    def _take(self, node: ChanceNode, count: int) -> list[int]:
        like, groups, taken = self._next(node), groups_of(node), []
        kinds = _kinds(node, [group[0] for group in groups])
        self.branches *= count_hands([len(group) for group in groups], count)
        self.steps += 40 * count if node.kind == "hand" else 0
        self.has_groups |= len(groups) < len(node.outcomes)
        self.pile = self.pile or (node if node.alike else None)
        there = (node.outcomes.index(each) for each in self.wanted if each in node.outcomes)
        wanted = list(dict.fromkeys(islice(there, count)))
        for number in range(count):
            left = [at for at, group in enumerate(groups) if group]
            if isinstance(like, list) and number < len(like):
                kind, place = like[number]
                same = [at for at in left if kinds[at] == kind]
                group = groups[(same or [at for at in left if place in groups[at]] or left)[0]]
                is_kept = self.shuffles_hands and place in group
                taken.append(group.pop(group.index(place) if is_kept else self.pick(len(group))))
            elif number < len(wanted):
                next(group for group in groups if wanted[number] in group).remove(wanted[number])
                taken.append(wanted[number])
            else:
                taken.append(groups[left[self.pick(len(left))]].pop(0))
        self.path.append(list(zip(_kinds(node, taken), taken, strict=True)))
        return taken

    def place(self, node: ChanceNode) -> int:
        return self._take(node, 1)[0]

    def hand(self, pile: list[T], count: int, why: str, alike: Alike[T]) -> list[T]:
        items = read_pile(pile)
        places = self._take(ChanceNode("hand", why, items, None, alike), count)
        return [take_out(pile, items, place) for place in sorted(places, reverse=True)]

    def deal(self, pile: list[T], count: int, alike: Alike[T] = None, why: str = "") -> list[T]:
        hand = super().deal(pile, count, alike, why)
        if self.shuffles_hands:
            return [hand.pop(self.pick(len(hand))) for _ in range(len(hand))]
        return hand

    def reach_the_tail(self) -> NoReturn:
        raise _Enough

    def loop(self) -> Callable[..., None]:
        self.has_loop = True
        return lambda *state: self.states.append(state_named(state))

    def run(self, rule: Rule) -> "Probe":
        try:
            self.end = rule(self)
        except (_Enough, RecursionError):
            self.end = NoOutcome.UNFOLLOWED
        except RuledOut:
            pass
        self.end = NoOutcome.RULED_OUT if self.ruled_out else self.end
        try:
            hash(self.end)
        except TypeError:
            raise unusable(self.end) from None
        if callable(self.end) or hasattr(self.end, "__next__"):
            raise unusable(self.end)
        if self.end != self.end:
            raise DogfightError("The rule gave nan, which is no number. Return a word instead.")
        return self


def path_of(forks: Sequence[Fork]) -> list[Any]:
    """The path that the exhaustive source is on, as a probe would note it."""
    path = []
    for fork in forks:
        pick = fork.picks[fork.taken]
        if fork.node.kind in ("card", "hand"):
            places = pick if type(pick) is tuple else (pick,)
            pick = list(zip(_kinds(fork.node, places), places, strict=True))
        path.append(pick)
    return path


def _but_for_order(outcome: Any) -> Any:
    if isinstance(outcome, tuple):
        return sorted(map(_but_for_order, outcome), key=sort_key)
    return sorted(outcome) if type(outcome) is str else outcome


class Probes:
    """Refuses a rule that the same dice do not lead the same way."""

    def __init__(
        self, rule: Rule, guard: Guard, guarded: Callable[[], AbstractContextManager[Rule]]
    ) -> None:
        self._guarded, self._luck = guarded, Random(0)
        self.made: list[Probe] = []
        self.tells_alike_apart = False
        while self._wants_more():
            seed = len(self.made)
            with guard:
                probe = Probe(self._picker(seed)).run(partial(guard.run, rule))
            probe.steps += guard.steps
            with guarded() as quick:
                again = Probe(self._picker(seed)).run(quick)
            if (probe.end, probe.sizes) != (again.end, again.sizes):
                raise DogfightError(IMPURE)
            self.made.append(probe)
            if probe.has_groups or probe.has_hand:
                self.try_other_cards(probe.path, probe.end)

    def _picker(self, seed: int) -> Callable[[int], int]:
        """The first face every time, then the last, then any."""
        if seed < 2:
            return lambda size: seed * (size - 1)
        random = Random(seed).random
        return lambda size: int(random() * size)

    def _wants_more(self) -> bool:
        """One path tells much of a rule that always throws the same dice."""
        uneven = len({each.branches for each in self.made}) > 1
        least, most, steps = _MANY if uneven or self.have_loop or self.have_cards else _FEW
        spent = sum(each.steps + sum(each.sizes) // 4 for each in self.made)
        return len(self.made) < least or (len(self.made) < most and spent < steps)

    @property
    def have_loop(self) -> bool:
        return any(each.has_loop for each in self.made)

    @property
    def have_cards(self) -> bool:
        return any(each.has_groups or each.has_hand for each in self.made)

    @property
    def kinds(self) -> set[str]:
        return {kind for each in self.made for kind in each.kinds}

    @property
    def price(self) -> int:
        """The steps that one run takes, going over old ground."""
        return sum(each.steps for each in self.made) // len(self.made)

    @property
    def cost(self) -> float:
        """Knuth's estimate of the steps that it takes to follow every branch."""
        if any(each.end is NoOutcome.UNFOLLOWED for each in self.made):
            return inf
        sizes = [min(each.branches, 2**99) for each in self.made]
        return fmean(sizes[2:]) * self.price

    def try_rare_hands(self, named: Collection[Any]) -> None:
        """Chance alone would never find the one hand in a million that `alike` hides."""
        pile = next((each.pile for each in self.made if each.pile), None)
        budget = _STEPS_FOR_RARE_HANDS
        if not pile:
            return
        cards = pile.outcomes
        any_hands = (self._luck.sample(cards, len(cards)) for _ in range(_ANY_HANDS))
        for wanted in filter(None, chain(rare_hands(pile, named), any_hands)):
            with self._guarded() as rule:
                rare = Probe(self._luck.randrange, wanted=wanted).run(rule)
                other = Probe(self._luck.randrange, rare.path).run(rule)
            if NoOutcome.UNFOLLOWED not in (rare.end, other.end):
                self.tells_alike_apart |= as_outcome(other.end) != as_outcome(rare.end)
            budget -= 2 * (rare.steps + 5 * sum(rare.sizes))
            if self.tells_alike_apart or budget < 0:
                return

    def try_other_cards(self, path: list[Any], end: Any) -> None:
        """See whether a path ends otherwise with cards that are alike, or hands in any order."""
        with self._guarded() as rule:
            other = Probe(self._luck.randrange, path).run(rule)
            if other.end is NoOutcome.UNFOLLOWED:
                return
            self.tells_alike_apart |= as_outcome(other.end) != as_outcome(end)
            if other.has_hand:
                mixed = Probe(self._luck.randrange, other.path, True).run(rule)
                if _but_for_order(as_outcome(mixed.end)) != _but_for_order(as_outcome(other.end)):
                    raise DogfightError(_ORDER)

    def check_states(self, steps: Steps) -> None:
        """Refuse a loop whose states do not lead where the probes went."""

        def named(place: Any) -> Any:
            return ("state", place.value) if type(place) is LoopState else ("end", place)

        leads: dict[Any, set[Any]] = {}
        for state, ends in steps.items():
            leads.setdefault(named(state) if state else _START, set()).update(map(named, ends))
        unfollowed = named(NoOutcome.UNFOLLOWED)
        for probe in self.made:
            places: list[Any] = [
                _START,
                *(("state", each) for each in probe.states),
                named(probe.end),
            ]
            for here, there in pairwise(places):
                if unfollowed in leads.get(here, {unfollowed}) or there == unfollowed:
                    break
                if there not in leads[here] and probe.end is not NoOutcome.RULED_OUT:
                    raise state_too_small(f"A trial came to {quoted(there[1])} by no known branch.")


def state_too_small(sign: str) -> DogfightError:
    return DogfightError(f"The loop's state leaves something out. {sign} {_STATE}")
