"""A piece of the rules, or a teacher's own function, to run many times or down every branch."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from dogfight_nb.common.options import Number, Setting, Switch, read_settings, settings_of

from .budget import MOST_STEPS, Budget
from .chain import Chain
from .chance import Chance, read_seed
from .distribution import Distribution, read_trials
from .exhaustive import Exhaustive, Rule, unusable, weigh
from .own import OwnRule, distribution_of
from .sample import Sample
from .solving import explore
from .source import OwnFramesOnly
from .tree import Tree
from .trial_table import MOST_KEPT, Trials
from .trials import Bounded, ChanceResult, Watched, kept_trial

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
    most_steps: int = MOST_STEPS  # for a game's rule
    replay: Callable[..., Any] | None = None  # for the board: see kit.teaching.Replay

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

    @property
    def _rule(self) -> Rule:
        return partial(self.rule, **self.params) if self.params else self.rule

    @cached_property
    def _checked(self) -> OwnRule:
        return OwnRule(self._rule)

    @contextmanager
    def running(self) -> Iterator[Rule]:
        """Gives a function that makes one trial. It is quicker than `run`, for many."""
        with self._checked.guarded() if self._own else nullcontext(self._rule) as rule:
            yield partial(kept_trial, rule) if self._own else rule

    def run(self, chance: Chance) -> Any:
        """One trial."""
        if not self._own:
            return self.rule(chance, **self.params)
        with self.running() as trial:
            return trial(chance)

    def exact(self) -> Distribution:
        """The probability of each outcome, from following every branch of the rule."""
        with OwnFramesOnly(self._own):
            return self._exact

    @cached_property
    def _exact(self) -> Distribution:
        budget = Budget(self.most_steps)
        weights = self._checked.weights() if self._own else weigh(self._rule, budget)
        return distribution_of(weights, self.assumption, self.order)

    def tree(self) -> Tree:
        """The probability tree."""
        with OwnFramesOnly(self._own):
            return self._tree

    @cached_property
    def _tree(self) -> Tree:
        if self._own:
            return self._checked.tree()
        return Tree(self.order).grown(Exhaustive(self._rule, Budget()))

    def chain(self) -> Chain:
        """The states that the rule's loop names, and the exact chance of each step."""
        with OwnFramesOnly(self._own):
            if not self._own:
                budget = Budget()
                return Chain(explore(Exhaustive(self._rule, budget).leads, budget))
            return Chain(self._checked.chain_steps())

    def trials(self, trials: int, seed: int | None = None) -> Trials:
        """The trials that `sample` counts, one by one, with their rolls and cards."""
        chance = Bounded(read_seed(seed))

        def trial(rule: Rule) -> tuple[list[ChanceResult], Any]:
            chance.results.clear()
            outcome = rule(watched := Watched(chance))
            return watched.kept, outcome

        with OwnFramesOnly(self._own), self.running() as rule:
            return Trials(trial(rule) for _ in range(read_trials(trials, MOST_KEPT)))

    def sample(self, trials: int, seed: int | None = None) -> Sample:
        """How often each outcome came up in that many trials. Those ruled out do not count."""
        chance, trials = Bounded(read_seed(seed)), read_trials(trials, MOST_TRIALS)
        counts: dict[Any, int] = {}
        with OwnFramesOnly(self._own), self.running() as rule:
            for _ in range(trials):
                outcome = rule(chance)
                chance.results.clear()
                try:
                    counts[outcome] = counts.get(outcome, 0) + 1
                except TypeError:
                    raise unusable(outcome) from None
        return Sample.of(counts, self.order)
