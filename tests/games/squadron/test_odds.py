"""The experiments, and the odds on each choice."""

from fractions import Fraction as F
from itertools import product

import pytest

import dogfight_nb as df
from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.games.squadron.bots import flying
from dogfight_nb.games.squadron.rules.experiments import gets_shot
from dogfight_nb.games.squadron.rules.game import RULES
from dogfight_nb.games.squadron.rules.moves import Cards
from dogfight_nb.kit import Experiment
from tests.games.squadron.tables import run, table


def the_cut(target, miss, shooter, both):
    return {"target down": target, "miss": miss, "shooter down": shooter, "both down": both}


def shot(chance):
    return {"shot": chance, "shaken off": 1 - F(chance)}


@pytest.mark.parametrize(
    ("name", "params", "exact"),
    [
        ("chase", {"hands": ["HD"]}, shot("1/8")),
        ("chase", {"hands": ["HH"]}, shot("1/16")),
        ("chase", {"hands": ["HD", "CS"]}, shot("3/4")),
        ("chase", {"hands": "♥♦, cs"}, shot("3/4")),
        ("chase", {"hands": ["HD"], "card_order": "fixed"}, shot("1/16")),
        ("cut", {}, the_cut("88/221", "82/221", "40/221", "11/221")),
        ("cut", {"without": ["KH", "KS"]}, the_cut("488/1225", "492/1225", "8/49", "9/245")),
        ("bombing", {}, {"destroyed": "16/35", "missed": "19/35"}),
        ("suits", {}, shot("7/64")),
        ("suits", {"pursuer": "two different suits"}, shot("1/8")),
        ("suits", {"pursuer": "doubles", "tailed": "ten pairs evenly"}, shot("1/10")),
        ("suits", {"card_order": "fixed"}, shot("1/16")),
        ("picture", {}, {"a picture": 1 - F(40 * 39, 52 * 51), "no picture": F(40 * 39, 52 * 51)}),
        ("raid", {"targets": "", "bombers": 3}, {0: 1}),
        (
            "raid",
            {"targets": "JK", "bombers": 2},
            {-5: F(19, 35) ** 2, -2: 2 * F(16, 35) * F(19, 35), 4: F(16, 35) ** 2},
        ),
    ],
)
def test_known_figures(name, params, exact):
    found = df.experiment(f"squadron.{name}", **params).exact()
    assert dict(found) == {outcome: F(chance) for outcome, chance in exact.items()}


@pytest.mark.parametrize(
    ("name", "params"),
    [
        ("chase", {"hands": []}),
        ("chase", {"hands": ["HX"]}),
        ("chase", {"hands": [3]}),
        ("cut", {"without": ["KH", "KH"]}),
        ("cut", {"without": 7}),
        ("raid", {"targets": "JJJJJ"}),
    ],
)
def test_bad_parameters(name, params):
    with pytest.raises(df.BadOption, match="Give"):
        df.experiment(f"squadron.{name}", **params)


@pytest.mark.parametrize(
    ("order", "mine", "sizes"),
    [
        *product(("any", "fixed"), ("HD", "SS"), [(2,), (2, 2), (2, 2, 2)]),
        *product(("any", "fixed"), ("HDC", "DSS"), [(2, 3)]),
    ],
)
def test_a_tailed_planes_odds_agree_with_listing_every_enemy_hand(order, mine, sizes):
    bomber = len(mine) == 3
    planes, bombers = (int(not bomber), sizes.count(2)), (int(bomber), sizes.count(3))
    game = table("H" if bomber else "H T", planes=planes, bombers=bombers, card_order=order)
    flips = {"HDC": "HD", "DSS": "SS"}.get(mine, mine)
    hands = list(product(*(["".join(h) for h in product("HDCS", repeat=n)] for n in sizes)))
    shots = sum(gets_shot(flips, each, order) for each in hands)
    assert game.odds(0, f"cards 1 {mine}").probability("shot") == F(shots, len(hands))


@pytest.mark.parametrize("toss", ["H", "T"])
@pytest.mark.parametrize("mine", ["HD", "CC"])
@pytest.mark.parametrize("order", ["any", "fixed"])
def test_solitaire_odds_agree_with_playing_the_round_down_every_branch(toss, mine, order):
    game = table(f"H {toss}", mode="solitaire", planes=1, card_order=order, rounds=1)

    class Shot(Exception):
        pass

    class Watching(type(NO_LOG)):
        def add(self, line, /, **facts):
            if line.kind == "followed" and len(sky.chase.answers) == 2:
                raise Shot

    def one_round(chance):
        nonlocal sky
        sky, action = game.state.copy(), Cards(1, mine)
        try:
            while True:
                RULES.apply(sky, 0, action, chance, Watching())
                if sky.outcome:
                    return "shaken off"
                action = (flying.flip if sky.phase == "flip" else flying.follow)(sky, 0)
        except Shot:
            return "shot"

    sky = None
    assert dict(game.odds(0, f"cards 1 {mine}")) == dict(Experiment(one_round).exact())


def test_each_step_of_a_chase_has_its_odds():
    game = run(table("H H", planes=(2, 1)), "R cards 1 HD")
    assert game.odds(0, "cards 2 CS")["shot"] == F(3, 4)
    run(game, "R cards 2 CS", "B cards 1 HS flip S")
    assert game.odds(0, "follow 2 S")["shot"] == F(3, 4)
    assert game.odds(0, "follow 1 H") == {"shaken off": 1}
    run(game, "R follow 2 S")
    assert game.odds(1, "flip H")["shot"] == 1 - F(3, 4) ** 3
    assert run(game, "B flip H").odds(0, "follow 1 H")["target down"] == F(88, 221)


def test_the_odds_against_twenty_nine_free_planes_are_still_exact():
    game = table("H T", planes=(1, 30))
    none, one = F(3, 4) ** 60, 60 * F(1, 4) * F(3, 4) ** 59
    assert game.odds(0, "cards 1 HH")["shaken off"] == none + one


def test_solitaire_odds_count_the_deck_until_too_many_cards_are_face_down():
    few, many = (table("H T", mode="solitaire", planes=(1, n), card_order="fixed") for n in (5, 12))
    assert "rest of its deck" in few.odds(0, "cards 1 HD").assumption
    assert "are random" in many.odds(0, "cards 1 HD").assumption


def test_a_target_list_has_its_expected_score():
    game = run(table(mode="campaign"), "R buy 10 5", "B buy 25 0")
    assert game.odds(0, "send 3 2").mean() == 2 * F(16, 35)
    assert game.odds(0, "send 3 2 name K").mean() == 3 - 8 * F(19, 35) ** 2
