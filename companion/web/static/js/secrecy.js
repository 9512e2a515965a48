// The World's screen with every secret taken out. Nothing hidden is left in the page.

import { screen } from "./store.js";

/** Text with secret names replaced, while secrets are hidden. */
export function veil(text) {
  const { hideSecrets, view } = screen.state;
  if (!hideSecrets || !text || !view.secret_names.length) return text;
  const names = view.secret_names.map((name) => name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  return text.replace(new RegExp(`(?<![\\p{L}\\d])(?:${names.join("|")})(?![\\p{L}\\d])`, "giu"), (name) =>
    name.startsWith("[") ? "[hidden]" : "someone",
  );
}

// What is sent back to the server has to stay as it is. The card veils its own command as it draws it.
const SENT_BACK = ["command", "key", "name"];

function veiled(data) {
  if (Array.isArray(data)) return data.map(veiled);
  if (typeof data === "string") return veil(data);
  if (!data || typeof data !== "object") return data;
  return Object.fromEntries(
    Object.entries(data).map(([name, value]) => [name, SENT_BACK.includes(name) ? value : veiled(value)]),
  );
}

export function withoutSecrets(view) {
  const open = (each) => !each.secret;
  const told = (entry) => ({ ...entry, text: entry.public });
  const { prompt, move } = view;
  return veiled({
    ...view,
    hourglasses: [],
    in_scene: [],
    reminders: [],
    unconfirmed: 0,
    cards: view.cards.filter(open),
    passed: view.passed.filter(open),
    history: view.history.map(told).filter((entry) => entry.text),
    undo: view.undo && told(view.undo),
    move: move && { ...move, story: move.story.filter(open), rolls: move.rolls.filter(open) },
    // A roll says nothing but names, which the veil covers.
    prompt: prompt?.secret && prompt.kind !== "roll" ? { ...prompt, kind: "hidden", text: "", options: [] } : prompt,
  });
}

/** What to tell the World of something that was just done. */
export const textOf = (entry) => (screen.state.hideSecrets ? veil(entry.public) : entry.text);
