"""Runs a user's function down every branch, taking none of its hints on trust."""

import inspect
from collections.abc import Callable, Hashable, Mapping
from copy import copy
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from dogfight_nb.common.errors import BadOption

from .budget import Budget, too_large
from .chance import Alike, Chance, ChanceNode
from .exhaustive import Exhaustive, Rule, state_named
from .forks import Fork, fork_of, fork_of_hands, sameness
from .interpreter.boundary import is_plain_already
from .interpreter.values import strict
from .libraries import is_library
from .naming import name_of
from .shuffled import Shuffled
from .sizes import require_room, size_of

T = TypeVar("T")

_RUNS_BETWEEN_FORECASTS = 256
_STEPS_A_FORK = 8
_CALLERS_CHECKED = 5
_MOST_NAMED = 100  # choices, in one step of a tree
_CHANGEABLE = frozenset({list, dict, set, Shuffled})


class Proved(NamedTuple):
    """What the interpreter has proved about a function, which lets one branch stand for several."""

    kinds: Mapping[Hashable, int] | None = None  # equal for cards that it never tells apart
    ignores_order: bool = False  # of every dealt hand
    groups_unasked: bool = False  # whether to group cards that have no `alike`
    joins_equal_items: bool = True  # False if it could tell them apart with `is`
    knows_states: bool = False  # whether it can follow every path, and so tell equal states


class Replay(Exhaustive):
    """The exhaustive source for a user's function. A game's rule that it runs keeps its hints."""

    in_game_rules = False
    is_exact = True

    def __init__(self, rule: Rule, budget: Budget, proved: Proved | None = None) -> None:
        super().__init__(rule, budget)
        self._proved = proved or Proved()
        self._deepest = 0
        self._is_naming = False  # whether the user's `alike` is being called

    def _fork(self, fork: Fork) -> None:
        if self._is_naming:
            raise BadOption("`alike` cannot roll or draw.", "Have it read only its card.")
        if self._depth > self._deepest:  # A value that grows with each pass is largest here.
            self._deepest = self._depth
            _check_the_callers_variables()
        super()._fork(fork)

    def loop(self) -> Callable[..., None]:
        return super().loop() if self.in_game_rules else _check_state

    def hand(self, pile: list[T], count: int, why: str, alike: Alike[T]) -> list[T]:
        if self.in_game_rules or self._proved.ignores_order:
            return super().hand(pile, count, why, alike)
        return Chance.hand(self, pile, count, why, alike)

    def _fork_of(self, node: ChanceNode) -> Fork:
        fork = self._branches_of(node)
        first_few = node.outcomes[:_MOST_NAMED]
        if not fork.node.alike and not _CHANGEABLE.isdisjoint(map(type, first_few)):
            # A tree names the choices as they were, before the run went on to change them.
            fork.node = fork.node._replace(outcomes=list(map(_as_it_is_now, node.outcomes)))
        return fork

    def _branches_of(self, node: ChanceNode) -> Fork:
        if not self._proved.joins_equal_items and not self.in_game_rules:
            size = len(node.outcomes)
            return Fork(node._replace(alike=None), range(size), node.weights or [1] * size)
        if self.in_game_rules or node.kind != "card":
            return fork_of(node)
        if self._proved.kinds is not None:
            return fork_of(self._with_proved_kinds(node))
        # Taking one or another of two equal cards leaves the same pile only if they are neighbours.
        cards = node.outcomes
        self._budget.spend(_STEPS_A_FORK * len(cards))
        runs = [list(run) for _, run in groupby(range(len(cards)), lambda at: sameness(cards[at]))]
        return Fork(node._replace(alike=None), [run[0] for run in runs], list(map(len, runs)))

    def _fork_of_hands(self, node: ChanceNode, count: int) -> Fork:
        node = node if self.in_game_rules else self._with_proved_kinds(node)
        return fork_of_hands(node, count, self._budget)

    def _with_proved_kinds(self, node: ChanceNode) -> ChanceNode:
        """Keep `alike` if it is proved. Otherwise put in the true kinds of card, or none."""
        numbers, cards = self._proved.kinds or {}, node.outcomes
        self._budget.spend(20 * len(cards))
        kinds = [numbers.get(key, (key,)) for key in map(_key_of, cards)]
        if node.alike:
            found: dict[Hashable, Any] = {}
            self._is_naming = True
            try:
                names = [state_named((node.alike(card),)) for card in cards]
            finally:
                self._is_naming = False
            if all(found.setdefault(*pair) == pair[1] for pair in zip(names, kinds, strict=True)):
                return node
        if not self._proved.groups_unasked:
            return node._replace(alike=None)
        groups: dict[Hashable, list[Any]] = {}
        for kind, card in zip(kinds, cards, strict=True):
            groups.setdefault(kind, []).append(card)
        named = {
            _key_of(card): name
            for kind, group in groups.items()
            for name in [_Kind(name_of(group, cards))]
            for card in group
        }
        return node._replace(alike=lambda card: named[_key_of(card)])

    def _after_a_run(self, forks: list[Fork]) -> None:
        """Give up early if, at this rate, the rest of the branches would take far too long."""
        self._budget.spend(_STEPS_A_FORK * len(forks))
        if self._runs % _RUNS_BETWEEN_FORECASTS == 0 and not self._states:
            done, width = 0.0, 1.0
            for fork in forks:
                width /= len(fork.picks)
                done += fork.taken * width
            if self._budget.spent > 3 * self._budget.steps * done:
                raise too_large()


def _key_of(card: Any) -> Any:
    """Return the key under which the interpreter lists a card. It lists only plain ones."""
    return strict(card) if is_plain_already(card) else sameness(card)


class _Kind:
    """A kind of card, with its name. Two kinds differ even if their names do not."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __str__(self) -> str:
        return self._name

    __repr__ = __str__


def _as_it_is_now(item: Any) -> Any:
    if type(item) is Shuffled:  # To read it would be to draw its cards.
        return _Kind("a shuffled list")
    return copy(item) if type(item) in _CHANGEABLE else item


def _check_the_callers_variables() -> None:
    """Stop before a value that doubles with each pass has filled the memory."""
    frame, checked = inspect.currentframe(), 0
    while frame and frame.f_code is not Exhaustive.paths.__code__ and checked < _CALLERS_CHECKED:
        if not is_library(frame.f_globals.get("__name__")):
            checked += 1
            require_room(max(map(size_of, frame.f_locals.values()), default=0))
        frame = frame.f_back


def _check_state(*state: Any) -> None:
    state_named(state)
