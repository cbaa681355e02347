"""run.py and the Binder links. These build nothing, so they always run."""

import sys
from urllib.parse import parse_qs, urlsplit

import pytest

import run
from tools import binder_links


@pytest.fixture
def pip_calls(tmp_path, monkeypatch):
    """run.py in an empty folder, with a pip that only counts, and fails when told to."""
    calls = []
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "make_venv", lambda: None)
    monkeypatch.setattr(
        run.subprocess, "call", lambda command, cwd: calls.append(command[-1]) or "bad" in calls[-1]
    )
    for name in ("pyproject.toml", "pyvenv.cfg"):
        (tmp_path / name).write_text("as it was")
    return calls


def test_pip_runs_again_only_when_something_changed(pip_calls, tmp_path):
    for extra in ("lab", "lab", "test", "lab"):
        run.install(extra)
    (tmp_path / "pyproject.toml").write_text("a new requirement")
    run.install("lab")
    assert pip_calls == [".[lab]", ".[test]", ".[lab]"]


def test_a_failed_install_is_tried_again(pip_calls):
    for _ in range(2):
        with pytest.raises(SystemExit, match="Installing failed"):
            run.install("bad")
    assert len(pip_calls) == 2


def test_an_old_python_is_told_which_it_needs(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(sys, "version_info", (3, 9, 18))
        run.main()
    assert "need Python 3.11 or newer, and this is Python 3.9" in str(stop.value)


def test_a_python_without_venv_is_told_how_to_get_it(tmp_path, monkeypatch):
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "PYTHON", tmp_path / ".venv" / "python")
    with pytest.raises(SystemExit, match=r"apt install python3\.\d+-venv"):
        run.make_venv()


def test_an_unknown_command_lists_the_known_ones():
    with pytest.raises(SystemExit, match=r"(?s)no command 'tests'.*run\.py test"):
        run.plan(["tests"])


@pytest.mark.parametrize(
    ("address", "spec"),
    [
        ("https://github.com/OWNER/NAME", "gh/OWNER/NAME"),
        (" https://www.github.com/OWNER/NAME.git/", "gh/OWNER/NAME"),
        ("https://gitlab.com/GROUP/SUB/NAME", "gl/GROUP%2FSUB%2FNAME"),
        ("https://git.example.org/NAME.git", "git/https%3A%2F%2Fgit.example.org%2FNAME.git"),
    ],
)
def test_an_address_gives_two_links_to_notebooks_that_exist(tmp_path, address, spec):
    (tmp_path / "pyproject.toml").write_text(f'[project.urls]\nRepository = "{address}"')
    (tmp_path / "README.md").write_text("A\n<!-- binder-links -->old<!-- /binder-links -->\nZ")
    first, _, block, _, last = binder_links.filled(tmp_path).splitlines()
    links = [urlsplit(each.split(")")[0]) for each in block.split("](")[1:]]
    assert (first, last) == ("A", "Z")
    assert [link.path for link in links] == [f"/v2/{spec}/HEAD"] * 2
    for link in links:
        assert (run.ROOT / parse_qs(link.query)["urlpath"][0].split("/", 2)[2]).is_file()


@pytest.mark.parametrize(
    "address",
    [
        "OWNER/NAME",
        "git@github.com:OWNER/NAME",
        "https://github.com/OWNER/NAME/tree/main",
        "https://me:secret@git.example.org/NAME",
    ],
)
def test_an_address_that_binder_cannot_use_is_refused(address):
    with pytest.raises(ValueError, match="Give the repository's"):
        binder_links.links(address)
