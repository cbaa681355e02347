"""What the map and the coach say about a decision is what the rules then do."""

import re

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.games.korea.board import decision_map
from dogfight_nb.games.korea.board.board import BOARD
from dogfight_nb.games.korea.board.decision import Decision
from dogfight_nb.games.korea.board.hex_map import at
from dogfight_nb.games.korea.board.mission_map import MissionMap
from dogfight_nb.games.korea.bots import tactics
from dogfight_nb.games.korea.bots.coach import COACH
from dogfight_nb.games.korea.rules import hexes
from dogfight_nb.games.korea.rules.experiments import EXPERIMENTS
from dogfight_nb.kit.teaching import Replay
from tests.games.korea.club import MIGS, SABRES, fight, raid


def scene_of(game, seat=0, **settings):
    return kit.Scene(game.view(seat), game.log(seat), me=game.seat(seat), **settings)


def decisions(seed):
    """Stop a campaign between two veterans at each of the first seat's orders."""
    game, veteran = df.new_game("korea", seed=seed), df.bot("veteran", seed=seed)
    while game.to_act:
        seat = game.to_act[0]
        if seat == 0 and game.view()["step"] in ("plot", "move"):
            yield game
        game.play(seat, veteran(game.seat(seat)))


def chance_of(game, action, *outcomes):
    odds = game.odds(0, action)
    return sum(odds.probability(outcome) for outcome in outcomes)


def test_each_gauge_is_as_tall_as_the_games_own_odds():
    game = fight("2310 N 6", "2318 S 6")
    stage = BOARD.stage(scene_of(game))
    spots = re.findall(r'data-action="([^"]*)"[^>]*data-key="spot-[^>]*>(.*?)</g>', stage)
    heights = set()
    for action, drawn in spots:
        for paint, outcome in ((decision_map.HIT_PAINT, "you"), (decision_map.RISK_PAINT, "they")):
            column = re.search(rf'height="([\d.]+)" fill="{paint}"', drawn)
            height = float(column[1]) if column else 0
            exact = chance_of(game, action, f"{outcome} hit", "both hit")
            assert height == pytest.approx(decision_map.GAUGE_HEIGHT * exact, abs=0.01)
            heights.add(height)
    assert len(spots) == 7 and len(heights) > 2


def test_the_chance_next_turn_is_the_best_that_the_game_then_offers():
    start = fight("2008 N 6", "2922 SW 7")
    offered = Decision(scene_of(start)).offered
    assert len({choice.next_hit for choice in offered}) > 1
    for choice in offered:
        game = start.copy()
        game.play(0, choice.move)
        game.play(1, "plot straight level")
        plots = [action for action in game.legal_actions(0) if action.startswith("plot")]
        best = max(chance_of(game, plot, "you hit", "both hit") for plot in plots)
        assert choice.next_hit == best


@pytest.mark.parametrize("climb", ["dive", "level", "climb"])
def test_a_lone_plane_is_at_risk_on_the_red_hexes_and_nowhere_else(climb):
    game = fight("2310 N 6", "2419 S 7")
    game.play(0, "split U2")
    decision = Decision(scene_of(game, draft={"climb": climb}))
    decision.forecast.friends.clear()  # A wingman could draw the fire.
    red = decision_map.danger_hexes(decision)
    prospects = [decision.forecast.after(choice.move.course) for choice in decision.offered]
    shaded = [prospect.planes[0].hex in red for prospect in prospects]
    assert shaded == [bool(prospect.faced) for prospect in prospects]
    assert set(shaded) == {True, False}


def test_with_odds_off_the_map_is_not_shaded_and_every_place_looks_alike():
    scene = scene_of(fight("2310 N 6", "2318 S 6"), show_odds=False)
    drawn = BOARD.stage(scene) + BOARD.tray(scene)
    for sign in (decision_map.RISK_PAINT, "korea-bar", 'data-key="ahead"', 'width="26"', "%)"):
        assert sign not in drawn


def test_the_enemys_secret_plot_changes_nothing_that_is_drawn():
    def drawn_after(plot):
        game = fight("2310 N 6", "2318 S 6")
        game.play(1, plot)
        return BOARD.stage(scene_of(game)), BOARD.tray(scene_of(game))

    assert drawn_after("plot hard-left dive") == drawn_after("plot slow climb")


def test_the_players_planes_and_every_place_to_move_to_are_wholly_in_the_picture():
    for game in decisions(seed=3):
        scene = scene_of(game, show_odds=False)
        places = Decision(scene).places
        camera = MissionMap(scene, 450, 350, False, places).camera
        assert all(camera.holds(at(place), 20) for place in places)


@pytest.mark.parametrize(("row", "is_in_view"), [(10, False), (24, True)])
def test_bombers_see_their_target_or_the_way_to_it(row, is_in_view):
    game = fight("2010 N 6", "0515 N 6", f"23{row} N 6", flights=(SABRES, MIGS, raid()))
    for seat in (0, 1):
        game.play(seat, "plot slow level")
    scene = scene_of(game)
    chart = MissionMap(scene, 450, 350, False, Decision(scene).places)
    assert chart.camera.holds(at(hexes.hex_at(23, 31)), 0) == is_in_view
    assert ("pointer-target" in chart.draw()) != is_in_view


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_no_order_is_rated_above_the_one_that_the_coach_advises(seed):
    for game in decisions(seed):
        me = game.seat(0)
        ratings = tactics.ratings(me.guess(), 0)
        assert ratings[COACH.advise(me).action.course] == max(ratings.values())


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda each: each.name)
def test_a_replay_comes_to_the_same_outcome_as_its_experiment(experiment):
    def replayed(chance):
        return experiment.replay(chance, Replay(kit.Recorded(())))

    for seed in range(20):
        assert replayed(kit.Seeded(seed)) == experiment.run(kit.Seeded(seed))
