"""Many games between two bots, here or on any executor."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING, Self

from dogfight_nb.common.display import data_frame
from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.common.options import (
    Number,
    Setting,
    read_settings,
)
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import spec_named
from dogfight_nb.probability.seeds import derive_seed, read_seed

from . import workers
from .arguments import SETTINGS, read_bot, read_options
from .progress import ProgressBar
from .results import Comparison, Tally
from .series import GameSeries, Player, unpack

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from concurrent.futures import Executor

    from pandas import DataFrame

_SECONDS_BETWEEN_CLICKS = 0.02

Work = Generator[None, None, None]


class Simulation(Tally):
    """The results of `simulate`, in the order of the games' numbers.

    A notebook shows it as a table and two charts.

    Attributes:
        planned: How many games were asked for.
    """

    def __init__(self, series: GameSeries, planned: int) -> None:
        super().__init__(series)
        self.planned = planned
        self._background: Work | None = None

    @property
    def finished(self) -> bool:
        """Whether every planned game has been played."""
        return self.games == self.planned

    def _headline(self) -> str:
        state = "running" if self._background else "stopped"
        if self.finished:
            return super()._headline()
        return f"{super()._headline()} ({state}: {self.planned:,} planned)"

    # Playing

    def resume(
        self, executor: "Executor | None" = None, *, progress: bool | None = None, wait: bool = True
    ) -> Self:
        """Play the games that are still missing, with the results of an unbroken run.

        Args:
            executor: Where to play them, as for `simulate`.
            progress: Whether to show a bar, as for `simulate`.
            wait: False returns at once, and plays on while the notebook is used.

        Returns:
            This same run.
        """
        read_settings(SETTINGS, {"progress": progress, "wait": wait})
        loop = None if wait else _running_loop()
        self.stop()
        batches = workers.play(self._series, range(self.games, self.planned), executor)
        if loop:
            self._background = work = self._collect(batches, progress is not False)
            self._work_between_clicks(work, loop)
        else:
            with suppress(KeyboardInterrupt), closing(self._collect(batches, progress)) as work:
                for _ in work:
                    pass
        return self

    def stop(self) -> None:
        """End a run that was started with `wait=False`, and keep what it has."""
        if self._background:
            self._background.close()

    def _collect(self, batches: workers.Batches, shown: bool | None) -> Work:
        bar = ProgressBar(self.games, self.planned, shown)
        in_background = bool(self._background)
        ending: object = self
        try:
            with closing(batches):
                for batch in batches:
                    self._results.extend(batch)
                    bar.update(len(batch))
                    yield
        except Exception as error:
            ending = error
            raise
        finally:
            self._background = None
            if in_background:
                bar.replace_with(ending)
            bar.close()

    def _work_between_clicks(self, work: Work, loop: "AbstractEventLoop") -> None:
        """Take short turns on the notebook's event loop. JupyterLite has no threads."""
        deadline = monotonic() + _SECONDS_BETWEEN_CLICKS
        for _ in work:
            if monotonic() > deadline:
                loop.call_later(0.005, self._work_between_clicks, work, loop)
                return

    # Looking at the games

    def game(self, number: int) -> Game:
        """Play game `number` again, counting from 0, to look at or to put on a board."""
        allowed = {"number": Setting(Number("The game", 0, self.planned - 1), 0)}
        moves = self._series.moves(read_settings(allowed, {"number": number})["number"])
        game = next(moves)
        game.log()  # Asked for early, the log is written as the game goes.
        for _ in moves:
            pass
        return game

    def to_frame(self) -> "DataFrame":
        """Give a pandas row for each game: `game`, `seat_0`, `seat_1`, `winner` and `length`."""
        names = self._series.names()
        rows = [unpack(result) for result in self._results]
        frame = data_frame(
            {
                "game": range(self.games),
                "seat_0": [names[seat] for _, seat, _ in rows],
                "seat_1": [names[1 - seat] for _, seat, _ in rows],
                "winner": [winner for _, _, winner in rows],
                "length": [length for length, _, _ in rows],
            }
        )
        return frame.astype({"winner": "Int8"})

    def compare(
        self,
        other: "Simulation | None" = None,
        /,
        *,
        bots: Sequence[Player] | None = None,
        executor: "Executor | None" = None,
        progress: bool | None = None,
        **options: object,
    ) -> Comparison:
        """Set this run beside another, or play as many games again with other options or bots.

        Args:
            other: Another run, with a different seed. Leave it out to play new games.
            bots: The bots for the new games, if they are to change.
            executor: Where to play them, as for `simulate`.
            progress: Whether to show a bar, as for `simulate`.
            **options: The game's options that are to change.

        Returns:
            The first bot's score in both runs, and the difference.
        """
        series = self._series
        if other is None:
            changed = replace(
                series,
                options=read_options(type(series.options), self.options | options, self.compare),
                bots=series.bots if bots is None else _read_bots(bots),
                seed=derive_seed("compare", series.seed),
            )
            other = Simulation(changed, self.games).resume(executor, progress=progress)
        elif not isinstance(other, Simulation):
            raise BadOption(
                f"Cannot compare with {quoted(other)}. Give another run from simulate, "
                'or name what to change, as in compare(bots=("ace", "random")).'
            )
        elif options or bots is not None:
            raise BadOption("Give compare another run, or something to change, but not both.")
        elif not (self.games and other.games):
            raise BadOption("One of the runs has no games yet. Let it play, or resume() it.")
        return Comparison(self, other, _labels(series, other._series))

    def split(self, test: Callable[[Game], object], *, progress: bool | None = None) -> Comparison:
        """Play the games again, and compare those that fail a test with those that pass it.

        Args:
            test: A function of a finished `Game`, which gives true or false.
            progress: Whether to show a bar, as for `simulate`.

        Returns:
            The first bot's score in both groups, and the difference.
        """
        if not callable(test):
            raise BadOption(f"Cannot split by {quoted(test)}. Give a function of a finished game.")
        read_settings(SETTINGS, {"progress": progress})
        groups = Tally(self._series), Tally(self._series)
        bar = ProgressBar(0, self.games, progress)
        with suppress(KeyboardInterrupt), closing(bar):
            for number, result in enumerate(self._results):
                game = self.game(number)
                assert game.outcome
                length, _, winner = unpack(result)
                if (len(game.moves), game.outcome.winner) != (length, winner):
                    raise BadOption(
                        f"Game {number} went differently when played again. "
                        "Give bots whose moves depend on their seat alone."
                    )
                groups[bool(test(game))]._results.append(result)
                bar.update()
        for group, verb in zip(groups, ("fails", "passes"), strict=True):
            if not group.games:
                raise BadOption(
                    f"No game {verb} the test, so there is nothing to compare. "
                    "Play more games, or give a test that only some of them pass."
                )
        name = getattr(test, "__name__", "<lambda>")
        labels = ("fails", "passes") if name == "<lambda>" else (f"not {name}", name)
        return Comparison(*groups, labels)


def simulate(
    name: str,
    /,
    bots: Sequence[Player] = ("random", "random"),
    games: int = 1000,
    seed: int | None = None,
    executor: "Executor | None" = None,
    *,
    swap_seats: bool = False,
    progress: bool | None = None,
    wait: bool = True,
    **options: object,
) -> Simulation:
    """Play many games between two bots.

    Interrupting it returns the games finished so far.

    Args:
        name: The game, such as "circuit".
        bots: Two bots, each a level such as "veteran", or a function from a seat to an action.
        games: How many games to play, from 1 to 100,000,000.
        seed: Fixes every game, on any executor. More games with one seed extend a shorter run.
        executor: A `concurrent.futures` executor or a Dask client, to share the games out.
        swap_seats: Whether the bots change seats after every game.
        progress: Whether to show a bar. None shows one on a long run that someone is watching.
        wait: False returns at once, and plays on while the notebook is used.
        **options: The game's options.

    Returns:
        The results, with `wins`, `draws`, the first bot's `score`, and more.

    Examples:
        >>> run = df.simulate("circuit", bots=("veteran", "random"), games=20, seed=1)
        >>> run.games
        20
        >>> run.score.value > 0.5
        True
    """
    spec = spec_named(name)
    given = read_settings(SETTINGS, {"games": games, "swap_seats": swap_seats})
    chosen = read_options(spec.rules.options, options, simulate)
    series = GameSeries(spec, chosen, _read_bots(bots), read_seed(seed), swap_seats)
    return Simulation(series, given["games"]).resume(executor, progress=progress, wait=wait)


def _labels(first: GameSeries, second: GameSeries) -> tuple[str, str]:
    """Name each run by whatever sets it apart from the other."""

    def traits(series: GameSeries) -> list[str]:
        options = [f"{name}={value!r}" for name, value in series.options.as_dict().items()]
        rules = options if first.spec is second.spec else [series.spec.rules.name]
        return [*rules, " v ".join(series.names()), f"swap_seats={series.swap_seats}"]

    apart = [pair for pair in zip(traits(first), traits(second), strict=True) if pair[0] != pair[1]]
    before, after = (", ".join(pair[side] for pair in apart) for side in (0, 1))
    return (before, after) if apart else ("before", "again")


def _read_bots(bots: object) -> tuple[Player, Player]:
    if not isinstance(bots, tuple | list) or len(bots) != 2:
        raise BadOption(f'bots cannot be {quoted(bots)}. Give two, such as ("ace", "random").')
    first, second = map(read_bot, bots)
    return first, second


def _running_loop() -> "AbstractEventLoop":
    from asyncio import get_running_loop

    try:
        return get_running_loop()
    except RuntimeError:
        raise BadOption("wait=False needs a notebook or an event loop. Leave it out.") from None
