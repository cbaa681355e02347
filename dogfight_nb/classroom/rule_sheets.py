"""A game's rules on one page, and further pages for the ways of playing that do not fit on it."""

from functools import partial

from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.engine.rules import Rulebook
from dogfight_nb.framework.lesson import RuleSheet
from dogfight_nb.framework.registry import new_game, rules_named, spec_of

from .lessons import ready_lesson

_MOST_LETTERS_WITH_A_PICTURE = 6500


def sheets_of(game: str) -> dict[str, RuleSheet]:
    """Return a game's sheets of rules, by the names under which they are printed."""
    opening = partial(new_game, game, seed=1)
    if not (lesson := ready_lesson(game)):
        return {"rule sheet": RuleSheet("", "", (), opening)}
    further = {f"{name} rules": sheet for name, sheet in lesson.further_sheets.items()}
    return {"rule sheet": RuleSheet("", lesson.equipment, lesson.rules, opening)} | further


def rule_sheet(game: str, sheet: RuleSheet) -> Markup:
    """Draw one sheet, in the largest type that fits it on a page."""
    rules = rules_named(game)
    book: Rulebook = spec_of(rules).rulebook
    shown = [rule for rule in book.paragraphs if not sheet.rules or rule.number in sheet.rules]
    letters = sum(len(rule.title + rule.text + rule.ruling) + 50 for rule in shown)
    pictured = letters < _MOST_LETTERS_WITH_A_PICTURE
    room = 655 if pictured else 680
    # Type of twice the size takes four times the room.
    points = min(11.5, room / max(letters, 1) ** 0.5)
    paragraphs = (
        el("p", el("b", f"{rule.number} {rule.title}. "), rule.text, " ", el("i", rule.ruling))
        for rule in shown
    )
    rulings = el("i", "Italics are our rulings, where the original is unclear. ")
    return el(
        "section",
        el("h1", rules.title, sheet.title and f": {sheet.title}"),
        el(
            "p",
            not sheet.title and f"{book.tagline} ",
            sheet.equipment and el("b", "You need: "),
            sheet.equipment,
        ),
        el(
            "div.rules",
            pictured and spec_of(rules).board.snapshot(sheet.pictured()),
            paragraphs,
            el("p", rulings, book.credit),
            style=f"font-size:{points:.1f}pt",
        ),
    )
