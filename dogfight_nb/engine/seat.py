"""One seat's side of a game, which is all that a bot is given."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.common.options import whole_number
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.seeds import read_seed

from .events import Event
from .rules import AnyRules, GameState, View

if TYPE_CHECKING:
    from .game import Game


def read_seat(seat: object) -> int:
    """Give a seat as 0 or 1, or raise BadOption."""
    if type(seat) is int and seat in (0, 1):  # The full check would slow random play by a tenth.
        return seat
    try:
        return whole_number(seat, 0, 1)
    except ValueError:
        raise BadOption(f"There is no seat {quoted(seat)}. Give 0 or 1.") from None


class Seat:
    """What one player can see and do. A bot is given one, and nothing in it gives a secret away.

    Get it from `game.seat(number)`. It follows the game as that goes on.

    Attributes:
        number: Which seat this is, 0 or 1.

    Examples:
        >>> game = df.new_game("circuit", seed=7)
        >>> game.play(1, game.legal_actions(1)[0])
        >>> me = game.seat(0)
        >>> me.imagine(seed=1).view(0) == me.view
        True
        >>> me.imagine(seed=1, sealed=False).to_act
        (0, 1)
    """

    __slots__ = ("__game", "number")

    def __init__(self, game: "Game", number: int) -> None:
        self.__game = game
        self.number = number

    def __repr__(self) -> str:
        return f"<Seat {self.number}: {self.__game.sides[self.number]}>"

    @property
    def view(self) -> View:
        """What this seat may know of the position, as `Game.view` gives it."""
        return self.__game.view(self.number)

    @property
    def log(self) -> list[Event]:
        """The events so far, as this seat saw them."""
        return self.__game.log(self.number)

    @property
    def legal_actions(self) -> Sequence[str]:
        """What this seat may do now."""
        return self.__game.legal_actions(self.number)

    @property
    def rules(self) -> AnyRules:
        """The game's `Rules`."""
        return self.__game.rules

    @property
    def decisions(self) -> int:
        """How many decisions this seat has made."""
        return self.__game._timeline.decisions[self.number]

    def odds(self, action: object) -> Distribution | None:
        """Give the exact chances that ride on `action`, or None if nothing is at stake."""
        return self.__game.odds(self.number, action)

    def stake(self, action: str) -> Experiment | None:
        """Give the experiment behind `odds(action)`."""
        return self.__game.stake(self.number, action)

    def imagine(self, seed: int | None = None, sealed: bool = True) -> "Game":
        """Make a whole game that fits all that this seat has seen, with the secrets guessed.

        Args:
            seed: Fixes the guess, and the dice to come. None gives a new guess each time.
            sealed: Where both sides choose at once and the other has chosen, True fills in that
                choice at random. False leaves it still to be made, so that you can ask a bot
                what the other side would choose.

        Returns:
            A separate game, which you may play on as you like.
        """
        return self.__game._imagined_by(self.number, read_seed(seed), sealed)

    def guess(self, rng: Chance | None = None) -> GameState:
        """Guess the bare position, for a search that needs no log or undo.

        Args:
            rng: The source of the guess. None gives the same guess each time.

        Returns:
            A `State` of your own, to run the rules on.
        """
        return self.rules.guess(self.__game.state, self.number, rng or Seeded(0))
