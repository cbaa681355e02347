"""Ordinary mistakes in code, and controls that must be there when they are wanted."""

from inspect import signature

import pytest

import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN
from tests.playing import Page


@pytest.mark.parametrize("trait", ["game", "opponent", "player", "seat", "pace", "show_odds"])
def test_none_is_refused_by_every_trait_and_changes_nothing(trait):
    board = df.Circuit(seed=1)
    before = getattr(board, trait)
    with pytest.raises(df.BadOption, match="None"):
        setattr(board, trait, None)
    assert getattr(board, trait) is before
    Page(board).ui("odds")


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: df.Aces(game=df.new_game("circuit")), r'new_game\("aces"\)'),
        (lambda: df.Aces(game=df.new_game("aces"), seed=1), "Leave out seed"),
        (lambda: df.Board(), "aces"),
        (lambda: df.Board("aces", game=df.new_game("ww2")), "cannot show"),
        (lambda: df.Aces(oponent="ace"), "Did you mean opponent"),
        (lambda: df.Aces(colour="red"), "Choose from width"),
        (lambda: df.Challenge(), "aces.deploy"),
        (lambda: df.bot("ace")(df.new_game("aces")), r"game\.seat"),
    ],
)
def test_a_slip_says_what_would_work(slip, advice):
    with pytest.raises(df.BadOption, match=advice):
        slip()


@pytest.mark.parametrize("name", ["Aces", "Circuit", "Squadron", "WW2", "Korea"])
def test_a_games_signature_lists_its_options_and_each_default_is_the_real_one(name):
    widget = getattr(df, name)
    defaults = {key: parameter.default for key, parameter in signature(widget).parameters.items()}
    options = df.new_game(name.lower()).options
    assert defaults.keys() >= {*options, "opponent", "seed", "game"}
    assert widget(**defaults).game.options == options


def test_a_malformed_attempt_leaves_a_challenge_solved():
    challenge = df.Challenge("circuit.fire")
    challenge.attempt("5H")
    with pytest.raises(df.MalformedMove):
        challenge.attempt("five")
    assert challenge.solved


def test_being_shown_the_answer_does_not_solve_a_challenge():
    challenge = df.Challenge("circuit.fire")
    page = Page(challenge)
    page.ui("solve")
    assert ("Like this" in page.text, challenge.solved) == (True, False)
    page.ui("retry")
    page.act("5H")
    assert challenge.solved


def test_two_bots_can_be_paused_while_a_move_is_being_shown():
    page = Page(df.Circuit(seed=1, player="rookie"))
    page.ui("tick")
    page.ui("tick")
    assert any("data-skip" in frame["html"] for frame in page.frames)
    assert all('data-ui="pause"' in frame["html"] for frame in page.frames)


def test_a_real_roll_can_be_corrected_only_once_there_is_one():
    page = Page(df.Aces(chance="table", planes=1))
    assert not {"retract", "fair"} & set(page.having("data-ui"))
    page.act("@auto:place")
    for face in (6, 2, 3, 4):
        page.act(f"@supply:{face}")
        assert page.having("data-ui").count("retract") == 1


def test_the_menu_pictures_every_game_without_a_kernel():
    stored, _ = df.play()._repr_mimebundle_()
    assert stored["text/html"].count("<img") == len(BUILT_IN)
