// Tells a stopped kernel from a busy one, and says so above the board.
import { VOILA } from "./history.js";
import { downloadCopy } from "./saved_work.js";

const SLOW_MS = 2000;
const SILENT_MS = 4500;
const GONE = ["dead", "restarting", "autorestarting", "terminating"];
const BINDER_ENDS = "But Binder ends a session after 10 minutes with no click. Then a reload finds nothing, so download any work first, and open it in a new session.";
const CHECK_KERNEL_MS = 5000;

/** @returns {string} */
const baseUrl = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}").baseUrl ?? "/";
const xsrfToken = () => decodeURIComponent(document.cookie.match(/(?:^|; )_xsrf=([^;]*)/)?.[1] ?? "");

/**
 * @param {any} model
 * @param {HTMLElement} root
 * @param {{isRefused: boolean}[]} stores The parts that write to the browser's storage.
 * @param {() => void} askAgain Asks Python for the latest frame.
 */
export function watchConnection(model, root, stores, askAgain) {
  const banner = document.createElement("div");
  banner.className = "df-banner";
  banner.setAttribute("role", "status");
  banner.addEventListener("keydown", (event) => event.stopPropagation());
  root.before(banner);
  const kernel = model.widget_manager?.kernel;
  const inVoila = Boolean(document.querySelector(VOILA));
  let isStopped = false;
  let isLeaving = false;
  let isWarned = false;
  let asked = 0;
  let offlineSince = 0;
  let askedAgain = 0;
  let shown = "";
  const isRefused = () => stores.some((store) => store.isRefused);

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

  /** What to do once Python is out of reach, in words and as buttons. @param {string} state @param {string} what */
  function sayLost(state, what) {
    const hasWork = Boolean(model.get("_keep")?.data);
    const Download = hasWork && saveWork;
    const isKept = hasWork && !isRefused();
    const again = inVoila ? "Reload the page" : "Run the notebook's cells again";
    const words = isKept ? `Your work is kept. ${again} to resume it.` : hasWork ? "Download your work now." : `${again}.`;
    const binder = model.get("_binder");
    const page = encodeURIComponent(location.pathname.slice(baseUrl().length));
    say(state, `${what} ${words} ${binder ? BINDER_ENDS : ""}`, {
      Download,
      [isKept ? "Reload and resume" : "Reload"]: inVoila && (() => location.reload()),
      "New Binder session": binder && (() => window.open(`${binder}?urlpath=${page}`)),
    });
  }

  const saveWork = () => downloadCopy(model.get("_keep"));

  function review() {
    if (isLeaving) return;
    const Download = Boolean(model.get("_keep")?.data) && saveWork;
    const isOffline = kernel && kernel.connectionStatus !== "connected";
    offlineSince = isOffline ? offlineSince || Date.now() : 0;
    const waited = asked && Date.now() - asked;
    if (kernel?.isDisposed) stop();
    // An answer that was on its way when the line failed is never sent again.
    if (kernel && !isOffline && !isStopped && waited > SILENT_MS && Date.now() - askedAgain > SILENT_MS) {
      askedAgain = Date.now();
      askAgain();
    }
    if (isStopped) {
      sayLost("stopped", "Python has stopped or restarted.");
    } else if (isOffline && Date.now() - offlineSince > SLOW_MS) {
      sayLost("offline", "The connection is lost, though it may come back.");
    } else if (waited > SLOW_MS && kernel?.status === "busy") {
      say("busy", "Python is busy. Your click is waiting its turn.");
    } else if (waited > SILENT_MS) {
      say("silent", "No answer yet. Python may be busy, or the connection may be down.", { Download });
    } else if (isRefused() && !isWarned) {
      const words = "This browser will not keep a copy of your work: its storage is blocked or full. Download it before you leave.";
      say("unkept", words, { Download, OK: () => (isWarned = true) });
    } else {
      say("", "");
    }
  }

  function stop() {
    isStopped = root.inert = true;
    root.classList.add("df-stopped");
  }
  const onStatus = () => GONE.includes(kernel.status) && stop();

  // Voilà is slow to notice that its kernel has been ended. Asking so does not count as activity.
  async function checkKernel() {
    if (isStopped || isLeaving) return;
    const address = `${baseUrl()}api/kernels/${kernel.id}?no_track_activity=1`;
    const reply = await fetch(address, { headers: { "X-XSRFToken": xsrfToken() } }).catch(() => undefined);
    if (reply?.status === 404) stop();
  }

  // A closing Voilà page asks for its kernel to be ended. Without this cookie, which only Jupyter's
  // own pages set, the server refuses, and each reload leaves a kernel running.
  if (inVoila && !xsrfToken()) {
    const random = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0"));
    document.cookie = `_xsrf=${random.join("")}; path=${baseUrl()}; samesite=lax`;
  }
  const onLeave = () => (isLeaving = inVoila);
  const onReturn = () => (isLeaving = false);

  const checks = inVoila && kernel ? setInterval(checkKernel, CHECK_KERNEL_MS) : undefined;
  const timer = setInterval(review, 400);
  kernel?.statusChanged.connect(onStatus);
  window.addEventListener("beforeunload", onLeave);
  window.addEventListener("pageshow", onReturn);
  return {
    asked: () => (asked ||= Date.now()),
    answered: () => (asked = 0),
    close() {
      clearInterval(timer);
      clearInterval(checks);
      window.removeEventListener("pageshow", onReturn);
      kernel?.statusChanged.disconnect(onStatus);
      window.removeEventListener("beforeunload", onLeave);
    },
  };
}
