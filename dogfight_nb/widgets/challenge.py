"""The widget for a guided challenge."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace

import traitlets

from dogfight_nb.common.aliases import OptionValue
from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.catalogue import challenge_named
from dogfight_nb.framework.challenge import Challenge as Task
from dogfight_nb.framework.challenge import Verdict
from dogfight_nb.ui.challenge import ChallengeScreen

from .surface import Surface

_PARTS = [field.name for field in fields(Task) if field.kw_only]


def _read(source: object, parts: Mapping[str, OptionValue]) -> Task:
    if unknown := parts.keys() - _PARTS:
        raise BadOption(f"A challenge has no {quoted(min(unknown))}. Give {listed(_PARTS)}.")
    if isinstance(source, Game):
        challenge = Task(source.copy(), **{"task": "Find the best move.", **parts})
    else:
        challenge = source if isinstance(source, Task) else challenge_named(source)
        if not parts and challenge is not source:
            return challenge
        challenge = replace(challenge, **parts)
    challenge.check()
    return challenge


class Challenge(Surface):
    """A position with a task to solve, or a worked example to step through.

    Args:
        name: One of ours, such as "aces.shoot", or a `Game` from which to make your own.
        **parts: The keywords of `kit.Challenge`, such as `task`, `right` and `why`.

    Examples:
        >>> df.Challenge("circuit.fire").attempt("5H").right
        True
    """

    solved = traitlets.Bool(False, read_only=True).tag(sync=True)

    def __init__(self, name: str | Game | Task = "", **parts: OptionValue) -> None:
        self._screen = ChallengeScreen(_read(name, parts))
        super().__init__(self._screen)

    @property
    def rules(self) -> Sequence[str]:
        """The numbers of the rules that it shows."""
        return self._screen.challenge.rules

    def attempt(self, *actions: str) -> Verdict:
        """Start again and play some `actions`. The verdict has `right` and `why`."""
        with self._screen.lock:
            return self._screen.attempt(*actions)

    def _read_screen(self) -> None:
        self.set_trait("solved", self._screen.is_solved)

    def __repr__(self) -> str:
        challenge = self._screen.challenge
        return f"Challenge({challenge.name or challenge.task!r})"
