// Keeps a copy of each game or class result in the browser, and offers it back.
import { download } from "./files.js";

/** @typedef {{id: string, name: string, label: string, file: string, note: string, data: string, time?: number, cause?: string}} Kept */

const PREFIX = "dogfight_nb.keep.1:";
const MOST_KEPT_OF_A_KIND = 12;

/** Every copy, newest first. Storage may be blocked, or hold anything. @returns {Kept[]} */
function allKept() {
  const found = [];
  try {
    for (const key of Object.keys(localStorage)) {
      try {
        const kept = key.startsWith(PREFIX) && JSON.parse(localStorage[key]);
        if (kept?.data && kept.id === key.slice(PREFIX.length)) found.push(kept);
      } catch {
        continue;
      }
    }
  } catch {
    return [];
  }
  return found.sort((a, b) => b.time - a.time);
}

/** @param {string} id */
export function forget(id) {
  try {
    localStorage.removeItem(PREFIX + id);
  } catch {
    return;
  }
}

/** False if the browser will not keep it. @param {Kept} kept */
export function store(kept) {
  try {
    const key = PREFIX + kept.id;
    if (localStorage.getItem(key) === null) {
      const alike = allKept().filter((each) => each.name === kept.name);
      // The shortest go first, so that idle clicks never push out a long campaign.
      alike.sort((a, b) => b.data.length - a.data.length);
      for (const old of alike.slice(MOST_KEPT_OF_A_KIND - 1)) forget(old.id);
    }
    localStorage.setItem(key, JSON.stringify({ ...kept, time: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

/** The newest copy that a screen could take up, and that no working widget made. @param {string[]} names */
export function resumable(names) {
  if (!names.length) return undefined;
  const shown = [...document.querySelectorAll("[data-keeps]")].flatMap((each) => each.getAttribute("data-keeps")?.split(" "));
  return allKept().find((each) => names.includes(each.name) && !shown.includes(each.id));
}

/** @param {Kept} kept */
export function unpack(kept) {
  const packed = Uint8Array.from(atob(kept.data), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** @param {Kept} kept */
export async function downloadKept(kept) {
  download(kept.file, await unpack(kept));
}
