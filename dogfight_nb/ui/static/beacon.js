// While a widget hosts a room, an open socket tells the guests that the host's page is there.

const BEACON_RETRY_MS = 500;

/** @param {any} model @param {HTMLElement} root */
export function beacon(model, root) {
  if (model.isOverSocket) return undefined;
  /** @type {WebSocket | undefined} */
  let socket;
  function check() {
    const [path, secret] = root.querySelector("[data-beacon]")?.getAttribute("data-beacon")?.split("#") ?? [];
    if (!path || root.inert || (socket?.url.endsWith(path) && socket.readyState !== WebSocket.CLOSED)) return;
    socket?.close();
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onopen = () => socket?.send(JSON.stringify({ beacon: secret }));
  }
  const timer = setInterval(check, BEACON_RETRY_MS);
  return {
    close() {
      clearInterval(timer);
      socket?.close();
    },
  };
}
