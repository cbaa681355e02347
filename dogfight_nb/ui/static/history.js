// Each screen or sheet that opens is an entry in the browser's history, so its Back button closes one.
// On a page of our own, a reload also takes up the work that was open.
import { copyOf } from "./saved_work.js";

export const VOILA = "body[data-voila], #rendered_cells";

/** `work` names the slot of each open screen, from the top. Not all have anything kept. */
const topmostCopy = (work = "") => work.split(" ").map(copyOf).find(Boolean);

/** @param {string} view @param {(message: object) => void} send */
export function followHistory(view, send) {
  const isOurPage = document.querySelector(`${VOILA}, [data-dogfight-page]`);
  if (!isOurPage && !document.getElementById("jupyter-config-data")) return undefined;
  if (window.top !== window) return undefined; // In a frame, Back belongs to the page around it.
  // A notebook has many views, and Back is for the last to open a screen. A page's first view
  // goes by a name that a reload keeps.
  const page = document.documentElement.dataset;
  const owner = isOurPage && !page.dogfightHistory ? (page.dogfightHistory = "page") : view;

  /** @returns {{owner: string, depth: number, work?: string, reopen?: string}} */
  const place = () => (history.state?.dogfight?.owner === owner ? history.state.dogfight : { owner, depth: 0 });
  let { depth, work, reopen } = place();
  let isTravelling = false;

  function catchUp() {
    if (isTravelling || page.dogfightHistory !== owner) return;
    while (place().depth < depth) history.pushState({ dogfight: { owner, depth: place().depth + 1 } }, "");
    isTravelling = place().depth > depth;
    if (isTravelling) history.go(depth - place().depth);
    else if (place().work !== work) history.replaceState({ ...history.state, dogfight: { owner, depth, work, reopen } }, "");
  }

  function onPop() {
    const [wanted, copy] = [place().depth, topmostCopy(place().work)];
    if (page.dogfightHistory !== owner) return;
    if (isTravelling) {
      isTravelling = false;
      catchUp();
    } else if (wanted < depth) send({ ui: `back:${wanted}` });
    else if (wanted > depth) send({ ui: copy && depth === 0 ? `resume:${copy.id}` : "refresh" });
  }
  window.addEventListener("popstate", onPop);

  return {
    openAtLoad: reopen ? { reopen } : { copy: topmostCopy(work) },
    /** @param {number} now @param {string[]} [slots] @param {string} [command] that reopens the top screen */
    follow(now, slots, command) {
      if (now > depth) page.dogfightHistory = owner;
      depth = now;
      work = slots?.join(" ");
      reopen = command;
      catchUp();
    },
    close() {
      window.removeEventListener("popstate", onPop);
      if (page.dogfightHistory === owner) delete page.dogfightHistory;
    },
  };
}
