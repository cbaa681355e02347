"""Luck or skill? The screen that looks back on a finished game."""

from collections.abc import Iterator, Sequence
from time import monotonic

from ..drawing.controls import button
from ..drawing.icons import icon
from ..drawing.markup import Markup, el, join
from ..drawing.odds import percent
from ..engine.errors import IllegalMove
from ..engine.game import Game
from ..lab.coach import Review, Split
from . import coach_hint
from .coach_chart import chart, points
from .coach_retry import RetryScreen
from .game_page import emblem
from .game_screen import GameScreen
from .match import HUMAN
from .screen import Click, Screen

_SLICE_SECONDS = 0.08
_STORY_LINES = 4


def verdict(review: Review, seat: int, name: str) -> str:
    """What mattered more to the result. `name` is "You" or a side."""
    result = review.chapters[-1].span(seat)[1]
    total = review.total(seat)
    skill, start = total.own + total.other, review.chapters[0].span(seat)[0]
    if result == 0.5:
        return f"A draw, with luck worth {points(total.luck)} and choices {points(skill)}."
    towards = 1 if result > start else -1
    luck, skill = towards * total.luck, towards * skill
    did = f"{name} {'won' if result else 'lost'}"
    if luck > 2 * skill:
        despite = f", despite the {'weaker' if result else 'better'} play" if skill < -0.05 else ""
        return f"{did} mostly by {'luck' if result else 'bad luck'}{despite}."
    if skill > 2 * luck:
        despite = f", despite {'bad' if result else 'good'} luck" if luck < -0.05 else ""
        return f"{did} mostly on skill{despite}."
    return f"{did} by a mix of luck and skill."


class CoachScreen(Screen):
    styles = (coach_hint.STYLE,)

    def __init__(self, played: GameScreen) -> None:
        super().__init__()
        self.review, self._played = Review(played.game), played
        self._match = played.match
        self.seat = next(iter(self._match.humans), 0)
        self.selected = 0
        self._position: tuple[int, Game] | None = None

    # Commands

    def wants_tick(self) -> bool:
        return not self.review.done and not self.notice

    def ui_tick(self, click: Click) -> None:
        if self.review.done:
            return
        stop = monotonic() + _SLICE_SECONDS
        for _ in self.review.work:
            if monotonic() > stop:
                return
        self.ui_worst(click)

    def ui_worst(self, click: Click) -> None:
        if self.review.done:
            worst = self.review.worst(self.seat)
            self.selected = len(self.review.chapters) - 1 if worst is None else worst

    def ui_side(self, click: Click) -> None:
        self.seat = int(click.value == "1")
        self.ui_worst(click)

    def ui_chapter(self, click: Click) -> None:
        if click.value.isdecimal() and int(click.value) < len(self.review.chapters):
            self.selected = int(click.value)

    def ui_retry(self, click: Click) -> None:
        choice = self.review.mistake(self.selected, self.seat) if self.review.done else None
        if not choice:
            raise IllegalMove("No choice here cost anything. Pick another step of the chart.")
        players = list(self._match.players)
        players[self.seat] = HUMAN
        retry = RetryScreen(self.review, choice, players)
        retry.pace, retry.show_odds = self._played.pace, self._played.show_odds
        self.host.open(retry)

    # Drawing

    def _name(self, seat: int) -> str:
        return "You" if self._match.humans == (seat,) else self.review.game.sides[seat]

    def _whose(self, seat: int) -> str:
        return "Your" if self._match.humans == (seat,) else f"{self._name(seat)}'s"

    def snapshot(self) -> Markup:
        return self._played.snapshot()

    def announcement(self) -> str:
        if not self.review.done:
            return "Replaying the game."
        chapter = self.review.chapters[self.selected]
        before, after = map(percent, chapter.span(self.seat))
        summary = verdict(self.review, self.seat, self._name(self.seat))
        return f"{summary} {chapter.title}: from {before} to {after}."

    def page(self) -> Markup:
        review, board = self.review, self._match.board
        sides = (
            button(
                emblem(board, seat),
                name,
                data_ui=f"side:{seat}",
                aria_pressed=str(seat == self.seat).lower(),
            )
            for seat, name in enumerate(review.game.sides)
        )
        headline = (
            verdict(review, self.seat, self._name(self.seat))
            if review.done
            else "Replaying the game, and weighing every choice…"
        )
        header = el(
            "div.df-header",
            self.back_button(),
            el("div.df-status", el("div", el("small", "Luck or skill?"), el("p", headline))),
            el("div.df-row.df-sides", sides, role="group", aria_label="Whose game to show"),
        )
        if review.done:
            body = el("div.df-review", self._overview(), self._chapter(), data_key="review")
        else:
            bar = el("progress", value=round(100 * review.progress), max=100, aria_label="Replayed")
            body = el("div.df-replaying", emblem(board, self.seat), bar, data_key="replaying")
        own, other = (board.liveries[seat].wing for seat in (self.seat, 1 - self.seat))
        return self.frame(
            header, body, label="Luck or skill?", style=f"--df-own:{own};--df-other:{other}"
        )

    def _causes(self, split: Split, change: float) -> Iterator[tuple[str, str, str]]:
        """Luck takes up the rounding, so that the figures on show add up."""
        own, other = round(split.own, 2), round(split.other, 2)
        yield "luck", "Luck", points(change - own - other)
        yield "own", f"{self._whose(self.seat)} choices", points(own)
        yield "other", f"{self._whose(1 - self.seat)} choices", points(other)

    def _overview(self) -> Markup:
        review, seat = self.review, self.seat
        start, end = review.chapters[0].span(seat)[0], review.chapters[-1].span(seat)[1]
        causes = (
            el("div", el("b", amount), el("span", el(f"i.df-{look}"), name))
            for look, name, amount in self._causes(review.total(seat), _shown(end) - _shown(start))
        )
        return el(
            "div.df-overview",
            el("h3", f"{self._whose(seat)} chance of winning ", el("small", "estimate")),
            chart(review, seat, self.selected),
            el(
                "div.df-ledger",
                el("div.df-ends", el("b", percent(start)), el("span", "Start")),
                causes,
                el("div.df-ends", el("b", f"= {percent(end)}"), el("span", "Result")),
            ),
            el(
                "p.df-assumption.df-muted",
                "Estimates, in percentage points, for evenly matched players; a draw counts half. "
                "A choice is judged only by what could be known then. "
                f"Luck is the rest: {review.judge.luck}.",
            ),
        )

    def _picture(self, move: int) -> Markup:
        if not self._position or self._position[0] != move:
            self._position = move, self.review.game._after(move)
        return self._match.board.snapshot(self._position[1], self.seat)

    def _chapter(self) -> Markup:
        review, index = self.review, self.selected
        chapter, mistake = review.chapters[index], review.mistake(index, self.seat)
        before, after = chapter.span(self.seat)
        is_worst = index == review.worst(self.seat)
        causes = self._causes(chapter.split(self.seat), _shown(after) - _shown(before))
        if mistake:
            played = review.judge.describe(mistake.actions)
            cost = points(-max(mistake.cost, 0.01))
            words = join(
                el("p", f"{self._name(self.seat)} played ", el("b", played), f" ({cost})."),
                el("p", el("b", "Better: "), mistake.better),
            )
            onward = button(icon("again"), "Retry this choice", look="primary", data_ui="retry")
        else:
            words = _story([event.text for event in review.game.log(None)[chapter.events]])
            onward = button("Show the worst choice", data_ui="worst")
            if review.worst(self.seat) is None:
                onward = el("p.df-gain", icon("tick"), "No choice cost anything to speak of.")
        return el(
            "div.df-chapter",
            el(
                "div.df-pager",
                _step("back", "Earlier", index - 1, index > 0),
                el(
                    "div",
                    el("h3", chapter.title, is_worst and el("small.df-risk", " worst choice")),
                    el("span", f"{percent(before)} → {percent(after)}"),
                ),
                _step("forward", "Later", index + 1, index + 1 < len(review.chapters)),
            ),
            el(
                "div.df-causes",
                (
                    el("span", el(f"i.df-{look}"), f"{name} {amount}")
                    for look, name, amount in causes
                    if amount != "0"
                ),
            ),
            el("div.df-position", self._picture(mistake.move if mistake else chapter.move)),
            el("div.df-words", words),
            onward,
        )


def _shown(chance: float) -> float:
    return int(chance * 100 + 0.5) / 100


def _story(lines: Sequence[str]) -> Markup:
    return join(el("p", line) for line in lines[-_STORY_LINES:])


def _step(picture: str, label: str, chapter: int, possible: bool) -> Markup:
    return button(
        icon(picture),
        look="quiet",
        data_ui=f"chapter:{chapter}",
        data_repeat=True,
        aria_label=label,
        disabled=not possible,
    )
