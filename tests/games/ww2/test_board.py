"""What is special to the board of WW2 Dogfight."""

import re

import pytest

import dogfight_nb as df
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import rules_named
from dogfight_nb.games.ww2.rules.lines import ACE_BEATS_ACE
from dogfight_nb.games.ww2.rules.strikes import best_strikes
from dogfight_nb.games.ww2.teaching.positions import position
from tests.playing import Page


def page_at(*args, seed=1, deck=None, **how):
    game = Game.at_position(rules_named("ww2"), position(*args, deck=deck), seed)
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
    assert "Red's attacker: J♥" in page.text
    page.finish()
    assert all("First to 3 wins" in frame["html"] for frame in page.frames)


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
    page.ui("board:cards_left")
    left = re.findall(r'aria-label="(\w+ of \w+)"', page.html.split("ww2-cards-left")[1])
    assert left == [
        "10 of hearts",
        "5 of diamonds",
        "jack of diamonds",
        "2 of clubs",
        "ace of spades",
    ]
    page.ui("odds")
    assert "Risk" not in page.text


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
    assert all(seat not in people for seat, _ in moves[first:])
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
        assert not re.search("Beatable|loses to|Two hits shoot|Play on", page.text)
        page.ui("odds")
    (first_aim,) = page.actions
    assert not challenge.attempt(first_aim).right
    assert "Red's J♥ attacks" in page.text  # It stays on that attack, and not the next.
