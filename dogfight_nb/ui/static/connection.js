// Tells a stopped kernel from a busy one, and says so above the board.
import { downloadKept, forget, resumable, store, unpack } from "./shelf.js";

const SLOW_MS = 2000;
const SILENT_MS = 4500;
const GONE = ["dead", "restarting", "autorestarting", "terminating"];

/**
 * @param {any} model
 * @param {HTMLElement} root
 * @param {(message: object, buffers?: ArrayBuffer[]) => void} send
 */
export function watchConnection(model, root, send) {
  const banner = document.createElement("div");
  banner.className = "df-banner";
  banner.setAttribute("role", "status");
  banner.addEventListener("keydown", (event) => event.stopPropagation());
  root.before(banner);
  const kernel = model.widget_manager?.kernel;
  let stopped = false;
  let asked = 0;
  let offlineSince = 0;
  let unkept = false;
  let declined = false;
  let shown = "";
  /** @type {import("./shelf.js").Kept | undefined} */
  let offer;

  /** @param {string} state @param {string} words @param {Record<string, (() => void) | false | undefined>} choices */
  function say(state, words, choices = {}) {
    if (shown === state + words) return;
    shown = state + words;
    banner.dataset.state = state;
    banner.replaceChildren(...(words ? [Object.assign(document.createElement("span"), { textContent: words })] : []));
    for (const [textContent, onclick] of Object.entries(choices)) {
      if (onclick) banner.append(Object.assign(document.createElement("button"), { textContent, onclick }));
    }
  }

  /** @param {import("./shelf.js").Kept} kept */
  function makeOffer(kept) {
    const when = new Date(kept.time ?? 0).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const cause = kept.cause ?? "The page or the cell was started again.";
    say("offer", `${cause} This browser kept ${kept.label}, from ${when}.`, {
      Resume: async () => {
        resumed = kept.id;
        send({ ui: `restore:${kept.name}`, fields: { note: kept.note } }, [await unpack(kept)]);
      },
      Download: () => downloadKept(kept),
      "Not now": () => {
        declined = true;
        review();
      },
      "Throw it away": () => {
        forget(kept.id);
        onKeep();
      },
    });
  }

  function review() {
    const kept = model.get("_keep");
    const Download = kept.data && (() => downloadKept(model.get("_keep")));
    const offline = kernel && kernel.connectionStatus !== "connected";
    offlineSince = offline ? offlineSince || Date.now() : 0;
    if (kernel?.isDisposed) onStatus();
    const waited = asked && Date.now() - asked;
    const inVoila = Boolean(document.querySelector("body[data-voila], #rendered_cells"));
    const reload = inVoila && (() => location.reload());
    const again = inVoila ? "Reload the page" : "Run the notebook's cells again";
    const safe = !kept.data ? `${again}.` : unkept ? "Download your work now." : `Your work is kept. ${again} to resume it.`;
    if (stopped) {
      say("stopped", `Python has stopped or restarted. ${safe}`, { "Reload and resume": reload, Download });
    } else if (offline && Date.now() - offlineSince > SLOW_MS) {
      say("offline", `The connection is lost. It may come back. ${safe}`, { "Reload and resume": reload, Download });
    } else if (waited > SLOW_MS && kernel?.status === "busy") {
      say("busy", "Python is busy. Your click is waiting its turn.");
    } else if (waited > SILENT_MS) {
      say("silent", "No answer yet. Python may be busy, or the connection may be down.", { Download });
    } else if (offer && !declined) {
      makeOffer(offer);
    } else if (unkept && !declined) {
      const dismiss = () => (declined = true);
      say("unkept", "This browser will not keep a copy of your work. Download it before you leave.", { Download, OK: dismiss });
    } else {
      say("", "");
    }
  }

  function onStatus() {
    if (stopped || !(kernel.isDisposed || GONE.includes(kernel.status))) return;
    stopped = true;
    root.classList.add("df-stopped");
    root.inert = true;
    delete root.dataset.keeps;
    const kept = model.get("_keep");
    if (kept.data) store({ ...kept, cause: "Python stopped or restarted." });
    review();
  }

  let resumed = "";
  // Work that was left with Back or New is not offered: nothing has happened to it.
  const own = new Set();
  function onKeep() {
    const kept = model.get("_keep");
    root.dataset.keeps = [...own.add(kept.id)].join(" ");
    if (kept.data) {
      unkept = !store(kept);
      if (resumed && resumed !== kept.id && !unkept) forget(resumed);
    } else if (kept.id) {
      forget(kept.id);
    }
    resumed = "";
    offer = resumable(kept.wanted ?? []);
    review();
  }

  const timer = setInterval(review, 400);
  kernel?.statusChanged.connect(onStatus);
  model.on("change:_keep", onKeep);
  onKeep();
  return {
    asked: () => (asked ||= Date.now()),
    answered: () => (asked = 0),
    close() {
      clearInterval(timer);
      kernel?.statusChanged.disconnect(onStatus);
    },
  };
}
