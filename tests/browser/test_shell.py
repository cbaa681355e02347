"""The shell in real JupyterLab: keys, secrets, files, boxes and stored notebooks."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dogfight_nb.probability.cards import CARDS
from tests.browser.checks import assert_accessible
from tests.browser.harness import ACTIONS, PATIENCE, PHONE

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE)
CELLS = "jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.model.type)"
COUNT_SOUNDS = """() => {
    window.sounds = 0;
    const start = AudioScheduledSourceNode.prototype.start;
    AudioScheduledSourceNode.prototype.start = function (...when) {
        window.sounds++;
        return start.apply(this, when);
    };
}"""


def test_game_keys_leave_the_notebook_alone(tab):
    tab.run("board = df.Circuit(seed=1); board", "1")
    tab.use(ACTIONS)
    for key in ["x", "d", "d", "a", "b", "y", "ArrowDown", "ArrowDown", "j"]:
        tab.page.keyboard.press(key)
    tab.page.keyboard.press("r")
    expect(tab.board.get_by_role("dialog")).to_be_visible()
    assert_accessible(tab)
    tab.page.keyboard.press("Escape")
    expect(tab.board.get_by_role("dialog")).to_have_count(0)
    assert tab.page.evaluate(CELLS) == ["code", "code"]
    tab.page.keyboard.press("Shift+Enter")
    expect(tab.page.locator(".jp-InputPrompt").first).to_have_text("[3]:")


@pytest.mark.parametrize("opponent", ["veteran", "human"])
def test_no_hidden_card_reaches_the_page(tab, opponent):
    # With the odds on, the board lists every card that has not been seen.
    tab.run(f"board = df.Circuit(seed=2, opponent={opponent!r}, show_odds=False); board")
    for _ in range(5 if opponent == "veteran" else 2):
        tab.use(ACTIONS)
    # The kept copy is packed, and short names such as 4D turn up in it by accident.
    heard = re.sub(r'"data": ?"[^"]*"|base64,[\w+/=]*', "", " ".join(tab.received))
    heard = re.sub(r"\\u(26..)", lambda found: chr(int(found[1], 16)), heard)
    heard += tab.page.content()
    mine, theirs = json.loads(
        tab.python("import json; print(json.dumps([board.game.view(s)['hand'] for s in (0, 1)]))")
    )

    def named(card):
        return re.search(rf"[\"' ]{card}\\?[\"']|{card.symbol}|\b{card.name}", heard)

    assert all(named(CARDS[each]) for each in mine)
    assert not any(named(CARDS[each]) for each in theirs)


def test_boxes_links_files_and_options(tab, tmp_path):
    tab.run(
        "import ipywidgets as w; board = df.Circuit(seed=1); box = w.Checkbox(True);"
        "w.link((box, 'value'), (board, 'show_odds')); w.VBox([w.HBox([board]), box])"
    )
    assert tab.board.bounding_box()["width"] > 800
    tab.page.locator(".widget-checkbox input").click()
    expect(tab.board.locator(".df-odds")).to_have_count(0)
    tab.use(ACTIONS)
    with tab.page.expect_download() as download:
        tab.use("[data-ui=download]")
    download.value.save_as(saved := tmp_path / "game.json")

    tab.use("[data-ui=setup]")
    assert_accessible(tab)
    tab.board.get_by_label("Cards in hand").fill("40")
    tab.use(tab.board.get_by_label("Cards in hand"), "key")
    expect(tab.board.get_by_role("alert")).to_contain_text("from 2 to 10")
    tab.board.get_by_label("Cards in hand").fill("3")
    tab.board.get_by_label("Veteran").last.check()
    tab.use("[data-ui=new]")
    expect(tab.board.locator(ACTIONS)).to_have_count(3)
    assert tab.python("print(board.opponent)") == "veteran"

    picker = tab.board.locator("[type=file]")
    for content, cause in [(saved.read_bytes()[:200], "cut short"), (b" " * 9_000_000, "8 MiB")]:
        (tmp_path / "bad.json").write_bytes(content)
        picker.set_input_files(tmp_path / "bad.json")
        expect(tab.board.get_by_role("alert")).to_contain_text(cause)
    picker.set_input_files(saved)
    expect(tab.board.locator(ACTIONS)).not_to_have_count(3)
    assert tab.python("print(board.game.view(0)['round'])") == "2"


def test_two_bots_play_by_themselves_and_the_browsers_back_button_returns_to_the_menu(tab):
    tab.run("df.play()", "df.Circuit(player='rookie', seed=1, damage_limit=2, pace='instant')")
    assert_accessible(tab)
    tab.page.wait_for_selector("[data-game=circuit][data-over=true]", state="attached")
    address = tab.page.url
    tab.use("button[data-ui='play:aces']")
    tab.use(ACTIONS)
    tab.page.go_back()
    expect(tab.board.get_by_label("Resume ACES")).to_be_visible()
    assert tab.page.url == address


def test_on_a_phone_sound_waits_to_be_asked_a_form_is_kept_and_the_curtain_is_clear(visit, served):
    tab = visit(served.url, viewport=PHONE)
    tab.use("button[data-ui='play:circuit']")
    tab.page.evaluate(COUNT_SOUNDS)
    tab.use(ACTIONS)
    assert tab.page.evaluate("sounds") == 0
    tab.use("[data-ui=sound]")
    tab.page.wait_for_function("sounds > 0")

    tab.use("[data-ui=setup]")
    tab.board.get_by_label("Cards in hand").fill("4")
    tab.board.get_by_label("A person").last.check()
    tab.page.reload()
    expect(tab.board).to_have_attribute("data-game", "circuit")
    tab.use("[data-ui=setup]")
    expect(tab.board.get_by_label("Cards in hand")).to_have_value("4")
    tab.use("[data-ui=new]")

    # A second tap on a card cannot land on the button that shows the other hand.
    curtain = tab.board.locator("[data-action='@look']").bounding_box()
    assert curtain["y"] + curtain["height"] <= tab.board.locator(".df-table").bounding_box()["y"]


def test_a_tutorial_opened_without_running_shows_pictures(tab):
    shutil.copy(Path(__file__).parents[2] / "notebooks" / "aces.ipynb", tab.server.root)
    tab.open("aces.ipynb")
    picture = tab.page.locator(".jp-OutputArea img").first
    assert picture.evaluate("img => img.decode().then(() => img.naturalWidth)") > 0
    assert "Error displaying widget" not in tab.page.inner_text(".jp-Notebook")


def test_on_a_phone_each_challenge_of_learn_opens_at_its_first_words(served, visit):
    tab = visit(served.url, viewport=PHONE, has_touch=True, reduced_motion="reduce")
    tab.use("[data-ui='learn:ww2']", "tap")
    tab.use("[data-action=scramble]", "tap")
    onward = tab.board.locator("[data-ui=next]")
    onward.evaluate("button => button.scrollIntoView()")
    tab.use(onward, "tap")
    expect(tab.board.locator(".df-place")).to_contain_text("2 of")
    assert tab.board.locator(".df-place").bounding_box()["y"] >= 0
