"""Luck or skill? benchmarks/calibration.py tests the estimates themselves."""

from itertools import pairwise
from math import inf
from statistics import fmean, stdev

import pytest

import dogfight_nb as df
from dogfight_nb.classroom.debrief import Choice, Debrief, is_in_mid_turn
from dogfight_nb.classroom.debrief_sums import for_seat, moments, rows_of, totals, whole
from dogfight_nb.engine.events import NO_LOG, Log
from dogfight_nb.framework.coach import Advice, Judge, PlayedMove, roughly
from dogfight_nb.framework.registry import game_from_bytes, spec_named, spec_of
from dogfight_nb.games.ww2.bots import evaluation
from dogfight_nb.games.ww2.rules import rules
from dogfight_nb.games.ww2.rules.state import AIRMEN, PLANES, SKILL, Pile
from dogfight_nb.probability import exhaustive
from dogfight_nb.probability.budget import Budget
from dogfight_nb.probability.cards import CARDS
from dogfight_nb.probability.seeded import Seeded
from tests.bots.matches import QUICK, finished, positions
from tests.playing import played

VARIANTS = [
    *QUICK.items(),
    ("squadron", {"planes": 2, "bombers": 2, "targets": "JQK"}),
    ("squadron", {"mode": "solitaire", "planes": 1}),
    ("squadron", {"mode": "campaign", "budget": 7, "wave_size": 3, "wave_rounds": 2}),
    ("ww2", {"points": 1, "attacks": "alternate", "free_seats": False}),
]
every_judged = pytest.mark.parametrize("name", QUICK)


def mistakes(debrief, seat):
    return [row.source for row in rows_of(debrief.chapters, seat) if row.cause == "own"]


def figures(debrief):
    return [
        (each.title, each.before, each.after, each.luck, totals(rows_of([each], 0)))
        for each in debrief.chapters
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_luck_and_choices_account_for_the_whole_game(name, options):
    game = played(name, 2, **options)
    debrief = Debrief(game).finish()
    chapters = debrief.chapters
    assert all(0 <= each.before <= 1 for each in chapters)
    assert all(one.after == two.before for one, two in pairwise(chapters))
    assert [e for each in chapters for e in game.log()[each.events]] == game.log()[
        chapters[0].events.start :
    ]
    for seat in (0, 1):
        result = {seat: 1, None: 0.5}.get(game.outcome.winner, 0)
        rows = rows_of(chapters, seat)
        assert rows[0].before == for_seat(seat, chapters[0].before)
        assert all(above.after == below.before for above, below in pairwise(rows))
        assert rows[-1].after == 100 * result
        assert all(0 <= row.after <= 100 for row in rows)
        assert totals(rows)["own"] <= 0 <= totals(rows)["other"]
    mirrored = [100 - row.after for row in rows_of(chapters, 1)]
    assert [row.after for row in rows_of(chapters, 0)] == mirrored


def rated(judge, game, choice, actions):
    """Play a turn in a copy of the game, and give its cost."""
    game = game.after(choice.move)
    fresh = Choice.facing(judge, game.seat(choice.seat), choice.move)
    for action in actions:
        fresh.add(judge, game.seat(choice.seat), action)
        game.play(choice.seat, action)
    assert not is_in_mid_turn(game, choice.seat)
    return fresh.cost


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_playing_the_turn_called_best_is_always_rated_best(name, options):
    checked = 0
    for seed in range(2):
        debrief = Debrief(played(name, seed, **options)).finish()
        for choice in (mistakes(debrief, 0) + mistakes(debrief, 1))[:12]:
            assert rated(debrief.judge, debrief.game, choice, choice.best) == 0
            assert rated(debrief.judge, debrief.game, choice, choice.actions) == choice.cost > 0
            assert "chance of winning" not in debrief.better(choice)
            checked += 1
    assert checked


def test_that_holds_even_for_a_judge_that_changes_its_mind_in_mid_turn():
    class Fickle(Judge):
        def win_chance(self, state):
            return 0.5

        def advise(self, me):
            plan = () if me.view["active"] else ("face S",)
            return Advice(me.legal_actions[0], "", then=plan)

        def worth(self, me, action):
            return float(action == me.legal_actions[0])

    game, judge = played("aces", 1, moves=2), Fickle()
    choice = Choice.facing(judge, game.after(0).seat(0), 0)
    assert choice.best == ["place a1", "face S"]
    assert rated(judge, game, choice, choice.best) == 0
    assert rated(judge, game, choice, ["place a1", "face E"]) == 1


def shows_on_the_chart(row, seat):
    net = sum(each.points for each in rows_of([row.chapter], seat))
    return abs(net) >= 3 and net * row.points > 0


@pytest.mark.slow
@pytest.mark.parametrize("seed", [12, 13])  # In these, the largest other swings are rises.
def test_a_lost_games_moments_have_a_fall_besides_the_worst_mistake(seed):
    game = played("aces", seed)
    picked = moments(Debrief(game).finish(), 1 - game.outcome.winner)
    assert sum(row.points < 0 for row in picked) >= 2


@every_judged
def test_the_moments_are_the_worst_mistake_and_the_largest_changes(name):
    debrief = Debrief(played(name, 2, **QUICK[name])).finish()
    for seat in (0, 1):
        rows, picked = rows_of(debrief.chapters, seat), moments(debrief, seat)
        assert 0 < len({row.chapter.move for row in picked}) == len(picked) <= 3
        own = [row for row in rows if row.cause == "own"]
        worst = min(own, key=lambda row: row.points, default=None)
        assert worst is None or worst.points > -3 or worst in picked
        others = [row for row in picked if row != worst]
        assert all(abs(row.points) >= 3 for row in others)
        assert all(row.cause == "own" or shows_on_the_chart(row, seat) for row in others)
        ending = debrief.result - 0.5 if seat == 0 else 0.5 - debrief.result
        decisive = [row for row in others if row.points * ending > 0]
        others = [row for row in others if [row] != decisive]
        smallest = min(abs(row.points) for row in others) if len(picked) == 3 else 2
        shown = [row.chapter for row in picked]
        left_out = [row for row in rows if row.source and row.chapter not in shown]
        assert all(abs(row.points) <= smallest for row in left_out if shows_on_the_chart(row, seat))


@every_judged
def test_following_the_hints_costs_nothing_and_random_play_does(name):
    coach = spec_named(name).coach
    game = finished(name, (lambda me: coach.advise(me).action, "random"), 1, **QUICK[name])
    debrief = Debrief(game).finish()
    assert not any(each.cost for chapter in debrief.chapters for each in chapter.choices(0))
    assert any(each.cost for chapter in debrief.chapters for each in chapter.choices(1))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options"), [each for each in VARIANTS if each[0] != "circuit"])
def test_a_move_that_plays_itself_is_never_called_a_mistake(name, options):
    spec, forced = spec_named(name), 0
    for game in positions(name, options, seeds=3, each=30):
        me = game.seat(game.to_act[0])
        if action := spec.board.forced_action(me):
            choice = Choice.facing(spec.coach, me, 0)
            choice.add(spec.coach, me, action)
            assert whole(choice.cost) == 0
            forced += 1
    assert forced


@every_judged
def test_a_choice_is_judged_alike_whatever_the_secrets_and_dice_to_come(name):
    judge = spec_named(name).coach
    for game in positions(name, QUICK[name], seeds=2, each=5):
        seat = game.to_act[0]
        verdicts = []
        for each in (game, game.seat(seat).imagine(seed=8)):
            verdicts.append(Choice.facing(judge, each.seat(seat), 0))
            verdicts[-1].add(judge, each.seat(seat), game.legal_actions(seat)[-1])
        assert verdicts[0] == verdicts[1]


def exactly(rule):
    """Each outcome's chance, however slow the machine."""
    ways = exhaustive.weigh(rule, Budget(inf))
    return {outcome: float(count / sum(ways.values())) for outcome, count in ways.items()}


def luck_of_a_move(game, move):
    """The move again, as a function from any dice to the luck that they are credited with."""
    seat, text = game.moves[move]
    (action,) = game.read(text)
    before, judge = game.after(move).state, spec_of(game.rules).coach

    def luck(chance):
        after, log = before.copy(), Log()
        game.rules.apply(after, seat, action, chance, log)
        rolls = judge.luck(PlayedMove(seat, action, before, after, log.entries, game.rules))
        return sum(each.got - each.mean for each in rolls)

    return luck


def moves_that_lead_to(game, kind):
    told = [len(game.after(move).log()) for move in range(len(game.moves) + 1)]
    log = game.log()
    return [
        n for n, ends in enumerate(pairwise(told)) if kind in {e.kind for e in log[slice(*ends)]}
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "kind"),
    [
        ("aces", QUICK["aces"], "roll_off"),
        ("aces", QUICK["aces"], "fired"),
        ("squadron", QUICK["squadron"], "cut"),
        ("squadron", {"planes": 1, "bombers": 2, "targets": "JQK", "rounds": 1}, "bombed"),
    ],
)
def test_luck_averages_exactly_nothing_over_all_that_could_come_up(name, options, kind):
    game = finished(name, ("veteran", "rookie"), 1, **options)
    ways = exactly(luck_of_a_move(game, moves_that_lead_to(game, kind)[0]))
    assert max(ways) > 0.0001
    assert sum(luck * share for luck, share in ways.items()) == pytest.approx(0, abs=1e-9)


def test_in_circuit_the_draw_that_decides_a_stall_is_luck_that_averages_nothing():
    games = (played("circuit", seed, hand=2, damage_limit=20) for seed in range(50))
    game = next(game for game in games if "stalled" in game.outcome.reason)
    ways = exactly(luck_of_a_move(game, len(game.moves) - 1))
    assert max(ways) > 0.01
    assert sum(luck * share for luck, share in ways.items()) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("options", [{}, {"attacks": "alternate", "free_seats": False}])
def test_in_ww2_luck_averages_nothing_too(options):
    game = finished("ww2", ("ace", "random"), 2, points=1, **options)
    for move in (1, len(game.moves) - 2):  # the scramble, and a late attack
        luck = luck_of_a_move(game, move)
        tries = [luck(Seeded(seed)) for seed in range(100)]
        assert abs(fmean(tries)) < 3 * stdev(tries) / 10


@pytest.mark.parametrize("deck", ["KH QS 2H 2S 9D", "KH QS 2H", "QS", "9D"])
def test_the_next_ww2_draw_is_worked_out_exactly_even_through_a_reshuffle(deck):
    cards = [CARDS[name] for name in deck.split()]
    spare = [CARDS[name] for name in ("KH", "QS", "2H", "2S", "9D", "AC")]
    start = df.new_game("ww2", seed=1).state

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
    assert judge.win_chance(game.state) > 0.75
    game = df.new_game("squadron", seed=1, mode="campaign", wave_size=6, wave_rounds=4)
    for seat, action in ((0, "buy 25 0"), (1, "buy 25 0"), (0, "send 1 0"), (1, "send 1 0")):
        game.play(seat, action)
    game.play(0, "name J")
    game.play(1, "name none")
    assert judge.win_chance(game.state) < 0.01  # a certain penalty, and no bomber to win it back


def test_a_step_is_told_by_its_own_chief_events():
    debrief = Debrief(finished("aces", ("veteran", "veteran"), 1)).finish()
    for chapter in debrief.chapters[1:]:
        assert "distance" in debrief.story(chapter, 9)[0]
    debrief = Debrief(played("circuit", 2)).finish()
    log = debrief.game.log()
    hits = [
        (chapter, event.text)
        for chapter in debrief.chapters[:-1]
        for event in log[chapter.events]
        if event.kind == "hit"
    ]
    assert hits
    assert all(text in debrief.story(chapter, 2) for chapter, text in hits)


def test_a_better_circuit_card_is_set_against_the_one_played_with_the_boards_own_odds():
    debrief = Debrief(played("circuit", 2)).finish()
    assert len(mistakes(debrief, 0)) > 3
    for choice in mistakes(debrief, 0):
        odds = debrief.game.after(choice.move).odds(0, choice.best[0])
        hit = odds.probability(lambda damage: damage.dealt > 0)
        said = debrief.better(choice)
        assert (f"it hits with chance {hit} " if hit else "it cannot hit") in said
        assert CARDS[choice.actions[0]].symbol in said


@pytest.mark.slow
def test_the_mixed_play_of_circuits_ace_is_not_taken_for_mistakes():
    games = [finished("circuit", ("rookie", "ace"), seed) for seed in range(3)]
    points = totals([row for game in games for row in rows_of(Debrief(game).finish().chapters, 0)])
    assert 4 * points["other"] < -points["own"]


def test_a_circuit_card_costs_the_same_whichever_pilot_chose_first():
    debrief = Debrief(played("circuit", 2, **QUICK["circuit"])).finish()
    assert mistakes(debrief, 1)
    for choice in mistakes(debrief, 1):
        round_start = choice.move - choice.move % 2
        first, second = debrief.game.after(round_start), debrief.game.after(round_start)
        second.play(0, second.legal_actions(0)[0])
        worths = {debrief.judge.worth(game.seat(1), *choice.actions) for game in (first, second)}
        assert len(worths) == 1


def test_the_best_flight_in_aces_is_named_from_its_first_step_to_its_last():
    debrief = Debrief(finished("aces", ("rookie", "rookie"), 1, **QUICK["aces"])).finish()
    flights = [each for each in mistakes(debrief, 0) + mistakes(debrief, 1) if len(each.best) == 3]
    assert flights
    for choice in flights:
        assert all(step.split()[1] in debrief.better(choice) for step in choice.best)


def test_an_estimate_near_certainty_reads_well():
    assert [roughly(each) for each in (0.001, 0.7, 0.999)] == [
        "under 1%",
        "about 70%",
        "over 99%",
    ]


def test_in_squadron_each_extra_plane_helps_however_large_the_fight():
    def chance(**options):
        game = df.new_game("squadron", seed=1, **options)
        return spec_of(game.rules).coach.win_chance(game.state)

    assert chance(planes=30, bombers=10, targets="JQK") == pytest.approx(0.5)
    assert 0.5 < chance(planes=(25, 24)) < chance(planes=(25, 22)) < 1
    assert chance(planes=(1, 2)) == pytest.approx(1 - chance(planes=(2, 1)))


def test_a_choice_that_the_dice_punished_is_bad_luck():
    game = finished("aces", ("veteran", "veteran"), 1)
    debrief, log = Debrief(game).finish(), game.log()
    luck = {"missed": [], "shot_down": []}
    for chapter in debrief.chapters:
        for event in log[chapter.events]:
            if event.kind in luck:
                luck[event.kind].append(-chapter.luck if event.facts["seat"] else chapter.luck)
    assert max(luck["missed"]) < 0 < min(luck["shot_down"])


def test_passing_up_a_kill_is_a_choice_and_not_luck():
    def merciful(me):
        return min(me.legal_actions, key=lambda a: (me.odds(a) or {}).get(2, 0))  # two hits

    debrief = Debrief(finished("ww2", (merciful, "ace"), 1, points=1)).finish()
    worst = max(mistakes(debrief, 0), key=lambda choice: choice.cost)
    assert whole(worst.cost) > 5
    assert "so it falls" in debrief.better(worst)


def test_saved_games_real_dice_and_whole_turns_are_reviewed_alike():
    game = played("aces", 3, **QUICK["aces"])
    table = df.new_game("aces", chance="table", **QUICK["aces"])
    whole_turns = df.new_game("aces", seed=3, **QUICK["aces"])
    results, turn = iter(game.chance_results), []
    for seat, action in game.moves:
        table.play(seat, action)
        while table.pending:
            table.supply(next(results))
        turn.append(action)
        if action.startswith(("face", "shoot")):
            whole_turns.play(seat, " ".join(turn))
            turn = []
    expected = figures(Debrief(game).finish())
    for twin in (table, whole_turns, game_from_bytes(game.to_bytes())):
        assert figures(Debrief(twin).finish()) == expected


def test_only_a_finished_game_with_a_judge_has_a_debrief():
    with pytest.raises(df.DogfightError, match="Play one to its end"):
        Debrief(played("circuit", 1, moves=3))
    with pytest.raises(df.DogfightError, match="has no estimate of who is winning"):
        Debrief(played("korea", 1, missions=1))
