"""Bad moves, options and files."""

import json
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.framework.registry import game_from_bytes
from tests.games.squadron.tables import run, side, table
from tests.playing import everything, played

SAMPLES = Path(__file__).parents[2] / "samples"
BOUGHT = ("R buy 10 2", "B buy 25 0")
DEALT = ("H", "H", "H", "R cards 1 HD cards 2 HD cards 3 HDC", "B cards 1 HD cards 2 HD")
MIXED = {"bombers": (1, 0)}


@pytest.mark.parametrize(
    ("options", "steps", "move", "complaint"),
    [
        ({"mode": "campaign"}, (), "R buy 20 2", "costs 26, and the budget is 25"),
        ({"mode": "campaign"}, (), "R buy 0 0", "at least one plane"),
        ({"mode": "campaign"}, (), "R send 1 0", "time for Red to buy"),
        ({"mode": "campaign"}, BOUGHT, "R send 11 0", "only 10 fighters and 2 bombers"),
        ({"mode": "campaign"}, BOUGHT, "B send 0 1", "only 25 fighters"),
        ({"mode": "campaign", "wave_size": 6}, BOUGHT, "R send 5 2", "at most 6 planes"),
        ({"mode": "campaign"}, BOUGHT, "R send 1 1 name KKQQJ", "5 targets.*at most 4"),
        ({"mode": "campaign"}, BOUGHT, "R send 1 1 name KKK", "only 2 factories"),
        ({}, DEALT[:3], "R cards 3 HD", "no plane 3"),
        ({}, DEALT[:3], "R cards 0 HD", "no plane 0"),
        ({}, DEALT[:3], "R cards 1 HDC", "takes two cards"),
        ({}, DEALT[:3], "R cards 1 HD cards 1 HH", "cannot be changed"),
        ({}, DEALT[:3], "R cards 1 HX", "not a move"),
        (MIXED, DEALT[:3], "R cards 3 HD", "takes three cards"),
        (MIXED, DEALT, "B evade 3", "no plane 3"),
        (MIXED, DEALT, "B evade 1 flip S", "cannot flip ♠"),
        (MIXED, (*DEALT, "B evade 1 flip H"), "R follow 2 H", "not free"),
        (MIXED, (*DEALT, "B evade 1 flip H"), "R follow 3 H", "cannot chase a fighter"),
        (MIXED, (*DEALT, "B evade 1 flip H"), "R follow 1 S", "cannot flip ♠"),
        (MIXED, (*DEALT, "B evade 1 flip H"), "R break", "still has a card"),
        ({"planes": (2, 1), "bombers": (0, 3)}, ("H", "H"), "R pounce 2", "At most 1 fighter"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(options, steps, move, complaint):
    game = run(table(**options), *steps)
    before = everything(game)
    with pytest.raises(df.DogfightError, match=complaint):
        run(game, move)
    assert everything(game) == before


def test_moves_as_people_write_them():
    game = run(table("H H H"), "R  Cards 2 ♠♥,  cards 01 dh ")
    assert [plane["cards"] for plane in side(game, 0)["planes"]] == ["DH", "SH"]
    game = run(table(mode="campaign"), *BOUGHT, "R SEND 1 1; name jqk")
    assert side(game, 0)["named"] == "KQJ"


@pytest.mark.parametrize(
    "options",
    [
        {"planes": 0},
        {"planes": 31},
        {"planes": (2, 0)},
        {"planes": (1, 2, 3)},
        {"planes": "two"},
        {"bombers": 11},
        {"targets": "A"},
        {"targets": "J" * 11},
        {"mode": "solitaire", "planes": (2, 13)},
        {"mode": "campaign", "budget": 1, "fighter_cost": 2},
    ],
)
def test_bad_options(options):
    with pytest.raises(df.BadOption, match="Give"):
        df.new_game("squadron", **options)


@pytest.mark.parametrize(
    ("options", "path", "value"),
    [
        ({}, ("sides", 0, "planes", 0, "foe"), 9),
        ({}, ("sides", 0, "planes", 0, "role"), "down"),
        ({}, ("sides", 0, "planes", 0, "hand"), "XX"),
        ({}, ("sides", 0, "waiting"), [7]),
        ({}, ("sides", 1, "due"), 10**9),
        ({}, ("sides", 1, "targets"), "K"),
        ({}, ("chase",), {"seat": 0, "tailed": 1, "pursuer": 1}),
        ({}, ("phase",), "wave"),
        ({"mode": "solitaire"}, ("decks",), [["2H"]]),
        ({"mode": "campaign"}, ("sides", 0, "reserve"), [99, 0]),
    ],
)
def test_an_impossible_position_is_refused(options, path, value):
    data = json.loads(df.new_game("squadron", seed=1, **options).to_bytes())
    data["start"], data["results"] = data["position"], []
    assert game_from_bytes(json.dumps(data).encode())
    part = data["position"]
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    with pytest.raises(df.BadFile, match="impossible"):
        game_from_bytes(json.dumps(data).encode())


@pytest.mark.parametrize(
    ("name", "phase", "events"), [("campaign", "flip", 347), ("solitaire", "flip", 30)]
)
def test_stored_games_still_open(name, phase, events):
    game = df.load(SAMPLES / f"squadron-{name}-v1.dogfight.json")
    assert (game.view()["phase"], len(game.log())) == (phase, events)


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ({}, 60),
        ({"planes": (4, 1), "card_order": "fixed"}, 40),
        ({"planes": (0, 1), "bombers": (3, 1), "targets": "JQK", "rounds": 9}, 60),
        ({"mode": "solitaire", "bombers": 2, "targets": "KK", "card_order": "fixed"}, 60),
        ({"mode": "campaign", "budget": 9}, 15),
        ({"mode": "campaign", "budget": 9, "wave_size": 3, "wave_rounds": 2}, 15),
    ],
)
def test_random_games_end(options, games):
    for seed in range(games):
        game = played("squadron", seed, **options)
        game.rules.check(game.state)
        assert game.outcome
