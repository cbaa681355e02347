import random
from collections import Counter
from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb.games.circuit.rules import card_counting
from dogfight_nb.games.circuit.rules.rules import flight_path
from dogfight_nb.games.circuit.rules.state import CircuitOptions, Pilot, Race
from dogfight_nb.probability.cards import card, cards
from tests.playing import at_table, played, supply


def race(hands, spaces=(0, 4), piles=("8H", "8S"), last=("", ""), damage=(0, 0), **options):
    """A few cards stand for the whole deck."""
    pilots = tuple(Pilot(spaces[s], damage[s], cards(last[s])) for s in (0, 1))
    for pilot in pilots:
        pilot.last = pilot.discards[-1] if pilot.discards else None
    hands, piles = [*map(cards, hands)], [*map(cards, piles)]
    options = CircuitOptions(hand=len(hands[0]), **options)
    return at_table(
        "circuit", Race(options=options, to_act=(0, 1), pilots=pilots, hands=hands, piles=piles)
    )


def round_of(game, first, second):
    game.play(0, first)
    game.play(1, second)
    return game.view()


def owned(game, seat):
    return game.state.hands[seat] + game.state.piles[seat]


def test_c1_thirty_cards_and_aces_count_one():
    game = df.new_game("circuit", seed=1)
    expected = {f"{rank}{suit}" for rank in range(2, 9) for suit in "HDCS"} | {"AD", "AC"}
    assert sorted(owned(game, 0) + owned(game, 1)) == sorted(expected)
    assert round_of(race(("AD 5H", "AC 5S")), "AD", "AC")["spaces"] == [1, 5]


@pytest.mark.parametrize("track", [8, 10, 12])
def test_c1_the_planes_start_opposite(track):
    assert df.new_game("circuit", track=track).view()["spaces"] == [0, track // 2]


@pytest.mark.parametrize("seed", range(5))
def test_c2_the_colours_are_dealt_eight_and_seven(seed):
    game = df.new_game("circuit", seed=seed)
    colours = [Counter(each.red for each in owned(game, seat)) for seat in (0, 1)]
    assert colours == [{True: 8, False: 7}, {True: 7, False: 8}]


def test_c3_cards_are_chosen_in_secret_then_shown_and_replaced():
    game = race(("4S 5H", "4H 6S"))
    game.play(1, "4♥")
    assert (game.to_act, game.view(0)["chosen"], game.view(1)["chosen"]) == ((0,), None, "4H")
    assert [e.text for e in game.log(0)] == ["Coppens chooses a card."]
    assert "card" not in game.log(0)[0].facts
    game.play(0, "4s")
    supply(game, "8H", "8S")
    assert game.view(0)["discards"] == [["4S"], ["4H"]]
    assert game.view(0)["hand"] == ["5H", "8H"]


def test_c3_a_forced_card_is_still_a_decision():
    game = race(("2S 5H", "4H 6S"), last=("3H", "4C"))
    assert (game.to_act, game.legal_actions(0)) == ((0, 1), ("5H",))


def test_c4_planes_pass_and_share_spaces():
    assert round_of(race(("6S 5H", "2S 4H")), "6S", "2S")["spaces"] == [6, 6]
    assert round_of(race(("7S 5H", "2S 4H")), "7S", "2S")["spaces"] == [7, 6]


@pytest.mark.parametrize(
    ("start", "played_card", "path"),
    [
        (0, "6C", (1, "A", 4, 5, 6, 7)),
        (0, "2D", (1, "A")),
        (2, "3D", (3, 4, 5)),
        ("A", "3C", (4, 5, "B")),
        (1, "AC", ("A",)),
        ("B", "3S", (0, 1, 2)),
        (0, "3H", (1, 2, 3)),
    ],
)
def test_c5_tight_turns(start, played_card, path):
    assert flight_path(8, start, card(played_card), None) == path


@pytest.mark.parametrize(("last", "end", "damage"), [("5S", 5, 0), ("6S", 4, 2), ("8C", 4, 2)])
def test_c6_no_turn_after_a_fast_card_but_a_diamond_fires(last, end, damage):
    view = round_of(race(("4D 5H", "2S 4H"), spaces=(0, 3), last=(last, "4C")), "4D", "2S")
    assert (view["spaces"], view["damage"]) == ([end, 5], [0, damage])


@pytest.mark.parametrize(
    ("mine", "theirs", "damage"),
    [
        ("5H", "2S", 2),
        ("4H", "2S", 1),
        ("6H", "2S", 0),
        ("3H", "2S", 0),
        ("5S", "2S", 0),
        ("7H", "4S", 2),
        ("4H", "2C", 0),
        ("2D", "8C", 0),
    ],
)
def test_c7_red_cards_fire_one_or_two_spaces_forward(mine, theirs, damage):
    assert round_of(race((f"{mine} AD", f"{theirs} AC")), mine, theirs)["damage"] == [0, damage]


@pytest.mark.parametrize(("swap", "drawn"), [(True, ("4S", "5C")), (False, ("5C", "4S"))])
def test_c8_discards_become_the_piles_and_hands_are_kept(swap, drawn):
    game = race(("5C 7H", "4S 6H"), piles=("", ""), swap_piles=swap)
    round_of(game, "5C", "4S")
    supply(game, *drawn)
    assert [game.view(seat)["hand"] for seat in (0, 1)] == [["7H", drawn[0]], ["6H", drawn[1]]]


def test_c9_the_reshuffle_wipes_the_history():
    game = race(("3S 2H", "7S 3C"), piles=("", ""))
    round_of(game, "3S", "7S")
    supply(game, "7S", "3S")
    assert "2H" in game.legal_actions(0)
    assert round_of(game, "2H", "3C")["spaces"][1] == "B"


def test_c10_a_slow_card_must_be_followed_by_a_higher_one():
    game = race(("2H 3H 4H AD", "2C 3C 4C AC"), last=("3S", "2S"))
    assert (game.legal_actions(0), game.legal_actions(1)) == (("4H",), ("3C", "4C"))
    with pytest.raises(df.IllegalMove, match=r"stall.*You can play 4H"):
        game.play(0, "3H")


@pytest.mark.parametrize(
    ("piles", "winner"), [(("3H", "8S"), 1), (("8H", "2D"), 0), (("3H", "2D"), None)]
)
def test_c10_a_pilot_with_no_higher_card_after_drawing_stalls(piles, winner):
    game = race(("3S 2H", "2S AC"), piles=piles)
    round_of(game, "3S", "2S")
    supply(game, *piles)
    assert (game.outcome.winner, game.log()[-1].rule) == (winner, "C10")


@pytest.mark.parametrize(
    ("taken", "limit", "over"), [(4, 7, False), (5, 7, True), (6, 7, True), (0, 2, True)]
)
def test_c11_the_damage_limit_loses(taken, limit, over):
    game = race(("5H 4S", "2S 4H"), damage=(0, taken), damage_limit=limit)
    round_of(game, "5H", "2S")
    assert (game.outcome and game.outcome.winner) == (0 if over else None)


def test_a_seat_sees_the_same_whatever_the_other_was_dealt():
    def dealt(their_hand):
        game = df.new_game("circuit", chance="table", hand=2)
        supply(
            game, *cards("AD 2H 2D 3H 3D 4H 4D 5H AC 2C 2S 3C 3S 4C 4S 5H 4S"), *cards(their_hand)
        )
        me = game.seat(0)
        return me.view, me.log, me.odds("5H"), df.bot("veteran", seed=1)(me), game.log()

    assert dealt("8H 8S") == dealt("6D 5C")


@pytest.mark.parametrize("swap", [True, False])
@pytest.mark.parametrize("hand", [2, 6, 10])
def test_what_a_seat_deduces_is_true(hand, swap):
    game, luck = df.new_game("circuit", seed=hand, hand=hand, swap_piles=swap), random.Random(0)
    while game.to_act:
        state = game.state
        assert {*card_counting.surely_held(state, 0)} <= {*state.hands[1]}
        assert {*state.hands[1]} <= card_counting.remembered(state, 0).keys()
        game.rules.check(game.seat(0).imagine(1).state)
        game.play(game.to_act[0], luck.choice(game.legal_actions(game.to_act[0])))


def test_after_the_first_swap_five_of_six_cards_are_known():
    game = played("circuit", 1, moves=20, damage_limit=20)
    real = {*game.view(1)["hand"]}
    assert all(len(real & {*game.seat(0).imagine(n).view(1)["hand"]}) >= 5 for n in range(20))


def test_odds_use_the_table_unless_asked_to_remember():
    plain, counting = (played("circuit", 1, 20, damage_limit=20, remember=r) for r in (False, True))
    assert "any of the 24" in plain.odds(0, plain.legal_actions(0)[0]).assumption
    assert any(plain.odds(0, each) != counting.odds(0, each) for each in plain.legal_actions(0))


@pytest.mark.parametrize(
    ("params", "exact"),
    [
        ({"shooter": 0, "target": 4, "card": "6H"}, {0: "23/29", 1: "4/29", 2: "2/29"}),
        ({"shooter": 0, "target": 4, "card": "4D"}, {0: "25/29", 1: "2/29", 2: "2/29"}),
        ({"shooter": 0, "target": 4, "card": "2D"}, {0: "1"}),
        ({"shooter": "B", "target": 6, "card": "5D", "track": 10}, {0: "27/29", 1: "2/29"}),
    ],
)
def test_known_figures(params, exact):
    found = df.experiment("circuit.burst", **params).exact()
    assert found == {damage: Fraction(p) for damage, p in exact.items()}
