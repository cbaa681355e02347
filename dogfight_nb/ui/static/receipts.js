// Numbers a view's messages, and keeps track of how many of them Python has handled.

/** @param {HTMLElement} root It has `data-waiting` while Python owes it an answer. */
export function trackReceipts(root) {
  let sent = 0;
  let awaited = 0;
  let handled = 0;
  let lastFrameSent = 0;
  let lastFrameSeen = 0;
  /** How many messages had been sent when each field was last edited. @type {WeakMap<Element, number>} */
  const editedAfter = new WeakMap();
  /** A field that was edited while an answer was owed, until it reports a change. @type {Element | null} */
  let unreported = null;
  const isWaiting = () => handled < awaited || lastFrameSeen < lastFrameSent;
  const showWaiting = () => root.toggleAttribute("data-waiting", isWaiting());

  /** @param {Event} event */
  function noteEdit(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const group = field.type === "radio" ? root.querySelectorAll(`[name="${CSS.escape(field.name)}"]`) : [field];
    for (const each of group) editedAfter.set(each, sent);
    if (handled < sent) unreported = field;
  }
  root.addEventListener("input", noteEdit, { capture: true }); // Before the edit itself is sent.
  root.addEventListener("change", () => (unreported = null));
  // Typing that ends where it began is no change to the browser, but it may have kept Python's value out.
  root.addEventListener("focusout", ({ target }) => target === unreported && unreported?.dispatchEvent(new Event("change", { bubbles: true })));

  return {
    isWaiting,
    /** Returns the number for a message. @param {{ui?: string}} message */
    number({ ui }) {
      sent += 1;
      // Ticks can follow each other for ever, and nothing answers a goodbye.
      if (ui !== "tick" && ui !== "goodbye") awaited = sent;
      showWaiting();
      return sent;
    },
    /** @param {number} number The message's. @param {number} lastFrame The number of the last frame that was sent. */
    received(number, lastFrame) {
      handled = number;
      lastFrameSent = lastFrame;
      showWaiting();
    },
    /** @param {number} number */
    sawFrame(number) {
      lastFrameSeen = number;
      showWaiting();
    },
    /** Call when a frame arrives. Returns a test for the fields whose latest edit Python had not been told of. */
    laterEdits() {
      const answering = handled + 1;
      return (/** @type {Element} */ field) => (editedAfter.get(field) ?? 0) >= answering;
    },
  };
}
