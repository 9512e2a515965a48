// What the dialogs for the cast, Agents and Hourglasses share. `old` is the record being edited, if there is one.

import { command } from "../api.js";
import { html } from "../lib.js";
import { told } from "../shell/deeds.js";
import { Field } from "../ui/fields.js";

export const NameField = ({ old }) => html`
  <${Field} label="Name" name="name" value=${old?.name} maxlength="200" required />
`;

export const remover = (what, old) => old && (() => told(command({ do: "remove", what, name: old.name })));
