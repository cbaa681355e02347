"""A few trials by hand, with screen dice or real ones. The two are never mixed."""

from dogfight_nb.classroom.fairness import Series, series_of, was_it_fair
from dogfight_nb.classroom.work import Trial
from dogfight_nb.common.display import label
from dogfight_nb.common.errors import MalformedMove, counted
from dogfight_nb.drawing.charts import estimate_words
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.throws import throws
from dogfight_nb.probability.cards import Card

from .. import real_dice
from ..screen import Click
from .fairness_screen import FairnessScreen
from .step import (
    SOURCES,
    LabStep,
    centred,
    code_display,
    mark,
    number_in,
    panel,
    scrolling,
    tabs,
)

_A_HANDFUL = 10
_ROOM_FOR_FELT = 18  # answers to choose from
_FLEETING = "They belong to this position in your game, and are lost if the page is reloaded."


def _ruled_out(trial: Trial) -> str:
    if not trial.kept:
        return "That try does not meet the condition, so it does not count. Start again."
    tries = len(trial.fresh_starts)
    return f"{tries:,} {'try was' if tries == 1 else 'tries were'} ruled out, then"


def shown_trial(trial: Trial, idle: frozenset[str], key: object, counts: bool) -> Markup:
    """The dice and cards of one trial, and then its result."""
    order = min(12, sum(throw.node.why not in idle for throw in trial.kept))
    return el(
        "div.dfl-trial",
        bool(trial.fresh_starts) and el("span", _ruled_out(trial)),
        throws(trial.kept, idle),
        not trial.pending
        and el(
            "strong.dfl-outcome",
            label(trial.outcome),
            class_=counts and "dfl-counts",
            style=f"--dfl-order:{order}",
        ),
        data_key=key,
    )


class PlayStep(LabStep):
    title, picture = "Play", "dice"
    _chosen: bool | None = None
    _typed = 0  # Each typed answer gets a fresh box.

    @property
    def real(self) -> bool:
        return bool(self.work.real or self.work.begun) if self._chosen is None else self._chosen

    @property
    def trials(self) -> list[Trial]:
        return self.work.real if self.real else self.work.on_screen

    @property
    def result_code(self) -> str | None:
        return self.work.result_code(self.real)

    def draw(self) -> Markup:
        table = panel(
            tabs(self.on_source, SOURCES, "real" if self.real else "screen"),
            self._at_a_table() if self.real else self._on_screen(),
        )
        return el("div.dfl-two.dfl-wide-first", table, self._tally())

    def _last(self) -> Markup:
        trials = self.trials
        counts = trials[-1].outcome in self.work.event
        self.said = f"{self.lesson.noun} {len(trials)}: {label(trials[-1].outcome)}."
        return shown_trial(trials[-1], self.analysis.idle, f"{self.real}-{len(trials)}", counts)

    def _done(self) -> Markup:
        done, code = f"That is all {len(self.trials)}.", self.result_code
        self.said += f" {done} Your result code is {code}." if code else f" {done}"
        return join(
            el("p.dfl-lead", icon("tick"), done, code and " Hand in your result code."),
            not code and self.onward("simulate", icon("play"), "Simulate it"),
        )

    def _on_screen(self) -> Markup:
        left, noun = self.work.most_trials - len(self.trials), self.lesson.noun
        self.said = f"Each {noun} is played by the same rules as at a table."
        waiting = el("p.df-muted", self.said)
        return join(
            scrolling("The last one", self._last() if self.trials else waiting, class_="dfl-felt"),
            el(
                "div.df-row.dfl-middle",
                button(
                    icon("dice"),
                    f"Play {noun} {len(self.trials) + 1}",
                    look="primary",
                    data_ui=self.on_play.given("one"),
                    data_repeat=True,
                    data_focus=True,
                ),
                left > 1
                and button(
                    f"Play {min(left, _A_HANDFUL)} more", data_ui=self.on_play.given("more")
                ),
            )
            if left
            else self._done(),
        )

    def _at_a_table(self) -> Markup:
        work, current, self.said = self.work, self.work.current, ""
        if work.begun:
            so_far = shown_trial(current, self.analysis.idle, f"begun-{len(work.real)}", False)
        else:
            so_far = self._last() if work.real else el("p.df-muted", self.lesson.by_hand)
        felt = scrolling("So far", so_far, class_="dfl-felt dfl-low")
        if len(work.real) >= work.most_trials:
            return join(felt, self._done(), button("Correct the last one", data_ui=self.on_retract))
        if not current.pending:
            return el("p", "Nothing is left to chance here, so there is nothing to roll.")
        self.said = f"{self.said} {current.pending}".strip()
        crowded = len(current.pending.outcomes) > _ROOM_FOR_FELT
        return join(
            not crowded and felt,
            el(
                "p.dfl-lead",
                crowded and throws(current.kept, small=True, most=3),
                f"{self.lesson.noun.capitalize()} {len(work.real) + 1}. {current.pending}",
            ),
            el(
                "div.dfl-scroll.dfl-asking",
                real_dice.ask(current.pending, bool(work.real or work.begun), self._typed > 0),
                data_key=f"asking-{self._typed}",
            ),
        )

    def _tally(self) -> Markup:
        work, trials = self.work, self.trials
        estimate, code = work.estimate(self.real), self.result_code
        fleeting = self.analysis.is_of_one_position and el("small", _FLEETING)
        if not trials:
            return centred(el("p.df-muted", "Your results will be listed here."), fleeting)
        played, done = counted(len(trials), self.lesson.noun), len(trials) >= work.most_trials
        rows = (
            el(
                "li",
                el("small", number + 1),
                el("span.dfl-minis", throws(trial.kept, self.analysis.idle, small=True, most=5)),
                el(
                    "b.dfl-outcome",
                    label(trial.outcome),
                    class_=trial.outcome in work.event and "dfl-counts",
                ),
                self.real
                and button(
                    icon("close"),
                    look="quiet",
                    data_ui=self.on_strike.given(number),
                    aria_label=f"Strike out number {number + 1}, to enter it again",
                ),
                data_key=number,
            )
            for number, trial in reversed(list(enumerate(trials)))
        )
        of_cards = any(isinstance(each.result, Card) for trial in trials for each in trial.throws)
        return panel(
            el(
                "h3",
                f"“{work.event.name}”: {estimate.hits} of {played}",
            ),
            el("p", mark(exact=False), estimate_words(estimate)),
            scrolling("Your results", el("ol.dfl-results", rows), class_="dfl-last"),
            code
            and el(
                "div",
                el("small", "Your result code" + " so far" * (not done)),
                code_display(code, "result", focus=done),
            ),
            button(was_it_fair(of_cards), data_ui=self.on_fair),
        )

    @command
    def on_source(self, click: Click) -> None:
        self._chosen = click.value == "real"

    @command
    def on_play(self, click: Click) -> None:
        self._chosen, left = False, self.work.most_trials - len(self.work.on_screen)
        for _ in range(max(1, min(left, _A_HANDFUL)) if click.value == "more" else 1):
            self.work.play()

    def act(self, action: str, click: Click) -> None:
        self._chosen = True
        self.work.supply([action.removeprefix("@supply:")])

    @command
    def on_supply(self, click: Click) -> None:
        typed, pending = click.fields.get("result", ""), self.work.current.pending
        if not typed.strip():
            raise MalformedMove("Type what came up first.")
        several = pending and pending.kind != "choice"
        self.work.supply(typed.replace(",", " ").split() if several else [typed])
        self._typed += 1

    @command
    def on_retract(self, click: Click) -> None:
        self._chosen = True
        self.work.retract()

    @command
    def on_strike(self, click: Click) -> None:
        self._chosen = True
        del self.work.real[number_in(click.value, len(self.work.real))]

    @command
    def on_fair(self, click: Click) -> None:
        trials, exact, idle = self.trials, self.analysis.exact, self.analysis.idle
        series = series_of([t for trial in trials for t in trial.throws if t.node.why not in idle])
        if exact and len(exact) > 1 and trials:
            series.append(Series("Results", exact, [trial.outcome for trial in trials]))
        self.lab.session.open(FairnessScreen(series))
