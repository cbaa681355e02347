"""A game in progress."""

from collections.abc import Callable, Sequence
from os import PathLike
from threading import RLock
from typing import Any

from dogfight_nb.common.errors import BadOption, IllegalMove, MalformedMove, quoted
from dogfight_nb.common.options import whole_number
from dogfight_nb.probability.chance import Question, Seeded, derive_seed, read_seed
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.experiment import Experiment

from .events import Event, as_seen_by
from .record import Record
from .rules import Outcome, Rules, State, View
from .timeline import Run

LONGEST_MOVE = 100_000  # characters; a typed-in action can hold a whole roster

# Told what changed: "play", "supply" or "undo".
Watcher = Callable[[str], None]


class Game:
    """Make one with `new_game` or `load`. A call that raises changes nothing."""

    def __init__(self, run: Run, past: Sequence[Event] = ()) -> None:
        self._run = run
        self._rules: Rules[Any] = run.record.rules
        self._past = past  # what one seat saw before an imagined game began
        self._legal: dict[int, Sequence[str]] = {}
        self._seen: dict[int | None, list[Event]] = {}
        self._decisions = [0, 0]
        self._watchers: list[Watcher] = []
        # Some versions of JupyterLab handle clicks on a thread beside the user's cells.
        self._lock = RLock()
        for seat, _ in run.record.moves:
            self._decisions[seat] += 1

    @classmethod
    def _at_position(
        cls, rules: Rules[Any], state: State, seed: int, table: bool = False
    ) -> "Game":
        return cls(Run(Record(rules, state.options, seed, table, state), fresh=True))

    # What is going on

    @property
    def name(self) -> str:
        return self._rules.name

    @property
    def sides(self) -> tuple[str, str]:
        """The names of seats 0 and 1."""
        return self._rules.sides

    @property
    def options(self) -> dict[str, Any]:
        return self._run.record.options.as_dict()

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        return self._run.state.outcome

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that owe a decision."""
        run = self._run
        return () if run.pending else run.state.to_act

    @property
    def pending(self) -> Question | None:
        """The real roll or card that a game with `chance="table"` waits for."""
        return self._run.pending

    def legal_actions(self, seat: int) -> Sequence[str]:
        """Empty for a seat that owes no decision."""
        with self._lock:
            run = self._run
            if type(seat) is not int or seat not in run.state.to_act or run.pending:
                seat = read_seat(seat)
                return self.legal_actions(seat) if seat in self.to_act else ()
            legal = self._legal.get(seat)
            if legal is None:
                legal = self._legal[seat] = tuple(self._rules.actions(run.state, seat))
            return legal

    def view(self, seat: int | None = None) -> View:
        """What a seat may know, or a spectator for None. Ready for JSON."""
        with self._lock:
            return self._view_of(self._run.state, _read_viewer(seat), self.to_act)

    def _view_of(self, state: State, seat: int | None, to_act: tuple[int, ...] = ()) -> View:
        outcome = state.outcome
        return {
            "game": self.name,
            "seat": seat,
            "options": {
                name: list(value) if isinstance(value, tuple) else value
                for name, value in self.options.items()
            },
            "to_act": list(to_act),
            "outcome": outcome and {"winner": outcome.winner, "reason": outcome.reason},
            **self._rules.view(state, seat),
        }

    def log(self, seat: int | None = None) -> list[Event]:
        """The events so far, as a seat saw them."""
        seat = _read_viewer(seat)
        with self._lock:
            seen = self._seen.setdefault(seat, [])
            unread = self._run.log.entries[len(seen) :]
            seen += [as_seen_by(seat, entry, self.sides) for entry in unread]
            return [*self._past, *seen]

    def odds(self, seat: int, action: object) -> Distribution | None:
        """The exact chances that ride on an action, or None where nothing is at stake."""
        stake = self._stake(seat, action)
        return stake.exact() if stake else None

    def _stake(self, seat: int, action: object) -> Experiment | None:
        with self._lock:
            *first_steps, last = self._read(action)
            game, seat = self, read_seat(seat)
            if first_steps:
                game = self.seat(seat).imagine(seed=0)
                game.play(seat, " ".join(first_steps))
            if last not in game.legal_actions(seat):
                self._refuse_if_waiting()
                self._rules.vet(game._run.state, seat, last)
            return self._rules.stake(game._run.state, seat, last)

    def seat(self, seat: int) -> "Seat":
        """One player's side of the table: all that a bot is given."""
        return Seat(self, read_seat(seat))

    # Carrying the game forward

    def play(self, seat: int, action: object) -> None:
        """Take an action, then run chance up to the next decision."""
        with self._lock:
            run = self._run
            record = run.record
            played, used = len(record.moves), len(record.results)
            listed = self._legal.get(seat, ()) if type(seat) is int else ()
            try:
                if isinstance(action, str) and action in listed and not record.at_table:
                    # Straight from legal_actions, so there is nothing left to check.
                    run.marks.append(used)
                    record.moves.append((seat, action))
                    self._rules.apply(run.state, seat, action, run.chance, run.scribe)
                else:
                    seat, steps = read_seat(seat), self._read(action)
                    self._refuse_if_waiting()
                    self._rules.vet(run.state, seat, steps[0])
                    run.play(seat, " ".join(steps))
            except BaseException:
                if len(record.moves) > played:
                    self._rewind(played, used)
                raise
            self._decisions[seat] += 1
            self._legal = {}
            if self._watchers:
                self._announce("play")

    def supply(self, result: object) -> None:
        """Give the real roll or card that `pending` asks for."""
        with self._lock:
            run = self._run
            if not run.pending:
                raise IllegalMove(
                    "No roll or card is awaited. Use supply() when a game made with "
                    'chance="table" has something pending.'
                )
            outcome, used = run.pending.read(result), len(run.record.results)
            try:
                run.supply(outcome)
            except BaseException:
                self._rewind(len(run.record.moves), used)
                raise
            self._legal = {}
            self._announce("supply")

    def _read(self, action: object) -> Sequence[str]:
        if not isinstance(action, str) or len(action) > LONGEST_MOVE:
            raise MalformedMove(
                f"{quoted(action)} is not a move. Give one of legal_actions(seat), or its notation."
            )
        return self._rules.read(action)

    def _refuse_if_waiting(self) -> None:
        if self.pending:
            raise IllegalMove(f"The game waits for the table. {self.pending} Then supply() it.")

    # Going back

    def undo(self, seat: int | None = None) -> None:
        """Take back the last play(), or everything since a seat began its last turn."""
        with self._lock:
            keep = self._undo_point(_read_viewer(seat))
            if keep is None:
                whose = "" if seat is None else f" by {self.sides[seat]}"
                raise IllegalMove(f"There is no move{whose} to take back. Play one first.")
            self._take_back(keep, self._run.marks[keep])

    def retract(self) -> None:
        """Take back the last real roll or card, and any moves since, to correct a typo."""
        with self._lock:
            run = self._run
            if not (run.record.at_table and run.record.results):
                raise IllegalMove("There is no real roll or card to take back. Supply one first.")
            results = len(run.record.results) - 1
            self._take_back(sum(mark <= results for mark in run.marks), results)

    def _undo_point(self, seat: int | None) -> int | None:
        """How many moves an undo would keep."""
        moves = self._run.record.moves
        earliest = None
        for index in reversed(range(len(moves))):
            mover, action = moves[index]
            if seat is None or (mover == seat and not self._rules.continues_turn(action)):
                return index
            if mover == seat:
                earliest = index  # A set position can begin in the middle of a turn.
        return earliest

    def _take_back(self, moves: int, results: int) -> None:
        record = self._run.record
        others_replied = len({seat for seat, _ in record.moves[moves:]}) > 1
        if not record.at_table and (results < len(record.results) or others_replied):
            record.takebacks += 1  # The player has seen the future.
        self._rewind(moves, results)
        self._announce("undo")

    def _rewind(self, moves: int, results: int) -> None:
        self._run = Run(self._run.record.cut(moves, results))
        if self._watchers:
            self._run.film()
        self._legal, self._seen = {}, {}
        movers = [seat for seat, _ in self._run.record.moves]
        self._decisions = [movers.count(0), movers.count(1)]

    def _after(self, moves: int) -> "Game":
        """A separate game, as this one stood after that many moves."""
        with self._lock:
            marks = self._run.marks
            results = marks[moves] if moves < len(marks) else None
            return Game(Run(self._run.record.cut(moves, results)), self._past)

    # Keeping it

    def copy(self) -> "Game":
        """A separate game with the same past and the same dice to come."""
        with self._lock:
            return Game(self._run.copy(), self._past)

    def __copy__(self) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            return _unpickle, (self._run.record.cut(), self._past)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game as JSON. The file holds both sides' secrets."""
        from dogfight_nb.common.files import write_whole

        write_whole(path, self._saved())

    def _saved(self) -> bytes:
        from .saved import write_run

        with self._lock:
            return write_run(self._run)

    # Being watched

    def _watch(self, watcher: Watcher) -> None:
        with self._lock:
            self._watchers.append(watcher)
            self._run.film()

    def _announce(self, change: str) -> None:
        for watcher in self._watchers[:]:
            watcher(change)
        self._run.stills.clear()

    def __repr__(self) -> str:
        if self.outcome:
            status = self.outcome.reason
        else:
            status = str(
                self.pending or " and ".join(self.sides[s] for s in self.to_act) + " to act"
            )
        return f"<{self._rules.title}: {status}>"

    def _repr_html_(self) -> str:
        return str(self._rules.part("board").BOARD.snapshot(self))


def _unpickle(record: Record, past: Sequence[Event]) -> Game:
    return Game(Run(record), past)


def read_seat(seat: object) -> int:
    try:
        return whole_number(seat, 0, 1)
    except ValueError:
        raise BadOption(f"There is no seat {quoted(seat)}. Give 0 or 1.") from None


def _read_viewer(seat: object) -> int | None:
    return None if seat is None else read_seat(seat)


class Seat:
    """What one player can see and do. It follows the game as it goes on."""

    __slots__ = ("__game", "number")

    def __init__(self, game: Game, number: int) -> None:
        self.__game = game
        self.number = number

    def __repr__(self) -> str:
        return f"<Seat {self.number}: {self.__game.sides[self.number]}>"

    @property
    def view(self) -> View:
        return self.__game.view(self.number)

    @property
    def log(self) -> list[Event]:
        return self.__game.log(self.number)

    @property
    def legal_actions(self) -> Sequence[str]:
        return self.__game.legal_actions(self.number)

    def odds(self, action: object) -> Distribution | None:
        return self.__game.odds(self.number, action)

    def imagine(self, seed: int | None = None) -> Game:
        """A whole game that fits all that this seat has seen, with secrets and dice of its own."""
        seed = read_seed(seed)
        with self.__game._lock:
            self.__game._refuse_if_waiting()
            state = self._guess(Seeded(derive_seed("imagine", seed)))
            imagined = Game._at_position(self._rules, state, seed)
            imagined._past = self.log
            imagined._decisions[self.number] = self._decisions
            return imagined

    # For the package's own bots and boards. None of these gives a secret away.

    @property
    def _rules(self) -> Rules[Any]:
        return self.__game._rules

    @property
    def _decisions(self) -> int:
        return self.__game._decisions[self.number]

    def _stake(self, action: str) -> Experiment | None:
        return self.__game._stake(self.number, action)

    def _guess(self, chance: Seeded) -> Any:
        """The bare position behind `imagine`, for searches that need no log or undo."""
        state = self.__game._run.state.copy()
        self._rules.redeal(state, self.number, chance)
        return state
