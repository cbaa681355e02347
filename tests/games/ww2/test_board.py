"""What is special to the board of WW2 Dogfight."""

import re

import pytest

import dogfight_nb as df
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import rules_named
from dogfight_nb.games.ww2.board.board import BOARD
from dogfight_nb.games.ww2.rules.lines import ACE_BEATS_ACE
from dogfight_nb.games.ww2.rules.state import WW2Options
from dogfight_nb.games.ww2.rules.strikes import best_strikes
from dogfight_nb.games.ww2.teaching.positions import position
from dogfight_nb.ui.game.parts.rematch import with_good_opening
from tests.playing import Page


def page_at(*args, seed=1, deck=None, points=3, **how):
    battle = position(*args, deck=deck)
    battle.options = WW2Options(points=points)
    game = Game.at_position(rules_named("ww2"), battle, seed)
    return Page(df.WW2(game=game, **how))


def click(page, label):
    page.ui(
        re.search(f'<[^>]*aria-label="{label}[^>]*>', page.html)[0]
        .split('data-ui="')[1]
        .split('"')[0]
    )


def test_crews_are_seated_unasked_and_can_be_swapped():
    page = page_at("KH 9H 4D, QD 2H 3H", "KS 8S 5S")
    assert page.actions == ["keep"]
    for plane in ("K♥ fighter", "Q♦ bomber", "Q♦ bomber"):
        click(page, f"Swap pilot and crew in the {plane}")
    assert page.actions == ["swap KH"]
    page.act("swap KH")
    assert page.widget.game.view()["planes"][0][0]["airmen"] == ["4D", "9H"]


def test_one_attack_is_shown_at_a_time_with_its_best_seating_until_the_player_swaps():
    page = page_at("KH 2H 3H", "KS 9S 3C, QC 3S 9C", "JH 4H 10D")
    assert page.actions == ["attack KS 10D"]
    click(page, "Aim at the Q♣")
    assert page.actions == ["attack QC 4H"]
    assert page.text.count("beats") == 2 and "Two hits" in page.text
    click(page, "Swap the attacker")
    assert page.actions == ["attack QC 10D"]
    assert "loses to" in page.text and "One hit" in page.text
    assert page.widget.moves == 0


def test_an_aim_lasts_for_one_decision_even_if_that_is_taken_back():
    page = page_at("KH 2H 3H", "KS 9S 3C, QC 3S 9C", "JH 4H 10D")
    click(page, "Aim at the Q♣")
    page.act("attack QC 4H")
    page.ui("undo")
    assert page.actions == ["attack KS 10D"]


def test_the_goal_and_the_attacker_are_always_named():
    page = page_at("KH 2H 3H", "KS 9S 3C", "JH 4H 10D")
    assert "Red's attacker: J♥" in page.having("aria-label")
    page.finish()
    assert all("of 3</small>" in frame["html"] for frame in page.frames)


def test_a_hint_aims_at_its_target():
    page = page_at("KH 8H 6D", "KS 4S 2C, QC 10C 9S", "JH AD 10H")
    page.ui("hint")
    assert "Fire at Q♣" in page.text


def test_the_board_says_why_an_ace_hits_an_ace_and_other_ties_miss():
    page = page_at("KH 2H 3H", "KS AS 3C, QC 7S 7C", "JH AD 7H")
    assert ACE_BEATS_ACE in page.text
    click(page, "Aim at the Q♣")
    assert "A tie is a miss" in page.text and ACE_BEATS_ACE not in page.text
    page.act("attack KS AD")
    assert any(ACE_BEATS_ACE in event.text for event in page.widget.game.log())


def test_each_plane_shows_its_risk_and_the_deck_shows_what_is_left():
    page = page_at("KH 2H 3H", "KS 9S 4S", "JH 6H 6D", deck="10H AS 2C 5D JD")
    assert "The K♠ fighter falls to an attack with chance 1/2 (50%)" in page.html
    assert "M0 0V-18A18 18 0 0 1 0.0 18.0Z" in page.html  # half of the dial
    left = "Airmen in the deck: 1 of rank 2, 1 of rank 5, 1 of rank 10, 1 of rank A"
    assert left in page.having("aria-label")
    page.ui("odds")
    assert "Risk" not in page.text


def test_a_plane_that_can_be_beaten_never_shows_a_risk_of_nothing():
    page = page_at("KH 2H 3H", "KS 9S 4S, QS AS AC", "JH 10H 6D", deck="2C 3C 2D JD")
    assert "The K♠ fighter falls to a later attack with chance 43/187 (23%)" in page.html
    assert "The Q♠ bomber falls to an attack with chance 0 (0%)" in page.html
    assert page.html.count("ww2-kill") == page.html.count("which you can beat") == 1
    page.ui("odds")
    assert not re.search("ww2-kill|spared|which you can beat|falls to", page.html)


@pytest.mark.parametrize("seed", range(3))
def test_a_player_is_asked_only_when_a_plane_can_be_shot_down(seed):
    page = Page(df.WW2(seed=seed, points=2, pace="instant"))
    page.act("scramble")
    while not page.widget.over:
        if "@auto:play_on" in page.actions:  # Only after dozens of harmless attacks.
            assert page.widget.game.view()["attacks"] > 20
        else:
            assert any(strike.kills for strike in best_strikes(page.widget.game.state))
        page.act(page.actions[-1])


@pytest.mark.parametrize("seed", range(3))
def test_a_first_game_opens_on_a_choice_of_planes_to_shoot_down(seed):
    game = with_good_opening(df.new_game("ww2", seed=seed, **BOARD.first_game), BOARD)
    page = Page(df.WW2(game=game, pace="instant"))
    page.act("scramble")
    assert page.widget.game.view()["attacks"] == 0
    assert page.html.count("which you can beat") > 1


def test_the_end_tells_the_story():
    page = page_at("KH 2H 3H", "KS 9S 3C", "JH 4H 10D", points=1)
    page.act("attack KS 10D")
    assert "Red cleared the sky without losing a plane. It took 1 attack." in page.text


@pytest.mark.slow
@pytest.mark.parametrize("opponent", ["veteran", "human"])
@pytest.mark.parametrize("seed", range(3))
def test_play_on_stops_at_the_first_attack_that_can_shoot_something_down(opponent, seed):
    page = page_at("KH AH 9D, QH 10H 10D", "KS AS 9S", "JH 2H 3H", seed=seed, opponent=opponent)
    page.act("@auto:play_on")
    game = page.widget.game
    moves = game.moves
    could_kill = [
        any(strike.kills for strike in best_strikes(game.after(made).state))
        for made in range(len(moves) + 1)
    ]
    first = could_kill.index(True)
    assert first > 3
    people = (0, 1) if opponent == "human" else (0,)
    assert not any(could_kill[n] for n, (seat, _) in enumerate(moves) if seat in people)
    assert len(page.frames) < 25


def test_play_on_is_not_offered_when_there_is_a_kill():
    page = page_at("KH 2H 3H", "KS 9S 3C", "JH 4H 10D")
    assert "@auto:play_on" not in page.actions
    page.act("@auto:play_on")
    assert page.widget.moves == 0


@pytest.mark.parametrize(
    ("red", "black", "headline"),
    [("KH AH AD", "KS AS 10S, QS 2S 3S", "Deadlock!"), ("KH AH AD", "QS 2S 3S", "wins battle 1")],
)
def test_a_redeal_and_a_won_battle_are_announced(red, black, headline):
    page = page_at(red, black, "JH 9H 8H")
    page.act("attack QS 9H")
    assert any(headline in frame["html"] for frame in page.frames)


@pytest.mark.parametrize("name", ["hits", "swap", "aces", "choose", "win"])
def test_a_challenge_does_not_foretell_the_attack_or_start_aimed_at_the_answer(name):
    challenge = df.Challenge(f"ww2.{name}")
    page = Page(challenge)
    for _ in ("odds off", "odds on"):
        assert not re.search("ww2-kill|spared|loses to|Two hits shoot|Play on", page.html)
        page.ui("odds")
    (first_aim,) = page.actions
    assert not challenge.attempt(first_aim).right
    assert "Red's J♥ attacks" in page.text  # It stays on that attack, and not the next.
