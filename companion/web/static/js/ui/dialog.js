// Modal dialogs. `openDialog` in the store puts one up.

import { html, useLayoutEffect, useRef } from "../lib.js";
import { closeDialog, openDialog, screen } from "../store.js";
import { Button, Callout } from "./basics.js";
import { Form } from "./fields.js";

export function Dialog({ title, kind, bare, children }) {
  const element = useRef();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog.showModal();
    dialog
      .querySelector("[data-first], input:not([type=number]), textarea, [type=submit]")
      ?.focus({ preventScroll: true });
    return () => dialog.close();
  }, []);
  const { toast } = screen.state;
  function onCancel(event) {
    event.preventDefault();
    document.activeElement.blur(); // A field that saves as it is left has its chance to.
    closeDialog();
  }
  return html`
    <dialog
      ref=${element}
      class=${kind}
      aria-label=${title}
      onCancel=${onCancel}
      onMouseDown=${(event) => bare && event.target === element.current && closeDialog()}
    >
      ${
        bare
          ? children
          : html`
              <div class="dialog-body">
                <div class="heading">
                  <h2>${title}</h2>
                  <${Button} kind="quiet" icon="x" label="Close" onClick=${closeDialog} />
                </div>
                ${children}
              </div>
            `
      }
      ${
        toast?.failed &&
        html`
          <div class="dialog-fault" role="alert"><${Callout} tone="bad">${toast.text}<//></div>
        `
      }
    </dialog>
  `;
}

/** Closes once `onSave` has given something truthy, and otherwise stays with what was typed. */
export function FormDialog({ title, kind, verb = "Save", danger, onSave, onRemove, children }) {
  const closing = (action) => async (values) => {
    const mine = screen.state.dialog;
    if ((await action(values)) && screen.state.dialog === mine) closeDialog();
  };
  function onKeyDown(event) {
    if (event.key === "Enter" && !event.shiftKey && event.target.matches("[data-enter-saves]")) {
      event.preventDefault();
      event.currentTarget.requestSubmit();
    }
  }
  return html`
    <${Dialog} title=${title} kind=${kind}>
      <${Form} onSubmit=${closing(onSave)} onKeyDown=${onKeyDown}>
        ${children}
        <div class="dialog-actions">
          ${
            onRemove &&
            html`
              <${Button} kind="quiet apart" icon="trash-2" onClick=${closing(onRemove)}>Remove<//>
            `
          }
          <${Button} kind="quiet" onClick=${closeDialog}>Cancel<//>
          <${Button} kind=${danger ? "danger" : "primary"} type="submit">${verb}<//>
        </div>
      <//>
    <//>
  `;
}

const Confirmation = ({ text, ...rest }) => html`
  <${FormDialog} danger ...${rest}><p>${text}</p><//>
`;

/** For the few things that Undo cannot bring back. */
export const confirm = (title, text, verb, onSave) => openDialog(Confirmation, { title, text, verb, onSave });
