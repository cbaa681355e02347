"""The lab and the lessons, clicked without a browser."""

import json
import random
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.classroom import running
from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.work_file import read_work
from dogfight_nb.framework.registry import BUILT_IN
from dogfight_nb.games.squadron.rules.stakes import LOST
from dogfight_nb.games.ww2.rules.experiments import danger
from dogfight_nb.probability import budget
from dogfight_nb.probability import experiment as experiments
from dogfight_nb.probability.cards import CARDS
from dogfight_nb.ui.lab.position_lab import lab_of_odds
from tests.classroom.classes import (
    clicks,
    duel_class,
    lab,
    run_to_the_end,
    shown_code,
    thirty,
    words,
)
from tests.kit.toys import Climb
from tests.playing import Page, played

SAMPLES = Path(__file__).parents[1] / "samples"
GROUP = duel_class()
CODES, HITS = thirty(GROUP)


def teaching(code=GROUP.code):
    page = lab("aces.duel", start="class")
    page.ui("teach", code=code)
    page.ui("step:pool")
    return page


def test_nothing_is_revealed_until_the_prediction_is_locked_and_then_it_stays():
    page = lab("aces.duel")
    for step in ("play", "pool", "simulate", "explain", "change", "quiz"):
        page.ui(f"step:{step}")
        assert "prediction first" in page.notice and "2/3" not in page.html
    page.ui("lock", guess="50")
    assert "Did you mean 50%" in page.text
    page.ui("lock", guess="0,5")
    assert "Read as 0.5" in words(page)
    page.ui("lock", guess="0,5")
    page.ui("lock", guess="2/3")
    assert "locked in" in page.notice
    clicks(page, "step:explain")
    assert "2/3 ≈ 66.7% · you said 50%" in words(page)


@pytest.mark.slow
@pytest.mark.parametrize("game", BUILT_IN)
def test_each_games_lesson_runs_from_the_menu(game):
    teacher, pupil = Page(df.play()), Page(df.play())
    clicks(teacher, "lessons", f"teach:{game}", "start")
    code = shown_code(teacher, "class")
    clicks(teacher, "print:plan", "print:worksheets", "print:keys", "print:rule sheet", "watch")
    assert len({order["print"] for order, _ in teacher.orders}) == 4
    assert teacher.actions and not any(ui.startswith("lab:") for ui in teacher.having("data-ui"))

    clicks(pupil, "lessons")
    pupil.ui("enter", code=code, seat="3")
    clicks(pupil, "guess:5", "lock", "step:play", "play:one", "play:more")
    handed_in = [shown_code(pupil, "result")]
    clicks(pupil, "source:real")
    luck = random.Random(1)
    while pupil.actions:
        pupil.act(luck.choice(pupil.actions))
    handed_in.append(shown_code(pupil, "result"))
    clicks(pupil, "fair")
    assert "Too few to tell" in pupil.text or "degrees of freedom" in pupil.text

    clicks(teacher, "back", "step:pool")
    teacher.ui("add", codes=" ".join(handed_in))
    for shown in ("On screen: 1 pupil", "By hand: 1 pupil", "exact"):
        assert shown in words(teacher)
    clicks(teacher, "step:simulate", "run:1", "run:10", "run:100", "step:explain")
    for view in ("grid", "table", "counts"):
        clicks(teacher, f"view:{view}")
        assert "<table" in teacher.html or "Sample space" in teacher.html
    lesson = teacher.widget._session.top.work.lesson
    clicks(teacher, "step:change")
    settings = lesson.experiment.settings
    typed = {name: settings[name].kind.to_text(value) for name, value in lesson.solution.items()}
    for name in typed:
        teacher.ui(f"change:{name}", **typed)
    assert (
        str(lesson.experiment.with_params(**lesson.solution).exact()[lesson.event]) in teacher.text
    )
    clicks(teacher, "step:quiz")
    teacher.ui("answer", answer=str(lesson.experiment.exact()[lesson.event]))
    assert "df-right" in teacher.html


@pytest.mark.parametrize(("dice", "is_shortened"), [(6, False), (7, True)])
def test_the_list_of_results_never_hides_just_one_die(dice, is_shortened):
    page = lab(lambda chance: sum(chance.roll() for _ in range(dice)), start="play")
    clicks(page, "play:one")
    assert ("more, then" in page.text) == is_shortened


def test_real_dice_are_checked_corrected_and_kept_apart():
    page = lab("aces.duel", start="play")
    clicks(page, "play:more", "source:real")
    assert "Red's shot" in page.text and "distance" not in page.text
    page.act("@supply:7")
    assert "1 to 6" in page.notice
    page.ui("supply", result="2 5, 6 9")
    assert page.notice and "will be listed" in page.text
    page.ui("supply", result="2 5, 6")
    assert "“first”: 1 of 2 duels" in words(page)
    clicks(page, "retract", "retract")
    page.act("@supply:1")
    page.act("@supply:4")
    assert "“first”: 1 of 1 duel" in words(page)
    clicks(page, "strike:0", "source:screen")
    assert "of 10 duels" in words(page)


def test_a_card_cannot_be_drawn_twice():
    page = lab("squadron.picture", start="play")
    clicks(page, "source:real")
    page.ui("supply", result="k♥")
    page.ui("supply", result="KH")
    assert "cannot come up" in page.notice


def test_loaded_dice_are_called_surprising():
    page = lab("aces.hit", start="play")
    page.ui("supply", result="6 " * 30)
    clicks(page, "fair")
    assert "Surprising" in page.text and "30 times in a row" in page.text


def test_slicing_does_not_change_a_simulation(monkeypatch):
    whole, sliced = (lab("aces.shot", start="simulate") for _ in range(2))
    clicks(whole, "run:100")
    run_to_the_end(whole)
    monkeypatch.setattr(running, "SLICE_SECONDS", -1)
    clicks(sliced, *["run:1"] * 90, "run:10")
    assert "stop" in sliced.having("data-ui")
    run_to_the_end(sliced)
    charts = [page.text.partition("one trial")[2] for page in (sliced, whole)]
    assert charts[0] == charts[1] and "95% band" in charts[0]


def test_a_question_that_is_too_large_is_offered_to_the_simulator(monkeypatch):
    def refuse(*_):
        raise budget.too_large()

    monkeypatch.setattr(experiments.UserFunction, "weights", refuse)
    page = lab(
        lambda chance, dice=9: sum(chance.roll(6) for _ in range(dice)) > 30, start="explain"
    )
    assert "too many branches" in page.text and "Simulate it" in page.text
    clicks(page, "step:simulate", "run:100")
    assert "estimated" in page.text and "exact" not in page.text
    clicks(page, "step:class", "print:plan", "print:keys", "step:quiz", "step:change")
    page.ui("change:dice", dice="2")
    run_to_the_end(page)
    assert "After estimated Dice: 2 0% (0.00–0.04%)" in words(page)


def test_a_teachers_function_gets_a_class_and_its_failures_are_shown():
    def share(chance, among=2):
        """<script>How many each?</script>"""
        return chance.roll(6) // among

    teacher, pupil, stranger = lab(share, start="class"), lab(share, start="class"), lab()
    clicks(teacher, "start", "print:worksheets")
    code = shown_code(teacher, "class")
    assert "<script>" not in teacher.html + teacher.orders[0][0]["print"]
    stranger.ui("enter", code=code, seat="1")
    assert "teacher's notebook" in stranger.notice
    pupil.ui("join", code=code, seat="1")
    clicks(pupil, "guess:3", "lock", "step:play", "play:more")
    clicks(teacher, "step:pool")
    teacher.ui("add", codes=shown_code(pupil, "result"))
    assert "1 result counted" in teacher.text
    clicks(teacher, "step:change")
    teacher.ui("change:among", among="0")
    assert "ZeroDivisionError" in teacher.notice


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_a_forms_sheet_is_read_however_it_was_saved(encoding, separator):
    rows = [["Période 3"], [], ["Code", "Élève", "Time"], *([c, "Zoë Ångå", "9:15"] for c in CODES)]
    page = teaching()
    page.ui("sheet", "\r\n".join(map(separator.join, rows)).encode(encoding))
    assert f"30 pupils, {HITS} of 300 duels" in words(page)
    assert page.html.count("dfl-dot") == 30 and "No code on lines 1 and 3." in page.text
    assert "Zo" not in page.html and b"Zo" not in page.widget._session.top.autosave().content


def test_the_pool_refuses_other_files_and_asks_before_it_is_emptied():
    page = teaching()
    page.ui("sheet", (SAMPLES / "lab-form.csv").read_bytes())
    for content, reply in ((b"PK\x03\x04\0\0", "damaged"), (b"", "no result code")):
        page.ui("sheet", content)
        assert reply in page.notice and "5 results counted" in page.text
    clicks(page, "table", "empty")
    assert "5 results counted" in page.text
    assert page.orders[0][1].decode("utf-8-sig").count("screen") == 5
    clicks(page, "view:predictions")
    assert "What 5 pupils predicted" in page.text
    clicks(page, "empty", "confirm:yes")
    assert "0 results counted" in page.text


def test_work_comes_back_through_the_menu_after_a_dropped_session():
    pupil, teacher = lab(), teaching()
    pupil.ui("enter", code=GROUP.code, seat="4")
    clicks(pupil, "guess:6", "lock", "step:play", "play:more")
    pupil.ui("supply", result="1 2 6 3")
    teacher.ui("add", codes="\n".join([*CODES, CODES[0]]))
    for page in (pupil, teacher):
        kept, fresh = page.widget._session.top.autosave(), Page(df.play())
        fresh.ui("open", kept.content)
        assert fresh.widget._session.top.autosave() == kept
        assert fresh.having("data-step") == page.having("data-step")


def test_work_saved_by_the_first_release_opens():
    work = read_work((SAMPLES / "aces.duel-v1.lab.json").read_bytes())
    assert (work.seat, float(work.prediction), work.begun) == (4, 0.5, ["3"])
    assert work.response(0).last == "2/3" and work.is_right(0)
    assert (work.estimate(True), len(work.on_screen)) == ((1, 1), 10)


def test_damaged_work_is_refused_and_loses_nothing():
    good = json.loads((SAMPLES / "aces.duel-v1.lab.json").read_bytes())
    page = lab("aces.shot", start="play")
    clicks(page, "play:one")
    changes = [
        {"version": 3},
        {"target": 9},
        {"prediction": [1, 0]},
        {"on_screen": 10**12},
        {"real": [["9"]]},
        {"seat": 0},
        {"experiment": "aces.nothing"},
        {"params": {"distance": "99"}},
        {"class_code": "C123"},
        *({name: 0.5} for name in good),
    ]
    for content in (b"", b"[]", *(json.dumps(good | change).encode() for change in changes)):
        page.ui("open", content)
        assert page.notice and "of 1 trial" in page.text, content


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_odds_in_a_game_open_their_working(game):
    page, luck = Page(df.play()), random.Random(3)
    clicks(page, f"play:{game}")
    page.widget._session.top.start(df.new_game(game, seed=3))
    page.widget._session.top.pace = "instant"
    for _ in range(200):
        if links := [ui for ui in page.having("data-ui") if ui.startswith("lab:")]:
            break
        page.act(luck.choice(page.actions))
    clicks(page, links[0])
    assert page.having("data-step") == ["explain"] and "exact" in page.text
    clicks(page, *(ui for ui in page.having("data-ui") if ui.startswith("view:")))
    clicks(page, "step:change", "step:p-value", "step:quiz", "step:play")
    clicks(page, "play:one", "source:real", "step:simulate", "run:10", "step:predict", "back")
    assert page.having("data-game") == [game]


@pytest.mark.parametrize("name", BUILT_IN)
def test_whatever_is_at_stake_has_a_rule_to_change_within_a_click(name):
    game, luck, stakes = df.new_game(name, seed=2), random.Random(2), {}
    for _ in range(120):
        if game.outcome:
            break
        seat = game.to_act[0]
        action = luck.choice(game.legal_actions(seat))
        if stake := game.seat(seat).stake(action):
            stakes[stake.name, bool(stake.settings)] = stake
        game.play(seat, action)
    assert stakes
    for stake in stakes.values():
        page = change_step(stake, game)
        if not stake.settings:
            clicks(page, "nearest:change")
        assert page.having("data-side") == ["before", "after"], stake.name


def change_step(stake, game):
    page = lab()
    page.widget._session.open(lab_of_odds(stake, None, "", game))
    page.ui("step:change")
    return page


def after(page):
    return words(page).partition("After")[2]


def test_a_house_rule_is_changed_in_the_position_at_hand():
    board = df.Aces(opponent="human", planes=1, pace="instant", chance="table")
    for seat, placing in enumerate(("place a1 face N", "place a10 face S")):
        board.game.play(seat, placing)
    for die in (6, 1, 1, 1):
        board.game.supply(die)
    for action in ("move a1", "to a3"):
        board.game.play(0, action)
    page = Page(board)
    clicks(page, "lab:0", "step:change")
    page.ui("change:hit_on", hit_on="6")
    assert "7/24" in words(page) and "7/72" in after(page)

    ww2 = played("ww2", seed=1, moves=4)
    battle = ww2.state
    page = change_step(danger(battle, battle.planes[0][0]), ww2)
    either_way = after(page)
    page.ui("change:free_seats", free_seats="False")
    assert not page.notice and "either way round: no" in after(page) != either_way


def test_the_nearest_question_starts_from_the_games_own_rules():
    game = df.new_game("squadron", seed=1, card_order="fixed")
    page = change_step(LOST, game)
    clicks(page, "nearest:change")
    assert page.widget._session.top.work.analysis.changed == {"card_order": "fixed"}
    own = lab(lambda chance: chance.toss(), start="change")
    assert "an argument with a default" in own.text and "nearest:change" not in own.having(
        "data-ui"
    )


def test_real_cards_in_a_game_are_judged():
    board = df.WW2(chance="table", opponent="human", pace="instant")
    game, page = board.game, Page(board)
    for seat in (0, 1):
        game.play(seat, "scramble")
    game.supply("heads")
    for draws, verdict in ((4, "Too few to tell"), (30, "Surprising")):
        for _ in range(draws):
            game.supply(game.pending.outcomes[0])  # as a new deck comes, lowest first
        clicks(page, "fair")
        assert "Were my cards fair?" in page.text and verdict in page.text
        clicks(page, "back")


@pytest.mark.parametrize(("name", "thrown"), [("ww2.attack", "cards"), ("aces.duel", "dice")])
def test_the_fairness_button_names_what_was_thrown(name, thrown):
    page = Page(df.Lab(name, start="play", seed=1))
    clicks(page, "play:more")
    assert f"Were my {thrown} fair?" in page.text


def test_the_chart_of_fairness_can_be_saved():
    page = Page(df.Lab("aces.duel", start="play", seed=1))
    clicks(page, "play:more", "fair", "save_figure:fairness")
    order, content = page.orders[-1]
    assert order["download"] == "fairness.svg" and content.startswith(b"<svg")


def test_real_cards_are_offered_in_order():
    board = df.WW2(chance="table", opponent="human", pace="instant")
    page, luck = Page(board), random.Random(1)
    while board.game.view()["phase"] != "attacks":
        page.act(luck.choice(page.actions))
    offered = [CARDS[action.partition(":")[2]] for action in page.actions]
    assert len({card.suit for card in offered}) == 4
    assert offered == sorted(offered, key=lambda card: ("HDCS".index(card.suit), card.value))


def test_a_game_hands_out_its_rules_and_position_and_judges_real_dice():
    board = df.Aces(chance="table", opponent="human", planes=1, pace="instant")
    for seat, placing in enumerate(("place a1 face N", "place b10 face S")):
        board.game.play(seat, placing)
    for die in (6, 1, 1, 1):
        board.game.supply(die)
    page = Page(board)
    clicks(page, "fair")
    assert "“1” came up 3 times in a row." in page.text
    clicks(page, "back", "setup")
    page.ui("handout", hit_on="6")
    pupil = lab()
    pupil.ui("enter", code=shown_code(page, "rules"))
    assert pupil.widget._session.top.game.options == board.game.options | {"hit_on": 6}
    clicks(pupil, "back")
    pupil.ui("enter", code=shown_code(page, "position"))
    assert pupil.widget._session.top.game.view()["planes"] == board.game.view()["planes"]


def test_going_back_or_mistyping_loses_no_work():
    page = lab()
    for fields, reply in (
        ({"code": GROUP.code, "seat": "x"}, "Seat number cannot be"),
        ({"seat": "1"}, "no code"),
    ):
        page.ui("enter", **fields)
        assert reply in page.notice
    page.ui("enter", code=GROUP.code, seat="2")
    clicks(page, "guess:5", "lock", "step:play", "play:one", "back")
    page.ui("enter", code=GROUP.code.lower(), seat=" 2")
    assert "of 1 duel" in page.text


def test_a_new_code_is_a_new_class():
    page = teaching()
    clicks(page, "step:class")
    page.ui("start", trials="20")
    assert Class.read(shown_code(page, "class")).trials == 20
    page.ui("start", trials="500")
    assert "1 to 100" in page.notice


@pytest.mark.parametrize("how", [{"start": "end"}, {"distance": 99}, {"seed": -1}, {"range": 2}])
def test_bad_arguments_are_refused(how):
    with pytest.raises(df.BadOption):
        df.Lab("aces.duel", **how)


def test_studying_other_rules_keeps_the_event_even_where_it_cannot_happen():
    page = lab("aces.shot", event="out of range", start="change")
    page.ui("change:distance", distance="2")
    clicks(page, "adopt")
    assert "“out of range”: 0" in words(page)
    clicks(page, "view:table", "view:counts", "step:simulate", "run:10", "step:quiz", "step:class")
    clicks(page, "print:plan", "print:keys")


def test_a_game_with_no_lesson_and_no_experiments_spoils_nothing(own_registry):
    df.register(df.kit.GameSpec(rules=Climb()))
    page = lab()
    assert "Climb" not in page.text and df.topic_table()._repr_html_()
    page.ui("enter", code=GROUP.code, seat="1")
    assert "Seat 1" in page.text
    with pytest.raises(df.BadOption, match="no ready lesson"):
        df.lesson_plan("climb")


def volley(chance, shots=3):
    return sum(chance.toss() for _ in range(shots))


def two_or_more(hits):
    """at least two hits"""
    return hits >= 2


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (two_or_more, "“at least two hits”: 57/64"),
        (lambda hits: hits >= 2, "“2–6”: 57/64"),
        (range(2, 10**12), "“2–6”: 57/64"),
        ([2, 3, 4], "“2–4”: 25/32"),
        (2, "“2”: 15/64"),
    ],
)
def test_an_event_takes_in_the_outcomes_that_other_rules_bring(event, words):
    page = Page(df.Lab(volley, event=event, start="change"))
    page.ui("change:shots", shots="6")
    name, chance = words.split(": ")
    assert name in page.text and chance in page.text
    clicks(page, "adopt")
    assert chance in page.text


def test_a_function_with_a_games_name_is_still_the_teachers_own():
    def aces(chance):
        return chance.draw(df.deck()).rank == "A"

    page = Page(df.Lab(aces, start="class"))
    assert {"download", "start"} <= set(page.having("data-ui"))


def by_hand(rule):
    page = Page(df.Lab(rule, seed=1))
    clicks(page, "guess:5", "lock", "step:play", "source:real")
    return page


def test_a_card_can_be_typed_by_its_name():
    page = by_hand(lambda chance: sum(card.red for card in chance.shuffle(df.deck())[:4]))
    page.ui("supply", result="10 of spades, Queen of Hearts 2C")
    assert page.widget._session.top.work.begun == ["10S", "QH", "2C"]


def test_things_in_a_bag_keep_their_whole_names_and_are_not_called_cards():
    page = by_hand(lambda chance: len(set(chance.deal(["dark red", "dark red", "blue"], 2))))
    page.ui("supply", result="dark red, Dark Red")
    assert [trial.outcome for trial in page.widget._session.top.work.real] == [1]
    assert "a card" not in page.text
    clicks(page, "step:explain", "view:tree")
    assert "a draw" in page.text and "a card" not in page.text


def test_a_deck_with_a_joker_is_prepared_and_drawn_from_as_one_bag():
    page = by_hand(lambda chance: chance.draw([*df.deck(), "joker"]) == "joker")
    assert "in a bag" in page.text and "Take one from the bag" in page.text
