"""Checks on how a widget looks."""

import os
import warnings
from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def assert_accessible(tab):
    """No serious or critical axe-core finding inside the widgets."""
    if not AXE.exists():
        assert not os.environ.get("CI"), "axe-core is missing: run npm install"
        warnings.warn("ACCESSIBILITY CHECKS SKIPPED. Run npm install first.", stacklevel=2)
        return
    if not tab.page.evaluate("Boolean(window.axe)"):
        tab.page.evaluate(AXE.read_text("utf-8"))
    tab.settle(tab.board.locator("xpath=..").element_handle(), None)
    findings = tab.page.evaluate(
        """async () => (await axe.run(".df-widget", { resultTypes: ["violations"] })).violations
            .filter(each => ["serious", "critical"].includes(each.impact))
            .flatMap(each => each.nodes.map(node => `${node.failureSummary} ${node.html}`))"""
    )
    assert not findings, findings


def assert_fits(tab, tall=False):
    """Nothing pokes out sideways, buttons are big enough, and on a laptop all of it is in view."""
    tab.settle(tab.board.locator("xpath=..").element_handle(), None)
    problems = tab.board.evaluate(
        """(board, tall) => {
            const box = board.getBoundingClientRect();
            const room = board.closest(".jp-WindowedPanel-outer")?.clientHeight ?? innerHeight;
            const problems = [];
            if (box.right > innerWidth) problems.push("too wide");
            if (!tall && box.height > room) problems.push(`too tall: ${box.height} in ${room}`);
            const scrolls = each => each !== board && (
                getComputedStyle(each).overflowX === "auto" || scrolls(each.parentElement));
            for (const button of board.querySelectorAll("button")) {
                if (!button.checkVisibility({ visibilityProperty: true })) continue;
                const { left, right, bottom } = button.getBoundingClientRect();
                const outside = left < box.left || right > box.right || bottom > box.bottom;
                if (outside && !scrolls(button)) problems.push(`cut off: ${button.innerText}`);
                if (Math.min(button.offsetWidth, button.offsetHeight) < 44) {
                    problems.push(`small: ${button.outerHTML.slice(0, 120)}`);
                }
            }
            return problems;
        }""",
        tall,
    )
    assert not problems, problems
