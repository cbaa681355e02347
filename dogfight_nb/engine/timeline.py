"""A record being played out: the position, its log, and where each move began."""

from collections.abc import Callable, Sequence
from copy import copy
from threading import RLock
from typing import Any, NamedTuple

from dogfight_nb.common.errors import BadGame, DogfightError, IllegalMove, quoted
from dogfight_nb.probability.chance import Asked, Chance, ChanceNode, Recorded, Seeded, Unanswered

from . import narration
from .chosen_dice import ChosenDice
from .events import NO_LOG, Entry, Event, Line, Log
from .record import Record
from .rules import State

_WAITING = ((0,), (1,), (0, 1))

# Told what changed: "play", "supply" or "undo".
Watcher = Callable[[str], None]


class Keyframe(NamedTuple):
    """The position at an event that a board stops to show."""

    state: State
    events: int  # how long the log was
    pause: float


class _LogWithKeyframes(Log):
    """A log that also keeps a keyframe of each pause."""

    def __init__(self, timeline: "Timeline") -> None:
        self.entries = timeline.log.entries
        self._timeline = timeline

    def add(self, line: Line, /, **facts: Any) -> None:
        super().add(line, **facts)
        if line.pause and self._timeline.record.rules.stops_for(self._timeline.state, line):
            self._timeline.keyframes.append(
                Keyframe(self._timeline.state.copy(), len(self.entries), line.pause)
            )


def _dice_after(record: Record, results: Sequence[Any]) -> Seeded | ChosenDice:
    seeded = Seeded(record.seed, results)
    return ChosenDice(record.chosen, seeded) if record.chosen else seeded


class Timeline:
    """Replays a record, checking every move and result, and then carries it on or takes it back.

    This is the inside of a `Game`, secrets included. Screens may use it. Boards and bots may not.
    """

    def __init__(self, record: Record, fresh: bool = False, animated: bool = False) -> None:
        # Some versions of JupyterLab handle clicks on a thread beside the user's cells.
        self.lock = RLock()
        self._watchers: list[Watcher] = []
        self._start(record, fresh, animated)

    def _start(self, record: Record, fresh: bool = False, animated: bool = False) -> None:
        self.record, self.moves = record, record.moves
        self.legal: dict[int, Sequence[str]] = {}  # each seat's actions, once asked for
        self.seen: dict[int | None, list[Event]] = {}  # each seat's log, likewise
        self.decisions = [sum(mover == seat for mover, _ in self.moves) for seat in (0, 1)]
        self.state: State = (
            record.start.copy() if record.start else record.rules.setup(record.options)
        )
        # Many games are never read, so a new one takes no notes until `log` is first asked for.
        self._notes = NO_LOG if fresh and not (animated or record.at_table) else Log()
        self.keyframes: list[Keyframe] = []
        self.marks: list[int] = []  # chance results used before each move
        self.pending: ChanceNode | None = None
        self._resume: tuple[State, int, int] | None = None
        if animated:
            self.keep_keyframes()
        self.chance: Seeded | Recorded | ChosenDice
        if record.at_table:
            self.chance = Asked(record.results)
        else:
            seed = None if record.chosen else record.seed
            self.chance = _dice_after(record, ()) if fresh else Recorded(record.results, seed)
        self._replay()
        if not record.at_table and not fresh:
            self.chance = _dice_after(record, self.chance.results)
        record.results = self.chance.results

    def _replay(self) -> None:
        record = self.record
        if not record.start:
            self._perform(None)
        for number, move in enumerate(record.moves, 1):
            try:
                if self.pending:
                    raise IllegalMove("A roll or card before it is missing.")
                self.marks.append(len(self.chance.results))
                self._perform(move)
            except DogfightError as error:
                raise IllegalMove(f"Move {number}, {quoted(move[1])}: {error}") from error
        if len(self.chance.results) < len(record.results):
            raise IllegalMove("It lists more dice and cards than its moves use.")

    @property
    def log(self) -> Log:
        if self._notes is NO_LOG:
            self._notes = Timeline(self.record.cut())._notes
        return self._notes

    @property
    def entries(self) -> list[Entry]:
        """What the rules have reported, before any seat's filter."""
        return self.log.entries

    def keep_keyframes(self) -> None:
        self._notes = _LogWithKeyframes(self)

    def settled(self) -> tuple[State, int | None]:
        """The last position with no rule half done, and how many answers have come in since."""
        if self.pending and self._resume:
            return self._resume[0], len(self.chance.results) - self._resume[1]
        return self.state, None

    def copy(self) -> "Timeline":
        if self.record.at_table:
            return Timeline(self.record.cut())
        twin = copy(self)
        twin.record, twin.state, twin.marks = self.record.cut(), self.state.copy(), self.marks[:]
        twin.moves, twin.decisions = twin.record.moves, self.decisions[:]
        twin.lock, twin._watchers, twin.keyframes, twin.legal, twin.seen = RLock(), [], [], {}, {}
        if self._notes is not NO_LOG:
            twin._notes = Log()
            twin._notes.entries = self._notes.entries[:]
        twin.chance = _dice_after(self.record, self.record.results)
        twin.record.results = twin.chance.results
        return twin

    def after(self, moves: int) -> "Timeline":
        """A separate timeline, as this one stood after that many moves."""
        results = self.marks[moves] if moves < len(self.marks) else None
        return Timeline(self.record.cut(moves, results))

    # Going forward. A call that raises changes nothing.

    def play(self, seat: int, text: str, listed: bool = False) -> None:
        """A move that is `listed` came from `legal`, so there is nothing left to check."""
        played, used = len(self.moves), len(self.chance.results)
        try:
            self.marks.append(used)
            self.moves.append((seat, text))
            if listed and self._notes is NO_LOG:  # A script's usual case, and worth the shortcut.
                self.record.rules.apply(self.state, seat, text, self.chance, NO_LOG)
            elif listed and not self.record.at_table:
                self._apply(seat, text)
            else:
                self._perform((seat, text))
        except BaseException:
            self._rewind(played, used)
            raise
        self.decisions[seat] += 1
        self.legal = {}
        if self._watchers:
            self._announce("play")

    def supply(self, result: Any) -> None:
        """Roll back the stopped move, and run it again with one more answer."""
        assert isinstance(self.chance, Asked) and self._resume
        shown, used = len(self.entries), len(self.record.results)
        try:
            self.chance.script.append(result)
            self.state, results, events = self._resume
            del self.chance.results[results:], self.entries[events:]
            self._perform(self.moves[-1] if self.moves else None)
        except BaseException:
            self.record.results = self.chance.script
            self._rewind(len(self.moves), used)
            raise
        self.keyframes = [keyframe for keyframe in self.keyframes if keyframe.events > shown]
        self.legal = {}
        self._announce("supply")

    def _perform(self, move: tuple[int, str] | None) -> None:
        """Run a move, or the opening for None."""
        rules, state = self.record.rules, self.state
        if self.record.at_table:
            self._resume = state.copy(), len(self.chance.results), len(self.log.entries)
        self.pending = None
        try:
            if move is None:
                rules.begin(state, self._chance_for_rules(), self._notes)
                if state.to_act not in _WAITING and not state.outcome:
                    raise self._nobody_to_act("begin")
                return
            seat, text = move
            for action in rules.read(text):
                legal = rules.actions(state, seat) if seat in state.to_act else ()
                if action in legal:
                    self._apply(seat, legal[legal.index(action)])
                else:
                    rules.vet(state, seat, action)
                    self._apply(seat, action)
        except Unanswered as stop:
            self.pending = stop.node

    def _apply(self, seat: int, action: str) -> None:
        rules, state, log = self.record.rules, self.state, self._notes
        if log is NO_LOG or rules.keeps_own_log:
            rules.apply(state, seat, action, self.chance, log)
        else:
            narration.tell_move(rules, state, seat, action, log)
            rules.apply(state, seat, action, self._chance_for_rules(), log)
        if state.to_act not in _WAITING and (state.to_act or not state.outcome):
            raise self._nobody_to_act("apply")

    def _nobody_to_act(self, method: str) -> BadGame:
        return BadGame(
            f"{type(self.record.rules).__name__}.{method} left to_act as "
            f"{quoted(self.state.to_act)}. Set it to (0,), (1,) or (0, 1), or call state.end()."
        )

    def _chance_for_rules(self) -> Chance:
        rules = self.record.rules
        if rules.keeps_own_log or rules.has_secrets:
            return self.chance
        return narration.Narrated(self.chance, self._notes)

    # Going back

    def undo_point(self, seat: int | None) -> int | None:
        """How many moves would be kept by taking back a seat's last turn, or anyone's last move."""
        earliest = None
        for index in reversed(range(len(self.moves))):
            mover, action = self.moves[index]
            if seat is None or (mover == seat and not self.record.rules.continues_turn(action)):
                return index
            if mover == seat:
                earliest = index  # A set position can begin in the middle of a turn.
        return earliest

    def take_back(self, moves: int, results: int | None = None) -> None:
        """Keep that many moves, and the dice and cards before the next."""
        record, results = self.record, self.marks[moves] if results is None else results
        others_replied = len({seat for seat, _ in self.moves[moves:]}) > 1
        if not record.at_table and (results < len(record.results) or others_replied):
            record.takebacks += 1  # The player has seen the future.
        self._rewind(moves, results)
        self._announce("undo")

    def _rewind(self, moves: int, results: int) -> None:
        self._start(self.record.cut(moves, results))
        if self._watchers:
            self.keep_keyframes()

    # Being watched

    def watch(self, watcher: Watcher) -> None:
        with self.lock:
            self._watchers.append(watcher)
            self.keep_keyframes()

    def unwatch(self, watcher: Watcher) -> None:
        self._watchers.remove(watcher)

    def _announce(self, change: str) -> None:
        for watcher in self._watchers[:]:
            watcher(change)
        self.keyframes.clear()
