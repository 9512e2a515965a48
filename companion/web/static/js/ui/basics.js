// Small parts that every screen uses.

import { html } from "../lib.js";

export const Icon = ({ name }) => html`
  <svg class="icon" aria-hidden="true"><use href="static/vendor/lucide.svg#${name}" /></svg>
`;

const KEY_FACES = { Enter: "↵", Escape: "Esc", " ": "Space" };

/** `hotkey` only shows the key; `useKeys` binds it. With a `label` and no children it is an icon alone. */
export function Button({ icon, hotkey, label, kind = "", children, ...rest }) {
  const face = KEY_FACES[hotkey] ?? hotkey;
  return html`
    <button
      type="button"
      class="${kind} ${children ? "" : "square"}"
      aria-label=${label}
      title=${label && (hotkey ? `${label} (${face})` : label)}
      aria-keyshortcuts=${hotkey}
      ...${rest}
    >
      ${
        icon &&
        html`
          <${Icon} name=${icon} />
        `
      }${children}
      ${
        hotkey &&
        children &&
        html`
          <kbd aria-hidden="true">${face}</kbd>
        `
      }
    </button>
  `;
}

export const Section = ({ title, action, name = "", children }) => html`
  <section class="stack section ${name}" aria-label=${title}>
    <div class="heading">
      <h2 class="eyebrow">${title}</h2>
      ${action}
    </div>
    ${children}
  </section>
`;

export const Empty = ({ children }) => html`
  <p class="empty">${children}</p>
`;

export const Callout = ({ tone, icon = "triangle-alert", children }) => html`
  <p class="callout ${tone}">
    <${Icon} name=${icon} />
    <span>${children}</span>
  </p>
`;

/** One of a few, as tiles. Each option has a `value`, a `label` and perhaps a `hint`. */
export const Choices = ({ label, options, value, onChange }) => html`
  <div class="choices" role="group" aria-label=${label}>
    ${options.map(
      (option) => html`
        <button
          type="button"
          class="choice"
          aria-pressed=${option.value === value}
          onClick=${() => onChange(option.value)}
        >
          ${option.label}${
            option.hint &&
            html`
              <small>${option.hint}</small>
            `
          }
        </button>
      `,
    )}
  </div>
`;
