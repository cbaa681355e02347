"""Puzzles have one exactly best move, true working, and are the same everywhere."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from datetime import date
from fractions import Fraction
from itertools import permutations, product
from math import prod
from xml.etree import ElementTree

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.classroom.puzzles import DAILY_GAMES, daily_puzzle, practice_puzzle
from dogfight_nb.drawing.markup import standalone
from dogfight_nb.engine.events import Log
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


@pytest.mark.slow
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
        for is_answered in (False, True):
            assert len(ElementTree.fromstring(standalone(view.picture(puzzle, is_answered))))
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


def offered(game, kind_name, count=8):
    """Give the answers of some puzzles of one kind, each with its puzzle."""
    spec = spec_named(game)
    (kind,) = (each for each in spec.puzzles if type(each).__name__ == kind_name)
    puzzles = [kind.pose(spec.rules, seed) for seed in range(count)]
    return [(puzzle, answer) for puzzle in puzzles for answer in puzzle.answers]


def plain(markup):
    return re.sub(r"<[^>]*>", "", str(markup))


def cards_in(markup):
    named = {card.name: card for card in kit.DECK}
    return [named[name] for name in re.findall(r'aria-label="([^"]*)"', str(markup))]


def share(results):
    results = list(results)
    return Fraction(sum(results), len(results))


@pytest.mark.parametrize("kind", ["BestShot", "SafestCard"])
def test_the_values_in_circuit_come_from_playing_each_card_shown_against_the_move(kind):
    def is_a_hit(puzzle, move, reply):
        race, seat = puzzle.game.state.copy(), puzzle.me.number
        race.hands[1 - seat], race.sealed, race.to_act = [reply], [None, None], (0, 1)
        log = Log()
        for mover, card in ((seat, move), (1 - seat, reply)):
            puzzle.game.rules.apply(race, mover, kit.CARDS[card], kit.Seeded(0), log)
        shooter = seat if kind == "BestShot" else 1 - seat
        return any(line.kind == "hit" and facts["seat"] == shooter for line, facts in log.entries)

    for puzzle, answer in offered("circuit", kind):
        replies = cards_in(puzzle.kind.givens(puzzle.me))
        assert answer.value == share(is_a_hit(puzzle, answer.move, reply) for reply in replies)


# The next four share no code with the games. They solve each puzzle from what it shows.


def test_a_ww2_puzzle_can_be_solved_from_its_cards():
    def beats(mine, theirs):
        return mine.rank == "A" or (theirs.rank != "A" and mine.value > theirs.value)

    def downs(two, crew):
        return any(all(map(beats, order, crew)) for order in permutations(two))

    for puzzle, answer in offered("ww2", "TwoInTwo"):
        first, second, *deck = cards_in(puzzle.kind.givens(puzzle.me))
        crews = [cards_in(puzzle.kind.label(puzzle.me, each.move)) for each in puzzle.answers]
        target = crews.pop(puzzle.answers.index(answer))
        later = share(any(downs(two, crew) for crew in crews) for two in permutations(deck, 2))
        assert answer.value == downs((first, second), target) * later


def test_a_korea_puzzle_can_be_solved_from_its_buttons():
    for puzzle, answer in offered("korea", "ManyShots", 4):
        needs = re.findall(r"(\d+)\+", puzzle.kind.label(puzzle.me, answer.move))
        rolls = [sum(dice) for dice in product(range(1, 7), repeat=2)]
        assert answer.value == 1 - prod(share(roll < int(n) for roll in rolls) for n in needs)


def test_a_puzzle_of_suits_can_be_solved_from_its_words():
    for puzzle, answer in offered("squadron", "CoverTheGaps"):
        shown = plain((puzzle.kind.givens(puzzle.me), puzzle.kind.label(puzzle.me, answer.move)))
        matched = set(permutations(re.findall("[♥♦♣♠]", shown), 2))
        assert answer.value == Fraction(len(matched), 16)


def test_a_puzzle_of_targets_can_be_solved_from_its_words():
    points = {"Factory": 3, "Bridge": 2, "Lorry": 1}
    for puzzle, answer in offered("squadron", "NameTheTargets"):
        bombers, hit, penalty = re.findall(r"[\d/]+", plain(puzzle.kind.givens(puzzle.me)))
        names = puzzle.kind.label(puzzle.me, answer.move).split(" + ")
        targets = sorted((points[name] for name in names), reverse=True)
        mean = 0
        for hits in product((True, False), repeat=int(bombers)):
            chance = prod(Fraction(hit) if each else 1 - Fraction(hit) for each in hits)
            lost = int(penalty) if sum(hits) < len(targets) else 0
            mean += chance * (sum(targets[: sum(hits)]) - lost)
        assert answer.value == mean


SOME_DAYS = """
from datetime import date
from dogfight_nb.classroom.puzzles import daily_puzzle
for day in range(1, 5):
    for index in range(5):
        puzzle = daily_puzzle(date(2027, 1, day), index)
        print(puzzle.game.moves, [(each.move, each.value) for each in puzzle.answers])
"""


@pytest.mark.slow
def test_the_puzzles_do_not_depend_on_the_hash_seed():
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", SOME_DAYS], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert one == other and one.count(b"\n") == 20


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
