// A WebSocket that outlives the server: it keeps trying until the server is back.

const RETRY_MS = 700;
// The server sends something every few seconds. A sleeping laptop closes nothing, so silence has to count.
const SILENCE_MS = 15000;

export const socketUrl = (path) => new URL(path, location.href).href.replace(/^http/, "ws");

export function stayConnected(path, { onMessage, onLost }) {
  const socket = new WebSocket(socketUrl(path));
  let silence = setTimeout(lost, SILENCE_MS);
  function lost() {
    clearTimeout(silence);
    socket.onclose = socket.onmessage = null;
    socket.close();
    onLost();
    setTimeout(() => stayConnected(path, { onMessage, onLost }), RETRY_MS);
  }
  socket.onclose = lost;
  socket.onmessage = (message) => {
    clearTimeout(silence);
    silence = setTimeout(lost, SILENCE_MS);
    onMessage(JSON.parse(message.data));
  };
}
