"""Pages to print, in black and white: the plan, worksheets, keys and rule sheets."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import chain, groupby, zip_longest
from math import floor, sqrt
from pathlib import Path

from dogfight_nb.builder.apparatus import MOST_IN_A_SENTENCE, Column
from dogfight_nb.common.errors import BadOption, counted, listed, quoted
from dogfight_nb.drawing.charts import exact_words, tail_note
from dogfight_nb.drawing.displays import table, ways_table
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.trees import tree_picture
from dogfight_nb.drawing.two_events import TwoEvents
from dogfight_nb.drawing.two_events.regions import read_events
from dogfight_nb.framework.question import Question
from dogfight_nb.probability.estimates import wilson
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.tails import tail_of
from dogfight_nb.probability.trials import Watched

from .analysis import Analysis
from .diagram_sheets import diagram_sheet, tree_sheet
from .event_menu import EventMenu
from .lessons import questions_for
from .paths import Leg, TreePath, paths_of
from .rule_sheets import rule_sheet, sheets_of
from .statistic import Statistic
from .work import Work, watched_trial

VERSIONS = "ABCD"
PUPILS = 30
_DIAGRAM_PAPERS = ("blank diagrams", "diagrams")
_LONGEST_FRACTION = 13  # characters
_MOST_PATHS, _MOST_LEGS = 12, 3  # that fit on a sheet
_MOST_COLUMNS = 12  # for trials
_TRIALS_READ, _MOST_STEPS = 8, 5
_MOST_PATHS_DRAWN, _MOST_LEGS_DRAWN, _LONGEST_LABEL = 6, 2, 14  # that stay readable as a picture

_STYLE = Path(__file__).with_name("paper.css")
_BLANK = el("span.blank")
_BINDER = (
    "a session ends after 10 idle minutes, even with its tab open, and you are idle from minute "
    "10 to 22. Click a step now and then; in a live class, your pupils' clicks count. If it "
    "ends, a reload says “Binder not found”: open the launch link again, and resume your class "
    "from Saved work."
)


def document(title: str, pages: Iterable[Markup]) -> Markup:
    """Wrap pages in a whole HTML document, with the style for printing."""
    style = el("style", Markup(_STYLE.read_text("utf-8")))
    head = el("head", el("meta", charset="utf-8"), el("title", title), style)
    return join(Markup("<!doctype html>"), el("html", head, el("body", pages), lang="en"))


def spread_note(work: Work, pupils: int, trials: int) -> str:
    """Tell the teacher how many pupils will get a result that points the wrong way."""
    lesson, exact, chance = work.lesson, work.shown_analysis.exact, work.chance
    if not exact or chance is None:
        return ""
    counts = exact.count(work.event.accepts, trials)
    if chance > Fraction(1, 2):
        limit = floor(trials * (chance - Fraction(1, 8)))
        odd, words = counts.probability(lambda hits: hits <= limit), f"{limit} or fewer"
    else:
        limit = -floor(-trials * (chance + Fraction(1, 8)))
        odd, words = counts.probability(lambda hits: hits >= limit), f"{limit} or more"
    expected = round(pupils * odd)
    if not expected:
        return ""
    return (
        f"Expect about {expected} of {pupils} pupils to find that {lesson.event_words} in "
        f"{words} of their {trials} {lesson.noun}s. They have done nothing wrong."
    )


def _solution(work: Work) -> str:
    lesson = work.lesson
    if not lesson.solution:
        return ""
    after = Analysis(lesson.experiment.with_params(**lesson.solution))
    assert after.exact
    mean = (
        f" The mean is {after.exact.mean()}."
        if all(type(outcome) is int for outcome in after.exact)
        else ""
    )
    return (
        f" One answer is “{'; '.join(map(after.describe, lesson.solution))}”. The exact chance of "
        f"“{work.event.name}” becomes {exact_words(work.event.chance(after.exact))}.{mean}"
    )


def _exact_answer(work: Work) -> str:
    """State the true value of what the class predicts."""
    if work.exact_answer is None:
        return "This one is too large to work out exactly, so the class estimates it."
    note = tail_note(tail_of(work.exact_answer))
    exactly = work.statistic.exact_words(work.exact_answer)
    return f"{work.to_predict[0].upper()}{work.to_predict[1:]}: {exactly}. {note}".strip()


def _what_pooling_shows(work: Work) -> str:
    """Say how far pupils' results will stray, and how much nearer the whole class will come."""
    exact, trials = work.analysis.exact, work.trials_each
    if not exact:
        return ""
    if work.statistic.is_of_numbers:
        spread = exact.sd() * sqrt(trials)
        spread /= 1 if work.statistic is Statistic.TOTAL else trials
        return (
            f"Pupils' {work.statistic}s will have a standard deviation of about {spread:.2g}. "
            f"For the mean of all {PUPILS} dots it is {spread / sqrt(PUPILS):.2g}."
        )
    total = PUPILS * trials
    low, high = wilson(float(work.event.chance(exact) * total), total)
    narrowed = f"Pooling all {total} narrows the estimate to about ±{(high - low) / 2:.0%}."
    return f"{spread_note(work, PUPILS, trials)} {narrowed}"


def plan_page(work: Work) -> Markup:
    """Lay out a 50-minute lesson, minute by minute."""
    lesson, analysis = work.lesson, work.analysis
    noun = lesson.noun
    questions = questions_for(lesson, VERSIONS[0])
    answer = _exact_answer(work)
    pooled = f"Paste the result codes, or open a form's spreadsheet. {_what_pooling_shows(work)}"
    steps: list[tuple[str, str, object]] = [
        ("Before", "Prepare", "Under Class, print the worksheets and keys."),
        (
            "0–5",
            "Open",
            "Press Go live, and show the link: results then arrive by themselves. Or press Start "
            f"a class: pupils enter its code and a seat number {work.where_codes_go}. "
            "With no devices, use real dice and the worksheet.",
        ),
        ("5–10", "Watch", lesson.show or f"Under Play, run one {noun} on the projector."),
        ("10–13", "Predict", f"Each pupil locks in a prediction of {work.to_predict}."),
        (
            "13–22",
            "Play",
            f"{counted(work.trials_each, noun)} each, on screen or at the table. {lesson.by_hand} "
            "With a class code, each pupil then hands in a result code.",
        ),
        ("22–29", "Pool", pooled),
        ("29–35", "Simulate", "Run 1, 10, 100 and 10,000. Ask what happens to the band, and why."),
        ("35–44", "Explain", f"Go through the working and the diagrams. {lesson.explanation}"),
        ("44–48", "Change", lesson.challenge + _solution(work)),
    ]
    if questions:
        last = questions[0]
        steps.append(("48–50", "Quiz", f"{last.text} Answer: {last.words()}."))
    return join(
        el("h1", lesson.title),
        el("p", analysis.question != lesson.title and analysis.question + " ", el("b", answer)),
        analysis.rules and el("p", analysis.rules),
        lesson.misconception and el("p", el("b", "The misconception: "), lesson.misconception),
        table(("Minute", "Step", "What happens"), steps),
        el("p.small", el("b", "On Binder: "), _BINDER),
    )


def _versions(work: Work) -> dict[str, list[Question]]:
    """Return versions A to D, or one with no letter if the questions never vary."""
    versions = {version: questions_for(work.lesson, version) for version in VERSIONS}
    texts = {tuple(question.text for question in questions) for questions in versions.values()}
    return versions if len(texts) > 1 else {"": versions[VERSIONS[0]]}


def _paths_table(paths: list[TreePath], with_chances: bool) -> Markup:
    """List the paths. Each column is a roll or draw, headed by its title if all paths agree."""
    stages = list(zip_longest(*(path.legs for path in paths)))
    titles = [{leg.title for leg in stage if leg} for stage in stages]
    headings = [min(used) if len(used) == 1 else "then" for used in titles]

    def cell(leg: Leg, heading: str) -> str:
        words = leg.results if leg.title == heading else f"{leg.title}: {leg.results}"
        if leg.node.is_weighted and not with_chances:
            words += f" ({leg.ways} in {leg.total})"
        return words

    def row(path: TreePath) -> list[str]:
        cells = list(map(cell, path.legs, headings))
        blanks = [""] * (len(headings) - len(cells))
        ending = [path.end, path.working] if with_chances else [path.end]
        return [*cells, *blanks, *ending]

    last_headings = ["Result", "Chance"] if with_chances else ["Result"]
    return table([*headings, *last_headings], map(row, paths), class_="small")


def _look_up_table(work: Work) -> Markup | None:
    """Show what each roll or card means, so that a trial can be played with no device."""
    paths = paths_of(work.analysis.tree, _MOST_PATHS, _MOST_LEGS)
    is_wanted = work.lesson.needs_look_up or not work.lesson.by_hand
    has_hand = any(leg.node.kind == "hand" for path in paths for leg in path.legs)
    return _paths_table(paths, with_chances=False) if paths and is_wanted and not has_hand else None


def _what_to_throw(work: Work, has_table: bool) -> Markup | None:
    """Say what to roll or draw, for a teacher's experiment that has no instructions."""
    if work.analysis.game or work.lesson.by_hand:
        return None
    trials = [watched_trial(work.analysis, Watched(Seeded(seed))) for seed in range(_TRIALS_READ)]
    asked = [[str(throw.node).rstrip(".") for throw in trial.kept] for trial in trials]
    if all(steps == asked[0] for steps in asked):
        runs = ((words, len(list(run))) for words, run in groupby(asked[0]))
        steps = [f"{words}, {count} times" if count > 1 else words for words, count in runs]
    else:
        steps = [f"{words}, as needed" for words in dict.fromkeys(chain(*asked))]
    is_weighted = any(throw.node.is_weighted for trial in trials for throw in trial.kept)
    return el(
        "p",
        len(steps) <= _MOST_STEPS and not has_table and (f"{step}. " for step in steps),
        is_weighted and "For a chance such as 3 in 10, draw from 10 slips of which 3 are marked.",
    )


def _long_lists(analysis: Analysis) -> list[Markup]:
    """Print each column of data that is too long to stand in the instructions."""
    pieces = [stage.apparatus for stage in analysis.model.stages] if analysis.model else []
    return [
        el("p.small", "The list: ", ", ".join(piece.values))
        for piece in dict.fromkeys(pieces)
        if isinstance(piece, Column) and piece.size() > MOST_IN_A_SENTENCE
    ]


def _needed_rules(work: Work) -> list[Markup]:
    """Return the game's rule sheets, if the lesson does not say how to play a trial."""
    game = work.analysis.game
    if not game or work.lesson.by_hand:
        return []
    return [rule_sheet(game, sheet) for sheet in sheets_of(game).values()]


def _worksheets(work: Work) -> list[Markup]:
    """Return every version, and then the game's rules if nothing shorter explains a trial."""
    look_up = _look_up_table(work)
    rules = [] if look_up else _needed_rules(work)
    how = join(_what_to_throw(work, has_table=bool(look_up)), look_up)
    sheets = (
        _worksheet(work, version, questions, how, rules_follow=bool(rules))
        for version, questions in _versions(work).items()
    )
    return [*sheets, *rules]


def _worksheet(
    work: Work,
    version: str,
    questions: list[Question],
    how_to_play: Markup,
    rules_follow: bool,
) -> Markup:
    lesson, analysis = work.lesson, work.analysis
    found = work.statistic if work.statistic.is_of_numbers else "estimate"
    return el(
        "section.worksheet",
        el("h1", el("small", version and f"Sheet {version} · ", "Seat ", _BLANK), lesson.title),
        analysis.question != lesson.title and el("p", analysis.question),
        el("p", lesson.by_hand),
        not (analysis.is_data and lesson.by_hand) and el("p", analysis.rules),
        _long_lists(analysis),
        rules_follow and el("p", "Play it by the rules at the end of these sheets."),
        el("h2", "Predict"),
        el("p", f"What is {work.to_predict}? ", _BLANK),
        el("p.fold", "Fold here until you have predicted"),
        el("h2", "Play"),
        how_to_play,
        _results_table(work),
        el("h2", "Compare"),
        el("p", f"My {found} ", _BLANK, f" The class's {found} ", _BLANK, " Exact ", _BLANK),
        bool(questions) and el("h2", "Work it out"),
        el("ol.ask", map(_asked, questions)),
    )


def _results_table(work: Work) -> Markup:
    """Give each trial a box, or if there are too many, one wide box for them all."""
    is_of_numbers, trials = work.statistic.is_of_numbers, work.trials_each
    columns: list[object] = list(range(1, trials + 1))
    if trials > _MOST_COLUMNS:
        columns = [f"All {trials} results" if is_of_numbers else f"Tally, out of {trials}"]
    task = "Result" if is_of_numbers else f"Tick if “{work.event.name}”"
    if trials > 1:
        columns.append("Total")
    headings = (work.lesson.noun.capitalize(), *columns)
    return table(headings, [(task, *[""] * len(columns))], class_="tally")


def _asked(question: Question) -> Markup:
    """A question has a line for its answer, or a box to tick beside each choice."""
    if not question.choices:
        return el("li", _BLANK, question.text)
    choices = el("div.choices", (el("span", choice) for choice in question.choices))
    return el("li", question.text, " Tick one.", choices)


def _working(work: Work) -> Markup | None:
    """Show the whole tree, as a picture if it is small or else as a table. Never show part."""
    tree = work.analysis.tree
    paths = paths_of(tree, _MOST_PATHS_DRAWN, _MOST_LEGS_DRAWN)
    labels = [leg.results for path in paths for leg in path.legs] + [path.end for path in paths]
    if tree and paths and max(map(len, labels)) <= _LONGEST_LABEL:
        event = () if work.statistic.is_of_numbers else work.event
        return el("p", tree_picture(tree.unfolded(), event=event))
    paths = paths_of(tree, _MOST_PATHS, _MOST_LEGS)
    return _paths_table(paths, with_chances=True) if paths else None


def _mistake_words(mistake: Fraction | str) -> str:
    if isinstance(mistake, str):
        return f"“{mistake}”"
    return str(mistake) if len(str(mistake)) <= _LONGEST_FRACTION else f"{float(mistake):.3g}"


def key(work: Work, version: str, questions: list[Question]) -> Markup:
    """Lay out the answers to one version of the worksheet, with the usual mistakes."""

    def worked(question: Question) -> Markup:
        slips = (f"If {_mistake_words(slip)}: {why} " for slip, why in question.wrong.items())
        answer = el("p", el("b", question.words()), " ", question.why)
        return el("li", answer, el("small", slips))

    lesson, exact = work.lesson, work.analysis.exact
    return el(
        "section.key",
        el("h1", el("small", f"Key to sheet {version}" if version else "Key"), lesson.title),
        el("ol", map(worked, questions)),
        exact
        and (
            el("h2", "Exact chances"),
            el("p", _exact_answer(work)),
            len(exact) <= 13 and ways_table(exact, class_="small"),
            _working(work),
        ),
    )


def diagram_paper(work: Work, two: TwoEvents, blank: bool) -> Markup:
    """Make a whole HTML document of the pictures of two events, and the tree."""
    sheets = diagram_sheet(work, two, blank, line=_BLANK), tree_sheet(work, blank)
    return document(f"{work.lesson.title} (diagrams)", filter(None, sheets))


def papers_of(analysis: Analysis) -> tuple[str, ...]:
    """Name the pages that can be printed for an experiment."""
    diagrams = _DIAGRAM_PAPERS if analysis.exact else ()
    rules = sheets_of(analysis.game) if analysis.game else ()
    return ("plan", "worksheets", "keys", *diagrams, *rules)


def paper(name: str, work: Work, events: object = None) -> Markup:
    """Make a whole HTML document.

    Args:
        name: One of `papers_of`.
        work: The lesson.
        events: A teacher's two named events, for the diagrams.
    """
    work = replace(work, withheld=False)
    lesson, analysis = work.lesson, work.analysis
    if name == "plan":
        pages = [el("section.plan", plan_page(work))]
    elif name == "worksheets":
        pages = _worksheets(work)
    elif name == "keys":
        pages = [key(work, *version) for version in _versions(work).items()]
    elif name in _DIAGRAM_PAPERS and analysis.exact:
        if events is None:
            menu = EventMenu(analysis, work.event)
            two = menu.two_events(*menu.usual_pair)
        else:
            two = read_events(analysis.exact, events)
        return diagram_paper(work, two, blank=name == "blank diagrams")
    elif analysis.game and name in papers_of(analysis):
        pages = [rule_sheet(analysis.game, sheets_of(analysis.game)[name])]
    else:
        raise BadOption(f"There is no page {quoted(name)}. Choose {listed(papers_of(analysis))}.")
    return document(f"{lesson.title} ({name})", pages)
