// Single-key shortcuts. The component that was put up last has the first say.

import { useLayoutEffect, useRef } from "./lib.js";

const layers = [];
let drawn = 0;
let waitingFor = 0;
let typedAhead = [];

/** `bindings` maps a key to its action. "digit" stands for any of 0-9, and "die" for one that was typed ahead. */
export function useKeys(bindings) {
  // Ranked as they are drawn, parents first. Effects run the other way round.
  const layer = useRef({ rank: (drawn += 1) }).current;
  layer.bindings = bindings;
  useLayoutEffect(() => {
    layers.push(layer);
    layers.sort((a, b) => b.rank - a.rank);
    return () => layers.splice(layers.indexOf(layer), 1);
  }, []);
}

/** Digits typed before `work` is done go to the roll that it puts up, so Enter, 4, 5 can be typed in one breath. */
export async function holdDigits(work) {
  document.body.ariaBusy = ++waitingFor > 0;
  try {
    return await work;
  } catch (error) {
    typedAhead = [];
    throw error;
  } finally {
    document.body.ariaBusy = --waitingFor > 0;
    setTimeout(replay);
  }
}

async function replay() {
  while (typedAhead.length && !waitingFor) {
    // Never to a list of options, which nobody has had time to read.
    const face = typedAhead.shift();
    layers.find(({ bindings }) => bindings.die)?.bindings.die(face);
    await new Promise((resolve) => setTimeout(resolve));
  }
}

const isDigit = (key) => /^\d$/.test(key);

function press(key) {
  const action = layers.map(({ bindings }) => bindings[key] || (isDigit(key) && bindings.digit)).find(Boolean);
  action?.(key);
  return Boolean(action);
}

function nameOf(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey) return `Ctrl+${key}`;
  return event.shiftKey && /^[a-z]$/.test(key) ? `Shift+${key}` : key;
}

addEventListener("keydown", (event) => {
  if (!event.key || event.altKey || event.repeat || event.defaultPrevented) return;
  const key = nameOf(event);
  const within = (selector) => event.target.closest?.(selector);
  if (within("input, textarea, select") && key !== "Ctrl+k") {
    if (key === "Escape" && !within("dialog")) event.target.blur();
    return;
  }
  if (document.querySelector("dialog[open]") && !["h", "p"].includes(key)) return;
  if (["Enter", " "].includes(key) && within("button, a, summary, [role=button]")) return;
  if (isDigit(key) && (waitingFor || typedAhead.length)) typedAhead.push(key);
  else if (waitingFor && ["Enter", "x"].includes(key)) event.preventDefault();
  else if (press(key)) event.preventDefault();
});

// A clicked button would keep the focus, and the next Enter would press it again instead of accepting the card.
addEventListener(
  "click",
  (event) => {
    if (event.detail && !event.target.closest("dialog")) event.target.closest("button, a, summary")?.blur();
  },
  true,
);
