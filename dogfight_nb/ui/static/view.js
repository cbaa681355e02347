// One view of a widget. It knows no game: it shows frames at their pace, and reports clicks.
import { beacon } from "./beacon.js";
import { classroom } from "./classroom.js";
import { download, fieldsOf, printPage } from "./files.js";
import { watchForEffects } from "./effects.js";
import { addStyles, followTheme, hideStandIn } from "./host_page.js";
import { closePopups } from "./popups.js";
import { followHistory } from "./history.js";
import { onKey, shieldKeys } from "./keys.js";
import { watchConnection } from "./connection.js";
import { followLinks, frontPage, visit } from "./links.js";
import { followInput } from "./live_input.js";
import { paceFrames } from "./pacing.js";
import { painterFor } from "./painting.js";
import { formFinishedBy, keepProgress } from "./progress.js";
import { trackReceipts } from "./receipts.js";
import { keepCopies } from "./saved_work.js";
import { edited } from "./frame_diff.js";

/** @typedef {import("./pacing.js").Frame} Frame */

const CONTROL = "[data-action], [data-try], [data-ui], [data-skip]";
const DOUBLE_CLICK_MS = 300;

/** @param {{model: any, el: HTMLElement}} context */
export function renderView({ model, el }) {
  const view = Math.random().toString(36).slice(2);
  const root = el.appendChild(document.createElement("div"));
  const voice = el.appendChild(document.createElement("div"));
  el.classList.add("df-output");
  root.className = "df-widget";
  root.tabIndex = -1;
  voice.className = "df-unseen";
  voice.setAttribute("aria-live", "polite");
  const form = el.appendChild(document.createElement("form"));
  form.id = `df-${view}`;
  form.onsubmit = (event) => event.preventDefault();

  /** @type {Frame} */
  let latest;
  let turn = 0;
  let lastClick = 0;

  const receipts = trackReceipts(root);
  /** @param {object} message @param {ArrayBuffer[]} [buffers] */
  function send(message, buffers) {
    const number = receipts.number(message);
    model.send({ ...message, ...savedWork.news(), ...progress.news(), turn, view, number }, undefined, buffers);
    if ("fields" in message) connection.asked();
  }
  const savedWork = keepCopies(model, root, send);
  const progress = keepProgress(model, root, send);
  const connection = watchConnection(model, root, [savedWork, progress], () => send({ ui: "catch_up" }));
  const liveInput = followInput(root, send);
  const playEffects = watchForEffects(root);
  const showStandIn = hideStandIn(el);
  const unfollowTheme = followTheme(root);
  closePopups(root);
  const presence = beacon(model, root);
  const links = followLinks(send);
  const browserHistory = followHistory(view, send);
  const paint = painterFor(root, form.id);
  const frames = paceFrames(show, () => send({ ui: "tick" }));

  /** @param {Frame} frame */
  function show(frame) {
    paint(frame.html ?? "", frame.isEditedSince);
    turn = frame.turn ?? turn;
    progress.refillForms();
    playEffects();
    root.dataset.frame = String(frame.number);
    if (frame.say) voice.textContent = frame.say;
  }

  /** Starts the wait afresh while anything is owed, so that a lost frame or receipt is asked for again. */
  function heardFromPython() {
    connection.answered();
    if (receipts.isWaiting()) connection.asked();
  }

  /** @param {Frame} frame */
  function receive(frame) {
    // The first frame was drawn before Python knew what the page had open.
    if (latest && frame.depth !== undefined) browserHistory?.follow(frame.depth, frame.work, frame.reopen);
    latest = frame;
    receipts.sawFrame(frame.number ?? 0);
    heardFromPython();
    if (frame.fault) {
      const notice = root.firstElementChild?.appendChild(document.createElement("div"));
      if (notice) Object.assign(notice, { className: "df-notice", role: "alert", textContent: frame.fault });
    } else if (frame.behind) {
      frames.clear();
      send({ ui: "catch_up" });
    } else if (frame.html) {
      frames.add({ ...frame, isEditedSince: receipts.laterEdits() });
    }
    liveInput.answered();
  }

  /** @param {{passing?: Frame, after: number, edits: (string | number[])[]}} message */
  function onPassingFrame({ passing, after, edits }) {
    if (passing && after === latest.number) receive({ ...passing, html: edited(latest.html ?? "", edits) });
  }

  /** @param {Element} control */
  function use(control) {
    const action = control.getAttribute("data-action") ?? control.getAttribute("data-try");
    const ui = control.getAttribute("data-ui");
    // Skipping must not ask two bots for their next move ahead of a Pause. The answer asks again.
    if (ui) frames.cancelTicks();
    frames.skip();
    liveInput.cancel();
    const filled = { fields: fieldsOf(control), finished_form: formFinishedBy(control) };
    if (action !== null) send({ action, ...filled });
    else if (ui) send({ ui, ...filled });
  }

  /** @param {Event} event */
  function preview(event) {
    const name = /** @type {Element} */ (event.target).closest("[data-preview]")?.getAttribute("data-preview");
    for (const each of root.querySelectorAll("[data-shown-by]")) {
      each.classList.toggle("df-shown", each.getAttribute("data-shown-by") === name);
    }
  }

  root.addEventListener("click", (event) => {
    const control = /** @type {Element} */ (event.target).closest(CONTROL);
    // The second half of a double click may land on whatever the first half brought up.
    const patience = control?.matches("[data-deliberate]") ? 2 * DOUBLE_CLICK_MS : DOUBLE_CLICK_MS;
    const echo = event.detail > 1 && event.timeStamp - lastClick < patience;
    if (!control || (echo && !control.matches("[data-repeat]"))) return;
    // A key or a script also clicks, but it begins no double click.
    if (event.detail) lastClick = event.timeStamp;
    use(control);
  });
  root.addEventListener("change", async (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const files = [...(input.files ?? [])];
    if (input.dataset.change) send({ ui: input.dataset.change, fields: fieldsOf(input) });
    if (!files.length || !input.dataset.upload) return;
    // Several files travel end to end, with their sizes and without their names.
    const file = new Blob(files);
    const message = { ui: input.dataset.upload, fields: fieldsOf(input), sizes: files.map(({ size }) => size) };
    if (file.size > model.get("_most_bytes")) send({ ...message, too_large: file.size });
    else send(message, [await file.arrayBuffer()]);
    input.value = "";
  });
  const unshield = shieldKeys(el);
  root.addEventListener("keydown", (event) => onKey(root, event, use));
  root.addEventListener("pointerover", preview);
  classroom(root);
  root.addEventListener("focusin", preview);

  /** @param {{view: string, handled?: number, last_frame?: number, download?: string, print?: string, visit?: string, fetch?: string, progress?: Record<string, string | null>}} order @param {BlobPart[]} buffers */
  function obey(order, buffers) {
    if (order.view === view && order.handled) receipts.received(order.handled, order.last_frame ?? 0);
    heardFromPython();
    if (order.progress) progress.store(order.progress);
    if (order.view !== view) return;
    if (order.download) download(order.download, buffers[0]);
    if (order.visit) visit(order.visit);
    if (order.print) printPage(order.print);
    savedWork.obey(order);
  }

  const onFrame = () => receive(model.get("_frame"));
  const onStyles = () => addStyles(root, model.get("_styles"));
  model.on("change:_frame", onFrame);
  model.on("change:_styles", onStyles);
  model.on("msg:custom", obey);
  model.on("msg:custom", onPassingFrame);
  onStyles();
  onFrame();
  send({ ui: "hello", origin: location.origin, front_page: frontPage(model), ...(links?.openAtLoad || browserHistory?.openAtLoad) });
  return () => {
    for (const part of [frames, connection, savedWork, presence, links, browserHistory]) part?.close();
    unshield();
    unfollowTheme();
    showStandIn();
    if (!root.inert) send({ ui: "goodbye" });
  };
}

export default { render: renderView };
