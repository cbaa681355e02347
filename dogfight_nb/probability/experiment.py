"""A piece of the rules, or a teacher's own function, to run many times or down every branch."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from dogfight_nb.common.errors import DogfightError, quoted
from dogfight_nb.common.options import Number, Setting, Switch, read_settings, settings_of

from .budget import Budget
from .chain import Chain
from .chance import Chance, read_seed
from .distribution import Distribution, read_trials
from .exhaustive import Rule, transitions, unusable, weigh
from .rehearsal import rehearse
from .sample import Sample
from .tree import Tree
from .trial_table import MOST_KEPT, Trials
from .trials import Bounded, Throw, Watched
from .watchdog import watching

MOST_TRIALS = 10_000_000
_PLAIN_NUMBERS = 1_000_000


def _plain_settings(rule: Callable[..., Any]) -> dict[str, Setting]:
    """Arguments whose default is a whole number, True or False need no declaration."""
    settings = {}
    for name, argument in list(inspect.signature(rule).parameters.items())[1:]:
        words = name.replace("_", " ").capitalize()
        if type(argument.default) is bool:
            settings[name] = Setting(Switch(words), argument.default)
        elif type(argument.default) is int:
            kind = Number(words, -_PLAIN_NUMBERS, _PLAIN_NUMBERS)
            settings[name] = Setting(kind, argument.default)
    return settings


@dataclass(frozen=True, eq=False)
class Experiment:
    """`rule(chance, **params)` gives one outcome. Its annotated arguments can be changed."""

    rule: Callable[..., Any]
    name: str = ""
    question: str = ""
    order: Sequence[Any] = ()
    assumption: str = ""
    params: Mapping[str, Any] = field(default_factory=dict)
    _own: bool = False  # a user's function, which may hold any mistake

    def __repr__(self) -> str:
        params = "".join(f", {name}={value!r}" for name, value in self.params.items())
        return f"experiment({self.name!r}{params})"

    @cached_property
    def settings(self) -> Mapping[str, Setting]:
        if not hasattr(self.rule, "__code__"):
            return {}
        return settings_of(self.rule) or _plain_settings(self.rule)

    def with_params(self, **params: Any) -> "Experiment":
        """The same question with other parameters."""
        return replace(self, params={**self.params, **read_settings(self.settings, params)})

    def run(self, chance: Chance) -> Any:
        """One trial."""
        if not self._own:
            return self.rule(chance, **self.params)
        with self._running() as rule:
            return rule(chance)

    def _running(self) -> AbstractContextManager[Rule]:
        rule = partial(self.rule, **self.params) if self.params else self.rule
        return watching(rule) if self._own else nullcontext(rule)

    def _rehearse(self, rule: Rule) -> list[Any]:
        return rehearse(rule) if self._own else []

    def exact(self) -> Distribution:
        """The probability of each outcome, from following every branch of the rule."""
        return self._exact

    @cached_property
    def _exact(self) -> Distribution:
        budget = Budget(by_the_clock=self._own)
        with self._running() as rule:
            seen, weights = self._rehearse(rule), weigh(rule, budget)
        if list(weights) == [None]:
            raise DogfightError(
                "The function gives nothing back. End it with `return` and a result."
            )
        for outcome in seen:
            if outcome not in weights:
                raise DogfightError(
                    f"A trial gave {quoted(outcome)}, but no branch leads there. "
                    "At the top of each pass of a loop, give all that has changed."
                )
        return Distribution(weights, self.assumption, self.order)

    def tree(self) -> Tree:
        """The probability tree."""
        return self._tree

    @cached_property
    def _tree(self) -> Tree:
        budget = Budget(by_the_clock=self._own)
        with self._running() as rule:
            self._rehearse(rule)
            return Tree(rule, self.order, budget)

    def chain(self) -> Chain:
        """The states that the rule's loop names, and the exact chance of each step."""
        with self._running() as rule:
            self._rehearse(rule)
            return Chain(transitions(rule, Budget(by_the_clock=self._own)))

    def trials(self, trials: int, seed: int | None = None) -> Trials:
        """The trials that `sample` counts, one by one, with their rolls and cards."""
        chance = Bounded(read_seed(seed))

        def trial(rule: Rule) -> tuple[list[Throw], Any]:
            chance.results.clear()
            watched = Watched(chance)
            return watched.throws, rule(watched)

        with self._running() as rule:
            return Trials(trial(rule) for _ in range(read_trials(trials, MOST_KEPT)))

    def sample(self, trials: int, seed: int | None = None) -> Sample:
        """How often each outcome came up in that many runs of the rule."""
        chance, trials = Bounded(read_seed(seed)), read_trials(trials, MOST_TRIALS)
        counts: dict[Any, int] = {}
        with self._running() as rule:
            for _ in range(trials):
                outcome = rule(chance)
                chance.results.clear()
                try:
                    counts[outcome] = counts.get(outcome, 0) + 1
                except TypeError:
                    raise unusable(outcome) from None
        return Sample.of(counts, self.order)
