// A `details` element with `data-popup` closes on Escape, and on any click but one with `data-stay`.

/** @param {HTMLElement} root */
export function closePopups(root) {
  const openPopup = () => root.querySelector("details[data-popup][open]");
  root.addEventListener("click", (event) => {
    const staysOpen = /** @type {Element} */ (event.target).closest("[data-popup] > summary, [data-stay]");
    if (!staysOpen) openPopup()?.removeAttribute("open");
  });
  root.addEventListener("keydown", (event) => {
    const popup = event.key === "Escape" && openPopup();
    if (!popup) return;
    event.stopImmediatePropagation();
    popup.removeAttribute("open");
    popup.querySelector("summary")?.focus();
  });
}
