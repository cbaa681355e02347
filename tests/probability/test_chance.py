import os
import subprocess
import sys
from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.games.aces.rules.rules import roll_off
from dogfight_nb.probability.cards import DECK, card
from dogfight_nb.probability.recorded import Recorded
from dogfight_nb.probability.seeded import Seeded
from tests.playing import everything, supply


def exact(rule):
    return df.experiment(rule).exact()


def test_a_seed_always_gives_the_same_stream():
    chance = Seeded(7)
    assert [chance.roll() for _ in range(8)] == [2, 1, 4, 1, 4, 3, 1, 4]
    resumed = Seeded(7, chance.results)
    assert [resumed.total(3), resumed.draw(list(DECK))] == [
        chance.total(3),
        chance.draw(list(DECK)),
    ]


def test_recorded_chance_refuses_what_cannot_happen():
    assert Recorded([3]).roll() == 3
    for script in ([7], [True], [2.0], []):
        with pytest.raises(df.DogfightError):
            Recorded(script).roll()


def test_a_replay_takes_the_same_one_of_two_equal_cards():
    live, again = list("abcabcabc"), list("abcabcabc")
    chance = Seeded(5)
    drawn = [chance.draw(live) for _ in range(4)]
    replay = Recorded(chance.results, seed=5)
    assert [replay.draw(again) for _ in range(4)] == drawn and again == live


@pytest.mark.parametrize(
    "rule",
    [
        lambda c: c.toss(0.25),
        lambda c: c.toss(p=Fraction(1, 4), why="a shot"),
        lambda c: c.toss(0.25, "a shot"),
        lambda c: c.choose("ab", [1, 3]) == "a",
        lambda c: c.choose("ab", [0.25, 0.75], "a shot") == "a",
        lambda c: c.choose("ab", weights={"b": 3, "a": 1}) == "a",
        lambda c: c.choose({"a": 1, "b": 3, "c": 0}) == "a",
        lambda c: c.choose(df.Distribution({True: 1, False: 3})),
        lambda c: c.choose(n for n in range(4)) == 0,
        lambda c: c.choose([[], [1], {2}, {3: 4}]) == [],
        lambda c: c.draw({"a", "b", 3, (4,)}) == 3,
        lambda c: c.draw({"red": 1, "blue": 3}) == "red",
        lambda c: c.shuffle("abcd").pop() == "a",
        lambda c: "a" in c.deal(list("abcdefgh"), 2),
    ],
)
def test_every_way_to_ask_for_one_chance_in_four(rule):
    assert exact(rule)[True] == Fraction(1, 4)
    assert 200 < df.experiment(rule).sample(1000, seed=1)[True] < 300


@pytest.mark.parametrize(
    "rule",
    [
        lambda c: c.toss("a shot"),
        lambda c: c.choose("ab", "a shot"),
        lambda c: c.choose("ab", "a shot", [1, 3]),
        lambda c: c.deal([1, 2], 1, "a hand"),
        lambda c: c.shuffle([1, 2], "the order"),
    ],
)
def test_a_purpose_in_the_wrong_place_is_told_where_it_goes(rule):
    with pytest.raises(df.BadOption, match="why="):
        rule(Seeded(1))


def test_a_set_gives_the_same_sample_in_every_process():
    pick = "df.experiment(lambda c: c.choose(set('abcde')))"
    code = f"import dogfight_nb as df; print({pick}.sample(9, seed=1))"
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(printed) == 1


def test_a_tail_is_carried_through_a_choice():
    cut = df.Distribution({1: 1, 2: 1}, tail=Fraction(1, 10))
    assert exact(lambda c: c.choose(cut) + c.choose(cut)).tail == Fraction(19, 100)


def test_a_condition_holds_only_of_the_experiment_that_states_it():
    def at_most(chance, top=6):
        chance.given((face := chance.roll()) <= top)
        return face

    def outer(chance):
        top = chance.choose([1, 6])
        return df.experiment(at_most, top=top).run(chance) == 1

    assert exact(outer)[True] == Fraction(7, 12)
    assert df.experiment(at_most, top=2).sample(50, seed=1).trials == 50


def test_a_total_is_the_sum_of_its_dice():
    assert exact(lambda c: c.total(3, 4)) == exact(lambda c: c.roll(4) + c.roll(4) + c.roll(4))


def test_drawing_alike_cards_as_one_branch_changes_nothing():
    def both_red(chance, alike=None):
        deck = list(DECK)
        return all(chance.draw(deck, alike=alike).red for _ in range(2))

    assert exact(both_red) == exact(lambda c: both_red(c, lambda each: each.red))
    assert exact(both_red)[True] == Fraction(25, 102)


def test_one_loop_can_be_run_twice_in_a_rule():
    rule = kit.Experiment(lambda chance: (roll_off(chance, NO_LOG), roll_off(chance, NO_LOG)))
    twice = rule.exact()
    assert list(twice.values()) == [Fraction(1, 4)] * 4


def test_a_walk_that_revisits_states_is_solved():
    def walk(chance):
        at, height = chance.loop(), 2
        while 0 < height < 5:
            at(height)
            height += 1 if chance.roll(3) == 1 else -1
        return height

    assert exact(walk)[5] == Fraction(2**2 - 1, 2**5 - 1)


@pytest.mark.parametrize("text", ["10H", "th", " 10♥ ", "Th", "10 h", "10♥\ufe0f"])
def test_cards_are_read_as_people_write_them(text):
    assert card(text) == "10H"


def test_the_table_refuses_the_impossible_and_corrects_typos():
    game = df.new_game("circuit", chance="table")
    supply(game, "2H")
    before = everything(game)
    for bad in ("2H", "2S", "KH", 4, None):
        with pytest.raises(df.DogfightError):
            game.supply(bad)
    with pytest.raises(df.IllegalMove, match="waits for the table"):
        game.play(0, "2H")
    assert everything(game) == before
    game.retract()
    assert "2H" in game.pending.outcomes


def test_a_rule_that_raises_changes_nothing(monkeypatch):
    game = df.new_game("circuit", seed=1)
    game.play(0, game.legal_actions(0)[0])
    before, action = everything(game), game.legal_actions(1)[0]
    monkeypatch.setattr("dogfight_nb.games.circuit.rules.rules.end_round", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        game.play(1, action)
    assert everything(game) == before


@pytest.mark.parametrize("seat", [2, -1, True, "0", None, 0.0])
def test_a_seat_is_zero_or_one(seat):
    game = df.new_game("aces")
    game.legal_actions(0)
    with pytest.raises(df.BadOption, match="Give 0 or 1"):
        game.play(seat, "place a1")


def test_a_seat_offers_no_way_to_the_game():
    public = {name for name in dir(df.new_game("circuit").seat(0)) if not name.startswith("_")}
    for_authors = {"rules", "decisions", "stake", "guess"}
    assert public == {"number", "view", "log", "legal_actions", "odds", "imagine", *for_authors}
