"""Luck or skill? Replays a finished game, and finds what changed the chance of winning.

A choice costs the gap between it and the best turn, both judged from the chooser's seat at the
time. Luck is the estimate after a roll or draw, less its mean over all that could have come up.
debrief_sums.py turns these into the figures that are shown.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import fsum

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.seat import Seat
from dogfight_nb.framework.coach import Judge, Luck, PlayedMove, result_of
from dogfight_nb.framework.registry import spec_of


@dataclass
class Choice:
    """One seat's turn, which may take several actions, and how it compares with the best turn."""

    seat: int
    move: int  # how many moves of the game came before it
    best: list[str]  # the actions of the best turn
    actions: list[str] = field(default_factory=list)
    cost: float = 0.0  # how much of the seat's chance of winning it gave away

    @classmethod
    def facing(cls, judge: Judge, me: Seat, move: int) -> "Choice":
        """Begin the choice that a seat is about to make, after so many moves."""
        return cls(me.number, move, _best_turn(judge, me))

    def add(self, judge: Judge, me: Seat, action: str) -> None:
        """Add the action that is about to be played, and what it costs.

        A turn is never charged while it follows `best`. So the turn that the debrief calls best is
        always rated best, whatever a judge's estimates are.
        """
        self.actions.append(action)
        if self.actions == self.best[: len(self.actions)] or len(me.legal_actions) == 1:
            return
        is_first_step = len(self.actions) == 1
        advised = self.best[0] if is_first_step else judge.advise(me).action
        if advised != action:
            gap = judge.worth(me, advised) - judge.worth(me, action)
            self.cost += judge.lasting * max(0.0, gap)


def is_in_mid_turn(game: Game, seat: int) -> bool:
    """Say whether the seat's next action belongs to a turn that it has begun."""
    legal = game.legal_actions(seat)
    return bool(legal) and game.rules.continues_turn(legal[0])


def _best_turn(judge: Judge, me: Seat) -> list[str]:
    """Follow the judge's advice to the end of the turn, or until chance has a say in it."""
    trial = me.imagine(seed=0)
    rolls = len(trial.chance_results)
    turn: list[str] = []
    while True:
        if len(me.legal_actions) == 1:
            steps = list(me.legal_actions)
        else:
            advice = judge.advise(me)
            steps = [advice.action, *advice.then]
        for step in steps:
            trial.play(me.number, step)
        turn += steps
        if len(trial.chance_results) > rolls or not is_in_mid_turn(trial, me.number):
            return turn
        me = trial.seat(me.number)


@dataclass
class Chapter:
    """One step of the chart: a turn, a round or an attack. Its chances are seat 0's."""

    kind: str  # such as "Round"
    number: int  # among those of its kind, or 0 if it is the only one
    move: int  # how many moves of the game came before it
    before: float
    after: float
    events: slice  # its part of the game's log
    causes: list[Luck | Choice] = field(default_factory=list)  # in the order that they came

    @property
    def title(self) -> str:
        """Its name, such as "Round 3"."""
        return f"{self.kind} {self.number}" if self.number else self.kind

    @property
    def luck(self) -> float:
        """What all its rolls and draws did for seat 0."""
        return fsum(cause.got - cause.mean for cause in self.causes if isinstance(cause, Luck))

    def choices(self, seat: int) -> list[Choice]:
        """List the turns that a seat took in it."""
        return [cause for cause in self.causes if isinstance(cause, Choice) and cause.seat == seat]


def has_debrief(game: Game) -> bool:
    """Say whether a game has been played to its end, and has a judge to look back on it."""
    is_finished = bool(game.outcome and game.moves)
    return is_finished and isinstance(spec_of(game.rules).coach, Judge)


def _play(game: Game, seat: int, action: str, results: Iterator[object]) -> PlayedMove:
    """Play one action again, with the rolls and draws that it had the first time."""
    before = game.state.copy()
    first_event = len(game.unfiltered_log)
    game.play(seat, action)
    while game.pending:
        game.supply(next(results))
    events = game.unfiltered_log[first_event:]
    return PlayedMove(seat, action, before, game.state, events, game.rules)


class Debrief:
    """The chapters of a finished game.

    The work can take seconds, so it is done in steps: each item taken from `replay` judges one more
    action. `finish` takes them all.
    """

    def __init__(self, game: Game) -> None:
        judge = spec_of(game.rules).coach
        if not (game.outcome and game.moves):
            raise IllegalMove("There is no game to look back on. Play one to its end first.")
        if not isinstance(judge, Judge):
            raise IllegalMove(f"{game.rules.title} has no estimate of who is winning to chart.")
        self.game = game.copy()
        self.judge = judge
        self.result = result_of(game.outcome)
        self.chapters: list[Chapter] = []
        self.progress = 0.0
        self.done = False
        self.replay = self._replay()
        self._counts: Counter[str] = Counter()  # of the chapters of each kind

    def finish(self) -> "Debrief":
        """Do all the work that is left."""
        for _ in self.replay:
            pass
        return self

    def _replay(self) -> Iterator[None]:
        game = self.game.restarted(table=True)
        results = iter(self.game.chance_results)
        while game.pending:
            game.supply(next(results))
        turns: dict[int, Choice] = {}  # each seat's latest in this chapter
        held_over: list[Luck] = []  # the roll or draw that opens the next chapter
        for move, (seat, text) in enumerate(self.game.moves):
            for action in game.rules.read(text):
                kind = self.judge.chapter(game.state)
                if kind or not self.chapters:
                    self._open_chapter(game, kind or "Opening", move)
                    turns = {}
                causes = self.chapters[-1].causes
                causes += held_over
                if seat not in turns or not game.rules.continues_turn(action):
                    turns[seat] = Choice.facing(self.judge, game.seat(seat), move)
                    causes.append(turns[seat])
                turns[seat].add(self.judge, game.seat(seat), action)
                luck = list(self.judge.luck(_play(game, seat, action, results)))
                causes += [roll for roll in luck if not roll.opens_next]
                held_over = [roll for roll in luck if roll.opens_next]
                self.progress = move / len(self.game.moves)
                yield
        self.chapters[-1].after = self.result
        for chapter in self.chapters:
            if self._counts[chapter.kind] == 1:
                chapter.number = 0
        self.progress = 1.0
        self.done = True

    def _open_chapter(self, game: Game, kind: str, move: int) -> None:
        chance = self.judge.win_chance(game.state)
        log = game.unfiltered_log
        first_event = len(log)
        if log and log[-1][0].kind == self.judge.opens:
            first_event -= 1
        if self.chapters:
            last = self.chapters[-1]
            last.after = chance
            last.events = slice(last.events.start, first_event)
        self._counts[kind] += 1
        events = slice(first_event, None)
        self.chapters.append(Chapter(kind, self._counts[kind], move, chance, chance, events))

    def story(self, chapter: Chapter, most: int) -> list[str]:
        """Tell a chapter's chief events in order: those that a board stops longest to show."""
        lines = [line for line, _ in self.game.unfiltered_log[chapter.events]]

        def importance(index: int) -> tuple[bool, float]:
            return lines[index].kind == "ended", lines[index].pause

        chief = sorted(range(len(lines)), key=importance)[-most:]
        events = self.game.log(None)[chapter.events]
        return [events[index].text for index in sorted(chief)]

    def better(self, choice: Choice) -> str:
        """Say which turn was better than a costly choice, and why."""
        me = self.game.after(choice.move).seat(choice.seat)
        return self.judge.instead(me, choice.actions, choice.best)
