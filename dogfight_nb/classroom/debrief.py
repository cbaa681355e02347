"""Luck or skill? Replays a finished game, and splits each swing in the chance of winning.

A choice costs the gap between it and the best move, both judged from the chooser's seat at the
time. Luck is the estimate after each roll or draw, less its mean over all that could have come up.
What neither explains is kept apart: how secret choices met, and the estimate's own error.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import fsum

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.coach import Judge, Luck, PlayedMove, result_of
from dogfight_nb.framework.registry import spec_of

NOTICEABLE = 0.005  # a smaller cost is not called a mistake


@dataclass
class Choice:
    """One seat's turn, which may take several actions."""

    seat: int
    move: int  # how many moves came before it
    actions: list[str] = field(default_factory=list)
    best: float = 0.0  # the seat's chance of winning after the hint, if it did worse
    cost: float = 0.0  # how much of that it gave away
    better: str = ""  # the hint that it passed up


@dataclass
class Chapter:
    """One step of the chart: a turn, a round or an attack. Chances are seat 0's."""

    kind: str  # such as "Round"
    number: int  # among those of its kind, or 0 if it is the only one
    move: int
    before: float
    after: float
    events: slice  # of the game's log
    causes: list[Luck | Choice] = field(default_factory=list)  # in the order that they came

    @property
    def title(self) -> str:
        return f"{self.kind} {self.number}" if self.number else self.kind

    @property
    def luck(self) -> float:
        return fsum(each.got - each.mean for each in self.causes if isinstance(each, Luck))

    def choices(self, seat: int) -> list[Choice]:
        return [each for each in self.causes if isinstance(each, Choice) and each.seat == seat]

    def mistake(self, seat: int) -> Choice | None:
        """The seat's costliest choice, if it cost enough to notice."""
        costly = (each for each in self.choices(seat) if each.cost >= NOTICEABLE)
        return max(costly, key=lambda choice: choice.cost, default=None)


def has_debrief(game: Game) -> bool:
    finished = game.outcome and game.moves
    return bool(finished) and isinstance(spec_of(game.rules).coach, Judge)


def add_action(judge: Judge, game: Game, choice: Choice, action: str) -> None:
    """Add to a choice the action that is about to be played, and its cost."""
    me = game.seat(choice.seat)
    choice.actions.append(action)
    if len(me.legal_actions) > 1 and (advice := judge.advise(me)).action != action:
        best = judge.worth(me, advice.action)
        cost = judge.lasting * max(0.0, best - judge.worth(me, action))
        if cost and not choice.better:  # Only the first step that strays has the whole best turn.
            choice.better = judge.instead(me, action, advice)
        choice.best, choice.cost = max(choice.best, best), choice.cost + cost


def _play(game: Game, seat: int, action: str, results: Iterator[object]) -> PlayedMove:
    before, told = game.state.copy(), len(game.unfiltered_log)
    game.play(seat, action)
    while game.pending:
        game.supply(next(results))
    return PlayedMove(seat, action, before, game.state, game.unfiltered_log[told:], game.rules)


class Debrief:
    """Iterate over `replay` to fill in `chapters`, one action at a time."""

    def __init__(self, game: Game) -> None:
        judge = spec_of(game.rules).coach
        if not (game.outcome and game.moves):
            raise IllegalMove("There is no game to look back on. Play one to its end first.")
        if not isinstance(judge, Judge):
            raise IllegalMove(f"{game.rules.title} has no estimate of who is winning to chart.")
        self.game, self.judge = game.copy(), judge
        self.result = result_of(game.outcome)
        self.chapters: list[Chapter] = []
        self.progress, self.done = 0.0, False
        self.replay = self._replay()

    def _replay(self) -> Iterator[None]:
        game = self.game.restarted(table=True)
        results = iter(self.game.chance_results)
        counts: Counter[str] = Counter()
        turns: dict[int, Choice] = {}
        ahead: list[Luck] = []  # the roll or draw that opens a chapter
        while game.pending:
            game.supply(next(results))
        for move, (seat, text) in enumerate(self.game.moves):
            for action in game.rules.read(text):
                if (kind := self.judge.chapter(game.state)) or not self.chapters:
                    counts[kind := kind or "Opening"] += 1
                    self._open(game, kind, counts[kind], move)
                    turns = {}
                causes = self.chapters[-1].causes
                causes += ahead
                if seat not in turns or not game.rules.continues_turn(action):
                    turns[seat] = Choice(seat, move)
                    causes.append(turns[seat])
                add_action(self.judge, game, turns[seat], action)
                luck = list(self.judge.luck(_play(game, seat, action, results)))
                causes += [each for each in luck if not each.opens_next]
                ahead = [each for each in luck if each.opens_next]
                self.progress = move / len(self.game.moves)
                yield
        self.chapters[-1].after = self.result
        for chapter in self.chapters:
            if counts[chapter.kind] == 1:
                chapter.number = 0
        self.progress, self.done = 1.0, True

    def _open(self, game: Game, kind: str, number: int, move: int) -> None:
        chance, entries = self.judge.chance(game.state), game.unfiltered_log
        told = len(entries) - any(line.kind == self.judge.opens for line, _ in entries[-1:])
        if self.chapters:
            last = self.chapters[-1]
            last.after, last.events = chance, slice(last.events.start, told)
        self.chapters.append(Chapter(kind, number, move, chance, chance, slice(told, None)))

    def finish(self) -> "Debrief":
        for _ in self.replay:
            pass
        return self

    def story(self, chapter: int, most: int) -> list[str]:
        """A chapter's chief events, in order: those that a board stops longest to show."""
        told = self.chapters[chapter].events
        lines = [line for line, _ in self.game.unfiltered_log[told]]
        ranked = sorted(range(len(lines)), key=lambda n: (lines[n].kind == "ended", lines[n].pause))
        events = self.game.log(None)[told]
        return [events[n].text for n in sorted(ranked[-most:])]

    def worst(self, seat: int) -> int | None:
        """The chapter with the seat's costliest choice, unless none cost anything."""
        mistakes = (chapter.mistake(seat) for chapter in self.chapters)
        costs = [mistake.cost if mistake else 0 for mistake in mistakes]
        return costs.index(max(costs)) if any(costs) else None
