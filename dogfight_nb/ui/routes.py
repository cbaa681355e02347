"""Where each link leads. Screens that open each other meet here, so none imports the other."""

from dogfight_nb.common.errors import MalformedMove

from .debrief.screen import DebriefScreen
from .game.screen import GameScreen
from .lab.fairness_screen import FairnessScreen
from .lab.handout_screen import HandoutScreen
from .lab.position_lab import lab_of_odds
from .saved_work_screen import SavedWorkScreen
from .screen import Click, Link, Screen


def screen_behind(link: Link, source: Screen, click: Click) -> Screen:
    """Make the screen that a link on the `source` screen leads to."""
    match link, source:
        case Link.SAVED_WORK, _:
            return SavedWorkScreen(source)
        case Link.DEBRIEF, GameScreen() as played:
            return DebriefScreen(played)
        case Link.ODDS, GameScreen() as played:
            return lab_of_odds(*played.odds_numbered(click.value), played.game, played.actor)
        case Link.FAIRNESS, GameScreen() as played:
            return FairnessScreen.of_game(played.game)
        case Link.HANDOUT, GameScreen() as played:
            return HandoutScreen(played.game, click.fields)
    raise MalformedMove("That link leads nowhere from here. Use the buttons.")
