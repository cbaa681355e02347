"""Carries a game forward on one screen: the computer's replies, forced moves, and their pace."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from dogfight_nb.common.errors import DogfightError
from dogfight_nb.engine.game import Keyframe
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.seeds import derive_seed

from .settings import PACES

if TYPE_CHECKING:
    from .screen import GameScreen

_MOST_MOMENTS = 60  # in one batch; a longer story is cut to its end
_MOST_FORCED_MOVES = 40  # after one click, so that a game with no choices can be stopped
_FORCED_MOVE_SECONDS = 0.6


@dataclass(frozen=True)
class Moment:
    """A position that is shown for a short while, on the way to the next decision."""

    keyframe: Keyframe
    is_forced: bool = False  # It came from a move that was made for the person.
    is_animated: bool = True  # False where the game itself would not have stopped to show it


class Driving(Enum):
    """Whose moves the game is taking."""

    IDLE = auto()  # Any move comes from outside: a click, code, or another screen.
    REPLYING = auto()  # The driver is moving for a bot, or running a shortcut.
    FORCING = auto()  # The driver is making a forced move for a person.


class Driver:
    """Watches a screen's game. Several screens may follow one game, each with its own driver."""

    def __init__(self, screen: "GameScreen") -> None:
        self._screen = screen
        self.state = Driving.IDLE
        self.makes_moves = True  # False in a challenge, where nobody replies
        self.last_shown: int | None = None  # the place in the log of the last notable event
        self._unshown: list[Moment] = []
        self._events_followed = 0
        self._decision: tuple[int, int] | None = None
        self._is_opening_unshown = False

    # Following the game

    def attach(self) -> None:
        """Begin to follow the screen's game, and bring it to a person's first decision."""
        game = self._screen.game
        self._is_opening_unshown = not game.moves
        self._events_followed = len(game.unfiltered_log)
        self._decision = self._decision_owed()
        self.last_shown = None
        game.watch(self._on_change)
        self.play_on(is_shown=False)

    def detach(self) -> None:
        """Stop following the game."""
        self._screen.game.unwatch(self._on_change)

    def _decision_owed(self) -> tuple[int, int] | None:
        """Identify the decision that this screen's person owes, by their seat and its number."""
        seat = self._screen.match.actor
        return None if seat is None else (seat, self._screen.game.seat(seat).decisions)

    def _on_change(self, change: str) -> None:
        screen = self._screen
        has_news = self._collect_moments(change)
        screen.match.game_changed(change, was_shown=has_news)
        before, self._decision = self._decision, self._decision_owed()
        # Two people in a room may choose at once, and the first choice must not cancel the second.
        is_still_deciding = change == "play" and before is not None and before == self._decision
        if not (screen.match.remote and is_still_deciding):
            screen.begin_turn()
        for part in screen.parts:
            part.game_changed(change)
        if self.state is Driving.IDLE:
            self._is_opening_unshown = False
            screen.follow(change)

    def _collect_moments(self, change: str) -> bool:
        """Queue what a change has brought that is worth stopping for. Returns whether it has."""
        game = self._screen.game
        if change == "undo":
            self._unshown.clear()
            self.last_shown = None
        new = [frame for frame in game.keyframes if frame.events > self._events_followed]
        self._events_followed = len(game.unfiltered_log)
        self._unshown += [Moment(frame, self.state is Driving.FORCING) for frame in new]
        if new:
            self.last_shown = new[-1].events - 1
        return bool(new)

    # Showing it

    def show_opening(self) -> None:
        """Show the rolls and cards that came before the first decision, once."""
        if self._is_opening_unshown and self._screen.match.is_seated:
            self._is_opening_unshown = False
            self._unshown = [Moment(frame) for frame in self._screen.game.replay_keyframes()]
            self.show_moments()

    def show_moments(self) -> None:
        """Send a frame for each moment that has yet to be shown."""
        screen = self._screen
        moments, self._unshown = self._unshown[-_MOST_MOMENTS:], []
        if not moments or screen.session.top is not screen or not screen.match.is_seated:
            return
        if pace := PACES[screen.pace]:
            for moment in moments:
                screen.session.show(partial(screen.page_at, moment), moment.keyframe.pause * pace)

    # Moving

    @contextmanager
    def _driving(self, state: Driving) -> Iterator[None]:
        before, self.state = self.state, state
        try:
            yield
        finally:
            self.state = before

    def play_on(self, is_shown: bool = True) -> None:
        """Show what has happened, and make every move that needs no person, until one does."""
        forced_moves = 0
        try:
            while True:
                if not is_shown:
                    self._unshown.clear()
                # These go before a bot thinks, so that its thinking hides behind the animation.
                self.show_moments()
                if self._reply():
                    continue
                if forced_moves == _MOST_FORCED_MOVES or not self._force():
                    break
                forced_moves += 1
        except DogfightError as error:  # The move that led here stands.
            self._screen.notice = error.reason

    def _reply(self) -> bool:
        """Make a bot's move, if one is owed. Two bots wait to be watched, one move at a time."""
        match = self._screen.match
        if not (self.makes_moves and match.humans) or (seat := match.waiting_bot) is None:
            return False
        with self._driving(Driving.REPLYING):
            match.play_for_bot(seat)
        return True

    @property
    def makes_forced_moves(self) -> bool:
        """Whether this screen's person is spared the moves that need no decision."""
        return self.makes_moves and not self._screen.asks_for_every_move

    def _force(self) -> bool:
        """Make a person's forced move, if one is owed."""
        screen, match = self._screen, self._screen.match
        # A program that plays on a board makes all of its own moves.
        is_played_by_clicks = screen.session.is_handling_message or match.remote
        if not (is_played_by_clicks and match.is_seated and self.makes_forced_moves):
            return False
        for seat in match.game.to_act:
            if seat in match.humans and (action := match.forced_action(match.game, seat)):
                self._play_forced(seat, action)
                return True
        return False

    def _play_forced(self, seat: int, action: str) -> None:
        game, events = self._screen.game, self._events_followed
        with self._driving(Driving.FORCING):
            game.play(seat, action)
        # An event with a pause has been queued already, unless the rules chose to skip it.
        pauses = [line.pause for line, _ in game.unfiltered_log[events:]]
        if not self._unshown and pauses and not any(pauses):
            keyframe = Keyframe(game.state.copy(), self._events_followed, _FORCED_MOVE_SECONDS)
            self._unshown.append(Moment(keyframe, is_forced=True, is_animated=False))

    def run_shortcut(self, name: str, seat: int) -> None:
        """Play a board's shortcut for a seat, with any replies, until the board says to stop."""
        match, game, board = self._screen.match, self._screen.game, self._screen.board
        rng = Seeded(derive_seed("shortcut", game.seed, seat, game.seat(seat).decisions))
        steps = 0
        self._is_opening_unshown = False
        try:
            while game.to_act:
                if seat not in game.to_act:
                    if self._reply() or self._force():
                        continue
                    if name not in board.shared_shortcuts or match.remote:
                        break
                    seat = 1 - seat
                elif action := board.shortcut(name, game.seat(seat), rng, steps):
                    if name in board.unanimated_shortcuts:
                        self._unshown.clear()
                    with self._driving(Driving.REPLYING):
                        game.play(seat, action)
                    steps += 1
                else:
                    break
        finally:
            self.play_on()
