"""Who sits in each seat of a game, whose secrets one screen may show, and who is awaited."""

from collections.abc import Sequence
from enum import Enum, auto

from dogfight_nb.common.errors import BadOption, DogfightError, listed, quoted
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.board import Board
from dogfight_nb.framework.bots import LEVELS, Bot, bot
from dogfight_nb.framework.registry import spec_of
from dogfight_nb.probability.chance import ChanceNode
from dogfight_nb.probability.seeds import derive_seed

from .secrecy import dealt_to

HUMAN = "human"  # a person at this screen
REMOTE = "remote"  # a person at another screen, with a Match of their own on the same game
OWN_BOT = "own"  # what a save calls a user's own bot, which it cannot hold
Player = str | Bot
USUAL_PLAYERS = (HUMAN, "rookie")


class Phase(Enum):
    """What a game screen is waiting for."""

    UNSEATED = auto()  # Someone must say who is playing.
    DECIDING = auto()  # A person at this screen must move.
    HANDING_OVER = auto()  # The other person must take the screen.
    ENTERING_DICE = auto()  # Someone at this screen must say what came up.
    WATCHING_BOTS = auto()  # Two bots are playing, one move at a time.
    AWAITING_BOT = auto()  # A bot must be told to move, as after an undo.
    AWAITING_OTHERS = auto()  # A person at another screen must act.
    REVIEWING = auto()  # An earlier position is being looked at.
    OVER = auto()


class BotFailed(DogfightError):
    """A user's own bot raised, or chose a move that is not allowed."""


def read_player(player: object) -> Player:
    """Check that a value is "human", a bot's level or a function."""
    if callable(player):
        return player
    if isinstance(player, str) and player in (HUMAN, *LEVELS):
        return player
    raise BadOption(
        f"There is no player {quoted(player)}. Choose {listed((HUMAN, *LEVELS))}, "
        "or give a function from a seat to an action."
    )


def players_named(names: Sequence[str], at_hand: Sequence[Player]) -> list[Player] | None:
    """Find the players that a save or a form names. Returns None unless both can be found."""
    found = [
        present if name == OWN_BOT and callable(present) else name
        for name, present in zip(names, at_hand, strict=False)
    ]
    known = [player for player in found if callable(player) or player in (HUMAN, *LEVELS)]
    return found if len(known) == 2 else None


class Match:
    """A game and its players, as one screen sees them.

    With no `players`, nothing is shown or played until someone says who they are.
    """

    def __init__(self, game: Game, players: Sequence[Player] | None) -> None:
        self.game = game
        self.board: Board = spec_of(game.rules).board
        self.is_seated = players is not None
        self.players = tuple(
            player if player == REMOTE else read_player(player)
            for player in players or USUAL_PLAYERS
        )
        self.humans = self._seats_of(HUMAN)
        self.remote = self._seats_of(REMOTE)
        self.bots = tuple(seat for seat in (0, 1) if seat not in self.humans + self.remote)
        self.looking: int | None = None  # who has lifted the hand-over curtain
        # Both are asked for many times a click, and a long game's view is slow to make.
        self._dealing: tuple[ChanceNode, int | None] | None = None
        self._is_private: bool | None = None
        if self.is_seated:
            game.players = tuple(map(_name_in_saves, self.players))

    def _seats_of(self, player: str) -> tuple[int, ...]:
        return tuple(seat for seat in (0, 1) if self.players[seat] == player)

    def describe(self, seat: int) -> str:
        """Say who is in a seat, such as "you" or "veteran"."""
        player = self.board.automatic_player(self.game.options, seat) or self.players[seat]
        if player in (HUMAN, REMOTE):
            return "you" if self.humans == (seat,) else ""
        return player if isinstance(player, str) else getattr(player, "level", "your bot")

    @property
    def result(self) -> str:
        """A finished game's result, in two or three words."""
        winner = self.game.outcome.winner if self.game.outcome else None
        if winner is None:
            return "A draw"
        return "You win!" if self.humans == (winner,) else f"{self.game.sides[winner]} wins"

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        if not self.is_seated:
            return Phase.UNSEATED
        if self.game.outcome:
            return Phase.OVER
        if self.curtain_for is not None:
            return Phase.HANDING_OVER
        if self.game.pending and self.may_supply:
            return Phase.ENTERING_DICE
        if len(self.bots) == 2:
            return Phase.WATCHING_BOTS
        if self.actor is not None:
            return Phase.DECIDING
        return Phase.AWAITING_OTHERS if self.waiting_bot is None else Phase.AWAITING_BOT

    def game_changed(self, change: str, was_shown: bool) -> None:
        """Lower the curtain if the person behind it has finished.

        Args:
            change: "play", "supply" or "undo".
            was_shown: Whether the change brought events that both people will want to watch.
        """
        self._is_private = None
        is_new_round = was_shown and len(self.game.to_act) == 2
        if self.looking not in self.awaited or is_new_round or change == "undo":
            self.looking = None

    # Who may look

    @property
    def shares_secrets(self) -> bool:
        """Whether two people are at this one screen, in a game with something to hide."""
        return len(self.humans) == 2 and self.game.rules.has_secrets

    @property
    def viewer(self) -> int | None:
        """The seat whose view is drawn."""
        if self.is_seated and len(self.humans) == 1:
            return self.humans[0]
        return self.looking if self.shares_secrets else None

    @property
    def being_dealt(self) -> int | None:
        """The person who alone may see the real card or roll that is awaited."""
        node = self.game.pending
        if not node or self.bots or not self.game.rules.has_secrets:
            return None
        if not self._dealing or self._dealing[0] is not node:
            self._dealing = node, dealt_to(self.game, node)
        return self._dealing[1]

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that owe a decision, or a secret card."""
        return self.game.to_act if (seat := self.being_dealt) is None else (seat,)

    @property
    def waiting_person(self) -> int | None:
        """The person at this screen who should act next."""
        waiting = [seat for seat in self.awaited if seat in self.humans and self.is_seated]
        return self.looking if self.looking in waiting else next(iter(waiting), None)

    @property
    def curtain_for(self) -> int | None:
        """The person who must take the screen before play goes on."""
        seat = self.waiting_person
        if seat is None or seat == self.looking or not self.shares_secrets:
            return None
        if self._is_private is None:
            self._is_private = bool(self.game.pending) or self.board.is_private(self.game.view())
        return seat if self._is_private else None

    # Who may move

    @property
    def actor(self) -> int | None:
        """The person whose controls are live."""
        return self.waiting_person if self.curtain_for is None and self.game.to_act else None

    @property
    def may_supply(self) -> bool:
        """Whether this screen may say which real roll or card came up."""
        if (seat := self.being_dealt) is not None:
            return self.viewer == seat
        return self.is_seated and len(self.remote) < 2

    @property
    def waiting_bot(self) -> int | None:
        """The seat of a bot that owes a decision."""
        waiting = (seat for seat in self.game.to_act if seat in self.bots)
        return next(waiting, None) if self.is_seated else None

    def play_for_bot(self, seat: int) -> None:
        """Have the bot in a seat make its move."""
        player = self.players[seat]
        if isinstance(player, str):
            player = bot(player, derive_seed("seat", seat, self.game.seed))
            self.game.play(seat, player(self.game.seat(seat)))
            return
        try:
            self.game.play(seat, player(self.game.seat(seat)))
        except (Exception, SystemExit) as error:
            cause = error if isinstance(error, DogfightError) else repr(error)
            raise BotFailed(
                f"The bot for {self.game.sides[seat]} failed: {cause} "
                "A bot must return one of me.legal_actions."
            ) from error

    def forced_action(self, position: Game, seat: int) -> str | None:
        """Find the move that can be made for a person, in this game or an earlier position."""
        action = self.board.forced_action(position.seat(seat))
        is_between_people = not self.bots and not self.board.automatic_player(
            position.options, 1 - seat
        )
        # A person who sees an instant reply learns that there was no choice. A bot does not.
        if action and is_between_people and position.rules.has_secrets:
            return None if self.board.forced_action_is_secret(position.view()) else action
        return action


def _name_in_saves(player: Player) -> str:
    if isinstance(player, str):
        return HUMAN if player == REMOTE else player
    return str(getattr(player, "level", OWN_BOT))
