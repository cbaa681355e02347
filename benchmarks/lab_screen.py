"""From a click on "Run 10,000" to the painted result, in real JupyterLab.

Usage: python -m benchmarks.lab_screen [EXPERIMENT ...]
"""

import sys
from statistics import median

import psutil

from dogfight_nb.framework.catalogue import experiments_of
from dogfight_nb.framework.registry import BUILT_IN
from tests.browser.harness import Tab, chromium, jupyter_server

CLICKS = 5
TIME_A_RUN = """(button, trials) => new Promise(done => {
    const began = performance.now();
    const widget = button.closest(".df-widget");
    const watcher = new MutationObserver(() => {
        if (widget.querySelector("[data-trials]").dataset.trials !== trials) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    });
    watcher.observe(widget, { attributes: true, subtree: true });
    button.dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""


def milliseconds(tab, kernel, name):
    """Time a click by the clock and in the kernel's processor time, which load does not stretch."""
    tab.board.locator("[name=experiment]").select_option(name)
    for command in ("other", "guess:5", "lock", "step:simulate"):
        tab.use(f'[data-ui="{command}"]')
    button = tab.board.locator('[data-ui="run:10000"]')
    times = []
    before = sum(kernel.cpu_times()[:2])
    for click in range(1, CLICKS + 1):
        tab.page.wait_for_timeout(300)
        times.append(button.evaluate(TIME_A_RUN, str(10_000 * click)))
    spent = sum(kernel.cpu_times()[:2]) - before
    tab.use("[data-ui=back]")
    return median(times), 1000 * spent / CLICKS


def main():
    with chromium() as browser, jupyter_server() as server:
        tab = Tab(browser, server)
        tab.run("df.Lab()")
        kernel = psutil.Process(int(tab.python("import os; print(os.getpid())")))
        names = sys.argv[1:] or [name for game in BUILT_IN for name in experiments_of(game)]
        times = {name: milliseconds(tab, kernel, name) for name in names}
    print(f"{'':26}{'painted':>9}{'kernel':>9}")
    for name, (painted, spent) in times.items():
        print(f"{name:26}{painted:6.0f} ms{spent:6.0f} ms")
    print(f"Slowest: {max(times, key=times.get)}. The target is 500 ms, painted.")


if __name__ == "__main__":
    main()
