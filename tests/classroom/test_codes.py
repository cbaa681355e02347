"""Class codes, result codes, game_codes and the pool."""

import json
import zlib
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.classroom import codes, game_codes, pool
from dogfight_nb.classroom.analysis import Analysis
from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.event import event_at
from dogfight_nb.classroom.named import public_names
from dogfight_nb.classroom.pool import Pool, find_codes
from dogfight_nb.classroom.result_codes import Result
from dogfight_nb.framework.catalogue import experiments_of
from dogfight_nb.framework.registry import BUILT_IN, rules_named
from tests.classroom.classes import duel_class, mistyped, pupil, thirty
from tests.playing import played

SAMPLES = Path(__file__).parents[1] / "samples"
GROUP = duel_class()
CODES, HITS = thirty(GROUP)


def pooled(*lines):
    made = Pool(GROUP)
    made.add(find_codes("\n".join(lines)).entries)
    return made


def test_codes_handed_out_by_the_first_release_still_work():
    sample = json.loads((SAMPLES / "lab-codes-v1.json").read_text())
    group = Class.read(sample["class"])
    assert (group.analysis.values["distance"], group.trials, group.code) == (7, 10, sample["class"])
    assert pupil(group, 12).result_code(False) == sample["result of seat 12"]
    assert game_codes.game_from(sample["rules"]).options["hit_on"] == 5
    assert len(game_codes.game_from(sample["position"]).view()["planes"]) == 6


def test_any_one_wrong_character_or_swap_is_caught():
    code = codes.plain(CODES[0])
    slips = {code[:n] + each + code[n + 1 :] for n in range(12) for each in codes.ALPHABET}
    slips |= {code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(11)}
    slips |= {code[:n] + code[n + 1 :] for n in range(12)}
    for slip in slips - {code}:
        with pytest.raises(df.BadOption, match="typo"):
            Result.read(slip)


def test_case_spacing_and_lookalikes_do_not_matter():
    sloppy = GROUP.code.lower().replace("-", " – ").replace("0", "o").replace("1", "l")
    assert Class.read(f" {sloppy}\n").code == GROUP.code
    with pytest.raises(df.BadOption, match="Give a class code"):
        Class.read(CODES[0])


def test_names_do_not_share_a_tag():
    every = [each for game in BUILT_IN for each in experiments_of(game).values()]
    assert (
        len({codes.tag(18, name) for name in [*public_names(), "built"]}) == len(public_names()) + 1
    )
    assert len({codes.tag(10, game) for game in BUILT_IN}) == len(BUILT_IN)
    options = [df.new_game(game).options for game in BUILT_IN]
    for names in [*options, *(each.settings for each in every)]:
        assert len({codes.tag(16, name) for name in names}) == len(names)


@pytest.mark.parametrize(
    ("name", "params"),
    [
        ("circuit.burst", {"shooter": "B", "card": "5D", "track": 10}),
        ("squadron.chase", {"hands": ["HD", "CS"], "card_order": "fixed"}),
        ("ww2.attack", {"without": ["AS", "10C"], "free_seats": False}),
        ("korea.straggle", {"bonus": -2}),
    ],
)
def test_a_class_code_carries_changed_rules(name, params):
    analysis = Analysis(df.experiment(name, **params))
    group = Class(analysis, event_at(analysis, [1]), 25, 4095)
    read = Class.read(group.code)
    assert (read.analysis.values, *read.event.places, read.trials) == (group.analysis.values, 1, 25)


def test_each_seat_and_class_has_its_own_dice_and_keeps_them():
    def dice(group, seat):
        return tuple(t.result for trial in pupil(group, seat).on_screen for t in trial.throws)

    assert len({dice(GROUP, seat) for seat in range(1, 31)} | {dice(duel_class(8), 1)}) == 31
    assert dice(Class.read(GROUP.code), 5) == dice(GROUP, 5)


@pytest.mark.parametrize("game", BUILT_IN)
def test_house_rules_and_positions_go_by_code(game):
    for options in ({}, *rules_named(game).presets.values()):
        again = game_codes.game_from(game_codes.rules_code(game, options))
        assert (again.name, again.options) == (game, df.new_game(game, **options).options)
    for moves in (0, 5, 11):
        original = played(game, seed=4, moves=moves)
        again = game_codes.game_from(game_codes.position_code(original))
        assert [again.view(seat) for seat in (0, 1)] == [original.view(seat) for seat in (0, 1)]


@pytest.mark.parametrize(
    "tail", [b"", b"junk", *map(zlib.compress, (b"[]", b'{"options":{},"position":{"x":1}}'))]
)
def test_a_position_that_passes_its_check_can_still_be_refused(tail):
    with pytest.raises(df.DogfightError):
        game_codes.game_from(codes.seal("P", (10,), (codes.tag(10, "circuit"),), tail))


def test_thirty_codes_are_pooled_from_a_chat():
    styles = (
        lambda code: f"[10:23] Pupil 7: {code}",
        lambda code: f"r u there? mine is {code.lower().replace('-', ' ')}!!",
        lambda code: f'2026-03-04T10:23:11,"{code.replace("-", "")}",r2d2fan123@school.example',
        lambda code: f"\u200e{code.replace('-', '–')}\u00a0",
    )
    made = pooled("Results, period 3", "", *(styles[n % 4](c) for n, c in enumerate(CODES)))
    assert (made.estimate(False), made.flagged) == ((HITS, 300), {})
    assert find_codes(f"Results\n\n{CODES[0]} {CODES[1]}\nhello").bare_lines == [1, 4]
    assert len(pooled(" ".join(CODES)).results) == 30


def test_nothing_is_counted_or_dropped_in_silence():
    honest = Result.read(CODES[2])
    boast = honest._replace(total=(honest.total + 1) % 11).code
    first, second = (pupil(GROUP, 1, rolls).result_code(True) for rolls in ("44", "414"))
    foreign = [
        pupil(group, 9).result_code(False) for group in (duel_class(8), duel_class(hit_on=5))
    ]
    typos = [mistyped(CODES[3]), CODES[4][:-1], CODES[5].replace("-", "") + "7", "K" + CODES[6][1:]]
    made = pooled(CODES[0], CODES[0], boast, first, second, *foreign, *typos, GROUP.code)
    assert {reason: len(items) for reason, items in made.flagged.items()} == {
        pool.DUPLICATE: 1,
        pool.WRONG_DICE: 1,
        pool.REPLACED: 1,
        pool.OTHER_CLASS: 1,
        pool.OTHER_RULES: 1,
        pool.TYPO: 4,
        pool.NOT_A_RESULT: 1,
    }
    assert (made.estimate(True), made.estimate(False).trials) == ((1, 2), 10)


def test_two_classes_on_the_same_rules_are_always_told_apart():
    assert (
        len({Class(GROUP.analysis, GROUP.event, 10, batch).tags for batch in range(4096)}) == 4096
    )


@pytest.mark.parametrize("text", ["\n" * 10_001, "x" * 1_000_001, f"{CODES[0]}\n" * 2001], ids=len)
def test_too_much_is_refused(text):
    with pytest.raises(df.BadFile, match="at most"):
        find_codes(text)
