// Numbers a view's messages, and keeps track of how many of them Python has handled.

/** @param {HTMLElement} root It has `data-waiting` while Python owes it an answer. */
export function trackReceipts(root) {
  let sent = 0;
  let awaited = 0;
  let handled = 0;
  /** How many messages had been sent when each field was last edited. @type {WeakMap<Element, number>} */
  const editedAfter = new WeakMap();
  const showWaiting = () => root.toggleAttribute("data-waiting", handled < awaited);

  /** @param {Event} event */
  function noteEdit(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const group = field.type === "radio" ? root.querySelectorAll(`[name="${CSS.escape(field.name)}"]`) : [field];
    for (const each of group) editedAfter.set(each, sent);
  }
  root.addEventListener("input", noteEdit, { capture: true }); // Before the edit itself is sent.

  return {
    /** Returns the number for a message. @param {{ui?: string}} message */
    number({ ui }) {
      sent += 1;
      if (ui !== "tick") awaited = sent; // Ticks can follow each other for ever.
      showWaiting();
      return sent;
    },
    /** @param {number} number */
    received(number) {
      handled = number;
      showWaiting();
    },
    /** Call when a frame arrives. Returns a test for the fields whose latest edit Python had not been told of. */
    laterEdits() {
      const answering = handled + 1;
      return (/** @type {Element} */ field) => (editedAfter.get(field) ?? 0) >= answering;
    },
  };
}
