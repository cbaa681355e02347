"""Handing out a game's house rules or its position as a code."""

from collections.abc import Callable, Mapping

from dogfight_nb.classroom.game_codes import position_code, rules_code
from dogfight_nb.common.errors import DogfightError
from dogfight_nb.common.options import from_form, settings_of
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.engine.game import Game

from ..screen import Screen
from .step import STYLE, bench, code_display, panel, scrolling


def _offer(heading: str, words: str, kind: str, make: Callable[[], str]) -> Markup:
    try:
        code = scrolling(heading, code_display(make(), kind))
    except DogfightError as refusal:
        code = el("p.dfl-finding", str(refusal))
    return panel(el("h3", heading), el("p", words), code)


class HandoutScreen(Screen):
    """Shows the two codes for a game, each with a button that copies it."""

    styles = (STYLE,)

    def __init__(self, game: Game, form: Mapping[str, str]) -> None:
        """`form` is the set-up sheet, whose options need not have been played yet."""
        super().__init__()
        self._game = game
        chosen = from_form(settings_of(game.rules.options), form)
        self._rules_code = rules_code(game.name, game.options | chosen)

    def page(self) -> Markup:
        game = self._game
        secrets = " It holds both sides' hidden cards." if game.rules.has_secrets else ""
        offers = el(
            "div.dfl-two",
            _offer(
                "These house rules",
                "Whoever enters this code under Lessons starts a new game with the same options.",
                "rules",
                lambda: self._rules_code,
            ),
            _offer(
                "This position",
                f"Whoever enters this one plays on from here, with dice of their own.{secrets}",
                "position",
                lambda: position_code(game),
            ),
        )
        heading = f"Hand out {game.rules.title}"
        return self.frame(bench(heading, self.back_button(), offers), label="Codes to hand out")

    def snapshot(self) -> Markup:
        return el("p", self._rules_code)
