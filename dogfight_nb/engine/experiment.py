"""A piece of the rules, or a teacher's own function, to run many times or down every branch."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from .chance import Chance, read_seed
from .distribution import Distribution, in_natural_order, read_trials
from .estimate import Sample
from .exhaustive import Rule, unusable, weigh
from .options import Number, Setting, Switch, read_settings, settings_of
from .tree import Tree
from .trials import Bounded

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
        return self.rule(chance, **self.params)

    @property
    def _bound(self) -> Rule:
        return partial(self.rule, **self.params) if self.params else self.rule

    def exact(self) -> Distribution:
        """The probability of each outcome, from following every branch of the rule."""
        return self._exact

    @cached_property
    def _exact(self) -> Distribution:
        return Distribution(weigh(self._bound), self.assumption, self.order)

    def tree(self) -> Tree:
        """The probability tree."""
        return self._tree

    @cached_property
    def _tree(self) -> Tree:
        return Tree(self._bound, self.order)

    def sample(self, trials: int, seed: int | None = None) -> Sample:
        """How often each outcome came up in that many runs of the rule."""
        chance, rule = Bounded(read_seed(seed)), self._bound
        counts: dict[Any, int] = {}
        for _ in range(read_trials(trials, MOST_TRIALS)):
            outcome = rule(chance)
            chance.results.clear()
            try:
                counts[outcome] = counts.get(outcome, 0) + 1
            except TypeError:
                raise unusable(outcome) from None
        return Sample({each: counts[each] for each in in_natural_order(list(counts), self.order)})
