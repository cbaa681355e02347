"""The log beside the board, and stepping back through the game."""

from collections.abc import Sequence

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.engine.events import Event
from dogfight_nb.framework.scene import Scene

from ...screen import Click
from ..layout import panel
from ..match import Phase
from ..part import Part, Sheet
from .rules import RuleSheet

_LINES_BESIDE_THE_BOARD = 12
_LINES_ON_A_SHEET = 1000


class Logbook(Part):
    """The Log button, and the column that it unfolds."""

    is_open = False

    def tools(self, scene: Scene) -> object:
        is_open = str(self.is_open).lower()
        return tool("list", "Log", self.on_log, aria_pressed=is_open, data_hotkey="l")

    def sidebar(self, scene: Scene) -> object:
        if not self.is_open:
            return None
        lines = el("p.df-log.df-empty", "Each move will be told here. Click a line for its rule.")
        if scene.events:
            lines = _lines(scene.events, _LINES_BESIDE_THE_BOARD)
        taken_back = self.game.takebacks > 0 and el("p.df-marks", "Moves taken back")
        return el("div.df-logbook", taken_back, lines, self._steps())

    def _steps(self) -> Markup:
        review = self.screen.review
        is_at_start = not (review or self.game).moves

        def step(name: str, words: str, is_off: bool) -> Markup:
            return button(
                icon(name),
                look="quiet",
                data_ui=self.on_review.given(name),
                data_repeat=True,
                aria_label=words,
                disabled=is_off,
            )

        return el(
            "div.df-steps",
            step("first", "Go to the start", is_at_start),
            step("back", "Step back", is_at_start),
            step("forward", "Step forward", not review),
            step("last", "Go to the latest move", not review),
            button("All", look="quiet", data_ui=self.on_whole_log, aria_label="All of the log"),
        )

    def panel(self, scene: Scene) -> object:
        if self.screen.phase is not Phase.REVIEWING:
            return None
        back = button("Back to the game", look="primary", data_ui=self.on_review.given("last"))
        return panel("Looking back", "Nothing here changes the game.", back)

    @command
    def on_log(self, click: Click) -> None:
        self.is_open = not self.is_open

    @command
    def on_whole_log(self, click: Click) -> None:
        self.screen.dialog = Sheet("The game so far", _whole_log)

    @command
    def on_review(self, click: Click) -> None:
        """Show the start, the turn before, the turn after, or the latest position."""
        game, review = self.game, self.screen.review
        latest = len(game.moves)
        now = len(review.moves) if review else latest
        turns = [
            number
            for number, (_, action) in enumerate(game.moves)
            if not game.rules.continues_turn(action)
        ]
        target = {
            "first": 0,
            "back": max((turn for turn in turns if turn < now), default=0),
            "forward": min((turn for turn in turns if turn > now), default=latest),
        }.get(click.value, latest)
        self.screen.review = game.after(target) if target < latest else None


def _lines(events: Sequence[Event], most: int) -> Markup:
    """Draw the latest events, newest on top. Each opens its rule."""
    lines = (
        el(
            "button.df-line",
            el("b", events[place].rule),
            el("span", events[place].text),
            type="button",
            data_ui=RuleSheet.on_rule.given(events[place].rule),
            data_key=place,
        )
        for place in reversed(range(max(0, len(events) - most), len(events)))
    )
    return el("div.df-log", lines, role="group", aria_label="Log, newest first")


def _whole_log(scene: Scene) -> Markup:
    left_out = len(scene.events) - _LINES_ON_A_SHEET
    return join(
        _lines(scene.events, _LINES_ON_A_SHEET),
        left_out > 0 and el("p.df-muted", f"{left_out} earlier lines are in game.log()."),
    )
