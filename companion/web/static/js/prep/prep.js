// The World's prep: Agents and their map, Hourglasses, and the cast.

import { useAnswer } from "../api.js";
import { html, useState } from "../lib.js";
import { Someone } from "../party/party.js";
import { best } from "../shell/matching.js";
import { openDialog } from "../store.js";
import { Button, Empty, Section } from "../ui/basics.js";
import { Paged } from "../ui/paged.js";
import { plural } from "../words.js";
import { HourglassDialog, HourglassTile } from "./hourglasses.js";
import { AgentsMap, ringOf } from "./map.js";
import { AgentDialog, EntityDialog } from "./people.js";

const adds = (label, dialog) => html`
  <${Button} kind="small" icon="plus" onClick=${() => openDialog(dialog)}>${label}<//>
`;

const AgentTile = ({ agent }) => html`
  <article class="panel member" aria-label=${agent.name}>
    <h3>
      <button type="button" class="plain" title="Edit" onClick=${() => openDialog(AgentDialog, { agent })}>
        ${agent.name}
      </button>
      <small>${[agent.type, ringOf(agent.place)].filter(Boolean).join(" · ")}</small>
    </h3>
    ${
      agent.description &&
      html`
        <p>${agent.description}</p>
      `
    }
    ${
      agent.impulse &&
      html`
        <p class="small soft">Impulse: ${agent.impulse}</p>
      `
    }
    ${agent.fate.map(
      (question) => html`
        <p class="fate">${question}</p>
      `,
    )}
    ${
      agent.cast.length > 0 &&
      html`
        <div class="chips">
          ${agent.cast.map(
            (name) => html`
              <span class="chip">${name}</span>
            `,
          )}
        </div>
      `
    }
  </article>
`;

function Cast({ entities, rules }) {
  const [query, setQuery] = useState("");
  const found = best(
    query,
    entities.map((entity) => ({
      entity,
      label: entity.name,
      aliases: entity.aliases,
      hint: `${entity.tags} ${entity.description}`,
    })),
  );
  const tools = html`
    <div class="row tight">
      <input
        type="search"
        aria-label="Filter the cast"
        placeholder="Filter"
        onInput=${({ target }) => setQuery(target.value)}
      />
      ${adds("New NPC", EntityDialog)}
    </div>
  `;
  return html`
    <${Section} title="Cast" action=${tools}>
      <${Paged}
        kind="tiles"
        items=${found}
        draw=${({ entity }) => html`
          <${Someone} key=${entity.name} entity=${entity} rules=${rules}>
            ${
              entity.description &&
              html`
                <p class="small soft">${entity.description}</p>
              `
            }
          <//>
        `}
      />
      ${
        !entities.length &&
        html`
          <${Empty}>People, places and things. A name that keeps coming up in play is offered for this list.<//>
        `
      }
    <//>
  `;
}

export function Prep({ rules }) {
  const prep = useAnswer("prep");
  return html`
    <main class="page">
      <h1 class="unseen">Prep</h1>
      ${
        prep &&
        html`
          <div class="agents">
            <div class="stack">
              <${AgentsMap} agents=${prep.agents} />
              <p class="small soft hint">
                Drag an Agent to where it stands from the party. The nearest are offered for your
                ${rules.reaction_title}s.
              </p>
            </div>
            <div class="stack sections">
              <${Section} title="Agents" action=${adds("New Agent", AgentDialog)}>
                ${prep.agents.map(
                  (agent) => html`
                    <${AgentTile} key=${agent.name} agent=${agent} />
                  `,
                )}
                ${
                  !prep.agents.length &&
                  html`
                    <${Empty}>An Agent is any force that wants something: a baron, a plague, a river.<//>
                  `
                }
              <//>
              <${Section}
                title=${plural(rules.hourglass_title)}
                action=${adds(`New ${rules.hourglass_title}`, HourglassDialog)}
              >
                <div class="tiles">
                  ${prep.hourglasses.map(
                    (hourglass) => html`
                      <${HourglassTile} key=${hourglass.name} hourglass=${hourglass} full />
                    `,
                  )}
                </div>
              <//>
            </div>
          </div>
          <${Cast} entities=${prep.entities} rules=${rules} />
        `
      }
    </main>
  `;
}
