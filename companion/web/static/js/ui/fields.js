// Form fields. Text fields keep their own text, so that news from the table never wipes what is being typed.

import { html, useId, useLayoutEffect, useRef, useState } from "../lib.js";
import { Button, Icon } from "./basics.js";

const asOption = (option) => (typeof option === "object" ? option : { value: option, label: option });

/** A labelled input; with `options` a select, with `lines` a text area, with `suggestions` a list to pick from. */
export function Field({ label, hint, value, options, suggestions, lines, ...rest }) {
  const id = useId();
  const element = useRef();
  useLayoutEffect(() => {
    if (value !== undefined) element.current.value = value ?? "";
  }, [value]);
  const shared = { id, ref: element, "aria-describedby": hint && `${id}-hint`, ...rest };
  const list = (options ?? suggestions)?.map(asOption).map(
    (each) => html`
      <option value=${each.value}>${each.label}</option>
    `,
  );
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      ${
        options
          ? html`
              <select ...${shared}>
                ${list}
              </select>
            `
          : lines
            ? html`
                <textarea rows=${lines} ...${shared}></textarea>
              `
            : html`
                <input autocomplete="off" list=${suggestions && `${id}-list`} ...${shared} />
              `
      }
      ${
        suggestions &&
        html`
          <datalist id="${id}-list">${list}</datalist>
        `
      }
      ${
        hint &&
        html`
          <small id="${id}-hint" class="soft">${hint}</small>
        `
      }
    </div>
  `;
}

export const Switch = ({ label, hint, ...rest }) => html`
  <label class="switch">
    <input type="checkbox" ...${rest} />
    <span>
      ${label}${
        hint &&
        html`
          <small>${hint}</small>
        `
      }
    </span>
  </label>
`;

/** Calls `onSubmit` with the form's values by name, and the form. */
export function Form({ onSubmit, children, ...rest }) {
  function submit(event) {
    event.preventDefault();
    onSubmit(Object.fromEntries(new FormData(event.target)), event.target);
  }
  return html`
    <form class="stack" onSubmit=${submit} ...${rest}>${children}</form>
  `;
}

export function Stepper({ label, value, onChange }) {
  const element = useRef();
  useLayoutEffect(() => void (element.current.value = value), [value]);
  async function typed({ target }) {
    const number = target.valueAsNumber;
    target.value = value; // Stands if the number is refused.
    if (Number.isInteger(number)) await onChange(number);
  }
  return html`
    <span class="stepper">
      <${Button} kind="quiet small" icon="minus" label="Lower ${label}" onClick=${() => onChange(value - 1)} />
      <input ref=${element} type="number" aria-label=${label} onChange=${typed} />
      <${Button} kind="quiet small" icon="plus" label="Raise ${label}" onClick=${() => onChange(value + 1)} />
    </span>
  `;
}

/** Takes the focus when it appears. */
export function useFocus() {
  const element = useRef();
  useLayoutEffect(() => element.current?.focus(), []);
  return element;
}

function ChipInput({ label, onDone }) {
  function onKeyDown(event) {
    if (event.key === "Escape") event.target.value = "";
    if (!["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.target.blur();
  }
  function onBlur({ target }) {
    const text = target.value.trim();
    target.value = "";
    onDone(text);
  }
  return html`
    <input class="chip" ref=${useFocus()} aria-label=${label} maxlength="200" onKeyDown=${onKeyDown} onBlur=${onBlur} />
  `;
}

/** Words that are added and removed in place, such as tags. `children` come before them, and `more` after. */
export function Chips({ values, noun, owner, onAdd, onRemove, icon = "plus", more, children }) {
  const [adding, setAdding] = useState(false);
  const label = `Add a ${noun} to ${owner}`;
  function done(text) {
    setAdding(false);
    if (text) onAdd(text);
  }
  return html`
    <div class="chips">
      ${children}
      ${values.map(
        (value) => html`
          <button
            type="button"
            class="chip"
            key=${value}
            title="Remove “${value}”"
            aria-label="Remove ${noun} ${value} from ${owner}"
            onClick=${() => onRemove(value)}
          >
            <span>${value}</span>
            <${Icon} name="x" />
          </button>
        `,
      )}
      ${
        adding
          ? html`
              <${ChipInput} label=${label} onDone=${done} />
            `
          : html`
              <button
                type="button"
                class="chip add"
                aria-label=${label}
                title=${label}
                onClick=${() => setAdding(true)}
              >
                <${Icon} name=${icon} />
                <span>${noun}</span>
              </button>
            `
      }
      ${more}
    </div>
  `;
}
