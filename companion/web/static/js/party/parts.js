// The parts of a sheet. With no `onChange` the figures only show, which is how the players' page uses them.

import { html } from "../lib.js";

import { capital, signed } from "../words.js";

// How far past its value a track with no cap can be raised in one go.
const HEADROOM = 12;

/** A number that opens into its other values. */
function Figure({ owner, label, value, least, most, word, cap, onChange }) {
  const top = Math.max(most, value);
  const choices = Array.from({ length: top - Math.min(least, value) + 1 }, (_, below) => top - below);
  function pick({ target }) {
    onChange(Number(target.value));
    target.blur();
  }
  return html`
    <div class="figure">
      <b>
        ${word(value)}${
          cap > 0 &&
          html`
            <span>/${cap}</span>
          `
        }
      </b>
      <small>${label}</small>
      ${
        onChange &&
        html`
          <select aria-label="${owner}’s ${label}" value=${value} onChange=${pick}>
            ${choices.map(
              (each) => html`
                <option value=${each}>${word(each)}</option>
              `,
            )}
          </select>
        `
      }
    </div>
  `;
}

/** The game's stats, then any that only this sheet has. */
export const statsOf = (pc, layout) =>
  Object.keys({ ...layout.stats, ...pc.stats }).map((key) => [
    key,
    layout.stats[key] ?? { ...layout.own_stat, label: capital(key) },
  ]);

export const trackValue = (pc, key, track) => pc.tracks[key] ?? track.start;

/** The first few, and any other once it has moved from its start. A track that caps another shows as that cap. */
function glanceTracks(pc, layout) {
  const caps = Object.values(layout.tracks).map((track) => track.capped_by);
  return Object.entries(layout.tracks)
    .filter(([key]) => !caps.includes(key))
    .filter(([key, track], at) => at < 3 || trackValue(pc, key, track) !== track.start);
}

export function Figures({ pc, layout, onChange }) {
  const shared = (key) => ({ key, owner: pc.name, onChange: onChange && ((value) => onChange(key, value)) });
  return html`
    <div class="figures stats">
      ${statsOf(pc, layout).map(
        ([key, stat]) => html`
          <${Figure} ...${{ ...stat, ...shared(key) }} value=${pc.stats[key] ?? 0} word=${signed} />
        `,
      )}
    </div>
    <div class="figures tracks">
      ${glanceTracks(pc, layout).map(([key, track]) => {
        const { label, least, levels, capped_by } = track;
        const value = trackValue(pc, key, track);
        const cap = capped_by ? trackValue(pc, capped_by, layout.tracks[capped_by]) : track.most;
        return html`
          <${Figure}
            ...${{ label, least, value, ...shared(key) }}
            most=${cap || (track.most ?? value + HEADROOM)}
            cap=${levels.length ? 0 : cap}
            word=${(each) => levels[each] ?? each}
          />
        `;
      })}
    </div>
  `;
}

export const harmLabel = (key, layout) => layout.harm.boxes[key]?.label ?? key;

/** Every box, a row for each level of harm. */
export function HarmBoxes({ sheet, layout, onToggle }) {
  const boxes = Object.entries(layout.harm.boxes).filter(([, box]) => !box.group);
  return html`
    <dl class="harm">
      ${Object.entries(layout.harm.levels).map(([level, { label }]) => {
        const row = boxes.filter(([, box]) => box.level === level);
        return (
          row.length > 0 &&
          html`
            <dt>${label}</dt>
            <dd class="chips">
              ${row.map(([key, box]) => {
                const marked = sheet.harm.includes(key);
                return html`
                  <button
                    type="button"
                    class="chip ${marked ? "hurt" : ""}"
                    role="checkbox"
                    aria-checked=${marked}
                    onClick=${() => onToggle(key, !marked)}
                  >
                    ${box.label}
                  </button>
                `;
              })}
            </dd>
          `
        );
      })}
    </dl>
  `;
}
