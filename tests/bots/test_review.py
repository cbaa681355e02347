"""Luck or skill? benchmarks/calibration.py tests the estimates themselves."""

import re
from itertools import pairwise
from math import inf
from statistics import fmean, stdev

import pytest

import dogfight_nb as df
from dogfight_nb.classroom.debrief import Choice, Review, Split, weigh
from dogfight_nb.engine.events import NO_LOG, Log
from dogfight_nb.games.ww2.bots import evaluation
from dogfight_nb.games.ww2.rules import rules
from dogfight_nb.games.ww2.rules.state import AIRMEN, PLANES, SKILL, Pile
from dogfight_nb.kit.coach import Step, about
from dogfight_nb.kit.registry import load_bytes, spec_named, spec_of
from dogfight_nb.probability import exhaustive
from dogfight_nb.probability.budget import Budget
from dogfight_nb.probability.cards import CARDS
from dogfight_nb.probability.chance import Seeded
from dogfight_nb.ui.debrief import screen as coach_screen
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
    coach = spec_named(name).coach
    game = finished(name, (lambda me: coach.advise(me).action, "random"), 1, **QUICK[name])
    review = Review(game).finish()
    assert review.total(0).own == 0
    assert review.worst(0) is None
    assert review.total(1).own < 0


@every_judged
def test_a_choice_is_judged_alike_whatever_the_secrets_and_dice_to_come(name):
    judge = spec_named(name).coach
    for game in positions(name, QUICK[name], seeds=2, each=5):
        seat = game.to_act[0]
        verdicts = [Choice(seat, 0), Choice(seat, 0)]
        for each, verdict in zip((game, game.seat(seat).imagine(seed=8)), verdicts, strict=True):
            weigh(judge, each, verdict, game.legal_actions(seat)[-1])
        assert verdicts[0] == verdicts[1]


def exactly(rule):
    """Each outcome's chance, however slow the machine."""
    ways = exhaustive.weigh(rule, Budget(inf))
    return {outcome: float(count / sum(ways.values())) for outcome, count in ways.items()}


def luck_of_a_move(game, move):
    """The move again, as a function from any dice to the luck that they are credited with."""
    seat, action = game.timeline.moves[move]
    before, judge = game.after(move).timeline.state, spec_of(game.rules).coach

    def luck(chance):
        after, log = before.copy(), Log()
        game.rules.apply(after, seat, action, chance, log)
        return sum(judge.luck(Step(seat, action, before, after, log.entries)))

    return luck


def moves_that_lead_to(game, kind):
    told = [len(game.after(move).log()) for move in range(len(game.timeline.moves) + 1)]
    log = game.log()
    return [
        n for n, ends in enumerate(pairwise(told)) if kind in {e.kind for e in log[slice(*ends)]}
    ]


@pytest.mark.parametrize(
    ("name", "options", "kind"),
    [
        ("aces", QUICK["aces"], "roll_off"),
        ("aces", QUICK["aces"], "fired"),
        ("circuit", {"hand": 2, "damage_limit": 3}, "revealed"),
        ("squadron", QUICK["squadron"], "cut"),
        ("squadron", {"planes": 1, "bombers": 2, "targets": "JQK", "rounds": 1}, "bombed"),
    ],
)
def test_luck_averages_exactly_nothing_over_all_that_could_come_up(name, options, kind):
    game = finished(name, ("veteran", "rookie"), 1, **options)
    ways = exactly(luck_of_a_move(game, moves_that_lead_to(game, kind)[0]))
    assert max(ways) > 0.0001
    assert sum(luck * share for luck, share in ways.items()) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("options", [{}, {"attacks": "alternate", "free_seats": False}])
def test_in_ww2_luck_averages_nothing_too(options):
    game = finished("ww2", ("ace", "random"), 2, points=1, **options)
    for move in (1, len(game.timeline.moves) - 2):  # the scramble, and a late attack
        luck = luck_of_a_move(game, move)
        tries = [luck(Seeded(seed)) for seed in range(100)]
        assert abs(fmean(tries)) < 3 * stdev(tries) / 10


@pytest.mark.parametrize("deck", ["KH QS 2H 2S 9D", "KH QS 2H", "QS", "9D"])
def test_the_next_ww2_draw_is_worked_out_exactly_even_through_a_reshuffle(deck):
    cards = [CARDS[name] for name in deck.split()]
    spare = [CARDS[name] for name in ("KH", "QS", "2H", "2S", "9D", "AC")]
    start = df.new_game("ww2", seed=1).timeline.state

    def draw(chance):
        battle = start.copy()
        battle.deck = Pile(cards[:], [card for card in spare if card not in cards])
        rules.find_attacker(battle, chance, NO_LOG)
        return battle.turn, *(SKILL[card] for card in battle.drawn)

    seated = tuple(card for card in AIRMEN if card not in spare)
    red, hands = evaluation.next_draw(((seated,), ()), list(PLANES.difference(spare)), cards)
    worked_out = {
        (seat, SKILL[first], SKILL[second]): share * chance
        for seat, share in enumerate((red, 1 - red))
        for (first, second), chance in hands.items()
        if share * chance > 1e-12
    }
    assert worked_out == pytest.approx(exactly(draw))


def test_in_squadron_helpers_count_in_every_chase_and_a_safe_lead_is_rated_safe():
    game = df.new_game("squadron", seed=1, planes=(16, 14))
    judge = spec_of(game.rules).coach
    assert judge.chance(game.timeline.state) > 0.75
    game = df.new_game("squadron", seed=1, mode="campaign", wave_size=6, wave_rounds=4)
    for seat, action in ((0, "buy 25 0"), (1, "buy 25 0"), (0, "send 1 0"), (1, "send 1 0")):
        game.play(seat, action)
    game.play(0, "name J")
    game.play(1, "name none")
    assert (
        judge.chance(game.timeline.state) < 0.01
    )  # a certain penalty, and no bomber to win it back


def test_a_step_is_told_by_its_own_chief_events():
    review = Review(finished("aces", ("veteran", "veteran"), 1)).finish()
    for index in range(1, len(review.chapters)):
        assert "distance" in review.story(index, 9)[0]
    review = Review(played("circuit", 2)).finish()
    log = review.game.log()
    hits = [
        (index, event.text)
        for index, chapter in enumerate(review.chapters[:-1])
        for event in log[chapter.events]
        if event.kind == "hit"
    ]
    assert hits
    assert all(text in review.story(index, 2) for index, text in hits)


def test_a_better_circuit_card_is_set_against_the_one_played():
    review = Review(played("circuit", 2)).finish()
    mistakes = [m for n in range(len(review.chapters)) if (m := review.mistake(n, 0))]
    assert len(mistakes) > 3
    assert all(CARDS[each.actions[0]].symbol in each.better for each in mistakes)


@pytest.mark.parametrize(
    ("name", "parts", "won", "lost"),
    [
        ("ww2", (0.7, -0.2, 0, 0), "good luck, despite weaker", "bad luck, despite better"),
        ("ww2", (-0.2, 0, 0.3, 0.4), "better play, despite bad", "weaker play, despite good"),
        ("ww2", (-0.1, 0, 0, 0.6), "no clear turning point", "no clear turning point"),
        ("circuit", (0, 0, 0.1, 0.4), "by lucky guesses.", "by unlucky guesses."),
        ("squadron", (0.6, 0, 0.4, -0.5), "of good luck and better", "of bad luck and weaker"),
    ],
)
def test_the_verdict_names_the_larger_cause(name, parts, won, lost, monkeypatch):
    review = Review(finished(name, ("ace", "random"), 1, **QUICK[name])).finish()
    winner, (luck, own, other, rest) = review.game.outcome.winner, parts
    totals = {winner: Split(*parts), 1 - winner: Split(-luck, -other, -own, -rest)}
    monkeypatch.setattr(review, "total", totals.get)
    assert won in coach_screen.verdict(review, winner, "You")
    assert lost in coach_screen.verdict(review, 1 - winner, "You")


def test_an_estimate_near_certainty_reads_well():
    assert [about(each) for each in (0.001, 0.7, 0.999)] == ["under 1%", "about 70%", "over 99%"]


def test_in_squadron_each_extra_plane_helps_however_large_the_fight():
    def chance(**options):
        game = df.new_game("squadron", seed=1, **options)
        return spec_of(game.rules).coach.chance(game.timeline.state)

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
    record = game.timeline.record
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
    for twin in (table, whole_turns, load_bytes(game.to_bytes())):
        assert figures(Review(twin).finish()) == expected


def test_only_a_finished_game_of_the_four_is_reviewed():
    for game in (played("circuit", 1, moves=3), played("korea", 1, missions=1)):
        with pytest.raises(df.DogfightError, match="Finish one of"):
            Review(game)
    assert "coach" not in Page(df.Korea(game=game)).having("data-ui")


def reviewed(name, **seating):
    game = finished(name, ("random", "rookie"), 4, **QUICK[name])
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
        amounts = re.findall(r"<b>(?:= )?([−+]?\d+)%?</b>", ledger)[:6]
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
