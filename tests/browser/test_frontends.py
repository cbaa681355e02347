"""Games in Notebook 7 and in Voilà, which lay out and theme a page unlike JupyterLab."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.harness import ACTIONS, LAPTOP, PATIENCE, PHONE, wait_until
from tests.browser.wall import wall

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE)
RELEASED_COPIES = json.loads((Path(__file__).parents[1] / "samples/browser-v1.json").read_text())
IS_KEPT = "localStorage[`dogfight_nb.keep.1:${history.state.dogfight.work.split(' ')[0]}`]"
GAME = "df.Circuit(seed=4, damage_limit=3)"
FRONT_DOOR = Path(__file__).parents[2] / "notebooks" / "play.ipynb"


@pytest.fixture
def voila(new_tab, server):
    """Voilà's page asks other hosts for fonts and scripts. The games must not need them."""
    with wall() as (proxy, _):

        def visit(name, theme="light", **context):
            tab = new_tab(proxy=proxy, **context)
            tab.page.goto(f"{server.url}/voila/render/{name}?token={server.token}&theme={theme}")
            tab.board.wait_for()
            return tab

        yield visit


def theme_of(board):
    paper = board.evaluate("board => getComputedStyle(board).backgroundColor.match(/\\d+/g)")
    return "dark" if max(map(int, paper[:3])) < 128 else "light"


def fits_across(board, viewport):
    box = board.bounding_box()
    return box["x"] >= 0 and box["x"] + box["width"] <= viewport["width"]


def test_a_game_is_finished_by_keys_in_notebook_7(tab):
    board = tab.run(GAME, dark=True, route="notebooks")
    assert tab.page.evaluate("jupyterapp.name") == "Jupyter Notebook"
    tab.page.wait_for_function("document.body.dataset.jpThemeName === 'JupyterLab Dark'")
    assert theme_of(board) == "dark"
    assert fits_across(board, LAPTOP)
    assert tab.finish("key")

    cells = "jupyterapp.shell.currentWidget.model.cells.length"
    board.locator("xpath=..").press("b")
    assert tab.page.evaluate(cells) == 1
    board.locator("xpath=..").press("Shift+Enter")
    tab.page.wait_for_function(f"{cells} == 2")


def test_a_game_is_finished_in_voila_and_on_binder_its_end_is_explained(voila, server):
    binder = "BINDER_LAUNCH_HOST='https://binder.invalid/', BINDER_REQUEST='v2/gh/OWNER/NAME/HEAD'"
    cell = f"import os; os.environ.update({binder}); import dogfight_nb as df; {GAME}"
    tab = voila(name := server.write_notebook([cell]), "dark")
    assert theme_of(tab.board) == "dark"
    assert fits_across(tab.board, LAPTOP)
    assert tab.finish("click")

    server.end_kernels()
    expect(tab.page.locator(".df-banner")).to_contain_text("10 minutes with no click")
    tab.page.evaluate("() => { window.open = address => window.opened = address }")
    tab.page.get_by_role("button", name="New Binder session").click()
    link = f"https://binder.invalid/v2/gh/OWNER/NAME/HEAD?urlpath=voila%2Frender%2F{name}"
    assert tab.page.evaluate("opened") == link


def test_the_front_door_shows_no_code_and_starts_every_game_on_a_phone(voila, server):
    shutil.copy(FRONT_DOOR, server.root)
    tab = voila(FRONT_DOOR.name, viewport=PHONE, has_touch=True, is_mobile=True)
    assert tab.page.title().startswith("Dogfight")
    assert theme_of(tab.board) == "light"
    assert "df.play" not in tab.page.locator("body").inner_text()
    assert tab.page.evaluate("innerWidth") == PHONE["width"]
    for name in BUILT_IN:
        assert fits_across(tab.board, PHONE)
        tab.use(f"button[data-ui='play:{name}']", "tap")
        tab.use(ACTIONS, "tap")
        assert tab.board.get_attribute("data-game") == name
        assert fits_across(tab.board, PHONE)
        assert tab.board.bounding_box()["height"] <= PHONE["height"]
        tab.use("[data-ui=back]", "tap")
    expect(tab.board).to_contain_text(f"Saved work ({len(BUILT_IN)})")
    assert_fits(tab, tall=True)
    assert_accessible(tab)


def test_back_reload_and_saved_work_on_the_front_door(voila, server):
    shutil.copy(FRONT_DOOR, server.root)
    tab = voila(FRONT_DOOR.name)
    page = tab.page
    page.evaluate("copies => Object.assign(localStorage, copies) && null", RELEASED_COPIES)
    tab.use("button[data-ui='play:circuit']")
    tab.use(ACTIONS)
    page.wait_for_function(IS_KEPT)
    moves = tab.open_log().inner_text()

    def expect_the_same_game():
        page.wait_for_selector(".df-widget:not([inert]) [data-game]")
        expect(tab.open_log()).to_have_text(moves, use_inner_text=True)

    # A reload comes back to the game, says nothing of a restart, and leaves no kernel behind.
    page.reload()
    expect_the_same_game()
    assert page.locator(".df-banner").inner_text() == ""
    wait_until(lambda: len(server.api("kernels")) == 1)

    page.go_back()
    expect(tab.board).to_contain_text(f"Saved work ({len(RELEASED_COPIES) + 1})")
    assert_fits(tab)
    page.go_forward()
    expect_the_same_game()

    page.wait_for_function(IS_KEPT)
    server.end_kernels()
    page.get_by_role("button", name="Reload and resume").click(timeout=30_000)
    expect_the_same_game()

    tab.use("[data-ui=back]")
    tab.use("[data-ui=saved_work]")
    cards = tab.board.locator(".df-slot")
    old = cards.filter(has_text="Move 7")
    with page.expect_download() as download:
        tab.use(old.get_by_label("Download"))
    assert df.load(download.value.path()).name == "circuit"
    tab.use(cards.filter(has_text="against rookie").get_by_label("Delete"))
    tab.use("[data-ui='confirm:yes']")
    expect(cards).to_have_count(len(RELEASED_COPIES))
    old.get_by_title("Resume").click()
    expect(tab.board).to_contain_text("Hand the screen to Coppens")
    page.wait_for_function("history.state.dogfight.depth == 1")
    slots = "Object.keys(localStorage).filter(key => key.startsWith('dogfight_nb.keep')).length"
    page.wait_for_function(f"{slots} == {len(RELEASED_COPIES)}")

    # Neither a held key nor two presses lift the curtain.
    tab.use("[data-action='@look']", "key")
    tab.board.locator(ACTIONS).first.focus()
    page.keyboard.down("Enter")
    expect(tab.board).to_contain_text("Hand the screen to Richthofen")
    curtain = tab.board.locator("[data-action='@look']")
    expect(curtain).not_to_be_focused()
    curtain.focus()
    for _ in range(5):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")

    # Five quick clicks are five steps.
    tab.open_log()
    tab.board.get_by_label("Step back").click(click_count=5)
    expect(tab.board).to_contain_text("Looking back at move 3 of 8")
    tab.use(tab.board.get_by_role("button", name="Back to the game"))
    expect(curtain).to_be_visible()


def test_voila_gives_no_picture_to_someone_who_is_not_signed_in(browser, server):
    (server.root / "photo.png").write_bytes(b"a pupil")
    with browser.new_context() as visitor:
        address = f"{server.url}/voila/files/photo.png"
        assert visitor.request.get(address).status == 403
        signed_in = {"Authorization": f"token {server.token}"}
        assert visitor.request.get(address, headers=signed_in).body() == b"a pupil"
