"""Who sits in each seat of a game, and whose secrets one screen may show."""

from collections.abc import Sequence

from dogfight_nb.common.errors import BadOption, DogfightError, listed, quoted
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.record import Record
from dogfight_nb.framework.board import Board
from dogfight_nb.framework.bots import LEVELS, Bot, bot
from dogfight_nb.framework.registry import spec_of
from dogfight_nb.probability.chance import ChanceNode, derive_seed

from .secrecy import dealt_to

HUMAN = "human"  # a person at this screen
REMOTE = "remote"  # a person at another screen, with a Match of their own on the same game
OWN_BOT = "own"  # what a save calls a user's own bot, which it cannot hold
Player = str | Bot
USUAL_PLAYERS = (HUMAN, "rookie")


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


def players_named(names: Sequence[str], at_hand: Sequence[Player]) -> list[Player] | None:
    """The players that a save or a form names. None unless both can be found."""
    found = [
        present if name == OWN_BOT and callable(present) else name
        for name, present in zip(names, at_hand, strict=False)
    ]
    known = [each for each in found if callable(each) or each in (HUMAN, *LEVELS)]
    return found if len(known) == 2 else None


class Match:
    """With no `players`, nothing is shown or played until someone says who they are."""

    def __init__(self, game: Game, players: Sequence[Player] | None) -> None:
        self.game = game
        self.board: Board = spec_of(game.rules).board
        self.is_seated = players is not None
        self.players = tuple(
            each if each == REMOTE else read_player(each) for each in players or USUAL_PLAYERS
        )
        self.humans, self.remote = self._seats_of(HUMAN), self._seats_of(REMOTE)
        self.bots = tuple(seat for seat in (0, 1) if seat not in self.humans + self.remote)
        self.looking: int | None = None  # who has lifted the hand-over curtain
        self._dealing: tuple[ChanceNode, int | None] | None = None
        self._privacy: tuple[Record, tuple[int, int], bool] | None = None
        if self.is_seated:
            game.timeline.record.players = tuple(map(_name_in_saves, self.players))

    def _seats_of(self, player: str) -> tuple[int, ...]:
        return tuple(seat for seat in (0, 1) if self.players[seat] == player)

    def describe(self, seat: int) -> str:
        player = self.board.automatic_player(self.game.options, seat) or self.players[seat]
        if player in (HUMAN, REMOTE):
            return "you" if self.humans == (seat,) else ""
        return player if isinstance(player, str) else getattr(player, "level", "your bot")

    # Who may look

    @property
    def shares_secrets(self) -> bool:
        """Two people at one screen, in a game with something to hide."""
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
        return seat if self.game.pending or self._is_private() else None

    def _is_private(self) -> bool:
        """Asked once for each position, since a long game's view is slow to make."""
        record = self.game.timeline.record
        place = len(record.moves), len(record.results)
        if not self._privacy or self._privacy[0] is not record or self._privacy[1] != place:
            self._privacy = record, place, self.board.is_private(self.game.view(None))
        return self._privacy[2]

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
        waiting = (seat for seat in self.game.to_act if seat in self.bots)
        return next(waiting, None) if self.is_seated else None

    def play_for_bot(self, seat: int) -> None:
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

    def play_unasked(self) -> bool:
        """Make one move that needs no person's decision, if there is one."""
        if not (self.humans and self.is_seated):
            return False  # Two bots wait to be watched, one move at a time.
        if (seat := self.waiting_bot) is not None:
            self.play_for_bot(seat)
            return True
        for seat in self.game.to_act:
            if (
                seat in self.humans
                and type(self.board).forced_action is not Board.forced_action
                and (action := self.board.forced_action(self.game.seat(seat)))
            ):
                self.game.play(seat, action)
                return True
        return False


def _name_in_saves(player: Player) -> str:
    if isinstance(player, str):
        return HUMAN if player == REMOTE else player
    return str(getattr(player, "level", OWN_BOT))
