// A roll and what came of it. The players' page shows these too.

import { html } from "../lib.js";
import { Die } from "../ui/drawings.js";
import { capital, signed } from "../words.js";

const TONES = { "10+": "strong", "7-9": "weak", "6-": "miss" };
const TONES_WHEN_HIGH_IS_BAD = { "10+": "miss", "7-9": "weak", "6-": "strong" };
// The heading, the dice and the Reaction's own panel show these.
const SHOWN_ELSEWHERE = ["move_started", "rolled", "move_finished"];

const BEATS_WHILE_ASKING = 4;
const MOST_BEATS = 14;

export const Terms = ({ terms }) =>
  terms.map(
    ({ label, amount }) => html`
      <span class="term">
        <b>${signed(amount)}</b>
        <small>${label}</small>
      </span>
    `,
  );

export const Edge = ({ edge }) =>
  edge &&
  html`
    <span class="chip ${edge}">${capital(edge)}</span>
  `;

function Result({ roll }) {
  const tone = (roll.high_is_bad ? TONES_WHEN_HIGH_IS_BAD : TONES)[roll.tier] ?? "";
  const sides = roll.tier ? 6 : 0;
  return html`
    <div class="result ${tone}" role="group" aria-label="Result">
      <div class="sum">
        ${roll.kept.map(
          (face) => html`
            <${Die} face=${face} sides=${sides} />
          `,
        )}
        ${roll.dropped.map(
          (face) => html`
            <${Die} face=${face} sides=${sides} dropped />
          `,
        )}
        ${
          roll.declared
            ? html`
                <span class="term"><small>The table’s total</small></span>
              `
            : html`
                <${Terms} terms=${roll.terms} />
              `
        }
        <span class="equals" aria-hidden="true">=</span>
        <b class="total">${roll.total}</b>
        ${
          roll.tier &&
          html`
            <span class="tier">
              <b>${capital(roll.label)}</b>
              <small>${roll.tier.replace("-", "–")}</small>
            </span>
          `
        }
        <${Edge} edge=${roll.edge} />
        ${roll.tags.map(
          (tag) => html`
            <span class="chip gold">${tag}</span>
          `,
        )}
      </div>
      ${
        roll.outcome &&
        html`
          <p class="outcome">${roll.outcome}</p>
        `
      }
    </div>
  `;
}

/** A move's own roll in full. The dice that follow it, such as damage, get a line each. */
export const Results = ({ rolls }) =>
  rolls.map((roll) =>
    roll.tier || rolls.length === 1
      ? html`
          <${Result} roll=${roll} />
        `
      : html`
          <p class="outcome">${roll.text}</p>
        `,
  );

/** While a move is `asking`, only what has happened since its last answer. */
export function Story({ story, asking }) {
  const starts = asking ? ["rolled", "answered"] : ["rolled"];
  const recent = story.slice(story.findLastIndex((beat) => starts.includes(beat.kind)) + 1);
  const beats = recent
    .filter((beat) => beat.text && !SHOWN_ELSEWHERE.includes(beat.kind))
    .slice(asking ? -BEATS_WHILE_ASKING : -MOST_BEATS);
  return (
    beats.length > 0 &&
    html`
      <ul class="story">
        ${beats.map(
          (beat) => html`
            <li class=${beat.secret ? "secret" : ""}>${beat.text}</li>
          `,
        )}
      </ul>
    `
  );
}

/** `asking` can come from a move that this one led to, as harm leads to an Epilogue. */
export const MoveTitle = ({ move, asking }) => html`
  <h2 class="move-title">
    ${move.move}${asking && asking.move !== move.move && ` › ${asking.move}`}${
      move.actor &&
      html`
        ${" "}
        <span>${move.actor}${move.target && ` → ${move.target}`}</span>
      `
    }
  </h2>
`;

/** The result of a move that cut in, above the move that had been waiting. */
export const Settled = ({ move }) =>
  move &&
  html`
    <article class="move settled" aria-label="Just settled">
      <${MoveTitle} move=${move} />
      <${Results} rolls=${move.rolls} />
      <${Story} story=${move.story} />
    </article>
  `;
