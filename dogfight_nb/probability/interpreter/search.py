"""Every state that a function can come to, found with the interpreter."""

from collections.abc import Callable, Hashable
from typing import Any

from dogfight_nb.common.errors import TooLarge

from ..budget import Budget
from ..chance import Chance, RuledOut
from ..exhaustive import Exhaustive, Rule
from ..solving import Found, LoopState, explore
from ..source import is_library
from .instructions import HANDLERS
from .machine import Machine, Paused
from .pending import Pending, Reused, Unsupported


class _Branches(Exhaustive):
    """The interpreter finds repeated states by itself, so it ignores those that the rule names."""

    loop = Chance.loop

    def has_forked(self) -> bool:
        return self._depth > 0


class Search:
    def __init__(self, rule: Rule, budget: Budget) -> None:
        self._rule, self._branches = rule, _Branches(self._onward, budget, price=0)
        self.machine = Machine(HANDLERS, self._branches, self._branches.has_forked, budget)
        self._states: dict[Hashable, LoopState] = {}
        self._start: LoopState | None = None

    def _onward(self, chance: Chance) -> Any:
        try:
            outcome = self.machine.resume(self._rule, self._start and self._start.value)
        except Paused as pause:
            return self._states.setdefault(pause.snapshot, LoopState(pause.snapshot))
        except (TooLarge, RuledOut):
            raise
        except Exception as error:  # The rule may catch it, so only a plain run can tell.
            raise Unsupported(
                f"{self._where()} some dice raise {error!r}. Test for that with `if`, not `try`."
            ) from None
        except Unsupported:
            raise Unsupported(
                f"{self._where()} it changes something made outside the function, or uses Python "
                "that only small questions can, such as `global`, `with` or `f(*items)`."
            ) from None
        if type(outcome) is not Pending:
            return outcome
        # Its values are the last step, and need no run each.
        self.machine.budget.spend(30 * len(outcome.values))
        ends: dict[Any, int] = {}
        for value, ways in zip(*outcome.cases(), strict=True):
            ends[value] = ends.get(value, 0) + ways
        return LoopState(None, ends)

    def _where(self) -> str:
        for frame in reversed(self.machine.frames):
            if not is_library(frame.globals.get("__name__")):
                line = frame.program.lines[frame.place - 1]
                return f"By line {line} of {frame.program.name},"
        return "Somewhere,"

    def _leads(self, start: LoopState | None) -> dict[Any, int]:
        if start and start.way_back:
            return dict(start.way_back)
        self._start = start
        return self._branches.leads(None)

    def steps(self, patience: Callable[[float], float]) -> Found:
        while True:
            try:
                return explore(self._leads, self.machine.budget, patience)
            except Reused as reuse:
                self.machine.never_combined.add(reuse.site)
                self._states.clear()


def find_steps(
    rule: Rule, budget: Budget, patience: Callable[[float], float], combining: bool = True
) -> Found:
    """Raises `Unsupported`, with the reason, if the function is beyond the interpreter."""
    search = Search(rule, budget)
    search.machine.combining = combining
    return search.steps(patience)
