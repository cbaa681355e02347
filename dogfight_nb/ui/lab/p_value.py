"""Is this result unusual? A shaded tail, with the result marked and its p-value in words."""

from fractions import Fraction

from dogfight_nb.classroom.class_codes import read_number
from dogfight_nb.classroom.p_value import LEVELS, Conclusion, TailTest
from dogfight_nb.classroom.pool import Pool
from dogfight_nb.classroom.statistic import Statistic, statistics_for
from dogfight_nb.common.options import Number
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import text_field
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.numbers import number_words
from dogfight_nb.drawing.tail_chart import tail_chart
from dogfight_nb.probability.outcomes import as_fraction

from ..screen import Click
from .step import SOURCES, Lab, LabStep, panel, tabs

_TRIALS = Number("The number of trials", 1, 100_000)
_PLAYED = {False: SOURCES["screen"].lower(), True: SOURCES["real"].lower()}
_TAILS = {"lower": "Lower", "upper": "Upper", "both": "Both"}
_LEVELS = {str(level): f"{level}%" for level in LEVELS}
_TYPED_OUTCOME = "outcome"
_TYPED_COUNT = "count"

Measured = tuple[Statistic, Fraction, int]  # with the sum of the scores, and the number of trials


def _named(name: str, buttons: Markup) -> Markup:
    return el("div.dfl-pick.dfl-named", el("span", name), buttons, role="group", aria_label=name)


class PValueStep(LabStep):
    """Tests the class's result, one's own, or one that is typed in."""

    title = "p-value"
    picture = "chart"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._source = ""
        self._tail = ""  # Until one is chosen, it is the side on which the result lies.
        self._level = 5
        self._typed_outcome: Fraction | None = None
        self._typed_count = 7, 10
        self._latest: tuple[Measured, TailTest] | None = None

    @property
    def pool(self) -> Pool | None:
        """The class's results, if this is their teacher's screen."""
        return self.work.pool

    def _usual_outcome(self) -> Fraction:
        """Return where the lesson's event begins, so that "6 or more" is shaded at first."""
        outcomes, places = self.analysis.outcomes, self.work.event.places or (0,)
        return as_fraction(outcomes[places[-1] if places[0] == 0 else places[0]])

    def _sources(self) -> dict[str, tuple[str, Measured]]:
        """Return every result that could be tested, each with its name."""
        work, pool, statistic = self.work, self.pool, self.work.statistic
        sources: dict[str, tuple[str, Measured]] = {}
        for real, played in _PLAYED.items():
            if pool and pool.lane(real):
                sources[f"class-{real}"] = f"The class, {played}", (statistic, *pool.total(real))
        for real, played in _PLAYED.items():
            if outcomes := work.outcomes(real):
                measured = statistic, statistic.total(outcomes, work.event), len(outcomes)
                sources[f"own-{real}"] = f"Your own, {played}", measured
        if Statistic.TOTAL in statistics_for(self.analysis):
            outcome = self._usual_outcome() if self._typed_outcome is None else self._typed_outcome
            sources[_TYPED_OUTCOME] = "One result, typed in", (Statistic.TOTAL, outcome, 1)
        hits, trials = self._typed_count
        sources[_TYPED_COUNT] = "A count, typed in", (Statistic.PROPORTION, Fraction(hits), trials)
        return sources

    def draw(self) -> Markup:
        if not (exact := self.analysis.exact):
            return self.too_large("an exact p-value")
        sources = self._sources()
        source = self._source if self._source in sources else next(iter(sources))
        name, measured = sources[source]
        if not self._latest or self._latest[0] != measured:
            self._latest = measured, TailTest(exact, self.work.event, *measured, self.lesson.noun)
        test = self._latest[1]
        tail = self._tail or ("upper" if test.is_above_mean else "lower")
        options = (
            el("option", words, value=key, selected=key == source)
            for key, (words, _) in sources.items()
        )
        choice = el("select", options, name="source", data_change=self.on_tested, data_focus=True)
        is_counted = source != _TYPED_COUNT and not test.statistic.is_of_numbers
        controls = panel(
            el("h3", "Is this result unusual?"),
            el("label.df-field", el("span", "The result to test"), choice, data_form=True),
            self._boxes(source, test),
            is_counted and el("p", f"It counts the times that {self.lesson.event_words}."),
            _named("Tail", tabs(self.on_tail, _TAILS, tail)),
            _named("Level", tabs(self.on_level, _LEVELS, str(self._level))),
            el("p.df-muted", "Choose the tail and the level before you see the result."),
            class_="dfl-test",
        )
        marked = "this result" if source in (_TYPED_OUTCOME, _TYPED_COUNT) else name.split(",")[0]
        finding = self._finding(Conclusion(test, tail, self._level), marked)
        return el("div.dfl-two.dfl-wide-last", controls, finding)

    def _boxes(self, source: str, test: TailTest) -> Markup | None:
        if source == _TYPED_OUTCOME:
            shown = number_words(test.total, 6).replace(",", "")
            boxes = text_field("result", "The result", shown, size=8, data_change=self.on_outcome)
        elif source == _TYPED_COUNT:
            hits, trials = self._typed_count
            times = f"Times that {self.lesson.event_words}"
            boxes = join(
                text_field("hits", times, hits, size=6, data_change=self.on_count),
                text_field("trials", "Out of", trials, size=6, data_change=self.on_count),
            )
        else:
            return None
        return el("div.df-row.dfl-ends", boxes, data_form=True, data_key=source)

    def _finding(self, conclusion: Conclusion, marked: str) -> Markup:
        test = conclusion.test
        if not test.chances:
            self.said = "So many trials have too many possible totals to work out."
            return panel(el("p.dfl-finding", self.said))
        figure = conclusion.figure
        words = f"{conclusion.meaning} {conclusion.verdict}"
        self.said = f"{figure}. {words} {conclusion.critical_words}"
        label = f"{marked.lower()}: {number_words(test.seen)}"
        picture = tail_chart(
            test.chances,
            test.seen,
            conclusion.is_upper,
            label,
            test.measured,
            conclusion.critical_region,
            conclusion.critical_words,
        )
        return panel(
            el("div.dfl-lane", self.figure(picture, "p-value")),
            el("p.dfl-finding.dfl-p-value", el("b", figure), el("span", words)),
        )

    @command
    def on_tested(self, click: Click) -> None:
        self._source = click.fields.get("source", "")

    @command
    def on_tail(self, click: Click) -> None:
        self._tail = click.value if click.value in _TAILS else ""

    @command
    def on_level(self, click: Click) -> None:
        if click.value in _LEVELS:
            self._level = int(click.value)

    @command
    def on_outcome(self, click: Click) -> None:
        self._typed_outcome = Statistic.TOTAL.read_prediction(click.fields.get("result", "")).value
        self._source = _TYPED_OUTCOME

    @command
    def on_count(self, click: Click) -> None:
        trials = read_number(_TRIALS, click.fields.get("trials", ""))
        hits = read_number(Number("The count", 0, trials), click.fields.get("hits", ""))
        self._typed_count = hits, trials
        self._source = _TYPED_COUNT
