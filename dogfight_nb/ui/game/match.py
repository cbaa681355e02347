"""Who sits in each seat of a game, and whose secrets the screen may show."""

from collections.abc import Sequence

from dogfight_nb.common.errors import BadOption, DogfightError, listed, quoted
from dogfight_nb.engine.game import Game
from dogfight_nb.kit.board import Board
from dogfight_nb.kit.bots import LEVELS, Bot, bot
from dogfight_nb.kit.registry import spec_of
from dogfight_nb.probability.chance import derive_seed

HUMAN = "human"
Player = str | Bot


class BotFailed(DogfightError):
    """A user's own bot raised, or chose a move that is not allowed."""


def read_player(player: object) -> Player:
    if callable(player):
        return player
    if isinstance(player, str) and player in (HUMAN, *LEVELS):
        return player
    raise BadOption(
        f"There is no player {quoted(player)}. Choose {listed((HUMAN, *LEVELS))}, "
        "or give a function from a seat to an action."
    )


class Match:
    def __init__(self, game: Game, players: Sequence[Player]) -> None:
        self.game = game
        self.board: Board = spec_of(game.rules).board
        self.players = tuple(map(read_player, players))
        self.humans = tuple(seat for seat in (0, 1) if self.players[seat] == HUMAN)
        self.looking: int | None = None  # who has lifted the hand-over curtain

    def describe(self, seat: int) -> str:
        player = self.board.stand_in(self.game.options, seat) or self.players[seat]
        if player == HUMAN:
            return "you" if len(self.humans) == 1 else ""
        return player if isinstance(player, str) else getattr(player, "level", "your bot")

    @property
    def shares_secrets(self) -> bool:
        """Two people at one screen, in a game with something to hide."""
        return len(self.humans) == 2 and self.game.rules.has_secrets

    @property
    def viewer(self) -> int | None:
        """The seat whose view is drawn."""
        if len(self.humans) == 1:
            return self.humans[0]
        return self.looking if self.shares_secrets else None

    @property
    def waiting_person(self) -> int | None:
        """The person who should act next."""
        waiting = [seat for seat in self.game.to_act if seat in self.humans]
        return self.looking if self.looking in waiting else next(iter(waiting), None)

    @property
    def curtain_for(self) -> int | None:
        """The person who must take the screen before play goes on."""
        seat = self.waiting_person
        if seat is None or seat == self.looking or not self.shares_secrets:
            return None
        return seat if self.board.is_private(self.game.view(None)) else None

    @property
    def actor(self) -> int | None:
        """The person whose controls are live."""
        return self.waiting_person if self.curtain_for is None else None

    @property
    def waiting_bot(self) -> int | None:
        return next((seat for seat in self.game.to_act if seat not in self.humans), None)

    def play_for_bot(self, seat: int) -> None:
        player = self.players[seat]
        if isinstance(player, str):
            player = bot(player, derive_seed("seat", seat, self.game.timeline.record.seed))
            self.game.play(seat, player(self.game.seat(seat)))
            return
        try:
            self.game.play(seat, player(self.game.seat(seat)))
        except Exception as error:
            cause = error if isinstance(error, DogfightError) else repr(error)
            raise BotFailed(
                f"The bot for {self.game.sides[seat]} failed: {cause} "
                "A bot must return one of me.legal_actions."
            ) from error

    def play_unasked(self) -> bool:
        """Make one move that needs no person's decision, if there is one."""
        if (seat := self.waiting_bot) is not None:
            if self.humans:
                self.play_for_bot(seat)
            return bool(self.humans)
        for seat in self.game.to_act:
            if action := self.board.unasked(self.game.seat(seat)):
                self.game.play(seat, action)
                return True
        return False
