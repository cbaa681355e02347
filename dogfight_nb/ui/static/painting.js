// Puts a page in a view, and keeps the focus and the scroll on what matters.
import { scopeOf } from "./host_page.js";
import { showFocus, usable } from "./keys.js";
import { patchChildren } from "./patch.js";

const FIRST_FOCUS = [".df-sheet-body", "[data-focus]", "[data-action]:not([data-deliberate])"];

/** Parses a page, and adds what only the browser can. @param {string} html @param {string} formId */
function parsePage(html, formId) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const page = template.content;
  // Radio buttons of one name are one group across the whole document, unless their form differs.
  for (const radio of page.querySelectorAll("[type=radio]")) radio.setAttribute("form", formId);
  const hint = page.querySelector("[data-hint]")?.getAttribute("data-hint");
  for (const control of page.querySelectorAll(".df-table [data-action]")) {
    control.toggleAttribute("data-hinted", control.getAttribute("data-action") === hint);
  }
  for (const covered of page.querySelectorAll(".dogfight:has(> [data-modal]) > :not([data-modal])")) {
    covered.setAttribute("inert", "");
  }
  return page;
}

/** Words that change when the page turns to something else. @param {Element} root */
function subjectOf(root) {
  const label = root.firstElementChild?.getAttribute("aria-label");
  const subject = root.querySelector("[data-subject]");
  return [label, subject?.getAttribute("data-subject") || subject?.textContent, !root.querySelector(".df-sheet")].join();
}

/** Returns a function that shows a page of HTML. @param {HTMLElement} root @param {string} formId */
export function painterFor(root, formId) {
  let byKeyboard = false;
  /** @type {Element | null} */
  let revealed = null;
  root.addEventListener("keydown", () => (byKeyboard = true), true);
  root.addEventListener("pointerdown", () => (byKeyboard = false));

  /** @param {boolean} wasOnAction Whether the focus was on a move, or on nothing in particular. */
  function keepFocus(wasOnAction) {
    const now = scopeOf(root).activeElement;
    const isLost = !now || !root.contains(now) || now.closest("[inert], [disabled], details:not([open]) > div");
    if (!isLost && (!wasOnAction || now.hasAttribute("data-action"))) return;
    const next = byKeyboard && FIRST_FOCUS.map((selector) => usable(root, selector)[0]).find(Boolean);
    if (next) showFocus(next, true);
    else root.focus({ preventScroll: true });
  }

  /** On a phone, a control may be far from what it brings up. @param {string} oldSubject @param {Element | null} oldNotice */
  function scrollToNews(oldSubject, oldNotice) {
    const notice = root.querySelector(".df-notice");
    let news = root.querySelector("[data-modal] > *");
    if (notice !== oldNotice) news ??= notice;
    if (subjectOf(root) !== oldSubject) news ??= root.querySelector(".df-header");
    news?.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} mayScrollPage */
  function reveal(mayScrollPage) {
    const wanted = root.querySelector("[data-reveal]");
    const scroller = wanted?.closest(".df-sheet-body, .df-lesson");
    if (wanted && scroller && wanted !== revealed) {
      scroller.scrollTop += wanted.getBoundingClientRect().top - scroller.getBoundingClientRect().top - 12;
      if (mayScrollPage) wanted.scrollIntoView({ block: "nearest" });
    }
    revealed = wanted;
  }

  return (/** @type {string} */ html, /** @type {import("./patch.js").FieldTest} */ isEditedSince = () => false) => {
    const focused = scopeOf(root).activeElement;
    const hadFocus = root.contains(focused);
    const wasOnAction = focused === root || Boolean(focused?.hasAttribute("data-action"));
    const oldSubject = subjectOf(root);
    const oldNotice = root.querySelector(".df-notice");
    patchChildren(root, parsePage(html, formId), isEditedSince);
    if (hadFocus) {
      keepFocus(wasOnAction);
      scrollToNews(oldSubject, oldNotice);
    }
    reveal(hadFocus);
  };
}
