// Dice and hourglasses.

import { html, useId } from "../lib.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** With no `face`, the empty place where a die will go. */
export function Die({ face, sides = 6, dropped }) {
  const name = face ? `${face}${dropped ? ", dropped" : ""}` : "a die not yet rolled";
  return html`
    <svg
      class="die ${face ? "" : "blank"} ${dropped ? "dropped" : ""}"
      viewBox="0 0 48 48"
      role="img"
      aria-label=${name}
    >
      <rect x="2" y="2" width="44" height="44" rx="10" />
      ${
        face &&
        (sides === 6
          ? PIPS[face].map(
              (at) => html`
                <circle cx=${13.5 + (at % 3) * 10.5} cy=${13.5 + Math.floor(at / 3) * 10.5} r="3.9" />
              `,
            )
          : html`
              <text x="24" y="32">${face}</text>
            `)
      }
    </svg>
  `;
}

const GLASS = "M9 6H39C39 24 27 28 26 36C27 44 39 48 39 66H9C9 48 21 44 22 36C21 28 9 24 9 6Z";

export function Sandglass({ position, of }) {
  const id = useId();
  const run = position / of;
  // The bulbs narrow towards the neck, so equal amounts of sand are not equal heights.
  const top = 36 - 26 * Math.sqrt(1 - run);
  const heap = 66 - 22 * run ** 0.85;
  return html`
    <svg class="sandglass ${position >= of - 1 ? "late" : ""}" viewBox="0 0 48 72" aria-hidden="true">
      <clipPath id=${id}><path d=${GLASS} /></clipPath>
      <path class="bulbs" d=${GLASS} />
      <g class="sand" clip-path="url(#${id})">
        <rect y=${top} width="48" height=${36 - top} />
        ${
          run > 0 &&
          html`
            <path d="M0 72V${heap + 7}L24 ${heap - 3}L48 ${heap + 7}V72Z" />
          `
        }
        ${
          run > 0 &&
          run < 1 &&
          html`
            <rect x="23.4" y="35" width="1.2" height="31" />
          `
        }
      </g>
      <path class="glass" d=${GLASS} />
      <path class="frame" d="M5 4H43M5 68H43" />
    </svg>
  `;
}
