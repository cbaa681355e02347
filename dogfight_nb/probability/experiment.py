"""A piece of the rules, or a teacher's own function, to run many times or down every branch."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from math import inf
from typing import Any

from dogfight_nb.common.options import (
    Number,
    RealNumber,
    Setting,
    Switch,
    read_settings,
    settings_of,
)

from .budget import MOST_STEPS, Budget
from .chain import Chain
from .chance import Chance
from .distribution import Distribution, read_trials
from .events import Event
from .exhaustive import Exhaustive, Rule, unusable, weigh
from .outcomes import Outcome
from .sample import Sample
from .seeds import read_seed
from .solving import explore
from .source import UserFramesOnly
from .tree import Tree
from .trial_table import MOST_KEPT, Trials
from .trials import Bounded, ChanceResult, Watched, kept_trial
from .user_function import UserFunction, distribution_of

MOST_TRIALS = 10_000_000
_PLAIN_NUMBERS = 1_000_000


def _plain_settings(rule: Callable[..., Any]) -> dict[str, Setting]:
    """Arguments whose default is a number, True or False need no declaration."""
    settings = {}
    for name, argument in list(inspect.signature(rule).parameters.items())[1:]:
        words = name if len(name) == 1 else name.replace("_", " ").capitalize()
        if type(argument.default) is bool:
            settings[name] = Setting(Switch(words), argument.default)
        elif type(argument.default) is int:
            kind = Number(words, -_PLAIN_NUMBERS, _PLAIN_NUMBERS)
            settings[name] = Setting(kind, argument.default)
        elif type(argument.default) in (float, Fraction):
            real = RealNumber(words, -inf, inf)
            settings[name] = Setting(real, argument.default)
    return settings


@dataclass(frozen=True, eq=False)
class Experiment:
    """A question about chance, which can be answered exactly or by trials.

    Make your own with `df.experiment`, which guards against mistakes in the function. A game builds
    one directly for a piece of its rules.

    Attributes:
        rule: A function `rule(chance, **params)` that gives the outcome of one trial.
        name: The name by which the lab finds it, such as "aces.duel".
        question: The question in words.
        order: The order in which to show the outcomes.
        assumption: A sentence that says what the odds take for granted.
        params: The values of the rule's other arguments.
        most_steps: How much work an exact answer for a game's rule may take before `TooLarge`.
        replay: A function that shows a trial on the game's board: see `kit.teaching.Replay`.

    Examples:
        >>> two_dice = df.experiment(lambda chance: chance.total(2, 6))
        >>> two_dice.exact()[7]
        Fraction(1, 6)
        >>> two_dice.sample(100, seed=1).trials
        100
    """

    rule: Callable[..., Any]
    name: str = ""
    question: str = ""
    order: Sequence[Outcome] = ()
    assumption: str = ""
    params: Mapping[str, Any] = field(default_factory=dict)
    _own: bool = False  # a user's function, which may hold any mistake
    most_steps: int = MOST_STEPS
    replay: Callable[..., Any] | None = None

    def __repr__(self) -> str:
        params = "".join(f", {name}={value!r}" for name, value in self.params.items())
        return f"experiment({self.name!r}{params})"

    @cached_property
    def settings(self) -> Mapping[str, Setting]:
        """The parameters that can be changed, each with its allowed values and its default."""
        if not hasattr(self.rule, "__code__"):
            return {}
        return settings_of(self.rule) or _plain_settings(self.rule)

    def with_params(self, **params: Any) -> "Experiment":
        """Give the same question with other values for some of its `params`."""
        return replace(self, params={**self.params, **read_settings(self.settings, params)})

    @property
    def _rule(self) -> Rule:
        return partial(self.rule, **self.params) if self.params else self.rule

    @cached_property
    def _checked(self) -> UserFunction:
        return UserFunction(self._rule)

    @contextmanager
    def running(self) -> Iterator[Rule]:
        """Gives a function that makes one trial. It is quicker than `run`, for many."""
        with self._checked.guarded() if self._own else nullcontext(self._rule) as rule:
            yield partial(kept_trial, rule, self.exact) if self._own else rule

    def run(self, chance: Chance) -> Any:
        """Run one trial with the rolls and cards of `chance`, and give its outcome."""
        if self._own:
            with self.running() as trial:
                return trial(chance)
        was_in_game_rules, chance.in_game_rules = chance.in_game_rules, True
        try:
            return self.rule(chance, **self.params)
        finally:
            chance.in_game_rules = was_in_game_rules

    def exact(self) -> Distribution:
        """Work out the exact probability of each outcome.

        Raises:
            TooLarge: If that would take more than a few seconds. `sample` still works.
        """
        if not self._own:
            return self._games_answer
        with UserFramesOnly(True):
            return distribution_of(self._checked.weights(), self.assumption, self.order)

    @cached_property
    def _games_answer(self) -> Distribution:
        weights = weigh(self._rule, Budget(self.most_steps))
        return distribution_of(weights, self.assumption, self.order)

    def tree(self) -> Tree:
        """Make the probability tree, to display or to `save`. A huge one has its first steps."""
        if not self._own:
            return self._games_tree
        with UserFramesOnly(True):
            return self._checked.tree()

    @cached_property
    def _games_tree(self) -> Tree:
        return Tree(self.order).grown(Exhaustive(self._rule, Budget()))

    def grid(self, event: Event = None, given: Event = None, *, blank: bool = False) -> Any:
        """Return the sample-space grid of the first two steps, to display or to `save` as SVG.

        Args:
            event: What to shade: an outcome, a collection of them, or a function that accepts some.
            given: An event to shrink the sample space to. The other squares fade.
            blank: Whether to leave the squares empty, for a pupil to fill in.
        """
        from dogfight_nb.drawing import displays

        return displays.grid(self.exact(), self.tree(), event, given, blank)

    def chain(self) -> Chain:
        """The states that the rule's loop names, and the exact chance of each step."""
        with UserFramesOnly(self._own):
            if not self._own:
                budget = Budget()
                return Chain(explore(Exhaustive(self._rule, budget).leads, budget))
            return Chain(self._checked.chain_steps())

    def trials(self, trials: int, seed: int | None = None) -> Trials:
        """Run the trials that `sample` would count, and keep each with its rolls and cards.

        Args:
            trials: How many trials to run.
            seed: Fixes their rolls and cards. None gives new ones each time.
        """
        chance = Bounded(read_seed(seed))

        def trial(rule: Rule) -> tuple[list[ChanceResult], Any]:
            chance.results.clear()
            outcome = rule(watched := Watched(chance))
            return watched.kept, outcome

        with UserFramesOnly(self._own), self.running() as rule:
            return Trials(trial(rule) for _ in range(read_trials(trials, MOST_KEPT)))

    def sample(self, trials: int, seed: int | None = None) -> Sample:
        """Run many trials, and count how often each outcome comes up.

        A trial that `chance.given` rules out does not count.

        Args:
            trials: How many trials to run.
            seed: Fixes their rolls and cards. None gives new ones each time.
        """
        chance, trials = Bounded(read_seed(seed)), read_trials(trials, MOST_TRIALS)
        counts: dict[Outcome, int] = {}
        with UserFramesOnly(self._own), self.running() as rule:
            for _ in range(trials):
                outcome = rule(chance)
                chance.results.clear()
                try:
                    counts[outcome] = counts.get(outcome, 0) + 1
                except TypeError:
                    raise unusable(outcome) from None
        return Sample.of(counts, self.order)
