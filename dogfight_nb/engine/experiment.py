"""A piece of the rules, or a teacher's own function, to run many times or down every branch."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from .chance import Chance, Seeded, read_seed
from .distribution import Distribution, in_natural_order
from .exhaustive import weigh
from .options import Setting, read_settings, settings_of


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

    @property
    def settings(self) -> Mapping[str, Setting]:
        return settings_of(self.rule) if hasattr(self.rule, "__code__") else {}

    def with_params(self, **params: Any) -> "Experiment":
        """The same question with other parameters."""
        return replace(self, params={**self.params, **read_settings(self.settings, params)})

    def run(self, chance: Chance) -> Any:
        """One trial."""
        return self.rule(chance, **self.params)

    def exact(self) -> Distribution:
        """The probability of each outcome, from following every branch of the rule."""
        return self._exact

    @cached_property
    def _exact(self) -> Distribution:
        return Distribution(weigh(self.run), self.assumption, self.order)

    def sample(self, trials: int, seed: int | None = None) -> Mapping[Any, int]:
        """How often each outcome came up in that many runs of the rule."""
        chance = Seeded(read_seed(seed))
        counts: Counter[Any] = Counter()
        for _ in range(trials):
            counts[self.run(chance)] += 1
            chance.results.clear()
        return {each: counts[each] for each in in_natural_order(list(counts), self.order)}
