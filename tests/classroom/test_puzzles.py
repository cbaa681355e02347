"""Puzzles have one exactly best move, true working, and are the same everywhere."""

import re
from dataclasses import replace
from datetime import date
from fractions import Fraction
from itertools import product
from math import prod

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.classroom.puzzles import DAILY_GAMES, daily_puzzle, practice_puzzle
from dogfight_nb.framework.registry import spec_named
from dogfight_nb.games.aces.rules.rules import in_sights
from dogfight_nb.ui.puzzles import view

KINDS = [
    pytest.param(spec.rules, kind, id=type(kind).__name__)
    for spec in map(spec_named, DAILY_GAMES)
    for kind in spec.puzzles
]


def by_hand(working):
    """Redo the arithmetic that a move's working shows."""
    words = re.sub(r"<[^>]*>|\([^)]*\)", "", str(working))
    if counted := re.search(r"(\d+) of (?:the|his) (\d+)", words):
        return Fraction(int(counted[1]), int(counted[2]))
    if terms := re.findall(r"([\d.]+)% × (−?\d+)", words):
        mean = sum(float(share) / 100 * int(n.replace("−", "-")) for share, n in terms)
        return pytest.approx(mean, abs=0.01)
    if "does not fall" in words:
        return 0
    factors = prod(map(Fraction, re.findall(r"[\d/]+", words.rpartition("1 −")[2])))
    return 1 - factors if "1 −" in words else factors


@pytest.mark.parametrize(("rules", "kind"), KINDS)
def test_one_legal_move_is_best_and_each_working_comes_to_its_value(rules, kind):
    best_letters = set()
    for seed in range(12):
        puzzle = kind.pose(rules, seed)
        assert len(puzzle.answers) in (3, 4)
        assert [each.value for each in puzzle.answers].count(puzzle.best.value) == 1
        shown = [view.value_words(puzzle, each.value)[1] for each in puzzle.answers]
        assert shown.count(view.value_words(puzzle, puzzle.best.value)[1]) == 1
        assert len({str(kind.label(puzzle.me, each.move)) for each in puzzle.answers}) == len(shown)
        for answer in puzzle.answers:
            puzzle.game.copy().play(puzzle.me.number, answer.move)
            assert answer.value == by_hand(kind.working(puzzle.me, answer.move))
        best_letters.add(puzzle.answers.index(puzzle.best))
    assert len(best_letters) > 2


@pytest.mark.parametrize(("rules", "kind"), KINDS)
def test_a_puzzle_is_the_same_whatever_the_secrets(rules, kind):
    for seed in range(3):
        puzzle = kind.pose(rules, seed)
        twin = replace(puzzle, me=puzzle.me.imagine(seed=8).seat(puzzle.me.number))
        assert kind.givens(twin.me) == kind.givens(puzzle.me)
        for answer in puzzle.answers:
            assert dict(kind.experiment(twin.me, answer.move).exact()) == dict(
                answer.experiment.exact()
            )


def chance_of_a_kill(game, seat, may_fire):
    """Count the rolls with which the rules of ACES allow a certain shot."""
    allowed = []
    for first, second in product(range(1, 7), repeat=2):
        sky = game.state.copy()
        sky.to_act, sky.dice = (seat,), (first, second)
        allowed += [shot for shot in game.rules.actions(sky, seat) if may_fire(sky, shot)][:1]
    return Fraction(len(allowed), 36) * Fraction(7 - game.options["hit_on"], 6)


def test_the_values_in_aces_are_those_of_the_game_itself():
    for number in range(6):
        puzzle = practice_puzzle(number, "aces")
        for answer in puzzle.answers:
            game, seat, end = puzzle.game.copy(), puzzle.me.number, answer.move.split()[1]
            game.play(seat, answer.move)

            def is_at_it(sky, move, end=end):
                return move.startswith("shoot") and in_sights(sky, move.square).square == end

            risk = chance_of_a_kill(game, 1 - seat, is_at_it)
            shot = chance_of_a_kill(game, seat, lambda _, move, end=end: move == f"shoot {end}")
            assert answer.value == (1 - risk) * shot


def test_a_day_has_the_same_puzzles_on_every_machine():
    day = [daily_puzzle(date(2027, 1, 1), index) for index in range(5)]
    assert [(str(puzzle.best.move), str(puzzle.best.value)) for puzzle in day] == [
        ("to f1 face N", "13/36"),
        ("cards 3 CS", "3/4"),
        ("5C", "0"),
        ("attack KS 5H", "5/11"),
        ("plot hard-right level", "103/108"),
    ]
    next_day = [daily_puzzle(date(2027, 1, 2), index) for index in range(5)]
    assert all(one.game.seed != other.game.seed for one, other in zip(day, next_day, strict=True))


class Hopeless(kit.teaching.PuzzleKind):
    question = "Which?"

    def moves(self, me, rng):
        return []

    def score(self, outcome):
        return 0


def test_a_kind_that_finds_nothing_gives_up_and_says_so():
    with pytest.raises(df.BadGame, match="Hopeless found no puzzle in 5,000 positions"):
        Hopeless().pose(spec_named("circuit").rules, 0)
