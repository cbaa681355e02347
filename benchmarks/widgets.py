"""Click to paint beside a bare anywidget, the kernel's memory, and how soon its death is seen.

Usage: python -m benchmarks.widgets
"""

import os
import signal
import time
from statistics import median, quantiles

import psutil

from dogfight_nb.framework.registry import BUILT_IN
from tests.browser.harness import ACTIONS, Tab, chromium, jupyter_server

CLICKS = 100
RERUNS = 200
BARE = """
import anywidget, traitlets
class Bare(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.id = "bare";
        button.onclick = () => model.send({});
        model.on("change:count", () => (button.textContent = model.get("count")));
    } }'''
    count = traitlets.Int().tag(sync=True)
bare = Bare()
bare.on_msg(lambda *_: setattr(bare, "count", bare.count + 1))
bare
"""
# From the click to the first paint of Python's answer.
TIME_A_CLICK = """control => new Promise(done => {
    const began = performance.now();
    const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    });
    const widget = control.closest(".df-widget") ?? control;
    const answer = widget === control ? { childList: true } : { attributeFilter: ["data-frame"] };
    watcher.observe(widget, answer);
    control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""
# A paint waits for the next frame, so clicks are spread evenly over the time between two frames.
TIME_A_CLICK_IN_PHASE = f"""async (control, phase) => {{
    const frame = await new Promise(requestAnimationFrame);
    const due = frame + (9 + phase) * 1000 / 60;
    await new Promise(wake => setTimeout(wake, due - performance.now()));
    return ({TIME_A_CLICK})(control);
}}"""


def cell(name):
    return f"df.{'WW2' if name == 'ww2' else name.title()}(seed=1)"


def kernel_of(tab):
    return psutil.Process(int(tab.python("import os; print(os.getpid())")))


def mebibytes(kernel):
    return kernel.memory_info().rss / 2**20


def click_to_paint(tab, name):
    tab.run(BARE.replace("\n", "pass\n", 1), cell(name))
    widget = tab.page.locator(".df-widget").element_handle()
    ours = []
    bare = []
    for click in range(CLICKS):
        phase = click * 37 % CLICKS / CLICKS
        bare.append(tab.page.locator("#bare").evaluate(TIME_A_CLICK_IN_PHASE, phase))
        tab.settle(widget, None)
        if tab.board.get_attribute("data-over") == "true":
            tab.use("[data-ui=rematch]")
        controls = tab.board.locator(ACTIONS)
        control = controls.nth(click * 7 % controls.count())
        ours.append(control.evaluate(TIME_A_CLICK_IN_PHASE, phase))
        tab.page.wait_for_timeout(150)
        tab.settle(widget, None)
    print(
        f"| {name} | {median(ours):.0f} | {quantiles(ours, n=10)[-1]:.0f} | {median(bare):.0f} "
        f"| {median(ours) / median(bare):.2f} | {mebibytes(kernel_of(tab)):.0f} |"
    )


def growth(tab):
    tab.run(f"board = {cell('circuit')}; board")
    kernel = kernel_of(tab)
    sizes = []
    for run in range(2 * RERUNS + 1):
        tab.command("notebook:run-all-cells")
        if run % RERUNS == 0:
            sizes.append(f"{mebibytes(kernel):.0f}")
    print(f"\nKernel after 0, {RERUNS} and {2 * RERUNS} re-runs of a cell: {', '.join(sizes)} MiB")


def death(tab):
    tab.run(cell("circuit"))
    tab.use(ACTIONS)
    pid = kernel_of(tab).pid
    began = time.monotonic()
    os.kill(pid, signal.SIGKILL)
    tab.page.wait_for_selector(".df-banner[data-state=stopped]")
    return time.monotonic() - began


def main():
    with chromium() as browser, jupyter_server() as server:

        def in_a_tab(measure, *arguments):
            tab = Tab(browser, server)
            result = measure(tab, *arguments)
            tab.close()
            return result

        print("| Game | Median, ms | 9 in 10, ms | Bare widget, ms | Ratio | Kernel, MiB |")
        print("|---|---|---|---|---|---|")
        for name in BUILT_IN:
            in_a_tab(click_to_paint, name)
        in_a_tab(growth)
        slowest = max(in_a_tab(death) for _ in range(3))
        print(f"A killed kernel is noticed within {slowest:.1f} s (slowest of 3)")


if __name__ == "__main__":
    main()
