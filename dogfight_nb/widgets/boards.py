"""The widget for any game, and a class for each of ours."""

from collections.abc import Sequence
from difflib import get_close_matches
from inspect import signature
from os import PathLike
from typing import Any

import traitlets

from dogfight_nb.common.errors import BadFile, BadOption, listed, quoted
from dogfight_nb.common.options import settings_of
from dogfight_nb.engine.game import Game, read_seat
from dogfight_nb.framework.registry import new_game, rules_named
from dogfight_nb.ui.game.match import HUMAN, USUAL_PLAYERS, Player, players_named, read_player
from dogfight_nb.ui.game.screen import GameScreen
from dogfight_nb.ui.game.settings import PACES

from .surface import Surface

_AS_SAVED = "as saved"  # In a new game, a person plays the rookie.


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
    """Who a game says sits where. None where the board must ask."""
    names = game.players
    return players_named(names, otherwise) if names else otherwise


class _Checked(traitlets.Any):
    """Unlike its parent, it lets the validator see None."""

    allow_none = False


class Board(Surface):
    """A playable game, as in `Board("pig")`. Keywords not named here are the game's options."""

    _game_name = ""

    game: Any = _Checked(help="The Game on the board.")
    opponent: Any = _Checked(help='A bot, its name, or "human".')
    player: Any = _Checked(help="Who sits in `seat`. Name a bot to watch two play.")
    seat: Any = _Checked(0)
    show_odds: Any = _Checked(True).tag(sync=True)
    pace: Any = _Checked("normal").tag(sync=True)

    moves = traitlets.Int(0, read_only=True).tag(sync=True)
    over = traitlets.Bool(False, read_only=True).tag(sync=True)
    winner = traitlets.Int(None, allow_none=True, read_only=True).tag(sync=True)

    def __init__(
        self,
        *unnamed: object,
        opponent: Player = _AS_SAVED,
        player: Player = _AS_SAVED,
        seat: int = 0,
        show_odds: bool = True,
        pace: str = "normal",
        game: Game | None = None,
        layout: Any = None,
        **options: Any,
    ) -> None:
        if not self._game_name:
            named, unnamed = (unnamed[0], unnamed[1:]) if unnamed else (game, ())
            game = named if isinstance(named, Game) else game
            self._game_name = named.name if isinstance(named, Game) else rules_named(named).name
        self._refuse_slips(unnamed, options)
        if game is None:
            game = new_game(self._game_name, **options)
        elif options:
            raise BadOption(f"A game has its options already. Leave out {listed(options, 'and')}.")
        seat = read_seat(seat)
        if (opponent, player, seat) == (_AS_SAVED, _AS_SAVED, 0):
            players = _players_of(self._read_game(game), USUAL_PLAYERS)
            seat = int(bool(players and players[0] != HUMAN == players[1]))
        else:
            player = HUMAN if player == _AS_SAVED else read_player(player)
            opponent = "rookie" if opponent == _AS_SAVED else read_player(opponent)
            players = _seated(seat, player, opponent)
        self._screen = GameScreen(self._read_game(game), players)
        self._screen.show_odds, self._screen.pace = _read_show_odds(show_odds), _read_pace(pace)
        super().__init__(self._screen, seat=seat, **({"layout": layout} if layout else {}))

    def _refuse_slips(self, unnamed: tuple[object, ...], options: dict[str, Any]) -> None:
        if unnamed:
            example = "game=game" if isinstance(unnamed[0], Game) else 'opponent="veteran", seed=7'
            raise BadOption(
                f"Say what {quoted(unnamed[0])} is for, as in {type(self).__name__}({example})."
            )
        own = ("game", "seed", "chance", *_READERS)
        known = (*own, *settings_of(rules_named(self._game_name).options))
        for name in options:
            if name not in known and (meant := get_close_matches(name, known, 1, 0.75)):
                raise BadOption(f"There is no option {quoted(name)}. Did you mean {meant[0]}?")

    def _read_game(self, game: object) -> Game:
        if not isinstance(game, Game) or game.name != self._game_name:
            raise BadOption(
                f"{type(self).__name__} cannot show {quoted(game)}. "
                f'Give it a game from new_game("{self._game_name}") or load().'
            )
        return game

    @traitlets.validate("game", *_READERS)
    def _check(self, proposal: Any) -> Any:
        return _READERS.get(proposal.trait.name, self._read_game)(proposal.value)

    def _mirrored(self) -> dict[str, Any]:
        screen, outcome = self._screen, self._screen.game.outcome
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
    def _write_screen(self, change: Any) -> None:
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


class Aces(Board):
    """ACES: roll two dice, then fly or fire."""

    _game_name = "aces"


class Circuit(Board):
    """Dogfight Circuit: chase each other round a loop, one secret card at a time."""

    _game_name = "circuit"


class Squadron(Board):
    """Dogfight Squadron: match the enemy's manoeuvres to stay on their tail."""

    _game_name = "squadron"


class WW2(Board):
    """WW2 Dogfight: beat both pilot and crew to shoot a plane down."""

    _game_name = "ww2"


class Korea(Board):
    """The Korean air war campaign: a roster, a mission generator and a dogfight.

    With `file`, it is a club's campaign: opened from that file or begun there, run by people
    on both sides, and saved after every change.
    """

    _game_name = "korea"

    def __init__(
        self, *unnamed: object, file: str | PathLike[str] | None = None, **keywords: Any
    ) -> None:
        self._refuse_slips(unnamed, keywords)
        if file is not None:
            from dogfight_nb.games.korea.club.autosave import ClubFile

            own = signature(Board.__init__).parameters.keys() - {"game", "unnamed"}
            options = {name: keywords.pop(name) for name in list(keywords) if name not in own}
            self._club_file = ClubFile(file, **options)
            keywords = {"opponent": HUMAN, **keywords, "game": self._club_file.game}
        super().__init__(**keywords)
        if file is not None:
            self.observe(lambda change: self._keep_in_file(change.new), "game")

    def _keep_in_file(self, game: Game) -> None:
        """Go on saving when the same campaign comes back from Open or from Saved work."""
        try:
            self._club_file.follow(game)
        except BadFile as error:
            self._screen.notice = str(error)
            self._screen.session.changed()
