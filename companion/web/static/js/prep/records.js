// What the dialogs for the cast, Agents and Hourglasses share. `old` is the record being edited, if there is one.

import { ask, command } from "../api.js";
import { told } from "../shell/deeds.js";

export const saver = (what, old, save) => async (values) =>
  (old || (await ask("check_new_name", { what, name: values.name }))) && save(values);

export const remover = (what, old) => old && (() => told(command({ do: "remove", what, name: old.name })));
