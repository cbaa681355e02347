import re
from fractions import Fraction
from itertools import islice
from types import SimpleNamespace

import pytest

import dogfight_nb as df
from dogfight_nb.framework.replay import replay_of
from dogfight_nb.games.circuit.board.board import BOARD
from dogfight_nb.games.circuit.board.story import story
from dogfight_nb.games.circuit.board.table import Table
from dogfight_nb.kit import CARDS, Scene, Seeded
from tests.playing import Page


def test_odds_for_an_unknown_card_are_not_shown_when_his_card_is_told():
    for name in ("circuit.fire", "circuit.stall"):
        assert "Odds assume" not in Page(df.Challenge(name)).text
    assert "Odds assume" in Page(df.Challenge("circuit.odds")).text


def test_a_finished_game_sets_no_limit_on_the_next_card():
    board = df.Circuit(seed=1, damage_limit=1, pace="instant")
    page = Page(board)
    page.finish()
    assert any(card[0] in "23678" for card in board.game.view()["last"])
    assert "Must beat" not in page.text
    assert "Too fast to turn" not in page.text


def test_the_best_card_in_the_odds_challenge_stands_out():
    game = df.Challenge("circuit.odds")._screen.game
    worth = sorted(
        game.odds(0, card).map(lambda damage: damage.dealt - damage.taken).mean()
        for card in game.legal_actions(0)
    )
    assert worth[-1] - worth[-2] > 0.2


@pytest.mark.parametrize("name", ["fly", "turn", "fast", "fire", "stall"])
def test_a_challenge_does_not_say_where_a_card_goes(name):
    telling = re.compile(r"data-shown-by|(?:>|hearts |diamonds |clubs |spades )to [0-9AB]")
    assert telling.search(Page(df.Circuit(seed=1)).html)
    assert not telling.search(Page(df.Challenge(f"circuit.{name}")).html)


def test_hit_and_be_hit_each_open_the_lab_at_their_own_chance():
    board = df.Circuit(seed=1)
    links = re.findall(
        r'data-ui="(lab:\d+)"[^>]*><span>(Hit|Be hit)</span><b[^>]*>(\d+/\d+)', Page(board).html
    )
    assert {words for _, words, _ in links} == {"Hit", "Be hit"}
    for link, words, chance in links:
        page = Page(df.Circuit(seed=1))
        page.ui(link)
        assert chance in page.text and words.lower() in page.text.lower()


def scenes(**options):
    """The scene of each decision in one game between veterans."""
    game = df.new_game("circuit", seed=4, **options)
    player = df.bot("veteran", 4)
    while not game.outcome:
        seat = game.to_act[0]
        yield Scene(game.view(seat), game.log(seat), me=game.seat(seat))
        game.play(seat, player(game.seat(seat)))


@pytest.mark.parametrize("options", [{}, {"remember": True, "track": 10}])
def test_the_shading_under_a_firing_arc_adds_up_to_the_chance_of_a_hit(options):
    for scene in scenes(**options):
        table = Table(scene)
        shaded = table.landings
        assert sum(shaded.values()) == 1
        for card in table.choices:
            end = table.path(table.seat, card)[-1]
            fires = card.red and isinstance(end, int)
            covered = [(end + gap) % table.track for gap in (1, 2)] if fires else []
            hit = scene.odds(card).probability(lambda damage: damage.dealt > 0)
            assert sum(shaded.get(space, 0) for space in covered) == hit


def test_the_marked_cards_are_those_that_the_odds_count():
    for scene in islice(scenes(), 12):
        stage = BOARD.stage(scene)
        possible = stage.count("<i") - stage.count("circuit-gone")
        assert f"one of {possible} cards" in stage
        for card in scene.actions:
            hits = stage.count(f'class="circuit-deals" data-shown-by="{card}"')
            chance = scene.odds(card).probability(lambda damage: damage.dealt > 0)
            assert Fraction(hits, possible) == chance


@pytest.mark.parametrize("remember", [False, True])
def test_the_board_is_the_same_whatever_the_enemy_really_holds(remember):
    for scene in islice(scenes(remember=remember), 0, None, 5):
        seat = scene.me.number
        other = scene.me.imagine(7)
        imagined = Scene(other.view(seat), scene.events, me=other.seat(seat))
        assert BOARD.stage(imagined) == BOARD.stage(scene)
        assert BOARD.tray(imagined) == BOARD.tray(scene)


def test_all_that_comes_from_the_odds_goes_when_they_are_off():
    board = df.Circuit(seed=1, pace="instant")
    page = Page(board)
    page.act("7S")
    marks = ("circuit-landing", "circuit-arc", "circuit-unseen", "circuit-odds", "may land")
    assert all(mark in page.html for mark in marks)
    board.show_odds = False
    assert not any(mark in page.html for mark in marks)
    (discard,) = board.game.view(0)["discards"][1]
    assert f"Coppens: {CARDS[discard].symbol}" in page.having("aria-label")


def told(winner, *hits, rule="C11"):
    """The story of a game with one round for each hit, given as a seat and its damage."""
    events = []
    for seat, damage in hits:
        events.append(SimpleNamespace(kind="revealed"))
        events.append(SimpleNamespace(kind="hit", facts={"seat": seat, "damage": damage}))
    return story([*events, SimpleNamespace(kind="ended", rule=rule)], winner, limit=4)


def test_the_story_tells_what_stood_out():
    assert "without a scratch" in told(0, (0, 2), (0, 2))
    assert "Coppens was 2 damage behind" in told(1, (0, 2), (1, 2), (1, 2))
    assert "one hit from falling" in told(0, (0, 2), (1, 2), (1, 1), (0, 2))
    assert "took 1 damage" in told(0, (0, 2), (1, 1), (0, 2))
    assert "Coppens flew too slowly" in told(0, (1, 2), rule="C10")
    assert "both planes stalled" in told(None, (1, 2), rule="C10")


def test_a_card_s_own_experiment_plays_out_on_the_board_from_either_seat():
    for scene in islice(scenes(), 8):
        for seed, card in enumerate(scene.actions):
            stake = scene.stake(card)
            chance = Seeded(seed)
            outcome = stake.rule(chance)
            assert replay_of(stake, chance.results, outcome)
