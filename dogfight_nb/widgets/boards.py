"""The widget that plays any game."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

import traitlets
from ipywidgets import Layout

from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.common.options import settings_of
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.seat import read_seat
from dogfight_nb.framework.registry import new_game, rules_named
from dogfight_nb.ui.game.match import HUMAN, USUAL_PLAYERS, Player, players_named, read_player
from dogfight_nb.ui.game.screen import GameScreen
from dogfight_nb.ui.game.settings import PACES

from .surface import Surface


def _read_pace(pace: object) -> str:
    if not isinstance(pace, str) or pace not in PACES:
        raise BadOption(f"There is no pace {quoted(pace)}. Choose {listed(PACES)}.")
    return pace


def _read_show_odds(value: object) -> bool:
    if not isinstance(value, bool):
        raise BadOption(f"show_odds cannot be {quoted(value)}. Give True or False.")
    return value


_READERS = {
    "opponent": read_player,
    "player": read_player,
    "seat": read_seat,
    "pace": _read_pace,
    "show_odds": _read_show_odds,
}


def _seated(seat: int, player: Player, opponent: Player) -> tuple[Player, Player]:
    return (opponent, player) if seat else (player, opponent)


def _players_of(game: Game, otherwise: Sequence[Player]) -> Sequence[Player] | None:
    """Find who a game says sits where. Returns None where the board must ask."""
    names = game.players
    return players_named(names, otherwise) if names else otherwise


def _start_game(name: str, seed: int | None, chance: str, options: dict[str, object]) -> Game:
    """Start a game. A misspelt option may be meant for the widget, so its names are tried too."""
    known = ("game", "seed", "chance", *_READERS, *settings_of(rules_named(name).options))
    for option in options:
        if option not in known and (meant := get_close_matches(option, known, 1, 0.75)):
            raise BadOption(f"There is no option {quoted(option)}. Did you mean {meant[0]}?")
    return new_game(name, seed=seed, chance=chance, **options)


class _Checked(traitlets.Any):
    """A trait of any type. Unlike `traitlets.Any`, it lets the validator see None."""

    allow_none = False


def _trait(default: object = None, help: str | None = None) -> Any:
    """Make a checked trait, which can be annotated with the type of its value."""
    return _Checked(default, help=help)


class Board(Surface):
    """A board on which to play any game, such as one of your own.

    The arguments from `game` to `pace` are also traits, to assign, observe and link.

    Args:
        what: The name of a game to start, or a `Game` to go on with.
        game: A `Game` to go on with, which must be of that name if one is given.
        opponent: Who has the other seat: "random", "rookie", "veteran", "ace", "human", or a
            function from a seat to an action. By default it is whoever a saved game names, or
            else the rookie.
        player: Who has your seat. Name a bot, to watch two bots play.
        seat: Your seat, 0 or 1.
        show_odds: Whether the chances are shown. By default, as this browser last had it.
        pace: How fast rolls and moves are shown: "slow", "normal", "fast" or "instant". By
            default, as this browser last had it.
        seed: Fixes every roll and card. None gives a new game each time.
        chance: "seeded", or "table" for a board that asks for real dice and cards.
        layout: The widget's size and margins, as for any of ipywidgets.
        **options: The game's own options, which its page of the manual lists.

    Attributes:
        moves: How many moves have been made.
        over: Whether the game has ended.
        winner: The seat that won, or None.

    Examples:
        >>> board = df.Board("circuit", opponent="veteran", seed=7)
        >>> _ = board.game.play(0, board.game.legal_actions(0)[0])
        >>> board.game.view(0)["round"]  # The veteran has replied.
        2
    """

    game: Game = _trait(help="The Game on the board.")
    opponent: Player = _trait(help='A bot, its name, or "human".')
    player: Player = _trait(help="Who sits in `seat`. Name a bot to watch two play.")
    seat: int = _trait(0)
    show_odds: bool = _trait(True).tag(sync=True)
    pace: str = _trait("normal").tag(sync=True)

    moves = traitlets.Int(0, read_only=True).tag(sync=True)
    over = traitlets.Bool(False, read_only=True).tag(sync=True)
    winner = traitlets.Int(None, allow_none=True, read_only=True).tag(sync=True)

    def __init__(
        self,
        what: str | Game | None = None,
        /,
        *,
        game: Game | None = None,
        opponent: Player | None = None,
        player: Player | None = None,
        seat: int = 0,
        show_odds: bool | None = None,
        pace: str | None = None,
        seed: int | None = None,
        chance: str = "seeded",
        layout: Layout | dict[str, str] | None = None,
        **options: object,
    ) -> None:
        if game is None and isinstance(what, Game):
            game = what
        named = what or game
        self._game_name = named.name if isinstance(named, Game) else rules_named(named).name
        if game is None:
            game = _start_game(self._game_name, seed, chance, options)
        elif options or seed is not None or chance != "seeded":
            unwanted = listed(options, "and") if options else "seed and chance"
            raise BadOption(f"A game has its options already. Leave out {unwanted}.")
        game = self._read_game(game)
        seat = read_seat(seat)
        if opponent is None and player is None and seat == 0:
            players = _players_of(game, USUAL_PLAYERS)
            if players and players[0] != HUMAN and players[1] == HUMAN:
                seat = 1
        else:
            player = HUMAN if player is None else read_player(player)
            opponent = "rookie" if opponent is None else read_player(opponent)
            players = _seated(seat, player, opponent)
        self._screen = GameScreen(game, players)
        if show_odds is not None:
            self._screen.show_odds = _read_show_odds(show_odds)
        if pace is not None:
            self._screen.pace = _read_pace(pace)
        super().__init__(self._screen, seat=seat, **({"layout": layout} if layout else {}))

    def _read_game(self, game: object) -> Game:
        if not isinstance(game, Game) or game.name != self._game_name:
            raise BadOption(
                f"{type(self).__name__} cannot show {quoted(game)}. "
                f'Give it a game from new_game("{self._game_name}") or load().'
            )
        return game

    @traitlets.validate("game", *_READERS)
    def _check(self, proposal: traitlets.Bunch) -> object:
        return _READERS.get(proposal.trait.name, self._read_game)(proposal.value)

    def _mirrored(self) -> dict[str, object]:
        """Work out what each trait should be, from the screen."""
        screen = self._screen
        outcome = screen.game.outcome
        return {
            "game": screen.game,
            "player": screen.match.players[self.seat],
            "opponent": screen.match.players[1 - self.seat],
            "show_odds": screen.show_odds,
            "pace": screen.pace,
            "moves": len(screen.game.moves),
            "winner": outcome and outcome.winner,
            "over": outcome is not None,
        }

    def _read_screen(self) -> None:
        # Observers run once every trait is current, and may then set traits or move.
        with self.hold_sync(), self.hold_trait_notifications():
            for name, value in self._mirrored().items():
                self.set_trait(name, value)

    @traitlets.observe("game", *_READERS)
    def _write_screen(self, change: traitlets.Bunch) -> None:
        screen = self._screen
        if not self._session or self._mirrored().get(change.name, object()) == change.new:
            return
        with screen.lock:
            if change.name in ("show_odds", "pace"):
                setattr(screen, change.name, change.new)
                self._session.changed()
            elif change.name == "game":
                screen.replace_match(self.game, _players_of(self.game, screen.match.players))
            else:
                screen.start(self.game, _seated(self.seat, self.player, self.opponent))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._screen.game!r})"
