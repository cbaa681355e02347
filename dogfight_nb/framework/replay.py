"""Playing one trial of a game's experiment on that game's board."""

from collections.abc import Sequence
from typing import NamedTuple

from dogfight_nb.common.aliases import ChanceResult
from dogfight_nb.engine.events import Line, Log, as_seen_by
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.rules import AnyRules, State
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.outcomes import Outcome
from dogfight_nb.probability.recorded import Recorded

from .scene import Scene

_CAPTION_SECONDS = 0.9


class ReplayFrame(NamedTuple):
    """One picture of a replay."""

    state: State
    events: int  # how many the rules had reported
    results: int  # how many of the trial's rolls and cards had been used
    seconds: float
    caption: str  # empty where the last event says what is happening


class Replay(Log):
    """The log that an experiment's `replay` function reports to, to show a trial on the board.

    Give `kit.Experiment` a function `replay(chance, log, **params)`. It sets up a position, passes
    it to `log.show`, and runs the rules on it. `chance` gives back the trial's own rolls and cards
    in order, and the board stops at each event that has a pause, as it does in a game. The function
    returns the outcome, and a replay that disagrees with its trial is not shown.

    Examples:
        >>> def replay_of_one_roll(chance, log):
        ...     log.show(df.new_game("aces", seed=1).state.copy(), "Red is about to roll.")
        ...     face = chance.roll(6)
        ...     log.say(f"Red rolls {face}.")
        ...     return face
        >>> roll = kit.Experiment(lambda chance: chance.roll(6), replay=replay_of_one_roll)
        >>> roll.exact().mean()
        Fraction(7, 2)
    """

    def __init__(self, chance: Recorded) -> None:
        super().__init__()
        self.moments: list[ReplayFrame] = []
        self._chance = chance
        self._state: State | None = None

    def show(self, state: State, caption: str) -> None:
        """Put a position on the board. The events that follow are drawn on it as it changes.

        Args:
            state: The position, which the rules then change in place.
            caption: A sentence to go under the picture.
        """
        self._state = state
        self._keep(_CAPTION_SECONDS, caption)

    def add(self, line: Line, /, **facts: object) -> None:
        """Report an event with its `facts`, and keep a picture of it if its `line` has a pause."""
        super().add(line, **facts)
        if line.pause:
            self._keep(line.pause, "")

    def _keep(self, seconds: float, caption: str) -> None:
        if self._state:
            used = len(self._chance.results)
            self.moments.append(
                ReplayFrame(self._state.copy(), len(self.entries), used, seconds, caption)
            )


def replay_of(
    experiment: Experiment, results: Sequence[ChanceResult], outcome: Outcome
) -> Replay | None:
    """Run an experiment's `replay` on a trial's rolls and cards.

    Returns:
        The replay, or None if there is nothing to show or it did not come to the trial's outcome.
    """
    if not experiment.replay:
        return None
    chance = Recorded(results)
    log = Replay(chance)
    defaults = {name: setting.default for name, setting in experiment.settings.items()}
    reached = experiment.replay(chance, log, **(defaults | dict(experiment.params)))
    return log if log.moments and reached == outcome else None


def scene_at(rules: AnyRules, replay: Replay, moment: ReplayFrame) -> Scene:
    """Return what a spectator sees at one moment of a replay."""
    game = Game.at_position(rules, moment.state, seed=0)
    events = [as_seen_by(None, entry, rules.sides) for entry in replay.entries[: moment.events]]
    event = None if moment.caption else events[-1]
    return Scene(game.view_of(moment.state, None), events, event=event, show_odds=False)
