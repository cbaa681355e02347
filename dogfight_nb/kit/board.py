"""What a game provides to be seen and clicked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Protocol

from dogfight_nb.common.errors import MalformedMove, quoted
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.markup import Markup, el, image
from dogfight_nb.drawing.palette import BLUE, RED, Livery
from dogfight_nb.engine.events import Event
from dogfight_nb.engine.game import Game, Seat
from dogfight_nb.engine.rules import View
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.experiment import Experiment


@dataclass
class Scene:
    """All that a board may draw from. It holds only what the person at the screen may know."""

    view: View
    events: Sequence[Event]
    me: Seat | None = None  # set while that person has a decision to make
    event: Event | None = None  # set while the board has stopped to show this event
    show_odds: bool = True
    notes: dict[str, Any] = field(default_factory=dict)  # the board's own, such as an open tab
    links: list[tuple[Experiment, Any, str]] = field(default_factory=list)  # see `lab_command`
    in_challenge: bool = False  # The reader must make the move: offer no shortcut.

    @property
    def actions(self) -> Sequence[str]:
        return self.me.legal_actions if self.me else ()

    @property
    def beat(self) -> int:
        """Changes with every event. Key an element on it to play its animation once."""
        return len(self.events)

    def showing(self, *kinds: str) -> Mapping[str, Any] | None:
        """The facts of the event being shown, if it is of one of these kinds."""
        return self.event.facts if self.event and self.event.kind in kinds else None

    def latest(self, *kinds: str) -> Event | None:
        return next((event for event in reversed(self.events) if event.kind in kinds), None)

    def stake(self, action: str) -> Experiment | None:
        """What rides on an action. None too while odds are hidden."""
        return self.me.stake(action) if self.me and self.show_odds else None

    def odds(self, action: str) -> Distribution | None:
        stake = self.stake(action)
        return stake.exact() if stake else None

    def lab_command(self, experiment: Experiment, outcome: Any = None, headline: str = "") -> str:
        """For `data-ui`: opens the working behind some odds, at the chance that they show.

        `outcome` may be a list of outcomes or a function that accepts some. `headline` names them.
        """
        self.links.append((experiment, outcome, headline))
        return f"lab:{len(self.links) - 1}"

    def lab_link(
        self,
        experiment: Experiment,
        *children: Any,
        outcome: Any = None,
        headline: str = "",
        **attributes: Any,
    ) -> Markup:
        """A button round some odds."""
        return el(
            "button.df-odds",
            children,
            type="button",
            data_ui=self.lab_command(experiment, outcome, headline),
            title=f"{experiment.question} See the working.",
            **attributes,
        )


class Click(Protocol):
    """A control being used: what follows the colon in its command, its form, and its file."""

    @property
    def value(self) -> str: ...
    @property
    def fields(self) -> Mapping[str, str]: ...
    @property
    def content(self) -> bytes: ...


class Desk(Protocol):
    """What a board's own commands may use."""

    notes: dict[str, Any]

    @property
    def game(self) -> Game: ...
    @property
    def actor(self) -> int | None: ...
    def start(self, game: Game, players: Sequence[str] | None = None) -> None: ...
    def download(self, name: str, content: bytes) -> None: ...
    def print_page(self, page: Markup) -> None: ...


def board_command(handler: Callable[[Click, Desk], None]) -> Command:
    """A control of a board's own, such as a tab, which plays no move. List it in `commands`."""
    return Command(f"board:{handler.__name__}", handler)


class Board(ABC):
    """Draws one game. It keeps no state: each method is a function of its scene."""

    liveries: ClassVar[tuple[Livery, Livery]] = (RED, BLUE)
    airframe: ClassVar[str] = "fighter"
    layout: ClassVar[str] = "below"  # where the tray goes: "below" or "beside" the stage
    style: ClassVar[Path]
    commands: ClassVar[Sequence[Command]] = ()
    snapshot_width: ClassVar[int] = 640
    fast_forwards: ClassVar[tuple[str, ...]] = ()  # shortcuts that show only their last move
    shared_shortcuts: ClassVar[tuple[str, ...]] = ()  # those that play for a second person too
    kept_when_over: ClassVar[bool] = False  # whether the browser keeps a finished game

    @abstractmethod
    def picture(self, scene: Scene) -> Markup:
        """The position as one SVG that needs no style sheet, for stored notebooks and paper."""

    @abstractmethod
    def stage(self, scene: Scene) -> Markup:
        """The live position, from the same parts as `picture`."""

    @abstractmethod
    def tray(self, scene: Scene) -> Markup:
        """The choices and their odds. Drawn at all times, so that the layout holds still."""

    @abstractmethod
    def prompt(self, scene: Scene) -> str:
        """What `scene.me` should do now, such as "choose a card."."""

    def is_private(self, view: View) -> bool:
        """From a spectator's view: whether two people at one screen must now take turns to look."""
        return True

    def stand_in(self, options: Mapping[str, Any], seat: int) -> str:
        """What to call a seat that the rules play by themselves, whoever sits in it."""
        return ""

    def needs_people(self, game: Game) -> bool:
        """Whether a saved game must not be handed to the computer when it is opened."""
        return False

    def unasked(self, me: Seat) -> str | None:
        """An action to take for a person without asking, where there is no real choice."""
        return None

    def shortcut(self, name: str, me: Seat, luck: Chance, steps: int) -> str | None:
        """For `data-action="@auto:name"`: the next action after `steps` of them, or None."""
        return None

    def action_from(self, action: str, fields: Mapping[str, str], desk: Desk) -> str:
        """The action that a `data-action` control means, given the form that it is in."""
        return action

    def command(self, name: str, click: Click, desk: Desk) -> None:
        """Run the one of `commands` that a control named."""
        for each in self.commands:
            if each.name == f"board:{name}":
                return each(click, desk)
        raise MalformedMove(f"This board has no command {quoted(name)}. Use its buttons.")

    def snapshot(self, game: Game, viewer: int | None = None) -> Markup:
        scene = Scene(game.view(viewer), game.log(viewer))
        return image(self.picture(scene), repr(game).strip("<>"), self.snapshot_width)
