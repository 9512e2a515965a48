// The one place that names the vendored libraries.

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { render } from "../vendor/preact.js";
export { useEffect, useId, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";

/** Markup as a tagged template. Whatever is interpolated stays text. */
export const html = htm.bind(h);
