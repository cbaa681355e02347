"""A trial on the screen: its apparatus, and for a game's experiment, that game's board."""

from fractions import Fraction

from dogfight_nb.classroom.analysis import Analysis, blaming_the_rule
from dogfight_nb.classroom.work import Trial
from dogfight_nb.common.display import label
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.drawing.trial_picture import (
    MOST_IN_FULL,
    at_rest,
    seconds_for,
    uses_in_turn,
    uses_in_words,
    waiting,
)
from dogfight_nb.framework.registry import spec_named
from dogfight_nb.framework.replay import Replay, ReplayFrame, replay_of, scene_at
from dogfight_nb.probability.trials import Bounded, ChanceResult, Watched

MOST_IN_A_STRIP = 4


def shown_uses(trial: Trial, analysis: Analysis) -> list[ChanceResult]:
    """Return a trial's uses of chance, less those that a game's rules make to no effect."""
    return [use for use in trial.kept if not (analysis.game and use.node.why in analysis.idle)]


def trial_in_words(trial: Trial, analysis: Analysis) -> str:
    """Say what a trial drew and how it ended, for a screen reader."""
    drew = uses_in_words(shown_uses(trial, analysis))
    ending = f"The outcome is {label(trial.outcome)}."
    return f"{drew}. {ending}" if drew else ending


def _ruled_out(trial: Trial) -> Markup | None:
    if not trial.fresh_starts:
        return None
    if not trial.kept:
        return el("p", "That try does not meet the condition, so it does not count. Start again.")
    tries = len(trial.fresh_starts)
    return el("small", f"{tries:,} {'try was' if tries == 1 else 'tries were'} ruled out, then")


def _outcome(trial: Trial, is_counted: bool, wait: float) -> Markup:
    look = "dfl-counts" if is_counted else None
    words = label(trial.outcome)
    if isinstance(trial.outcome, Fraction) and trial.outcome.denominator > 1:
        words += f" ({float(trial.outcome):.4g})"
    return el("strong.dfl-outcome", words, class_=look, style=waiting(wait))


def trial_picture(
    trial: Trial, analysis: Analysis, number: int, is_counted: bool, real: bool, strip: bool
) -> Markup:
    """Draw a trial's apparatus in turn, and then its outcome.

    Args:
        trial: The trial, which may be unfinished.
        analysis: Its experiment.
        number: Which trial it is. A new number plays the animation again.
        is_counted: Whether its outcome is in the event that the class counts.
        real: Whether it was made with real things, each of which is shown as it is entered.
        strip: Whether it has only one low row.
    """
    uses = shown_uses(trial, analysis)
    room = MOST_IN_A_STRIP if strip else MOST_IN_FULL
    wait = 0 if real else seconds_for(len(uses))
    return el(
        "div.dfl-trial",
        _ruled_out(trial),
        el("div.dfl-uses", uses_in_turn(uses, None if real else number, room, together=real)),
        not trial.pending and _outcome(trial, is_counted, wait),
        data_key=f"{real}-{number}",
        data_uses=len(uses) if len(uses) <= room else "many",
    )


def ready_to_play(analysis: Analysis, with_board: bool = False) -> Markup:
    """Draw the first apparatus at rest, or a game's opening position."""
    chance = Watched(Bounded(0))
    trial = Trial(chance.throws, analysis.run(chance), None, chance.fresh_starts)
    replay = replay_on_board(trial, analysis) if with_board else None
    if replay and replay.moments[0].results == 0:
        return board_picture(trial, analysis, replay, replay.moments[0], 0, False)
    first = [at_rest(use.node) for use in shown_uses(trial, analysis)[:1]]
    return el("div.dfl-trial", el("div.dfl-uses", first), data_key="ready", data_uses=1)


def replay_on_board(trial: Trial, analysis: Analysis) -> Replay | None:
    """Play a finished trial again for the board, if its experiment has one."""
    if not analysis.game:
        return None
    with blaming_the_rule():
        return replay_of(analysis.experiment, [use.result for use in trial.kept], trial.outcome)


def board_picture(
    trial: Trial,
    analysis: Analysis,
    replay: Replay,
    moment: ReplayFrame,
    number: int,
    is_counted: bool,
) -> Markup:
    """Draw one moment of a replay, over the dice and cards that it has used so far."""
    assert analysis.game
    spec = spec_named(analysis.game)
    scene = scene_at(spec.rules, replay, moment)
    is_over = number > 0 and moment is replay.moments[-1]
    so_far = trial if is_over else Trial(trial.kept[: moment.results])
    uses = shown_uses(so_far, analysis)
    room = MOST_IN_A_STRIP if len(shown_uses(trial, analysis)) <= MOST_IN_A_STRIP else 0
    strip = el(
        "div.dfl-trial",
        el("div.dfl-uses", uses_in_turn(uses, number, room, together=True)),
        is_over and _outcome(trial, is_counted, 0.4),
        data_key=number,
        data_uses=len(uses) if room else "many",
    )
    caption = scene.event.text if scene.event else moment.caption
    board = el("div.dfl-board", spec.board.picture(scene), data_key=f"board-{number}")
    return el("div.dfl-replay", board, el("p", caption), el("div.dfl-strip", strip))
