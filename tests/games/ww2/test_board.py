"""What is special to the board of WW2 Dogfight."""

import pytest

import dogfight_nb as df
from dogfight_nb.engine.game import Game
from dogfight_nb.games.ww2.bots.tactics import best_strikes
from dogfight_nb.games.ww2.teaching.challenges import CHALLENGES, position
from dogfight_nb.kit.registry import rules_named
from tests.playing import Page


def page_at(*args, seed=1, deck=None, **how):
    game = Game.at_position(rules_named("ww2"), position(*args, deck=deck), seed)
    return Page(df.WW2(game=game, **how))


def test_crews_are_seated_unasked_and_can_be_swapped():
    page = page_at("KH 9H 4D, QD 2H 3H", "KS 8S 5S")
    assert page.actions == ["keep"]
    for plane in ("KH", "QD", "QD"):
        page.ui(f"board:swap:0 {plane}")
    assert page.actions == ["swap KH"]
    page.act("swap KH")
    assert page.widget.game.view()["planes"][0][0]["airmen"] == ["4D", "9H"]


def test_each_target_is_offered_with_its_best_seating_until_the_player_swaps():
    page = page_at("KH 2H 3H", "KS 9S 3C, QC 3S 9C", "JH 4H 10D")
    assert set(page.actions) == {"attack KS 10D", "attack QC 4H"}
    page.ui("board:swap:0 JH")
    assert set(page.actions) == {"attack KS 10D", "attack QC 10D"}


def test_each_plane_shows_its_risk_and_the_deck_shows_what_is_left():
    page = page_at("KH 2H 3H", "KS 9S 4S", "JH 6H 6D", deck="10H AS 2C 5D JD")
    assert "The K♠ fighter falls to an attack with chance 1/2 (50%)" in page.html
    assert "1 of rank 2, 1 of rank 5, 1 of rank 10, 1 of rank A and 1 of rank J" in page.html
    page.ui("odds")
    assert "Risk" not in page.text


@pytest.mark.parametrize("opponent", ["veteran", "human"])
@pytest.mark.parametrize("seed", range(3))
def test_play_on_stops_at_the_first_attack_that_can_shoot_something_down(opponent, seed):
    page = page_at("KH AH 9D, QH 10H 10D", "KS AS 9S", "JH 2H 3H", seed=seed, opponent=opponent)
    page.act("@auto:play_on")
    game = page.widget.game
    moves = game.timeline.moves
    could_kill = [
        any(strike.kills for strike in best_strikes(game.after(made).view()))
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


@pytest.mark.parametrize("lesson", CHALLENGES[1:], ids=lambda lesson: lesson.name)
def test_a_challenge_explains_its_wrong_answers_too(lesson):
    challenge = df.Challenge(lesson.name)
    verdicts = [challenge.attempt(each) for each in challenge._screen.game.legal_actions(0)]
    assert {verdict.right for verdict in verdicts} == {True, False}
    assert all(verdict.why for verdict in verdicts)


def test_a_rank_is_never_worded_like_a_count_of_wins_or_hits():
    page = page_at("KH 2H 3H", "KS 8S 7S", "JH 10H 5D")
    assert "10: hit" in page.text and "5: miss" in page.text
    page.act("attack KS 10H")
    assert "Pilot 10 against 8: a hit. Crew 5 against 7: a miss." in page.text
