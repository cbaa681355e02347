"""Standard problems: exactly, sampled, as trees, in the lab and with real dice."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import prod, sqrt

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.probability import user_function
from tests.classroom.classes import lab, words
from tests.playing import supply
from tests.probability.problems import OUT_OF_REACH, PROBLEMS

TRIALS = 100
SLOW = {"one_in_a_hundred", "ten_hats", "eight_letters", "an_ace_each", "by_recursion"}
SLOW |= {"total_and_sixes", "flush_of_own_cards"}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=pytest.mark.slow) if name in SLOW else name for name in PROBLEMS],
)
def test_the_answer_the_sample_and_the_tree(name):
    rule, outcome, chance, endless = PROBLEMS[name]
    experiment = df.experiment(rule)
    law = experiment.exact()
    assert abs(law[outcome] - chance) <= law.tail <= (1e-12 if endless else 0)
    assert sum(law.values()) + law.tail == 1
    assert ("tail" in repr(law)) == ("tail" in repr(law[outcome])) == bool(law.tail)

    expected = TRIALS * float(chance)
    assert abs(experiment.sample(TRIALS, seed=1)[outcome] - expected) <= 4 * sqrt(expected) + 1

    shown = list(experiment.tree().unfolded().walk())
    paths = [prod(Fraction(*step) for step in each.factors) for each in shown if not each.children]
    assert sum(paths) == 1 or any(each.left_out for each in shown)


@pytest.mark.parametrize("rule", OUT_OF_REACH, ids=lambda rule: rule.__name__)
def test_what_is_too_large_is_told_how_to_be_rewritten(rule, monkeypatch):
    monkeypatch.setattr(user_function, "STEPS_TO_INTERPRET", 300_000)  # to save time
    monkeypatch.setattr(user_function, "STEPS_TO_REPLAY", 300_000)
    with pytest.raises(df.TooLarge, match=rf"At line \d+ of {rule.__name__}, `.*\.sample\("):
        df.experiment(rule).exact()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "working"),
    [
        ("faulty_bulbs", "C(200, 2) × 0.01 2 × 0.99 198"),
        ("library_mean", "ways to total 70 ÷ 6 20"),
        ("a_six_among_twenty", "1 − (5/6) 20"),
        ("lottery", "C(6, 3) × C(43, 3) ÷ C(49, 6)"),
        ("third_six", "C(9, 2) × (5/6) 7 × (1/6) 3"),
        ("two_heads_in_a_row", "4 to 5 7/32"),
        ("at_least_one_girl", "The rest add up to 3/4, and “2” has 1/4 of that. Divide: 1/3"),
    ],
)
def test_explain_shows_a_working(name, working):
    problem = PROBLEMS[name]
    page = lab(problem.rule, event=problem.outcome, start="explain")
    assert working in words(page)
    for view in ("tree", "grid", "table", "counts"):
        page.ui(f"view:{view}")
        assert not page.notice and ("rare results" in words(page)) == problem.endless


def test_a_wait_has_a_tree_that_opens_as_far_as_is_wanted():
    tree = df.experiment(PROBLEMS["kept_in_a_list"].rule).tree()
    assert repr(tree).endswith("too large to draw)")
    deepest = max(tree.unfolded({"0.0"}).walk(), key=lambda shown: len(shown.factors))
    assert deepest.counts == (1, 36)


def test_real_dice_start_again_when_a_condition_fails():
    page = lab(PROBLEMS["at_least_one_girl"].rule, event=2, start="play")
    for result in "BB":
        page.act(f"@supply:{result}")
    assert "does not count. Start again" in words(page)
    for result in "GG":
        page.act(f"@supply:{result}")
    assert "1 try was ruled out" in words(page) and "1 of 1 trial" in words(page)


@pytest.mark.parametrize(
    ("name", "cards"), [("flush", "2H 9H KH 4H AH"), ("top_and_bottom_match", "7C 7D")]
)
def test_real_cards_are_asked_for_only_as_they_are_looked_at(name, cards):
    page = lab(PROBLEMS[name].rule, event=True, start="play")
    page.ui("source:real")
    page.ui("supply", result=cards)
    assert "“True”: 1 of 1 trial" in words(page)


@dataclass
class Table(kit.State):
    hand: list[str] = field(default_factory=list)
    order: list[int] = field(default_factory=list)


class Everything(kit.Rules[Table]):
    """One move, which uses each of the newer calls."""

    def actions(self, state, seat):
        return ["go"]

    def apply(self, state, seat, action, chance, log):
        state.hand, state.order = chance.deal(list("abab"), 2), chance.shuffle([1, 2, 3])
        state.end(int(chance.toss(0.3) and chance.choose({0: 1, 1: 2})), "It is settled.")

    def at_stake(self, before, after, seat, action):
        return after.outcome.winner


def test_a_game_can_use_them_with_real_dice_and_in_a_save(own_registry, tmp_path):
    df.register(kit.GameSpec(rules=Everything()))
    game = df.new_game("everything", chance="table")
    assert game.odds(0, "go")[1] == Fraction(1, 5)
    game.play(0, "go")
    supply(game, "b", "a", 3, 1)
    assert str(game.pending) == "Toss a coin (heads: 3 in 10)."
    supply(game, "h", 1)
    game.save(tmp_path / "game.json")
    view = df.load(tmp_path / "game.json").view()
    assert (view["hand"], view["order"], game.outcome.winner) == (["a", "b"], [3, 1, 2], 1)


@dataclass
class Tally(kit.State):
    points: int = 0


SCORED = kit.Line("scored", "", "{side} scores.")


class Scoring(kit.Rules[Tally]):
    def actions(self, state, seat):
        return ["roll"]

    def apply(self, state, seat, action, chance, log):
        state.points += chance.roll()
        log.add(SCORED, seat=seat)
        if state.points >= 105:
            state.end(seat, f"{self.sides[seat]} wins.")


@pytest.mark.parametrize(("turns", "copies"), [(20, False), (2, True)])
def test_a_lesson_can_run_its_games_own_rules(turns, copies):
    def points(chance):
        state = Tally()
        for _ in range(turns):
            state = state.copy() if copies else state  # The interpreter leaves this to replay.
            Scoring().apply(state, 0, "roll", chance, kit.NO_LOG)
        return state.points

    die = df.Distribution(dict.fromkeys(range(1, 7), 1))
    assert df.experiment(points).exact() == die.repeated(turns)


def test_a_position_that_was_made_outside_the_function_is_refused():
    state = Tally()

    def points(chance):
        Scoring().apply(state, 0, "roll", chance, kit.NO_LOG)
        return state.points

    with pytest.raises(df.DogfightError, match="made outside"):
        df.experiment(points).exact()
