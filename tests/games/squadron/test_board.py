"""The board, without a browser."""

import re

import pytest

import dogfight_nb as df
from dogfight_nb.games.squadron.rules.game import RULES
from tests.games.squadron.tables import shot, side, table
from tests.playing import Page, supply

SHORT = {"rounds": 2, "budget": 4}


def opened(**options):
    board = df.Squadron(**{"seed": 4, "pace": "instant"} | options)
    return board, Page(board)


def reach_next_round(board, page):
    while board.game.view()["phase"] != "cards":
        page.act(page.actions[-2])


def test_the_page_says_who_is_on_whose_tail():
    _, page = opened(planes=(3, 2))
    labels = page.having("aria-label")
    assert {"Red 1 is tailing Blue 1", "Red 2 is tailing Blue 2", "Red 3 is free"} <= {*labels}


@pytest.mark.parametrize(
    ("options", "goal"),
    [
        ({}, "shoot down every enemy plane"),
        ({"kills": 1}, "make the first kill"),
        ({"kills": 3}, "be first to 3 kills"),
        ({"rounds": 2}, "the most kills after 2 rounds"),
        ({"bombers": 1, "targets": "JK"}, "bomb the most points"),
        ({"mode": "campaign"}, "bomb all ten targets"),
    ],
)
def test_the_goal_is_in_sight_at_every_decision(options, goal):
    board, page = opened(**options)
    for _ in range(6):
        assert goal in page.text
        if not board.over:
            page.act(page.actions[0])


def test_the_plane_that_the_status_names_is_the_one_that_is_marked():
    board, page = opened(planes=(3, 2))
    for number in (1, 2, 3):
        assert f"give Red {number} two cards" in page.text
        (cell,) = (each for each in page.html.split("squadron-cell") if "your move" in each)
        assert re.search(rf'aria-label="[^"]*Red {number}', cell)
        page.act(board.game.legal_actions(0)[0])


def test_in_solitaire_blue_is_flown_by_the_deck():
    assert "the deck" in opened(mode="solitaire")[1].text


def test_same_as_last_round():
    board, page = opened()
    assert "@auto:same" not in page.actions
    page.act("cards 1 HS")
    page.act("cards 2 DD")
    reach_next_round(board, page)
    page.act("@auto:same")
    given = [event.facts["hands"] for event in board.game.log(0) if "hands" in event.facts]
    assert given == [((1, "HS"), (2, "DD"))] * 2


def test_choose_for_me_chooses_one_round_of_cards_only():
    for seed in range(6):
        board, page = opened(seed=seed, planes=1)
        page.act("@auto:cards")
        assert sum("hands" in event.facts for event in board.game.log(0)) == 1


def test_nobody_is_asked_where_there_is_no_real_choice():
    board, page = opened(planes=1, rounds=12)
    while not board.over:
        view = board.game.view(0)
        assert len(board.game.legal_actions(0)) > 1
        if view["phase"] == "follow":
            assert any(action[-1] == view["chase"]["flips"][-1] for action in page.actions[:-1])
        page.act(page.actions[1 if view["phase"] == "cards" else 0])


def test_a_round_of_twenty_five_a_side_takes_two_clicks_and_stops_only_for_cuts():
    board, page = opened(planes=25, pace="normal")
    page.act("@auto:cards")
    page.act("@auto:round")
    assert (board.game.view()["round"], board.game.view()["phase"]) == (2, "cards")
    cuts = sum(event.kind == "cut" for event in board.game.log())
    assert sum(bool(frame.get("hold")) for frame in page.frames) == 2 * cuts > 0


def test_the_dials_keep_a_force_within_the_budget():
    board, page = opened(mode="campaign")
    page.ui("board:bombers", bombers="8")
    assert "buy 1 8" in page.actions
    page.ui("board:fighters:10")
    assert "buy 10 5" in page.actions
    page.ui("board:fighters", fighters="lots")
    assert "cannot be set" in page.notice and "buy 10 5" in page.actions
    page.act("buy 10 5")
    assert side(board.game, 0)["reserve"] == [10, 5]


def test_every_target_list_shows_its_expected_score():
    board, page = opened(mode="campaign")
    page.act("buy 10 5")
    page.act("send 4 3")
    assert {*board.game.legal_actions(0)} <= {*page.actions}
    assert "Name 1 factory (K): +1.7 on average" in page.having("aria-label")
    page.ui("board:through:1")
    assert "Name 1 factory (K): −1.3 on average" in page.having("aria-label")
    page.ui("odds")
    assert "on average" not in page.html
    page.ui("instead")
    assert board.game.legal_actions(0)[0].startswith("send")


def test_a_friend_does_not_see_where_the_dials_were_left():
    _, page = opened(mode="campaign", opponent="human")
    page.act("@look")
    usual = page.actions
    page.ui("board:bombers:7")
    page.act(page.actions[0])
    page.act("@look")
    assert page.actions == usual


@pytest.mark.parametrize(
    ("preset", "chance"),
    [("Bombers and targets", "table"), ("Solitaire", "table"), ("Campaign", "seeded")],
)
def test_random_clicks_finish_each_preset(preset, chance):
    board, page = opened(pace="fast", chance=chance, **{**RULES.presets[preset], **SHORT})
    page.finish()
    assert board.over


def held(page):
    return [frame["html"] for frame in page.frames if frame.get("hold")]


def test_flying_to_the_end_does_not_sit_through_every_cut():
    board, page = opened(planes=25, pace="normal")
    page.act("@auto:battle")
    assert board.over and 0 < len(held(page)) < 15


def test_with_ten_planes_a_chase_is_shown_from_its_first_match():
    _, page = opened(seed=3, pace="normal", **RULES.presets["Bombers and targets"])
    page.act("@auto:cards")
    page.act("@auto:round")
    chases = [html for html in held(page) if "First flip." in html]
    assert any("Shaken off!" in html for html in chases)
    assert all("A match" in html for html in chases)


def test_a_choice_of_cards_says_what_they_are_for():
    assert "shoots if it matches both cards" in opened()[1].text


@pytest.mark.parametrize("options", [{"planes": 1}, {"planes": (3, 2)}, {"card_order": "fixed"}])
@pytest.mark.parametrize("seed", range(3))
def test_each_choice_shades_as_many_of_its_sixteen_squares_as_its_exact_chance(options, seed):
    board, page = opened(seed=seed, **options)
    for _ in board.game.view()["sides"][0]["planes"]:
        buttons = re.findall(r'<button[^>]*data-action="(cards [^"]*)"(.*?)</button>', page.html)
        assert len(buttons) >= 10
        for action, content in buttons:
            chance = board.game.seat(0).stake(action).exact().probability("shot")
            assert content.count("h10v10") == 16 * chance
        page.act(buttons[1][0])
        if board.game.view()["phase"] != "cards":
            break


@pytest.mark.parametrize(("toss", "best"), [("H", "Best shot: 1/8"), ("T", "Least risk: 1/16")])
def test_the_best_odds_are_shown_before_anything_is_pointed_at(toss, best):
    page = Page(df.Squadron(game=table(f"H {toss}", planes=1)))
    assert best in " ".join(page.text.split())
    assert re.search(rf"<span[^>]*squadron-at-rest[^>]*>{best.split()[-1]}<", page.html)


def test_the_squares_go_when_the_odds_are_off():
    _, page = opened()
    assert "squadron-square" in page.html and "squadron-forecast" in page.html
    page.ui("odds")
    assert "squadron-square" not in page.html and "squadron-forecast" not in page.html


def test_nobody_is_asked_for_the_cards_of_a_plane_that_can_join_no_chase():
    board = df.Squadron(game=table("H T", planes=(2, 1)), pace="instant")
    Page(board).act("cards 1 HD")
    assert (0, "cards 2 HH") in board.game.moves


def test_solitaire_says_when_blue_is_denied_its_extra_plane():
    assert "Blue is limited to 12" in opened(mode="solitaire", planes=12)[1].text
    assert "Blue is limited" not in opened(mode="solitaire", planes=11)[1].text


@pytest.mark.parametrize(
    ("cut", "story"),
    [
        (("9C", "2D"), "Red won in 1 round, and Blue never fired a shot."),
        (("9C", "KD"), "Red had the last shot, but Blue cut a picture and the shooter fell."),
        (("KC", "KD"), "After 1 round, the last planes went down together."),
    ],
)
def test_the_end_tells_the_story(cut, story):
    assert story in Page(df.Squadron(game=shot(table("H H", planes=1), *cut))).text


def test_a_shot_shows_both_planes_whole_chances_of_falling():
    _, page = opened(planes=(4, 1))
    while "Match and fire!" not in page.text:
        page.act("@auto:cards" if "@auto:cards" in page.actions else page.actions[0])
    assert "Kill 45% You fall 23%" in " ".join(page.text.split())


@pytest.mark.parametrize(
    ("cut", "why"),
    [
        (("AC", "2D"), "an ace has no rank"),
        (("JC", "AD"), "a picture, so"),
        (("10C", "JD"), "a picture downs the shooter"),
        (("JC", "KD"), "two pictures"),
    ],
)
def test_a_cut_that_is_not_won_by_the_higher_card_says_why(cut, why):
    game = df.new_game("squadron", planes=1, chance="table")
    while not (game.pending and "AC" in game.pending.outcomes):
        if game.pending:
            game.supply(game.pending.outcomes[0])
        else:
            game.play(game.to_act[0], game.legal_actions(game.to_act[0])[0])
    supply(game, *cut)
    assert why in next(event.text for event in game.log() if event.kind == "cut")


def test_the_balanced_campaign_does_not_offer_its_weakest_force():
    _, page = opened(**RULES.presets["Balanced campaign"])
    assert "buy 13 4" in page.actions
    page.act("buy 13 4")
    assert "send 2 4" in page.actions


def test_two_people_fly_a_large_round_or_battle_with_one_click():
    board, page = opened(planes=25, opponent="human")
    for action in ("@look", "@auto:cards") * 2:
        page.act(action)
    if "@look" in page.actions:
        page.act("@look")
    page.act("@auto:round")
    view = board.game.view()
    assert (view["round"], view["phase"], board.game.to_act) == (2, "cards", (0, 1))
    if "@look" in page.actions:
        page.act("@look")
    page.act("@auto:battle")
    assert board.over
