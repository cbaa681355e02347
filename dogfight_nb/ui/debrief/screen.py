"""Luck or skill? The screen that looks back on a finished game."""

from collections.abc import Iterator
from time import monotonic

from dogfight_nb.classroom.debrief import Review, Split
from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.odds import percent
from dogfight_nb.engine.game import Game

from ..game import hints as coach_hint
from ..game.match import HUMAN
from ..game.page import emblem
from ..game.screen import GameScreen
from ..screen import Click, Screen
from .chart import chart, points
from .retry import RetryScreen

_SLICE_SECONDS = 0.08
_STORY_LINES = 4
_BIG_SWING = 0.05
_ESTIMATE = "estimated for equal players"


def verdict(review: Review, seat: int, name: str) -> str:
    """What mattered most to the result. `name` is "You" or a side."""
    result, total = review.chapters[-1].span(seat)[1], review.total(seat)
    if result == 0.5:
        return "The game was a draw."
    parts = {("good luck", "bad luck"): total.luck}
    parts["better play", "weaker play"] = total.own + total.other
    if review.judge.guesses:
        parts["lucky guesses", "unlucky guesses"] = total.rest
    towards = 1 if result else -1
    causes = [(towards * part, words[part < 0]) for words, part in parts.items()]
    (most, cause), (next_most, other), *_ = causes = sorted(causes, reverse=True)
    did = f"{name} {'won' if result else 'lost'}"
    if most <= 0:
        return f"{did}, with no clear turning point."
    if 2 * next_most > most:
        return f"{did} by a mix of {cause} and {other}."
    least, against = causes[-1]
    return f"{did} mostly by {cause}{f', despite {against}' if least < -_BIG_SWING else ''}."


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

    @command
    def on_tick(self, click: Click) -> None:
        if self.review.done:
            return
        stop = monotonic() + _SLICE_SECONDS
        for _ in self.review.work:
            if monotonic() > stop:
                return
        self.on_worst(click)

    @command
    def on_worst(self, click: Click) -> None:
        if self.review.done:
            worst = self.review.worst(self.seat)
            swings = [abs(each.after - each.before) for each in self.review.chapters]
            self.selected = swings.index(max(swings)) if worst is None else worst

    @command
    def on_side(self, click: Click) -> None:
        self.seat = int(click.value == "1")
        self.on_worst(click)

    @command
    def on_chapter(self, click: Click) -> None:
        if click.value.isdecimal() and int(click.value) < len(self.review.chapters):
            self.selected = int(click.value)

    @command
    def on_retry(self, click: Click) -> None:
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
        """The larger of luck and the rest takes up the rounding, so that the figures add up."""
        luck, own, other, rest = (round(part, 2) for part in split)
        if abs(split.luck) > abs(split.rest):
            luck = change - own - other - rest
        yield "luck", "Luck", points(luck)
        yield "own", f"{self._whose(self.seat)} mistakes", points(own)
        yield "other", f"{self._whose(1 - self.seat)} mistakes", points(other)
        name = "Guesses" if self.review.judge.guesses else "Unexplained"
        yield "rest", name, points(change - luck - own - other)

    def _overview(self) -> Markup:
        review, seat, judge = self.review, self.seat, self.review.judge
        start, end = review.chapters[0].span(seat)[0], review.chapters[-1].span(seat)[1]
        causes = (
            el("div", el("b", amount), el("span", el(f"i.df-{look}"), name))
            for look, name, amount in self._causes(review.total(seat), _shown(end) - _shown(start))
        )
        return el(
            "div.df-overview",
            el("h3", f"{self._whose(seat)} chance of winning ", el("small", _ESTIMATE)),
            chart(review, seat, self.selected),
            el(
                "div.df-ledger",
                el("div.df-ends", el("b", percent(start)), el("span", "Start")),
                causes,
                el("div.df-ends", el("b", f"= {percent(end)}"), el("span", "Result")),
            ),
            el(
                "p.df-assumption.df-muted",
                f"In percentage points. Luck is {judge.chance_is}. "
                "A mistake is a choice worse than the hint, on what could be known then. ",
                f"Guesses are how the secret {judge.guesses} met, and any error in the estimate."
                if judge.guesses
                else "Unexplained is the estimate correcting itself.",
            ),
        )

    def _picture(self, move: int) -> Markup:
        if not self._position or self._position[0] != move:
            self._position = move, self.review.game.after(move)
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
            eventful = abs(after - before) > mistake.cost + _BIG_SWING
            words = join(
                el("p", f"{self._name(self.seat)} played ", el("b", played), f" ({cost})."),
                eventful and el("p", review.story(index, 1)),
                el("p", el("b", "Better: "), mistake.better),
            )
            onward = button(icon("again"), "Retry this choice", look="primary", data_ui="retry")
        else:
            words = join(el("p", line) for line in review.story(index, _STORY_LINES))
            onward = button("Show the worst choice", data_ui="worst")
            if review.worst(self.seat) is None:
                onward = el("p.df-gain", icon("tick"), f"{self._name(self.seat)} made no mistakes.")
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


def _step(picture: str, label: str, chapter: int, possible: bool) -> Markup:
    return button(
        icon(picture),
        look="quiet",
        data_ui=f"chapter:{chapter}",
        data_repeat=True,
        aria_label=label,
        disabled=not possible,
    )
