"""Playing the numbered games between two bots. This is the part that runs on the workers."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

from dogfight_nb.common.errors import BadOption, IllegalMove, MalformedMove, TooLarge, quoted
from dogfight_nb.common.options import Options
from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.rules import Outcome
from dogfight_nb.framework.bots import Bot, Opponent
from dogfight_nb.framework.random_bot import random_picks
from dogfight_nb.framework.spec import GameSpec
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.seeds import derive_seed

MOST_DECISIONS = 1_000_000  # in one game
_WINNERS = (0, 1, None)

Player = str | Bot


class Foul(IllegalMove):
    """Raised when a bot plays a move that is refused. `fault` says what it played, and why not."""

    fault = ""

    @classmethod
    def because(cls, fault: str, where: str = "") -> "Foul":
        foul = cls(f"{where} {fault}".strip())
        foul.fault = fault
        return foul


def pack(length: int, first_bots_seat: int, winner: int | None) -> int:
    """Pack a game's result into one number, so that a run of millions fits in memory."""
    return (length * 2 + first_bots_seat) * len(_WINNERS) + _WINNERS.index(winner)


def unpack(result: int) -> tuple[int, int, int | None]:
    """Give back the length, the first bot's seat and the winner."""
    rest, winner = divmod(result, len(_WINNERS))
    length, first_bots_seat = divmod(rest, 2)
    return length, first_bots_seat, _WINNERS[winner]


@dataclass(frozen=True)
class GameSeries:
    """All that decides each game. A game depends on its number, never on where it is played."""

    spec: GameSpec
    options: Options
    bots: tuple[Player, Player]
    seed: int
    swap_seats: bool = False

    def __post_init__(self) -> None:
        if self.swap_seats and (automatic := "".join(self.automatic_players())):
            raise BadOption(
                f"The bots cannot swap seats, because {automatic} plays one side. "
                "Leave out swap_seats."
            )

    def first_bots_seat(self, number: int) -> int:
        return number % 2 if self.swap_seats else 0

    def automatic_players(self) -> list[str]:
        """Name what plays each seat in place of a bot, such as solitaire's deck, if anything."""
        return [self.spec.board.automatic_player(self.options.as_dict(), seat) for seat in (0, 1)]

    def names(self) -> list[str]:
        """Name whoever really plays, in the order of the bots."""
        players = zip(self.automatic_players(), self.bots, strict=True)
        return [automatic or name_of(bot) for automatic, bot in players]

    def _seeds(self, number: int) -> tuple[int, int]:
        """Give one game's seed for the dice, and its seed for the bots."""
        return derive_seed("dice", self.seed, number), derive_seed("bots", self.seed, number)

    def moves(self, number: int) -> Iterator[Game]:
        """Play one game, and yield it at the start and after each decision."""
        dice_seed, bots_seed = self._seeds(number)
        game = Game.start(self.spec.rules, self.options, dice_seed)
        players = [_reseeded(bot, bots_seed) for bot in self.bots]
        if self.first_bots_seat(number):
            players.reverse()
        seats = game.seat(0), game.seat(1)
        for _ in range(MOST_DECISIONS):
            yield game
            if not (to_act := game.to_act):
                return
            seat = to_act[0]
            try:
                action = players[seat](seats[seat])
            except (Exception, SystemExit) as error:
                error.add_note(self._blame(number, seat))
                raise
            try:
                game.play(seat, action)
            except (IllegalMove, MalformedMove) as error:
                why = f"It played {quoted(action)}. {error}"
                raise Foul.because(why, self._blame(number, seat)) from None
        raise _endless(number)

    def _blame(self, number: int, seat: int) -> str:
        is_first_bot = seat == self.first_bots_seat(number)
        bot = name_of(self.bots[0 if is_first_bot else 1])
        return f"The bot {bot} went wrong in seat {seat} of game {number} (seed={self.seed})."

    def _bare_game(self, number: int) -> tuple[Outcome | None, int]:
        """Play the game that `moves` would for two random bots, on the bare rules.

        Without a `Game` round them, the rules run about twice as fast.
        """
        dice_seed, bots_seed = self._seeds(number)
        rules = self.spec.rules
        state = rules.setup(self.options)
        chance = Seeded(dice_seed)
        picks = [random_picks(bots_seed, seat) for seat in (0, 1)]
        rules.begin(state, chance, NO_LOG)
        for decisions in range(MOST_DECISIONS):
            if not state.to_act:
                return state.outcome, decisions
            seat = state.to_act[0]
            legal = rules.actions(state, seat)
            rules.apply(state, seat, legal[next(picks[seat]) % len(legal)], chance, NO_LOG)
        raise _endless(number)

    def play(self, numbers: range) -> Generator[tuple[int, ...], None, None]:
        """Yield each game's packed result, and an empty batch after each move of a slow game."""
        bare = self.bots == ("random", "random")
        for number in numbers:
            if bare:
                outcome, length = self._bare_game(number)
            else:
                for game in self.moves(number):  # noqa: B007
                    yield ()
                outcome = game.outcome
                length = len(game.moves)
            assert outcome
            yield (pack(length, self.first_bots_seat(number), outcome.winner),)


def _reseeded(bot: Player, seed: int) -> Bot:
    """Give one of the package's bots a seed for this game, or else all its games open alike."""
    if isinstance(bot, Opponent):
        return Opponent(bot.level, derive_seed(seed, bot.seed))
    return Opponent(bot, seed) if isinstance(bot, str) else bot


def name_of(bot: Player) -> str:
    """Name a bot in a table of results: by its level, or else by its function or class."""
    if isinstance(bot, str):
        return bot
    return str(getattr(bot, "level", None) or getattr(bot, "__name__", type(bot).__name__))


def _endless(number: int) -> TooLarge:
    return TooLarge(
        f"Game {number} is not over after {MOST_DECISIONS:,} decisions. "
        "Choose bots that attack, or options that limit the game."
    )
