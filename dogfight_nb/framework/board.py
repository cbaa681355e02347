"""What a game provides to be seen and clicked."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from types import MappingProxyType
from typing import Any, ClassVar, Protocol

from dogfight_nb.common.display import label
from dogfight_nb.common.errors import MalformedMove, TooLarge, listed, quoted
from dogfight_nb.drawing.cards import card_picture
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.markup import Markup, el, image, svg
from dogfight_nb.drawing.odds import percent
from dogfight_nb.drawing.palette import BLUE, RED, Livery
from dogfight_nb.drawing.sky import in_the_sky
from dogfight_nb.engine.events import Event
from dogfight_nb.engine.game import Game, Seat
from dogfight_nb.engine.rules import View
from dogfight_nb.probability.cards import CARDS
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.experiment import Experiment

PLAIN_STYLE = Path(__file__).with_name("board.css")
_ROOMY_TRAY, _MOST_WITH_ODDS = 8, 40  # actions


@dataclass
class Scene:
    """All that a board may draw from. It holds only what the person at the screen may know."""

    view: View
    events: Sequence[Event]
    me: Seat | None = None  # set while that person has a decision to make
    event: Event | None = None  # set while the board has stopped to show this event
    show_odds: bool = True
    notes: dict[str, Any] = field(default_factory=dict)  # the board's own, such as an open tab
    draft: dict[str, Any] = field(default_factory=dict)  # notes that last for one decision
    links: list[tuple[Experiment, Any, str]] = field(default_factory=list)  # see `lab_command`
    in_challenge: bool = False  # The reader must make the move: offer no shortcut.
    shared: bool = False  # The other player is at another screen.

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


class BoardContext(Protocol):
    """What a board's own commands may use."""

    notes: dict[str, Any]
    draft: dict[str, Any]

    @property
    def game(self) -> Game: ...
    @property
    def actor(self) -> int | None: ...
    @property
    def shared(self) -> bool: ...  # as in a scene
    def start(self, game: Game, players: Sequence[str] | None = None) -> None: ...
    def confirm(
        self, question: str, then: Callable[[], None], *, yes: str, detail: str = ""
    ) -> None: ...
    def download(self, name: str, content: bytes) -> None: ...
    def print_page(self, page: Markup) -> None: ...


def board_command(handler: Callable[[Click, BoardContext], None]) -> Command:
    """A control of a board's own, such as a tab, which plays no move. List it in `commands`."""
    return Command(f"board:{handler.__name__}", handler)


def _brief(chance: Fraction) -> object:
    return chance if chance.denominator < 1000 else percent(chance)


def _odds_links(scene: Scene, stake: Experiment, most: int) -> Markup:
    """The chance of each outcome, or of the likeliest few. Each opens its working."""
    try:
        odds = stake.exact()
    except TooLarge:
        return el("div", scene.lab_link(stake, "too many ways", el("b", "estimate")))
    # With room for just one, it is the same outcome for every move.
    shown = sorted(odds, key=label if most == 1 else lambda outcome: -odds[outcome])[:most]
    links = (
        scene.lab_link(stake, label(outcome), el("b", _brief(odds[outcome])), outcome=outcome)
        for outcome in odds
        if outcome in shown
    )
    others = len(odds) - len(shown)
    return el("div", links, most > 1 and others > 0 and scene.lab_link(stake, f"{others} more"))


class Board:
    """Draws one game. It keeps no state: each method is a function of its scene.

    Most games need only `draw`. A board that wants more than one picture has `stage` and `picture`.
    """

    size: ClassVar[tuple[int, int]] = (520, 320)  # of what `draw` draws
    liveries: ClassVar[tuple[Livery, Livery]] = (RED, BLUE)
    airframe: ClassVar[str] = "fighter"
    layout: ClassVar[str] = "below"  # where the tray goes: "below" or "beside" the stage
    style: ClassVar[Path] = PLAIN_STYLE
    commands: ClassVar[Sequence[Command]] = ()
    snapshot_width: ClassVar[int] = 640
    fast_forwards: ClassVar[tuple[str, ...]] = ()  # shortcuts that show only their last move
    shared_shortcuts: ClassVar[tuple[str, ...]] = ()  # those that play for a second person too
    preview_moves: ClassVar[int] = 24  # how far into a game the menu's picture is taken
    first_game: ClassVar[Mapping[str, Any]] = MappingProxyType({})  # a short game's options
    minutes: ClassVar[int | None] = None  # about how long that game takes

    def cover(self) -> Markup | None:
        """The menu's picture, as an SVG of 340 by 150. With None, a game in progress is shown."""
        return None

    def story(self, scene: Scene) -> str:
        """One sentence that tells how a finished game went, such as a comeback."""
        return ""

    def score(self, scene: Scene, seat: int) -> object:
        """Return a side's score, as a few characters or a small picture, for beside its name."""
        return None

    def draw(self, scene: Scene) -> Any:
        """The position, as SVG elements in a space of `size`. The sky is behind them already."""
        return ()

    def picture(self, scene: Scene) -> Markup:
        """The position as one SVG that needs no style sheet, for stored notebooks and paper."""
        return in_the_sky(*self.size, self.draw(scene), label="The board")

    def stage(self, scene: Scene) -> Markup:
        """The live position, from the same parts as `picture`."""
        return svg(*self.size, self.draw(scene), label="The board", role="group")

    def tray(self, scene: Scene) -> Markup:
        """The choices and their odds. Drawn at all times, so that the layout holds still."""
        verbs = Counter(action.split()[0] for action in scene.actions)
        is_crowded = len(scene.actions) > _ROOMY_TRAY
        # In a crowd, a move that is one of a kind comes first.
        order = sorted(scene.actions, key=lambda action: is_crowded and verbs[action.split()[0]])
        choices = (self._choice(scene, action, 1 if is_crowded else 3) for action in order)
        return el("div.df-moves", choices, class_=is_crowded and "df-crowded")

    def label(self, scene: Scene, action: str) -> Any:
        """What the tray shows on an action's button."""
        return card_picture(action) if action in CARDS else action[:1].upper() + action[1:]

    def _choice(self, scene: Scene, action: str, outcomes: int) -> Markup:
        stake = scene.stake(action) if len(scene.actions) <= _MOST_WITH_ODDS else None
        return el(
            "div.df-move",
            button(self.label(scene, action), look="primary", data_action=action),
            stake and _odds_links(scene, stake, outcomes),
            data_key=action,
        )

    def prompt(self, scene: Scene) -> str:
        """What `scene.me` should do now, such as "choose a card."."""
        few = len(scene.actions) <= 3 and scene.actions[0] not in CARDS
        return f"your move: {listed(scene.actions)}." if few else "choose a move."

    def is_private(self, view: View) -> bool:
        """From a spectator's view: whether two people at one screen must now take turns to look."""
        return True

    def stand_in(self, options: Mapping[str, Any], seat: int) -> str:
        """What to call a seat that the rules play by themselves, whoever sits in it."""
        return ""

    def save_label(self, view: View) -> tuple[str, str] | None:
        """A title and a detail for the shelf, where "Move 12" would say too little."""
        return None

    def command_for_file(self, content: bytes) -> Command | None:
        """The one of `commands` that takes a file, such as a roster, opened on the menu."""
        return None

    def prepare_hint(self, action: str, draft: dict[str, Any]) -> None:
        """Set the board's dials so that a hinted action is one click away."""

    def forced_action(self, me: Seat) -> str | None:
        """An action to take for a person without asking, where there is no real choice."""
        return None

    def shortcut(self, name: str, me: Seat, luck: Chance, steps: int) -> str | None:
        """For `data-action="@auto:name"`: the next action after `steps` of them, or None."""
        return None

    def action_from(self, action: str, fields: Mapping[str, str], context: BoardContext) -> str:
        """The action that a `data-action` control means, given the form that it is in."""
        return action

    def command(self, name: str, click: Click, context: BoardContext) -> None:
        """Run the one of `commands` that a control named."""
        for each in self.commands:
            if each.name == f"board:{name}":
                return each(click, context)
        raise MalformedMove(f"This board has no command {quoted(name)}. Use its buttons.")

    def snapshot(self, game: Game, viewer: int | None = None) -> Markup:
        scene = Scene(game.view(viewer), game.log(viewer))
        return image(self.picture(scene), repr(game).strip("<>"), self.snapshot_width)
