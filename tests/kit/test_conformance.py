"""Our five games keep the contract, and `check_game` catches each way of breaking it."""

import copy
import json
import os
import pickle
import random
import subprocess
import sys

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.engine.position import write_position
from dogfight_nb.framework.registry import BUILT_IN, game_from_bytes
from tests.kit.toys import Climb, GoFish, Heights, Noughts, Tricks
from tests.playing import Page, everything, played

every_game = pytest.mark.parametrize("name", BUILT_IN)
pytestmark = pytest.mark.usefixtures("own_registry")


@pytest.mark.slow
@every_game
def test_our_games_pass(name):
    assert "passed every check" in kit.check_game(name, games=2)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Climb, Tricks, Noughts, GoFish])
def test_games_that_give_only_their_rules_pass(rules):
    df.register(kit.GameSpec(rules=rules()))
    assert "passed every check" in kit.check_game(rules.name, games=1)


@every_game
def test_python_can_copy_and_pickle_a_game(name):
    game = played(name, 1, moves=12)
    for twin in (copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert everything(twin) == everything(game)


@every_game
@pytest.mark.parametrize("moves", [0, 7, 100_000])
def test_a_saved_game_opens_at_its_position_after_a_rule_is_corrected(name, moves):
    game = played(name, 0, moves)
    data = json.loads(game.to_bytes())
    data |= {"rules_revision": 0, "actions": [[0, "a move that is no longer allowed"]]}
    opened = game_from_bytes(json.dumps(data).encode())
    assert write_position(opened.state) == write_position(game.state)


@every_game
def test_a_malformed_move_changes_nothing(name):
    game = played(name, 1, moves=1)
    before = everything(game)
    for bad in ("", "fly away", "9Z", "x" * 200_000, None, 7, ["6C"], b"6C"):
        with pytest.raises(df.DogfightError):
            game.play(game.to_act[0], bad)
        assert everything(game) == before


@pytest.mark.slow
def test_the_same_seed_gives_the_same_game_in_any_process():
    code = (
        "import hashlib; from tests.playing import played; "
        "from dogfight_nb.framework.registry import BUILT_IN;"
        "print([hashlib.sha256(played(name, 7, 400).to_bytes()).hexdigest() for name in BUILT_IN])"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(printed) == 1


@pytest.mark.slow
@every_game
@pytest.mark.parametrize(
    "seating",
    [{}, {"seat": 1, "pace": "instant"}, {"opponent": "human", "pace": "instant"}],
    ids=["computer", "second-seat", "friend"],
)
def test_random_clicks_finish_the_game(name, seating):
    board = df.Board(name, seed=3, **seating)
    Page(board).finish()
    assert board.over


# Each of these makes one mistake.


class Crashes(Climb):
    def apply(self, state, seat, action, chance, log):
        super().apply(state, seat, action, chance, log)
        assert state.heights[1] < 5, "too high"


class NoMoves(Climb):
    def actions(self, state, seat):
        return [] if state.heights[seat] > 5 else ["one"]


class Numbers(Climb):
    def actions(self, state, seat):
        return [1, 2]


class BareSeat(Climb):
    def apply(self, state, seat, action, chance, log):
        state.to_act = 1 - seat


class Endless(Climb):
    def apply(self, state, seat, action, chance, log):
        pass


class OwnDice(Climb):
    luck = random.Random(1)

    def apply(self, state, seat, action, chance, log):
        state.heights[seat] += self.luck.randint(0, 3)
        super().apply(state, seat, action, chance, log)


class Undeclared(Climb):
    def apply(self, state, seat, action, chance, log):
        state.last_move = action
        super().apply(state, seat, action, chance, log)


class WrongType(Climb):
    def apply(self, state, seat, action, chance, log):
        super().apply(state, seat, action, chance, log)
        state.heights[seat] += 0.5


class NamedWinner(Climb):
    def apply(self, state, seat, action, chance, log):
        state.end("Red", "Red wins.")


class SetInView(Climb):
    def view(self, state, seat):
        return {"dice": set(state.dice)}


class Twice(Climb):
    def actions(self, state, seat):
        return ["one", "one"]


class ShowsHands(Tricks):
    def view(self, state, seat):
        return {"hands": [list(map(str, hand)) for hand in state.hands]}


class PeeksForMoves(Tricks):
    def actions(self, state, seat):
        return sorted(state.hands[seat], reverse=state.deck[0].value > 6)


class LogsTheChoice(Tricks):
    def apply(self, state, seat, action, chance, log):
        log.say(f"{action} is played.")
        super().apply(state, seat, action, chance, log)


class TellsTheDraw(GoFish):
    def apply(self, state, seat, action, chance, log):
        super().apply(state, seat, action, chance, log)
        log.say(f"The last card is {state.hands[seat][-1].symbol}.")


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (Crashes, r"Crashes.apply \(line \d+\) raised AssertionError\('too high"),
        (NoMoves, r"NoMoves.actions gave \[\] for seat \d. Give a list of at least one string"),
        (Numbers, r"Numbers.actions gave \[1, 2\]"),
        (BareSeat, r"BareSeat.apply left to_act as 1. Set it to \(0,\)"),
        (Endless, r"Endless.apply has not ended the game .* state.end\(\)"),
        (OwnDice, r"OwnDice.apply .* Take every die and card from `chance`"),
        (Undeclared, "Heights has no field last_move. Declare it"),
        (WrongType, r"Heights cannot be saved.* heights\[\d\]"),
        (NamedWinner, "NamedWinner.apply ended the game with .* winner 0, 1, or None"),
        (SetInView, "SetInView.view gave .* for 'dice'"),
        (Twice, "Twice.actions lists a move twice"),
        (ShowsHands, "ShowsHands.view tells seat . something that depends on a secret"),
        (PeeksForMoves, "PeeksForMoves.actions tells seat . something that depends on a secret"),
        (TellsTheDraw, r"TellsTheDraw.apply tells seat . .The last card is .* Use a Line with"),
        (LogsTheChoice, "LogsTheChoice.apply logs a secret choice"),
    ],
)
def test_a_mistake_is_named_with_its_cure(rules, message):
    df.register(kit.GameSpec(rules=rules()))
    with pytest.raises(df.BadGame, match=message) as caught:
        kit.check_game(rules.name)
    assert f'df.new_game("{rules.name}", seed=' in str(caught.value)


def test_the_moves_in_a_report_lead_to_the_fault():
    df.register(kit.GameSpec(rules=Crashes()))
    with pytest.raises(df.BadGame) as caught:
        kit.check_game("crashes")
    with pytest.raises(AssertionError, match="too high"):
        exec("if True:" + str(caught.value).partition("To see it:")[2], {"df": df})


class InPercent(kit.teaching.Judge):
    def win_chance(self, state):
        return 50


class ForTheWrongSeat(kit.teaching.Judge):
    def win_chance(self, state):
        return 0.5 + (state.heights[1] - state.heights[0]) / 40


def one_die(chance):
    """What does a die show?"""
    return chance.roll(6)


def lesson(**changes):
    return kit.Lesson(
        **{"title": "Sixes", "experiment": df.experiment(one_die), "event": 6} | changes
    )


class NoControls(kit.Board):
    def tray(self, scene):
        return kit.el("p", "Nothing to click")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"board": NoControls()}, "NoControls shows no prompt, or no move to click"),
        ({"tactics": kit.Tactics(rookie=lambda me, rng: "three")}, "Tactics.rookie chose 'three'"),
        ({"coach": InPercent()}, r"InPercent.win_chance gave 50. Give a chance from 0 to 1"),
        ({"coach": ForTheWrongSeat()}, "ForTheWrongSeat.win_chance keeps favouring the side that"),
        ({"lesson": lesson(event=range(1, 7))}, "leaves nothing to predict"),
        ({"lesson": lesson(solution={"sides": 8})}, "(?s)no option 'sides'.*in the lesson"),
        ({"lesson": lesson(questions=["Why?"])}, "'Why\\?' is no question"),
        ({"lesson": lesson(rules=["9"])}, "rulebook has no rule 9"),
        ({"lesson": lesson(position=Heights)}, "nobody can move"),
    ],
)
def test_a_mistake_in_an_optional_part_is_named(parts, message):
    df.register(kit.GameSpec(rules=Climb(), **parts))
    with pytest.raises(df.BadGame, match=message):
        kit.check_game("climb")


class NoState(kit.Rules):
    actions, apply = Climb.actions, Climb.apply


class Bare(Heights):
    fuel: int = 3


class NoDataclass(Climb, kit.Rules[Bare]):
    pass


class Aces(Climb):
    pass


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: kit.GameSpec(rules=Climb), r"Write rules=Climb\(\)"),
        (lambda: kit.GameSpec(rules=NoState()), r"Write class NoState\(kit.Rules\[Table\]\)"),
        (lambda: kit.GameSpec(rules=NoDataclass()), "Bare is no dataclass. Put @dataclass"),
        (lambda: kit.GameSpec(rules=Climb(), experiments=[len]), "df.experiment"),
        (lambda: df.register(Climb()), r"Give kit.GameSpec\(rules="),
        (lambda: df.register(kit.GameSpec(rules=Aces())), 'name = "my-aces"'),
    ],
)
def test_a_slip_in_a_declaration_is_refused_at_once(declare, message):
    with pytest.raises(df.BadGame, match=message):
        declare()
