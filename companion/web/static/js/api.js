// Talking to the server. Actions and questions go by POST; their effects come back over the socket.

import { holdDigits } from "./keys.js";
import { useEffect, useState } from "./lib.js";
import { stayConnected } from "./socket.js";
import { meter, screen, toast } from "./store.js";

export const NO_ANSWER = "The companion is not answering. Is `companion play` still running?";

const GRACE_MS = 500;

let version = 0;
let waiting = [];
let rulesOf = null;

function settle() {
  const shown = waiting.filter((each) => each.version <= version || !screen.state.connected);
  waiting = waiting.filter((each) => !shown.includes(each));
  shown.forEach((each) => each.resolve());
}

function onMessage(message) {
  const changes = screen.state.connected ? {} : { connected: true };
  if (message.view) changes.view = message.view;
  if ("fault" in message) changes.fault = message.fault;
  if (message.meter) {
    const { level, delay_s, ...listening } = message.meter;
    meter.set({ level, delay_s });
    if (JSON.stringify(listening) !== JSON.stringify(screen.state.listening)) changes.listening = listening;
  }
  version = message.version ?? version;
  // Not every action leaves an entry: striking lines and deleting a session do not.
  if (message.view || "version" in message)
    changes.revision = `${(message.view ?? screen.state.view)?.revision} ${version}`;
  if (Object.keys(changes).length) screen.set(changes);
  const game = screen.state.view?.rules;
  if (game && game !== rulesOf) {
    rulesOf = game;
    ask("rules").then((rules) => (rules ? screen.set({ rules }) : (rulesOf = null)));
  }
  settle();
}

export function connect() {
  function onLost() {
    [version, rulesOf] = [0, null];
    if (screen.state.connected) screen.set({ connected: false });
    settle();
  }
  stayConnected("api/live", { onMessage, onLost });
}

async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error(NO_ANSWER);
  });
  const reply = await response
    .json()
    .catch(() => ({ error: `The companion could not do that (${response.statusText}).` }));
  if (reply.error) throw new Error(reply.error);
  if (reply.version > version)
    await new Promise((resolve) => (waiting.push({ version: reply.version, resolve }), settle()));
  return reply.result;
}

// A fault can name what was meant: "Did you mean…?"
const DISCREET_FAULT = "That was not done. Show secrets and try again to see why.";

export const complain = (error) =>
  void toast(screen.state.hideSecrets ? DISCREET_FAULT : error.message, { failed: true });

/** Resolves once the screen shows the effect: to something truthy, or to nothing if the World was told of a fault. */
export function act(name, body = {}) {
  if (screen.state.toast?.failed) screen.set({ toast: null });
  return holdDigits(post(`api/do/${name}`, body)).then((result) => result || true, complain);
}

/** For what takes many seconds, during which the keys must go on working. */
export const actSlowly = (name, body) => post(`api/do/${name}`, body).then(() => true, complain);

export const command = (what) => act("command", { command: what });

export const ask = (name, body = {}) => post(`api/ask/${name}`, body).catch(complain);

/** The answer to a question, asked again whenever `revision` changes. Undefined until it first comes. */
export function useAnswer(name, body = {}, revision = screen.state.revision) {
  const [answer, setAnswer] = useState();
  const { connected, view } = screen.state;
  useEffect(() => {
    let wanted = connected;
    // What was asked about may just have been deleted, and then the asker is about to go too.
    const failed = (error) => setTimeout(() => wanted && complain(error), GRACE_MS);
    if (wanted) post(`api/ask/${name}`, body).then((result) => wanted && setAnswer(result), failed);
    return () => (wanted = false);
  }, [name, JSON.stringify(body), revision, connected, view.campaign]);
  return answer;
}
