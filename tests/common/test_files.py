"""A file is replaced whole or not at all, and nothing is left beside it."""

import os
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.common import files
from dogfight_nb.common.files import remove_temporary_files, write_whole


def refuse_replacing(monkeypatch, times):
    replace, refusals = os.replace, iter(range(times))

    def as_windows_does(source, target):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_windows_does)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)


def write_and_be_killed(monkeypatch, path):
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", lambda source, target: None)
        patch.setattr(Path, "unlink", lambda self, missing_ok=False: None)
        write_whole(path, b"never finished")


def test_a_brief_refusal_is_waited_out(tmp_path, monkeypatch):
    refuse_replacing(monkeypatch, 3)
    write_whole(tmp_path / "game.json", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_a_lasting_refusal_is_reported_and_changes_nothing(tmp_path, monkeypatch):
    (tmp_path / "game.json").write_bytes(b"old")
    refuse_replacing(monkeypatch, 100)
    with pytest.raises(df.BadFile, match="Access is denied"):
        write_whole(tmp_path / "game.json", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_what_a_killed_write_left_is_removed(tmp_path, monkeypatch):
    write_and_be_killed(monkeypatch, tmp_path / "game.json")
    write_and_be_killed(monkeypatch, tmp_path / "other.json")
    write_whole(tmp_path / "game.json", b"new")
    assert len(list(tmp_path.iterdir())) == 2
    remove_temporary_files(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "keep.json"
    path.write_bytes(b"old")
    path.chmod(0o444)
    if os.access(path, os.W_OK):
        pytest.skip("This user may write to any file.")
    with pytest.raises(df.BadFile, match="Permission denied"):
        write_whole(path, b"new")
    assert path.read_bytes() == b"old"
