"""Controls of a board's own that play no move, such as a tab or a form."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.engine.game import Game

from .scene import Notes


class Click(Protocol):
    """One use of a control."""

    @property
    def value(self) -> str:
        """What was passed to the command's `given`, as text."""

    @property
    def fields(self) -> Mapping[str, str]:
        """The values in the form round the control, by name."""

    @property
    def content(self) -> bytes:
        """The file that was chosen, if the control is an upload."""


class BoardContext(Protocol):
    """What a board's own commands may use."""

    @property
    def notes(self) -> Notes:
        """The scene's `notes`, to change."""

    @property
    def draft(self) -> Notes:
        """The scene's `draft`, to change."""

    @property
    def game(self) -> Game:
        """The game on the board. In a room it takes moves from this screen's seat only."""

    @property
    def actor(self) -> int | None:
        """The seat of the person whose controls are live, if there is one."""

    @property
    def shared(self) -> bool:
        """Whether the other player is a person at another screen."""

    def start(self, game: Game, players: Sequence[str] | None = None) -> None:
        """Put another game on the board.

        Args:
            game: A game of the same name.
            players: "human" or a bot's level for each seat. By default they stay as they are.
        """

    def confirm(
        self, question: str, then: Callable[[], None], *, yes: str, detail: str = ""
    ) -> None:
        """Ask before throwing work away.

        Args:
            question: A short question, such as "Discard this result?".
            then: What to do if the person agrees.
            yes: The words on the button that agrees.
            detail: A sentence that says what would be lost.
        """

    def download(self, name: str, content: bytes) -> None:
        """Have the browser save a file.

        Args:
            name: The file's name.
            content: What it holds.
        """

    def print_page(self, page: Markup) -> None:
        """Open the browser's print dialog.

        Args:
            page: A whole HTML document.
        """


def board_command(handler: Callable[[Click, BoardContext], None]) -> Command:
    """Turn a function into a command that a board's controls can call.

    List the result in the board's `commands`, and give it to a control as `data_ui`.

    Args:
        handler: A function of the click and the board's context.

    Returns:
        The command.

    Examples:
        >>> @kit.board_command
        ... def open_tab(click, context):
        ...     context.notes["tab"] = click.value
        >>> open_tab.given("roster")
        'board:open_tab:roster'
    """
    return Command(f"board:{handler.__name__}", handler)
