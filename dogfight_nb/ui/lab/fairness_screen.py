"""Were my dice fair?"""

from collections import Counter
from collections.abc import Sequence

from dogfight_nb.classroom.fairness import CARDS, Series, series_of, throws_of, was_it_fair
from dogfight_nb.drawing.charts import bar_chart, bars_of, exact_words, on_paper, svg_file, tenths
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.engine.game import Game
from dogfight_nb.probability.fit import trials_needed

from ..screen import Click, Screen
from .step import STYLE, bench, centred, mark, number_in, panel, scrolling, svg_tool, tabs

_SURPRISING = 0.05


def _fit_words(series: Series) -> tuple[str, str]:
    fit = series.fit
    count = len(series.results)
    if fit is None:
        return (
            "Too few to tell",
            f"A test of fit needs at least {trials_needed(series.odds):,} results, "
            f"and you have {count}. So few are uneven even when everything is fair.",
        )
    often = (
        f"If all is fair, counts at least this uneven turn up about {tenths(fit.p_value)} "
        f"of the time ({fit.method})."
    )
    if fit.p_value < _SURPRISING:
        return "Surprising", f"{often} One fair test in twenty is surprising, so try again."
    return "No sign of anything unfair", often


class FairnessScreen(Screen):
    """Shows the counts, a test of fit and the streaks, for each kind of roll or card."""

    styles = (STYLE,)

    def __init__(self, series: Sequence[Series]) -> None:
        super().__init__()
        self._series = series
        self._shown = 0

    @classmethod
    def of_game(cls, game: Game) -> "FairnessScreen":
        """Check all the dice and cards of a game so far."""
        return cls(series_of(throws_of(game)))

    @property
    def _heading(self) -> str:
        return was_it_fair(bool(self._series) and self._series[self._shown].title == CARDS)

    def page(self) -> Markup:
        if self._series:
            body = self._report(self._series[self._shown])
        else:
            body = centred(el("h3", "No dice, coins or cards have come up yet."))
        return self.frame(bench(self._heading, self.back_button(), body), label=self._heading)

    def _report(self, series: Series) -> Markup:
        names = {
            str(n): f"{series.title} ({len(series.results)})"
            for n, series in enumerate(self._series)
        }
        verdict, why = _fit_words(series)
        streaks = [
            el(
                "div.dfl-finding",
                el("h3", streak.seen),
                el("p", f"In {len(series.results)} fair ones, the chance of {streak.like_it} is"),
                el("p", mark(exact=True), el("b", exact_words(streak.chance))),
            )
            for streak in series.streaks
        ]
        figure = el("div.dfl-figure", self._chart(), svg_tool(self.on_save_figure, "fairness"))
        return el(
            "div.dfl-two",
            panel(
                tabs(self.on_series, names, str(self._shown), focus=True),
                scrolling("The counts", figure, series.note and el("p.df-muted", series.note)),
            ),
            panel(
                scrolling(
                    "The findings",
                    el("div.dfl-finding", el("h3", verdict), el("p", why)),
                    streaks or el("div.dfl-finding", el("h3", "No streaks so far.")),
                )
            ),
        )

    def _chart(self) -> Markup:
        series = self._series[self._shown]
        return bar_chart(bars_of(series.odds, Counter(series.results)), series.title)

    def announcement(self) -> str:
        return " ".join(_fit_words(self._series[self._shown])) if self._series else ""

    def snapshot(self) -> Markup:
        return on_paper(self._chart(), self._heading) if self._series else join()

    @command
    def on_save_figure(self, click: Click) -> None:
        if self._series:
            self.session.download("fairness.svg", svg_file(self._chart()))

    @command
    def on_series(self, click: Click) -> None:
        self._shown = number_in(click.value, len(self._series))
