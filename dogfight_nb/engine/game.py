"""A game in progress."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

from dogfight_nb.common.display import data_frame, html
from dogfight_nb.common.errors import BadGame, BadOption, IllegalMove, MalformedMove, quoted
from dogfight_nb.common.files import write_whole
from dogfight_nb.common.options import whole_number
from dogfight_nb.probability.chance import Chance, ChanceNode, Seeded, derive_seed, read_seed
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.experiment import Experiment

from .events import Entry, Event, as_seen_by
from .record import Record
from .rules import Outcome, Rules, State, View
from .timeline import Timeline, Watcher

LONGEST_MOVE = 100_000  # characters; a typed-in action can hold a whole roster
_LISTS = (tuple, list)


class Game:
    """Make one with `new_game` or `load`. A call that raises changes nothing."""

    def __init__(self, timeline: Timeline, past: Sequence[Event] = ()) -> None:
        self.timeline = timeline
        self.rules: Rules[Any] = timeline.record.rules
        self._past = past  # what one seat saw before an imagined game began
        self.lock = timeline.lock  # Hold it to make several calls as one step.

    @classmethod
    def at_position(cls, rules: Rules[Any], state: State, seed: int, table: bool = False) -> "Game":
        return cls(Timeline(Record(rules, state.options, seed, table, state), fresh=True))

    # What is going on

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def sides(self) -> tuple[str, str]:
        """The names of seats 0 and 1."""
        return self.rules.sides

    @property
    def options(self) -> dict[str, Any]:
        return self.timeline.record.options.as_dict()

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        return self.timeline.state.outcome

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that owe a decision."""
        timeline = self.timeline
        return () if timeline.pending else timeline.state.to_act

    @property
    def pending(self) -> ChanceNode | None:
        """The real roll or card that a game with `chance="table"` waits for."""
        return self.timeline.pending

    @property
    def uses_real_dice(self) -> bool:
        """Whether people roll and draw for this game, as with `chance="table"`."""
        return self.timeline.record.at_table

    @property
    def takebacks(self) -> int:
        """How many times an undo has let a player act again after seeing what came next."""
        return self.timeline.record.takebacks

    @property
    def players(self) -> Sequence[str]:
        """Who sat in each seat, such as `("human", "veteran")`. A saved game remembers them."""
        return self.timeline.record.players

    # The whole truth, secrets included. Show a person only `view` and `log`.

    @property
    def state(self) -> State:
        """The position that the rules work on, with both sides' secrets. Do not change it."""
        return self.timeline.state

    @property
    def moves(self) -> Sequence[tuple[int, str]]:
        """The seat and the action of each move so far, secret ones included."""
        return self.timeline.moves

    @property
    def chance_results(self) -> Sequence[Any]:
        """Every roll and card so far, in order, secret ones included."""
        return self.timeline.record.results

    @property
    def seed(self) -> int:
        """The seed from which every roll and card follows."""
        return self.timeline.record.seed

    @property
    def unfiltered_log(self) -> Sequence[Entry]:
        """All that the rules have reported, before any secret is hidden."""
        return self.timeline.entries

    # What a seat may know

    def legal_actions(self, seat: int) -> Sequence[str]:
        """Empty for a seat that owes no decision."""
        with self.lock:
            timeline = self.timeline
            if type(seat) is not int or seat not in timeline.state.to_act or timeline.pending:
                seat = read_seat(seat)
                return self.legal_actions(seat) if seat in self.to_act else ()
            legal = timeline.legal.get(seat)
            if legal is None:
                legal = self.rules.actions(timeline.state, seat)
                if not (type(legal) in _LISTS and legal and isinstance(legal[0], str)):
                    raise BadGame(
                        f"{type(self.rules).__name__}.actions gave {quoted(legal)} for seat "
                        f'{seat}. Give a list of at least one string, such as ["pass"].'
                    )
                legal = timeline.legal[seat] = tuple(legal)
            return legal

    def view(self, seat: int | None = None) -> View:
        """What a seat may know, or a spectator for None. Ready for JSON."""
        with self.lock:
            return self.view_of(self.timeline.state, _read_viewer(seat), self.to_act)

    def view_of(self, state: State, seat: int | None, to_act: tuple[int, ...] = ()) -> View:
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
            **self.rules.view(state, seat),
        }

    def log(self, seat: int | None = None) -> list[Event]:
        """The events so far, as a seat saw them."""
        seat = _read_viewer(seat)
        with self.lock:
            seen = self.timeline.seen.setdefault(seat, [])
            unread = self.timeline.entries[len(seen) :]
            seen += [as_seen_by(seat, entry, self.sides) for entry in unread]
            return [*self._past, *seen]

    def to_frame(self, seat: int | None = None) -> Any:
        """A pandas table of `log(seat)`: a row for each event, and a column for each fact."""
        events = self.log(seat)
        table = {
            name: [getattr(each, name) for each in events] for name in ("kind", "rule", "text")
        }
        for name in dict.fromkeys(name for each in events for name in each.facts):
            table[f"{name}_" if name in table else name] = [e.facts.get(name) for e in events]
        return data_frame(table)

    def odds(self, seat: int, action: object) -> Distribution | None:
        """The exact chances that ride on an action, or None where nothing is at stake."""
        stake = self.stake(seat, action)
        return stake.exact() if stake else None

    def stake(self, seat: int, action: object) -> Experiment | None:
        with self.lock:
            *first_steps, last = self.read(action)
            game, seat = self, read_seat(seat)
            if first_steps:
                game = self.seat(seat).imagine(seed=0)
                game.play(seat, " ".join(first_steps))
            if last in (legal := game.legal_actions(seat)):
                last = legal[legal.index(last)]
            else:
                self._refuse_if_waiting()
                self.rules.vet(game.timeline.state, seat, last)
            return self.rules.stake(game.timeline.state, seat, last)

    def seat(self, seat: int) -> "Seat":
        """One player's side of the table: all that a bot is given."""
        return Seat(self, read_seat(seat))

    # Carrying the game forward

    def play(self, seat: int, action: object) -> None:
        """Take an action, then run chance up to the next decision."""
        with self.lock:
            timeline = self.timeline
            listed = timeline.legal.get(seat, ()) if type(seat) is int else ()
            try:  # One search, since a list of moves can be long.
                move = listed[listed.index(action)] if isinstance(action, str) else None
            except ValueError:
                move = None
            if move is not None:
                timeline.play(seat, move, True)
                return
            seat, steps = read_seat(seat), self.read(action)
            self._refuse_if_waiting()
            self.rules.vet(self.timeline.state, seat, steps[0])
            self.timeline.play(seat, " ".join(steps))

    def supply(self, result: object) -> None:
        """Give the real roll or card that `pending` asks for."""
        with self.lock:
            if not self.pending:
                raise IllegalMove(
                    "No roll or card is awaited. Use supply() when a game made with "
                    'chance="table" has something pending.'
                )
            self.timeline.supply(self.pending.read(result))

    def read(self, action: object) -> Sequence[str]:
        if not isinstance(action, str) or len(action) > LONGEST_MOVE:
            raise MalformedMove(
                f"{quoted(action)} is not a move.", "Give one of legal_actions(seat), or its notation."
            )
        return self.rules.read(action)

    def _refuse_if_waiting(self) -> None:
        if self.pending:
            raise IllegalMove(f"The game waits for the table. {self.pending}", "Then supply() it.")

    # Going back

    def undo(self, seat: int | None = None) -> None:
        """Take back the last play(), or everything since a seat began its last turn."""
        with self.lock:
            keep = self.timeline.undo_point(_read_viewer(seat))
            if keep is None:
                whose = "" if seat is None else f" by {self.sides[seat]}"
                raise IllegalMove(f"There is no move{whose} to take back. Play one first.")
            self.timeline.take_back(keep)

    def retract(self) -> None:
        """Take back the last real roll or card, and any moves since, to correct a typo."""
        with self.lock:
            timeline = self.timeline
            if not (timeline.record.at_table and timeline.record.results):
                raise IllegalMove("There is no real roll or card to take back. Supply one first.")
            results = len(timeline.record.results) - 1
            self.timeline.take_back(sum(mark <= results for mark in timeline.marks), results)

    def undo_point(self, seat: int | None = None) -> int | None:
        """How many moves `undo(seat)` would keep, or None if it has nothing to take back."""
        return self.timeline.undo_point(seat)

    def rewind(self, moves: int) -> None:
        """Keep the first `moves` moves, and take back the rest."""
        with self.lock:
            self.timeline.take_back(moves)

    def after(self, moves: int) -> "Game":
        """A separate game, as this one stood after that many moves."""
        with self.lock:
            return Game(self.timeline.after(moves), self._past)

    # Following it

    def watch(self, watcher: Watcher) -> None:
        """Call `watcher` with "play", "supply" or "undo" after each change to the game."""
        self.timeline.watch(watcher)

    def unwatch(self, watcher: Watcher) -> None:
        """Stop calling a function that was given to `watch`."""
        self.timeline.unwatch(watcher)

    # Keeping it

    def copy(self) -> "Game":
        """A separate game with the same past and the same dice to come."""
        with self.lock:
            return Game(self.timeline.copy(), self._past)

    def __copy__(self) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        with self.lock:
            return _unpickle, (self.timeline.record.cut(), self._past)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game as JSON. The file holds both sides' secrets."""
        write_whole(path, self.to_bytes())

    def to_bytes(self) -> bytes:
        from .saved import write_timeline

        with self.lock:
            return write_timeline(self.timeline)

    def __repr__(self) -> str:
        if self.outcome:
            status = self.outcome.reason
        else:
            status = str(
                self.pending or " and ".join(self.sides[s] for s in self.to_act) + " to act"
            )
        return f"<{self.rules.title}: {status}>"

    def _repr_html_(self) -> str:
        return html("game", self)


def _unpickle(record: Record, past: Sequence[Event]) -> Game:
    return Game(Timeline(record), past)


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
        with self.__game.lock:
            self.__game._refuse_if_waiting()
            state = self.guess(Seeded(derive_seed("imagine", seed)))
            imagined = Game.at_position(self.rules, state, seed)
            imagined._past = self.log
            imagined.timeline.decisions[self.number] = self.decisions
            return imagined

    # For a game's own tactics, coach and board. None of these gives a secret away.

    @property
    def rules(self) -> Rules[Any]:
        return self.__game.rules

    @property
    def decisions(self) -> int:
        """How many this seat has made."""
        return self.__game.timeline.decisions[self.number]

    def stake(self, action: str) -> Experiment | None:
        """The experiment behind `odds`."""
        return self.__game.stake(self.number, action)

    def guess(self, luck: Chance | None = None) -> Any:
        """The bare position behind `imagine`, for searches that need no log or undo."""
        state = self.__game.timeline.state.copy()
        self.rules.redeal(state, self.number, luck or Seeded(0))
        return state
