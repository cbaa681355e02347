"""An experiment as the lab studies it, whether or not it is small enough to work out exactly."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from dogfight_nb.common.errors import DogfightError, TooLarge
from dogfight_nb.common.options import OneOf, Switch
from dogfight_nb.framework.catalogue import experiments_of, game_of
from dogfight_nb.probability.chance import Chance, Unanswered, derive_seed
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.outcomes import in_natural_order
from dogfight_nb.probability.source import where_raised
from dogfight_nb.probability.tree import Tree
from dogfight_nb.probability.trials import Bounded

_PILOT_TRIALS, _PILOT_THROWS = 200, 100_000


@contextmanager
def blaming_the_rule() -> Iterator[None]:
    """A teacher's function can raise anything, and a widget has no traceback to show."""
    try:
        yield
    except (DogfightError, Unanswered):
        raise
    except Exception as error:
        raise DogfightError(
            f"The experiment's function failed with {error!r}{where_raised(error)}. "
            "Correct it, or its parameters."
        ) from error


class Analysis:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.game = game_of(experiment.name)
        listed = experiments_of(self.game).get(experiment.name) if self.game else None
        self.is_named = listed is not None and listed.rule is experiment.rule
        self.is_named &= experiment.params.keys() <= experiment.settings.keys()
        self.exact: Distribution | None
        try:
            with blaming_the_rule():
                self.exact = experiment.exact()
        except TooLarge:
            self.exact = None
        self.outcomes: list[Any] = list(self.exact or self._pilot())

    def _pilot(self) -> list[Any]:
        """The outcomes that a few trials meet."""
        chance, thrown = Bounded(0), 0
        seen: dict[Any, None] = {}
        for _ in range(_PILOT_TRIALS):
            seen[self.run(chance)] = None
            thrown += len(chance.results)
            chance.results.clear()
            if thrown > _PILOT_THROWS:
                break
        return in_natural_order(list(seen), self.experiment.order)

    def run(self, chance: Chance) -> Any:
        with blaming_the_rule():
            return self.experiment.run(chance)

    @cached_property
    def tree(self) -> Tree | None:
        try:
            return self.experiment.tree() if self.exact else None
        except TooLarge:
            return None

    @cached_property
    def without_answer(self) -> "Analysis":
        """It can be played and simulated, and holds nothing exact to give away."""
        hidden = copy(self)
        hidden.fingerprint, hidden.idle = self.fingerprint, self.idle
        hidden.exact = hidden.tree = None
        return hidden

    @property
    def with_defaults(self) -> Experiment:
        """The experiment with none of its settings changed."""
        own = self.experiment
        fixed = {name: value for name, value in own.params.items() if name not in own.settings}
        return replace(own, params=fixed)

    @cached_property
    def idle(self) -> frozenset[str]:
        return self.tree.idle if self.tree else frozenset()

    @property
    def question(self) -> str:
        return self.experiment.question or "What comes up?"

    @property
    def is_of_one_position(self) -> bool:
        """Such as the odds on a board: nothing but that game can make it again."""
        return self.game is not None and not self.is_named

    @property
    def description(self) -> str:
        """What a teacher's docstring says after its question."""
        rule = self.experiment.rule
        own = not self.game and inspect.isfunction(rule)
        return (inspect.getdoc(rule) or "").partition("\n")[2].strip() if own else ""

    @property
    def values(self) -> dict[str, Any]:
        """Every parameter that can be changed."""
        settings, given = self.experiment.settings, self.experiment.params
        return {name: given.get(name, setting.default) for name, setting in settings.items()}

    @property
    def changed(self) -> dict[str, str]:
        """The parameters that are not at their defaults, as a form would hold them."""
        settings = self.experiment.settings
        return {
            name: settings[name].kind.to_text(value)
            for name, value in self.values.items()
            if value != settings[name].default
        }

    def describe(self, name: str) -> str:
        kind, value = self.experiment.settings[name].kind, self.values[name]
        shown = kind.to_words(value) if isinstance(kind, OneOf) else kind.to_text(value)
        if isinstance(kind, Switch):
            shown = "yes" if value else "no"
        return f"{kind.label}: {shown or 'none'}"

    @property
    def rules(self) -> str:
        """The parameters in words, but for extras that are left off."""
        settings = self.experiment.settings
        shown = (
            name
            for name, value in self.values.items()
            if value or name in self.changed or type(settings[name].kind) is OneOf
        )
        return " · ".join(map(self.describe, shown))

    @cached_property
    def fingerprint(self) -> int:
        """The same for the same rules, in every process."""
        chances = () if self.is_named else (self.exact or {}).values()
        return derive_seed(
            self.experiment.name,
            *(f"{name}={text}" for name, text in sorted(self.changed.items())),
            *(f"{float(chance):.12f}" for chance in chances),
        )
