"""The screen of puzzles: today's five, their result to share, and endless practice."""

from pathlib import Path

from dogfight_nb.classroom import puzzles
from dogfight_nb.classroom.puzzles import DAILY_GAMES, daily_puzzle, practice_puzzle
from dogfight_nb.common.errors import BadOption, IllegalMove, counted
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, image, join
from dogfight_nb.framework.puzzle import Puzzle
from dogfight_nb.framework.registry import game_names, spec_named

from ..lab.position_lab import lab_of_odds
from ..menu_pictures import game_picture
from ..screen import Click, Screen, ScreenSession
from . import view
from .records import Day, Mark, Practice


def open_puzzles(session: ScreenSession, game: str = "") -> None:
    """Open today's puzzles, or practice at the game that is named."""
    screen = PuzzleScreen()
    if game:
        screen.practise(game)
    session.open(screen)


def _index(click: Click, count: int) -> int:
    if click.value not in [str(index) for index in range(count)]:
        raise IllegalMove("There is no such choice. Use the buttons.")
    return int(click.value)


def _games_with_puzzles() -> dict[str, str]:
    """Give the title of each. An added game that cannot start is left to the menu to report."""
    titles = {}
    for name in game_names():
        try:
            spec = spec_named(name)
        except Exception:
            continue
        if spec.puzzles:
            titles[name] = spec.rules.title
    return titles


class PuzzleScreen(Screen):
    """Shows one puzzle at a time. A puzzle is found only when it is about to be shown."""

    styles = (Path(__file__).with_name("puzzles.css"),)

    def __init__(self) -> None:
        super().__init__()
        self._date = puzzles.today()  # It stays, so that midnight does not change a question.
        self._practice_game: str | None = None  # None for today's puzzles, and "" for every game
        self._practice_mark: Mark | None = None
        # The puzzle on the page, which must stay put even if another tab moves on.
        self._pinned: int | None = None

    # Which puzzle is shown

    @property
    def _day(self) -> Day:
        return Day(self.session.progress, self._date)

    @property
    def _number(self) -> int | None:
        """The index of one of today's puzzles, the number of a practice one, or else None."""
        if self._pinned is not None:
            return self._pinned
        if self._practice_game is not None:
            return Practice.kept_in(self.session.progress).tried + 1
        return next((index for index, mark in enumerate(self._day.marks) if not mark), None)

    @property
    def puzzle(self) -> Puzzle | None:
        """The puzzle that is shown, or None on the page of the day's result."""
        if (number := self._number) is None:
            return None
        if self._practice_game is None:
            return daily_puzzle(self._date, number)
        return practice_puzzle(number, self._practice_game)

    def _chosen(self, puzzle: Puzzle) -> int | None:
        """Give the answer to the puzzle that is shown, or None while it has none."""
        is_daily = self._practice_game is None
        mark = self._day.marks[self._number or 0] if is_daily else self._practice_mark
        return min(mark.chosen, len(puzzle.answers) - 1) if mark else None

    def practise(self, game: str) -> None:
        """Turn to practice at one game, or at each in turn if `game` is empty."""
        if game and not spec_named(game).puzzles:
            raise BadOption("That game has no puzzles. Choose another.")
        self._practice_game = game
        self._move_on()

    def _move_on(self) -> None:
        self._pinned = None
        self._practice_mark = None

    # Commands

    @command
    def on_answer(self, click: Click) -> None:
        puzzle = self.puzzle
        if not puzzle or self._chosen(puzzle) is not None:
            return
        chosen = _index(click, len(puzzle.answers))
        mark = Mark(chosen, puzzle.answers[chosen] is puzzle.best)
        self._pinned = self._number
        if self._practice_game is None:
            self._day.answer(self._pinned or 0, mark)
        else:
            self._practice_mark = mark
            Practice.kept_in(self.session.progress).add(self.session.progress, mark.is_right)

    @command
    def on_next(self, click: Click) -> None:
        self._move_on()

    @command
    def on_today(self, click: Click) -> None:
        """Turn to today's puzzles: the one with the given index, or else where they were left."""
        self._pinned = _index(click, len(DAILY_GAMES)) if click.value else None
        self._practice_game = None
        if not click.value:
            self._date = puzzles.today()

    @command
    def on_practice(self, click: Click) -> None:
        self.practise(click.fields.get("game", ""))

    @command
    def on_explain(self, click: Click) -> None:
        puzzle = self.puzzle
        if not puzzle or self._chosen(puzzle) is None:
            raise IllegalMove("Choose your move first. The working comes afterwards.")
        experiment = puzzle.answers[_index(click, len(puzzle.answers))].experiment
        counts = None if puzzle.kind.unit else [*filter(puzzle.kind.score, experiment.exact())]
        self.session.open(
            lab_of_odds(experiment, counts or None, "", puzzle.game, puzzle.me.number)
        )

    # Drawing

    def snapshot(self) -> Markup:
        puzzle = self.puzzle or daily_puzzle(self._date, 0)
        return image(view.picture(puzzle), puzzle.kind.question, view.PICTURE_WIDTH)

    def announcement(self) -> str:
        if not (puzzle := self.puzzle):
            return f"{self._day.score} of {len(DAILY_GAMES)} right today."
        chosen = self._chosen(puzzle)
        return puzzle.kind.question if chosen is None else view.verdict_words(puzzle, chosen)

    def page(self) -> Markup:
        if self.session.progress.is_loaded:
            self._pinned = self._number
        puzzle = self.puzzle
        body = self._puzzle(puzzle) if puzzle else self._result()
        return self.frame(self._header(), body, label="Puzzles")

    def _header(self) -> Markup:
        if self._practice_game is None:
            title = "Today's puzzles"
            controls = self._pips(), tool("dice", "Practice", self.on_practice)
        else:
            title = f"Puzzle {self._number}"
            controls = self._game_picker(), tool("star", "Today", self.on_today)
        return el("div.df-header.df-puzzle-header", self.back_button(), el("h2", title), controls)

    def _pips(self) -> Markup:
        pips = []
        for index, mark in enumerate(self._day.marks):
            state = "open" if not mark else "right" if mark.is_right else "wrong"
            face = icon("tick" if mark.is_right else "close") if mark else index + 1
            pips.append(
                button(
                    el("span", face),
                    look=f"df-quiet df-pip df-pip-{state}",
                    data_ui=self.on_today.given(index),
                    aria_label=f"Puzzle {index + 1}: {state}",
                    aria_current=index == self._number and "step",
                )
            )
        return el("div.df-pips", pips, role="group", aria_label="Today's puzzles")

    def _game_picker(self) -> Markup:
        options = (
            el("option", title, value=name, selected=name == self._practice_game)
            for name, title in ({"": "Every game"} | _games_with_puzzles()).items()
        )
        picker = el("select", options, name="game", aria_label="Game", data_change=self.on_practice)
        return el("div", picker, data_form=True)

    def _puzzle(self, puzzle: Puzzle) -> Markup:
        chosen = self._chosen(puzzle)
        if chosen is None:
            moves = view.choices(puzzle, self.on_answer)
        else:
            moves = join(
                view.solution(puzzle, chosen, self.on_explain), self._onward(puzzle, chosen)
            )
        return el(
            "div.df-puzzle",
            view.question(puzzle),
            view.stage(puzzle, is_answered=chosen is not None),
            el("p.df-givens", puzzle.kind.givens(puzzle.me)),
            el("div.df-puzzle-tray", moves),
            class_=chosen is not None and "df-answered",
            data_subject=f"{puzzle.game.name}-{puzzle.game.seed}",
            data_key=f"{puzzle.game.name}-{puzzle.game.seed}",
        )

    def _onward(self, puzzle: Puzzle, chosen: int) -> Markup:
        totals = None
        if self._practice_game is not None:
            practice = Practice.kept_in(self.session.progress)
            run = f"{practice.run} in a row, best {practice.best_run}"
            totals = el("small", f"{practice.right} of {practice.tried} right · {run}")
        is_last = self._practice_game is None and all(self._day.marks)
        onward = button(
            "Your result" if is_last else "Next",
            icon("forward"),
            look="primary",
            data_ui=self.on_next,
            data_focus=True,
        )
        return el("div.df-onward", el("div", view.verdict(puzzle, chosen), totals), onward)

    def share_line(self) -> str:
        """Write the day's result in a line that gives no answer away."""
        day = self._day
        ticks = "".join("✓" if mark and mark.is_right else "✗" for mark in day.marks)
        start = self.session.front_page.link_start
        line = f"Dogfight puzzles {day.date.isoformat()} {ticks} {day.score}/{len(DAILY_GAMES)}"
        return f"{line} {start}puzzles" if start else line

    def _result(self) -> Markup:
        day = self._day
        tiles = (
            el(
                "button.df-result-tile",
                game_picture(spec_named(name)),
                el("span", icon("tick" if mark and mark.is_right else "close")),
                type="button",
                class_="df-pip-right" if mark and mark.is_right else "df-pip-wrong",
                data_ui=self.on_today.given(index),
                aria_label=f"Look again at puzzle {index + 1}",
            )
            for index, (name, mark) in enumerate(zip(DAILY_GAMES, day.marks, strict=True))
        )
        streak = f"{counted(day.streak, 'day')} in a row. " if day.streak > 1 else ""
        return el(
            "div.df-puzzle-result",
            el("h3", el("b", day.score), f" of {len(DAILY_GAMES)} right"),
            el("p", streak, "Five more come at midnight UTC."),
            el("div.df-result-tiles", tiles),
            el(
                "div.df-share",
                el("p", self.share_line()),
                button(icon("copy"), "Copy", data_copy=True),
            ),
            button("Keep practising", look="primary", data_ui=self.on_practice, data_focus=True),
            data_key="result",
        )
