// The one place that names the vendored libraries.

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { render } from "../vendor/preact.js";
export { useEffect, useId, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";

const parse = htm.bind(h);
const unwrapped = new WeakMap();

/** htm drops a line break beside a value, which would join the words of a wrapped sentence. Beside a tag it may go. */
function unwrap(parts) {
  const whole = parts.join("\0").trim();
  return whole.replace(/(?<![>\s])\s*\n\s*(?![<\s])/g, " ").split("\0");
}

/** Markup as a tagged template. Whatever is interpolated stays text. */
export function html(parts, ...values) {
  if (!unwrapped.has(parts)) unwrapped.set(parts, unwrap(parts));
  return parse(unwrapped.get(parts), ...values);
}
