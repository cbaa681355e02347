// The browser's half of Saved work. It stores what ui/saved_work.py gives it, and throws nothing out.
import { download } from "./files.js";

/** @typedef {{id: string, file: string, data: string, checksum?: string, replaces?: string, time?: number}} Copy */

const PREFIX = "dogfight_nb.keep.1:";
const SLOTS_CHANGED = "dogfight-saved-work";

/** Storage may be blocked or full, or hold anything. @template T @param {() => T} use */
export function tryStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} id @returns {Copy | undefined} */
export function copyOf(id) {
  const copy = tryStorage(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? ""));
  return copy?.data && copy.id === id ? copy : undefined;
}

/** Every copy without its content, newest first. */
function listCopies() {
  const keys = tryStorage(() => Object.keys(localStorage)) ?? [];
  const copies = keys.flatMap((key) => (key.startsWith(PREFIX) && copyOf(key.slice(PREFIX.length))) || []);
  return copies
    .sort((a, b) => (b.time ?? 0) - (a.time ?? 0))
    .map(({ data, time, ...rest }) => {
      const when = new Date(time ?? 0).toLocaleString([], { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
      return { ...rest, when };
    });
}

/** False if the browser will not keep it. @param {Copy} copy */
function storeCopy(copy) {
  if (copyOf(copy.id)?.data === copy.data) return true;
  tryStorage(() => localStorage.setItem(PREFIX + copy.id, JSON.stringify({ ...copy, time: Date.now() })));
  if (copyOf(copy.id)?.data !== copy.data) return false;
  // The slot that the work came from stays, if another tab has played on in it.
  const [id, checksum] = (copy.replaces ?? "").split(" ");
  if ((copyOf(id)?.checksum ?? "") === checksum) tryStorage(() => localStorage.removeItem(PREFIX + id));
  return true;
}

/** @param {Copy} copy */
export async function downloadCopy(copy) {
  const packed = Uint8Array.from(atob(copy.data), (letter) => letter.charCodeAt(0));
  download(copy.file, await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).blob());
}

/** @param {any} model @param {HTMLElement} root @param {(message: object) => void} send */
export function keepCopies(model, root, send) {
  let isNews = true;
  const onChange = (/** @type {Event} */ event) => (isNews ||= !(event instanceof CustomEvent && event.detail === root));
  const tellOtherViews = () => window.dispatchEvent(new CustomEvent(SLOTS_CHANGED, { detail: root }));
  for (const name of ["storage", SLOTS_CHANGED]) window.addEventListener(name, onChange);

  const savedWork = {
    isRefused: false,
    /** Goes with each message: the list, if Python wants it and may not know all of it. */
    news() {
      if (!isNews || !model.get("_keep")?.wants_list) return {};
      isNews = false;
      const inUse = [...document.querySelectorAll(".df-widget:not([inert])")].map((each) => each.getAttribute("data-copy-id"));
      return { saved_work: listCopies(), in_use: inUse };
    },
    /** @param {{fetch?: string, forget?: string, download_copy?: string}} order */
    obey({ fetch, forget, download_copy }) {
      const copy = copyOf(fetch ?? download_copy ?? "");
      if (copy && download_copy) downloadCopy(copy);
      else if (fetch || download_copy) {
        isNews ||= !copy;
        send({ ui: "fetched", copy });
      } else if (forget) {
        tryStorage(() => localStorage.removeItem(PREFIX + forget));
        tellOtherViews();
      }
    },
    close() {
      model.off?.("change:_keep", onKeep);
      for (const name of ["storage", SLOTS_CHANGED]) window.removeEventListener(name, onChange);
    },
  };

  function onKeep() {
    const copy = model.get("_keep");
    root.dataset.copyId = copy?.id ?? "";
    if (!copy?.data) return;
    savedWork.isRefused = !storeCopy(copy);
    tellOtherViews();
  }
  model.on("change:_keep", onKeep);
  onKeep();
  return savedWork;
}
