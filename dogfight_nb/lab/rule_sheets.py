"""A game's rules on one page, and further pages for the ways of playing that do not fit on it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..drawing.markup import Markup, el
from ..engine.game import Game
from ..engine.rules import Rulebook
from ..games import new_game, rules_named
from .plans import ready_plan

_MOST_LETTERS_WITH_A_PICTURE = 6500


class Sheet(NamedTuple):
    title: str
    kit: str
    rules: Sequence[str]  # empty for all of them
    pictured: Callable[[], Game]


def _numbers(letter: str, first: int, last: int) -> list[str]:
    return [f"{letter}{number}" for number in range(first, last + 1)]


def _dogfight() -> Game:
    game = new_game("korea", seed=1)
    while not (action := game.legal_actions(game.to_act[0])[0]).startswith("plot"):
        game.play(game.to_act[0], action)
    return game


_FURTHER = {
    "squadron": {
        "solitaire": Sheet(
            "solitaire",
            "Three decks of cards: one for your manoeuvres, one for Blue's, and one for cuts. "
            "A counter for each plane. Bombers are on the main rule sheet.",
            [*_numbers("S", 1, 13), *_numbers("S", 19, 21)],
            partial(new_game, "squadron", seed=1, mode="solitaire"),
        ),
        "campaign": Sheet(
            "the campaign",
            "Two decks of cards, a counter for each plane, and paper for secret plans and the "
            "targets. Each wave is fought by S1 to S13, on the main rule sheet.",
            [*_numbers("S", 14, 18), *_numbers("S", 22, 27)],
            partial(new_game, "squadron", seed=1, mode="campaign"),
        ),
    },
    "korea": {
        "dogfight": Sheet(
            "the house dogfight",
            "Two dice, a hex map, a counter for each plane, and paper for secret plots and "
            "levels. Set up the mission from the main rule sheet.",
            [*_numbers("K", 15, 16), *_numbers("K", 20, 28)],
            _dogfight,
        ),
    },
}


def sheets_of(game: str) -> dict[str, Sheet]:
    plan = ready_plan(game)
    further = {f"{name} rules": sheet for name, sheet in _FURTHER.get(game, {}).items()}
    return {
        "rule sheet": Sheet("", plan.kit, plan.rules, partial(new_game, game, seed=1))
    } | further


def rule_sheet(game: str, sheet: Sheet) -> Markup:
    rules = rules_named(game)
    book: Rulebook = rules.part("rulebook").RULEBOOK
    shown = [each for each in book.paragraphs if not sheet.rules or each.number in sheet.rules]
    letters = sum(len(each.title + each.text + each.ruling) + 50 for each in shown)
    pictured = letters < _MOST_LETTERS_WITH_A_PICTURE
    room = 655 if pictured else 680
    points = min(11.5, room / letters**0.5)  # Type of twice the size takes four times the room.
    paragraphs = (
        el("p", el("b", f"{each.number} {each.title}. "), each.text, " ", el("i", each.ruling))
        for each in shown
    )
    rulings = el("i", "Italics are our rulings, where the original is unclear. ")
    return el(
        "section",
        el("h1", rules.title, sheet.title and f": {sheet.title}"),
        el("p", not sheet.title and f"{book.tagline} ", el("b", "You need: "), sheet.kit),
        el(
            "div.rules",
            pictured and rules.part("board").BOARD.snapshot(sheet.pictured()),
            paragraphs,
            el("p", rulings, book.credit),
            style=f"font-size:{points:.1f}pt",
        ),
    )
