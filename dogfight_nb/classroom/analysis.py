"""An experiment as the lab studies it, whether or not it is small enough to work out exactly."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from fractions import Fraction
from functools import cached_property
from typing import Any

from dogfight_nb.builder import wording
from dogfight_nb.builder.experiment import BuiltExperiment
from dogfight_nb.builder.model import Model
from dogfight_nb.common.errors import DogfightError, TooLarge
from dogfight_nb.common.options import OneOf, RealNumber, Switch, from_form
from dogfight_nb.common.time_limit import time_limit
from dogfight_nb.framework.catalogue import game_of
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.outcomes import Outcome, in_natural_order
from dogfight_nb.probability.recorded import Unanswered
from dogfight_nb.probability.seeds import derive_seed
from dogfight_nb.probability.source import where_raised
from dogfight_nb.probability.tree import Tree
from dogfight_nb.probability.trials import Bounded

from .named import public_name

_MOST_VARIANTS = 40
_PILOT_TRIALS = 200
_PILOT_SECONDS = 1.0  # for one trial
_PILOT_RESULTS = 100_000  # rolls and cards, in all of those trials


@contextmanager
def blaming_the_rule() -> Iterator[None]:
    """Turn an error in a teacher's function into a message, since a widget shows no traceback."""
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
    """An experiment with its exact answer, and the words that describe it.

    Args:
        experiment: What is studied.
        origin: The analysis whose parameters were changed to make this one, if any.

    Attributes:
        game: The game that the experiment belongs to, if any.
        model: The data of a question from the builder, or None for any other experiment.
        is_named: Whether every copy of the library can find it by `name`.
        name: That name, or else the name of its function.
        exact: Its distribution, or None if that is too large to work out.
        outcomes: Every outcome, or without `exact` those that a few trials met.
    """

    def __init__(self, experiment: Experiment, origin: "Analysis | None" = None) -> None:
        self.experiment = experiment
        self.game = game_of(experiment.name)
        self.model: Model | None = None
        if isinstance(experiment, BuiltExperiment):
            self.model = experiment.model
        name = public_name(experiment)
        self.is_named = name is not None
        self.name = name or experiment.name
        self._defaults: dict[str, Any] = origin._defaults if origin else self._own_defaults()
        self.exact: Distribution | None
        try:
            with blaming_the_rule():
                self.exact = experiment.exact()
        except TooLarge:
            self.exact = None
        self.outcomes: list[Outcome] = list(self.exact or self.pilot())
        self._variants: dict[tuple[str, ...], Analysis] = {}

    def _own_defaults(self) -> dict[str, Any]:
        """Return the values that a code or a file need not mention.

        Decimals that a teacher gives to their own function are among them. Pupils run the same
        cell, and codes and files have always left those out.
        """
        given = self.experiment.params
        return {
            name: given.get(name, default)
            if isinstance(kind, RealNumber) and not self.is_data
            else default
            for name, (kind, default) in self.experiment.settings.items()
        }

    def pilot(self, watch: Callable[[Chance], Chance] = lambda chance: chance) -> list[Outcome]:
        """Return the outcomes that a few trials meet. `watch` wraps each one's source of chance."""
        chance = Bounded(0)
        results = 0
        seen: dict[Outcome, None] = {}
        for _ in range(_PILOT_TRIALS):
            with time_limit(_PILOT_SECONDS) as limit:
                seen[self.run(watch(chance))] = None
            if limit.ran_out:
                raise DogfightError(
                    "One trial went on too long. Check that what it waits for, and any condition, "
                    "can happen."
                )
            results += len(chance.results)
            chance.results.clear()
            if results > _PILOT_RESULTS:
                break
        return in_natural_order(list(seen), self.experiment.order)

    def run(self, chance: Chance) -> Outcome:
        """Run one trial, and return its outcome."""
        with blaming_the_rule():
            return self.experiment.run(chance)

    @cached_property
    def tree(self) -> Tree | None:
        """The probability tree, or None if it is too large."""
        try:
            return self.experiment.tree() if self.exact else None
        except TooLarge:
            return None

    @cached_property
    def without_answer(self) -> "Analysis":
        """A copy that can be played and simulated, and holds nothing exact to give away."""
        hidden = copy(self)
        hidden.fingerprint = self.fingerprint
        hidden.idle = self.idle
        hidden.exact = None
        hidden.tree = None
        return hidden

    def with_values(self, values: Mapping[str, Any]) -> "Analysis":
        """Return the analysis with other parameters.

        It is remembered, since a slider goes to and fro, and a whole class shares this object.
        """
        key = tuple(map(repr, values.items()))
        if not (variant := self._variants.get(key)):
            variant = Analysis(self.experiment.with_params(**values), origin=self)
            if len(self._variants) >= _MOST_VARIANTS:
                self._variants.clear()
            self._variants[key] = variant
        return variant

    def with_changed(self, texts: Mapping[str, str]) -> "Analysis":
        """Return the analysis whose `changed` is this, as a code or a file gives it."""
        if texts == self.changed:
            return self
        return self.with_values(self._defaults | from_form(self.experiment.settings, texts))

    @cached_property
    def idle(self) -> frozenset[str]:
        """The reasons given for those rolls and draws that cannot change the outcome."""
        if self.model:  # A teacher chose each of its rolls, so none is passed over.
            return frozenset()
        return self.tree.idle if self.tree else frozenset()

    @property
    def is_data(self) -> bool:
        """Whether a code or a file can hold it, with no need of a teacher's notebook."""
        return self.is_named or self.model is not None

    @property
    def is_of_one_position(self) -> bool:
        """Whether it is the odds in one position of a game, which only that game can make."""
        return self.game is not None and not self.is_named

    @property
    def question(self) -> str:
        """The question that heads the lab."""
        if self.model and self.changed:  # A teacher's title may quote the old numbers.
            return wording.question_words(self.model)
        return self.experiment.question or "What comes up?"

    @property
    def description(self) -> str:
        """What a teacher's docstring says after its question, while its numbers still hold."""
        rule = self.experiment.rule
        settings = self.experiment.settings
        has_others = any(value != settings[name].default for name, value in self.values.items())
        if self.game or has_others or not inspect.isfunction(rule):
            return ""
        return (inspect.getdoc(rule) or "").partition("\n")[2].strip()

    @property
    def values(self) -> dict[str, Any]:
        """Every parameter that can be changed."""
        given = self.experiment.params
        settings = self.experiment.settings
        return {name: given.get(name, setting.default) for name, setting in settings.items()}

    @property
    def changed(self) -> dict[str, str]:
        """The parameters that are not at their defaults, as a form would hold them."""
        settings = self.experiment.settings
        return {
            name: settings[name].kind.to_text(value)
            for name, value in self.values.items()
            if value != self._defaults[name]
        }

    def describe(self, name: str) -> str:
        """Write one parameter with its value, such as "Range: 3"."""
        kind = self.experiment.settings[name].kind
        value = self.values[name]
        shown = kind.to_words(value) if isinstance(kind, OneOf) else kind.to_text(value)
        if isinstance(kind, Switch):
            shown = "yes" if value else "no"
        return f"{kind.label}: {shown or 'none'}"

    @property
    def rules(self) -> str:
        """The parameters in words, but for extras that are left off."""
        if self.model and not self.changed:
            return wording.instructions(self.model)
        settings = self.experiment.settings
        shown = (
            name
            for name, value in self.values.items()
            if value or name in self.changed or type(settings[name].kind) is OneOf
        )
        return " · ".join(map(self.describe, shown))

    @cached_property
    def fingerprint(self) -> int:
        """A number that is the same for the same rules, in every process."""
        return self.fingerprint_with((self.exact or {}).values())

    @cached_property
    def fingerprint_if_too_large(self) -> int:
        """What the fingerprint would be, if the exact answer were too large to work out."""
        return self.fingerprint_with(())

    def fingerprint_with(self, chances: Iterable[Fraction]) -> int:
        """Return what the fingerprint would be, if the exact answer had these chances."""
        parts = [f"{name}={text}" for name, text in sorted(self.changed.items())]
        if self.model:
            parts.append(self.model.question_tag)
        elif not self.is_named:
            parts += [f"{float(chance):.12f}" for chance in chances]
        return derive_seed(self.experiment.name, *parts)
