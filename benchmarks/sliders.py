"""From moving a slider under Change to the painted picture, in real JupyterLab.

Usage: python -m benchmarks.sliders [LESSON ...]

Each slider of each ready lesson is moved to five values that it has not had before, spread over
its whole range. A click that only redraws the same page is timed too, for comparison.
"""

import sys
from statistics import median

import psutil

from dogfight_nb.builder.ready_made import READY_MADE
from dogfight_nb.framework.registry import BUILT_IN
from tests.browser.harness import Tab, chromium, jupyter_server

MOVES = 5
TIME_TO_PAINT = """(control, share) => new Promise(done => {
    const widget = control.closest(".df-widget");
    const began = performance.now();
    const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    });
    watcher.observe(widget, { attributeFilter: ["data-frame"] });
    if (share === null) return control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    control.value = Number(control.min) + share * (control.max - control.min);
    control.dispatchEvent(new Event("input", { bubbles: true }));
})"""


def timed(tab, kernel, control, share):
    """Milliseconds on the clock, and of processor time, which a busy machine does not stretch."""
    tab.page.wait_for_timeout(100)
    before = sum(kernel.cpu_times()[:2])
    painted = control.evaluate(TIME_TO_PAINT, share)
    tab.page.wait_for_timeout(50)
    return painted, 1000 * (sum(kernel.cpu_times()[:2]) - before)


def one_lesson(tab, kernel, name):
    """The times of every move, and of a plain redraw."""
    for command in (f"teach:{name}", "step:change"):
        tab.use(f'[data-ui="{command}"]')
    redraw = timed(tab, kernel, tab.board.locator('[data-ui="step:change"]'), None)[0]
    moves = []
    sliders = tab.board.locator("[type=range]")
    for place in range(sliders.count()):
        moves += [timed(tab, kernel, sliders.nth(place), n / MOVES) for n in range(1, MOVES + 1)]
        if tab.board.locator("[data-ui=reset]").count():
            tab.use("[data-ui=reset]")
    tab.use("[data-ui=back]")
    return moves, redraw


def main():
    print(f"{'ms':18}{'median':>8}{'slowest':>9}{'kernel, slowest':>17}{'median ÷ redraw':>17}")
    with chromium() as browser, jupyter_server() as server:
        tab = Tab(browser, server)
        tab.run("df.Lab()")
        kernel = psutil.Process(int(tab.python("import os; print(os.getpid())")))
        for name in sys.argv[1:] or [*READY_MADE, *BUILT_IN]:
            moves, redraw = one_lesson(tab, kernel, name)
            if moves:
                painted, spent = zip(*moves, strict=True)
                figures = f"{median(painted):8.0f}{max(painted):9.0f}{max(spent):17.0f}"
                print(f"{name:18}{figures}{median(painted) / redraw:17.1f}", flush=True)
    print("The target is 200 ms, painted.")


if __name__ == "__main__":
    main()
