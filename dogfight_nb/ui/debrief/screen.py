"""Luck or skill? The screen that looks back on a finished game."""

from pathlib import Path
from time import monotonic

from dogfight_nb.classroom.debrief import Choice, Debrief
from dogfight_nb.classroom.debrief_sums import for_seat, moments, rows_of, totals
from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el

from ..game.layout import emblem
from ..game.match import HUMAN
from ..game.screen import GameScreen
from ..screen import Click, Screen
from . import sums
from .chart import Chart
from .moments import moment_card, position_before
from .retry import RetryScreen
from .wording import Wording

_SLICE_SECONDS = 0.08  # of work between two frames, so that Back is still answered quickly


class DebriefScreen(Screen):
    """Shows the verdict, the chart and the moments that mattered, with the sums behind a button."""

    styles = (Path(__file__).with_name("debrief.css"),)

    def __init__(self, played: GameScreen) -> None:
        super().__init__()
        self.debrief = Debrief(played.game)
        self._played = played
        self._match = played.match
        self.seat = next(iter(self._match.humans), 0)
        self.selected: int | None = None  # the chapter whose sums are open

    # Commands

    def wants_tick(self) -> bool:
        return not self.debrief.done and not self.notice

    @command
    def on_tick(self, click: Click) -> None:
        stop = monotonic() + _SLICE_SECONDS
        for _ in self.debrief.replay:
            if monotonic() > stop:
                return

    @command
    def on_side(self, click: Click) -> None:
        self.seat = int(click.value == "1")

    @command
    def on_sums(self, click: Click) -> None:
        """Open the sums at the first of the moments, or close them."""
        if self.selected is not None or not self.debrief.done:
            self.selected = None
            return
        first = moments(self.debrief, self.seat)[:1]
        self.selected = self.debrief.chapters.index(first[0].chapter) if first else 0

    @command
    def on_chapter(self, click: Click) -> None:
        if click.value.isdecimal() and int(click.value[:9]) < len(self.debrief.chapters):
            self.selected = int(click.value[:9])

    @command
    def on_retry(self, click: Click) -> None:
        """Open a copy of the game at one of the seat's mistakes, given the number of its move."""
        for row in rows_of(self.debrief.chapters if self.debrief.done else (), self.seat):
            choice = row.source
            if (
                row.cause == "own"
                and isinstance(choice, Choice)
                and click.value == str(choice.move)
            ):
                players = list(self._match.players)
                players[self.seat] = HUMAN
                retry = RetryScreen(self.debrief, choice, row.before, players)
                retry.settings.overrides |= self._played.settings.overrides
                self.session.open(retry)
                return
        raise IllegalMove("That choice cost nothing. Use a Retry button.")

    # Drawing

    @property
    def _words(self) -> Wording:
        return Wording(self.debrief, self.seat, self._match.humans)

    def _headline(self) -> str:
        if not self.debrief.done:
            return "Replaying the game, and weighing every choice…"
        return self._words.verdict(totals(rows_of(self.debrief.chapters, self.seat)))

    def snapshot(self) -> Markup:
        return self._played.snapshot()

    def announcement(self) -> str:
        if self.selected is None:
            return self._headline()
        chapter = self.debrief.chapters[self.selected]
        before = for_seat(self.seat, chapter.before)
        return f"{chapter.title}: from {before}% to {for_seat(self.seat, chapter.after)}%."

    def page(self) -> Markup:
        if not self.debrief.done:
            body = self._progress()
        elif self.selected is None:
            body = self._summary()
        else:
            body = self._sums(self.selected)
        liveries = self._match.board.liveries
        colours = f"--df-own:{liveries[self.seat].wing};--df-other:{liveries[1 - self.seat].wing}"
        return self.frame(self._header(), body, label="Luck or skill?", style=colours)

    def _header(self) -> Markup:
        sides = (
            button(
                emblem(self._match.board, seat),
                el("span", name),
                data_ui=self.on_side.given(seat),
                aria_pressed=str(seat == self.seat).lower(),
                aria_label=name,
            )
            for seat, name in enumerate(self.debrief.game.sides)
        )
        is_open = str(self.selected is not None).lower()
        return el(
            "div.df-header.df-debrief-header",
            self.back_button(),
            el("h2", "Luck or skill?"),
            el("div.df-sides", sides, role="group", aria_label="Whose game to show"),
            tool(
                "odds", "Sums", self.on_sums, aria_pressed=is_open, disabled=not self.debrief.done
            ),
        )

    def _progress(self) -> Markup:
        done = round(100 * self.debrief.progress)
        return el(
            "div.df-replaying",
            emblem(self._match.board, self.seat),
            el("p", self._headline()),
            el("progress", value=done, max=100, aria_label="Replayed"),
            data_key="replaying",
        )

    def _chart_title(self) -> Markup:
        whose = self._words.whose(self.seat)
        return el("p.df-muted", f"{whose} chance of winning, estimated for equal players")

    def _summary(self) -> Markup:
        picked = moments(self.debrief, self.seat)
        cards = (
            moment_card(self._words, self._match.board, number, row, self.on_retry)
            for number, row in enumerate(picked, 1)
        )
        return el(
            "div.df-review.df-summary",
            el("div.df-one-line", el("h3", self._headline()), self._chart_title()),
            Chart(self.debrief.chapters, self.seat).with_moments(picked),
            el("div.df-moments", cards),
            data_key="summary",
        )

    def _sums(self, selected: int) -> Markup:
        debrief, words = self.debrief, self._words
        chapter = debrief.chapters[selected]
        whole_game = el(
            "div.df-overview",
            self._chart_title(),
            Chart(debrief.chapters, self.seat).with_picker(selected, self.on_chapter),
            sums.ledger(words),
            el("p.df-assumption.df-muted", words.key()),
        )
        position = position_before(words, self._match.board, chapter.move)
        told = el(
            "div.df-words",
            el("p", " ".join(debrief.story(chapter, most=3))),
            sums.running_total(words, chapter, self.on_retry),
            tabindex=0,
            role="group",
            aria_label="What happened",
        )
        one_step = el(
            "div.df-chapter", self._pager(selected), el("div.df-position", position), told
        )
        return el("div.df-review.df-sums", whole_game, one_step, data_key="sums")

    def _pager(self, selected: int) -> Markup:
        def arrow(picture: str, label: str, to: int) -> Markup:
            return button(
                icon(picture),
                look="quiet",
                data_ui=self.on_chapter.given(to),
                data_repeat=True,
                aria_label=label,
                disabled=not 0 <= to < len(self.debrief.chapters),
            )

        return el(
            "div.df-pager",
            arrow("back", "Earlier", selected - 1),
            el("h3", self.debrief.chapters[selected].title),
            arrow("forward", "Later", selected + 1),
        )
