// On a page of our own, each screen is an entry in the browser's history. So Back closes a screen,
// and a reload takes up the work that was open. A notebook's history belongs to Jupyter.

export const VOILA = "body[data-voila], #rendered_cells";

/** @returns {{depth: number, copy?: string}} */
const place = () => history.state?.dogfight ?? { depth: 0 };

/** @param {(message: object) => void} send */
export function followHistory(send) {
  const page = document.documentElement.dataset;
  if (!document.querySelector(`${VOILA}, [data-dogfight-page]`) || page.dogfightHistory) return undefined;
  page.dogfightHistory = "followed";
  let depth = place().depth;
  let isTravelling = false;

  function catchUp() {
    if (isTravelling) return;
    while (place().depth < depth) history.pushState({ dogfight: { ...place(), depth: place().depth + 1 } }, "");
    isTravelling = place().depth > depth;
    if (isTravelling) history.go(depth - place().depth);
  }

  function onPop() {
    const { depth: wanted, copy } = place();
    if (isTravelling) {
      isTravelling = false;
      catchUp();
    } else if (wanted < depth) send({ ui: `back:${wanted}` });
    else if (wanted > depth) send({ ui: copy && depth === 0 ? `resume:${copy}` : "refresh" });
  }
  window.addEventListener("popstate", onPop);

  return {
    copyAtLoad: place().copy,
    /** @param {number} now */
    setDepth(now) {
      depth = now;
      catchUp();
    },
    /** @param {string} copy */
    setCopy(copy) {
      if (!isTravelling && place().copy !== copy) history.replaceState({ ...history.state, dogfight: { depth, copy } }, "");
    },
    close() {
      window.removeEventListener("popstate", onPop);
      delete page.dogfightHistory;
    },
  };
}
