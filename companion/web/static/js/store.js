// What this tab knows. The game's state is the server's `view`; the rest is about this screen alone.

import { useLayoutEffect, useState } from "./lib.js";

function observable(state) {
  const watchers = new Set();
  return {
    state,
    set(changes) {
      Object.assign(state, changes);
      watchers.forEach((watcher) => watcher());
    },
    watch(watcher) {
      watchers.add(watcher);
      return () => watchers.delete(watcher);
    },
  };
}

export const screen = observable({
  view: null,
  rules: null,
  revision: "",
  listening: null,
  connected: true,
  fault: null,
  hideSecrets: localStorage.hideSecrets === "true",
  theme: localStorage.theme ?? "dark",
  drawer: false,
  dialog: null,
  toast: null,
  browserMicrophone: "off",
});

/** The microphone's level changes many times a second, so only the meter watches it. */
export const meter = observable({ level: 0, delay_s: 0 });

export function useWatch(store) {
  const [, redraw] = useState(0);
  useLayoutEffect(() => store.watch(() => redraw((count) => count + 1)), [store]);
  return store.state;
}

/** A setting of this browser's, kept over a reload and shared with its other tabs. */
export function prefer(name, value) {
  localStorage[name] = value;
  screen.set({ [name]: value, toast: null });
}

addEventListener("storage", ({ key, newValue }) => {
  if (key === "hideSecrets") screen.set({ hideSecrets: newValue === "true", dialog: null, toast: null });
  if (key === "theme") screen.set({ theme: newValue });
});

export const openDialog = (component, props = {}) => screen.set({ dialog: { component, props } });
export const closeDialog = () => screen.set({ dialog: null });
export const toast = (text, more = {}) => screen.set({ toast: { text, ...more } });
