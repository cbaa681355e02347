"""Nothing is lost or doubled: not by a dead kernel, a reload, or a storm of clicks."""

import os
import signal
import time
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

import dogfight_nb as df
from tests.browser.harness import ACTIONS, KERNEL, PATIENCE

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE)
LONG_GAME = "board = df.Circuit(seed=1, damage_limit=20, pace='instant'); board"
ROUND = "print(board.game.view(0)['round'])"


def banner(tab, state):
    return tab.page.locator(f".df-banner[data-state={state}]")


def resume(tab):
    tab.command("notebook:run-all-cells")
    tab.page.locator(".df-widget:not([inert]) .df-offer").get_by_text("Resume").click()
    expect(tab.page.locator(".df-offer")).to_have_count(0)
    expect(tab.open_log()).to_contain_text("Richthofen shows")


def click_stamped(tab, control, count, when):
    """A real click at a time of our choosing, so that a slow machine cannot stretch a gap."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    click = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    mouse = tab.page.context.new_cdp_session(tab.page)
    for half in ("mousePressed", "mouseReleased"):
        stamp = {"type": half, "clickCount": count, "timestamp": when}
        mouse.send("Input.dispatchMouseEvent", click | stamp)


@contextmanager
def busy_kernel(tab, gate):
    """Run a cell for as long as the block lasts. `gate` is a file that does not exist yet."""
    wait = f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.05)"
    tab.page.evaluate(
        f"""code => new Promise(begun => {{
            const running = {KERNEL}.requestExecute({{ code }});
            running.onIOPub = () => begun();
        }})""",
        wait,
    )
    yield
    gate.touch()


def test_a_killed_kernel_and_then_a_reload_lose_nothing(tab, tmp_path):
    tab.run(LONG_GAME)
    for _ in range(2):
        tab.use(ACTIONS)
    kernel = int(tab.python("import os; print(os.getpid())"))
    assert kernel in [each.pid for each in psutil.Process(tab.server.process.pid).children(True)]
    os.kill(kernel, getattr(signal, "SIGKILL", signal.SIGTERM))
    expect(banner(tab, "stopped")).to_contain_text("Your work is kept")
    tab.page.locator(".jp-Dialog button.jp-mod-accept").click()
    with tab.page.expect_download() as download:
        banner(tab, "stopped").get_by_role("button", name="Download").click()
    assert df.load(download.value.path()).view(0)["round"] == 3

    tab.wait_for_kernel()
    resume(tab)
    tab.use(ACTIONS)
    assert tab.python(ROUND) == "4"

    tab.server.end_kernels()
    expect(banner(tab, "stopped")).to_be_visible()
    tab.page.on("dialog", lambda dialog: dialog.accept())
    tab.open(tab.server.write_notebook([f"import dogfight_nb as df; {LONG_GAME}"]))
    resume(tab)
    assert tab.python(ROUND) == "4"


def test_a_lost_connection_is_reported_and_loses_no_move(tab):
    lines, up = [], True

    def connect(line):
        if up:
            lines.append((line, line.connect_to_server()))
        else:
            line.close(code=4000)

    def cut():
        while lines:
            for end in lines.pop():
                end.close(code=4000)

    tab.page.route_web_socket("**/api/kernels/**", connect)
    tab.run(LONG_GAME)
    tab.open_log()
    tab.use(ACTIONS)
    assert tab.python(ROUND) == "2"
    up = False
    cut()
    expect(banner(tab, "offline")).to_contain_text("Your work is kept")
    with tab.page.expect_download() as download:
        banner(tab, "offline").get_by_role("button", name="Download").click()
    assert df.load(download.value.path()).view(0)["round"] == 2

    # Clicks wait for the line to come back, and count once.
    newest = tab.board.locator(".df-line").first
    before = newest.get_attribute("data-key")
    for _ in range(2):
        tab.board.locator(ACTIONS).first.press("Enter")
    up = True
    tab.page.evaluate(f"{KERNEL}.reconnect()")
    expect(newest).not_to_have_attribute("data-key", before)
    expect(banner(tab, "offline")).to_have_count(0)
    assert tab.python(ROUND) == "3"

    # An answer is lost: all of it, or only its frame. The board asks again, and does not rely on
    # JupyterLab to notice.
    page_end, kernel_end = lines[-1]

    def lose(words):
        # Other messages pass, or an "idle" could be lost, and the kernel would seem to be busy.
        kernel_end.on_message(lambda message: words in str(message) or page_end.send(message))

    for lost, next_round in (("comm_id", "4"), ('"_frame"', "5")):
        before = newest.get_attribute("data-key")
        lose(lost)
        tab.board.locator(ACTIONS).first.press("Enter")
        tab.page.wait_for_function("document.querySelector('.df-banner').dataset.state == 'silent'")
        assert newest.get_attribute("data-key") == before
        kernel_end.on_message(lambda message: page_end.send(message))
        expect(newest).not_to_have_attribute("data-key", before)
        assert tab.python(ROUND) == next_round
        expect(banner(tab, "silent")).to_have_count(0)


@pytest.mark.parametrize("fault", ["getItem", "setItem"], ids=["blocked", "full"])
def test_play_goes_on_without_storage(tab, fault):
    tab.page.add_init_script(
        f"""const real = Storage.prototype.{fault};
        Storage.prototype.{fault} = function (key, ...rest) {{
            if (key.startsWith("dogfight")) throw new DOMException("refused");
            return real.call(this, key, ...rest);
        }};"""
    )
    tab.run(LONG_GAME)
    for _ in range(2):
        tab.use(ACTIONS)
    expect(banner(tab, "unkept")).to_be_visible()
    assert tab.python(ROUND) == "3"


@pytest.mark.parametrize("subshells", [False, True])
def test_under_strain(tab, subshells, tmp_path):
    others = "others = [df.Aces(seed=n) for n in range(8)]; display(*others)"
    tab.run(LONG_GAME, f"display(board); {others}", subshells=subshells)
    boards = tab.page.locator(".dogfight")
    expect(boards).to_have_count(10)
    tab.open_log()

    # A double click is one move, even when its second half lands on the next position.
    card, began = tab.board.locator(ACTIONS).last, time.time() - 1
    click_stamped(tab, card, 1, began)
    expect(boards.nth(1)).to_contain_text("Richthofen shows")
    click_stamped(tab, card, 2, began + 0.1)
    assert tab.python(ROUND) == "2"

    # A slower second click is a move of its own, even just after a key has pressed a button.
    tab.use("[data-ui=hint]", "key")
    newest = boards.nth(1).locator(".df-line").first
    before = newest.get_attribute("data-key")
    click_stamped(tab, card, 2, began + 0.4)
    expect(newest).not_to_have_attribute("data-key", before)
    assert tab.python(ROUND) == "3"

    # Each position that is clicked, in either view and however often, gives exactly one move.
    clicked = tab.page.evaluate(
        """async () => {
            const views = [...document.querySelectorAll(".dogfight")].slice(0, 2);
            const cards = new Map();
            for (let n = 0; n < 200; n++) {
                const card = views[n % 2].querySelector("[data-action]");
                const position = views[n % 2].querySelector(".df-line").dataset.key;
                if (card && !cards.has(position)) cards.set(position, card.dataset.action);
                card?.click();
                await new Promise(done => setTimeout(done, 3));
            }
            return [...cards.values()];
        }"""
    )
    tab.use("[data-ui=odds]")
    expect(tab.board.locator("[data-ui=odds]")).to_have_attribute("aria-pressed", "false")
    mine = "[e.facts['card'] for e in board.game.log(0) if 'card' in e.facts][2:]"
    assert tab.python(f"print(*{mine})").split() == clicked

    # A click while a cell runs is kept, and a busy kernel is not called dead.
    tab.use("[data-ui=setup]")
    tab.use("[data-ui=new]")
    with busy_kernel(tab, tmp_path / "gate"):
        tab.board.locator(ACTIONS).first.click()
        if not subshells:
            expect(banner(tab, "busy").first).to_be_visible()
        expect(banner(tab, "stopped")).to_have_count(0)
    expect(tab.board).to_contain_text("Richthofen shows")
    assert tab.python(ROUND) == "2"

    tab.use(boards.nth(5).locator(ACTIONS).first)
    assert tab.python("print(*[each.moves for each in others])") == "0 0 0 1 0 0 0 0"


def test_a_late_answer_does_not_undo_what_was_entered_meanwhile(tab, tmp_path):
    board = tab.run("club = df.Campaign(seed=5); club.set_up(); df.Korea(game=club.game)")
    tab.use(board.get_by_role("button", name="Enter result"))
    falcon = board.get_by_role("group", name="Falcon")
    hits, condition = falcon.get_by_label("Hits"), falcon.get_by_label("Condition")
    board.locator("xpath=..").evaluate(
        """(widget, menu) => new MutationObserver(() => (window.shown ??= []).push(menu.value))
            .observe(widget, { attributeFilter: ["data-frame"] })""",
        condition.element_handle(),
    )
    with busy_kernel(tab, tmp_path / "gate"):
        condition.select_option("destroyed")
        condition.select_option(index=0)
        chosen = condition.input_value()
        hits.fill("1")
        hits.blur()
        hits.fill("2")
        hits.press("Home")
    expect(board.locator(".korea-summary")).to_have_text("Falcon: hits 0 → 1.")
    assert hits.evaluate("box => box.value") == "2"
    assert set(tab.page.evaluate("shown")) == {chosen}
    tab.page.keyboard.type("1")
    assert hits.input_value() == "12"


def test_a_slider_and_the_boxes_agree_after_late_answers(tab, tmp_path):
    board = tab.run("df.Lab('aces.duel', start='change')")
    slider, box = board.locator("[name='hit_on slider']"), board.locator("[name=hit_on]")
    handicap = board.locator("[name=handicap]")
    with busy_kernel(tab, tmp_path / "first"):
        slider.press("ArrowRight")
        handicap.fill("1")
        handicap.blur()
    tab.await_answers()
    assert [field.input_value() for field in (slider, box, handicap)] == ["5", "5", "1"]

    with busy_kernel(tab, tmp_path / "second"):
        slider.press("ArrowRight")
        for key in ("End", "9", "Backspace"):
            box.press(key)
        box.blur()
    tab.await_answers()
    assert [field.input_value() for field in (slider, box)] == ["5", "5"]


def test_a_saved_notebook_reopens_with_a_picture_and_advice(tab):
    tab.run(LONG_GAME)
    stand_in = tab.page.locator(".jp-OutputArea .df-stand-in")
    expect(stand_in).to_have_count(1)
    expect(stand_in).to_be_hidden()
    tab.command("docmanager:save")
    name = tab.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    tab.server.end_kernels()
    tab.open(name)
    expect(stand_in).to_be_visible()
    expect(stand_in).to_contain_text("Run the cell again")
    assert stand_in.locator("img").evaluate("img => img.decode().then(() => img.naturalWidth)")


def test_running_a_cell_again_lets_go_of_the_old_widgets(tab):
    tab.run(LONG_GAME)
    for _ in range(12):
        tab.command("notebook:run-all-cells")
    tab.use(ACTIONS)
    held = "from ipywidgets.widgets.widget import _instances; print(len(_instances))"
    assert int(tab.python(held)) <= 6
