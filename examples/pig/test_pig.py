"""Run these with the package installed."""

from fractions import Fraction

import dogfight_nb as df


def test_installing_adds_the_game():
    assert "pig" in df.game_names()
    df.kit.check_game("pig")


def test_a_roll_goes_bust_one_time_in_six():
    odds = df.new_game("pig", seed=1).odds(0, "roll")
    assert dict(odds) == {"bust": Fraction(1, 6), "fly on": Fraction(5, 6)}


def test_holding_at_twenty_scores_what_neller_and_presser_found():
    assert round(float(df.experiment("pig.a_turn").exact().mean()), 4) == 8.1418


def test_the_default_veteran_wins_three_games_in_four_against_random_play():
    run = df.simulate("pig", ("veteran", "random"), games=30, seed=1, swap_seats=True)
    assert run.score.value >= 0.75


def test_the_lesson_asks_about_three_rolls():
    assert df.experiment("pig.rolls_survived").exact()["bust"] == 1 - Fraction(5, 6) ** 3
    assert "How risky are three rolls?" in repr(df.lesson_plan("pig"))
