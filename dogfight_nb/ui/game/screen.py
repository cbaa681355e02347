"""The screen that every game is played on. docs/internals/screens.md explains its parts."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from dogfight_nb.common.errors import BadOption, IllegalMove, MalformedMove, TooLarge, listed
from dogfight_nb.drawing.commands import command, require_distinct_commands
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.board import Board
from dogfight_nb.framework.scene import Scene
from dogfight_nb.probability.experiment import Experiment

from ..saved_work import Autosave
from ..screen import Click, Link, Screen
from . import layout
from .context import ScreenContext
from .driver import Driver, Moment
from .match import Match, Phase, Player
from .part import Part, Sheet
from .parts.curtain import Curtain
from .parts.ending import DebriefButton, Ending
from .parts.hints import Hints
from .parts.invite import Invite
from .parts.logbook import Logbook
from .parts.new_game import NewGame, who_is_playing
from .parts.preferences import OddsSwitch, Preferences
from .parts.real_dice import RealDice
from .parts.rematch import Rematch
from .parts.rules import RuleSheet
from .parts.saving import Saving
from .parts.share import Share
from .parts.undo import ChangeOfMind, Undo
from .parts.watching import Watching
from .settings import Settings

STYLE = Path(__file__).with_name("game.css")

# What any game needs in order to be played to its end.
ESSENTIAL_PARTS: tuple[type[Part], ...] = (
    Logbook,
    Ending,
    Curtain,
    RealDice,
    Watching,
    ChangeOfMind,
    Preferences,
    RuleSheet,
)
# An ordinary game. Buttons appear in this order.
USUAL_PARTS: tuple[type[Part], ...] = (
    Hints,
    Undo,
    OddsSwitch,
    *ESSENTIAL_PARTS,
    Invite,
    Rematch,
    DebriefButton,
    NewGame,
    Saving,
    Share,
)
# All that one person may do alone while the other sits at another screen.
SHARED_PARTS: tuple[type[Part], ...] = (OddsSwitch, *ESSENTIAL_PARTS, DebriefButton)

_MOST_EVENTS_SPOKEN = 6
_P = TypeVar("_P", bound=Part)


class GameScreen(Screen):
    """A game, its players, and the parts that stand round its board.

    Args:
        game: The game to show.
        players: Who is in each seat. With None, the screen asks.
        parts: The features that it has. By default, those of an ordinary game.
    """

    parts: Sequence[Part]
    dialog: Sheet | None
    is_challenge = False

    def __init__(
        self,
        game: Game,
        players: Sequence[Player] | None,
        parts: Sequence[type[Part]] | None = None,
    ) -> None:
        super().__init__()
        self.match = Match(game, players)
        self.driver = Driver(self)
        self.settings = Settings(lambda: self.session.progress)
        self.notes: dict[str, Any] = {}
        self.draft: dict[str, Any] = {}
        self.review: Game | None = None  # an earlier position that is being looked at
        self.styles = (STYLE, Board.style, self.board.style)
        if parts is None:
            parts = SHARED_PARTS if self.match.remote else USUAL_PARTS
        for kind in parts:
            if not isinstance(kind, type):
                raise TypeError(f"List a part's class, as in {type(kind).__name__}, with no ().")
        require_distinct_commands([type(self), *parts])
        self.parts = [kind(self) for kind in parts]
        self._odds_on_page: list[tuple[Experiment, Any, str]] = []
        self._announcement = ""
        self._events_spoken = 0

    def part(self, kind: type[_P]) -> _P | None:
        """Find the screen's part of a certain kind, if it has one."""
        return next((part for part in self.parts if isinstance(part, kind)), None)

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def board(self) -> Board:
        return self.match.board

    @property
    def lock(self) -> RLock:
        return self.game.lock

    @property
    def phase(self) -> Phase:
        return Phase.REVIEWING if self.review else self.match.phase

    @property
    def actor(self) -> int | None:
        """The seat of the person whose controls are live."""
        return None if self.review else self.match.actor

    @property
    def asks_for_every_move(self) -> bool:
        """Whether even a move that needs no decision is left to the person."""
        return bool(self.settings["every_move"])

    @property
    def pace(self) -> str:
        return str(self.settings["pace"])

    @pace.setter
    def pace(self, pace: str) -> None:
        self.settings.overrides["pace"] = pace

    @property
    def show_odds(self) -> bool:
        return bool(self.settings["show_odds"])

    @show_odds.setter
    def show_odds(self, is_shown: bool) -> None:
        self.settings.overrides["show_odds"] = is_shown

    # Following the game

    def opened(self) -> None:
        with self.lock:
            self.driver.attach()

    def appeared(self) -> None:
        self.match.looking = None  # Anyone may be at the screen by now.
        self.driver.show_opening()

    def closed(self) -> None:
        self.driver.detach()

    def begin_turn(self) -> None:
        """Forget what belonged to the last decision. A click that was meant for it is dropped."""
        self.session.turn += 1
        self.review = None
        self.notice = ""
        self.draft = {}

    def follow(self, change: str) -> None:
        """Respond to a change that came from a click, from code or from another screen."""
        if change != "undo":
            self.driver.play_on()
        self.session.changed()

    def start(self, game: Game, players: Sequence[Player] | None = None) -> None:
        """Put another game on the board, or other players in the seats."""
        self.replace_match(game, players or self.match.players)

    def replace_match(self, game: Game, players: Sequence[Player] | None) -> None:
        """Do as `start` does, but ask who is playing if `players` is None."""
        if not isinstance(game, Game) or game.name != self.game.name:
            raise BadOption(f'This board plays "{self.game.name}". Give it a game of that name.')
        match = Match(game, players)
        self.closed()
        if game is not self.game:
            self.notes = {}
            self._events_spoken = 0
            self.begin_new_work()
        self.match = match
        self.dialog = None
        self.begin_turn()
        for part in self.parts:
            part.game_replaced()
        self.opened()
        self.appeared()
        self.session.changed()

    # Clicks

    def acting_seat(self) -> int:
        """Return the seat for which a click may move, or refuse the click."""
        if self.actor is None:
            raise IllegalMove("There is no move for you to make now. Follow the line at the top.")
        return self.actor

    def act(self, action: str, click: Click) -> None:
        """Play a move. One that starts with "@" is a shortcut, or else the name of a command."""
        self.keep_from_now()
        if not action.startswith("@"):
            seat = self.acting_seat()
            self.game.play(seat, self.board.action_from(action, click.fields, ScreenContext(self)))
            return
        name, _, value = action.removeprefix("@").partition(":")
        if name == "auto":
            self.driver.run_shortcut(value, self.acting_seat())
        elif handler := self.command_named(name):
            handler(replace(click, value=value))
        else:
            super().act(action, click)

    @command
    def on_board(self, click: Click) -> None:
        """Run one of the board's own commands."""
        name, _, value = click.value.partition(":")
        self.keep_from_now()
        self.board.command(name, replace(click, value=value), ScreenContext(self))

    @command
    def on_close(self, click: Click) -> None:
        self.dialog = None

    def wants_tick(self) -> bool:
        watching = self.part(Watching)
        return bool(watching and watching.is_running and not (self.dialog or self.notice))

    def links(self) -> Collection[Link]:
        links = {*super().links(), Link.ODDS}
        if self.game.outcome:
            links.add(Link.DEBRIEF)
        if self.part(NewGame):
            links.add(Link.HANDOUT)
        if self.game.outcome or self.match.bots or not self.game.rules.has_secrets:
            links.add(Link.FAIRNESS)  # It lists every card that has been dealt.
        return links

    def odds_numbered(self, number: str) -> tuple[Experiment, Any, str]:
        """Find the experiment, outcome and headline behind some odds on the page."""
        if not number.isdecimal() or int(number) >= len(self._odds_on_page):
            raise MalformedMove("Those odds are no longer on the board. Click some that are.")
        return self._odds_on_page[int(number)]

    # Saved work, for a screen that has the Saving part

    def keep_from_now(self) -> None:
        """Have the browser keep this game. Until a person touches it, code can make it again."""
        if saving := self.part(Saving):
            saving.keep_from_now()

    def autosave(self) -> Autosave | None:
        saving = self.part(Saving)
        return saving.autosave() if saving else None

    def restore(self, content: bytes) -> None:
        if saving := self.part(Saving):
            saving.restore(content)
        else:
            super().restore(content)

    # Drawing

    def scene(self) -> Scene:
        """Gather what the person at this screen may know now."""
        game, viewer, actor = self.review or self.game, self.match.viewer, self.actor
        return Scene(
            game.view(viewer),
            game.log(viewer),
            me=None if actor is None else game.seat(actor),
            show_odds=self.show_odds,
            notes=self.notes,
            draft=self.draft,
            in_challenge=self.is_challenge,
            shared=bool(self.match.remote),
        )

    def page(self) -> Markup:
        if self.phase is Phase.UNSEATED:
            self._announcement = "Who is playing this game?"
            return self.frame(who_is_playing(self), label=self.game.rules.title)
        scene = self.scene()
        self._odds_on_page = scene.links
        status = self.status(scene)
        try:
            page = layout.settled_page(self, scene, status)
        except TooLarge:
            self.notice = "There is too much in the air to work out exact odds for this choice."
            page = layout.settled_page(self, replace(scene, show_odds=False), status)
        hints = self.part(Hints)
        self._announce(scene, status)
        if hints and (advice := hints.advice(scene)):
            self._announcement = f"Hint. {advice.why}"
        return page

    def page_at(self, moment: Moment) -> Markup:
        """Draw a position on the way to the next decision. It has no live controls."""
        viewer = None if self.match.shares_secrets else self.match.viewer
        events = self.game.log(viewer)[: moment.keyframe.events]
        scene = Scene(
            self.game.view_of(moment.keyframe.state, viewer),
            events,
            event=events[-1] if moment.is_animated else None,
            show_odds=self.show_odds,
            notes=self.notes,
            in_challenge=self.is_challenge,
            shared=bool(self.match.remote),
        )
        self._announce(scene)
        return layout.passing_page(self, scene, moment.is_forced)

    def status(self, scene: Scene) -> str:
        """Say in one line whose turn it is, and what to do."""
        game = self.game
        if self.review:
            return f"Looking back at move {len(self.review.moves)} of {len(game.moves)}."
        if game.outcome:
            return game.outcome.reason
        if (seat := self.match.curtain_for) is not None:
            return f"Hand the screen to {game.sides[seat]}."
        if game.pending:
            return str(game.pending)
        if scene.me:
            return f"{game.sides[scene.me.number]}, {self.board.prompt(scene)}"
        return f"{listed((game.sides[seat] for seat in game.to_act), 'and')} to play."

    def describe(self, seat: int) -> str:
        """Say who is in a seat, for beside that side's name."""
        return self.match.describe(seat)

    def _announce(self, scene: Scene, *more: str) -> None:
        news = scene.events[self._events_spoken :][-_MOST_EVENTS_SPOKEN:]
        self._events_spoken = len(scene.events)
        self._announcement = " ".join([*(event.text for event in news), *more])

    def announcement(self) -> str:
        return self._announcement

    def snapshot(self) -> Markup:
        """A notebook is passed round, so it never stores a hand from behind the curtain."""
        match = self.match
        return self.board.snapshot(self.game, None if match.shares_secrets else match.viewer)
