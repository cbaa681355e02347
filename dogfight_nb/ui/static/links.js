// Links: the address that they begin with, and opening the one that this page was reached by.
import { VOILA } from "./history.js";

const MENU_ON_BINDER = "voila/render/notebooks/play.ipynb#";
const isOurPage = () => Boolean(document.querySelector(`${VOILA}, [data-dogfight-page]`));

/** The fields of front_page.py. @param {any} model */
export function frontPage(model) {
  const served = /** @type {HTMLAnchorElement | null} */ (document.querySelector("a[data-front-page]"));
  if (served) return { link_start: `${served.href}#`, join_page: `${served.href}join` };
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  if (!config.baseUrl) return {};
  const base = new URL(config.baseUrl, location.href);
  if (config.dogfightMenu) return { link_start: `${new URL(config.dogfightMenu, base)}#`, may_be_framed: true };
  const binder = model.get("_binder");
  return { link_start: binder && `${binder}?urlpath=${encodeURIComponent(MENU_ON_BINDER)}`, join_page: `${base}dogfight/join` };
}

/** A notebook stays open, and so goes there in a new tab. @param {string} address */
export function visit(address) {
  if (isOurPage()) location.assign(address);
  else window.open(address);
}

/** The command that opens the address's target. It is taken out, so that a reload does not start afresh. */
function takeTarget() {
  const target = location.hash.slice(1) || document.documentElement.dataset.dogfightLink;
  delete document.documentElement.dataset.dogfightLink;
  if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
  return target ? `follow_link:${target}` : undefined;
}

/** A notebook's address is its own, so only a page with no code follows links. @param {(message: object) => void} send */
export function followLinks(send) {
  if (!isOurPage()) return undefined;
  // Pasting a link over the same page's address does not load it again.
  function onChange() {
    const ui = takeTarget();
    if (ui) send({ ui });
  }
  window.addEventListener("hashchange", onChange);
  const reopen = takeTarget();
  return { openAtLoad: reopen && { reopen }, close: () => window.removeEventListener("hashchange", onChange) };
}
