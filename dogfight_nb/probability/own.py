"""A teacher's own function, which may hold any mistake, and the ways to answer it exactly."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property, partial
from math import inf, lcm
from typing import Any

from dogfight_nb.common.errors import DogfightError, TooLarge, quoted

from .budget import MOST_STEPS, Budget
from .distribution import Distribution
from .exhaustive import Exhaustive, Rule
from .guard import Guard
from .interpreter.search import find_steps
from .outcomes import as_outcome
from .probes import IMPURE, Probes, path_of, state_too_small
from .solving import NoOutcome, Steps, explore, weights_of
from .source import Survey

_SMALL = MOST_STEPS // 200  # Plain enumeration is as quick as anything, up to here.
_TO_INTERPRET, _TO_CHECK = MOST_STEPS * 0.8, MOST_STEPS // 5
_WITNESS_TRIES = 300
_CANNOT_WAIT = (
    "An experiment is run thousands of times, so it cannot wait. Take {}() out of {{}}. "
    "An argument with a default, such as sides=6, can be changed in the lab."
)


def distribution_of(weights: Mapping[Any, Any], *details: Any) -> Distribution:
    """What is ruled out counts for nothing, and what was not followed is the tail."""
    kept = {end: ways for end, ways in weights.items() if type(end) is not NoOutcome}
    if not kept:
        raise DogfightError("No trial can meet every given(). Check that each one can be true.")
    if list(kept) == [None]:
        raise DogfightError("The function gives nothing back. End it with `return` and a result.")
    unfollowed = weights.get(NoOutcome.UNFOLLOWED, 0)
    tail = unfollowed and Fraction(unfollowed) / (unfollowed + sum(kept.values()))
    return Distribution(kept, *details, tail=tail)


class OwnRule:
    def __init__(self, rule: Rule) -> None:
        self.rule, self._survey = rule, Survey(rule)
        self._waits = {at: _CANNOT_WAIT.format(name) for at, name in self._survey.waits.items()}
        self._not_exact = self._waits | dict.fromkeys(self._survey.other_dice, IMPURE)

    @contextmanager
    def guarded(self, exact: bool = False) -> Iterator[Rule]:
        """The rule, traced if its code has a way not to return. Tracing is slow."""
        forbidden = self._not_exact if exact else self._waits
        if forbidden or self._survey.may_not_end:
            with Guard(forbidden) as guard:
                yield partial(guard.run, self.rule)
        else:
            yield self.rule

    @cached_property
    def probes(self) -> Probes:
        return Probes(self.rule, Guard(self._not_exact))

    def weights(self) -> Mapping[Any, int | Fraction]:
        """Tries the likeliest way first. Each is right if it finishes."""
        probes = self.probes
        if probes.have_loop:
            ways = [self._by_named_states, self._interpreted]
        elif probes.usual_cost <= (MOST_STEPS if probes.have_hand else _SMALL):
            ways = [partial(self._enumerated, probes.usual_cost * 4 + _SMALL), self._interpreted]
            ways += [self._enumerated] * (not probes.have_hand)
        else:
            ways = [self._interpreted] + [self._enumerated] * probes.may_fit
        for way in ways:
            try:
                if weights := way():
                    return weights
            except TooLarge:
                continue
        raise self._too_large()

    # Following every branch

    def steps(self, steps: float = MOST_STEPS, patience: float = inf) -> Steps:
        """Between the states that the rule names."""
        budget = Budget(min(steps, MOST_STEPS))
        with self.guarded(exact=True) as rule:
            found = explore(self.branches(rule, budget).leads, budget, patience)
        self.probes.check_states(found)
        return found

    def branches(self, rule: Rule, budget: Budget) -> Exhaustive:
        return Exhaustive(rule, budget, self.probes.price, not self.probes.tells_alike_apart)

    def _enumerated(self, steps: float = MOST_STEPS) -> Mapping[Any, int | Fraction]:
        probes, budget = self.probes, Budget(min(steps, MOST_STEPS))
        grouped, witnesses = not probes.tells_alike_apart, {}
        with self.guarded(exact=True) as rule:
            branches = self.branches(rule, budget)
            if probes.have_cards:
                branches.on_new_end = lambda end, forks: witnesses.update({end: path_of(forks)})
            weights = weights_of(explore(branches.leads, budget), budget)
        # A rare outcome may owe itself to the cards that happened to stand for their kinds.
        for end, path in (list(witnesses.items()) * 10)[:_WITNESS_TRIES]:
            probes.try_other_cards(path, end)
        return self._enumerated() if grouped and probes.tells_alike_apart else weights

    def _by_named_states(self) -> Mapping[Any, int | Fraction]:
        weights = weights_of(self.steps(patience=_TO_CHECK), Budget())
        self._check_named_states(weights)
        return weights

    def chain_steps(self) -> Steps:
        """The named states, if they run out."""
        if not self.probes.have_loop:
            return {}
        steps = self.steps(patience=_TO_CHECK)
        if any(NoOutcome.UNFOLLOWED in ends for ends in steps.values()):
            raise TooLarge(
                "This loop never runs out of states. Leave any count of its passes out of the "
                "function: the chain's mean_steps() and after() tell of those."
            )
        try:
            weights = weights_of(steps, Budget())
        except DogfightError:  # A chain need not end.
            return steps
        self._check_named_states(weights)
        return steps

    def _check_named_states(self, weights: Mapping[Any, int | Fraction]) -> None:
        """The interpreter sees the whole state, so it can tell if the named one was enough."""
        try:
            truth = self._interpreted(_TO_CHECK)
        except TooLarge:
            return
        if truth:
            found, right = distribution_of(weights), distribution_of(truth)
            for outcome in {*found, *right}:
                if abs(found.get(outcome, 0) - right.get(outcome, 0)) > found.tail + right.tail:
                    raise state_too_small(f"It gives {quoted(outcome)} the wrong chance.")

    # Following each state once

    def _interpreted(self, steps: float = _TO_INTERPRET) -> Mapping[Any, int | Fraction] | None:
        probes, budget = self.probes, Budget(steps)
        if probes.tells_alike_apart or self._not_exact:
            return None
        found = find_steps(self.rule, budget, _SMALL if self._survey.may_not_end else _TO_CHECK)
        if not found:
            return None
        weights = weights_of(found, Budget(steps))
        if NoOutcome.UNFOLLOWED in weights:
            return weights
        ends = set(map(as_outcome, weights)) | {NoOutcome.UNFOLLOWED}
        if any(as_outcome(probe.end) not in ends for probe in probes.made):
            return None
        # Count out of the same total as enumeration would: 6 to the power of the dice.
        ended = [probe.out_of for probe in probes.made if probe.end is not NoOutcome.UNFOLLOWED]
        scale = Fraction(lcm(*ended) if len(ended) == len(probes.made) else 1)
        scale /= sum(weights.values())
        return {end: ways * scale for end, ways in weights.items()}

    def _too_large(self) -> TooLarge:
        """Shows how a function like this one can be rewritten."""
        probes, advice = self.probes, []
        if probes.tells_alike_apart:
            advice.append("It tells apart cards that `alike` calls the same: make `alike` finer.")
        elif "card" in probes.kinds or "hand" in probes.kinds:
            advice.append(
                "Say what matters about a card, as in "
                "chance.deal(pile, 5, alike=lambda card: card.suit)."
            )
        if probes.kinds - {"card", "hand"}:
            advice.append(
                "Keep a running count in place of a list of results, and add dice with "
                "chance.total(10). If it loops, put `at = chance.loop()` before the loop and "
                "`at(state)` at the top of each pass, with only what decides the future."
            )
        return TooLarge(
            " ".join(["This question has too many branches to work out exactly.", *advice])
            + " Or estimate it, with .sample(10_000)."
        )
