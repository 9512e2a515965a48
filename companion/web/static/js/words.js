// Wording that several screens share.

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const clock = (seconds) => new Date(seconds * 1000).toLocaleTimeString([], { timeStyle: "short" });
export const day = (seconds) => new Date(seconds * 1000).toLocaleDateString([], { dateStyle: "medium" });
export const listOf = (text, separator = ",") =>
  text
    .split(separator)
    .map((each) => each.trim())
    .filter(Boolean);
export const plural = (noun) => (noun.endsWith("s") ? `${noun}es` : `${noun}s`);
