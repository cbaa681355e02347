"""Luck or skill? The screen that looks back on a finished game."""

from pathlib import Path
from time import monotonic

from dogfight_nb.classroom.debrief import Debrief
from dogfight_nb.classroom.debrief_sums import for_seat, signed, totals
from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el

from ..game.layout import emblem
from ..game.match import HUMAN
from ..game.screen import GameScreen
from ..screen import Click, Screen
from .chart import chart
from .retry import RetryScreen
from .wording import Wording

_SLICE_SECONDS = 0.08


class DebriefScreen(Screen):
    styles = (Path(__file__).with_name("debrief.css"),)

    def __init__(self, played: GameScreen) -> None:
        super().__init__()
        self.debrief, self._played = Debrief(played.game), played
        self._match = played.match
        self.seat = next(iter(self._match.humans), 0)
        self.selected = 0

    # Commands

    def wants_tick(self) -> bool:
        return not self.debrief.done and not self.notice

    @command
    def on_tick(self, click: Click) -> None:
        if self.debrief.done:
            return
        stop = monotonic() + _SLICE_SECONDS
        for _ in self.debrief.replay:
            if monotonic() > stop:
                return
        self.on_worst(click)

    @command
    def on_worst(self, click: Click) -> None:
        if self.debrief.done:
            worst = self.debrief.worst(self.seat)
            swings = [abs(each.after - each.before) for each in self.debrief.chapters]
            self.selected = swings.index(max(swings)) if worst is None else worst

    @command
    def on_side(self, click: Click) -> None:
        self.seat = int(click.value == "1")
        self.on_worst(click)

    @command
    def on_chapter(self, click: Click) -> None:
        if click.value.isdecimal() and int(click.value[:9]) < len(self.debrief.chapters):
            self.selected = int(click.value[:9])

    @command
    def on_retry(self, click: Click) -> None:
        choice = self.debrief.done and self.debrief.chapters[self.selected].mistake(self.seat)
        if not choice:
            raise IllegalMove("No choice here cost anything. Pick another step of the chart.")
        players = list(self._match.players)
        players[self.seat] = HUMAN
        retry = RetryScreen(self.debrief, choice, players)
        retry.settings.overrides |= self._played.settings.overrides
        self.session.open(retry)

    # Drawing

    @property
    def _words(self) -> Wording:
        return Wording(self.debrief, self.seat, self._match.humans)

    def _headline(self) -> str:
        if not self.debrief.done:
            return "Replaying the game, and weighing every choice…"
        return self._words.verdict(totals(self.debrief.chapters, self.seat))

    def snapshot(self) -> Markup:
        return self._played.snapshot()

    def announcement(self) -> str:
        if not self.debrief.done:
            return self._headline()
        chapter = self.debrief.chapters[self.selected]
        before, after = (for_seat(self.seat, each) for each in (chapter.before, chapter.after))
        return f"{self._headline()} {chapter.title}: from {before}% to {after}%."

    def page(self) -> Markup:
        debrief, board = self.debrief, self._match.board
        sides = (
            button(
                emblem(board, seat),
                name,
                data_ui=self.on_side.given(seat),
                aria_pressed=str(seat == self.seat).lower(),
            )
            for seat, name in enumerate(debrief.game.sides)
        )
        status = el("div", el("small", "Luck or skill?"), el("p", self._headline()))
        header = el(
            "div.df-header",
            self.back_button(),
            el("div.df-status", status),
            el("div.df-row.df-sides", sides, role="group", aria_label="Whose game to show"),
        )
        if debrief.done:
            body = el("div.df-review", self._overview(), self._chapter(), data_key="review")
        else:
            done = round(100 * debrief.progress)
            bar = el("progress", value=done, max=100, aria_label="Replayed")
            body = el("div.df-replaying", emblem(board, self.seat), bar, data_key="replaying")
        own, other = (board.liveries[seat].wing for seat in (self.seat, 1 - self.seat))
        return self.frame(
            header, body, label="Luck or skill?", style=f"--df-own:{own};--df-other:{other}"
        )

    def _overview(self) -> Markup:
        debrief, seat, words = self.debrief, self.seat, self._words
        start, end = for_seat(seat, debrief.chapters[0].before), for_seat(seat, debrief.result)
        causes = (
            el("div", el("b", signed(points)), el("span", el(f"i.df-{cause}"), words.cause(cause)))
            for cause, points in totals(debrief.chapters, seat).items()
        )
        caution = el("small", "estimated for equal players")
        return el(
            "div.df-overview",
            el("h3", f"{words.whose(seat)} chance of winning ", caution),
            chart(debrief, seat, self.selected, self.on_chapter),
            el(
                "div.df-ledger",
                el("div.df-ends", el("b", f"{start}%"), el("span", "Start")),
                causes,
                el("div.df-ends", el("b", f"= {end}%"), el("span", "Result")),
            ),
            el("p.df-assumption.df-muted", words.key()),
        )

    def _pager(self) -> Markup:
        def turn(picture: str, label: str, to: int) -> Markup:
            return button(
                icon(picture),
                look="quiet",
                data_ui=self.on_chapter.given(to),
                data_repeat=True,
                aria_label=label,
                disabled=not 0 <= to < len(self.debrief.chapters),
            )

        index = self.selected
        worst = index == self.debrief.worst(self.seat) and el("small.df-risk", " worst choice")
        title = el("h3", self.debrief.chapters[index].title, worst)
        earlier, later = turn("back", "Earlier", index - 1), turn("forward", "Later", index + 1)
        return el("div.df-pager", earlier, title, later)

    def _chapter(self) -> Markup:
        debrief, chapter = self.debrief, self.debrief.chapters[self.selected]
        if mistake := chapter.mistake(self.seat):
            onward = button(
                icon("again"), "Retry this choice", look="primary", data_ui=self.on_retry
            )
        elif debrief.worst(self.seat) is not None:
            onward = button("Show the worst choice", data_ui=self.on_worst)
        else:
            onward = el(
                "p.df-gain", icon("tick"), f"{self._words.name(self.seat)} made no mistakes."
            )
        position = debrief.game.after(mistake.move if mistake else chapter.move)
        return el(
            "div.df-chapter",
            self._pager(),
            el("div.df-position", self._match.board.snapshot(position, self.seat)),
            el(
                "div.df-words",
                el("p", " ".join(debrief.story(self.selected, most=2 if mistake else 4))),
                self._words.column_sum(chapter),
                tabindex=0,
                role="group",
                aria_label="What happened",
            ),
            onward,
        )
