// Writing Agents, and the NPCs, places and things of the cast.

import { command, useAnswer } from "../api.js";
import { html, useState } from "../lib.js";
import { onStage } from "../shell/deeds.js";
import { Button } from "../ui/basics.js";
import { FormDialog } from "../ui/dialog.js";
import { Field, Switch } from "../ui/fields.js";
import { listOf } from "../words.js";
import { NameField, remover } from "./records.js";

const KINDS = [
  { value: "npc", label: "Person or creature" },
  { value: "place", label: "Place" },
  { value: "thing", label: "Thing" },
];

function NotesAbout({ name }) {
  const notes = useAnswer("notes", { about: name }) ?? [];
  return (
    notes.length > 0 &&
    html`
      <ul class="story">
        ${notes.slice(0, 5).map(
          (note) => html`
            <li>${note.text}</li>
          `,
        )}
      </ul>
    `
  );
}

export function EntityDialog({ entity, rules }) {
  const save = ({ name, kind, description, aliases, secret }) =>
    command({
      do: "entity",
      was: entity?.name,
      entity: { name, kind, description, aliases: listOf(aliases), secret: Boolean(secret) },
    });
  const start = (action) => () => onStage({ do: action, target: entity.name });
  return html`
    <${FormDialog}
      title=${entity?.name ?? "Someone or something new"}
      onSave=${save}
      onRemove=${remover("entity", entity)}
    >
      ${
        entity &&
        html`
          <${NotesAbout} name=${entity.name} />
        `
      }
      <div class="fields">
        <${NameField} old=${entity} />
        <${Field} label="Kind" name="kind" options=${KINDS} value=${entity?.kind ?? "npc"} />
      </div>
      <${Field} label="Description" name="description" lines="2" value=${entity?.description} />
      <${Field}
        label="Also called"
        name="aliases"
        value=${entity?.aliases.join(", ")}
        hint="Other names and mishearings, with commas between."
      />
      <${Switch}
        name="secret"
        defaultChecked=${entity?.secret}
        label="Secret"
        hint="Even the name is kept from the players."
      />
      ${
        entity &&
        html`
          <div class="row">
            ${
              rules.routines.includes("Harm") &&
              html`
                <${Button} kind="small" onClick=${start("harm")}>Take harm<//>
              `
            }
            ${
              rules.routines.includes("Healing") &&
              html`
                <${Button} kind="small" onClick=${start("heal")}>Heal<//>
              `
            }
          </div>
        `
      }
    <//>
  `;
}

const agentType = (agent, rules) => Object.entries(rules.agent_types).find(([name]) => agent.type.includes(name))?.[1];

export function AgentDialog({ agent, rules }) {
  const types = Object.entries(rules.agent_types).flatMap(([name, { impulses }]) =>
    Object.keys(impulses).length
      ? Object.entries(impulses).map(([subtype, impulse]) => [`${name}: ${subtype}`, impulse])
      : [[name, ""]],
  );
  const [chosen, setChosen] = useState({ type: agent?.type ?? "", impulse: agent?.impulse ?? "" });
  const choose = ({ target }) =>
    setChosen({ type: target.value, impulse: Object.fromEntries(types)[target.value] ?? "" });
  const options = [
    { value: "", label: "Not decided" },
    ...new Set([...types.map(([type]) => type), chosen.type].filter(Boolean)),
  ];
  const save = ({ cast, connections, fate, ...rest }) =>
    command({
      do: "agent",
      was: agent?.name,
      agent: {
        ...agent,
        ...rest,
        cast: listOf(cast),
        connections: listOf(connections),
        fate: listOf(fate, "\n"),
      },
    });
  const reactions = agentType(chosen, rules)?.reactions ?? [];
  return html`
    <${FormDialog} title=${agent?.name ?? "New Agent"} kind="wide" onSave=${save} onRemove=${remover("agent", agent)}>
      <div class="halves">
        <div class="stack">
          <${NameField} old=${agent} />
          <${Field} label="Description" name="description" lines="2" value=${agent?.description} />
          <${Field}
            label="Cast"
            name="cast"
            value=${agent?.cast.join(", ")}
            hint="Its faces, places and things, with commas between."
          />
          <${Field}
            label="Connections"
            name="connections"
            value=${agent?.connections.join(", ")}
            hint="Other Agents named here are joined to it on the map."
          />
          <${Field}
            label="Fate questions"
            name="fate"
            lines="2"
            value=${agent?.fate.join("\n")}
            hint="One a line: what you are playing to find out."
          />
        </div>
        <div class="stack">
          <${Field}
            label="Type"
            name="type"
            value=${chosen.type}
            ...${types.length ? { options, onChange: choose } : {}}
          />
          <${Field} label="Impulse" name="impulse" value=${chosen.impulse} />
          ${
            reactions.length > 0 &&
            html`
              <p class="eyebrow">Its ${rules.reaction_title}s</p>
              <ul class="story">
                ${reactions.map(
                  (each) => html`
                    <li>${each}</li>
                  `,
                )}
              </ul>
            `
          }
        </div>
      </div>
    <//>
  `;
}
