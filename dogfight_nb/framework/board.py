"""What a game provides to be seen and clicked."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import ClassVar

from dogfight_nb.common.aliases import OptionValue
from dogfight_nb.common.errors import MalformedMove, listed, quoted
from dogfight_nb.drawing.cards import card_picture
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.markup import Markup, image, svg
from dogfight_nb.drawing.palette import BLUE, RED, Livery
from dogfight_nb.drawing.sky import in_the_sky
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.rules import View
from dogfight_nb.engine.seat import Seat
from dogfight_nb.probability.cards import CARDS
from dogfight_nb.probability.chance import Chance

from .board_commands import BoardContext, Click
from .plain_tray import plain_tray
from .scene import Notes, Scene

PLAIN_STYLE = Path(__file__).with_name("board.css")


class Board:
    """Draws one game: the position on the *stage*, and the choices in the *tray*.

    A board keeps no state, so each method is a function of its arguments. Every method has a
    default, and most games need only `draw`.

    Attributes:
        size: The width and height of the space in which `draw` draws.
        liveries: Each side's colours.
        airframe: The kind of plane that stands for a side, such as "biplane".
        layout: Where the tray goes on a wide screen: "below" or "beside" the stage.
        style: The board's style sheet.
        commands: The board's own commands, made with `board_command`.
        snapshot_width: The width in pixels of the picture in a stored notebook.
        first_game: The options of the short game that the menu starts.
        first_game_shortcut: The name of a `shortcut` that sets that game up for the player.
        minutes: About how long that game takes.
        preview_moves: How far into a game the menu's picture is taken, if there is no `cover`.
        unanimated_shortcuts: The names of the shortcuts that show only their last move.
        shared_shortcuts: The names of those that also play for a second person at the screen.

    Examples:
        >>> class RoundCounter(kit.Board):
        ...     def draw(self, scene):
        ...         return kit.drawing.text(260, 160, f"Round {scene.view['round']}", 40)
        >>> game = df.new_game("circuit", seed=7)
        >>> "Round 1" in RoundCounter().stage(kit.Scene(game.view(0), game.log(0)))
        True
    """

    size: ClassVar[tuple[int, int]] = (520, 320)
    liveries: ClassVar[tuple[Livery, Livery]] = (RED, BLUE)
    airframe: ClassVar[str] = "fighter"
    layout: ClassVar[str] = "below"
    style: ClassVar[Path] = PLAIN_STYLE
    commands: ClassVar[Sequence[Command]] = ()
    snapshot_width: ClassVar[int] = 640
    first_game: ClassVar[Mapping[str, OptionValue]] = MappingProxyType({})
    first_game_shortcut: ClassVar[str] = ""
    minutes: ClassVar[int | None] = None
    preview_moves: ClassVar[int] = 24
    unanimated_shortcuts: ClassVar[tuple[str, ...]] = ()
    shared_shortcuts: ClassVar[tuple[str, ...]] = ()

    # The position

    def draw(self, scene: Scene) -> object:
        """Draw the position. The sky is behind it already.

        Args:
            scene: What the person at the screen may know.

        Returns:
            SVG elements, in a space of `size`.
        """
        return ()

    def stage(self, scene: Scene) -> Markup:
        """Draw the live position. Override this if it needs more than `draw` can give.

        Args:
            scene: What the person at the screen may know.

        Returns:
            Markup that fills the stage. An SVG is scaled to fit.
        """
        return svg(*self.size, self.draw(scene), label="The board", role="group")

    def picture(self, scene: Scene) -> Markup:
        """Draw the position for a stored notebook or for paper.

        Args:
            scene: What the reader may know.

        Returns:
            One SVG that needs no style sheet.
        """
        return in_the_sky(*self.size, self.draw(scene), label="The board")

    def snapshot(self, game: Game, viewer: int | None = None) -> Markup:
        """Make `picture` into an image that even an untrusted notebook shows.

        Args:
            game: The game to draw.
            viewer: The seat whose secrets are shown, or None for neither.

        Returns:
            An `img` element.
        """
        scene = Scene(game.view(viewer), game.log(viewer))
        return image(self.picture(scene), repr(game).strip("<>"), self.snapshot_width)

    def score(self, scene: Scene, seat: int) -> object:
        """Say how a side stands. It is shown beside that side's name, and is always in view.

        Args:
            scene: What the person at the screen may know.
            seat: The side, 0 or 1.

        Returns:
            A few characters, markup up to 22 pixels high, or None.
        """
        return None

    # The choices

    def tray(self, scene: Scene) -> Markup:
        """Draw the choices and their odds. It is called even while there are none.

        Args:
            scene: What the person at the screen may know.

        Returns:
            Markup in which each control that plays a move has `data_action`.
        """
        return plain_tray(scene, self.label)

    def label(self, scene: Scene, action: str) -> object:
        """Say what the default tray shows on an action's button.

        Args:
            scene: What the person at the screen may know.
            action: One of `scene.actions`.

        Returns:
            Words or markup.
        """
        return card_picture(action) if action in CARDS else action[:1].upper() + action[1:]

    def prompt(self, scene: Scene) -> str:
        """Say what the player should do now.

        Args:
            scene: A scene in which `me` has a decision to make.

        Returns:
            Words to follow the side's name, such as "choose a card.".
        """
        few = len(scene.actions) <= 3 and scene.actions[0] not in CARDS
        return f"your move: {listed(scene.actions)}." if few else "choose a move."

    def action_from(self, action: str, fields: Mapping[str, str], context: BoardContext) -> str:
        """Build a move from a form, such as one in which a number is typed.

        Args:
            action: The `data_action` of the control that was used.
            fields: The values in the form round it.
            context: The game, and the board's notes.

        Returns:
            The action to play.
        """
        return action

    def prepare_hint(self, action: str, draft: Notes) -> None:
        """Set the board's own controls so that a hinted action is one click away.

        Args:
            action: The action that the coach advises.
            draft: The scene's `draft`, to change.
        """

    def command(self, name: str, click: Click, context: BoardContext) -> None:
        """Run one of `commands`.

        Args:
            name: The name of its function.
            click: The use of the control that called it.
            context: What the command may use.
        """
        for command in self.commands:
            if command.name == f"board:{name}":
                return command(click, context)
        raise MalformedMove(f"This board has no command {quoted(name)}. Use its buttons.")

    # Moves that are made for the player

    def forced_action(self, me: Seat) -> str | None:
        """Find a move that needs no decision. The screen plays it without asking.

        By default it is the only legal action. Override this for choices that cannot matter.
        Moves made from code are never followed by a forced one.

        Args:
            me: A seat that owes a decision.

        Returns:
            The action, or None if there is a real choice.
        """
        actions = me.legal_actions
        return actions[0] if len(actions) == 1 else None

    def forced_action_is_secret(self, view: View) -> bool:
        """Say whether having no choice now would tell a human opponent something hidden.

        While it would, two people make every move themselves. It is asked only in a game
        that has secrets.

        Args:
            view: A spectator's view.

        Returns:
            By default, the same as `is_private`.
        """
        return self.is_private(view)

    def shortcut(self, name: str, me: Seat, rng: Chance, steps: int) -> str | None:
        """Choose the next of several moves that one click plays, as in "Place them for me".

        Args:
            name: What follows "@auto:" in the control's `data_action`.
            me: The seat to move.
            rng: A source for random choices, apart from the game's own dice.
            steps: How many moves this click has made so far.

        Returns:
            The action, or None to stop.
        """
        return None

    # The players

    def is_private(self, view: View) -> bool:
        """Say whether two people at one screen must now take turns to look.

        Args:
            view: A spectator's view of a game that has secrets.

        Returns:
            False if the decision that is owed can be made in the open.
        """
        return True

    def automatic_player(self, options: Mapping[str, OptionValue], seat: int) -> str:
        """Name a seat that the rules play by themselves, as in a solitaire game.

        Args:
            options: The game's options.
            seat: The seat, 0 or 1.

        Returns:
            A name such as "the deck", or "" for a seat that has decisions of its own.
        """
        return ""

    # The menu, saved work and the end

    def cover(self) -> Markup | None:
        """Draw the game's picture for the menu.

        Returns:
            An SVG of 340 by 150 that needs no style sheet, or None to show a game in progress.
        """
        return None

    def suits_first_game(self, game: Game) -> bool:
        """Say whether a new game's seed gives a newcomer a real choice to start with.

        The menu tries other seeds until one does. Override this if luck can leave a player with
        nothing to decide.

        Args:
            game: A game with the options of `first_game`, and no moves. Play only on a copy.

        Returns:
            False to have another seed tried.
        """
        return True

    def story(self, scene: Scene) -> str:
        """Tell how a finished game went, such as by a comeback.

        Args:
            scene: The final position, with the whole log.

        Returns:
            One sentence, or "" to leave it to the outcome's own reason.
        """
        return ""

    def save_label(self, view: View) -> tuple[str, str] | None:
        """Describe a game in the list of saved work, where "Move 12" would say too little.

        Args:
            view: A spectator's view.

        Returns:
            A title and a detail, or None for the usual ones.
        """
        return None

    def command_for_file(self, content: bytes) -> Command | None:
        """Recognise a file of the game's own, such as a roster, that was opened on the menu.

        Args:
            content: The file.

        Returns:
            The one of `commands` that takes it, or None.
        """
        return None
