// A Reaction that the World is due, with the ways to make it.

import { command } from "../api.js";
import { useKeys } from "../keys.js";
import { html, useState } from "../lib.js";
import { Button, Icon } from "../ui/basics.js";
import { capital } from "../words.js";

const OWN = "Your own";

/** An Agent's Reactions are labelled "Agent: Reaction". Each Agent gets a list, so that one shows at a time. */
function byOwner(options, general) {
  const lists = new Map([[OWN, []]]);
  for (const option of options) {
    const [, owner = OWN, label = option.label] =
      (!general.includes(option.label) && option.label.match(/^(.+?): (.+)$/)) || [];
    lists.set(owner, [...(lists.get(owner) ?? []), { ...option, label }]);
  }
  return lists;
}

export function Reaction({ due, view, rules, guarded }) {
  const [owner, setOwner] = useState(OWN);
  const reminder = view.reminders.find((each) => each.command?.due === due.id && each.options.length);
  const general = due.allowed.length ? due.allowed : rules.reactions;
  const options =
    reminder?.options ?? general.map((label) => ({ label, command: { do: "react", due: due.id, reaction: label } }));
  const lists = byOwner(
    options.filter((option) => !option.command.hourglass),
    general,
  );
  const made = guarded(() => command({ do: "react", due: due.id }));
  const way = (option) => html`
    <button type="button" key=${option.label} onClick=${guarded(() => command(option.command))}>
      ${
        option.command.hourglass &&
        html`
          <${Icon} name="hourglass" />
        `
      }${option.label}
    </button>
  `;
  useKeys({ Enter: made });
  const pc = view.party.find(({ name }) => name === due.actor);
  const sorePoints = rules.reaction_details.filter((key) => pc?.details[key]);
  return html`
    <section class="reaction" aria-label=${rules.reaction_title}>
      <div class="heading">
        <h3>
          <${Icon} name="zap" />
          ${capital(`${due.manner === "either" ? "" : `${due.manner} `}${rules.reaction_title} due`)}
        </h3>
        <${Button} kind="primary" hotkey="Enter" onClick=${made}>Made it<//>
      </div>
      ${sorePoints.map(
        (key) => html`
          <p>
            <span class="soft">${pc.name}’s ${rules.details[key]}:</span>
            ${" "} ${pc.details[key]}
          </p>
        `,
      )}
      ${
        lists.size > 1 &&
        html`
          <div class="row">
            ${[...lists.keys()].map(
              (name) => html`
                <${Button} kind="quiet small" aria-pressed=${name === owner} onClick=${() => setOwner(name)}>${name}<//>
              `,
            )}
          </div>
        `
      }
      <div class="ways">${(lists.get(owner) ?? lists.get(OWN)).map(way)}</div>
      <div class="ways wide">${options.filter((option) => option.command.hourglass).map(way)}</div>
    </section>
  `;
}
