"""The board, without a browser."""

import io
import random
import re

import openpyxl
import pytest

import dogfight_nb as df
from dogfight_nb.games.korea.board import hex_map as chart
from dogfight_nb.games.korea.board.board import BOARD
from dogfight_nb.games.korea.board.name_plates import Box, Plate
from dogfight_nb.games.korea.rules import hexes
from tests.games.korea.club import (
    MIGS,
    SABRES,
    at_a_table,
    briefed_sweep,
    fight,
    pilot,
    planes_of,
    raid,
    script,
)
from tests.playing import Page

EVIL = "<b>x</b>"
DOWN = {"condition": "destroyed"}


def page_of(game=None, **keywords):
    made = {"game": game} if game else {"seed": 5}
    return Page(df.Korea(pace="instant", **made, **keywords))


def step(page):
    return page.widget.game.view()["step"]


def play_until(page, wanted):
    while step(page) != wanted:
        usual = page.actions[-1] if step(page) == "declare" else page.actions[0]
        page.act("@auto:start" if step(page) == "muster" else usual)


def test_the_roster_house_values_and_types_are_edited_by_form():
    page = page_of()
    club = df.Campaign(page.widget.game)
    page.ui("board:save_player", name="Gold", kind="campaign")
    page.ui(
        "board:save_pilot", name="Tern", player="Gold", aircraft="La-11", experience="x", kills=""
    )
    assert "Experience cannot be 'x'" in page.notice
    page.ui(
        "board:save_pilot", name="Tern", player="Gold", aircraft="La-11", experience="12", kills=""
    )
    assert pilot(club, "Tern")["level"] == "Veteran"
    page.ui("board:export_roster")
    page.ui("board:remove:pilot", was="Tern")
    assert "Tern" not in [each["name"] for each in club.pilots]
    page.ui("board:preview_roster", page.orders[-1][1])
    page.ui("board:import_roster")
    assert pilot(club, "Tern")["player"] == "Gold"
    page.ui("board:save_house", crew_check="8", length="-1")
    assert page.notice and club.house["crew_check"] == 7
    page.ui("board:save_house", crew_check="8", length="0")
    assert (club.house["crew_check"], club.game.view()["length"]) == (8, 0)
    figures = {"seat": "0", "role": "fighter", "engines": "2", "mph": "460", "ceiling": "38000"}
    page.ui("board:save_aircraft", name="Twin Mustang", jet="False", **figures)
    assert "Twin Mustang" in page.text


def test_a_flight_is_moved_about_the_lit_area_before_it_is_placed():
    club = df.Campaign(seed=1)
    club.muster([SABRES, MIGS, raid()])
    page = page_of(club.game)
    play_until(page, "place")
    assert "Place for me" in page.text
    page.ui("board:spot:2320")
    assert "wrong sector" in page.notice
    page.ui("board:spot:", hex="1609")
    assert "wrong sector" in page.notice
    page.ui("board:spot:1709")
    page.ui("board:spot:open")
    assert page.actions[0].endswith("N 6 open") and "Place here" in page.text
    page.act(page.actions[0])
    assert {plane["hex"][:2] for plane in planes_of(club.game).values() if plane["hex"]} == {
        "16",
        "18",
        "20",
    }


def test_two_people_share_the_set_up_and_hide_only_their_plots():
    page = page_of(opponent="human")
    page.act("@auto:start")
    while step(page) != "plot":
        assert "@look" not in page.actions
        page.act(page.actions[0])
    assert page.actions == ["@look"]
    page.act("@look")
    page.act("@auto:fly")
    assert page.widget.game.view()["missions"][0]["flown"]


def test_a_name_stays_text_on_every_screen():
    club = df.Campaign(seed=5, missions=2)
    club.edit_pilot("Falcon", name=EVIL, experience=30)
    club.edit_player("Blue", name=EVIL)
    page = Page(df.Korea(game=club.game))
    play_until(page, "briefing")
    page.ui("board:print_briefing")
    page.ui("board:sheet:result")
    page.act("@auto:fly")
    for sheet in (
        "roster",
        "roster:pilot:0",
        "roster:player:0",
        "records:1",
        "correct:1",
        "mission",
    ):
        page.ui(f"board:sheet:{sheet}")
        assert EVIL in page.text
    pages = [frame.get("html", "") for frame in page.frames] + [page.orders[0][0]["print"]]
    assert not any(EVIL in html for html in pages)
    assert "&lt;b&gt;x&lt;/b&gt;" in pages[-1]


def test_a_correction_by_form_flags_a_later_mission():
    club = df.Campaign(seed=1, missions=2)
    for _ in range(2):
        club.set_up()
        club.enter_result({})
    page = page_of(club.game)
    page.ui("board:correct:1", **{"condition-U1": "destroyed", "exit-U1": "", "fate-U1": "MIA"})
    assert "Falcon flew, but was lost in mission 1." in page.text


def test_a_corrected_fate_replaces_the_roll_in_the_debrief():
    club = df.Campaign(seed=1, missions=0)
    club.set_up()
    club.enter_result({"Falcon": {"condition": "destroyed"}})
    page = page_of(club.game)
    assert "Falcon's fate" in page.text
    page.ui("board:correct:1", **{"condition-U1": "destroyed", "exit-U1": "", "fate-U1": "KIA"})
    page.ui("board:sheet:")
    assert "Falcon (lost)" in page.text and "Falcon's fate" not in page.text


def test_a_bombers_legend_tells_of_its_gunners():
    game = fight("2010 N 6", "0525 N 6", "2610 N 6", flights=(SABRES, MIGS, raid()))
    for seat in (0, 1):
        game.play(seat, "plot slow level")
    assert "reach 2 hexes all round" in page_of(game, show_odds=False).text


@pytest.mark.parametrize(
    ("frame", "places"),
    [
        (Box(0, 280, 300, 300), [(x, 35) for x in (-30, 0, 30)]),
        (Box(280, 280, 300, 300), [(x, y) for x in range(0, 121, 30) for y in (0, 35, 70, 105)]),
    ],
    ids=["at an edge", "in a crowded corner"],
)
def test_a_name_plate_keeps_off_planes_and_inside_the_frame(frame, places):
    own, wingmen = Box(0, 0, 17, 17), [Box(x, y, 17, 17) for x, y in places]
    box = Plate("Falcon", "level 6", 0).place(own, 180, 1, [own, *wingmen], frame)
    assert not any(box.overlaps(each) for each in (own, *wingmen))
    assert box.pushed_into(frame) == box


def test_a_new_game_leaves_the_clubs_file_alone_and_says_so(tmp_path):
    path = tmp_path / "club.json"
    page = Page(df.Korea(file=path, pace="instant"))
    page.ui("board:add_guest", name="Gold")
    page.ui("new")
    assert "not kept in" in page.text
    page.act("@auto:start")
    assert df.Campaign.open(path).players[-1]["name"] == "Gold"


def test_the_clubs_file_follows_the_same_club_through_open_but_not_back_in_time(tmp_path):
    path = tmp_path / "club.json"
    page = Page(df.Korea(file=path, pace="instant"))
    older = path.read_bytes()
    page.ui("board:add_guest", name="Gold")
    page.ui("open", path.read_bytes())
    page.ui("board:add_guest", name="Grey")
    assert df.Campaign.open(path).players[-1]["name"] == "Grey"
    page.ui("open", older)
    assert "still holds later moves" in page.text
    assert df.Campaign.open(path).players[-1]["name"] == "Grey"


def test_undo_takes_back_just_the_last_edit_from_either_seat():
    page = page_of(seat=1)
    for name in ("Gold", "Grey"):
        page.ui("board:add_guest", name=name)
    page.ui("undo")
    assert page.widget.game.view()["players"][-1]["name"] == "Gold"


def test_hidden_odds_stay_hidden():
    page = page_of(show_odds=False)
    for wanted in ("declare", "briefing", "plot"):
        play_until(page, wanted)
        assert "%" not in page.text


def test_real_dice_can_be_typed_in_from_start_to_finish():
    page, luck = page_of(df.new_game("korea", chance="table", missions=1)), random.Random(1)
    while not page.widget.over:
        pending = page.widget.game.pending
        page.act(
            f"@supply:{luck.choice(pending.outcomes)}" if pending else luck.choice(page.actions)
        )
        assert not page.notice


def test_declaring_shows_which_pilots_each_number_of_planes_takes():
    page = page_of()
    play_until(page, "declare")
    crews = page.text[page.text.index("F-86 Sabre") :]
    order = ["Comet", "▲ 2 planes", "Sabre #3", "▲ 3 planes", "Sabre #4", "▲ 4 planes"]
    assert sorted(order, key=crews.index) == order


def test_a_lit_area_has_the_corners_of_its_hexes_and_no_others():
    places = [hexes.named(name) for name in ("0503", "0501", "0502", "0505", "0602")]
    drawn = set()
    for outline in re.search(r' d="M([^"]*)"', chart.tiles(places))[1].split("M"):
        x = y = 0
        steps = re.findall(r"-?[\d.]+", outline.replace("h20", " 20 0"))
        for across, down in zip(steps[::2], steps[1::2], strict=True):
            x, y = x + float(across), y + float(down)
            drawn.add((round(x), round(y / chart.HALF)))
    corners = ((-20, 0), (20, 0), (-10, 1), (10, 1), (-10, -1), (10, -1))
    centres = map(chart.at, places)
    assert drawn == {(x + dx, round(y / chart.HALF) + dy) for x, y in centres for dx, dy in corners}


def test_a_crowded_fight_stops_for_hits_but_not_for_misses():
    def shots_shown(flights):
        club = df.Campaign(seed=2, missions=0)
        club.muster(flights)
        club.set_up()
        shown = []

        def note(change):
            shown.extend(club.game.log()[frame.events - 1] for frame in club.game.keyframes)

        club.game.watch(note)
        club.fly()
        return {event.facts["result"] for event in shown if event.kind == "shot"}

    assert shots_shown([SABRES, MIGS]) == {"miss", "damaged", "destroyed"}
    escort = {"player": "Guest", "aircraft": "F-86"}
    assert shots_shown([SABRES, MIGS, escort, raid("B-29", 12)]) == {"damaged", "destroyed"}


def test_an_import_is_shown_first_and_can_be_read_in_another_encoding():
    page = page_of()
    club = df.Campaign(page.widget.game)
    page.ui("board:preview_roster", "Player,Pilot,Type,Age\nBlue,СОКОЛ,F-86,9".encode("cp1251"))
    assert "“Age”" in page.text and "Pilots removed: Falcon" in page.text
    page.ui("board:choose_encoding", encoding="utf-8")
    assert "not in 'utf-8'" in page.text and "Replace the roster" not in page.text
    page.ui("board:choose_encoding", encoding="windows-1251")
    assert "New pilots: СОКОЛ" in page.text and len(club.pilots) == 4
    page.ui("board:import_roster")
    assert [each["name"] for each in club.pilots] == ["СОКОЛ"]


def test_a_workbook_says_what_was_passed_over_and_needs_no_encoding():
    page, book, file = page_of(), openpyxl.Workbook(), io.BytesIO()
    for row in (["Winter"], [], ["Player", "Pilot", "Aircraft"], ["Blue", "Żbik", "F-86"]):
        book.active.append(row)
    book.create_sheet("Communists").append(["Red", "Ryś", "MiG-15"])
    book.create_sheet("Blank")
    book.save(file)
    page.ui("board:preview_roster", file.getvalue())
    assert "“Winter” (line 1)" in page.text and "1 other sheet ignored" in page.text
    assert "encoding" not in page.having("name")


def test_a_half_typed_result_is_still_there_after_its_sheet_is_closed():
    page = page_of()
    play_until(page, "briefing")
    page.ui("board:sheet:result")
    page.ui("board:close_sheet:", **{"hits-U1": "37", "condition-C1": "damaged"})
    page.ui("board:sheet:result")
    assert "37" in page.having("value") and '"damaged" selected' in page.html


def test_bombers_never_go_to_a_player_who_is_not_here():
    page = page_of()
    form = {"here-1": "True", "aircraft-1": "MiG-15", "aircraft": "B-29", "planes": "3"}
    page.act("muster", **form)
    assert "Nobody who is ticked flies for the United Nations" in page.notice
    page.act("muster", **form, **{"here-2": "True", "aircraft-2": "F-86 Sabre"})
    assert page.widget.game.view()["mission"]["flights"][-1]["player"] == "Guest"


def test_a_finished_campaign_offers_to_fly_on():
    club = df.Campaign(seed=1, missions=1)
    club.fly()
    page = page_of(club.game)
    assert "board:fly_on" in page.having("data-ui")
    page.ui("board:fly_on")
    assert "@auto:start" in page.actions


def test_the_map_stays_close_and_points_to_an_enemy_who_is_far_off():
    page = page_of(fight("0505 N 6", "4025 S 9"))
    assert float(re.search(r"px\) scale\(([\d.]+)", page.html)[1]) > 0.85
    assert "38 hexes, level 9" in page.text and "Shoot down 1 plane" in page.text


def test_neither_of_two_distant_players_can_make_the_hosts_moves():
    club = df.Campaign(seed=1)
    club.set_up()
    page = page_of(club.game)
    page.widget._session.top.match.remote = (1,)
    page.widget._session.changed()
    assert "Enter result" not in page.text
    for attempt in (lambda: page.act("result"), lambda: page.ui("board:call_off")):
        attempt()
        assert "Only a club's host" in page.notice and step(page) == "briefing"


def test_a_board_waits_between_missions_and_lets_the_player_place_but_asks_no_height():
    page = page_of()
    asked = []
    while (now := step(page)) != "briefing":
        asked.append(now)
        page.act("@auto:start" if now == "muster" else page.actions[-1])
    assert asked == ["muster", "declare", "place"]


def test_a_club_is_asked_for_the_height():
    club = df.Campaign(seed=5, missions=0)
    page = page_of(club.game, opponent="human")
    play_until(page, "height")
    assert len(page.actions) > 1


def test_take_off_goes_straight_to_the_first_order():
    page = page_of()
    page.act("@auto:take-off")
    assert page.widget.game.view()["mission"]["turn"] == 1 and "korea-stick" in page.html


@pytest.mark.parametrize(
    ("action", "players"),
    [("muster", ("human", "rookie")), ("muster for a table", ("human", "human"))],
)
def test_a_lone_player_keeps_the_computer_unless_the_mission_is_for_a_table(action, players):
    page = page_of()
    page.ui("board:sheet:mission")
    assert action in page.actions
    form = {"here-0": "True", "aircraft-0": "F-86", "here-1": "True", "aircraft-1": "MiG-15"}
    page.act(action, **form)
    assert step(page) != "muster" and page.widget.game.players == players


def test_migs_are_listed_in_pairs_on_the_briefing():
    page = page_of(briefed_sweep(at_a_table()).game)
    page.ui("board:print_briefing")
    printed = page.orders[0][0]["print"]
    assert "Sokol (pair 1 leader)" in printed and "Berkut (pair 1 wingman)" in printed


def two_entered_missions(seed=1):
    club = df.Campaign(seed=seed, missions=0)
    for _ in range(2):
        club.set_up()
        club.enter_result({})
    return club


def test_a_correction_that_was_closed_comes_back_marked_and_can_be_cancelled():
    page = page_of(two_entered_missions().game)
    page.ui("board:sheet:correct:1")
    page.ui("board:close_sheet:records", **{"hits-U1": "2", "hits-U2": "0"})
    page.ui("board:sheet:correct:1")
    assert "Falcon: hits 0 → 2." in page.text and page.html.count("korea-changed") == 1
    page.ui("board:cancel_result:1", **{"hits-U1": "2"})
    page.confirm()
    page.ui("board:sheet:correct:1")
    assert "Nothing is changed yet" in page.text and "korea-changed" not in page.html


def test_each_form_is_kept_under_a_name_of_its_own():
    def form_name(club, sheet):
        page = page_of(club.game)
        page.ui(f"board:sheet:{sheet}")
        return page.having("data-form")[0]

    club = two_entered_missions()
    first = form_name(club, "correct:1")
    assert first == form_name(two_entered_missions(), "correct:1")
    assert first != form_name(club, "correct:2")
    assert first != form_name(two_entered_missions(seed=2), "correct:1")


def test_a_conflict_can_be_accepted():
    club = two_entered_missions()
    club.correct(1, {"Falcon": {"condition": "destroyed", "fate": "MIA"}})
    page = page_of(club.game)
    page.ui("board:sheet:records")
    assert club.conflicts and "board:accept:2" in page.having("data-ui")
    page.ui("board:accept:2")
    assert not club.conflicts and "⚠" not in page.text


def test_the_dice_that_ended_a_mission_stay_in_view():
    game = fight("2303 S 6", "2310 S 6", change=lambda war: war.current.edges.update(ACE=1))
    script(game, "plot straight level", "plot straight level", (4, 3), (2, 3), (5, 5))
    text = page_of(game).text
    assert "Falcon needs 7 to get home" in text and "Comet needs 7 to get home" in text


@pytest.mark.parametrize(
    ("results", "story"),
    [
        ([{}], "Level at −4 each, with every plane safely home."),
        (
            [{"Falcon": {"kills": 1}, "C3": DOWN}],
            "The United Nations side won 0 to −4, without a loss, and Falcon shot down 1 plane.",
        ),
        (
            [{"U3": {"condition": "damaged"}}, {"Falcon": {"kills": 1}, "C3": DOWN}],
            "The United Nations side won −4 to −7, from 1 behind before the last mission.",
        ),
    ],
)
def test_the_end_tells_the_story(results, story):
    club = df.Campaign(seed=1, missions=len(results))
    for result in results:
        club.set_up()
        club.enter_result(result)
    assert story in page_of(club.game).text


def test_the_united_nations_are_never_given_a_second_s():
    game = fight("2310 N 6", "2318 S 6")
    assert "Your turn, United Nations" in page_of(game, opponent="human").text
    game.play(0, "plot straight level")
    with pytest.raises(df.IllegalMove, match="not United Nations' turn"):
        game.play(0, "plot straight level")


@pytest.mark.parametrize(
    ("bombers", "interceptors", "order"),
    [
        ("2310 N 6", "0305 N 6", "move straight level"),
        ("2310 NE 6", "0305 N 6", None),
        ("2310 N 6", "2318 S 6", None),
    ],
    ids=["on course", "off course", "under attack"],
)
def test_loaded_bombers_are_given_orders_only_when_there_is_a_choice(bombers, interceptors, order):
    game = fight(bombers, interceptors, flights=(raid(), MIGS))
    game.play(1, "plot straight level")
    assert BOARD.forced_action(game.seat(0)) == order
