"""A record being played out: the position, its log, and where each move began."""

from typing import Any, NamedTuple

from dogfight_nb.common.errors import DogfightError, IllegalMove, quoted
from dogfight_nb.probability.chance import Asked, Question, Recorded, Seeded, Unanswered

from .events import NO_LOG, Line, Log
from .record import Record
from .rules import State


class Still(NamedTuple):
    """The position at an event that a board stops to show."""

    state: State
    events: int  # how long the log was
    pause: float


class Camera(Log):
    """A log that also keeps a still of each pause."""

    def __init__(self, run: "Run") -> None:
        self.entries = run.log.entries
        self._run = run

    def add(self, line: Line, /, **facts: Any) -> None:
        super().add(line, **facts)
        if line.pause and self._run.record.rules.stops_for(self._run.state, line):
            self._run.stills.append(Still(self._run.state.copy(), len(self.entries), line.pause))


class Run:
    """Replays a record, checking every move and result, and then carries it on."""

    __slots__ = ("_resume", "chance", "marks", "pending", "record", "scribe", "state", "stills")

    def __init__(self, record: Record, fresh: bool = False, filmed: bool = False) -> None:
        self.record = record
        self.state: State = (
            record.start.copy() if record.start else record.rules.setup(record.options)
        )
        # Many games are never read, so a new one takes no notes until `log` is first asked for.
        self.scribe = NO_LOG if fresh and not (filmed or record.at_table) else Log()
        self.stills: list[Still] = []
        self.marks: list[int] = []  # chance results used before each move
        self.pending: Question | None = None
        self._resume: tuple[State, int, int] | None = None
        if filmed:
            self.film()
        self.chance: Seeded | Recorded
        if record.at_table:
            self.chance = Asked(record.results)
        else:
            self.chance = Seeded(record.seed) if fresh else Recorded(record.results)
        self._replay()
        if not record.at_table and not fresh:
            self.chance = Seeded(record.seed, self.chance.results)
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
        if self.scribe is NO_LOG:
            self.scribe = Run(self.record.cut()).scribe
        return self.scribe

    def film(self) -> None:
        self.scribe = Camera(self)

    def settled(self) -> tuple[State, int | None]:
        """The last position with no rule half done, and how many answers have come in since."""
        if self.pending and self._resume:
            return self._resume[0], len(self.chance.results) - self._resume[1]
        return self.state, None

    def copy(self) -> "Run":
        if self.record.at_table:
            return Run(self.record.cut())
        twin = object.__new__(Run)
        twin.record, twin.state, twin.marks = self.record.cut(), self.state.copy(), self.marks[:]
        twin.scribe, twin.stills, twin.pending, twin._resume = NO_LOG, [], None, None
        if self.scribe is not NO_LOG:
            twin.scribe = Log()
            twin.scribe.entries = self.scribe.entries[:]
        twin.chance = Seeded(self.record.seed, self.record.results)
        twin.record.results = twin.chance.results
        return twin

    def play(self, seat: int, text: str) -> None:
        """Add a move that has not been checked."""
        self.marks.append(len(self.chance.results))
        self.record.moves.append((seat, text))
        self._perform((seat, text))

    def supply(self, result: Any) -> None:
        """Roll back the stopped move, and run it again with one more answer."""
        assert isinstance(self.chance, Asked) and self._resume
        shown = len(self.log.entries)
        self.chance.script.append(result)
        self.state, results, events = self._resume
        del self.chance.results[results:], self.log.entries[events:]
        self._perform(self.record.moves[-1] if self.record.moves else None)
        self.stills = [still for still in self.stills if still.events > shown]

    def _perform(self, move: tuple[int, str] | None) -> None:
        """Run a move, or the opening for None."""
        rules, state = self.record.rules, self.state
        if self.record.at_table:
            self._resume = state.copy(), len(self.chance.results), len(self.log.entries)
        self.pending = None
        try:
            if move is None:
                rules.begin(state, self.chance, self.scribe)
                return
            seat, text = move
            for action in rules.read(text):
                rules.vet(state, seat, action)
                rules.apply(state, seat, action, self.chance, self.scribe)
        except Unanswered as stop:
            self.pending = stop.question
