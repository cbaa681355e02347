"""What every registered game must do, with its standard options and with each preset."""

import copy
import json
import os
import pickle
import random
import re
import subprocess
import sys
from base64 import b64decode
from math import sqrt
from xml.etree import ElementTree

import pytest

import dogfight_nb as df
from dogfight_nb.engine.position import write_position
from dogfight_nb.kit.bots import LEVELS
from dogfight_nb.kit.catalogue import experiments_of
from dogfight_nb.kit.registry import BUILT_IN, load_bytes, rules_named, spec_of
from dogfight_nb.widgets.boards import GameBoard
from tests.playing import Page, everything, played, step

VARIANTS = [
    pytest.param(name, dict(options), id=f"{name}-{preset}")
    for name in BUILT_IN
    for preset, options in {"Standard": {}, **rules_named(name).presets}.items()
]
every_variant = pytest.mark.parametrize(("name", "options"), VARIANTS)
every_game = pytest.mark.parametrize("name", BUILT_IN)
WIDGETS = {widget._game_name: widget for widget in GameBoard.__subclasses__()}


def positions(name, options, seeds=2, each=6):
    """Unfinished games, spread from the first move to the last."""
    for seed in range(seeds):
        whole = played(name, seed, **options)
        length = len(whole.timeline.moves)
        for moves in sorted(random.Random(seed).sample(range(length), min(each, length))):
            yield whole.after(moves)


def assert_agrees_with_sampling(experiment, trials=400):
    exact, counts = experiment.exact(), experiment.sample(trials, seed=1)
    assert sum(exact.values()) == 1
    assert counts.keys() <= exact.keys()
    for outcome, p in exact.items():
        assert abs(counts.get(outcome, 0) - trials * p) <= 4.5 * sqrt(trials * p * (1 - p)) + 1


@every_variant
def test_random_play_ends_and_every_position_is_sound(name, options):
    rules = rules_named(name)
    cited = {paragraph.number for paragraph in spec_of(rules).rulebook.paragraphs}
    for seed in range(4):
        game, luck = df.new_game(name, seed=seed, **options), random.Random(seed)
        for _ in range(100_000):
            rules.check(game.timeline.state)  # This is where a lost or doubled card shows.
            if game.outcome:
                break
            assert all(bool(game.legal_actions(s)) == (s in game.to_act) for s in (0, 1))
            step(game, luck)
        assert game.outcome.winner in (0, 1, None)
        assert game.outcome.reason
        assert game.to_act == ()
        assert all(
            event.text and event.rule in cited for s in (0, 1, None) for event in game.log(s)
        )


@every_variant
def test_views_are_json_and_actions_are_their_own_notation(name, options):
    for game in positions(name, options):
        for seat in (0, 1, None):
            assert json.loads(json.dumps(game.view(seat))) == game.view(seat)
        for seat in game.to_act:
            legal = game.legal_actions(seat)
            assert len(set(legal)) == len(legal)
            assert all(list(game.rules.read(str(action))) == [action] for action in legal)


@every_variant
def test_undo_restores_the_position_and_the_dice(name, options):
    for game in positions(name, options, each=4):
        seat, before = game.to_act[-1], everything(game)
        action = game.legal_actions(seat)[-1]
        game.play(seat, action)
        after = everything(game)
        game.undo()
        assert everything(game) == before
        game.play(seat, action)
        assert everything(game) == after


@every_variant
def test_copies_and_saved_games_go_on_alike(name, options):
    for game in positions(name, options, seeds=1, each=3):
        before = everything(game)
        twins = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
        twins.append(load_bytes(game.to_bytes()))
        for each in [*twins, game]:
            assert everything(each) == before
            luck = random.Random(1)
            for _ in range(30):
                if not each.outcome:
                    step(each, luck)
        assert all(everything(twin) == everything(game) for twin in twins)


@every_variant
def test_a_saved_game_opens_at_its_position_after_a_rule_is_corrected(name, options):
    for game in [*positions(name, options, seeds=1, each=4), played(name, 0, **options)]:
        data = json.loads(game.to_bytes())
        data |= {"rules_revision": 0, "actions": [[0, "a move that is no longer allowed"]]}
        opened = load_bytes(json.dumps(data).encode())
        assert write_position(opened.timeline.state) == write_position(game.timeline.state)


@every_variant
def test_real_dice_give_the_same_game_as_seeded_ones(name, options):
    seeded, table = played(name, 5, 150, **options), df.new_game(name, chance="table", **options)
    results, moves = iter(seeded.timeline.record.results), list(seeded.timeline.moves)
    while table.pending or moves:
        if table.pending:
            assert table.to_act == ()
            table.supply(next(results))
        else:
            table.play(*moves.pop(0))
    assert everything(table) == everything(seeded)


@every_variant
def test_simultaneous_moves_are_accepted_in_either_order(name, options):
    for game in positions(name, options):
        moves = [(seat, game.legal_actions(seat)[0]) for seat in game.to_act]
        other_way = game.copy()
        for move in moves:
            game.play(*move)
        for move in reversed(moves):
            other_way.play(*move)
        assert [game.view(s) for s in (0, 1)] == [other_way.view(s) for s in (0, 1)]


@every_variant
def test_odds_sum_to_one_and_agree_with_sampling(name, options):
    for game in positions(name, options, seeds=1):
        seat = game.to_act[0]
        for action in game.legal_actions(seat)[:2]:
            if (odds := game.odds(seat, action)) is not None:
                assert odds.assumption
                assert odds == game.stake(seat, action).exact()
                assert_agrees_with_sampling(game.stake(seat, action), trials=200)


@every_game
def test_named_experiments_agree_with_sampling(name):
    for experiment in experiments_of(name).values():
        assert experiment.question
        assert_agrees_with_sampling(experiment)


def known_to(game, seat):
    """All that a seat gets from a game, its bots' moves and its guesses included."""
    me = game.seat(seat)
    odds = [me.odds(action) for action in me.legal_actions[:4]]
    moves = [df.bot(level, seed=1)(me) for level in LEVELS if me.legal_actions]
    guess = write_position(me.imagine(seed=1).timeline.state)
    return me.view, me.log, me.legal_actions, odds, moves, guess


@every_variant
def test_a_seat_learns_nothing_when_only_the_secrets_differ(name, options):
    for game in positions(name, options, seeds=1, each=4):
        for seat in (0, 1):
            twin = game.seat(seat).imagine(seed=9)
            game.rules.check(twin.timeline.state)
            assert known_to(twin, seat) == known_to(game, seat)


@pytest.mark.parametrize("name", [name for name in BUILT_IN if rules_named(name).has_secrets])
def test_a_seat_learns_nothing_from_which_secret_move_was_made(name):
    compared = 0
    for game in positions(name, {}, seeds=3, each=12):
        seat = game.to_act[0]
        secret = [each for each in game.legal_actions(seat) if game.rules.is_secret(each)]
        if len(game.to_act) == 2 and len(secret) > 1 and compared < 4:
            twin = game.copy()
            game.play(seat, secret[0])
            twin.play(seat, secret[-1])
            if game.to_act == twin.to_act:
                compared += 1
                assert known_to(game, 1 - seat) == known_to(twin, 1 - seat)
                assert (game.view(), game.log()) == (twin.view(), twin.log())
    assert compared


@every_game
@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_makes_legal_moves_and_undo_does_not_change_its_mind(name, level):
    player = df.bot(level, seed=2)
    for game in positions(name, {}, seeds=1, each=4):
        seat = game.to_act[0]
        action = player(game.seat(seat))
        assert action in game.legal_actions(seat)
        game.play(seat, action)
        game.undo()
        assert player(game.seat(seat)) == action


@every_game
@pytest.mark.parametrize(
    "bad",
    ["", "fly away", "9Z", "x" * 200_000, None, 7, ["6C"], b"6C"],
    ids=lambda bad: repr(bad)[:10],
)
def test_a_malformed_move_changes_nothing(name, bad):
    game = played(name, 1, moves=1)
    before = everything(game)
    with pytest.raises(df.DogfightError):
        game.play(game.to_act[0], bad)
    assert everything(game) == before


def test_the_same_seed_gives_the_same_game_in_any_process():
    code = (
        "import hashlib; from tests.playing import played; "
        "from dogfight_nb.kit.registry import BUILT_IN;"
        "print([hashlib.sha256(played(name, 7, 400).to_bytes()).hexdigest() for name in BUILT_IN])"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(printed) == 1


@every_variant
def test_a_plain_game_displays_as_a_picture(name, options):
    for game in [*positions(name, options, seeds=1, each=3), played(name, 0, **options)]:
        encoded = re.search(r'src="data:image/svg\+xml;base64,(.*?)"', game._repr_html_())
        assert ElementTree.fromstring(b64decode(encoded[1])).tag.endswith("svg")


@every_game
@pytest.mark.parametrize(
    "seating",
    [{}, {"seat": 1, "pace": "instant"}, {"opponent": "human", "pace": "instant"}],
    ids=["computer", "second-seat", "friend"],
)
def test_random_clicks_finish_the_game(name, seating):
    board = WIDGETS[name](seed=3, **seating)
    Page(board).finish()
    assert board.over
