"""A teacher's own function, which may hold any mistake, and the ways to answer it exactly."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cached_property, partial
from math import inf, lcm
from typing import Any

from dogfight_nb.common.errors import DogfightError, TooLarge, quoted

from .budget import MOST_STEPS, Budget
from .chance import Chance
from .distribution import Distribution
from .exhaustive import Exhaustive, Rule
from .first_steps import FirstSteps
from .guard import Guard
from .interpreter.pending import Unsupported
from .interpreter.search import find_steps
from .outcomes import as_outcome
from .probes import IMPURE, Probes, path_of, state_too_small
from .solving import Found, NoOutcome, explore, weights_of
from .source import Survey
from .tree import Tree

Weights = Mapping[Any, int | Fraction]

_SMALL = 600_000  # Plain enumeration is as quick as anything, up to here.
_TO_INTERPRET, _TO_GROW, _TO_CHECK = 40_000_000, 8_000_000, 4_000_000
_WITNESS_TRIES = 60
_CANNOT_WAIT = (
    "An experiment is run thousands of times, so it cannot wait. Take {}() out of {{}}. "
    "An argument with a default, such as sides=6, can be changed in the lab."
)


def distribution_of(
    weights: Mapping[Any, Any], assumption: str = "", order: Sequence[Any] = ()
) -> Distribution:
    """What is ruled out counts for nothing, and what was not followed is the tail."""
    kept = {end: ways for end, ways in weights.items() if type(end) is not NoOutcome}
    if not kept:
        raise DogfightError("No trial can meet every given(). Check that each one can be true.")
    if list(kept) == [None]:
        raise DogfightError("The function gives nothing back. End it with `return` and a result.")
    unfollowed = weights.get(NoOutcome.UNFOLLOWED, 0)
    tail = unfollowed and Fraction(unfollowed) / (unfollowed + sum(kept.values()))
    return Distribution(kept, assumption, order, tail)


class OwnRule:
    def __init__(self, rule: Rule) -> None:
        self.rule, self._survey = rule, Survey(rule)
        self._waits = {at: _CANNOT_WAIT.format(name) for at, name in self._survey.waits.items()}
        self._not_exact = self._waits | dict.fromkeys(self._survey.other_dice, IMPURE)
        self._has_returned = False
        self._obstacle = ""  # what the interpreter could not follow

    @contextmanager
    def guarded(self, exact: bool = False) -> Iterator[Rule]:
        """The rule, traced if its code has a way not to return. Tracing is slow."""
        forbidden = self._not_exact if exact else self._waits
        if forbidden or self._survey.may_not_end:
            with Guard(forbidden) as guard:
                yield partial(guard.run, self.rule)
        else:
            yield self.rule if exact or self._has_returned else self._first_trial

    def _first_trial(self, chance: Chance) -> Any:
        """A `for` can be too long as well, and most often is so from the start."""
        if self._has_returned:
            return self.rule(chance)
        with Guard() as guard:
            outcome = guard.run(self.rule, chance)
        self._has_returned = True
        return outcome

    @cached_property
    def probes(self) -> Probes:
        probes = Probes(self.rule, Guard(self._not_exact), partial(self.guarded, exact=True))
        probes.try_rare_hands(self._survey.named)
        return probes

    def weights(self) -> Weights:
        """Tries the likeliest way first. Each is right if it finishes."""
        for way in self._ways():
            with suppress(TooLarge):
                if weights := way():
                    return weights
        raise self._too_large()

    def _ways(self) -> Iterator[Callable[[], Weights | None]]:
        probes, cost = self.probes, self.probes.cost
        if probes.have_loop:
            yield partial(self._by_named_states, _TO_CHECK)
            yield self._interpreted
            yield self._by_named_states
        elif cost <= MOST_STEPS and "hand" in probes.kinds:
            yield self._enumerated
        elif cost <= _SMALL:
            yield partial(self._enumerated, 5 * _SMALL)
            yield self._interpreted
            yield self._enumerated
        elif cost <= MOST_STEPS:
            yield partial(self._interpreted, cost / 4)
            yield self._enumerated
            yield self._interpreted
        else:
            yield self._interpreted
            # The estimate can be too high, where the paths differ in length.
            uneven = len({each.branches for each in probes.made}) > 1
            if (uneven and cost < 1.5 * MOST_STEPS) or (cost == inf and self._obstacle):
                yield self._enumerated

    def tree(self) -> Tree:
        """The whole tree if it is small enough, and otherwise its first steps."""
        probes = self.probes
        if probes.cost <= _TO_GROW or probes.have_loop:
            budget = Budget(_TO_CHECK if probes.have_loop else _TO_GROW)
            with suppress(TooLarge), self.guarded(exact=True) as rule:
                whole = Tree().grown(self._branches(rule, budget))
                if probes.have_loop:
                    self._check_named_states(whole.chances(whole.first[0], Budget()))
                return whole
        guarded = partial(self.guarded, exact=True)
        tree = FirstSteps(self.rule, guarded, grouped=not probes.tells_alike_apart)
        try:
            tree.unfolded()
        except TooLarge:
            raise self._too_large() from None
        return tree

    # Following every branch

    def _steps(
        self, steps: float = MOST_STEPS, patience: Callable[[float], float] | None = None
    ) -> Found:
        """Between the states that the rule names."""
        budget = Budget(min(steps, MOST_STEPS))
        with self.guarded(exact=True) as rule:
            found = explore(self._branches(rule, budget).leads, budget, patience)
        self.probes.check_states(found)
        return found

    def _branches(self, rule: Rule, budget: Budget) -> Exhaustive:
        return Exhaustive(rule, budget, self.probes.price, not self.probes.tells_alike_apart)

    def _enumerated(self, steps: float = MOST_STEPS) -> Weights:
        probes, budget = self.probes, Budget(min(steps, MOST_STEPS))
        grouped, witnesses = not probes.tells_alike_apart, {}
        with self.guarded(exact=True) as rule:
            branches = self._branches(rule, budget)
            if probes.have_cards:
                branches.on_new_end = lambda end, forks: witnesses.update({end: path_of(forks)})
            weights = weights_of(explore(branches.leads, budget), budget)
        # A rare outcome may owe itself to the cards that happened to stand for their kinds.
        for end, path in (list(witnesses.items()) * 4)[:_WITNESS_TRIES]:
            probes.try_other_cards(path, end)
        return self._enumerated() if grouped and probes.tells_alike_apart else weights

    def _by_named_states(self, steps: float = MOST_STEPS) -> Weights:
        weights = weights_of(self._steps(steps, self._patience), Budget())
        self._check_named_states(weights)
        return weights

    def chain_steps(self) -> Found:
        """The named states, if they run out."""
        if not self.probes.have_loop:
            return {}
        steps = self._steps(MOST_STEPS // 3, self._patience)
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

    def _check_named_states(self, weights: Weights) -> None:
        """The interpreter sees the whole state, so it can tell if the named one was enough."""
        try:
            truth = self._interpreted(_TO_CHECK)
        except TooLarge:
            return
        if truth:
            found, right = distribution_of(weights), distribution_of(truth)
            for outcome in {*found, *right}:
                gap = Fraction(found.get(outcome, 0)) - Fraction(right.get(outcome, 0))
                if abs(gap) > found.tail + right.tail:
                    raise state_too_small(f"It gives {quoted(outcome)} the wrong chance.")

    def _patience(self, spent: float) -> float:
        """A rule with no `while` is likely to end, however small the chance that is left."""
        return 1.2 * spent + _SMALL if self._survey.may_not_end else 2 * spent + _TO_CHECK

    # Following each state once

    def _interpreted(self, steps: float = _TO_INTERPRET) -> Weights | None:
        probes, budget = self.probes, Budget(steps)
        if probes.tells_alike_apart or self._not_exact:
            return None
        found = None
        try:
            if self._survey.may_not_end:
                # Dice rolled at once may bring it back to where it has been, leaving no tail.
                with suppress(TooLarge):
                    found = find_steps(self.rule, Budget(steps / 30), self._patience, False)
            found = found or find_steps(self.rule, budget, self._patience)
        except Unsupported as obstacle:
            self._obstacle = str(obstacle)
            return None
        weights = weights_of(found, Budget(steps), forward=True)
        if NoOutcome.UNFOLLOWED in weights:
            return weights
        ends = set(map(as_outcome, weights)) | {NoOutcome.UNFOLLOWED}
        if any(as_outcome(probe.end) not in ends for probe in probes.made):
            return None
        # Count out of the same total as enumeration would: 6 to the power of the dice.
        ended = [probe.out_of for probe in probes.made if probe.end is not NoOutcome.UNFOLLOWED]
        if len(ended) < len(probes.made) or (total := lcm(*ended)) == sum(weights.values()):
            return weights
        scale = Fraction(total, sum(weights.values()))
        return {end: ways * scale for end, ways in weights.items()}

    def _too_large(self) -> TooLarge:
        """Shows how a function like this one can be rewritten."""
        probes, advice = self.probes, []
        if probes.tells_alike_apart:
            advice.append("It tells apart cards that `alike` calls the same: make `alike` finer.")
        elif self._obstacle:
            advice.append(self._obstacle)
        elif "card" in probes.kinds or "hand" in probes.kinds:
            advice.append(
                "Say what matters about a card, as in "
                "chance.deal(pile, 5, alike=lambda card: card.suit)."
            )
        if probes.kinds - {"card", "hand"} and not self._obstacle:
            advice.append(
                "Keep a running count in place of a list of results, and add dice with "
                "chance.total(10). If it loops, put `at = chance.loop()` before the loop and "
                "`at(state)` at the top of each pass, with only what decides the future."
            )
        return TooLarge(
            " ".join(["This question has too many branches to work out exactly.", *advice])
            + " Or estimate it, with .sample(10_000)."
        )
