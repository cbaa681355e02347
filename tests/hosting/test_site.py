"""The JupyterLite site, on a plain file server, with every outside request refused."""

import shutil
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest

from tests.browser.harness import ACTIONS, PHONE
from tests.browser.wall import serving
from tests.hosting.environments import (
    NOTEBOOKS,
    ROOT,
    play_from_the_menu,
    run,
    run_the_start_notebook,
    shown,
    visiting,
)

pytestmark = pytest.mark.hosting
_STARTING = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
_NOTEBOOK = "jupyterapp.shell.currentWidget.model.toString()"


class Files(SimpleHTTPRequestHandler):
    extensions_map = {".mjs": "application/octet-stream"}  # noqa: RUF012  As stock nginx has it.

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def work(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    run("git", "clone", "--quiet", repository, folder / "clone")
    run(sys.executable, "clone/run.py", "site", "www/maths/dogfight", cwd=folder)
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="module")
def site(work):
    with serving(partial(Files, directory=work / "www")) as address:
        yield f"{address}/maths/dogfight"


def outside(tab):
    # Chromium itself asks its maker about every form that it sees.
    return [each for each in tab.refused if not each.startswith("content-autofill.")]


def test_the_front_door_plays_a_whole_game_on_a_phone(browser, site):
    with visiting(browser, f"{site}/", viewport=PHONE, has_touch=True) as tab:
        tab.board.wait_for()
        assert tab.board.bounding_box()["y"] >= 0
        play_from_the_menu(tab, "tap")
        assert "Dogfight" in tab.page.title()
        assert "import" not in tab.page.locator("body").inner_text()
        assert tab.board.bounding_box()["width"] <= PHONE["width"]
        assert tab.finish("tap")
        assert "/notebooks/" in tab.page.get_by_role("link", name="Tutorials").get_attribute("href")
        assert outside(tab) == []

        tab.page.evaluate("fetch('http://outside.invalid/').catch(() => null).then(() => null)")
        assert outside(tab) == ["http://outside.invalid/"]


def test_every_game_starts_and_the_door_leads_to_the_tutorials(browser, site):
    with visiting(browser, f"{site}/") as tab:
        tab.board.wait_for()
        buttons = tab.board.locator("button[data-ui^='play:']")
        names = [each.get_attribute("data-ui") for each in buttons.all()]
        assert len(names) >= 2
        for name in names:
            tab.use(f"button[data-ui='{name}']")
            tab.use(ACTIONS)
            tab.use("[data-ui=back]")
        tab.use("button[data-ui^='resume:']")
        tab.page.wait_for_function(
            "localStorage[`dogfight_nb.keep.1:${history.state.dogfight.work.split(' ')[0]}`]"
        )
        tab.page.reload()
        tab.page.wait_for_selector("[data-game]")
        tab.page.go_back()
        tab.page.wait_for_selector(".df-menu")
        for file in ("korea-roster.csv", "korea-v1.dogfight.json"):
            tab.board.locator("[type=file]").set_input_files(ROOT / "tests/samples" / file)
            tab.page.wait_for_selector("[aria-label^=Korea]")
            tab.use("[data-ui=back]")
        tab.page.get_by_role("link", name="Tutorials and lab").click()
        run_the_start_notebook(tab)
        assert outside(tab) == []


def test_a_link_opens_the_builder_inside_another_sites_frame(browser, site, tmp_path):
    frame = f'<iframe src="{site}/#build/birthdays" width="1000" height="600"></iframe>'
    (tmp_path / "index.html").write_text(frame)
    with (
        serving(partial(Files, directory=tmp_path)) as slides,
        visiting(browser, slides.replace("127.0.0.1", "localhost")) as tab,
    ):
        inside = tab.page.frame_locator("iframe")
        inside.get_by_label("The answer").get_by_text("The chance is ≈ 50.7%").wait_for()
        box = inside.locator(".dogfight").bounding_box()
        assert box["y"] + box["height"] <= 610
        inside.get_by_role("button", name="Share").click()
        link = inside.locator("[data-shared=link]").inner_text()
        assert link in inside.locator("[data-shared=frame]").inner_text()
        assert tab.page.evaluate("history.length") <= 2
        tab.page.goto(link)
        tab.page.wait_for_selector("[data-lab]")
        assert "birthday" in tab.board.inner_text()
        assert outside(tab) == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_gives_its_stored_outputs(browser, site, repository, name):
    original = repository / "notebooks" / name
    if not original.exists():
        pytest.skip(f"{name} is not committed yet.")
    with visiting(browser, f"{site}/lab/index.html?path={name}") as tab:
        tab.page.wait_for_function(_STARTING)  # Cells queue until Python has loaded.
        tab.command("notebook:clear-all-cell-outputs")
        tab.command("notebook:run-all-cells")
        tab.wait_for_kernel()
        stored = original.read_text("utf-8")
        assert shown(tab.page.evaluate(_NOTEBOOK)) == shown(stored)
        assert outside(tab) == []


def test_without_npm_the_same_python_comes_from_a_web_address(work, site):
    """The first site stands in for Pyodide's own host, and building twice replaces the folder."""
    again = work / "again"
    again.mkdir()
    for name in ("dogfight-site.txt", "stale.html"):
        (again / name).touch()
    mirror = f"--pyodide={site}/static/pyodide"
    run(sys.executable, work / "clone/run.py", "site", again, mirror, no_proxy="127.0.0.1")
    assert not (again / "stale.html").exists()
    for first in (work / "www/maths/dogfight/static/pyodide").iterdir():
        assert (again / "static/pyodide" / first.name).read_bytes() == first.read_bytes()


def test_a_folder_of_other_things_is_left_alone(work):
    with pytest.raises(AssertionError, match="Name a new or empty folder"):
        run(sys.executable, work / "clone/run.py", "site", work / "www")
    assert (work / "www/maths/dogfight/index.html").exists()
