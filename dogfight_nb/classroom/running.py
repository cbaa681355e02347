"""Many trials of an experiment, run in slices so that the kernel stays free."""

from time import monotonic

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.drop_plot import MOST_DOTS, MOST_FALLING, Results
from dogfight_nb.probability.estimates import Estimate, Mean
from dogfight_nb.probability.outcomes import Outcome, as_outcome
from dogfight_nb.probability.sample import Sample
from dogfight_nb.probability.seeds import derive_seed
from dogfight_nb.probability.trials import Bounded, Watched

from .analysis import Analysis, blaming_the_rule
from .event import CountedEvent
from .work import Trial, watched_trial

MOST_TRIALS = 1_000_000
SLICE_SECONDS = 0.05  # short, because a room shares its processor among a whole class
_POINTS_A_DOUBLING = 12


class Running:
    """A simulation in progress. Its results do not depend on how the trials are sliced."""

    def __init__(self, analysis: Analysis, seed: int) -> None:
        self.analysis = analysis
        self.counts = Sample()
        self.trials = 0
        self.owed = 0
        self.watched: Trial | None = None  # the first trial of the latest order
        self._landed = 0  # how many trials came before that order
        self._first: list[Outcome] = []
        self._falling: list[Outcome] = []
        self._chance = Bounded(derive_seed("running", seed))
        self._marks: dict[int, Sample] = {}  # the counts so far, at ever longer intervals
        self._means: list[Mean] = []  # at the marks
        self._next_mark = 1

    @property
    def results(self) -> Results:
        """What the plot needs."""
        return Results(self.counts, self._first, self._falling, self._landed)

    def order(self, trials: int) -> None:
        """Ask for more trials. The first is watched, so that its dice and cards can be shown."""
        if self.trials + self.owed + trials > MOST_TRIALS:
            raise IllegalMove(f"The lab stops at {MOST_TRIALS:,} trials. Press Start again.")
        if not self.owed:
            self.watched = watched_trial(self.analysis, Watched(self._chance))
            self._landed = self.trials
            self._falling = []
            self._count(self.watched.outcome)
            trials -= 1
        self.owed += trials
        self.work()

    def work(self) -> None:
        """Run one slice of the trials that are owed."""
        stop = monotonic() + SLICE_SECONDS
        owed = self.owed
        self.owed = 0  # A rule that raises is not tried again.
        with blaming_the_rule(), self.analysis.experiment.running() as rule:
            while owed:
                self._count(rule(self._chance))
                owed -= 1
                if monotonic() > stop:
                    break
        self.owed = owed

    def _count(self, result: Outcome) -> None:
        self._chance.results.clear()
        outcome = as_outcome(result)
        self.counts[outcome] = self.counts.get(outcome, 0) + 1
        if self.trials < MOST_DOTS:
            self._first.append(outcome)
        if len(self._falling) < MOST_FALLING:
            self._falling.append(outcome)
        self.trials += 1
        if self.trials == self._next_mark:
            self._marks[self.trials] = Sample(self.counts)
            self._next_mark += 1 + self.trials // _POINTS_A_DOUBLING

    def history(self, event: CountedEvent) -> list[Estimate]:
        """Return the relative frequency of an event as the number of trials grew."""
        marks = self._marks | {self.trials: self.counts}
        return [Estimate(event.hits(counts), done) for done, counts in marks.items() if done]

    def means(self) -> list[Mean]:
        """Return the mean outcome as the number of trials grew."""
        self._means += [counts.mean() for counts in [*self._marks.values()][len(self._means) :]]
        is_at_a_mark = not self.trials or self.trials in self._marks
        return self._means if is_at_a_mark else [*self._means, self.counts.mean()]
