"""Tasks and worked examples: ours, and a teacher's own."""

import pytest

import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN, spec_named
from tests.playing import Page

OURS = [each for name in BUILT_IN for each in spec_named(name).challenges]


@pytest.mark.slow
@pytest.mark.parametrize("ours", OURS, ids=lambda each: each.name)
def test_each_of_our_challenges_can_be_finished(ours):
    ours.check()
    game = ours.new_game()
    game.rules.check(game.state)
    challenge = df.Challenge(ours.name)
    page = Page(challenge)
    assert page.actions
    for step in ours.steps:
        assert (page.actions, challenge.solved) == (["@next"], False)
        page.act("@next")
        assert step[-1] in page.text
    if not ours.steps:
        verdict = challenge.attempt(*ours.solve())
        assert verdict.right, verdict.why
    assert challenge.solved


@pytest.fixture
def game():
    return df.new_game("circuit", seed=1)


def test_a_teachers_task_replies_to_each_kind_of_move(game):
    good, usual, other = game.legal_actions(0)[:3]
    challenge = df.Challenge(
        game, task="Find it.", right=[good.lower()], why="Yes.", wrong={usual: "No."}, hint="Hm."
    )
    replies = [repr(challenge.attempt(move)) for move in (usual, other, good)]
    assert replies == ["Not quite. No.", "Not quite. Hm.", "Right. Yes."]
    assert challenge.solved
    assert not game.moves


def test_right_may_be_a_function_and_show_me_finds_a_move_that_it_accepts(game):
    wanted = game.legal_actions(0)[-1]
    challenge = df.Challenge(game, task="Find it.", right=lambda move: move == wanted)
    page = Page(challenge)
    page.act(game.legal_actions(0)[0])
    assert "Not quite" in page.text
    page.ui("solve")
    assert "Like this" in page.text
    assert challenge._screen.game.moves == [(0, wanted)]


def test_a_challenge_starts_from_chosen_dice_or_a_file(tmp_path):
    game = df.new_game("circuit", chance="table")
    with pytest.raises(df.BadOption, match="supply"):
        df.Challenge(game, task="Too soon.", right=["5H"])
    while game.pending:
        game.supply(game.pending.outcomes[0])
    game.save(tmp_path / "game.json")
    move = game.legal_actions(0)[0]
    for start in (game, df.load(tmp_path / "game.json")):
        assert df.Challenge(start, task="Find it.", right=move).attempt(move).right


def test_an_example_steps_forward_and_back(game):
    mine, theirs = game.legal_actions(0)[0], game.legal_actions(1)[0]
    steps = [("", "First look."), (0, mine, "Red chooses."), (theirs, "So does Blue.")]
    challenge = df.Challenge(game, task="Watch a round.", steps=steps, why="That is all.")
    page = Page(challenge)
    for _ in steps:
        page.act("@next")
    assert ("That is all." in page.text, challenge.solved) == (True, True)
    page.ui("earlier")
    assert "Red chooses." in page.text
    assert challenge._screen.game.moves == [(0, mine)]


def test_a_teachers_text_stays_text(game):
    move, words = game.legal_actions(0)[0], "<img src=x> & {braces}"
    challenge = df.Challenge(game, task=words, title=words, intro=words, right=[move], why=words)
    challenge.attempt(move)
    page = Page(challenge)
    assert words in page.text
    stored = challenge._repr_mimebundle_()[0]["text/html"]
    assert "<img src=x" not in page.html + stored
    assert "&lt;img src=x&gt; &amp; {braces}" in stored


@pytest.mark.parametrize(
    ("parts", "advice"),
    [
        ({}, "Give right="),
        ({"right": ["AS"]}, "cannot be played"),
        ({"rihgt": ["5H"]}, "has no 'rihgt'"),
        ({"steps": ["5H"]}, "Write a step as"),
    ],
)
def test_a_slip_is_refused_when_the_challenge_is_made(game, parts, advice):
    with pytest.raises(df.BadOption, match=advice):
        df.Challenge(game, task="Find it.", **parts)


def test_chosen_dice_that_suit_no_move_are_refused():
    game = df.new_game("aces", chance="table", planes=1)
    game.play(0, "place a1 face N")
    game.play(1, "place a10 face S")
    for die in (6, 1, 5, 5):
        game.supply(die)
    assert df.Challenge(game, task="Fire.", right="shoot a1", dice=[6]).attempt("shoot a1").right
    with pytest.raises(df.BadOption, match="9 cannot come up here"):
        df.Challenge(game, task="Fire.", right="shoot a1", dice=[9])
