"""Luck or skill? benchmarks/calibration.py tests the estimates themselves."""

import re
from itertools import pairwise

import pytest

import dogfight_nb as df
from dogfight_nb.games import load_bytes, rules_named
from dogfight_nb.games.coach import coach_of
from dogfight_nb.lab.coach import Choice, Review, weigh
from dogfight_nb.screens import coach_screen
from tests.bots.matches import finished, play_out
from tests.playing import Page, everything, played
from tests.test_conformance import WIDGETS, positions

QUICK = {
    "aces": {"width": 4, "length": 6, "planes": 2, "quiet_turns": 10},
    "circuit": {"damage_limit": 3},
    "squadron": {"planes": (2, 3), "kills": 2},
    "ww2": {"points": 2},
}
VARIANTS = [
    *QUICK.items(),
    ("squadron", {"planes": 2, "bombers": 2, "targets": "JQK"}),
    ("squadron", {"mode": "solitaire", "planes": 1}),
    ("squadron", {"mode": "campaign", "budget": 7, "wave_size": 3, "wave_rounds": 2}),
    ("ww2", {"points": 1, "attacks": "alternate", "free_seats": False}),
]
every_judged = pytest.mark.parametrize("name", QUICK)


def figures(review):
    return [(each.title, each.span(0), each.split(0)) for each in review.chapters]


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_luck_and_choices_account_for_the_whole_game(name, options):
    game = played(name, 2, **options)
    review = Review(game).finish()
    chapters = review.chapters
    assert all(0 <= each.before <= 1 for each in chapters)
    assert all(one.after == two.before for one, two in pairwise(chapters))
    assert [e for each in chapters for e in game.log()[each.events]] == game.log()[
        chapters[0].events.start :
    ]
    for seat in (0, 1):
        result = {seat: 1, None: 0.5}.get(game.outcome.winner, 0)
        total = review.total(seat)
        assert chapters[0].span(seat)[0] + sum(total) == pytest.approx(result)
        assert total.own <= 0 <= total.other
    assert review.total(0).own == -review.total(1).other


@every_judged
def test_following_the_hints_costs_nothing_and_random_play_does(name):
    coach = coach_of(rules_named(name))
    game = finished(name, (lambda me: coach.advise(me).action, "random"), 1, **QUICK[name])
    review = Review(game).finish()
    assert review.total(0).own == 0
    assert review.worst(0) is None
    assert review.total(1).own < 0


@every_judged
def test_a_choice_is_judged_alike_whatever_the_secrets_and_dice_to_come(name):
    judge = coach_of(rules_named(name))
    for game in positions(name, QUICK[name], seeds=2, each=5):
        seat = game.to_act[0]
        verdicts = [Choice(seat, 0), Choice(seat, 0)]
        for each, verdict in zip((game, game.seat(seat).imagine(seed=8)), verdicts, strict=True):
            weigh(judge, each, verdict, game.legal_actions(seat)[-1])
        assert verdicts[0] == verdicts[1]


def test_in_squadron_each_extra_plane_helps_however_large_the_fight():
    def chance(**options):
        game = df.new_game("squadron", seed=1, **options)
        return coach_of(game._rules).chance(game._run.state)

    assert chance(planes=30, bombers=10, targets="JQK") == pytest.approx(0.5)
    assert 0.5 < chance(planes=(25, 24)) < chance(planes=(25, 22)) < 1
    assert chance(planes=(1, 2)) == pytest.approx(1 - chance(planes=(2, 1)))


def test_a_choice_that_the_dice_punished_is_bad_luck():
    game = finished("aces", ("veteran", "veteran"), 1)
    review, log = Review(game).finish(), game.log()
    luck = {"missed": [], "shot_down": []}
    for chapter in review.chapters:
        for event in log[chapter.events]:
            if event.kind in luck:
                luck[event.kind].append(chapter.split(event.facts["seat"]).luck)
    assert max(luck["missed"]) < 0 < min(luck["shot_down"])


def test_passing_up_a_kill_is_a_choice_and_not_luck():
    def merciful(me):
        return min(me.legal_actions, key=lambda a: me.odds(a).probability("shot down"))

    review = Review(finished("ww2", (merciful, "ace"), 1, points=1)).finish()
    worst = review.mistake(review.worst(0), 0)
    assert worst.cost > 0.05
    assert "so it falls" in worst.better


def test_saved_games_real_dice_and_whole_turns_are_reviewed_alike():
    game = played("aces", 3, **QUICK["aces"])
    record = game._run.record
    table = df.new_game("aces", chance="table", **QUICK["aces"])
    whole_turns = df.new_game("aces", seed=3, **QUICK["aces"])
    results, turn = iter(record.results), []
    for seat, action in record.moves:
        table.play(seat, action)
        while table.pending:
            table.supply(next(results))
        turn.append(action)
        if action.startswith(("face", "shoot")):
            whole_turns.play(seat, " ".join(turn))
            turn = []
    expected = figures(Review(game).finish())
    for twin in (table, whole_turns, load_bytes(game._saved())):
        assert figures(Review(twin).finish()) == expected


def test_only_a_finished_game_of_the_four_is_reviewed():
    for game in (played("circuit", 1, moves=3), played("korea", 1, missions=1)):
        with pytest.raises(df.DogfightError, match="Finish one of"):
            Review(game)
    assert "coach" not in Page(df.Korea(game=game)).having("data-ui")


def reviewed(name, **seating):
    game = finished(name, ("random", "rookie"), 1, **QUICK[name])
    board = WIDGETS[name](game=game, pace="instant", **seating)
    page = Page(board)
    assert "coach" in page.having("data-ui")
    page.ui("coach")
    while board._frame["tick"]:
        page.ui("tick")
    return board, page


def test_the_work_is_done_in_slices_and_can_be_left(monkeypatch):
    monkeypatch.setattr(coach_screen, "_SLICE_SECONDS", -1)
    board = df.Circuit(game=played("circuit", 2))
    page = Page(board)
    page.ui("coach")
    for _ in range(10):
        page.ui("tick")
    assert board._frame["tick"]
    assert 0 < int(page.having("value")[0]) < 100
    page.ui("retry")
    assert page.notice
    page.ui("back")
    assert "Rematch" in page.text


@every_judged
def test_every_step_of_the_chart_opens_and_the_ledger_adds_up(name):
    board, page = reviewed(name)
    assert "estimate" in page.text
    for seat in (0, 1):
        page.ui(f"side:{seat}")
        ledger = page.html.partition("df-ledger")[2]
        amounts = re.findall(r"<b>(?:= )?([−+]?\d+)%?</b>", ledger)[:5]
        *parts, result = (int(each.replace("−", "-")) for each in amounts)
        assert sum(parts) == result == {seat: 100, None: 50}.get(board.winner, 0)
    chapters = board._host.top.review.chapters
    for index in range(0, len(chapters), 1 + len(chapters) // 8):
        page.ui(f"chapter:{index}")
        assert f"<h3>{chapters[index].title}" in page.html
    for nonsense in ("chapter:999999", "chapter:-1", "chapter:x", "side:7"):
        page.ui(nonsense)
        assert "df-review" in page.html


def test_a_very_long_game_has_a_chart_of_bounded_size():
    board = df.WW2(game=played("ww2", 1, points=9))
    page = Page(board)
    page.ui("coach")
    while board._frame["tick"]:
        page.ui("tick")
    assert len(board._host.top.review.chapters) > 150
    assert len(page.having("data-ui")) < 130


@every_judged
def test_the_worst_choice_can_be_retried_without_touching_the_game(name):
    board, page = reviewed(name)
    before, review = everything(board.game), board._host.top.review
    worst = review.mistake(review.worst(0), 0)
    assert worst.better in page.text
    page.ui("retry")
    retry = board._host.top
    assert retry.game.view(0)["to_act"].count(0)
    assert "Find a better move" in page.text
    for action in worst.actions:
        page.act(action)
    assert "No better" in page.text
    page.ui("retry")
    while not retry.second_try():
        page.act(review.judge.advise(retry.game.seat(0)).action)
    assert "The best move" in page.text
    play_out(retry.game, ("rookie", "rookie"))
    assert "Back to the chart" in page.text
    page.ui("back")
    page.ui("back")
    assert "Rematch" in page.text
    assert everything(board.game) == before


def test_a_retry_between_two_people_keeps_the_new_card_secret():
    board, page = reviewed("circuit", opponent="human")
    page.ui("retry")
    pages = set()
    for card in board._host.top.game.legal_actions(0):
        page.ui("retry")
        page.act("@look")
        page.act(card)
        assert "Hand the screen to Coppens" in page.text
        pages.add(page.text)
    assert len(pages) == 1
