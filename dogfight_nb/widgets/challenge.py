"""The widget for a guided challenge."""

import traitlets

from dogfight_nb.kit.challenge import Verdict
from dogfight_nb.ui.challenge import ChallengeScreen, challenge_named

from .surface import Surface


class Challenge(Surface):
    """A set position that teaches one rule, such as "aces.shoot"."""

    solved = traitlets.Bool(False, read_only=True).tag(sync=True)

    def __init__(self, name: str = "") -> None:
        self._screen = ChallengeScreen(challenge_named(name))
        super().__init__(self._screen)

    def attempt(self, *actions: str) -> Verdict:
        """Start again and make these moves. The verdict has `.right` and `.why`."""
        with self._screen.lock:
            return self._screen.attempt(*actions)

    def _read_screen(self) -> None:
        verdict = self._screen.verdict
        self.set_trait("solved", bool(verdict and verdict.right and not self._screen.was_shown))

    def __repr__(self) -> str:
        return f"Challenge({self._screen.lesson.name!r})"
