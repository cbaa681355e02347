"""The rulebook, on a sheet over the game."""

from functools import partial

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import tool
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.engine.rules import Paragraph
from dogfight_nb.framework.registry import spec_of
from dogfight_nb.framework.scene import Scene

from ...screen import Click
from ..part import Part, Sheet

_KEYS = (
    "Keys: arrows move between choices, and Enter takes one. H gives a hint, U undoes, "
    "O switches the odds, M the sound and L the log. R opens these rules."
)


def paragraph(rule: Paragraph, is_current: bool = False) -> Markup:
    """Draw one numbered rule."""
    return el(
        "div.df-rule",
        el("h3", el("b", rule.number), rule.title),
        el("p", rule.text),
        rule.ruling and el("p.df-ruling", el("b", "Ruling"), rule.ruling),
        class_=is_current and "df-current",
        data_reveal=is_current,
    )


class RuleSheet(Part):
    """The Rules button, and the sheet that it opens."""

    def more_tools(self, scene: Scene) -> object:
        return tool("book", "Rules", self.on_rule, data_hotkey="r")

    @command
    def on_rule(self, click: Click) -> None:
        """Open the rules, at the one whose number the click gives."""
        title = f"The rules of {self.game.rules.title}"
        self.screen.dialog = Sheet(title, partial(self._draw, click.value))

    def _draw(self, number: str, scene: Scene) -> Markup:
        book = spec_of(self.game.rules).rulebook
        return join(
            el("p", book.tagline, " A ruling marks a gap in the original that we have settled."),
            (paragraph(rule, rule.number == number) for rule in book.paragraphs),
            el("p.df-muted", book.credit),
            el("p.df-muted", _KEYS),
        )
