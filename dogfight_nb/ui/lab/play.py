"""A few trials, on screen or by hand with real apparatus. The two are never mixed."""

import re
from collections.abc import Sequence

from dogfight_nb.classroom.fairness import Series, series_of, was_it_fair
from dogfight_nb.classroom.preparing import how_to_prepare, instruction
from dogfight_nb.classroom.work import Trial
from dogfight_nb.common.display import label
from dogfight_nb.common.errors import MalformedMove, counted
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.trial_picture import seconds_for, tokens_in_a_line, waiting
from dogfight_nb.framework.replay import Replay, ReplayFrame
from dogfight_nb.probability.cards import Card
from dogfight_nb.probability.chance import ChanceNode

from .. import real_dice
from ..screen import Click
from .fairness_screen import FairnessScreen
from .step import SOURCES, LabStep, centred, code_display, number_in, panel, scrolling, tabs
from .trial_view import (
    board_picture,
    ready_to_play,
    replay_on_board,
    shown_uses,
    trial_in_words,
    trial_picture,
)

_ONE_RESULT = re.compile(r"\S+(?:\s+of\s+\S+)?", re.IGNORECASE)  # such as "4" or "queen of spades"
_A_HANDFUL = 10
_ROOM_FOR_FELT = 18  # answers to choose from
_MOST_MOMENTS = 24
_LONGEST_REPLAY_SECONDS = 9


def _answers_in(typed: str, pending: ChanceNode) -> list[str]:
    """Split typed results at commas and spaces, but keep a name such as "dark red" whole."""
    if pending.kind == "choice":
        return [typed]
    names = {str(outcome).lower() for outcome in pending.outcomes}
    if typed.strip().lower() in names:
        return [typed]
    answers: list[str] = []
    for part in map(str.strip, typed.split(",")):
        answers += [part] if part.lower() in names else _ONE_RESULT.findall(part)
    return answers


class PlayStep(LabStep):
    """Shows each trial as it happens, beside a list of the results so far."""

    title = "Play"
    picture = "dice"
    _chose_real: bool | None = None
    _typed = 0  # Each typed answer gets a fresh box.
    _playing: tuple[Replay, ReplayFrame] | None = None  # set while a board shows the latest trial

    @property
    def real(self) -> bool:
        """Whether real dice and cards are in use."""
        if self._chose_real is None:
            return bool(self.work.real or self.work.begun)
        return self._chose_real

    @property
    def trials(self) -> list[Trial]:
        """The finished trials of the kind that is on show."""
        return self.work.real if self.real else self.work.on_screen

    @property
    def result_code(self) -> str | None:
        """What a pupil in a class hands in."""
        return self.work.result_code(self.real)

    def draw(self) -> Markup:
        table = panel(
            tabs(self.on_source, SOURCES, "real" if self.real else "screen"),
            self._at_a_table() if self.real else self._on_screen(),
        )
        return el("div.dfl-two.dfl-wide-first", table, self._tally())

    def _latest(self) -> Markup:
        trial, number = self.trials[-1], len(self.trials)
        is_counted = trial.outcome in self.work.event
        if self._playing:
            return board_picture(trial, self.analysis, *self._playing, number, is_counted)
        noun = self.lesson.noun.capitalize()
        self.said = f"{noun} {number}. {trial_in_words(trial, self.analysis)}"
        if not self.real and (replay := replay_on_board(trial, self.analysis)):
            ending = replay.moments[-1]
            return board_picture(trial, self.analysis, replay, ending, number, is_counted)
        return trial_picture(trial, self.analysis, number, is_counted, self.real, strip=self.real)

    def _done(self) -> Markup:
        done = f"That is all {len(self.trials)}." if len(self.trials) > 1 else "That is your one."
        code = self.result_code
        if not self._playing:
            self.said += f" {done} Your result code is {code}." if code else f" {done}"
        return join(
            el("p.dfl-lead", icon("tick"), done, code and " Hand in your result code."),
            not code and self.onward("simulate", icon("play"), "Simulate it"),
        )

    def _on_screen(self) -> Markup:
        left = self.work.most_trials - len(self.trials)
        self.said = "" if self.trials else f"Press Play to see one {self.lesson.noun}."
        shown = self._latest() if self.trials else ready_to_play(self.analysis, with_board=True)
        skip = self._playing and button("Skip", icon("last"), look="df-skip", data_skip=True)
        felt = scrolling(f"The latest {self.lesson.noun}", shown, skip, class_="dfl-felt")
        return join(felt, self._play_buttons(left) if left else self._done())

    def _play_buttons(self, left: int) -> Markup:
        one = button(
            icon("dice"),
            f"Play {self.lesson.noun} {len(self.trials) + 1}",
            look="primary",
            data_ui=self.on_play.given("one"),
            data_repeat=True,
            data_focus=True,
        )
        several = button(f"Play {min(left, _A_HANDFUL)} more", data_ui=self.on_play.given("more"))
        return el("div.df-row.dfl-middle", one, left > 1 and several)

    def _at_a_table(self) -> Markup:
        work, current = self.work, self.work.current
        number = len(work.real) + 1
        self.said = ""
        if work.begun:
            so_far = trial_picture(current, self.analysis, number, False, real=True, strip=True)
        elif work.real:
            so_far = self._latest()
        else:
            by_hand = self.lesson.by_hand
            so_far = el("p", by_hand) if by_hand else ready_to_play(self.analysis)
        felt = scrolling("So far", so_far, class_="dfl-felt dfl-strip")
        if len(work.real) >= work.most_trials:
            return join(felt, self._done(), button("Correct the last one", data_ui=self.on_retract))
        if not current.pending:
            return el("p", "Nothing is left to chance here, so there is nothing to roll.")
        preparation = how_to_prepare(current.pending, current.kept)
        asked = instruction(current.pending)
        self.said = " ".join(filter(None, (self.said, preparation, asked)))
        is_crowded = len(current.pending.outcomes) > _ROOM_FOR_FELT
        return join(
            not is_crowded and felt,
            preparation and el("p.dfl-finding", preparation),
            el(
                "p.dfl-lead",
                is_crowded and tokens_in_a_line(current.kept, most=3),
                f"{self.lesson.noun.capitalize()} {number}. {asked}",
            ),
            el(
                "div.dfl-scroll.dfl-asking",
                real_dice.ask(current.pending, bool(work.real or work.begun), self._typed > 0),
                data_key=f"asking-{self._typed}",
            ),
        )

    def _tally(self) -> Markup:
        work = self.work
        trials = self.trials[:-1] if self._playing else self.trials
        if not trials:
            return centred(el("p.df-muted", "Your results will be listed here."))
        is_done = len(trials) >= work.most_trials
        code = self.result_code and el(
            "div",
            el("small", "Your result code" if is_done else "Your result code so far"),
            code_display(self.result_code, "result", focus=is_done),
        )
        of_cards = any(isinstance(use.result, Card) for trial in trials for use in trial.throws)
        has_dice = any(use.node.kind in ("die", "total") for use in trials[0].throws)
        is_it_fair = was_it_fair(of_cards) if of_cards or has_dice else "Are my results unusual?"
        return panel(
            el("h3", self._so_far(trials)),
            scrolling("Your results", self._results(trials), class_="dfl-last"),
            code,
            button(is_it_fair, data_ui=self.on_fair),
        )

    def _so_far(self, trials: Sequence[Trial]) -> str:
        """Write the pupil's own count, mean or total."""
        event, statistic = self.work.event, self.work.statistic
        total = statistic.total((trial.outcome for trial in trials), event)
        made = counted(len(trials), self.lesson.noun)
        if not statistic.is_of_numbers:
            return f"“{event.name}”: {total} of {made}"
        value = statistic.from_total(total, len(trials))
        if len(trials) == 1:
            return f"Your result: {statistic.words(value)}"
        return f"The {statistic} of {made}: {statistic.words(value)}"

    def _results(self, trials: Sequence[Trial]) -> Markup:
        """The newest comes first, and waits for its trial to finish playing."""
        rows = []
        for place, trial in enumerate(trials):
            uses = shown_uses(trial, self.analysis)
            is_playing = trial is trials[-1] and not (self.real or self.analysis.experiment.replay)
            strike = self.real and button(
                icon("close"),
                look="quiet",
                data_ui=self.on_strike.given(place),
                aria_label=f"Delete number {place + 1}, to enter it again",
            )
            look = "dfl-counts" if trial.outcome in self.work.event else None
            row = el(
                "li",
                el("small", place + 1),
                el("span.dfl-minis", tokens_in_a_line(uses, most=5)),
                el("b.dfl-outcome", label(trial.outcome), class_=look),
                strike,
                style=waiting(seconds_for(len(uses))) if is_playing else None,
                data_key=place,
            )
            rows.append(row)
        return el("ol.dfl-results", reversed(rows))

    def _play_on_the_board(self) -> None:
        """Send a frame for each moment but the last, which the step itself shows."""
        replay = replay_on_board(self.trials[-1], self.analysis)
        if not replay:
            return
        moments = replay.moments[-_MOST_MOMENTS:-1]
        seconds = sum(moment.seconds for moment in moments)
        haste = _LONGEST_REPLAY_SECONDS / max(seconds, _LONGEST_REPLAY_SECONDS)
        session = self.lab.session
        try:
            for moment in moments:
                self._playing = replay, moment
                session.show(session.top.page, moment.seconds * haste)
        finally:
            self._playing = None

    @command
    def on_source(self, click: Click) -> None:
        self._chose_real = click.value == "real"

    @command
    def on_play(self, click: Click) -> None:
        self._chose_real = False
        if click.value == "more":
            for _ in range(max(1, min(self.work.most_trials - len(self.trials), _A_HANDFUL))):
                self.work.play()
            return
        self.work.play()
        # A whole class may share one processor, so a pupil sees later trials only as they end.
        if not self.work.seat or len(self.trials) == 1:
            self._play_on_the_board()

    def act(self, action: str, click: Click) -> None:
        self._chose_real = True
        self.work.supply([action.removeprefix("@supply:")])

    @command
    def on_supply(self, click: Click) -> None:
        typed, pending = click.fields.get("result", ""), self.work.current.pending
        if not typed.strip():
            raise MalformedMove("Type what came up first.")
        self.work.supply(_answers_in(typed, pending) if pending else [typed])
        self._typed += 1

    @command
    def on_retract(self, click: Click) -> None:
        self._chose_real = True
        self.work.retract()

    @command
    def on_strike(self, click: Click) -> None:
        self._chose_real = True
        place = number_in(click.value, len(self.work.real))

        def delete() -> None:
            del self.work.real[place]

        question = f"Delete {self.lesson.noun} {place + 1}?"
        self.lab.session.confirm(
            question, delete, yes="Delete it", detail="You can enter it again."
        )

    @command
    def on_fair(self, click: Click) -> None:
        trials, exact = self.trials, self.analysis.exact
        uses = [use for trial in trials for use in trial.throws]
        series = series_of([use for use in uses if use.node.why not in self.analysis.idle])
        if exact and len(exact) > 1 and trials:
            series.append(Series("Results", exact, [trial.outcome for trial in trials]))
        self.lab.session.open(FairnessScreen(series))
