"""A record being played out: the position, its log, and where each move began."""

from collections.abc import Callable, Sequence
from copy import copy
from threading import RLock
from typing import NamedTuple

from dogfight_nb.common.aliases import ChanceResult
from dogfight_nb.common.errors import BadGame, DogfightError, IllegalMove, quoted
from dogfight_nb.common.time_limit import check_time
from dogfight_nb.probability.chance import Chance, ChanceNode
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.recorded import Asked, Recorded, Unanswered
from dogfight_nb.probability.seeded import Seeded

from . import narration
from .chosen_dice import ChosenDice
from .events import NO_LOG, Entry, Event, Line, Log
from .record import Record
from .rules import State

_VALID_TO_ACT = ((0,), (1,), (0, 1))

# Told what changed: "play", "supply" or "undo".
Watcher = Callable[[str], None]


class Keyframe(NamedTuple):
    """The position at an event that a board stops to show."""

    state: State
    events: int  # how long the log was
    pause: float


class _Checkpoint(NamedTuple):
    """Where a move with real dice began. It is run again from here as each result comes in."""

    state: State
    results: int
    events: int


class _LogWithKeyframes(Log):
    """A log that also keeps a keyframe of each pause."""

    def __init__(self, timeline: "Timeline") -> None:
        self.entries = timeline.log.entries
        self._timeline = timeline

    def add(self, line: Line, /, **facts: object) -> None:
        super().add(line, **facts)
        if line.pause and self._timeline.record.rules.stops_for(self._timeline.state, line):
            self._timeline.keyframes.append(
                Keyframe(self._timeline.state.copy(), len(self.entries), line.pause)
            )


def _dice_after(record: Record, results: Sequence[ChanceResult]) -> Seeded | ChosenDice:
    seeded = Seeded(record.seed, results)
    return ChosenDice(record.chosen, seeded) if record.chosen else seeded


class Timeline:
    """Replays a record, checking every move and result, and then carries it on or takes it back.

    This is the inside of a `Game`. Nothing outside the engine uses it.

    Args:
        record: The game so far. The timeline goes on adding to it.
        fresh: Whether the game is only now beginning, so that its opening dice are still to roll.
        animated: Whether to keep keyframes of the replay.
        from_file: Whether the record was uploaded or opened, so that a time limit may stop it.
    """

    def __init__(
        self, record: Record, fresh: bool = False, animated: bool = False, from_file: bool = False
    ) -> None:
        # Some versions of JupyterLab handle clicks on a thread beside the user's cells.
        self.lock = RLock()
        self._watchers: list[Watcher] = []
        self.changes = 0
        self._is_loading = from_file
        self._start(record, fresh, animated)
        self._is_loading = False  # The replay for an undo must never be stopped half way.

    def _start(self, record: Record, fresh: bool = False, animated: bool = False) -> None:
        self.record = record
        self.moves = record.moves
        self._forget_answers()
        self.seen: dict[int | None, list[Event]] = {}  # each seat's log, as far as it has been read
        self.decisions = [sum(mover == seat for mover, _ in self.moves) for seat in (0, 1)]
        self.state: State = (
            record.start.copy() if record.start else record.rules.setup(record.options)
        )
        # Most games that a script plays are never read, and logging slows them. So a new game
        # keeps no log until one is asked for, and then gets it by replaying itself.
        self._log = NO_LOG if fresh and not (animated or record.at_table) else Log()
        self.keyframes: list[Keyframe] = []
        self.marks: list[int] = []  # chance results used before each move
        self.pending: ChanceNode | None = None
        self._resume: _Checkpoint | None = None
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

    def _forget_answers(self) -> None:
        """Drop what was worked out for the last position. A board asks again at each redraw."""
        self._legal: dict[int, tuple[str, ...]] = {}
        self._stakes: dict[tuple[int, str], Experiment | None] = {}

    def legal_actions(self, seat: int) -> tuple[str, ...]:
        """List what a seat may do now."""
        if seat not in self._legal:
            if self.pending or seat not in self.state.to_act:
                return ()
            rules = self.record.rules
            legal = rules.actions(self.state, seat)
            if not (isinstance(legal, (tuple, list)) and legal and isinstance(legal[0], str)):
                raise BadGame(
                    f"{type(rules).__name__}.actions gave {quoted(legal)} for seat {seat}. "
                    'Give a list of at least one string, such as ["pass"].'
                )
            self._legal[seat] = tuple(legal)
        return self._legal[seat]

    def stake(self, seat: int, action: str) -> Experiment | None:
        """Give the experiment behind the odds of a listed action."""
        if (seat, action) not in self._stakes:
            self._stakes[seat, action] = self.record.rules.stake(self.state, seat, action)
        return self._stakes[seat, action]

    def _replay(self) -> None:
        record = self.record
        if not record.start:
            self._perform(None)
        for number, move in enumerate(record.moves, 1):
            if self._is_loading:
                check_time()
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
        if self._log is NO_LOG:
            self._log = Timeline(self.record.cut())._log
        return self._log

    @property
    def entries(self) -> list[Entry]:
        """What the rules have reported, before any seat's filter."""
        return self.log.entries

    def keep_keyframes(self) -> None:
        self._log = _LogWithKeyframes(self)

    def settled(self) -> tuple[State, int | None]:
        """Give the last position with no rule half done, and how many results have come since."""
        if self.pending and self._resume:
            return self._resume.state, len(self.chance.results) - self._resume.results
        return self.state, None

    def copy(self) -> "Timeline":
        if self.record.at_table:
            return Timeline(self.record.cut())
        twin = copy(self)  # Bots copy games in their searches, where a replay would be too slow.
        twin.lock = RLock()
        twin.record = self.record.cut()
        twin.moves = twin.record.moves
        twin.state = self.state.copy()
        twin.marks = self.marks[:]
        twin.decisions = self.decisions[:]
        twin.keyframes = []
        twin.seen = {}
        twin._watchers = []
        twin._forget_answers()
        if self._log is not NO_LOG:
            twin._log = Log()
            twin._log.entries = self._log.entries[:]
        twin.chance = _dice_after(self.record, self.record.results)
        twin.record.results = twin.chance.results
        return twin

    def after(self, moves: int) -> "Timeline":
        """Make a separate timeline, as this one stood after that many moves."""
        results = self.marks[moves] if moves < len(self.marks) else None
        return Timeline(self.record.cut(moves, results))

    # Going forward. A call that raises changes nothing.

    def play(self, seat: int, text: str, listed: bool = False) -> None:
        """Make a move. One that is `listed` came from `legal_actions`, and needs no checking."""
        played = len(self.moves)
        used = len(self.chance.results)
        try:
            self.marks.append(used)
            self.moves.append((seat, text))
            if listed and not self.record.at_table:
                self._apply(seat, text)
            else:
                self._perform((seat, text))
        except BaseException:
            self._rewind(played, used)
            raise
        self.decisions[seat] += 1
        self._announce("play")

    def supply(self, result: ChanceResult) -> None:
        """Roll back the stopped move, and run it again with one more answer."""
        assert isinstance(self.chance, Asked) and self._resume
        shown = len(self.entries)
        used = len(self.record.results)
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
        self._announce("supply")

    def _perform(self, move: tuple[int, str] | None) -> None:
        """Run a move, or the opening for None."""
        rules = self.record.rules
        state = self.state
        if self.record.at_table:
            self._resume = _Checkpoint(state.copy(), len(self.chance.results), len(self.entries))
        self.pending = None
        try:
            if move is None:
                rules.begin(state, self._chance_for_rules(), self._log)
                if state.to_act not in _VALID_TO_ACT and not state.outcome:
                    raise self._nobody_to_act("begin")
                return
            seat, text = move
            for action in rules.read(text):
                legal = rules.actions(state, seat) if seat in state.to_act else ()
                if action in legal:
                    self._apply(seat, legal[legal.index(action)])
                else:
                    rules.validate(state, seat, action)
                    self._apply(seat, action)
        except Unanswered as stop:
            self.pending = stop.node

    def _apply(self, seat: int, action: str) -> None:
        rules = self.record.rules
        state = self.state
        log = self._log
        if log is NO_LOG or rules.keeps_own_log:
            rules.apply(state, seat, action, self.chance, log)
        else:
            narration.tell_move(rules, state, seat, action, log)
            rules.apply(state, seat, action, self._chance_for_rules(), log)
        if state.to_act not in _VALID_TO_ACT and (state.to_act or not state.outcome):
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
        return narration.Narrated(self.chance, self._log)

    # Going back

    def undo_point(self, seat: int | None) -> int | None:
        """Count the moves before a seat's last turn, or before anyone's last move."""
        earliest = None
        for index in reversed(range(len(self.moves))):
            mover, action = self.moves[index]
            if seat is None or (mover == seat and not self.record.rules.continues_turn(action)):
                return index
            if mover == seat:
                earliest = index  # A set position can begin in the middle of a turn.
        return earliest

    def take_back(self, moves: int, results: int | None = None) -> None:
        """Keep that many moves, and the dice and cards that came before the next one."""
        record = self.record
        if results is None:
            results = self.marks[moves]
        others_replied = len({seat for seat, _ in self.moves[moves:]}) > 1
        if not record.at_table and (results < len(record.results) or others_replied):
            record.takebacks += 1  # The player has seen the future.
        self._rewind(moves, results)
        self._announce("undo")

    def _rewind(self, moves: int, results: int) -> None:
        self.restore(self.record.cut(moves, results))

    def restore(self, record: Record) -> None:
        """Start again from another record, without telling the watchers."""
        self._start(record)
        self.changes += 1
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
        self.changes += 1
        self._forget_answers()
        for watcher in self._watchers[:]:
            watcher(change)
        self.keyframes.clear()
