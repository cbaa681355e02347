// Keyboard play: arrows move between controls by where they are on the screen.

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} within @param {string} selector */
export function usable(within, selector) {
  const found = /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  return found.filter((each) => !each.closest("[inert], [disabled], [aria-hidden=true]"));
}

// After a mouse click, WebKit rings a control that a script focuses only if it is told to.
/** @param {HTMLElement} control */
export function showFocus(control, preventScroll = false) {
  control.focus(/** @type {FocusOptions} */ ({ focusVisible: true, preventScroll }));
}

/** @param {Element} element */
function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** @param {Element} root @param {Element} from @param {number[]} direction */
function nearest(root, from, [right, down]) {
  const choices = usable(root, "[data-action]");
  if (!from.matches("[data-action]")) return choices[0];
  const [x, y] = centre(from);
  let best;
  let least = Infinity;
  for (const choice of choices) {
    const [cx, cy] = centre(choice);
    const along = (cx - x) * right + (cy - y) * down;
    const cost = along + 3 * Math.abs((cx - x) * down + (cy - y) * right);
    if (along > 2 && cost < least) [best, least] = [choice, cost];
  }
  return best;
}

// Shift+Enter still runs the cell. Any other plain key would be taken as a notebook command.
/** @param {KeyboardEvent} event */
const forTheNotebook = (event) => (event.key === "Enter" && event.shiftKey) || event.ctrlKey || event.metaKey;

const SHIELD = "data-lm-suppress-shortcuts";

// Notebook 7 takes its shortcuts before a key reaches the widget, unless the key's target is marked.
/** @param {Element} widget */
export function shieldKeys(widget) {
  /** @param {KeyboardEvent} event */
  function mark(event) {
    if (event.target instanceof Element && widget.contains(event.target)) {
      // A mark left on an ancestor by an earlier key would shield Shift+Enter too.
      for (const each of widget.querySelectorAll(`[${SHIELD}]`)) each.removeAttribute(SHIELD);
      event.target.toggleAttribute(SHIELD, !forTheNotebook(event));
    }
  }
  window.addEventListener("keydown", mark, true);
  return () => window.removeEventListener("keydown", mark, true);
}

/** @param {Element} root @param {KeyboardEvent} event @param {(control: Element) => void} use */
export function onKey(root, event, use) {
  if (forTheNotebook(event)) return;
  event.stopPropagation();
  const target = /** @type {Element} */ (event.target);
  const typing = target.matches("input, select, textarea");
  // A held key must not go on to press whatever its first press brought up.
  if (event.repeat && (event.key === "Enter" || (event.key === " " && !typing)) && !target.matches("textarea, [data-repeat]")) {
    return event.preventDefault();
  }
  let control;
  if (typing && event.key !== "Escape") {
    const form = target.matches("input:not([type=file])") && target.closest("[data-form]");
    if (form && event.key === "Enter") [control] = usable(form, "[data-submit]");
  } else if (event.key in ARROWS) {
    const next = nearest(root, target, ARROWS[event.key]);
    if (next) showFocus(next);
    if (next || target.matches("[data-action]")) event.preventDefault();
  } else if (event.key === "Enter" || event.key === " ") {
    if (target.matches("g[role=button]")) control = target;
    else if (target === root) control = usable(root, "[data-skip]")[0] ?? root;
  } else if (!event.altKey) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    [control] = usable(root, `[data-hotkey="${CSS.escape(key)}"]`);
  }
  if (!control) return;
  event.preventDefault();
  if (!event.repeat) use(control);
}
