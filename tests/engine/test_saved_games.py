import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dogfight_nb as df
from dogfight_nb.common.files import MOST_BYTES
from dogfight_nb.framework.registry import game_from_bytes
from tests.playing import Page, everything, played

SAMPLES = Path(__file__).parent.parent / "samples"
GAME = played("circuit", 1, moves=9)
SAVED = GAME.to_bytes()


def edited(**changes):
    return json.dumps(json.loads(SAVED) | changes).encode()


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.dogfight.json")), ids=lambda p: p.name)
def test_every_released_sample_opens_whole(path):
    stored = json.loads(path.read_bytes())
    if stored["game"] == "korea":  # A move whose rule has changed keeps it, under another verb.
        migrated = df.new_game("korea").rules.migrated
        stored["actions"] = [
            [seat, migrated(action, stored["rules_revision"])] for seat, action in stored["actions"]
        ]
    again = json.loads(df.load(path).to_bytes())
    assert all(again[key] == stored[key] for key in ("actions", "results", "seed", "chance"))
    assert stored["options"].items() <= again["options"].items()


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + SAVED,
        SAVED.replace(b"\n", b"\r\n"),
        SAVED.decode().encode("utf-16"),
        json.dumps(json.loads(SAVED), indent=4, sort_keys=True).encode(),
    ],
    ids=["bom", "crlf", "utf-16", "reformatted"],
)
def test_a_file_that_an_editor_has_saved_reads_the_same(content):
    assert everything(game_from_bytes(content)) == everything(GAME)


BAD = {
    "empty": (b"", "cut short"),
    "truncated": (SAVED[:300], "cut short"),
    "picture": (b"\x89PNG\r\n\x1a\n\x00\x00\xff", "not one of ours"),
    "other json": (b'{"cells": []}', "not a saved game"),
    "newer format": (edited(version=3), "Upgrade"),
    "newer rules": (edited(rules_revision=99), "Upgrade"),
    "unknown game": (edited(game="os"), "Choose aces"),
    "bad option": (edited(options={"track": 9}), "8, 10 or 12"),
    "impossible move": (edited(actions=[[0, "KH"]]), "Move 1"),
    "impossible card": (edited(results=["2S"]), "cannot come up"),
    "spare results": (edited(actions=[]), "more dice and cards"),
    "other position": (
        edited(position=json.loads(SAVED)["position"] | {"round": 1}),
        "do not lead",
    ),
    "no position": (edited(position={}), "lost its position"),
    "wrong type": (edited(seed="7"), "damaged"),
    "deep": (b"[" * 100_000, "32 levels"),
    "oversized": (b" " * (MOST_BYTES + 1), "8 MiB"),
    "long": (edited(actions=[0] * 200_001), "200,000 moves"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_with_its_cause(name, tmp_path):
    content, cause = BAD[name]
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(df.BadFile, match=cause):
        df.load(tmp_path / "bad.json")


JUNK = st.sampled_from(
    [None, True, -1, 0, 3, 10**30, 1.5, "", "A", "2H", "z99", [], [[]], {}, [0, 1]]
)


@pytest.mark.slow
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["aces", "circuit"]), st.booleans(), st.data())
def test_any_edit_is_refused_or_gives_a_game_that_plays(name, from_position, data):
    game = played(name, 1, moves=16)
    node = saved = json.loads(game.to_bytes())
    if from_position:
        saved |= {"rules_revision": 0, "results": []}
        node = saved["position"]
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (node[key] and isinstance(node[key], dict | list) and data.draw(st.booleans())):
            break
        node = node[key]
    node[key] = data.draw(JUNK)
    try:
        opened = game_from_bytes(json.dumps(saved).encode())
    except df.BadFile:
        return
    with_board = {"aces": df.Aces, "circuit": df.Circuit}[name](game=opened, pace="instant")
    page = Page(with_board)
    assert page.actions or opened.outcome
    with_board.close()


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch, failing):
    path = tmp_path / "game.json"
    GAME.save(path)

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, failing, full_disk)
    with pytest.raises(df.BadFile, match="No space left"):
        df.new_game("aces").save(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], SAVED)


def test_bad_paths_are_named(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "game.json", None, "a\0b"):
        with pytest.raises(df.BadFile):
            GAME.save(path)
        with pytest.raises(df.BadFile):
            df.load(path)


def test_a_game_saved_while_it_waits_for_a_real_die_still_waits():
    game = played("aces", 2, moves=13, chance="table")
    assert game.pending
    assert everything(game_from_bytes(game.to_bytes())) == everything(game)
