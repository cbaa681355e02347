"""Pages to print, in black and white: the plan, worksheets, keys and rule sheets."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import chain, groupby, zip_longest
from math import floor
from typing import Any

from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.drawing.charts import exact_words
from dogfight_nb.drawing.displays import table, ways_table
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.trees import tree_picture
from dogfight_nb.framework.question import Question
from dogfight_nb.probability.chance import Seeded
from dogfight_nb.probability.estimates import wilson
from dogfight_nb.probability.tree import Tree
from dogfight_nb.probability.trials import Watched

from .analysis import Analysis
from .class_codes import USUAL_TRIALS
from .lessons import questions_for
from .paths import Leg, Path, paths_of
from .rule_sheets import rule_sheet, sheets_of
from .work import Work, watched_trial

VERSIONS = "ABCD"
PUPILS = 30
_LONGEST_FRACTION = 13  # characters
_MOST_PATHS, _MOST_LEGS = 12, 3  # that fit on a sheet
_TRIALS_READ, _MOST_STEPS = 8, 5
_MOST_PATHS_DRAWN, _MOST_LEGS_DRAWN, _LONGEST_LABEL = 6, 2, 14  # that stay readable as a picture

# The box fits both A4 and US Letter.
_STYLE = Markup(
    "@page{margin:13mm}"
    "body{margin:0;color:#000;background:#fff;font:10.5pt/1.3 system-ui,Helvetica,sans-serif}"
    "section{max-width:184mm;margin:auto}section+section{break-before:page}"
    "h1{margin:0 0 2mm;font-size:18pt}h1 small{float:right;font-size:11pt;font-weight:400}"
    "h2{margin:3.5mm 0 1mm;font-size:12pt}p{margin:0 0 1.6mm}ol{margin:0;padding-left:6mm}"
    "li{margin-bottom:1.5mm;break-inside:avoid}table{width:100%;border-collapse:collapse}"
    "th,td{padding:1mm 1.6mm;border:.2mm solid #555;text-align:left;vertical-align:top}"
    ".tally td{height:8mm;min-width:9mm}.tally th{white-space:nowrap}"
    ".blank{display:inline-block;width:24mm;height:6mm;border-bottom:.3mm solid}"
    ".fold{margin:3mm 0 0;border-bottom:.3mm dashed;font-size:8pt;text-align:right}"
    ".key li b{margin-right:2mm;padding:0 1.5mm;border:.3mm solid}"
    ".ask li{min-height:19mm}.ask .blank{float:right;margin:5mm 0 0 4mm}"
    ".lesson th{white-space:nowrap}.key svg{max-width:100%;max-height:74mm}"
    ".small{margin:2mm 0;font-size:9pt}.small tbody th{font-weight:400}"
    ".small :is(th,td){padding:.5mm 1.6mm}"
    ".rules{columns:2;column-gap:6mm;line-height:1.22}.rules p{margin-bottom:.5em}"
    ".rules img{display:block;max-width:100%;max-height:52mm;margin:0 auto 2mm}"
)
_BLANK = el("span.blank")
_BINDER = (
    "a session ends after 10 idle minutes, even with its tab open, and you are idle from minute "
    "10 to 22. Click a step now and then; in a live class, your pupils' clicks count. If it "
    "ends, a reload says “Binder not found”: open the launch link again, and resume your class "
    "from the shelf."
)


def document(title: str, pages: Iterable[Markup]) -> Markup:
    head = el("head", el("meta", charset="utf-8"), el("title", title), el("style", _STYLE))
    return join(Markup("<!doctype html>"), el("html", head, el("body", pages), lang="en"))


def answer_words(question: Question, value: Fraction | None = None) -> str:
    value = question.answer if value is None else value
    if question.is_chance and 0 <= value <= 1:
        return exact_words(value)
    if value.denominator == 1:
        return str(value)
    return f"{value if len(str(value)) <= _LONGEST_FRACTION else ''} ≈ {float(value):.4g}".strip()


def spread_note(work: Work, pupils: int, trials: int) -> str:
    """How many pupils will get a result that points the wrong way."""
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
        if all(type(each) is int for each in after.exact)
        else ""
    )
    return (
        f" One answer is “{'; '.join(map(after.describe, lesson.solution))}”. The exact chance of "
        f"“{work.event.name}” becomes {exact_words(work.event.chance(after.exact))}.{mean}"
    )


def plan_page(work: Work, trials: int = USUAL_TRIALS) -> Markup:
    lesson, analysis = work.lesson, work.analysis
    exact, noun = analysis.exact, lesson.noun
    questions = questions_for(lesson, VERSIONS[0])
    pooled = "Paste the result codes, or open a form's spreadsheet. Lids down."
    answer = "This one is too large to work out exactly, so the class estimates it."
    if exact:
        chance, total = work.event.chance(exact), PUPILS * trials
        low, high = wilson(float(chance * total), total)
        answer = f"The exact chance that {lesson.event_words} is {exact_words(chance)}."
        pooled += (
            f" {spread_note(work, PUPILS, trials)} Pooling all {total} narrows the "
            f"estimate to about ±{(high - low) / 2:.0%}."
        )
    steps: list[tuple[str, str, Any]] = [
        ("Before", "Prepare", "Under Class, print the worksheets and keys."),
        (
            "0–5",
            "Open",
            "Press Go live, and show the link: results then arrive by themselves. Or press Start "
            f"a class: pupils enter its code and a seat number {work.where_codes_go}. "
            "With no devices, use real dice and the worksheet.",
        ),
        ("5–10", "Watch", lesson.show or f"Under Play, run one {noun} on the projector."),
        ("10–13", "Predict", f"Each pupil locks in the chance that {lesson.event_words}."),
        (
            "13–22",
            "Play",
            f"{trials} {noun}s each, on screen or at the table. {lesson.by_hand} "
            "With a class code, each pupil then hands in a result code.",
        ),
        ("22–29", "Pool", pooled),
        ("29–35", "Simulate", "Run 1, 10, 100 and 10,000. Ask what happens to the band, and why."),
        ("35–44", "Explain", f"Unfold the tree, then count the grid. {lesson.explanation}"),
        ("44–48", "Change", lesson.challenge + _solution(work)),
    ]
    if questions:
        last = questions[0]
        steps.append(("48–50", "Quiz", f"{last.text} Answer: {answer_words(last)}."))
    return join(
        el("h1", lesson.title),
        el("p", analysis.question != lesson.title and analysis.question + " ", el("b", answer)),
        analysis.rules and el("p", analysis.rules),
        lesson.misconception and el("p", el("b", "The misconception: "), lesson.misconception),
        table(("Minute", "Step", "What happens"), steps),
        el("p.small", el("b", "On Binder: "), _BINDER),
    )


def _versions(work: Work) -> dict[str, list[Question]]:
    """A to D, or one with no letter where the questions never vary."""
    versions = {version: questions_for(work.lesson, version) for version in VERSIONS}
    texts = {tuple(each.text for each in questions) for questions in versions.values()}
    return versions if len(texts) > 1 else {"": versions[VERSIONS[0]]}


def _paths_table(paths: list[Path], with_chances: bool) -> Markup:
    """A column for each roll or draw, headed by its title where all the paths agree on it."""
    stages = list(zip_longest(*(path.legs for path in paths)))
    titles = [{leg.title for leg in stage if leg} for stage in stages]
    headings = [min(each) if len(each) == 1 else "then" for each in titles]

    def cell(leg: Leg, heading: str) -> str:
        share = f" ({leg.ways} in {leg.total})" * (leg.node.is_weighted and not with_chances)
        return f"{leg.title}: " * (leg.title != heading) + leg.results + share

    def row(path: Path) -> list[str]:
        cells = list(map(cell, path.legs, headings))
        blanks = [""] * (len(headings) - len(cells))
        return [*cells, *blanks, path.end, *[path.working] * with_chances]

    return table([*headings, "Result", *["Chance"] * with_chances], map(row, paths), class_="small")


def _look_up_table(work: Work) -> Markup | None:
    """So that a trial can be played with no device, where no words say how."""
    paths = paths_of(work.analysis.tree, _MOST_PATHS, _MOST_LEGS)
    is_wanted = work.lesson.needs_look_up or not work.lesson.by_hand
    has_hand = any(leg.node.kind == "hand" for path in paths for leg in path.legs)
    return _paths_table(paths, with_chances=False) if paths and is_wanted and not has_hand else None


def _what_to_throw(work: Work, has_table: bool) -> Markup | None:
    """For a teacher's own experiment with no words of its own, what a few trials ask for."""
    if work.analysis.game or work.lesson.by_hand:
        return None
    trials = [watched_trial(work.analysis, Watched(Seeded(seed))) for seed in range(_TRIALS_READ)]
    asked = [[str(throw.node).rstrip(".") for throw in trial.kept] for trial in trials]
    if all(each == asked[0] for each in asked):
        runs = ((words, len(list(run))) for words, run in groupby(asked[0]))
        steps = [words + f", {count} times" * (count > 1) for words, count in runs]
    else:
        steps = [f"{words}, as needed" for words in dict.fromkeys(chain(*asked))]
    is_weighted = any(throw.node.is_weighted for trial in trials for throw in trial.kept)
    return el(
        "p",
        len(steps) <= _MOST_STEPS and not has_table and (f"{each}. " for each in steps),
        is_weighted and "For a chance such as 3 in 10, draw from 10 slips of which 3 are marked.",
    )


def _needed_rules(work: Work) -> list[Markup]:
    """The game's own sheets, for a trial that has no words of its own."""
    game = work.analysis.game
    if not game or work.lesson.by_hand:
        return []
    return [rule_sheet(game, sheet) for sheet in sheets_of(game).values()]


def _worksheets(work: Work, trials: int) -> list[Markup]:
    """Every version, and then the game's rules if nothing shorter explains a trial."""
    look_up = _look_up_table(work)
    rules = [] if look_up else _needed_rules(work)
    how = join(_what_to_throw(work, has_table=bool(look_up)), look_up)
    sheets = (
        _worksheet(work, version, questions, trials, how, rules_follow=bool(rules))
        for version, questions in _versions(work).items()
    )
    return [*sheets, *rules]


def _worksheet(
    work: Work,
    version: str,
    questions: list[Question],
    trials: int,
    how_to_play: Markup,
    rules_follow: bool,
) -> Markup:
    lesson, analysis = work.lesson, work.analysis
    numbers = range(1, trials + 1) if trials <= 12 else ["Tally"]
    return el(
        "section",
        el("h1", el("small", version and f"Sheet {version} · ", "Seat ", _BLANK), lesson.title),
        analysis.question != lesson.title and el("p", analysis.question),
        el("p", lesson.by_hand),
        not (analysis.game and lesson.by_hand) and el("p", analysis.rules),
        rules_follow and el("p", "Play it by the rules at the end of these sheets."),
        el("h2", "Predict"),
        el("p", f"I think the chance that {lesson.event_words} is ", _BLANK),
        el("p.fold", "Fold here until you have predicted"),
        el("h2", "Play"),
        how_to_play,
        table(
            (lesson.noun.capitalize(), *numbers, "Total"),
            [(f"Tick if “{work.event.name}”", *[""] * (len(numbers) + 1))],
            class_="tally",
        ),
        el("h2", "Compare"),
        el("p", "My estimate ", _BLANK, " The class's estimate ", _BLANK, " Exact ", _BLANK),
        bool(questions) and el("h2", "Work it out"),
        el("ol.ask", (el("li", _BLANK, question.text) for question in questions)),
    )


def _working(tree: Tree | None) -> Markup | None:
    """The whole tree, as a picture where that can be read, or none of it."""
    paths = paths_of(tree, _MOST_PATHS_DRAWN, _MOST_LEGS_DRAWN)
    labels = [leg.results for path in paths for leg in path.legs] + [path.end for path in paths]
    if tree and paths and max(map(len, labels)) <= _LONGEST_LABEL:
        return el("p", tree_picture(tree.unfolded()))
    paths = paths_of(tree, _MOST_PATHS, _MOST_LEGS)
    return _paths_table(paths, with_chances=True) if paths else None


def key(work: Work, version: str, questions: list[Question]) -> Markup:
    def worked(question: Question) -> Markup:
        slips = (
            f"If {each if len(str(each)) <= _LONGEST_FRACTION else f'{float(each):.3g}'}: {why} "
            for each, why in question.wrong.items()
        )
        answer = el("p", el("b", answer_words(question)), " ", question.why)
        return el("li", answer, el("small", slips))

    lesson, exact = work.lesson, work.analysis.exact
    return el(
        "section.key",
        el("h1", el("small", f"Key to sheet {version}" if version else "Key"), lesson.title),
        el("ol", map(worked, questions)),
        exact
        and (
            el("h2", "Exact chances"),
            el("p", f"That {lesson.event_words}: {exact_words(work.event.chance(exact))}."),
            len(exact) <= 13 and ways_table(exact, class_="small"),
            _working(work.analysis.tree),
        ),
    )


def papers_of(analysis: Analysis) -> tuple[str, ...]:
    return ("plan", "worksheets", "keys", *(sheets_of(analysis.game) if analysis.game else ()))


def paper(name: str, work: Work, trials: int = USUAL_TRIALS) -> Markup:
    """A whole HTML document."""
    work = replace(work, withheld=False)
    lesson, analysis = work.lesson, work.analysis
    if name == "plan":
        pages = [el("section.plan", plan_page(work, trials))]
    elif name == "worksheets":
        pages = _worksheets(work, trials)
    elif name == "keys":
        pages = [key(work, *version) for version in _versions(work).items()]
    elif analysis.game and name in papers_of(analysis):
        pages = [rule_sheet(analysis.game, sheets_of(analysis.game)[name])]
    else:
        raise BadOption(f"There is no page {quoted(name)}. Choose {listed(papers_of(analysis))}.")
    return document(f"{lesson.title} ({name})", pages)
