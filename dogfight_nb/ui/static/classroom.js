// What only the browser can do for a class: fill the projector, and copy a code.

const ROOMY_WIDTH = 900;

/** @param {HTMLElement} root */
export function classroom(root) {
  function enlarge() {
    root.style.removeProperty("--df-zoom");
    const board = /** @type {HTMLElement | null} */ (root.firstElementChild);
    if (document.fullscreenElement !== root || !board) return;
    const zoom = Math.min(root.clientWidth / ROOMY_WIDTH, root.clientHeight / (board.offsetHeight + 2));
    root.style.setProperty("--df-zoom", String(Math.max(1, zoom)));
  }
  root.addEventListener("fullscreenchange", () => requestAnimationFrame(enlarge));
  root.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.closest("[data-fullscreen]")) {
      if (document.fullscreenElement) document.exitFullscreen();
      else root.requestFullscreen?.().catch(() => undefined);
    }
    const copier = target.closest("[data-copy]");
    if (copier?.previousElementSibling) {
      // Selecting shows what was copied, and works on a school's plain-HTTP server too.
      getSelection()?.selectAllChildren(copier.previousElementSibling);
      document.execCommand("copy");
    }
  });
}
