"""Luck or skill? Replays a finished game, and splits each swing in the chance of winning.

A choice costs the gap between it and the best move, both judged from the chooser's seat at the
time. Luck is the estimate after each roll or draw, less its mean over all that could have come up.
What neither explains is kept apart: how secret choices met, and the estimate's own error.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import fsum
from typing import NamedTuple

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.timeline import Timeline
from dogfight_nb.kit.coach import Judge, Step, result_of
from dogfight_nb.kit.registry import spec_of

NOTICEABLE = 0.005  # a smaller cost is not called a mistake


@dataclass
class Choice:
    """One seat's turn, which may take several actions."""

    seat: int
    move: int  # how many moves came before it
    actions: list[str] = field(default_factory=list)
    cost: float = 0.0  # the chance of winning given away
    better: str = ""  # the hint that it passed up


class Split(NamedTuple):
    """A change in one seat's chance of winning, by cause."""

    luck: float
    own: float  # never above 0
    other: float  # never below 0
    rest: float


@dataclass
class Chapter:
    """One step of the chart: a turn, a round or an attack. Chances are seat 0's."""

    title: str
    move: int
    before: float
    after: float
    events: slice  # of the game's log
    luck: float = 0.0
    choices: list[Choice] = field(default_factory=list)

    def span(self, seat: int) -> tuple[float, float]:
        return (1 - self.before, 1 - self.after) if seat else (self.before, self.after)

    def split(self, seat: int) -> Split:
        own, other = (
            fsum(choice.cost for choice in self.choices if choice.seat == each)
            for each in (seat, 1 - seat)
        )
        before, after = self.span(seat)
        luck = -self.luck if seat else self.luck
        return Split(luck, -own, other, after - before - luck + own - other)


def can_review(game: Game) -> bool:
    finished = game.outcome and game.timeline.moves
    return bool(finished) and isinstance(spec_of(game.rules).coach, Judge)


def weigh(judge: Judge, game: Game, choice: Choice, action: str) -> None:
    """Add to a choice the action that is about to be played."""
    me = game.seat(choice.seat)
    choice.actions.append(action)
    if len(me.legal_actions) > 1 and (advice := judge.advise(me)).action != action:
        cost = judge.lasting * max(0.0, judge.worth(me, advice.action) - judge.worth(me, action))
        if cost > choice.cost:
            choice.better = judge.instead(me, action, advice)
        choice.cost += cost


def _play(game: Game, seat: int, action: str, results: Iterator[object]) -> Step:
    before, told = game.timeline.state.copy(), len(game.timeline.entries)
    game.play(seat, action)
    while game.pending:
        game.supply(next(results))
    return Step(seat, action, before, game.timeline.state, game.timeline.entries[told:])


class Review:
    """Iterate over `work` to fill in `chapters`, one action at a time."""

    def __init__(self, game: Game) -> None:
        judge = spec_of(game.rules).coach
        if not (can_review(game) and game.outcome and isinstance(judge, Judge)):
            raise IllegalMove(
                "There is no game to look back on. Finish one of ACES, Circuit, Squadron or WW2."
            )
        self.game, self.judge = game.copy(), judge
        self.result = result_of(game.outcome)
        self.chapters: list[Chapter] = []
        self.progress, self.done = 0.0, False
        self.work = self._replay()

    def _replay(self) -> Iterator[None]:
        record = self.game.timeline.record
        game = Game(Timeline(replace(record.cut(0, 0), at_table=True)))
        results = iter(record.results)
        counts: Counter[str] = Counter()
        turns: dict[int, Choice] = {}
        ahead = 0.0  # the luck of the roll or draw that opens a chapter
        while game.pending:
            game.supply(next(results))
        for move, (seat, text) in enumerate(record.moves):
            for action in record.rules.read(text):
                if (kind := self.judge.chapter(game.timeline.state)) or not self.chapters:
                    counts[kind := kind or "Opening"] += 1
                    self._open(game, f"{kind} {counts[kind]}", move)
                    turns = {}
                chapter = self.chapters[-1]
                if seat not in turns or not record.rules.continues_turn(action):
                    turns[seat] = Choice(seat, move)
                    chapter.choices.append(turns[seat])
                weigh(self.judge, game, turns[seat], action)
                luck = self.judge.luck(_play(game, seat, action, results))
                chapter.luck, ahead = chapter.luck + ahead + luck.now, luck.ahead
                self.progress = move / len(record.moves)
                yield
        self.chapters[-1].after = self.result
        for chapter in self.chapters:
            if counts[kind := chapter.title.rpartition(" ")[0]] == 1:
                chapter.title = kind
        self.progress, self.done = 1.0, True

    def _open(self, game: Game, title: str, move: int) -> None:
        chance, entries = self.judge.chance(game.timeline.state), game.timeline.entries
        told = len(entries) - any(line.kind == self.judge.opens for line, _ in entries[-1:])
        if self.chapters:
            last = self.chapters[-1]
            last.after, last.events = chance, slice(last.events.start, told)
        self.chapters.append(Chapter(title, move, chance, chance, slice(told, None)))

    def finish(self) -> "Review":
        for _ in self.work:
            pass
        return self

    def story(self, chapter: int, most: int) -> list[str]:
        """A chapter's chief events, in order: those that a board stops longest to show."""
        told = self.chapters[chapter].events
        lines = [line for line, _ in self.game.timeline.entries[told]]
        ranked = sorted(range(len(lines)), key=lambda n: (lines[n].kind == "ended", lines[n].pause))
        events = self.game.log(None)[told]
        return [events[n].text for n in sorted(ranked[-most:])]

    def total(self, seat: int) -> Split:
        splits = [chapter.split(seat) for chapter in self.chapters]
        return Split(*(fsum(part) for part in zip(*splits, strict=True)))

    def worst(self, seat: int) -> int | None:
        """The chapter with the seat's costliest choice, unless none cost anything."""
        costs = [
            choice.cost if (choice := self.mistake(index, seat)) else 0
            for index in range(len(self.chapters))
        ]
        return costs.index(max(costs)) if any(costs) else None

    def mistake(self, chapter: int, seat: int) -> Choice | None:
        """The seat's costliest choice in a chapter, if it cost enough to notice."""
        choices = self.chapters[chapter].choices
        costly = [each for each in choices if each.seat == seat and each.cost >= NOTICEABLE]
        return max(costly, key=lambda choice: choice.cost, default=None)
