// Gives the widgets' view what anywidget would, over a WebSocket that comes back when it drops.
import { edited } from "../../ui/static/frame_diff.js";
import { renderView } from "../../ui/static/view.js";

/** @typedef {{key: string, token: string, role: string, title: string}} Seat */

const QUIET_MS = 25_000; // The server says something every 10 seconds.
const LONGEST_RETRY_MS = 4000;
const MOST_RETRIES = 1200; // About an hour. A forgotten tab must not keep a hub's server busy.

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Storage may be blocked. A seat then lasts as long as the page. */
function seatStore() {
  let current = "";
  const name = (/** @type {string} */ key, role = "tab") => `dogfight_nb.seat.1:${key}:${role}`;
  return {
    /** @param {string} key */
    tokens(key) {
      try {
        const others = ["host", "guest"].map((role) => localStorage[name(key, role)]);
        return [sessionStorage[name(key)], ...others].map((token) => token ?? "");
      } catch {
        return [current];
      }
    },
    /** @param {Seat} seat */
    remember({ key, token, role }) {
      current = token;
      try {
        sessionStorage[name(key)] = localStorage[name(key, role)] = token;
      } catch {
        return;
      }
    },
  };
}

/** @param {ArrayBuffer} buffer */
const toBase64 = (buffer) => btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));

/** Cover the page with a few words. @param {string} heading @param {string} words */
function showDoor(heading, words, final = false) {
  const door = part("door");
  door.hidden = false;
  part("screen").hidden = part("offline").hidden = true;
  for (const way of door.querySelectorAll("button, a")) way.toggleAttribute("hidden", !final);
  Object.assign(door.querySelector("h1") ?? {}, { textContent: heading });
  Object.assign(door.querySelector("p") ?? {}, { textContent: words });
}

/** A view with a model of its own. Each connection gets a new one. @param {WebSocket} socket */
function showView(socket) {
  const listeners = new EventTarget();
  /** @type {Record<string, any>} */
  const traits = { _frame: {}, _keep: { wants_list: !roomKey }, _styles: {}, _most_bytes: 0 };
  const model = {
    isOverSocket: true,
    get: (/** @type {string} */ name) => traits[name],
    /** @param {string} name @param {Function} listener */
    on: (name, listener) => listeners.addEventListener(name, (event) => listener(.../** @type {CustomEvent} */ (event).detail)),
    /** @param {object} message @param {unknown} _ @param {ArrayBuffer[]} [files] */
    send(message, _, files) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ ...message, file: files?.[0] && toBase64(files[0]) }));
    },
  };
  const tell = (/** @type {string} */ name, /** @type {any[]} */ ...detail) => listeners.dispatchEvent(new CustomEvent(name, { detail }));
  const el = document.createElement("div");
  let html = "";
  return {
    close: renderView({ model, el }),
    /** @param {Record<string, any>} message */
    receive({ set, frame, edits, order, content }) {
      if (edits) frame.html = html = edited(html, edits);
      if (frame && !el.isConnected) uncover(el);
      for (const [name, value] of Object.entries(frame ? { _frame: frame } : (set ?? {}))) {
        traits[name] = value;
        tell(`change:${name}`);
      }
      if (order) tell("msg:custom", order, [Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]);
    },
  };
}

/** @param {HTMLElement} view */
function uncover(view) {
  part("screen").replaceChildren(view);
  part("door").hidden = part("offline").hidden = true;
  part("screen").hidden = part("screen").inert = false;
}

function connect(failures = 0) {
  const socket = new WebSocket(new URL(roomKey ? `${roomKey}/socket` : "socket", location.href).href.replace("http", "ws"));
  /** @type {ReturnType<typeof showView> | undefined} */
  let view;
  let quiet = setTimeout(retry, QUIET_MS);

  function hangUp() {
    clearTimeout(quiet);
    window.onoffline = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    view?.close();
  }

  function retry() {
    hangUp();
    if (failures >= MOST_RETRIES) return showDoor("Not connected", "The page has stopped trying to reach the room.", true);
    part("screen").inert = true;
    part("offline").hidden = !part("door").hidden;
    setTimeout(connect, Math.min(LONGEST_RETRY_MS, 200 * 2 ** failures) * (0.5 + Math.random() / 2), failures + 1);
  }

  socket.onopen = () => {
    // After a reload, the work that was open matters more than the game that the address names.
    const game = history.state?.dogfight?.copy ? null : new URLSearchParams(location.search).get("game");
    socket.send(JSON.stringify({ tokens: seats.tokens(roomKey), game }));
    view = showView(socket);
  };
  socket.onmessage = (event) => {
    clearTimeout(quiet);
    quiet = setTimeout(retry, QUIET_MS);
    const message = JSON.parse(event.data);
    view?.receive(message);
    if (message.frame) failures = 0;
    if (message.seat) seats.remember(message.seat);
    if (message.seat && roomKey) document.title = message.seat.title;
    if (message.refused) showDoor(message.final ? "Not in the room" : "Waiting to join…", message.refused, message.final);
    if (message.final) hangUp();
  };
  window.onoffline = socket.onclose = retry;
}

const roomKey = location.pathname.split("/").pop() ?? "";
const seats = seatStore();
part("door").querySelector("button")?.addEventListener("click", () => location.reload());
connect();
