// The browser's half of ui/progress.py: small records in localStorage, and half-filled forms.
import { fieldsOf } from "./files.js";
import { tryStorage } from "./saved_work.js";

const RECORD_PREFIX = "dogfight_nb.progress.1:";
const FORM_PREFIX = "form:";
const LONGEST_RECORD = 16_000;
const KEYED_FORM = '[data-form]:not([data-form=""])';

/** @param {string} key */
const readRecord = (key) => tryStorage(() => localStorage.getItem(RECORD_PREFIX + key)) ?? null;

/** Returns false if the browser refused. @param {string} key @param {string | null} text */
function writeRecord(key, text) {
  tryStorage(() => (text === null ? localStorage.removeItem(RECORD_PREFIX + key) : localStorage.setItem(RECORD_PREFIX + key, text)));
  return readRecord(key) === text;
}

function recordKeys() {
  const names = tryStorage(() => Object.keys(localStorage)) ?? [];
  return names.filter((name) => name.startsWith(RECORD_PREFIX)).map((name) => name.slice(RECORD_PREFIX.length));
}

/** The form that a control finishes with, by submitting or discarding it. @param {Element} control */
export function formFinishedBy(control) {
  return (control.matches("[data-submit], [data-discard]") && control.closest(KEYED_FORM)?.getAttribute("data-form")) || undefined;
}

/** Puts back what was typed. Returns the fields that changed. @param {Element} form */
function refill(form) {
  const typed = tryStorage(() => JSON.parse(readRecord(FORM_PREFIX + form.getAttribute("data-form")) ?? "")) ?? {};
  const inputs = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]:not([type=hidden], [type=file])")]);
  return inputs.filter((input) => {
    const value = typed[input.name];
    const before = `${input.value} ${input.checked}`;
    if (typeof value !== "string") return false;
    if (input.type === "checkbox") input.checked = value === "True";
    else if (input.type === "radio") input.checked = value === input.value;
    else if (!(input instanceof HTMLSelectElement) || [...input.options].some((option) => option.value === value)) input.value = value;
    return before !== `${input.value} ${input.checked}`;
  });
}

/** @param {any} model @param {HTMLElement} root @param {(message: object) => void} send */
export function keepProgress(model, root, send) {
  // A room's server belongs to someone else, so a guest tells it nothing but their settings.
  const isGuest = model.isOverSocket && !model.get("_keep")?.wants_list;
  /** What Python has been told. @type {Map<string, string | null> | undefined} */
  let told;
  /** @type {WeakMap<Element, string | null>} */
  const refilled = new WeakMap();

  const progress = {
    isRefused: false,
    /** Goes with each message: the records that have changed since the last one. */
    news() {
      const isFirst = !told;
      const known = (told ??= new Map());
      const keys = isGuest ? ["settings"] : [...new Set([...recordKeys(), ...known.keys()])];
      const records = keys.map((key) => /** @type {const} */ ([key, readRecord(key)]));
      const changes = records.filter(([key, text]) => text !== (known.get(key) ?? null));
      for (const [key, text] of changes) known.set(key, text);
      return isFirst || changes.length ? { progress: Object.fromEntries(changes) } : {};
    },
    /** @param {Record<string, string | null>} changes */
    store(changes) {
      for (const [key, text] of Object.entries(changes)) {
        if (!writeRecord(key, text)) progress.isRefused = true;
        told?.set(key, readRecord(key));
      }
    },
    /** Call after each frame, for the forms that it has brought up. */
    refillForms() {
      for (const form of root.querySelectorAll(KEYED_FORM)) {
        if (refilled.get(form) === form.getAttribute("data-form")) continue;
        refilled.set(form, form.getAttribute("data-form"));
        const watched = refill(form).find((input) => input.dataset.change ?? input.dataset.input);
        if (watched) send({ ui: watched.dataset.change ?? watched.dataset.input, fields: fieldsOf(watched) });
      }
    },
  };

  root.addEventListener("input", (event) => {
    const form = /** @type {Element} */ (event.target).closest(KEYED_FORM);
    if (!form) return;
    const text = JSON.stringify(fieldsOf(form));
    if (text.length <= LONGEST_RECORD) writeRecord(FORM_PREFIX + form.getAttribute("data-form"), text);
  });
  return progress;
}
