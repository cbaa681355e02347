// Controls with `data-input` send their command while they are being dragged or typed in.
// A first click on a box with `data-select` selects its text, so that typing replaces it.
import { fieldsOf } from "./files.js";

const TYPING_PAUSE_MS = 300;

/** @param {HTMLElement} root @param {(message: object) => void} send */
export function followInput(root, send) {
  /** The control whose latest value Python has not been sent. @type {HTMLInputElement | null} */
  let unsent = null;
  // One message at a time, so that a slow picture skips values and never falls behind.
  let isAwaitingFrame = false;
  let pause = 0;

  function flush() {
    const input = unsent;
    if (!input?.isConnected || isAwaitingFrame || pause) return;
    unsent = null;
    isAwaitingFrame = true;
    send({ ui: input.dataset.input, fields: fieldsOf(input) });
  }

  root.addEventListener("input", (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (!input.dataset.input) return;
    unsent = input;
    clearTimeout(pause);
    pause = 0;
    if (input.type === "range") return flush();
    pause = window.setTimeout(() => {
      pause = 0;
      flush();
    }, TYPING_PAUSE_MS);
  });

  /** The box that has the focus, until it is clicked or typed in. @type {HTMLInputElement | null} */
  let entered = null;
  root.addEventListener("focusin", (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    entered = input.matches("[data-select]") ? input : null;
  });
  root.addEventListener("input", () => (entered = null));
  // Tab selects the text too, and a click on selected text would clear that selection afterwards.
  root.addEventListener("pointerdown", (event) => entered === event.target && entered?.setSelectionRange(0, 0));
  root.addEventListener("click", (event) => {
    const input = entered;
    entered = null;
    if (input === event.target && input?.selectionStart === input?.selectionEnd) input?.select();
  });

  return {
    /** Call when a frame arrives. */
    answered() {
      isAwaitingFrame = false;
      flush();
    },
    /** Call when a button is used, since that sends the form as it now stands. */
    cancel() {
      unsent = null;
    },
  };
}
