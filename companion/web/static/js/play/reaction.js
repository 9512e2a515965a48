// A Reaction that the World is due, with the ways to make it.

import { command } from "../api.js";
import { useKeys } from "../keys.js";
import { html } from "../lib.js";
import { Button, Icon } from "../ui/basics.js";
import { capital } from "../words.js";

export function Reaction({ due, view, rules, guarded }) {
  const reminder = view.reminders.find((each) => each.command?.due === due.id && each.options.length);
  const plain = (due.allowed.length ? due.allowed : rules.reactions).map((label) => ({
    label,
    command: { do: "react", due: due.id, reaction: label },
  }));
  const options = reminder?.options ?? plain;
  const made = guarded(() => command({ do: "react", due: due.id }));
  useKeys({ Enter: made });
  return html`<section class="reaction" aria-label=${rules.reaction_title}>
    <div class="heading">
      <h3><${Icon} name="zap" />${due.manner === "either" ? "" : `${capital(due.manner)} `}${rules.reaction_title} due</h3>
      <${Button} kind="primary" hotkey="Enter" onClick=${made}>Made it<//>
    </div>
    ${reminder?.text
      .split(" · ")
      .slice(1)
      .map((part) => html`<p class="soft">${part}</p>`)}
    <div class="chips">
      ${options.map(
        (
          option,
        ) => html`<button type="button" class="chip" title=${option.label} onClick=${guarded(() => command(option.command))}>
          ${option.command.hourglass && html`<${Icon} name="hourglass" />`}${option.label}
        </button>`,
      )}
    </div>
  </section>`;
}
