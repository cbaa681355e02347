"""Pairing the class off, and the pooled results of its games."""

from dogfight_nb.classroom.lessons import ready_lesson
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.charts import bar_chart, bars_of
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.framework.registry import game_names
from dogfight_nb.ui.lab.step import number_in, panel, scrolling
from dogfight_nb.ui.lab.title_picture import title_picture
from dogfight_nb.ui.screen import Click

from ..table import Table
from .pairs import DRAW, GameChoice
from .teacher_steps import TeacherStep, plot_panel


class GamesStep(TeacherStep):
    """Sends the class to play in pairs, and charts which side wins."""

    title = "Games"
    picture = "sight"

    @property
    def is_offered(self) -> bool:
        """A built question has no war in it. But a class that has played games keeps them."""
        return not self.analysis.model or bool(self.state.pairs.rounds.match)

    @property
    def _matches(self) -> list[GameChoice]:
        """List the games that the pairs can play, with the lesson's own game first."""
        own = self.analysis.game
        lesson = ready_lesson(own)
        first = [GameChoice(own, from_lesson=True)] if own and lesson and lesson.position else []
        return first + [
            GameChoice(name) for name in sorted(game_names(), key=lambda name: name != own)
        ]

    def draw(self) -> Markup:
        pairs = self.state.pairs
        match = pairs.rounds.match
        if not match:
            self.said = "Pair the class off for games."
            return self.title_card(
                el("h2.dfl-ask", "Which side wins more often?"),
                el("p", "Pupils are paired at random. An odd one out plays the computer."),
                self._pairing("Pair the class off", look="primary"),
            )
        wins = pairs.wins(match)
        playing = sum(not table.game.outcome for table in pairs.tables)
        self.said = f"{counted(sum(wins.values()), 'game')} finished, {playing} unfinished."
        is_on = pairs.rounds.is_on
        has_results = any(wins.values())
        chart = (
            bar_chart(bars_of(None, wins), "Who won") if has_results else title_picture(match.game)
        )
        again = f"End {counted(playing, 'game')}, and pair off" if playing else "Pair off again"
        results = plot_panel(
            f"{match.title}: who won?",
            el("p", self.said),
            scrolling("Who won", chart, class_="dfl-forest"),
            not (is_on and playing) and self._pairing(again),
        )
        call = "Call the class back" if is_on else playing and "Send them back to their games"
        tables = panel(
            scrolling("The tables", el("ul.dfl-tables", map(self._table, pairs.tables))),
            el(
                "div.df-row",
                bool(call) and button(call, data_ui=self.on_games.given(int(not is_on))),
                button(icon("download"), "Games by seat", data_ui=self.on_games_table),
            ),
        )
        return el("div.dfl-two.dfl-with-seats", results, tables)

    def _pairing(self, words: str, look: str = "") -> Markup:
        chosen = self.state.pairs.rounds.match
        options = (
            el("option", match.title, value=number, selected=match == chosen)
            for number, match in enumerate(self._matches)
        )
        return el(
            "div.df-row.dfl-middle",
            el("select", options, name="match", aria_label="The game"),
            button(icon("people"), words, look=look, data_ui=self.on_pair, data_focus=True),
            data_form=True,
        )

    def _table(self, table: Table) -> Markup:
        outcome = table.game.outcome
        winner = outcome.winner if outcome else None
        first, second = (
            el("b" if side == winner else "span", f"Seat {seat}" if seat else "Computer")
            for side, seat in enumerate(table.players)
        )
        result = DRAW if winner is None else f"{table.game.sides[winner]} won"
        state = el("small", result if outcome else "playing")
        return el("li", el("span", first, " v ", second), state, class_=outcome and "dfl-done")

    @command
    def on_pair(self, click: Click) -> None:
        matches = self._matches
        self.state.pair_off(matches[number_in(click.fields.get("match", "0"), len(matches))])

    @command
    def on_games(self, click: Click) -> None:
        self.state.send_to_games(click.value == "1")

    @command
    def on_games_table(self, click: Click) -> None:
        self.lab.session.download("games.csv", self.state.pairs.results_table())
