"""One puzzle, drawn before and after it is answered.

Nothing that depends on the moves' values is drawn before then, so the page cannot give it away.
"""

from fractions import Fraction

from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, image
from dogfight_nb.drawing.odds import percent
from dogfight_nb.framework.puzzle import LETTERS, Answer, Puzzle
from dogfight_nb.framework.registry import spec_of
from dogfight_nb.framework.scene import Scene

from ..game.layout import emblem
from ..menu_pictures import game_picture

PICTURE_WIDTH = 400  # pixels, in a notebook that has no kernel
_LONGEST_FRACTION = 2_000  # as a denominator


def picture(puzzle: Puzzle, is_answered: bool = False) -> Markup:
    """Draw the position as the seat sees it."""
    me = puzzle.me
    scene = Scene(me.view, me.log, me, show_odds=is_answered, in_challenge=True)
    drawn = puzzle.kind.picture(scene, [answer.move for answer in puzzle.answers])
    return drawn or spec_of(me.rules).board.picture(Scene(me.view, [], show_odds=False))


def stage(puzzle: Puzzle, is_answered: bool) -> Markup:
    """Draw the position, in front of the game's cover."""
    drawn = picture(puzzle, is_answered)
    if "data-shown-by" not in drawn:
        # As an image it is cut off at its edges, and keeps its own colours in a dark theme.
        drawn = image(drawn, f"The position in {puzzle.me.rules.title}", PICTURE_WIDTH)
    backdrop = el("div.df-backdrop", game_picture(spec_of(puzzle.me.rules)), aria_hidden="true")
    return el("div.df-puzzle-picture", backdrop, drawn)


def question(puzzle: Puzzle) -> Markup:
    """Draw the question, under the name of the game and of the player's side."""
    me = puzzle.me
    who = el("small", f"{me.rules.title} · You are {me.rules.sides[me.number]}")
    words = el("div", who, el("h3", puzzle.kind.question))
    return el("div.df-puzzle-question", emblem(spec_of(me.rules).board, me.number), words)


def choices(puzzle: Puzzle, choose: Command) -> Markup:
    """Draw a button for each move, which calls `choose` with its index."""
    buttons = (
        el(
            "button.df-puzzle-move",
            el("b.df-letter", LETTERS[index]),
            el("span", puzzle.kind.label(puzzle.me, answer.move)),
            type="button",
            data_ui=choose.given(index),
            data_hotkey=LETTERS[index].lower(),
            data_preview=answer.move,
        )
        for index, answer in enumerate(puzzle.answers)
    )
    return el("div.df-puzzle-moves", buttons, role="group", aria_label="Your move")


def value_words(puzzle: Puzzle, value: Fraction) -> tuple[str, str]:
    """Write a value as a fraction, unless that is too long to read, and in round figures."""
    exact = str(value).replace("-", "−") if 1 < value.denominator < _LONGEST_FRACTION else ""
    if not puzzle.kind.unit:
        return exact, percent(value, places=_places(puzzle))
    rounded = f"{float(value):.{2 + _places(puzzle)}f}".replace("-", "−")
    return "", f"{rounded} {puzzle.kind.unit}"


def _places(puzzle: Puzzle) -> int:
    """Find how many more decimal places it takes to tell the best value from all the others."""
    best = puzzle.best.value
    gap = min(abs(answer.value - best) for answer in puzzle.answers if answer.value != best)
    places = 0
    while gap * 100 * 10**places < 1:
        places += 1
    return places


def _share_of_bar(puzzle: Puzzle, answer: Answer) -> Fraction:
    values = [Fraction(0), *(answer.value for answer in puzzle.answers)]
    return (answer.value - min(values)) / (max(values) - min(values))


def solution(puzzle: Puzzle, chosen: int, explain: Command) -> Markup:
    """Draw each move's value and working. A click on one calls `explain` with its index."""
    rows = []
    for index, answer in enumerate(puzzle.answers):
        is_best = answer is puzzle.best
        exact, rounded = value_words(puzzle, answer.value)
        mark = icon("tick") if is_best else icon("close") if index == chosen else None
        said = "The best move. " if is_best else "Your move. " if index == chosen else ""
        rows.append(
            el(
                "button.df-puzzle-move.df-solved",
                el("b.df-letter", LETTERS[index], mark),
                el("span", el("span.df-unseen", said), puzzle.kind.label(puzzle.me, answer.move)),
                el("span.df-value", el("small", exact), " ", el("b", rounded)),
                el("small.df-working", puzzle.kind.working(puzzle.me, answer.move)),
                type="button",
                class_="df-best" if is_best else index == chosen and "df-missed",
                style=f"--df-share:{float(_share_of_bar(puzzle, answer)):.0%}",
                title="See every outcome",
                data_ui=explain.given(index),
                data_preview=answer.move,
            )
        )
    return el("div.df-puzzle-solution", rows)


def verdict_words(puzzle: Puzzle, chosen: int) -> str:
    """Say whether an answer was right, and if not, which was."""
    best = next(index for index, answer in enumerate(puzzle.answers) if answer is puzzle.best)
    return "The best move!" if chosen == best else f"{LETTERS[best]} was the best move."


def verdict(puzzle: Puzzle, chosen: int) -> Markup:
    """Draw `verdict_words` in the colour of the result."""
    is_right = puzzle.answers[chosen] is puzzle.best
    words = verdict_words(puzzle, chosen)
    if is_right:
        return el("strong.df-gain", icon("tick"), words)
    return el("strong.df-risk", icon("close"), words)
