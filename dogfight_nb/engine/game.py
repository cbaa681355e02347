"""A game in progress."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING

from dogfight_nb.common.aliases import ChanceResult, OptionValue
from dogfight_nb.common.display import data_frame
from dogfight_nb.common.errors import BadOption, IllegalMove, MalformedMove, quoted
from dogfight_nb.common.files import write_whole
from dogfight_nb.common.options import Options, whole_number
from dogfight_nb.probability.chance import ChanceNode
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.seeds import derive_seed, read_seed

from .chosen_dice import ChosenDice
from .events import Entry, Event, as_seen_by
from .record import Record
from .rules import AnyRules, Outcome, State, View
from .seat import Seat, read_seat
from .timeline import Keyframe, Timeline, Watcher

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["Game", "Keyframe", "Watcher"]

LONGEST_MOVE = 100_000  # characters; a typed-in action can hold a whole roster


class Game:
    """A game in progress. Make one with `new_game` or `load`.

    A call that raises an error changes nothing. In a notebook, a game displays as a picture of
    what a spectator sees. It can be copied and pickled.

    Attributes:
        rules: The game's `Rules`.
        lock: Hold this to make several calls as one step, where other threads use the game.

    Examples:
        >>> game = df.new_game("circuit", seed=7)
        >>> game.play(0, game.legal_actions(0)[0])
        >>> game.log(1)[-1].text
        'Richthofen chooses a card.'
        >>> game.undo()
        >>> game.to_act
        (0, 1)
    """

    def __init__(self, timeline: Timeline, past: Sequence[Event] = ()) -> None:
        self._timeline = timeline
        self._past = past  # what one seat saw before an imagined game began
        self.rules: AnyRules = timeline.record.rules
        self.lock = timeline.lock

    @staticmethod
    def start(
        rules: AnyRules,
        options: Options | None = None,
        seed: int | None = None,
        table: bool = False,
    ) -> "Game":
        """Start a game from its rules, which need not be registered.

        Args:
            rules: The rules.
            options: Their options. None gives the defaults.
            seed: Fixes every roll and card. None gives a new game each time.
            table: Whether people roll real dice and draw real cards.
        """
        record = Record(rules, options or rules.options(), read_seed(seed), table)
        return Game(Timeline(record, fresh=True))

    @staticmethod
    def at_position(rules: AnyRules, state: State, seed: int, table: bool = False) -> "Game":
        """Start a game from a position that you have set up, as a challenge does.

        Args:
            rules: The rules.
            state: The position, with `to_act` set. Do not change it afterwards.
            seed: Fixes every roll and card from there on.
            table: Whether people roll real dice and draw real cards.
        """
        return Game(Timeline(Record(rules, state.options, seed, table, state), fresh=True))

    # What is going on

    @property
    def name(self) -> str:
        """The game's name, such as "circuit"."""
        return self.rules.name

    @property
    def sides(self) -> tuple[str, str]:
        """The names of seats 0 and 1."""
        return self.rules.sides

    @property
    def options(self) -> dict[str, OptionValue]:
        """The value of each of the game's options."""
        return self._timeline.record.options.as_dict()

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over. Then it has a `winner`, None for a draw, and a `reason`."""
        return self._timeline.state.outcome

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that owe a decision: both of them in a simultaneous turn."""
        return () if self._timeline.pending else self._timeline.state.to_act

    @property
    def pending(self) -> ChanceNode | None:
        """The real roll or card that the game waits for. Its `outcomes` are what can come up."""
        return self._timeline.pending

    @property
    def uses_real_dice(self) -> bool:
        """Whether people roll and draw for this game, as with `chance="table"`."""
        return self._timeline.record.at_table

    @property
    def takebacks(self) -> int:
        """How many times an undo has let a player act again after seeing what came next."""
        return self._timeline.record.takebacks

    @property
    def is_retry(self) -> bool:
        """Whether this game was made by `retry`. A saved game remembers that."""
        return self._timeline.record.is_retry

    @property
    def players(self) -> Sequence[str]:
        """Who sat in each seat, such as `("human", "veteran")`. A saved game remembers them."""
        return self._timeline.record.players

    @players.setter
    def players(self, names: Sequence[str]) -> None:
        self._timeline.record.players = tuple(names)

    # The whole truth, secrets included. Show a person only `view` and `log`.

    @property
    def state(self) -> State:
        """The position that the rules work on, with both sides' secrets. Do not change it."""
        return self._timeline.state

    @property
    def moves(self) -> Sequence[tuple[int, str]]:
        """The seat and the action of each move so far, secret ones included."""
        return self._timeline.moves

    @property
    def chance_results(self) -> Sequence[ChanceResult]:
        """Every roll and card so far, in order, secret ones included."""
        return self._timeline.record.results

    def chance_results_since(self, moves: int) -> Sequence[ChanceResult]:
        """Give the rolls and cards that `rewind(moves)` would take back."""
        if moves >= len(self.moves):
            return []
        return self.chance_results[self._timeline.marks[moves] :]

    @property
    def seed(self) -> int:
        """The seed from which every roll and card follows."""
        return self._timeline.record.seed

    @property
    def unfiltered_log(self) -> Sequence[Entry]:
        """All that the rules have reported, before any secret is hidden."""
        return self._timeline.entries

    # What a seat may know

    def legal_actions(self, seat: int) -> Sequence[str]:
        """List what a seat may do now.

        Args:
            seat: 0 or 1.

        Returns:
            The actions, each a string in the game's notation. It is empty if the seat owes none.
        """
        with self.lock:
            return self._timeline.legal_actions(read_seat(seat))

    def view(self, seat: int | None = None) -> View:
        """Give what a seat may know of the position.

        Args:
            seat: 0 or 1, or None for a spectator.

        Returns:
            JSON values, under `game`, `seat`, `options`, `to_act`, `outcome` and the game's keys.
        """
        with self.lock:
            return self.view_of(self.state, _read_viewer(seat), self.to_act)

    def view_of(self, state: State, seat: int | None, to_act: tuple[int, ...] = ()) -> View:
        """Give the view of another position of this game, such as a keyframe's.

        Args:
            state: That position.
            seat: 0 or 1, or None for a spectator.
            to_act: The seats to show as owing a decision.
        """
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
        """List the events so far, as a seat saw them.

        Args:
            seat: 0 or 1, or None for a spectator.

        Returns:
            The events, oldest first. Each has `text`, and the number of its `rule`.
        """
        seat = _read_viewer(seat)
        with self.lock:
            seen = self._timeline.seen.setdefault(seat, [])
            unread = self._timeline.entries[len(seen) :]
            seen += [as_seen_by(seat, entry, self.sides) for entry in unread]
            return [*self._past, *seen]

    def to_frame(self, seat: int | None = None) -> "DataFrame":
        """Give the log as a pandas table, with a row for each event and a column for each fact.

        Args:
            seat: Whose log it is: 0 or 1, or None for a spectator's.
        """
        events = self.log(seat)
        columns = {
            name: [getattr(event, name) for event in events] for name in ("kind", "rule", "text")
        }
        for fact in dict.fromkeys(fact for event in events for fact in event.facts):
            heading = f"{fact}_" if fact in columns else fact
            columns[heading] = [event.facts.get(fact) for event in events]
        return data_frame(columns)

    def odds(self, seat: int, action: object) -> Distribution | None:
        """Work out the exact chances that ride on an action, from what the seat knows.

        Args:
            seat: The seat that may take it.
            action: A legal action.

        Returns:
            A `Distribution`, which states its `assumption`, or None if nothing is at stake.
        """
        stake = self.stake(seat, action)
        return stake.exact() if stake else None

    def stake(self, seat: int, action: object) -> Experiment | None:
        """Give the experiment behind the odds of a `seat` and an `action`, to sample or draw."""
        with self.lock:
            *first_steps, last = self.read(action)
            seat = read_seat(seat)
            game = self
            if first_steps:
                game = self.seat(seat).imagine(seed=0)
                game.play(seat, " ".join(first_steps))
            legal = game.legal_actions(seat)
            if last in legal:
                return game._timeline.stake(seat, legal[legal.index(last)])
            self._refuse_if_waiting()
            self.rules.validate(game.state, seat, last)
            return self.rules.stake(game.state, seat, last)

    def seat(self, seat: int) -> Seat:
        """Give one player's side of the table, which is all that a bot is given.

        Args:
            seat: 0 or 1.
        """
        return Seat(self, read_seat(seat))

    # Carrying the game forward

    def play(self, seat: int, action: object) -> None:
        """Take an action, then run chance up to the next decision.

        Args:
            seat: A seat in `to_act`.
            action: One of `legal_actions(seat)`, or its notation in any case and spacing.

        Raises:
            MalformedMove: If the text is not a move.
            IllegalMove: If the rules forbid it now.
        """
        with self.lock:
            seat = read_seat(seat)
            legal = self._timeline.legal_actions(seat)
            if isinstance(action, str) and action in legal:
                self._timeline.play(seat, legal[legal.index(action)], listed=True)
                return
            steps = self.read(action)
            self._refuse_if_waiting()
            self.rules.validate(self.state, seat, steps[0])
            self._timeline.play(seat, " ".join(steps))

    def supply(self, result: object) -> None:
        """Give the real roll or card that `pending` asks for.

        Args:
            result: What came up, such as 4 or "10H".
        """
        with self.lock:
            if not self.pending:
                raise IllegalMove(
                    "No roll or card is awaited.",
                    'Use supply() when a game made with chance="table" has something pending.',
                )
            self._timeline.supply(self.pending.read(result))

    def read(self, action: object) -> Sequence[str]:
        """Spell `action` in the game's notation, as a sequence of one step or several."""
        if not isinstance(action, str) or len(action) > LONGEST_MOVE:
            raise MalformedMove(
                f"{quoted(action)} is not a move.",
                "Give one of legal_actions(seat), or its notation.",
            )
        return self.rules.read(action)

    def _refuse_if_waiting(self) -> None:
        if self.pending:
            raise IllegalMove(f"The game waits for the table. {self.pending}", "Then supply() it.")

    # Going back

    def undo(self, seat: int | None = None) -> None:
        """Take a move back. Playing it again gives the same dice.

        Args:
            seat: Go back to before this seat's last whole turn. None takes back the last `play`.
        """
        with self.lock:
            keep = self.undo_point(_read_viewer(seat))
            if keep is None:
                whose = "" if seat is None else f" by {self.sides[seat]}"
                raise IllegalMove(f"There is no move{whose} to take back. Play one first.")
            self.rewind(keep)

    def retract(self) -> None:
        """Take back the last real roll or card, and any moves since, to correct a typo."""
        with self.lock:
            if not (self.uses_real_dice and self.chance_results):
                raise IllegalMove("There is no real roll or card to take back. Supply one first.")
            results = len(self.chance_results) - 1
            moves = sum(mark <= results for mark in self._timeline.marks)
            self._timeline.take_back(moves, results)

    def undo_point(self, seat: int | None = None) -> int | None:
        """Count the moves that `undo(seat)` would keep, or give None if it can take none back."""
        return self._timeline.undo_point(seat)

    def rewind(self, moves: int) -> None:
        """Keep the first `moves` moves, and take back the rest."""
        with self.lock:
            if self._read_move_count(moves) < len(self.moves):
                self._timeline.take_back(moves)

    def restore(self, earlier: "Game") -> None:
        """Become as a copy made `earlier`. No watcher is told, and no takeback is counted."""
        with self.lock:
            self._timeline.restore(earlier._timeline.record.cut())

    def _read_move_count(self, moves: int) -> int:
        try:
            return whole_number(moves, 0, len(self.moves))
        except ValueError:
            raise BadOption(
                f"This game cannot go back to move {quoted(moves)}. Give 0 to {len(self.moves)}."
            ) from None

    # Making other games from it

    def copy(self) -> "Game":
        """Make a separate game with the same past and the same dice to come."""
        with self.lock:
            return Game(self._timeline.copy(), self._past)

    def after(self, moves: int) -> "Game":
        """Make a separate game, as this one stood after its first `moves` moves."""
        with self.lock:
            return Game(self._timeline.after(self._read_move_count(moves)), self._past)

    def retry(self, moves: int) -> "Game":
        """Make the game that `after(moves)` does, marked as a retry and as a takeback."""
        game = self.after(moves)
        game._timeline.record.is_retry = True
        game._timeline.record.takebacks += 1
        return game

    def restarted(
        self, seed: int | None = None, table: bool | None = None, redeal: bool = False
    ) -> "Game":
        """Make a new game with this one's options, players and starting position.

        Args:
            seed: Fixes its rolls and cards. None gives new ones.
            table: Whether it uses real dice. None keeps this game's choice.
            redeal: Whether both sides' secrets in a set starting position are dealt again.
        """
        record = replace(self._timeline.record.cut(0, 0), takebacks=0, is_retry=False, chosen=())
        record.seed = read_seed(seed)
        if table is not None:
            record.at_table = table
        if redeal and record.start:
            rng = Seeded(derive_seed("redeal", record.seed))
            for seat in (0, 1):
                record.start = self.rules.guess(record.start, seat, rng)
        return Game(Timeline(record, fresh=True))

    def with_dice(self, seed: int | None = None, first: Sequence[ChanceResult] = ()) -> "Game":
        """Make a separate game with this one's past, and other dice to come, rolled on screen.

        Args:
            seed: Fixes the rolls and cards to come. None gives new ones.
            first: The next results, in order. The seed stands in for one that cannot come up.
        """
        with self.lock:
            record = replace(self._timeline.record.cut(), seed=read_seed(seed), at_table=False)
            record.chosen = (*record.results, *first) if first else ()
            return Game(Timeline(record))

    def _imagined_by(self, seat: int, seed: int, sealed: bool) -> "Game":
        """Make the game that `Seat.imagine` gives."""
        with self.lock:
            self._refuse_if_waiting()
            state = self.rules.guess(self.state, seat, Seeded(derive_seed("imagine", seed)))
            if not sealed:
                self.rules.unseal(state, 1 - seat)
            imagined = Game.at_position(self.rules, state, seed)
            imagined._past = self.log(seat)
            imagined._timeline.decisions[seat] = self._timeline.decisions[seat]
            return imagined

    @property
    def dice_misfit(self) -> str:
        """Why one of the results given to `with_dice` could not come up, or else ""."""
        chance = self._timeline.chance
        return chance.misfit if isinstance(chance, ChosenDice) else ""

    def limited_to(self, seats: Sequence[int]) -> "Game":
        """Give this same game, through a handle that plays only for `seats` and cannot undo."""
        return _LimitedGame(self._timeline, seats)

    # Following it, as a board does

    def watch(self, watcher: Watcher) -> None:
        """Call `watcher` with "play", "supply" or "undo" after each change to the game."""
        self._timeline.watch(watcher)

    def unwatch(self, watcher: Watcher) -> None:
        """Stop calling a `watcher` that was given to `watch`."""
        self._timeline.unwatch(watcher)

    @property
    def changes(self) -> int:
        """A count that rises with every play, supply and undo, so that it dates a position."""
        return self._timeline.changes

    @property
    def keyframes(self) -> Sequence[Keyframe]:
        """The positions at which a board should pause, in the change that a watcher is told of."""
        return self._timeline.keyframes

    def replay_keyframes(self) -> list[Keyframe]:
        """Give the keyframes of the whole game so far, by playing it again."""
        with self.lock:
            return Timeline(self._timeline.record.cut(), animated=True).keyframes

    # Keeping it

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game as JSON, for `load`. The file holds both sides' secrets.

        Args:
            path: The file, which by convention ends in ".dogfight.json".
        """
        write_whole(path, self.to_bytes())

    def to_bytes(self) -> bytes:
        """Give what `save` would write."""
        from .saved import write_timeline  # cattrs is slow to import.

        with self.lock:
            return write_timeline(self._timeline)

    def __copy__(self) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        with self.lock:
            return _unpickle, (self._timeline.record.cut(), self._past)

    def __repr__(self) -> str:
        if self.outcome:
            status = self.outcome.reason
        elif self.pending:
            status = str(self.pending)
        else:
            status = " and ".join(self.sides[seat] for seat in self.to_act) + " to act"
        return f"<{self.rules.title}: {status}>"

    def _repr_html_(self) -> str:
        from dogfight_nb.framework.registry import spec_of

        return str(spec_of(self.rules).board.snapshot(self))


class _LimitedGame(Game):
    """What a board's own commands are given when the other player is at another screen."""

    _REFUSAL = "That needs the other player. Here you act for your own side only."

    def __init__(self, timeline: Timeline, seats: Sequence[int]) -> None:
        super().__init__(timeline)
        self._seats = seats

    def play(self, seat: int, action: object) -> None:
        if seat not in self._seats:
            raise IllegalMove(self._REFUSAL)
        super().play(seat, action)

    def _refuse(self, *_: object, **__: object) -> None:
        raise IllegalMove(self._REFUSAL)

    undo = rewind = restore = retract = supply = _refuse


def _unpickle(record: Record, past: Sequence[Event]) -> Game:
    return Game(Timeline(record), past)


def _read_viewer(seat: object) -> int | None:
    return None if seat is None else read_seat(seat)
