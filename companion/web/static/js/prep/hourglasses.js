// Hourglasses: at a glance, in full, and being written.

import { command, useAnswer } from "../api.js";
import { html } from "../lib.js";
import { openDialog } from "../store.js";
import { Button } from "../ui/basics.js";
import { FormDialog } from "../ui/dialog.js";
import { Sandglass } from "../ui/drawings.js";
import { Field } from "../ui/fields.js";
import { NameField, remover } from "./records.js";

const POSITIONS = 6;

const moveTo = ({ name }, to) => command({ do: "advance", hourglass: name, to });

export function HourglassDialog({ hourglass, rules }) {
  const agents = useAnswer("prep")?.agents.map((agent) => agent.name) ?? [];
  const steps = hourglass?.steps ?? Array(POSITIONS).fill("");
  const hints = { 0: "The first sign", [steps.length - 1]: "What happens if nobody stops it" };
  const save = ({ name, agent, ...written }) =>
    command({ do: "hourglass", was: hourglass?.name, name, agent, steps: steps.map((_, at) => written[at]) });
  return html`
    <${FormDialog}
      title=${hourglass?.name ?? `New ${rules.hourglass_title}`}
      onSave=${save}
      onRemove=${remover("hourglass", hourglass)}
    >
      <div class="fields">
        <${NameField} old=${hourglass} />
        <${Field}
          label="Driven by"
          name="agent"
          value=${hourglass?.agent}
          suggestions=${agents}
          placeholder="An Agent, if any"
        />
      </div>
      <fieldset class="stack steps-form">
        <legend>What happens at each position. Any can be blank.</legend>
        ${steps.map(
          (step, at) => html`
            <${Field} key=${at} label=${at + 1} name=${at} value=${step} placeholder=${hints[at]} />
          `,
        )}
      </fieldset>
    <//>
  `;
}

/** `full` lists every position; otherwise only the next event shows. */
export function HourglassTile({ hourglass, full }) {
  const { name, agent, steps, position } = hourglass;
  const next = steps.findIndex((step, at) => at >= position && step);
  const done = position === steps.length;
  return html`
    <article class="panel hourglass ${full ? "full" : ""}" aria-label=${name}>
      <${Sandglass} position=${position} of=${steps.length} />
      <div class="grow">
        <h3>
          <button type="button" class="plain" title="Edit" onClick=${() => openDialog(HourglassDialog, { hourglass })}>
            ${name}
          </button>
        </h3>
        ${
          full
            ? html`
                <p class="small soft">${agent}</p>
                <ol class="steps">
                  ${steps.map(
                    (step, at) => html`
                      <li class=${at < position ? "past" : ""}>
                        <b>${at + 1}</b>
                        ${step || "…"}
                      </li>
                    `,
                  )}
                </ol>
              `
            : html`
                <p class="small soft">
                  ${done ? steps.at(-1) || "Run out" : next >= 0 && `${next === position ? "Next" : `At ${next + 1}`}: ${steps[next]}`}
                </p>
              `
        }
        <div class="row tight">
          <span class="pips grow" role="img" aria-label="${position} of ${steps.length}">
            ${steps.map(
              (_, at) => html`
                <i class=${at < position ? "lit" : ""}></i>
              `,
            )}
          </span>
          <${Button}
            kind="quiet small"
            icon="minus"
            label="Turn back ${name}"
            disabled=${!position}
            onClick=${() => moveTo(hourglass, position - 1)}
          />
          <${Button}
            kind="quiet small"
            icon="plus"
            label="Advance ${name}"
            disabled=${done}
            onClick=${() => moveTo(hourglass, position + 1)}
          />
        </div>
      </div>
    </article>
  `;
}
