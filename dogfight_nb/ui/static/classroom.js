// What only the browser can do for a class: fill the projector, and copy a code.

const ROOMY_WIDTH = 900;

/** @param {Element} element */
const isProjected = (element) => element.hasAttribute("popover") || element.matches(":fullscreen");

/** Fill the screen, or else the window: an iPhone and many frames allow no fullscreen. @param {HTMLElement} surface */
async function project(surface) {
  try {
    await surface.requestFullscreen();
  } catch {
    surface.popover = "auto"; // A popover escapes from a notebook's cell, and Escape closes it.
    surface.ontoggle = () => surface.matches(":popover-open") || surface.removeAttribute("popover");
    surface.showPopover();
  }
}

/** @param {HTMLElement} surface */
function stopProjecting(surface) {
  if (surface.hasAttribute("popover")) surface.removeAttribute("popover");
  else document.exitFullscreen();
}

/** @param {HTMLElement} root */
export function classroom(root) {
  // A room's page makes a new widget at each reconnection, so it names something that lasts.
  const surface = () => /** @type {HTMLElement} */ (root.closest("[data-projector]") ?? root);

  function enlarge() {
    const { style, clientWidth, clientHeight } = surface();
    style.removeProperty("--df-zoom");
    const board = /** @type {HTMLElement | null} */ (root.firstElementChild);
    if (!board || !isProjected(surface())) return;
    const zoom = Math.min(clientWidth / ROOMY_WIDTH, clientHeight / (board.offsetHeight + 2));
    style.setProperty("--df-zoom", String(Math.max(1, zoom)));
  }
  root.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.closest("[data-fullscreen]")) {
      surface().onfullscreenchange = () => requestAnimationFrame(enlarge);
      if (isProjected(surface())) stopProjecting(surface());
      else project(surface()).then(() => requestAnimationFrame(enlarge));
    }
    const copier = target.closest("[data-copy]");
    if (copier?.previousElementSibling) {
      // Selecting shows what was copied, and works on a school's plain-HTTP server too.
      getSelection()?.selectAllChildren(copier.previousElementSibling);
      document.execCommand("copy");
    }
  });
}
