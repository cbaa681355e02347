"""The `dogfight` command never costs anyone their work."""

import json

import pytest

from dogfight_nb import command
from dogfight_nb.command import CHECKSUMS_FILE, CopyResult, copy_notebooks, main


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "shipped"
    (folder / ".ipynb_checkpoints").mkdir(parents=True)
    (folder / "data").mkdir()
    for name in ("a.ipynb", "b.ipynb", "data/c.csv", ".ipynb_checkpoints/a.ipynb"):
        (folder / name).write_text("first release")
    return folder


@pytest.fixture
def work(tmp_path, source):
    folder = tmp_path / "Zoë's class" / "games"
    assert copy_notebooks(source, folder) == {
        CopyResult.COPIED: ["a.ipynb", "b.ipynb", "data/c.csv"]
    }
    return folder


def release_again(source):
    for name in ("a.ipynb", "b.ipynb"):
        (source / name).write_text("second release")


def test_a_new_release_updates_only_what_is_untouched(source, work):
    (work / "a.ipynb").write_text("my answers")
    release_again(source)
    assert copy_notebooks(source, work) == {
        CopyResult.KEPT: ["a.ipynb"],
        CopyResult.UPDATED: ["b.ipynb"],
        CopyResult.CURRENT: ["data/c.csv"],
    }
    assert copy_notebooks(source, work)[CopyResult.KEPT] == ["a.ipynb"]
    assert (work / "a.ipynb").read_text() == "my answers"
    assert (work / "b.ipynb").read_text() == "second release"


def test_renaming_a_notebook_brings_a_fresh_copy(source, work):
    (work / "a.ipynb").rename(work / "mine.ipynb")
    assert copy_notebooks(source, work)[CopyResult.COPIED] == ["a.ipynb"]
    assert (work / "mine.ipynb").exists()


@pytest.mark.parametrize("ledger", [b"", b"[1]", b'{"a.ipynb": [', b"\xff\x00", b'{"a.ipynb": 1}'])
def test_with_a_damaged_ledger_nothing_is_replaced(source, work, ledger):
    (work / CHECKSUMS_FILE).write_bytes(ledger)
    release_again(source)
    assert copy_notebooks(source, work)[CopyResult.KEPT] == ["a.ipynb", "b.ipynb"]
    assert (work / "a.ipynb").read_text() == "first release"


def test_the_ledger_keeps_its_format(work, request):
    sample = request.path.parent / "samples" / "dogfight-copies.json"
    assert json.loads((work / CHECKSUMS_FILE).read_text()) == json.loads(sample.read_text())


def test_links_and_folders_in_the_way_are_kept(source, tmp_path):
    work = tmp_path / "work"
    (work / "a.ipynb").mkdir(parents=True)
    (work / "b.ipynb").symlink_to(tmp_path / "elsewhere")
    assert copy_notebooks(source, work)[CopyResult.KEPT] == ["a.ipynb", "b.ipynb"]
    assert not (tmp_path / "elsewhere").exists()


def test_the_default_folder_is_at_home(tmp_path, monkeypatch, capsys):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    main(["--copy-only"])
    assert (tmp_path / "dogfight-notebooks" / "play.ipynb").is_file()
    assert str(tmp_path / "dogfight-notebooks") in capsys.readouterr().out


def test_a_file_is_not_a_folder(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit, match="Name a folder that you may write to"):
        main([str(tmp_path / "notes"), "--copy-only"])
    assert (tmp_path / "notes").read_text() == "mine"


def test_without_jupyterlab_it_copies_and_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="pip install jupyterlab"):
        main([str(tmp_path)])
    assert (tmp_path / "play.ipynb").is_file()


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["--port", "8890"], "--port=8890"),
        (["here", "--copy-only", "--force"], "not --force"),
        (["--paly"], "Did you mean --play?"),
        (["--copyonly", "here"], "Did you mean --copy-only?"),
        (["play"], "write --play"),
        (["my", "games"], '"my games"'),
    ],
)
def test_unclear_options_copy_nothing(tmp_path, monkeypatch, capsys, arguments, advice):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        main(arguments)
    assert advice in capsys.readouterr().err.splitlines()[-1]
    assert list(tmp_path.iterdir()) == []
