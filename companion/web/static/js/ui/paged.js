// A list that may run to thousands, drawn a screenful or two at a time.

import { html, useState } from "../lib.js";
import { Button } from "./basics.js";

const AT_FIRST = 36;

export function Paged({ items, draw, kind = "stack" }) {
  const [most, setMost] = useState(AT_FIRST);
  return html`
    <div class=${kind}>${items.slice(0, most).map(draw)}</div>
    ${
      items.length > most &&
      html`
        <${Button} kind="quiet" onClick=${() => setMost(most * 3)}>Show more of ${items.length}<//>
      `
    }
  `;
}
