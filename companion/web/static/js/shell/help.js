// The keys and typed commands.

import { html } from "../lib.js";
import { Section } from "../ui/basics.js";
import { Dialog } from "../ui/dialog.js";
import { deeds } from "./deeds.js";

const ON_STAGE = [
  ["↵", "Accept the card, or confirm the answer"],
  ["S", "Swap to the next likeliest move"],
  ["M", "Swap to any other move"],
  ["W", "Change who is acting"],
  ["X", "Dismiss the card"],
  ["↓ ↑", "Go to another waiting card"],
  ["1–9", "A die's face, or an option"],
  ["=", "Give the total instead"],
  ["R", "Have the companion roll"],
];

const face = (key) => key.replace(/\b[a-z]$/, (letter) => letter.toUpperCase());

const Keys = ({ rows, Term = "kbd" }) => html`
  <dl class="key-list">
    ${rows.map(
      ([keys, what]) => html`
        <dt><${Term}>${keys}<//></dt>
        <dd>${what}</dd>
      `,
    )}
  </dl>
`;

export const Help = ({ rules }) => html`
  <${Dialog} title="Keys and commands" kind="wide">
    <div class="halves">
      <${Section} title="On a card or a roll"><${Keys} rows=${ON_STAGE} /><//>
      <${Section} title="Anywhere">
        <${Keys}
          rows=${deeds()
            .filter((deed) => deed.keys)
            .map((deed) => [face(deed.keys[0]), deed.label])}
        />
      <//>
    </div>
    <${Section} title="Typed commands">
      <${Keys} Term="code" rows=${rules.grammar.map((each) => [each.usage, each.meaning])} />
    <//>
  <//>
`;
