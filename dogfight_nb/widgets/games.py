"""A widget for each of our games."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from os import PathLike
from typing import Any

from traitlets import MetaHasTraits

from dogfight_nb.common.aliases import OptionValue
from dogfight_nb.common.errors import BadFile, BadOption
from dogfight_nb.common.options import settings_of
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import rules_named
from dogfight_nb.ui.game.match import HUMAN

from .boards import Board


def _keywords_of(function: Callable[..., object]) -> dict[str, Parameter]:
    parameters = signature(function).parameters.values()
    return {
        parameter.name: parameter.replace(annotation=Parameter.empty)
        for parameter in parameters
        if parameter.kind is Parameter.KEYWORD_ONLY
    }


class _ShowsOptions(MetaHasTraits):
    """Makes Shift-Tab list a game's options. They come from its rules, loaded only when asked."""

    @property
    def __signature__(cls: Any) -> Signature:
        options = {
            name: Parameter(
                name,
                Parameter.KEYWORD_ONLY,
                default=default,
                annotation=f"{kind.label}: {kind.allowed}",
            )
            for name, (kind, default) in settings_of(rules_named(cls._game_name).options).items()
        }
        keywords = _keywords_of(Board.__init__) | _keywords_of(cls.__init__)
        return Signature([*options.values(), *keywords.values()])


class _OneGame(Board, metaclass=_ShowsOptions):
    """A board for the game that a subclass names."""

    _game_name: str

    def __init__(self, *, game: Game | None = None, **options: OptionValue) -> None:
        super().__init__(self._game_name, game=game, **options)


class Aces(_OneGame):
    """A board for ACES: roll two dice, then fly or fire.

    It takes the arguments of `Board`, such as `opponent` and `seed`, and the game's own options.

    Args:
        game: A game to go on with, in place of a new one.
        **options: The arguments of `Board`, and the options in the signature.

    Examples:
        >>> board = df.Aces(opponent="veteran", planes=2)
        >>> board.game.options["planes"], board.opponent
        (2, 'veteran')
    """

    _game_name = "aces"


class Circuit(_OneGame):
    """A board for Dogfight Circuit: chase each other round a loop, one secret card at a time.

    It takes the arguments of `Board`, such as `opponent` and `seed`, and the game's own options.

    Args:
        game: A game to go on with, in place of a new one.
        **options: The arguments of `Board`, and the options in the signature.

    Examples:
        >>> board = df.Circuit(seed=7, hand=4)
        >>> len(board.game.view(0)["hand"])
        4
    """

    _game_name = "circuit"


class Squadron(_OneGame):
    """A board for Dogfight Squadron: match the enemy's manoeuvres to stay on their tail.

    It takes the arguments of `Board`, such as `opponent` and `seed`, and the game's own options.

    Args:
        game: A game to go on with, in place of a new one.
        **options: The arguments of `Board`, and the options in the signature.

    Examples:
        >>> board = df.Squadron(planes=3, opponent="human")
        >>> board.opponent, board.over
        ('human', False)
    """

    _game_name = "squadron"


class WW2(_OneGame):
    """A board for WW2 Dogfight: beat both pilot and crew to shoot a plane down.

    It takes the arguments of `Board`, such as `opponent` and `seed`, and the game's own options.

    Args:
        game: A game to go on with, in place of a new one.
        **options: The arguments of `Board`, and the options in the signature.

    Examples:
        >>> board = df.WW2(points=1, pace="fast")
        >>> board.game.options["points"], board.pace
        (1, 'fast')
    """

    _game_name = "ww2"


class Korea(_OneGame):
    """A board for the Korean air war: a campaign with a roster, missions and dogfights.

    It takes the arguments of `Board`, such as `opponent` and `seed`, and the game's own options.

    Args:
        game: A game to go on with, in place of a new one.
        file: Makes it a club's campaign, which is opened from this file or begun there. People
            run both sides, it has no last mission, and it is saved after every change.
        **options: The arguments of `Board`, and the options in the signature.

    Examples:
        >>> board = df.Korea(file="club.json")
        >>> board.game.options["missions"], board.opponent
        (0, 'human')
    """

    _game_name = "korea"

    def __init__(
        self,
        *,
        game: Game | None = None,
        file: str | PathLike[str] | None = None,
        **options: OptionValue,
    ) -> None:
        if file is None:
            super().__init__(game=game, **options)
            return
        if game is not None:
            raise BadOption("A club's campaign comes from its file. Leave out game.")
        from dogfight_nb.games.korea.club.autosave import ClubFile  # Other games never load it.

        of_the_widget = _keywords_of(Board.__init__).keys() - {"game", "seed", "chance"}
        keywords = {name: options.pop(name) for name in of_the_widget & options.keys()}
        self._club_file = ClubFile(file, **options)
        super().__init__(game=self._club_file.game, **{"opponent": HUMAN, **keywords})
        self.observe(lambda change: self._keep_in_file(change.new), "game")

    def _keep_in_file(self, game: Game) -> None:
        """Go on saving when the same campaign comes back from Open or from Saved work."""
        try:
            self._club_file.follow(game)
        except BadFile as error:
            self._screen.notice = str(error)
            self._screen.session.changed()
